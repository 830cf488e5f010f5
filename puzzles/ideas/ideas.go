// Package ideas names the thoughts that a drive's par takes, and counts the
// routes that miss it narrowly. docs/generator.md has the definitions.
package ideas

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

// An Idea is one thought that unlocks a route. Its value is stable, for catalogues and records.
type Idea string

// The ideas.
const (
	Crossing    Idea = "crossing"
	TwiceOver   Idea = "twice_over"
	BackDoor    Idea = "back_door"
	GoingDown   Idea = "going_down"
	SteppingOff Idea = "stepping_off"
	Shortcut    Idea = "shortcut"
	FreeTurn    Idea = "free_turn"
	WrongWay    Idea = "wrong_way_first"
	LettingGo   Idea = "letting_go"
)

// All lists the ideas, the most striking first.
func All() []Idea {
	return []Idea{Crossing, TwiceOver, BackDoor, GoingDown, SteppingOff, Shortcut, FreeTurn, WrongWay, LettingGo}
}

// Margin is how much slower every route without an idea is, on a drive that needs it.
const Margin = 3

// Of lists the ideas that a valid drive needs, the most striking first. Its work has a cap, past which it finds fewer.
func Of(d engine.Drive) []Idea {
	needed, _, _ := survey(d)
	return needed
}

// Needed lists the ideas without which every route loses, or is [Margin] slower than par.
func (s *Study) Needed() (needed []Idea) {
	for _, idea := range All() {
		// A crossing begins by stepping off.
		if (idea != SteppingOff || !slices.Contains(needed, Crossing)) && s.Gain(idea) == Margin {
			needed = append(needed, idea)
		}
	}
	return needed
}

// Shows reports whether par's route has an idea, needed or not.
func (s *Study) Shows(idea Idea) bool {
	switch {
	case s.Par.Time == 0:
		return false
	case idea == WrongWay:
		return s.Carried() != 0
	case idea == LettingGo:
		return s.Carried()&s.allCoins != s.allCoins
	}
	takes := s.step(idea)
	for i := range s.Par.Steps {
		if takes(&s.Par.Steps[i]) {
			return true
		}
	}
	return false
}

// Gain is the time that an idea saves, up to [Margin].
func (s *Study) Gain(idea Idea) int {
	gain, known := s.gains[idea]
	if !known && s.Shows(idea) {
		gain = s.measure(idea)
		s.gains[idea] = gain
	}
	return gain
}

func (s *Study) measure(idea Idea) int {
	without := walker.Query{Time: s.Par.Time + Margin - 1}
	switch idea {
	case WrongWay:
		// The way to the exit is the best, were there no coin to fetch and no door to open.
		direct := s.Without(engine.Coin, engine.Key, engine.Door)
		if direct.Time == 0 {
			return 0
		}
		without.Rounds = direct.Rounds + 1
	case LettingGo:
		without.Carry = s.allCoins
	default:
		without.Ban = s.step(idea)
	}
	switch best, complete := s.best(without); {
	case !complete:
		return 0
	case best.Time > 0:
		return best.Time - s.Par.Time
	}
	return Margin
}

// step returns the test for the step in which a route has an idea.
func (s *Study) step(idea Idea) func(*walker.Step) bool {
	switch idea {
	case Crossing:
		return func(w *walker.Step) bool { return !w.Rode && s.lifts(w.From.Cell) && turns(w) && !s.barred(w) }
	case TwiceOver:
		return func(w *walker.Step) bool {
			return !w.Builds() && w.Rode && !s.lifts(w.From.Cell) || turns(w) && !w.Blocks() && !s.barred(w)
		}
	case BackDoor:
		return func(w *walker.Step) bool {
			return w.Rode && s.bare.PieceOn(w.From.Cell) == engine.Portal && (w.From.Pos-s.Drive.Generator.Pos)*int(w.From.Heading) < 0
		}
	case GoingDown:
		return func(w *walker.Step) bool { return w.To.Floor < w.From.Floor }
	case SteppingOff:
		return func(w *walker.Step) bool { return !w.Rode && s.lifts(w.From.Cell) }
	case FreeTurn:
		return s.barred
	}
	return s.shortcut()
}

func turns(w *walker.Step) bool { return w.To.Heading != w.From.Heading }

func (s *Study) lifts(c engine.Cell) bool {
	_, lifts := s.bare.Lift(c)
	return lifts
}

// barred reports whether a wall or a door turns the walker.
func (s *Study) barred(w *walker.Step) bool { return !w.Rode && s.bare.Bars(w.From) }

// shortcut bans building beside any wall, door or chute that par's route passes above after a build.
func (s *Study) shortcut() func(*walker.Step) bool {
	var passed []engine.Cell
	for i := range s.Par.Steps {
		if !s.Par.Steps[i].Builds() {
			continue
		}
		for _, h := range [...]engine.Direction{engine.Left, engine.Right} {
			if at, ok := s.hindrance(s.Par.Steps[i].From, h); ok && slices.ContainsFunc(s.Par.Steps[i:], func(later walker.Step) bool {
				return later.To.Pos == at.Pos && later.To.Floor == at.Floor+1
			}) {
				passed = append(passed, at)
			}
		}
	}
	return func(w *walker.Step) bool {
		return w.Builds() && slices.ContainsFunc([]engine.Direction{engine.Left, engine.Right}, func(h engine.Direction) bool {
			at, ok := s.hindrance(w.From, h)
			return ok && slices.Contains(passed, at)
		})
	}
}

// hindrance finds the wall, shut door or chute that a clone would come to first, if it walked one way.
func (s *Study) hindrance(c engine.Clone, h engine.Direction) (engine.Cell, bool) {
	for c.Heading = h; s.Drive.Contains(c.Cell) && !s.lifts(c.Cell); c.Pos += int(h) {
		if s.bare.Bars(c) {
			return engine.Cell{Floor: c.Floor, Pos: c.Pos + int(h)}, true
		}
	}
	return c.Cell, s.bare.PieceOn(c.Cell) == engine.Chute
}
