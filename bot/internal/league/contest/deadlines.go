package contest

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// contestLife is how long a rated drive or a duel stays open, not counting the time in which it could not be played.
const contestLife = 24 * time.Hour

// NextDeadline is that of the most urgent open contest.
func (g game) NextDeadline() time.Time {
	first, _ := g.Deadlines().First()
	return first.At
}

// OnDeadline looks at the contests that are due.
func (g game) OnDeadline() { g.reviewDeadlines(false) }

// OnGapsEnd counts the gaps so far for every open contest.
func (g game) OnGapsEnd() { g.reviewDeadlines(true) }

// reviewDeadlines ends the contests whose time is up, and puts off those that have lost some of it to a gap.
// With all, it also counts the gaps so far for those that are not due.
func (g game) reviewDeadlines(all bool) {
	var due []storage.Deadline
	for d := range g.Deadlines().All() {
		if !all && d.At.After(g.Now()) {
			break
		}
		due = append(due, d)
	}
	if len(due) == 0 {
		return
	}
	away := g.Away()
	for _, d := range due {
		g.Deadlines().Delete(d)
		if d.Climber != 0 {
			g.reviewClimb(storage.EntryID{Player: d.Climber, Order: d.Order}, away)
		} else {
			g.reviewDuel(d.Order, away)
		}
	}
}

// putOff moves a deadline, by enough that a bot that is cut off does not look again and again.
func (g game) putOff(d storage.Deadline, to time.Time) time.Time {
	g.Deadlines().Delete(d)
	d.At = calendar.Later(to, g.Now().Add(time.Minute))
	g.Deadlines().Put(d)
	g.Wake()
	return d.At
}

// sealedDrives are those of the open contests.
func (g game) sealedDrives() (drives []engine.Drive) {
	for d := range g.Deadlines().All() {
		if climb, ok := g.Climbs().Get(storage.EntryID{Player: d.Climber, Order: d.Order}); ok {
			drives = append(drives, climb.Puzzle.Drive)
		} else if duel, ok := g.Duels().Get(d.Order); ok {
			drives = append(drives, duel.Puzzle.Drive)
		}
	}
	return drives
}

// Unsealed refuses drives if one is a near copy of a drive that is rated or in a duel, in any server,
// since a sandbox or a daily post would give its par away. It is a job for the pool.
func (cs *Contests) Unsealed(turn *pool.Turn, set puzzles.Set) error {
	guilds, err := cs.league.Guilds()
	for _, guild := range guilds {
		sealed, _ := league.Answer(cs.actions.Peek, guild, func(g game) ([]engine.Drive, error) { return g.sealedDrives(), nil }) // Damage there must not stop this server.
		for _, drive := range sealed {
			if i := slices.IndexFunc(set.Puzzles, func(p puzzles.Puzzle) bool { return league.NearCopy(p.Drive, drive) }); i >= 0 {
				return league.Refuse("drive_sealed", "Count", len(set.Puzzles), "Number", i+1)
			}
			if err := turn.Pass(); err != nil {
				return err
			}
		}
	}
	return err
}
