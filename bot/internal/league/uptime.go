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
	// PulseEvery is how often [Uptime.Pulse] is to be called, in real time. A crash seems up to this much longer than it was.
	PulseEvery = time.Minute
	// A bot that has missed several pulses was suspended.
	asleepAfter = 3 * PulseEvery
	// keptGaps is longer than any day.
	keptGaps = 72 * time.Hour
	// host is the guild under which the bot keeps the gaps that all servers share.
	host storage.GuildID = 0
)

// Uptime knows when the bot was stopped, suspended, cut off from Discord or unable
// to save, so that nobody is charged for a day that they could hardly play.
type Uptime struct {
	opts *Options

	mu     sync.Mutex
	gaps   []calendar.Gap // that have ended
	online bool
	seen   time.Time // when the bot last worked; zero if it never has
	pulsed time.Time // in real time
}

// lastRun returns the gaps that a database holds, and when the bot last worked on it.
func lastRun(db *storage.DB) (ended []calendar.Gap, seen time.Time, err error) {
	err = db.View(host, func(tx *storage.Tx) error {
		for gap := range gaps(tx).All() {
			if gap.To.IsZero() {
				seen = gap.From
			} else {
				ended = append(ended, gap)
			}
		}
		return nil
	})
	return ended, seen, err
}

// LastSeen returns the game's time when a bot last worked on a database, or zero.
func LastSeen(db *storage.DB) (time.Time, error) {
	_, seen, err := lastRun(db)
	return seen, err
}

// Start goes on from the last run. In a rehearsal the time since then was jumped over, and is no gap.
func (u *Uptime) Start(rehearsal bool) (err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.gaps, u.seen, err = lastRun(u.opts.DB); rehearsal {
		u.seen = u.opts.Now().UTC()
	}
	return unlessDamaged(err)
}

// SetOnline records whether players can reach the bot. It does not wait for the disk.
func (u *Uptime) SetOnline(online bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	now := u.catchUp()
	if online && !u.online {
		u.endGap(now)
	}
	u.online = online
}

// catchUp moves seen to the present if the bot is online, and returns the present.
func (u *Uptime) catchUp() time.Time {
	now, wall := u.opts.Now().UTC(), u.opts.Wall().Round(0) // the monotonic clock stands still in a suspend
	if u.online && wall.Sub(u.pulsed) > asleepAfter {
		u.endGap(now)
	}
	if u.pulsed = wall; u.online || u.seen.After(now) {
		u.seen = now
	}
	// A gap reaches into the future after the clock was wrong.
	u.gaps = slices.DeleteFunc(u.gaps, func(gap calendar.Gap) bool { return gap.To.After(now) || now.Sub(gap.To) > keptGaps })
	return now
}

func (u *Uptime) endGap(now time.Time) {
	switch last := len(u.gaps) - 1; {
	case u.seen.IsZero() || !now.After(u.seen):
	case last >= 0 && u.seen.Sub(u.gaps[last].To) < PulseEvery: // which bounds their number
		u.gaps[last].To = now
	default:
		u.gaps = append(u.gaps, calendar.Gap{From: u.seen, To: now})
	}
	u.seen = now
}

// all returns the gaps. If the bot stopped now, the last would be the one that has not ended.
func (u *Uptime) all() []calendar.Gap {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.catchUp(); u.seen.IsZero() {
		return nil
	}
	return append(slices.Clone(u.gaps), calendar.Gap{From: u.seen})
}

// Pulse stores what is known so far. If that fails, no win could have been stored either.
func (u *Uptime) Pulse() error {
	known := u.all()
	err := u.opts.DB.Update(host, func(tx *storage.Tx) error {
		gaps(tx).Trim(0)
		for _, gap := range known {
			gaps(tx).Put(gap)
		}
		return nil
	})
	if err = unlessDamaged(err); err != nil && len(known) > 0 {
		u.mu.Lock()
		defer u.mu.Unlock()
		if now := u.catchUp(); u.online {
			u.seen = now.Add(-PulseEvery)
			u.endGap(now)
		}
	}
	return err
}

// away returns the times in which the server could not play.
func (g *game) away() []calendar.Gap {
	away := slices.AppendSeq(g.uptime.all(), gaps(g.Tx).All())
	if !g.server.Removed.IsZero() {
		away = append(away, calendar.Gap{From: g.server.Removed})
	}
	return away
}

// playable returns for how long a closing day could be played, and drops the server's own gaps.
func (g *game) playable(day storage.Day) time.Duration {
	away := g.away()
	if gaps(g.Tx).Len() > 0 {
		g.reviewDeadlines(true)
		gaps(g.Tx).Trim(0)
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
