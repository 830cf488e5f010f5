package personal

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// FewestTallied is how many players a tally needs before it is shown.
const FewestTallied = 20

// tally counts a first win, unless its player had free help.
func (g game) tally(r storage.PersonalResult) {
	if r.Insider {
		return
	}
	tally, stored := g.Tallies().Get(r.Number)
	if !stored {
		tally = storage.Tally{Number: r.Number, OverPar: map[int]int{}}
	}
	over := scoring.OverPar(r.First, r.Par)
	tally.Players++
	tally.OverPar[over]++
	if over == 0 && r.Hints == 0 {
		tally.AtParFirst++
	}
	g.Tallies().Put(tally)
}

// Tally returns a number's tally. It reports false while that is too small to be shown.
func (rs *Records) Tally(in *league.Game, n daily.Number) (storage.Tally, bool) {
	return rs.actions.In(in).shownTally(n)
}

func (g game) shownTally(n daily.Number) (storage.Tally, bool) {
	if g.playsAlone() {
		return storage.Tally{}, false
	}
	tally, _ := g.Tallies().Get(storage.DriveNumber(n))
	return tally, tally.Players >= FewestTallied
}

// OnRecap tells a server how everybody has done on its day's number.
func (g game) OnRecap(day storage.Day, recap *league.Recap) {
	if n := league.NumberOf(day); n > 0 {
		if tally, shown := g.shownTally(n); shown {
			recap.Tally = tally
		}
	}
}
