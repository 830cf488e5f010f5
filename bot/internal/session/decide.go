package session

import "clonedrive/engine"

// A Plan is what a player has decided on a board.
type Plan struct {
	Moves engine.Moves
	// Ended says that the player has seen the run to its end. Until then it is neither a win nor a loss.
	Ended bool
}

// Decide notes a plan that the player has just made, and returns the board as that leaves it. It submits nothing.
func (sv *Service) Decide(seat Seat, plan Plan) (Board, error) {
	s, err := sv.find(seat)
	if err != nil {
		return Board{}, err
	}
	run := engine.Replay(s.Puzzle.Drive, plan.Moves)
	if !plan.Ended {
		run.End = engine.Start(s.Puzzle.Drive)
	}
	if s, err = sv.play.Note(seat.Caller, s, run); err != nil {
		return Board{}, err
	}
	return sv.show(seat, s)
}
