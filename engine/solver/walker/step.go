package walker

import "clonedrive/engine"

// A Purchase is a blocker or an elevator that the walker has paid for.
type Purchase struct {
	Action engine.Action
	At     engine.Cell
}

// set makes purchases on a terrain or, if made is false, takes them away.
func set(t *engine.Terrain, purchases []Purchase, made bool) {
	for _, p := range purchases {
		t.Set(p.Action, p.At, made)
	}
}

// A Step is one round of the walker's.
type Step struct {
	From, To engine.Clone
	Rode     bool // Rode says that the walker rode a lift.
	bought   [2]Purchase
	n        int
}

// Bought lists what the walker paid for in this round.
func (s *Step) Bought() []Purchase { return s.bought[:s.n] }

// Builds reports whether that includes an elevator.
func (s *Step) Builds() bool { return s.n > 0 && s.bought[0].Action == engine.Elevator }

// Blocks reports whether it includes a blocker.
func (s *Step) Blocks() bool { return s.n > 0 && s.bought[s.n-1].Action == engine.Block }

// openings are the ways to leave the generator: as it is, and with a blocker on it.
func openings(t *engine.Terrain, generator engine.Cell) [2]Step {
	t.Set(engine.Block, generator, true)
	turned := Step{To: t.Emit(), bought: [2]Purchase{{engine.Block, generator}}, n: 1}
	t.Set(engine.Block, generator, false)
	return [2]Step{{To: t.Emit()}, turned}
}

// each makes s every way for a clone to spend a round, and yields it: as the clone is, on a new
// elevator, and with new blockers on the cells that it would come to. It leaves t as it was.
func (s *Step) each(t *engine.Terrain, d *engine.Drive, c engine.Clone, mayBuild bool, yield func(*Step)) {
	_, lifts := t.Lift(c.Cell)
	s.From, s.Rode, s.n = c, lifts && t.Check(engine.Block, c.Cell) == "", 0
	s.block(t, d, yield)
	if mayBuild && t.Check(engine.Elevator, c.Cell) == "" {
		s.Rode, s.bought[0], s.n = true, Purchase{engine.Elevator, c.Cell}, 1
		t.Set(engine.Elevator, c.Cell, true)
		s.block(t, d, yield)
		t.Set(engine.Elevator, c.Cell, false)
	}
}

func (s *Step) block(t *engine.Terrain, d *engine.Drive, yield func(*Step)) {
	s.To = t.Move(s.From)
	if uint(s.To.Pos) >= uint(d.Width) {
		return
	}
	yield(s)
	if at := s.To.Cell; at != s.From.Cell && t.Check(engine.Block, at) == "" {
		s.bought[s.n] = Purchase{engine.Block, at}
		s.n++
		t.Set(engine.Block, at, true)
		s.block(t, d, yield)
		t.Set(engine.Block, at, false)
	}
}
