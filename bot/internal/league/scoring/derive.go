package scoring

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// Figures are all that follows from a server's days and wins.
type Figures struct {
	Wins      []Worth                               // of each win, in the order given
	Players   map[storage.PlayerID]storage.Player   // without their names
	Standings map[storage.Period][]storage.Standing // best first, and equal scores by id
	Champions map[storage.Period][]storage.Standing // of the weeks and months that a day has finished
}

// Worth is what follows for one win.
type Worth struct {
	Points int
	Streak int // the player's, with this win
	Crown  bool
}

// Derive works out every figure from a server's days and sabotages, and from its wins, which
// come by player and then by day.
func Derive(days map[storage.DayNumber]storage.Day, wins []Win, sabotages []Sabotage) Figures {
	f := Figures{Wins: make([]Worth, 0, len(wins)), Players: map[storage.PlayerID]storage.Player{},
		Standings: map[storage.Period][]storage.Standing{}, Champions: map[storage.Period][]storage.Standing{}}
	for rest := wins; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Player == rest[0].Player {
			n++
		}
		f.addPlayer(days, rest[:n])
		rest = rest[n:]
	}
	type entry struct {
		storage.Period
		storage.PlayerID
	}
	gains := map[entry]int{}
	for _, s := range sabotages {
		for _, period := range SabotagePeriods(s.Day, days[s.Day].Date, s.Insider) {
			gains[entry{period, s.Player}] += s.Gain
		}
	}
	for e, gain := range gains {
		f.Standings[e.Period] = append(f.Standings[e.Period], storage.Standing{Player: e.PlayerID, Score: gain})
	}
	for _, rows := range f.Standings {
		rank(rows)
	}
	for _, day := range days {
		if day.Closed {
			f.crown(day, wins)
		}
		for _, period := range day.Finished {
			f.Champions[period] = Champions(slices.Values(f.Standings[period]), func(id storage.PlayerID) int { return gains[entry{SabotageOf(period), id}] })
		}
	}
	return f
}

func (f *Figures) addPlayer(days map[storage.DayNumber]storage.Day, wins []Win) {
	p := Newcomer(wins[0].Player)
	enter := func(period storage.Period, score int) {
		if score > 0 {
			f.Standings[period] = append(f.Standings[period], storage.Standing{Player: p.ID, Score: score})
		}
	}
	earned := map[storage.Period][]storage.Earned{}
	for i, win := range wins {
		day := days[win.Day]
		points := win.Points(day.Puzzle.Par)
		Credit(&p, points)
		p.Points += points
		f.Wins = append(f.Wins, Worth{Points: points, Streak: p.Streak})
		enter(calendar.PeriodOf(storage.OneDay, win.Day, day.Date), points)
		for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
			period := calendar.PeriodOf(span, win.Day, day.Date)
			earned[period] = append(earned[period], storage.Earned{Date: day.Date, Points: points})
		}
		next := storage.DayNumber(len(days) + 1)
		if i+1 < len(wins) {
			next = wins[i+1].Day
		}
		for missed := win.Day + 1; missed < next && p.Streak > 0; missed++ {
			Charge(&p, days[missed])
		}
	}
	for period, results := range earned {
		enter(period, BestDays(period, results))
	}
	enter(storage.Period{Span: storage.AllTime}, p.Points)
	enter(storage.Period{Span: storage.Streaks}, p.Streak)
	f.Players[p.ID] = p
}

// rank sorts rows. Equal scores share a rank: 1, 1, 3.
func rank(rows []storage.Standing) {
	slices.SortFunc(rows, func(a, b storage.Standing) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Player, b.Player)) })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && rows[i].Score == rows[i-1].Score {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

func (f *Figures) crown(day storage.Day, wins []Win) {
	find := func(player storage.PlayerID) int {
		i, _ := slices.BinarySearchFunc(wins, player, func(w Win, player storage.PlayerID) int {
			return cmp.Or(cmp.Compare(w.Player, player), cmp.Compare(w.Day, day.Number))
		})
		return i
	}
	rows := f.Standings[calendar.PeriodOf(storage.OneDay, day.Number, day.Date)]
	for row := range Crowned(slices.Values(rows), func(id storage.PlayerID) bool { return wins[find(id)].Insider }) {
		f.Wins[find(row.Player)].Crown = true
		p := f.Players[row.Player]
		p.Crowns++
		f.Players[p.ID] = p
	}
}
