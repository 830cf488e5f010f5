package session

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session/rules"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// A Workbench is a day's drive as one saboteur finds it. They have reached its par, or the day has closed.
type Workbench struct {
	Day         storage.DayNumber
	Drive       engine.Drive
	Par         int
	Live        bool // the day is open, so a try counts
	PrefersText bool

	Best            sabotage.Cells // the player's best try
	Gain            int            // what that try gained
	Shareable       bool
	Rank, Saboteurs int
	Top             int // the gain of the day's saboteur
}

// Workbench finds a day for the caller to sabotage; for 0, the latest.
func (sv *Service) Workbench(c league.Caller, day storage.DayNumber) (Workbench, error) {
	w, err := sv.play.Workbench(c, day)
	if err != nil {
		return Workbench{}, err
	}
	return showBench(w), nil
}

func showBench(w rules.Workbench) Workbench {
	return Workbench{Day: w.Day.Number, Drive: w.Puzzle.Drive, Par: w.Puzzle.Par, Live: w.Live, PrefersText: w.Text,
		Best: w.Best.Changed(w.Puzzle), Gain: w.Best.Gain, Shareable: w.Live && w.Best.Gain > w.SharedGain, Rank: w.Rank, Saboteurs: w.Saboteurs, Top: w.Top}
}

// A Sabotage is a try, and the workbench as it left it.
type Sabotage struct {
	Workbench
	Try     sabotage.Try
	NewBest bool
}

// Sabotage solves a day's drive with some cells changed, and keeps the try if the day is open and it is the caller's best.
// Cells that cannot be changed give a [*sabotage.Mistake].
func (sv *Service) Sabotage(ctx context.Context, c league.Caller, day storage.DayNumber, cells sabotage.Cells) (Sabotage, error) {
	w, err := sv.play.Workbench(c, day)
	if err != nil {
		return Sabotage{}, err
	}
	try, err := sv.try(ctx, c, w.Puzzle, cells)
	if err != nil {
		return Sabotage{}, err
	}
	now, err := sv.play.Sabotage(c, w, try)
	if err != nil {
		return Sabotage{}, err
	}
	return Sabotage{showBench(now), try, now.Best.Gain > w.Best.Gain}, nil
}

func (sv *Service) try(ctx context.Context, c league.Caller, p storage.Puzzle, cells sabotage.Cells) (try sabotage.Try, err error) {
	var checked sabotage.Cells
	for _, cell := range cells {
		var bad *sabotage.Mistake
		checked, bad = checked.Add(p.Drive, cell)
		if bad != nil {
			return try, bad
		}
	}
	if !sv.tries.allow(c, sv.now()) {
		return try, league.Refuse("too_fast")
	}
	err = sv.pool.Do(ctx, c.Ticket(), func(*pool.Turn) error {
		try = sabotage.Score(p.Drive, p.Par, checked)
		return nil
	})
	return try, err
}

// A player may try so many times a second, after a burst.
const triesASecond, tryBurst = 2, 60

// tryLimits bound each saboteur's searches. The zero value is ready.
type tryLimits struct {
	mu      sync.Mutex
	players map[pool.Ticket]*rate.Limiter
	swept   time.Time
}

func (t *tryLimits) allow(c league.Caller, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.players == nil {
		t.players = map[pool.Ticket]*rate.Limiter{}
	}
	// A limiter that has filled up again is the same as a new one.
	if now.Sub(t.swept).Abs() > time.Minute {
		maps.DeleteFunc(t.players, func(_ pool.Ticket, l *rate.Limiter) bool { return l.TokensAt(now) >= tryBurst })
		t.swept = now
	}
	limit := t.players[c.Ticket()]
	if limit == nil {
		limit = rate.NewLimiter(triesASecond, tryBurst)
		t.players[c.Ticket()] = limit
	}
	return limit.AllowN(now, 1)
}
