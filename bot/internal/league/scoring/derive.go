package scoring

import (
	"cmp"
	"slices"

	"clonedrive/storage"
)

// Facts are what has happened in a server.
type Facts struct {
	Days    Days
	Records []Record
}

// Figures are all that follows from the facts.
type Figures struct {
	Careers   map[storage.PlayerID]Career
	Standings map[storage.Period][]storage.Standing // best first, and equal scores by id
	Champions map[storage.Period][]storage.Standing // of the weeks, months and events that a day has finished
}

// Derive works out every figure of a server.
func Derive(facts Facts) Figures {
	f := Figures{Careers: map[storage.PlayerID]Career{},
		Standings: map[storage.Period][]storage.Standing{}, Champions: map[storage.Period][]storage.Standing{}}
	tops := map[storage.DayNumber]int{}
	for _, r := range facts.Records {
		for _, win := range r.Wins {
			if !win.Insider && !r.Unranked {
				tops[win.Day] = max(tops[win.Day], win.Points(facts.Days.Get(win.Day).Puzzle.Par))
			}
		}
	}
	for _, r := range facts.Records {
		career := r.Career(facts.Days)
		career.Crown(r, facts.Days, func(day storage.DayNumber) int { return tops[day] })
		for period, place := range career.Places {
			if place.Score > 0 {
				f.Standings[period] = append(f.Standings[period], storage.Standing{Player: r.Player, Score: place.Score})
			}
		}
		career.Places = nil // the standings have them
		f.Careers[r.Player] = career
	}
	for _, rows := range f.Standings {
		Rank(rows)
	}
	for _, day := range facts.Days {
		for _, period := range day.Finished {
			gains := map[storage.PlayerID]int{}
			for _, row := range f.Standings[SabotageOf(period)] {
				gains[row.Player] = row.Score
			}
			f.Champions[period] = Champions(slices.Values(f.Standings[period]), func(id storage.PlayerID) int { return gains[id] })
		}
	}
	return f
}

// Rank sorts rows. Equal scores share a rank: 1, 1, 3.
func Rank(rows []storage.Standing) {
	slices.SortFunc(rows, func(a, b storage.Standing) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Player, b.Player)) })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && rows[i].Score == rows[i-1].Score {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}
