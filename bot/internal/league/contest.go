package league

import (
	"clonedrive/engine"
	"clonedrive/storage"
)

// contestStage finds a rated drive or a duel's. It gives no help until the contest is over.
func (g *game) contestStage(c Caller, s *Stage) error {
	order := storage.Order(s.Source.Number)
	if s.Source.Origin == FromLadder {
		climb, ok := climbs(g.Tx).Get(storage.KeptID{Player: c.Player, Order: order})
		if !ok {
			return Refuse("climb_gone")
		}
		s.Puzzle, s.Result.Moves, s.Sealed, s.Terms.Contested = climb.Puzzle, climb.Moves, climb.Ending == "", climb.Ending == ""
		return nil
	}
	d, side, err := g.duel(c, order)
	own := d.Sides[side]
	if err == nil && d.Ending == "" && !own.Begun() {
		return Refuse("duel_not_begun")
	}
	s.Refused = d.Ending == Declined
	s.Puzzle, s.Result.Moves, s.Sealed, s.Terms.Contested = d.Puzzle, own.Moves, d.Ending == "", d.Ending == "" && own.Playing()
	return err
}

// A Finish is how a player's part in a contest ended. One of its fields is set, or none if that part was over already.
type Finish struct {
	Rung *Rung
	Duel *Duel
}

// finish ends the caller's part in a contest, with a win or by giving up. It returns the stage as that leaves it.
func (l *core) finish(g *game, c Caller, source Source, ending Ending, run engine.Run) (f Finish, _ Stage, _ error) {
	s, err := l.stage(g, c, source)
	if err != nil || !s.Terms.Contested {
		return f, s, err
	}
	var time int
	var moves string
	if ending == Submitted {
		time, moves = run.Time(), run.Moves().String()
	}
	if order := storage.Order(source.Number); source.Origin == FromLadder {
		climb, _ := climbs(g.Tx).Get(storage.KeptID{Player: c.Player, Order: order})
		climb.Time, climb.Moves = time, moves
		f.Rung = new(g.endClimb(climb, ending))
	} else {
		d, side, _ := g.duel(c, order)
		d.Sides[side].Time, d.Sides[side].Moves = time, moves
		f.Duel = new(g.finishSide(d, side, c.Request, ending))
	}
	return f, s, g.restage(c, &s)
}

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
