package league

import "clonedrive/storage"

// A freeze carries a streak over one missed day.
const (
	firstFreezes = 1
	MaxFreezes   = 2
	FreezeEvery  = 7 // days of a streak
)

func (g *game) streaks() storage.Standings { return g.Standings(storage.Period{Span: storage.Streaks}) }

// credit counts a player's first win of a day.
func credit(p *storage.Player, r storage.Result) {
	p.Wins++
	if r.Points == MaxPoints {
		p.Aces++
	}
	p.Streak++
	p.BestStreak = max(p.BestStreak, p.Streak)
	if p.Streak%FreezeEvery == 0 {
		p.Freezes = min(p.Freezes+1, MaxFreezes)
	}
}

// charge counts a day that a player with a running streak missed.
func charge(p *storage.Player) {
	if p.Freezes > 0 {
		p.Freezes--
	} else {
		p.Streak = 0
	}
}

// settleStreaks charges a closing day to those who missed it. Only a running
// streak has anything to lose, so players who have drifted away cost nothing.
func (g *game) settleStreaks(day storage.Day) {
	winners := g.winners(day.Number)
	var missed []storage.PlayerID
	for row := range g.streaks().Rows(0) {
		if winners.Score(row.Player) == 0 {
			missed = append(missed, row.Player)
		}
	}
	for _, id := range missed {
		p, _ := g.Players().Get(id)
		if charge(&p); p.Streak == 0 {
			g.streaks().Set(id, 0, 0)
		}
		g.Players().Put(p)
	}
}
