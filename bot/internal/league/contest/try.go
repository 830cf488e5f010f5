package contest

import (
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/storage"
)

// This file is what a board needs of a contest. Its methods work within the board's own action.

// An ID names one of a player's rated drives, or a duel.
type ID struct {
	Duel  bool
	Order storage.Order
}

// A Part is one player's part in a contest.
type Part struct {
	storage.Try
	Puzzle   storage.Puzzle
	Sealed   bool // Sealed says that the contest is not over, so nothing may tell of its par.
	Declined bool // Declined says that it is a duel that was declined.
}

// Playing reports whether a win would count.
func (p Part) Playing() bool { return p.Sealed && p.Ending == "" }

// Find returns the caller's part in a contest, if they may see its drive.
func (cs *Contests) Find(in *league.Game, c league.Caller, id ID) (Part, error) {
	g := cs.actions.In(in)
	if !id.Duel {
		climb, err := g.climb(c, id.Order)
		return Part{Try: climb.Try, Puzzle: climb.Puzzle, Sealed: climb.Ending == ""}, err
	}
	d, side, err := g.duel(c, id.Order)
	if err != nil {
		return Part{}, err
	}
	if d.Ending == "" && !d.Sides[side].Begun() {
		return Part{}, league.Refuse("duel_not_begun")
	}
	return Part{Try: d.Sides[side].Try, Puzzle: d.Puzzle, Sealed: d.Ending == "", Declined: d.Ending == storage.DuelDeclined}, nil
}

func (g game) climb(c league.Caller, order storage.Order) (storage.Climb, error) {
	climb, ok := g.Climbs().Get(storage.EntryID{Player: c.Player, Order: order})
	if !ok {
		return climb, league.Refuse("climb_gone")
	}
	return climb, nil
}

// NoteRun keeps a finished run in a contest in which the caller is still playing.
func (cs *Contests) NoteRun(in *league.Game, c league.Caller, id ID, run engine.Run) error {
	g := cs.actions.In(in)
	if !id.Duel {
		climb, err := g.climb(c, id.Order)
		if err == nil {
			noteRun(&climb.Try, climb.Puzzle, run)
			g.Climbs().Put(climb)
		}
		return err
	}
	d, side, err := g.duel(c, id.Order)
	if err == nil {
		noteRun(&d.Sides[side].Try, d.Puzzle, run)
		g.Duels().Put(d)
	}
	return err
}

// A Finish is how a player's part in a contest ended. One of its fields is set, or none if that part was over already.
type Finish struct {
	Rung *Rung
	Duel *storage.Duel
}

// Finish ends the caller's part in a contest, with a submitted win or by giving up.
// The same ending asked for again, as by a double tap, changes nothing and gives the same answer.
func (cs *Contests) Finish(in *league.Game, c league.Caller, id ID, ending storage.Ending, run engine.Run) (Finish, error) {
	part, err := cs.Find(in, c, id)
	if err != nil {
		return Finish{}, err
	}
	g, ended := cs.actions.In(in), part.Try
	ended.Ending, ended.Time, ended.Moves = ending, 0, ""
	if ending == storage.Submitted {
		ended.Time, ended.Moves = run.Time(), run.Moves().String()
	}
	if !part.Playing() && ended != part.Try {
		return Finish{}, nil
	}
	if id.Duel {
		d, side, err := g.duel(c, id.Order)
		if part.Playing() {
			d.Sides[side].Try = ended
			d = g.finishSide(d, side, c.Request)
		}
		return Finish{Duel: &d}, err
	}
	// Only a player's latest rated drive can be open, and only its rating is still theirs.
	rung := g.rung(c.Player)
	if rung.Climb.Order != id.Order {
		return Finish{}, nil
	}
	if part.Playing() {
		rung.Climb.Try = ended
		rung = g.endClimb(rung.Climb)
	}
	return Finish{Rung: &rung}, nil
}

func noteRun(t *storage.Try, p storage.Puzzle, run engine.Run) {
	t.Last = run.Moves().String()
	if run.Won() && (t.Unsent == "" || run.Time() < p.Replay(t.Unsent).Time()) {
		t.Unsent = t.Last
	}
}

// expire closes a try at its deadline.
func expire(t *storage.Try, p storage.Puzzle) {
	t.Ending = storage.Left
	if t.Unsent != "" {
		t.Ending, t.Moves, t.Time = storage.Unsubmitted, t.Unsent, p.Replay(t.Unsent).Time()
	}
}
