package league

import (
	"slices"
	"strings"

	"clonedrive/engine"
	"clonedrive/storage"
)

// What a player does on a board is noted as they go, so that a win which they never
// submit still counts, and so that no hint sells them a move which they have found.

// mostRuns bounds the runs that are kept for a player's hints. The oldest go first.
const mostRuns = 50

// A progress is what a player has done on the open day short of submitting. The close
// empties the table, so its work follows the day's players and not the server's history.
type progress struct {
	Player storage.PlayerID `json:"player"`
	Name   string           `json:"name"`
	Runs   []string         `json:"runs,omitzero"`  // finished or not; none is the start of another
	Won    storage.Order    `json:"order,omitzero"` // when they made the win that is their attempt's Unsent
}

func progresses(tx *storage.Tx) storage.Table[storage.PlayerID, progress] {
	return storage.TableIn(tx, "progress", numberKey, func(p progress) storage.PlayerID { return p.Player })
}

func (g *game) progress(c Caller) progress {
	p, _ := progresses(g.Tx).Get(c.Player)
	p.Player, p.Name = c.Player, c.Name
	return p
}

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
func (l Play) Note(c Caller, s Stage, run engine.Run) (Stage, error) {
	contested := s.Terms.Contested && run.End.Over()
	if !contested && (!s.Terms.Scored || !s.isNew(run) && !s.isBest(run) && !s.isNewLoss(run)) {
		return s, nil
	}
	noted, err := act(l.core, c.Guild, func(g *game) (Stage, error) {
		now, err := l.stage(g, c, s.Source)
		switch {
		case err != nil:
			return now, err
		case now.Terms.Scored:
			g.noteDayRun(c, now, run)
		case now.Terms.Contested:
			if err := g.noteContestRun(c, s.Source, run); err != nil {
				return now, err
			}
		}
		return l.stage(g, c, s.Source)
	})
	if err != nil && !run.Won() {
		l.opts.Log.Warn("cannot keep a run", "guild", c.Guild, "error", err)
		return s, nil
	}
	return noted, err
}

func (g *game) noteDayRun(c Caller, s Stage, run engine.Run) {
	moves, p := run.Moves().String(), g.progress(c)
	fresh, best := s.isNew(run), s.isBest(run)
	if fresh {
		p.Runs = append(slices.DeleteFunc(p.Runs, func(kept string) bool { return begins(kept, moves) }), moves)
		p.Runs = p.Runs[max(len(p.Runs)-mostRuns, 0):]
	}
	if best {
		p.Won, s.Unsent = g.NextOrder(), moves
		attempts(g.Tx).Put(s.Attempt)
		g.markTried()
	}
	if fresh || best {
		progresses(g.Tx).Put(p)
	}
	if s.isNewLoss(run) {
		g.keepLoss(c, s, moves)
	}
}

// tracesLoss reports whether a lost run belongs in the player's trail.
func (s Stage) tracesLoss(moves string) bool {
	trail := string(trailOf(s.Result, s.Attempt))
	return s.Lost != moves && !strings.Contains(trail, string(Parred)) && strings.Count(trail, string(Lost)) < mostLosses
}

func (s Stage) isNewLoss(run engine.Run) bool {
	if !run.End.Over() || run.Won() {
		return false
	}
	moves := run.Moves().String()
	return s.tracesLoss(moves) || !s.Result.Won() && s.Result.Moves != moves
}

// keepLoss saves a run for the player's trail, and for their review if they do not win the day.
func (g *game) keepLoss(c Caller, s Stage, moves string) {
	r := g.result(c)
	if s.tracesLoss(moves) {
		s.Lost = moves
		g.trace(r, s.Attempt, Lost)
	}
	if !r.Won() {
		r.Moves = moves
		g.Results().Put(r)
		g.markTried()
	}
}
