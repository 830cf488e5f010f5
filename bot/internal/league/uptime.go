package league

import (
	"errors"
	"slices"
	"sync"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

const (
	// PulseEvery is how often a pulse is due, in real time. A crash seems up to this much longer than it was.
	PulseEvery = time.Minute
	// QuickPulse takes its place for a while after a duel's clock has started, since seconds decide a duel.
	QuickPulse = time.Second
	quickFor   = time.Hour
	// A bot that has missed several pulses was suspended.
	asleepAfter = 3 * PulseEvery
	// keptGaps is longer than any day.
	keptGaps = 72 * time.Hour
)

// Uptime knows when the bot was stopped, suspended, cut off from Discord or unable
// to save, so that nobody is charged for a day that they could hardly play.
type Uptime struct {
	opts *Options

	mu     sync.Mutex
	gaps   []storage.Gap // These gaps have ended.
	online bool
	seen   time.Time // seen says when the bot last worked; zero if it never has.
	pulsed time.Time // This is in real time.
	tried  time.Time // tried says when a pulse was last tried, in real time.
	dueled time.Time // dueled says when a duel's clock was last started; zero if that is long ago.
}

// lastRun returns the gaps that a database holds, and when the bot last worked on it.
func lastRun(db *storage.DB) (ended []storage.Gap, open storage.Gap, err error) {
	err = db.View(storage.BotScope, func(tx *storage.Tx) error {
		for gap := range tx.Gaps().All() {
			if gap.To.IsZero() {
				open = gap
			} else {
				ended = append(ended, gap)
			}
		}
		return nil
	})
	return ended, open, err
}

// LastSeen returns the game's time when a bot last worked on a database, or zero.
func LastSeen(db *storage.DB) (time.Time, error) {
	_, open, err := lastRun(db)
	return open.From, err
}

// Start goes on from the last run. In a rehearsal the time since then was jumped over, and is no gap.
func (u *Uptime) Start(rehearsal bool) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	ended, open, err := lastRun(u.opts.DB)
	u.gaps, u.seen, u.tried = ended, open.From, time.Now()
	if rehearsal {
		u.seen = u.opts.Now().UTC()
	}
	if open.Duelling {
		u.dueled = time.Now()
	}
	return unlessDamaged(err)
}

// NoteDuel quickens the pulse, since a duel's clock has started.
func (u *Uptime) NoteDuel() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.dueled = time.Now()
}

// duelling is called with mu held.
func (u *Uptime) duelling() bool { return time.Since(u.dueled) < quickFor }

// PulseDue reports whether it is time for [Uptime.Pulse]. It is to be asked at each QuickPulse.
func (u *Uptime) PulseDue() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.duelling() || time.Since(u.tried) >= PulseEvery
}

// SetOnline records whether players can reach the bot. It does not wait for the disk.
func (u *Uptime) SetOnline(online bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	now := u.bringUpToDate()
	if online && !u.online {
		u.endGap(now)
	}
	u.online = online
}

// bringUpToDate moves seen to the present if the bot is online, and returns the present.
func (u *Uptime) bringUpToDate() time.Time {
	now, wall := u.opts.Now().UTC(), u.opts.Wall().Round(0) // The monotonic clock stands still in a suspend.
	if u.online && wall.Sub(u.pulsed) > asleepAfter {
		u.endGap(now)
	}
	u.pulsed = wall
	if u.online || u.seen.After(now) {
		u.seen = now
	}
	// A gap reaches into the future after the clock was wrong.
	u.gaps = slices.DeleteFunc(u.gaps, func(gap storage.Gap) bool { return gap.To.After(now) || now.Sub(gap.To) > keptGaps })
	return now
}

func (u *Uptime) endGap(now time.Time) {
	switch last := len(u.gaps) - 1; {
	case u.seen.IsZero() || !now.After(u.seen):
	case last >= 0 && u.seen.Sub(u.gaps[last].To) < QuickPulse: // Nobody played in between.
		u.gaps[last].To = now
	default:
		u.gaps = append(u.gaps, storage.Gap{From: u.seen, To: now})
	}
	u.seen = now
}

// all returns the gaps. If the bot stopped now, the last would be the one that has not ended.
func (u *Uptime) all() []storage.Gap {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.bringUpToDate()
	if u.seen.IsZero() {
		return nil
	}
	return append(slices.Clone(u.gaps), storage.Gap{From: u.seen, Duelling: u.duelling()})
}

// Pulse stores what is known so far. If that fails, no win could have been stored either.
func (u *Uptime) Pulse() error {
	u.mu.Lock()
	online, lost := u.online, PulseEvery
	if u.duelling() {
		lost = QuickPulse
	}
	u.tried = time.Now()
	u.mu.Unlock()
	if !online && !u.opts.ClockSure() { // Discord may not have been heard yet, and a wrong clock would have the gaps forgotten
		return nil
	}
	known := u.all()
	err := u.opts.DB.Update(storage.BotScope, func(tx *storage.Tx) error {
		tx.Gaps().Trim(0)
		for _, gap := range known {
			tx.Gaps().Put(gap)
		}
		return nil
	})
	if err = unlessDamaged(err); err != nil && len(known) > 0 {
		u.mu.Lock()
		defer u.mu.Unlock()
		if now := u.bringUpToDate(); u.online {
			u.seen = now.Add(-lost)
			u.endGap(now)
		}
	}
	return err
}

// Away returns the times in which the server could not play at all. A contest needs no post.
func (g *Game) Away() []storage.Gap {
	return slices.DeleteFunc(g.allGaps(), func(gap storage.Gap) bool { return gap.PostGone })
}

func (g *Game) allGaps() []storage.Gap {
	away := slices.AppendSeq(g.league.Uptime.all(), g.tx.Gaps().All())
	if !g.server.Removed.IsZero() {
		away = append(away, storage.Gap{From: g.server.Removed})
	}
	return away
}

// playable returns for how long a closing day could be played, and drops the server's own gaps, but for an outage that goes on.
func (g *Game) playable(day storage.Day) time.Duration {
	away := g.allGaps()
	if g.tx.Gaps().Len() > 0 {
		g.callFeatures(Hooks.OnGapsEnd)
		ongoing, out := g.openGap(serverDown)
		g.tx.Gaps().Trim(0)
		if out {
			g.tx.Gaps().Put(ongoing)
		}
	}
	if day.Posted.IsZero() {
		return 0
	}
	return calendar.Playable(day.Posted, day.Closes, away)
}

// unlessDamaged lets the servers play on without the bot's own records. The log and the health check have told of the damage.
func unlessDamaged(err error) error {
	if errors.Is(err, storage.ErrDamaged) {
		return nil
	}
	return err
}
