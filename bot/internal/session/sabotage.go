package session

import (
	"cmp"
	"context"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// A Workbench is a day's drive as one saboteur finds it. They have reached its par, or the day has closed.
type Workbench struct {
	Day         storage.DayNumber // Outside a server the day is the drive's number.
	Source      Source
	Drive       engine.Drive
	Par         int
	Live        bool // Live says that the day is open, so a try counts.
	PrefersText bool

	Best            sabotage.Cells // Best is the player's best try.
	Gain            int            // Gain is what that try gained.
	Shareable       bool
	Rank, Saboteurs int
	Top             int // Top is the gain of the day's saboteur.
}

// Workbench finds a day for the caller to sabotage; for 0, the latest.
func (sv *Service) Workbench(c league.Caller, day storage.DayNumber) (Workbench, error) {
	return league.Answer(sv.actions.View, c.Guild, func(g game) (Workbench, error) {
		w, _, err := g.workbench(c, day)
		return w, err
	})
}

func (g game) workbench(c league.Caller, day storage.DayNumber) (Workbench, stage, error) {
	day = cmp.Or(day, g.Today().Number)
	s, err := g.stage(c, OnDay(day))
	switch {
	case err != nil:
		return Workbench{}, s, err
	case s.puzzle.Drive.Floors == 1:
		return Workbench{}, s, league.Refuse("sabotage_one_floor")
	case !s.maySabotage():
		return Workbench{}, s, league.Refuse("sabotage_locked")
	}
	best := s.play.Sabotage
	w := Workbench{Day: storage.DayNumber(s.source.Number), Source: s.source, Drive: s.puzzle.Drive, Par: s.puzzle.Par, Live: s.live, PrefersText: s.prefersText,
		Best: best.Changed(s.puzzle), Gain: best.Gain}
	if c.Outside() {
		g.rankAtTable(c, s, &w)
		return w, s, nil
	}
	saboteurs := g.Saboteurs(day)
	own, _ := saboteurs.Of(c.Player)
	w.Rank, w.Saboteurs = own.Rank, saboteurs.Len()
	w.Shareable = s.live && g.SabotageOn(day, c.Player).Gain > g.AttemptOn(day, c.Player).SharedGain
	for top := range g.TopSaboteurs(day) {
		w.Top = top.Score
		break
	}
	return w, s, nil
}

// rankAtTable sets a workbench's gain among those at the caller's table.
func (g game) rankAtTable(c league.Caller, s stage, w *Workbench) {
	ahead, seated := 0, false
	for _, row := range g.service.records.Winners(g.Game, c.Chat, s.number) {
		if row.Gain == 0 {
			continue
		}
		w.Saboteurs++
		seated = seated || row.Player == c.Player
		if row.Gain > w.Gain {
			ahead++
		}
		if !row.Insider {
			w.Top = max(w.Top, row.Gain)
		}
	}
	if seated {
		w.Rank, w.Shareable = ahead+1, s.live
	}
}

// maySabotage reports whether the stage is a closed day, or the open one with par reached; and has a floor for an elevator.
func (s stage) maySabotage() bool {
	return s.source.IsDaily() && s.puzzle.Drive.Floors > 1 && (!s.live || s.atPar())
}

// sabotagedDrive returns the drive that a closed day's saboteur made.
func (g game) sabotagedDrive(number storage.DayNumber) (storage.Puzzle, error) {
	day := g.DayAt(number)
	if g.Withholds(day) {
		return storage.Puzzle{}, league.Refuse("number_withheld", "Number", league.NumberOf(day))
	}
	top, ok := g.TopSabotage(day.Number)
	if !ok || !day.Closed {
		return storage.Puzzle{}, league.Refuse("sabotage_gone")
	}
	return top.Puzzle(day.Puzzle), nil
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
	var w Workbench
	var s stage
	var now time.Time
	err := sv.actions.View(c.Guild, func(g game) (err error) {
		now = g.Now()
		w, s, err = g.workbench(c, day)
		return err
	})
	if err != nil {
		return Sabotage{}, err
	}
	if !sv.tries.Allow(c.Ticket(), now) {
		return Sabotage{}, league.Refuse("too_fast")
	}
	try, err := sv.solveChanged(ctx, c, w, cells)
	if err != nil {
		return Sabotage{}, err
	}
	if !w.Live {
		err = sv.allowPractice(c, s, try)
	} else if try.Gain > w.Gain {
		return sv.keepBest(c, w, try)
	}
	if err != nil {
		return Sabotage{}, err
	}
	return Sabotage{Workbench: w, Try: try}, nil
}

func (sv *Service) solveChanged(ctx context.Context, c league.Caller, w Workbench, cells sabotage.Cells) (try sabotage.Try, err error) {
	var checked sabotage.Cells
	for _, cell := range cells {
		var bad *sabotage.Mistake
		checked, bad = checked.Add(w.Drive, cell)
		if bad != nil {
			return try, bad
		}
	}
	err = sv.league.Pool().Do(ctx, c.Ticket(), func(*pool.Turn) error {
		try = sabotage.Score(w.Drive, w.Par, checked)
		return nil
	})
	return try, err
}

// allowPractice refuses a try on a closed day if the solver's route would give the open day away.
func (sv *Service) allowPractice(c league.Caller, s stage, try sabotage.Try) error {
	err := sv.actions.View(c.Guild, func(g game) error {
		if len(try.Cells) > 0 && g.IsLikeToday(try.Drive) {
			return league.Refuse("drive_like_today", "Day", g.Today().Number)
		}
		return g.RefuseLikeLive(try.Drive, s.number)
	})
	if err != nil {
		return err
	}
	return sv.markStudied(c, s)
}

// keepBest stores a try, unless its day has closed, or the player has done better, while it was being solved.
func (sv *Service) keepBest(c league.Caller, before Workbench, try sabotage.Try) (Sabotage, error) {
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (Sabotage, error) {
		w, s, err := g.workbench(c, before.Day)
		if err == nil && w.Live && try.Gain > w.Gain {
			s.play.Sabotage = storage.SabotageTry{Gain: try.Gain, Cells: try.Cells.String(), Par: try.Par, Solution: try.Moves.String()}
			g.keep(c, s)
			w, _, err = g.workbench(c, before.Day)
		}
		return Sabotage{Workbench: w, Try: try, NewBest: w.Gain > before.Gain}, err
	})
}

// A player may try so many times a second, after a burst.
const triesASecond, tryBurst = 2, 60
