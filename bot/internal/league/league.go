// Package league is the kernel of each server's game: its days, its queue of puzzles, its players'
// points, streaks and standings, and the corrections to them. It knows nothing of Discord but ids.
//
// Every method of a [League] is one atomic action, and first closes the open day if its time has come,
// so no rule depends on a timer having fired.
//
// The packages below this one are features. Each is given an [Access] to its own tables, sees the rest of the game only
// through the methods of [Game], and is called back through [Hooks]. Package assembly puts them together.
package league

import (
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// Options are what a League needs from outside.
type Options struct {
	DB   *storage.DB
	Now  func() time.Time // Now is the game's clock.
	Wall func() time.Time // Wall is the real clock, and time.Now if nil.
	// ClockSure reports whether Now can be trusted to close a day or erase a server. It always can if this is nil.
	ClockSure func() bool
	Log       *slog.Logger
	Rand      io.Reader  // Rand gives secrets and practice drives. It must be safe for concurrent use.
	Pool      *pool.Pool // The pool generates drives and reads whole servers.
	// Generate makes a puzzle, as [generate.Puzzle] does.
	Generate func(generate.Wish, func() error) (puzzles.Puzzle, error)
	// Calendar makes the drive of a date, as [daily.Puzzle] does. Without it every server has drives of its own.
	Calendar func(daily.Number, func() error) (puzzles.Puzzle, error)
	// Changed is told, after the commit, of a server whose [Agenda] has changed.
	// It must not block.
	Changed func(storage.GuildID)
}

// A League is the games of all servers. It is safe for concurrent use.
type League struct {
	Uptime *Uptime

	opts        Options
	hooks       []func(*Game) Hooks
	searches    [pool.Spare + 1]*semaphore.Weighted
	preparing   singleflight.Group
	numbered    sync.Map // It has the puzzles outside the shipped calendar that have been fetched, by number.
	waiting     waitingRoom
	corrections sync.Map // corrections has a lock for each server that has had a correction.
}

// New returns the league that opts.DB holds, and the keys with which to [Grant] features their tables.
func New(opts Options) (*League, Keys) {
	if opts.Wall == nil {
		opts.Wall = time.Now
	}
	if opts.ClockSure == nil {
		opts.ClockSure = func() bool { return true }
	}
	l := &League{opts: opts}
	l.Uptime = &Uptime{opts: &l.opts}
	for urgency := range l.searches {
		l.searches[urgency] = semaphore.NewWeighted(mostSearches)
	}
	return l, Keys{l}
}

// Pool is where slow jobs run.
func (l *League) Pool() *pool.Pool { return l.opts.Pool }

// Logger is where to tell the host.
func (l *League) Logger() *slog.Logger { return l.opts.Log }

// A Caller is the player who asks for something.
type Caller struct {
	Guild   storage.GuildID   // Guild is [storage.PersonalScope] outside a server.
	Chat    storage.ChannelID // Chat is set only outside a server.
	Player  storage.PlayerID
	Name    string
	Request storage.RequestID // Request is 0 if it cannot come twice.
	Locale  storage.Locale
}

// Outside reports whether the caller is outside a server, or in one where the game is not set up.
func (c Caller) Outside() bool { return c.Guild == storage.PersonalScope }

// Ticket is the caller's place in the pool.
func (c Caller) Ticket() pool.Ticket { return pool.Ticket{Guild: c.Guild, Player: c.Player} }

// A Refusal tells the caller what to fix. The catalogue words it by its kind.
type Refusal struct {
	Kind string
	Args []any // Args has names and values in turn.
}

func (r *Refusal) Error() string { return fmt.Sprint("refused: ", r.Kind, " ", r.Args) }

// Refuse returns a [*Refusal].
func Refuse(kind string, args ...any) error { return &Refusal{kind, args} }

// Now is the time on the game's clock.
func (l *League) Now() time.Time { return l.opts.Now() }
