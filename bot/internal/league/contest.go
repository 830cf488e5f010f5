package league

import (
	"cmp"

	"clonedrive/engine"
	"clonedrive/storage"
)

// A Try is a player's one go at a rated drive or a duel.
type Try struct {
	Ending Ending `json:"ending,omitzero"`
	// Time and Moves are those of the win that counted.
	Time  int    `json:"time,omitzero"`
	Moves string `json:"winning_moves,omitzero"`
	// Unsent is their fastest win on the board, which counts at the deadline, and Last their latest finished run.
	Unsent string `json:"unsent,omitzero"`
	Last   string `json:"last_run,omitzero"`
}

// Won reports whether a win has counted.
func (t Try) Won() bool { return t.Ending == Submitted || t.Ending == Unsubmitted }

// note keeps a finished run.
func (t *Try) note(p storage.Puzzle, run engine.Run) {
	t.Last = run.Moves().String()
	if run.Won() && (t.Unsent == "" || run.Time() < (Stage{Puzzle: p}).Replay(t.Unsent).Time()) {
		t.Unsent = t.Last
	}
}

// end closes the try with a submitted win, or by giving up.
func (t *Try) end(ending Ending, run engine.Run) {
	t.Ending = ending
	if ending == Submitted {
		t.Time, t.Moves = run.Time(), run.Moves().String()
	}
}

// expire closes the try at its deadline.
func (t *Try) expire(p storage.Puzzle) {
	t.Ending = Left
	if t.Unsent != "" {
		t.Ending, t.Moves, t.Time = Unsubmitted, t.Unsent, Stage{Puzzle: p}.Replay(t.Unsent).Time()
	}
}

// contestStage finds a rated drive or a duel's. It gives no help until the contest is over.
func (g *game) contestStage(c Caller, s *Stage) error {
	var own Try
	if order := storage.Order(s.Source.Number); s.Source.Origin == FromLadder {
		climb, ok := climbs(g.Tx).Get(storage.KeptID{Player: c.Player, Order: order})
		if !ok {
			return Refuse("climb_gone")
		}
		own, s.Puzzle, s.Sealed = climb.Try, climb.Puzzle, climb.Ending == ""
	} else {
		d, side, err := g.duel(c, order)
		if err != nil {
			return err
		}
		if d.Ending == "" && !d.Sides[side].Begun() {
			return Refuse("duel_not_begun")
		}
		own, s.Puzzle, s.Sealed, s.Refused = d.Sides[side].Try, d.Puzzle, d.Ending == "", d.Ending == Declined
	}
	s.Terms.Contested = s.Sealed && own.Ending == ""
	s.Result.Moves, s.Unsent = cmp.Or(own.Moves, own.Unsent, own.Last), ""
	if s.Terms.Contested {
		s.Unsent = own.Unsent
	}
	return nil
}

// noteContestRun keeps a finished run on a rated drive or in a duel, in which the caller is still playing.
func (g *game) noteContestRun(c Caller, source Source, run engine.Run) error {
	order := storage.Order(source.Number)
	if source.Origin == FromLadder {
		climb, _ := climbs(g.Tx).Get(storage.KeptID{Player: c.Player, Order: order})
		climb.note(climb.Puzzle, run)
		climbs(g.Tx).Put(climb)
		return nil
	}
	d, side, err := g.duel(c, order)
	if err != nil {
		return err
	}
	d.Sides[side].note(d.Puzzle, run)
	duels(g.Tx).Put(d)
	return nil
}

// A Finish is how a player's part in a contest ended. One of its fields is set, or none if that part was over already.
type Finish struct {
	Rung *Rung
	Duel *Duel
}

// finish ends the caller's part in a contest, with a win or by giving up. It returns the stage as that leaves it.
// The same ending asked for again, as by a double tap, changes nothing and gives the same answer.
func (l *core) finish(g *game, c Caller, source Source, ending Ending, run engine.Run) (f Finish, _ Stage, _ error) {
	s, err := l.stage(g, c, source)
	if err != nil || !source.IsContest() {
		return f, s, err
	}
	var asked Try
	asked.end(ending, run)
	repeats := func(t Try) bool { return t.Ending == asked.Ending && t.Moves == asked.Moves }
	if order := storage.Order(source.Number); source.Origin == FromLadder {
		// Only a player's latest rated drive can be open, and only its rating is still theirs.
		switch rung := g.rung(c.Player); {
		case s.Terms.Contested:
			rung.Climb.end(ending, run)
			f.Rung = new(g.endClimb(rung.Climb))
		case rung.Climb.Order == order && repeats(rung.Climb.Try):
			f.Rung = &rung
		}
	} else {
		switch d, side, _ := g.duel(c, order); {
		case s.Terms.Contested:
			d.Sides[side].end(ending, run)
			f.Duel = new(g.finishSide(d, side, c.Request))
		case repeats(d.Sides[side].Try):
			f.Duel = &d
		}
	}
	err = g.restage(c, &s)
	return f, s, err
}

// IsContest reports whether the drive is a rated one or a duel's, open or not.
func (s Source) IsContest() bool { return s.Origin == FromLadder || s.Origin == FromDuel }

// restage sets the terms of a contest's stage anew.
func (g *game) restage(c Caller, s *Stage) error {
	err := g.contestStage(c, s)
	g.setTerms(s, c.Player)
	return err
}

// GiveUp loses a rated drive or a duel.
func (l Contests) GiveUp(c Caller, source Source) (Finish, error) {
	return act(l.core, c.Guild, func(g *game) (Finish, error) {
		f, _, err := l.finish(g, c, source, GaveUp, engine.Run{})
		if err == nil && f == (Finish{}) {
			err = Refuse("contest_over")
		}
		return f, err
	})
}
