// Package league runs each server's game: its days, its queue of puzzles, and
// its players' points and streaks. It knows nothing of Discord but ids.
//
// Every method of its parts is one atomic action, and first closes the open day if its time
// has come, so no rule depends on a timer having fired.
package league

import (
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"clonedrive/bot/internal/pool"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// Options are what a League needs from outside.
type Options struct {
	DB   *storage.DB
	Now  func() time.Time // the game's clock
	Wall func() time.Time // the real one; time.Now if nil
	// ClockSure reports whether Now can be trusted to close a day or erase a server. It always can if this is nil.
	ClockSure func() bool
	Log       *slog.Logger
	Rand      io.Reader  // for secrets and practice drives; safe for concurrent use
	Pool      *pool.Pool // for generating, and for reading a whole server
	// Generate makes a puzzle, as [generate.Puzzle] does.
	Generate func(generate.Wish, func() error) (puzzles.Puzzle, error)
	// Changed is told, after the commit, of a server whose [Agenda] has changed.
	// It must not block.
	Changed func(storage.GuildID)
}

// A League is the games of all servers. It and its parts are safe for concurrent use.
type League struct {
	Servers     Servers
	Days        Days
	Queue       Queue
	Play        Play
	Scores      Scores
	Sandbox     Sandbox
	Reminders   Reminders
	Outbox      Outbox
	Privacy     Privacy
	Corrections Corrections
	Contests    Contests
	Uptime      *Uptime
}

// New returns the league that opts.DB holds.
func New(opts Options) *League {
	c := &core{opts: opts, tutorial: sync.OnceValue(func() []storage.Puzzle { return records(puzzles.Tutorial()) })}
	c.crowds, c.slips = pool.NewShared[crowdKey, Crowd](keptCrowds), pool.NewShared[RunKey, *solver.Slip](keptSlips)
	c.shelves.low = make(chan struct{}, 1)
	c.backlog.some, c.backlog.servers = make(chan struct{}, 1), map[storage.GuildID][2]time.Time{}
	for urgency := range c.searches {
		c.searches[urgency] = semaphore.NewWeighted(mostSearches)
	}
	if c.uptime.opts = &c.opts; opts.Wall == nil {
		c.opts.Wall = time.Now
	}
	if opts.ClockSure == nil {
		c.opts.ClockSure = func() bool { return true }
	}
	return &League{Servers{c}, Days{c}, Queue{c}, Play{c}, Scores{c}, Sandbox{c}, Reminders{c}, Outbox{c}, Privacy{c}, Corrections{c}, Contests{c}, &c.uptime}
}

// A Caller is the member who asks for something.
type Caller struct {
	Guild   storage.GuildID
	Player  storage.PlayerID
	Name    string
	Request RequestID // 0 if it cannot come twice
	Locale  Locale
}

// A RequestID is the same for a request that Discord delivers again, and greater for a later one.
type RequestID uint64

// since is the time between two requests, by Discord's clock, whose milliseconds start each id.
func (id RequestID) since(earlier RequestID) time.Duration {
	const timeShift = 22
	return time.Duration(int64(id>>timeShift)-int64(earlier>>timeShift)) * time.Millisecond
}

// Ticket is the caller's place in the pool.
func (c Caller) Ticket() pool.Ticket { return pool.Ticket{Guild: c.Guild, Player: c.Player} }

// A Refusal tells the caller what to fix. The catalogue words it by its kind.
type Refusal struct {
	Kind string
	Args []any // names and values in turn
}

func (r *Refusal) Error() string { return fmt.Sprint("refused: ", r.Kind, " ", r.Args) }

// Refuse returns a [*Refusal].
func Refuse(kind string, args ...any) error { return &Refusal{kind, args} }
