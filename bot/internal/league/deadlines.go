package league

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// contestLife is how long a rated drive or a duel stays open, not counting the time in which it could not be played.
const contestLife = 24 * time.Hour

// A deadline is when to look at an open contest again. Each has one.
type deadline struct {
	At      time.Time        `json:"at"`
	Order   storage.Order    `json:"order"`
	Climber storage.PlayerID `json:"player,omitzero"` // 0 for a duel
}

func deadlines(tx *storage.Tx) storage.Table[deadline, deadline] {
	return storage.TableIn(tx, "deadlines", func(d deadline) []byte { return append(numberKey(uint64(d.At.UnixNano())), numberKey(d.Order)...) }, itself[deadline])
}

func (g *game) deadlinePassed() bool {
	first, ok := deadlines(g.Tx).First()
	return ok && !first.At.After(g.now)
}

// reviewDeadlines ends the contests whose time is up, and puts off those that have lost some of it to a gap.
// With all, it also counts the gaps so far for those that are not due.
func (g *game) reviewDeadlines(all bool) {
	var due []deadline
	for d := range deadlines(g.Tx).All() {
		if !all && d.At.After(g.now) {
			break
		}
		due = append(due, d)
	}
	if len(due) == 0 {
		return
	}
	away := g.away()
	for _, d := range due {
		if deadlines(g.Tx).Delete(d); d.Climber != 0 {
			g.reviewClimb(storage.KeptID{Player: d.Climber, Order: d.Order}, away)
		} else {
			g.reviewDuel(d.Order, away)
		}
	}
}

// putOff moves a deadline, by enough that a bot that is cut off does not look again and again.
func (g *game) putOff(d deadline, to time.Time) time.Time {
	deadlines(g.Tx).Delete(d)
	d.At = calendar.Later(to, g.now.Add(time.Minute))
	deadlines(g.Tx).Put(d)
	g.changed = true
	return d.At
}

// sealedDrives are those of the open contests.
func (g *game) sealedDrives() (drives []engine.Drive) {
	for d := range deadlines(g.Tx).All() {
		if climb, ok := climbs(g.Tx).Get(storage.KeptID{Player: d.Climber, Order: d.Order}); ok {
			drives = append(drives, climb.Puzzle.Drive)
		} else if duel, ok := duels(g.Tx).Get(d.Order); ok {
			drives = append(drives, duel.Puzzle.Drive)
		}
	}
	return drives
}

// Unsealed refuses drives if one is a near copy of a drive that is rated or in a duel, in any server,
// since a sandbox or a daily post would give its par away. It is a job for the pool.
func (l Contests) Unsealed(turn *pool.Turn, set puzzles.Set) error {
	guilds, err := l.opts.DB.Guilds()
	for _, guild := range guilds {
		sealed, _ := answerOf(l.peek, guild, func(g *game) ([]engine.Drive, error) { return g.sealedDrives(), nil }) // damage there must not stop this server
		for _, drive := range sealed {
			if i := slices.IndexFunc(set.Puzzles, func(p puzzles.Puzzle) bool { return nearCopy(p.Drive, drive) }); i >= 0 {
				return Refuse("drive_sealed", "Count", len(set.Puzzles), "Number", i+1)
			}
			if err := turn.Pass(); err != nil {
				return err
			}
		}
	}
	return err
}

func openDeadlines(tx *storage.Tx) (want []deadline) {
	for c := range climbs(tx).All() {
		if c.Ending == "" {
			want = append(want, c.deadline())
		}
	}
	for d := range duels(tx).All() {
		if d.Ending == "" {
			want = append(want, d.deadline())
		}
	}
	return want
}

func (a *audit) checkDeadlines() {
	want := openDeadlines(a.Tx)
	if deadlines(a.Tx).Len() != len(want) || slices.ContainsFunc(want, func(d deadline) bool { return !deadlines(a.Tx).Has(d) }) {
		a.report("the deadlines differ from the open duels and rated drives")
	}
}
