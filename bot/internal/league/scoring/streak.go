package scoring

import "clonedrive/storage"

// A freeze carries a streak over one missed day.
const (
	firstFreezes = 1
	MaxFreezes   = 2
	FreezeEvery  = 7 // days of a streak
)

// Newcomer returns the record of a player who has never won.
func Newcomer(id storage.PlayerID) storage.Player {
	return storage.Player{ID: id, Freezes: firstFreezes}
}

// Credit counts a day that a player has won. Its points may still change, so adding them up is left to the caller.
func Credit(p *storage.Player, points int) {
	p.Wins++
	if points == MaxPoints {
		p.Aces++
	}
	p.Streak++
	p.BestStreak = max(p.BestStreak, p.Streak)
	if p.Streak%FreezeEvery == 0 {
		p.Freezes = min(p.Freezes+1, MaxFreezes)
	}
}

// Charge counts a day that a player has not won. Only a running streak has anything to lose.
func Charge(p *storage.Player, day storage.Day) {
	switch {
	case !day.Closed || day.Rest || p.Streak == 0:
	case p.Freezes > 0:
		p.Freezes--
	default:
		p.Streak = 0
	}
}
