package league_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	bolt "go.etcd.io/bbolt"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

const (
	guild          storage.GuildID   = 11
	channel        storage.ChannelID = 21
	sandboxChannel storage.ChannelID = 22

	hour = time.Hour
	// monday is when most tests start: a post time, on the first of a month.
	monday = "2026-06-01T09:00:00Z"
)

var (
	admin = member(0)
	ada   = member(1)
	bob   = member(2)
	cy    = member(3)
	dee   = member(4)
)

// member has an id and a name that occur in no record by chance.
func member(n int) league.Caller {
	return league.Caller{Guild: guild, Player: storage.PlayerID(731_900_000_000_000_000 + n), Name: fmt.Sprintf("Member-%03d", n)}
}

// standIn is a puzzle that takes no search. Only its exit and some elevators
// that no clone can reach depend on the seed, so the same moves play them all.
//
//	3  ..^...^..^.....
//	2  .X.............
//	1  ...............
//	0  ..........S....
func standIn(level puzzles.Level, seed uint64) puzzles.Puzzle {
	random := rand.New(rand.NewPCG(seed, 0))
	d := engine.Drive{Floors: 5, Width: 60, Rounds: 90, Clones: 6, Spares: 2,
		Generator: engine.Cell{Pos: 10}, Exit: engine.Cell{Floor: 2, Pos: random.IntN(6)}}
	for _, pos := range slices.Sorted(slices.Values(random.Perm(d.Width)[:12])) {
		d.Elevators = append(d.Elevators, engine.Cell{Floor: 3, Pos: pos})
	}
	moves, err := engine.ParseMoves(route(0), d)
	if err != nil {
		panic(err)
	}
	return puzzles.Puzzle{Title: fmt.Sprint("Drive ", seed), Drive: d, Level: level,
		Par: len(engine.Replay(d, moves).Rounds), Proven: true, Solution: moves}
}

// route wins a stand-in by an even number of rounds over par, up to 40.
func route(over int) string { return fmt.Sprintf("E 0:10 E 1:10 B 2:%d", 11+over/2) }

const (
	otherParRoute = "B 0:10 E 0:9 E 1:9"
	losingRoute   = "E 0:10"
	standInHints  = 3
)

// setOf returns a set of stand-ins, titled by their seeds.
func setOf(name string, seeds ...uint64) puzzles.Set {
	set := puzzles.Set{Name: name}
	for _, seed := range seeds {
		set.Puzzles = append(set.Puzzles, standIn(1, seed))
	}
	return set
}

func TestStandInsHaveTheParThatTheyClaim(t *testing.T) {
	for seed := range uint64(5) {
		p := standIn(1, seed)
		equal(t, "validity", p.Drive.Validate(), nil)
		equal(t, "par", solver.Solve(p.Drive).Par, p.Par)
		for over := 0; over <= 40; over += 2 {
			run := engine.Replay(p.Drive, must(engine.ParseMoves(route(over), p.Drive)))
			equal(t, "won", run.Won(), true)
			equal(t, "rounds", len(run.Rounds), p.Par+over)
		}
	}
}

// tester is what [testing.T], [testing.B] and rapid's T share.
type tester interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// A rig is a league on a real file, with a clock that only the test moves.
type rig struct {
	assembly.Parts
	Session *session.Service
	t       tester
	path    string
	db      *storage.DB
	now     time.Time

	generate  func(puzzles.Level, uint64) puzzles.Puzzle
	calendar  func(daily.Number, func() error) (puzzles.Puzzle, error)
	generated atomic.Int64
	wakes     atomic.Int64

	mu     sync.Mutex
	random *rand.ChaCha8
	log    strings.Builder
}

// newRig returns a league in which no server is set up.
func newRig(t testing.TB, now string) *rig { return rigIn(t, t.TempDir(), now) }

func rigIn(t tester, dir, now string) *rig {
	r := &rig{t: t, path: filepath.Join(dir, "league.db"), now: at(now), generate: standIn, random: rand.NewChaCha8([32]byte{})}
	r.open()
	t.Cleanup(func() { check(r.db.Close()) })
	return r
}

// started returns a league whose day 1 has just been posted, with the sandbox on.
func started(t testing.TB) *rig {
	r := newRig(t, monday)
	r.setup(league.Settings{Sandbox: new(sandboxChannel)})
	return r
}

func (r *rig) open() {
	r.db = must(storage.Open(r.path))
	r.Parts = assembly.New(league.Options{DB: r.db, Calendar: r.calendar, Now: func() time.Time { return r.now }, Log: slog.New(slog.NewTextHandler(r, nil)), Rand: r, Pool: pool.New(context.Background(), 1),
		Changed: func(storage.GuildID) { r.wakes.Add(1) },
		Generate: func(w generate.Wish, _ func() error) (puzzles.Puzzle, error) {
			r.generated.Add(1)
			p := r.generate(w.Level, w.Seed)
			if w.Crossing {
				p.Author = fmt.Sprintf("%05b", w.Pieces)
			}
			return p, nil
		}})
	r.Session = session.New(r.Parts)
}

func (r *rig) restart() {
	check(r.db.Close())
	r.open()
}

// Read is the league's randomness.
func (r *rig) Read(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.random.Read(p)
}

// Write is the league's log.
func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

func (r *rig) setup(s league.Settings) {
	s.Channel = channel
	check(r.League.Setup(admin, s))
	r.deliver()
}

