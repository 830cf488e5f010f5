package session

import (
	"cmp"
	"slices"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
)

// What a player does on a board is noted as they go, so that a win which they never
// submit still counts, and so that no hint sells them a move which they have found.

const (
	// mostRuns bounds the runs that are kept for a player's hints. The oldest go first.
	mostRuns = 50
	// mostLosses bounds a trail. Its other events are bounded by the rules.
	mostLosses = 50
)

// A Plan is what a player has decided on a board.
type Plan struct {
	Moves engine.Moves
	// Ended says that the player has seen the run to its end. Until then it is neither a win nor a loss.
	Ended bool
}

// Decide notes a plan that the player has just made, and returns the board as that leaves it. It submits nothing.
func (sv *Service) Decide(seat Seat, plan Plan) (Board, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Board{}, err
	}
	s, err = sv.note(seat.Caller, s, engine.Replay(s.puzzle.Drive, plan.Moves), plan.Ended)
	if err != nil {
		return Board{}, err
	}
	return sv.show(seat, s)
}

// An Edit is a change of plan on a board that shows the end of every plan.
type Edit struct{ Before, After engine.Run }

// Edit is [Service.Decide] for such a board. Most plans that lose there are only unfinished,
// so one is a loss when the player takes a move of it back. The function is given the drive, and its error is returned.
func (sv *Service) Edit(seat Seat, change func(engine.Drive) (Edit, error)) (Board, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Board{}, err
	}
	edit, err := change(s.puzzle.Drive)
	if err != nil {
		return Board{}, err
	}
	if s.givesUp(edit) {
		s, err = sv.note(seat.Caller, s, edit.Before, true)
	}
	if err == nil {
		s, err = sv.note(seat.Caller, s, edit.After, edit.After.Won())
	}
	if err != nil {
		return Board{}, err
	}
	return sv.show(seat, s)
}

// givesUp reports whether an edit takes a move back from a plan that loses. The start
// of a longer run does not count, or else each step back from one loss would be another.
func (s stage) givesUp(edit Edit) bool {
	before := edit.Before.Moves()
	if edit.Before.Won() || placed(edit.After.Moves()) >= placed(before) {
		return false
	}
	moves := before.String()
	return !slices.ContainsFunc(s.play.Runs, func(kept string) bool { return kept != moves && begins(moves, kept) })
}

// note records a run that the caller has just played, and returns the stage as that leaves it.
// Only a win that cannot be kept is an error: no answer depends on the rest.
func (sv *Service) note(c league.Caller, s stage, run engine.Run, ended bool) (stage, error) {
	plan := run.Moves().String()
	planChanged := !isVisitor(c) && plan != cmp.Or(s.plan, engine.Moves{}.String())
	if !planChanged && s.newsOf(run, ended) == (news{}) {
		return s, nil
	}
	noted, err := league.Answer(sv.actions.Update, c.Guild, func(g game) (stage, error) {
		now, err := g.stage(c, s.source)
		if err != nil {
			return now, err
		}
		if planChanged {
			g.keepPlan(c.Player, s.source, plan)
		}
		if err := g.record(c, now, run, now.newsOf(run, ended)); err != nil {
			return now, err
		}
		return g.stage(c, s.source)
	})
	if err != nil && (!ended || !run.Won()) {
		sv.league.Logger().Warn("cannot keep a run", "guild", c.Guild, "error", err)
		return s, nil
	}
	return noted, err
}

// news is what a run adds to a player's records.
type news struct {
	moves      bool // The run has a move that a later hint has to know of.
	fastestWin bool
	loss       bool
	contestRun bool
}

func (s stage) newsOf(run engine.Run, ended bool) news {
	if !s.terms.Scored {
		return news{contestRun: s.terms.Contested && ended}
	}
	played := run.Moves()
	moves := played.String()
	known := len(played) == 0 || slices.ContainsFunc(s.play.Runs, func(kept string) bool { return begins(moves, kept) })
	return news{
		moves:      !known && !s.atPar(),
		fastestWin: ended && s.isFastestWin(run),
		loss:       ended && !run.Won() && (s.tracesLoss(moves) || !s.play.Won() && s.play.Moves != moves),
	}
}

func (g game) record(c league.Caller, s stage, run engine.Run, has news) error {
	if has.contestRun {
		return g.service.contests.NoteRun(g.Game, c, s.source.contest(), run)
	}
	moves := run.Moves().String()
	if has.moves {
		runs := append(slices.DeleteFunc(slices.Clone(s.play.Runs), func(kept string) bool { return begins(kept, moves) }), moves)
		s.play.Runs = runs[max(len(runs)-mostRuns, 0):]
	}
	if has.fastestWin {
		s.play.Unsent = moves
	}
	if has.loss {
		s.play.Lose(moves, s.tracesLoss(moves))
	}
	if has != (news{}) {
		g.keepFromBoard(c, s)
	}
	return nil
}

// begins reports whether some moves are the start of others, or all of them.
func begins(start, moves string) bool { return strings.HasPrefix(moves+" ", start+" ") }

// isFastestWin reports whether a run is a faster win than any that the player has made, submitted or not.
func (s stage) isFastestWin(run engine.Run) bool {
	if !run.Won() || s.play.Won() && s.play.Best <= run.Time() {
		return false
	}
	kept, some := s.unsentRun()
	return !some || run.Time() < kept.Time()
}

// unsentRun returns the player's win on the board that beats whatever they submitted, if there is one.
func (s stage) unsentRun() (engine.Run, bool) {
	if s.play.Unsent == "" {
		return engine.Run{}, false
	}
	run := s.puzzle.Replay(s.play.Unsent)
	return run, !s.play.Won() || run.Time() < s.play.Best
}

// tracesLoss reports whether a lost run belongs in the player's trail.
func (s stage) tracesLoss(moves string) bool {
	trail := string(s.play.Story())
	return s.play.Lost != moves && !strings.Contains(trail, string(scoring.Parred)) && strings.Count(trail, string(scoring.Lost)) < mostLosses
}
