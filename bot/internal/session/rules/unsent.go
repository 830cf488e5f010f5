package rules

import (
	"slices"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
)

// What a player does on a board is noted as they go, so that a win which they never
// submit still counts, and so that no hint sells them a move which they have found.

// mostRuns bounds the runs that are kept for a player's hints. The oldest go first.
const mostRuns = 50

// begins reports whether some moves are the start of others, or all of them.
func begins(start, moves string) bool { return strings.HasPrefix(moves+" ", start+" ") }

// isNew reports whether a run has a move that a later hint would have to know of.
func (s Stage) isNew(run engine.Run) bool {
	moves := run.Moves()
	text := moves.String()
	return len(moves) > 0 && !s.AtPar() && !slices.ContainsFunc(s.runs, func(kept string) bool { return begins(text, kept) })
}

// isBest reports whether a run is a faster win than any that the player has made, submitted or not.
func (s Stage) isBest(run engine.Run) bool {
	if !run.Won() || s.Result.Won() && s.Result.Best <= run.Time() {
		return false
	}
	kept, some := s.UnsentRun()
	return !some || run.Time() < kept.Time()
}

// UnsentRun returns the player's win on the board that beats whatever they submitted, if there is one.
func (s Stage) UnsentRun() (engine.Run, bool) {
	if s.Unsent == "" {
		return engine.Run{}, false
	}
	run := s.Replay(s.Unsent)
	return run, !s.Result.Won() || run.Time() < s.Result.Best
}

// Note records a run that the caller has just played on a board, finished or not. It returns the stage as that leaves it.
// Only a win that cannot be kept is an error: no answer depends on the rest.
func (l *Play) Note(c league.Caller, s Stage, run engine.Run) (Stage, error) {
	contested := s.Terms.Contested && run.End.Over()
	if !contested && (!s.Terms.Scored || !s.isNew(run) && !s.isBest(run) && !s.isNewLoss(run)) {
		return s, nil
	}
	noted, err := league.Answer(l.actions.Update, c.Guild, func(g game) (Stage, error) {
		now, err := l.stage(g, c, s.Source)
		switch {
		case err != nil:
			return now, err
		case now.Terms.Scored:
			g.noteDayRun(c, now, run)
		case now.Terms.Contested:
			if err := l.contests.NoteRun(g.Game, c, s.Source.contest(), run); err != nil {
				return now, err
			}
		}
		return l.stage(g, c, s.Source)
	})
	if err != nil && !run.Won() {
		l.league.Logger().Warn("cannot keep a run", "guild", c.Guild, "error", err)
		return s, nil
	}
	return noted, err
}

func (g game) noteDayRun(c league.Caller, s Stage, run engine.Run) {
	moves := run.Moves().String()
	if s.isNew(run) {
		runs := append(slices.DeleteFunc(slices.Clone(s.runs), func(kept string) bool { return begins(kept, moves) }), moves)
		g.KeepRuns(c, runs[max(len(runs)-mostRuns, 0):])
	}
	if s.isBest(run) {
		g.KeepUnsent(c, moves)
	}
	if s.isNewLoss(run) {
		g.RecordLoss(c, moves, s.tracesLoss(moves))
	}
}

// tracesLoss reports whether a lost run belongs in the player's trail.
func (s Stage) tracesLoss(moves string) bool {
	trail := string(league.TrailOf(s.Result, s.Attempt))
	return s.Lost != moves && !strings.Contains(trail, string(league.Parred)) && strings.Count(trail, string(league.Lost)) < mostLosses
}

func (s Stage) isNewLoss(run engine.Run) bool {
	if !run.End.Over() || run.Won() {
		return false
	}
	moves := run.Moves().String()
	return s.tracesLoss(moves) || !s.Result.Won() && s.Result.Moves != moves
}
