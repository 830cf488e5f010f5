package league_test

import (
	"cmp"
	"iter"
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// allFacts are what has happened in a server.
type allFacts struct {
	Days    scoring.Days
	Records []scoring.Record
}

// allFigures are all that follows from the facts.
type allFigures struct {
	Careers   map[storage.PlayerID]scoring.Career
	Standings map[storage.Period][]storage.Standing // best first, and equal scores by id
	Champions map[storage.Period][]storage.Standing // of the weeks, months and events that a day has finished
}

// derive works out every figure of a server, with none of the league's indexes.
func derive(facts allFacts) allFigures {
	f := allFigures{Careers: map[storage.PlayerID]scoring.Career{},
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
		for period, place := range career.Totals {
			if place.Score > 0 {
				f.Standings[period] = append(f.Standings[period], storage.Standing{Player: r.Player, Score: place.Score})
			}
		}
		career.Totals = nil // the standings have them
		f.Careers[r.Player] = career
	}
	for _, rows := range f.Standings {
		rank(rows)
	}
	for _, day := range facts.Days {
		for _, period := range day.Finished {
			gains := map[storage.PlayerID]int{}
			for _, row := range f.Standings[period.Sabotage()] {
				gains[row.Player] = row.Score
			}
			f.Champions[period] = scoring.Champions(slices.Values(f.Standings[period]), func(id storage.PlayerID) int { return gains[id] })
		}
	}
	return f
}

// rank sorts rows. Equal scores share a rank: 1, 1, 3.
func rank(rows []storage.Standing) {
	slices.SortFunc(rows, func(a, b storage.Standing) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Player, b.Player)) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && rows[i].Score == rows[i-1].Score {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

func factsOf(g *league.Game) allFacts {
	facts := allFacts{Days: slices.Collect(g.Tables().Days().All())}
	for p := range g.Tables().Players().All() {
		facts.Records = append(facts.Records, g.Facts(p.ID))
	}
	return facts
}

// byRank puts rows in the order of [allFigures], which knows nothing of who came first.
func byRank(rows iter.Seq[storage.Standing]) []storage.Standing {
	return slices.SortedFunc(rows, func(a, b storage.Standing) int { return cmp.Or(a.Rank-b.Rank, cmp.Compare(a.Player, b.Player)) })
}
