package scoring

import "clonedrive/storage"

// A freeze carries a streak over one missed day.
const (
	firstFreezes = 1
	MaxFreezes   = 2
	FreezeEvery  = 7 // A streak earns a freeze after every so many days.
)

// Newcomer returns the record of a player who has never won.
func Newcomer(id storage.PlayerID) storage.Player {
	return storage.Player{ID: id, Freezes: firstFreezes}
}

// Credit counts a day that a player has won, and with no points only for their streak.
// The points may still change, so adding them up is left to the caller.
func Credit(p *storage.Player, points int) {
	if points > 0 {
		p.Wins++
	}
	if points == MaxPoints {
		p.Aces++
	}
	p.Streak++
	p.BestStreak = max(p.BestStreak, p.Streak)
	if p.Streak%FreezeEvery == 0 {
		p.Freezes = min(p.Freezes+1, MaxFreezes)
	}
}

// Charge counts a day that a player has missed, and that was no rest day. Only a running streak has anything to lose.
func Charge(p *storage.Player) {
	if p.Streak > 0 && p.Freezes > 0 {
		p.Freezes--
	} else {
		p.Streak = 0
	}
}
