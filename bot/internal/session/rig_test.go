package session_test

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

const guild = 11

var (
	admin = league.Caller{Guild: guild, Player: 1001, Name: "Admin"}
	ada   = league.Caller{Guild: guild, Player: 1002, Name: "Ada"}
	bob   = league.Caller{Guild: guild, Player: 1003, Name: "Bob"}
)

// The same moves play every drive of these tests.
const (
	parRoute  = "E 0:10 E 1:10 B 2:11"
	slowRoute = "E 0:10 E 1:10 B 2:12" // two rounds over par
	lostRoute = "B 0:20"
)

// standIn is a puzzle that takes no search. Only some elevators that no clone can reach depend on the seed.
func standIn(seed uint64) puzzles.Puzzle {
	d := engine.Drive{Floors: 5, Width: 60, Rounds: 90, Clones: 6, Spares: 2, Generator: engine.Cell{Pos: 10}, Exit: engine.Cell{Floor: 2, Pos: 1}}
	for _, pos := range slices.Sorted(slices.Values(rand.New(rand.NewPCG(seed, 0)).Perm(d.Width)[:12])) {
		d.Elevators = append(d.Elevators, engine.Cell{Floor: 3, Pos: pos})
	}
	moves := must(engine.ParseMoves(parRoute, d))
	return puzzles.Puzzle{Title: "Stand-in", Drive: d, Level: 1, Par: engine.Replay(d, moves).Time(), Proven: true, Solution: moves}
}

func movesOf(text string) engine.Moves { return must(engine.ParseMoves(text, standIn(0).Drive)) }

// A rig is a service on a real file, with day 1 open and a clock that only the test moves.
type rig struct {
	*session.Service
	parts assembly.Parts
	db    *storage.DB
	now   time.Time
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := rigAt(t, time.Date(2026, time.June, 1, 9, 0, 0, 0, time.UTC), nil)
	check(r.parts.League.Setup(admin, league.Settings{Channel: 21, Sandbox: new(storage.ChannelID(22))}))
	return r
}

// rigAt has no server yet.
func rigAt(t *testing.T, start time.Time, calendar func(daily.Number, func() error) (puzzles.Puzzle, error)) *rig {
	t.Helper()
	t.Parallel()
	db := must(storage.Open(filepath.Join(t.TempDir(), "session.db")))
	t.Cleanup(func() { check(db.Close()) })
	r := &rig{db: db, now: start}
	now, work, log := func() time.Time { return r.now }, pool.New(t.Context(), 1), slog.New(slog.DiscardHandler)
	r.parts = assembly.New(league.Options{DB: db, Now: now, Log: log, Rand: rand.NewChaCha8([32]byte{}), Pool: work, Changed: func(storage.GuildID) {},
		Calendar: calendar, Generate: func(w generate.Wish, _ func() error) (puzzles.Puzzle, error) { return standIn(w.Seed), nil }})
	r.Service = session.New(r.parts)
	return r
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func seat(c league.Caller, source session.Source) session.Seat {
	return session.Seat{Caller: c, Source: source}
}

var today = session.OnDay(0)

// nextDay does the scheduler's part for the open day's post, and moves the clock to its close.
func (r *rig) nextDay() {
	open := must(r.Look(seat(admin, today)))
	post := storage.PostID{Day: storage.DayNumber(open.Source.Number), Kind: storage.PuzzlePost}
	check(r.parts.League.Delivered(guild, *must(r.parts.League.Sending(guild, post, r.now)), 1))
	r.now = open.Closes
}

func (r *rig) play(c league.Caller, source session.Source, moves string) session.Board {
	return must(r.Decide(seat(c, source), session.Plan{Moves: movesOf(moves), Ended: true}))
}

func (r *rig) duel(t *testing.T, challenger, rival league.Caller) session.Duel {
	d := must(r.Challenge(t.Context(), challenger, rival.Player, 1, 21))
	must(r.BeginDuel(rival, d.Order))
	return must(r.BeginDuel(challenger, d.Order))
}

func errOf[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t *testing.T, err error, kind string) {
	t.Helper()
	if refusal, ok := errors.AsType[*league.Refusal](err); !ok || refusal.Kind != kind {
		t.Errorf("got %v, want the refusal %s", err, kind)
	}
}