// deliver does the scheduler's part for the outbox, and returns what it posted.
func (r *rig) deliver() (posted []league.Bulletin) {
	for _, post := range must(league.Answer(r.League.View, guild, func(g *league.Game) ([]storage.Post, error) { return slices.Collect(g.Tables().Outbox().All()), nil })) {
		posted = append(posted, must(r.League.Bulletin(guild, post.PostID)))
		sent := must(r.League.Sending(guild, post.PostID, r.now))
		check(r.League.Delivered(guild, *sent, storage.MessageID(1000+post.Day)))
	}
	return posted
}

func (r *rig) pass(d time.Duration) { r.now = r.now.Add(d) }

// nextDay moves the clock to the close, and returns the recap.
func (r *rig) nextDay() league.Bulletin {
	r.now = r.today().Closes
	return r.deliver()[0]
}

func (r *rig) agenda() league.Agenda                 { return must(r.League.Agenda(guild)) }
func (r *rig) today() storage.Day                    { return must(r.League.Status(guild)).Today }
func (r *rig) record(c league.Caller) storage.Player { return must(r.League.Stats(c)).Player }

// An archived has its results read.
type archived struct {
	league.Archive
	Results []storage.Result
}

func (r *rig) archive(c league.Caller, all bool) (a archived) {
	check(r.League.Archive(context.Background(), c, all, func(made league.Archive) error {
		a.Archive = made
		return made.Results(func(r storage.Result, _ string) error { a.Results = append(a.Results, r); return nil })
	}))
	return a
}

func (r *rig) day(n storage.DayNumber) storage.Day {
	return must(r.League.Bulletin(guild, league.PuzzlePost(n))).Day
}

// A won is the outcome of a win, with the records that it left.
type won struct {
	session.Outcome
	session.Score
	Scored bool
	Result storage.Result
	Player storage.Player
}

// win wins the open day by some rounds over par.
func (r *rig) win(c league.Caller, over int) won {
	w := won{Outcome: must(r.Session.SubmitTyped(c, session.OnDay(0), route(over)))}
	if score := w.Outcome.Score; score != nil {
		w.Score, w.Scored = *score, true
	}
	check(r.League.View(c.Guild, func(g *league.Game) error {
		w.Result, w.Player = g.ResultOn(storage.DayNumber(w.Source.Number), c.Player), g.Player(c)
		return nil
	}))
	return w
}

func (r *rig) look(c league.Caller, source session.Source) (session.Board, error) {
	return r.Session.Look(session.Seat{Caller: c, Source: source})
}

// hint buys a hint of the open day from a fresh board, unless the player has n of them.
func (r *rig) hint(c league.Caller, n int) (session.Board, error) {
	b, err := r.look(c, session.OnDay(0))
	if err != nil || n <= b.Hints.Count {
		return b, err
	}
	hinted, err := r.Session.BuyHint(context.Background(), session.Seat{Caller: c, Source: b.Source, Hints: b.Hints.Count}, nil, pointsOf(b))
	return hinted.Board, err
}

// playOn plays moves to their end on a board, and submits nothing.
func (r *rig) playOn(c league.Caller, source session.Source, moves string) session.Board {
	return must(r.Session.Decide(session.Seat{Caller: c, Source: source}, session.Plan{Moves: movesOf(moves), Ended: true}))
}

// movesOf reads moves for a stand-in.
func movesOf(text string) engine.Moves { return must(engine.ParseMoves(text, standIn(1, 1).Drive)) }

// carded does the scheduler's part for a proposal's card.
func (r *rig) carded(number storage.ProposalNumber, message storage.MessageID) {
	check(r.Sandbox.Carded(guild, storage.DueCard{Proposal: number, Channel: sandboxChannel}, message, must(r.Sandbox.Card(guild, number))))
	check(r.Sandbox.CardDone(guild, number))
}

// board returns every row of a period, page by page.
func (r *rig) board(period storage.Period) (rows []league.Row) {
	if period.Span == storage.Ratings {
		check(r.Contests.AgeRatings(guild))
	}
	for page, pages := 0, 1; page < pages; page++ {
		s := must(r.League.Standings(admin, period, page))
		rows, pages = append(rows, s.Rows...), s.Pages
	}
	return rows
}

func (r *rig) verify() {
	r.t.Helper()
	equal(r.t, "problems", must(r.Audit.Verify()), nil)
}

// raw runs f on the server's bucket, behind the league's back.
func (r *rig) raw(f func(server *bolt.Bucket) error) {
	check(r.db.Close())
	file := must(bolt.Open(r.path, 0o600, nil))
	check(file.Update(func(tx *bolt.Tx) error {
		servers := tx.Bucket([]byte("servers"))
		first, _ := servers.Cursor().First()
		return f(servers.Bucket(first))
	}))
	check(file.Close())
	r.open()
}

func names(rows []league.Row) (list []string) {
	for _, row := range rows {
		list = append(list, row.Name)
	}
	return list
}

func at(text string) time.Time { return must(time.Parse(time.RFC3339, text)) }

func zone(name string) *time.Location { return must(time.LoadLocation(name)) }

// check and must are for the steps that lead up to what a test is about.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func errOf[T any](_ T, err error) error { return err }

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t tester, err error, saying string) {
	t.Helper()
	if r, ok := errors.AsType[*league.Refusal](err); !ok || !strings.Contains(words.English().Say("refusal."+r.Kind, r.Args...), saying) {
		t.Fatalf("got %v; want a refusal that says %q", err, saying)
	}
}

func sorted(list []string) []string { return slices.Sorted(slices.Values(list)) }

// pointsOf is 0 for a board whose day the player has not won.
func pointsOf(b session.Board) int {
	if b.Best == nil {
		return 0
	}
	return b.Best.Points
}
