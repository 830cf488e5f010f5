package ideas

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

const (
	// mostWork bounds a whole study.
	mostWork = 5_000_000
	// narrowMiss is the most time over par at which another choice still tempts.
	narrowMiss = 8
)

// A Study looks at the best route of one drive, and at the best ones without each part of it.
type Study struct {
	*walker.Walker
	Par   walker.Route // its Time is 0 if none was found
	bare  engine.Terrain
	coins engine.Load                       // all of them
	other func(engine.Drive) *walker.Walker // for a changed drive
}

// NewStudy finds the best route of a valid drive.
func NewStudy(d engine.Drive) *Study {
	return begin(walker.New(d), walker.New)
}

// A Drafter makes quick studies, which now and then miss a route. The zero Drafter is ready for use.
type Drafter struct{ main, aside walker.Walker }

// Study is [NewStudy] on a rough walker. It spoils the drafter's last study.
func (r *Drafter) Study(d engine.Drive) *Study {
	r.main.Rough(d)
	return begin(&r.main, func(d engine.Drive) *walker.Walker {
		r.aside.Rough(d)
		return &r.aside
	})
}

func begin(w *walker.Walker, other func(engine.Drive) *walker.Walker) *Study {
	s := &Study{Walker: w, other: other, bare: engine.NewTerrain(w.Drive), coins: 2<<len(w.Drive.Find(engine.Coin)) - 2}
	s.Par, _ = s.best(walker.Query{})
	return s
}

// Without returns the best route on the drive with some kinds of piece taken off.
func (s *Study) Without(glyphs ...engine.Glyph) walker.Route {
	d := s.Drive
	d.Pieces = slices.DeleteFunc(slices.Clone(d.Pieces), func(p engine.Piece) bool { return slices.Contains(glyphs, p.Glyph) })
	w := s.other(d)
	best, _ := w.Best(walker.Query{Effort: mostWork - s.Work})
	s.Work += w.Work
	return best
}

func (s *Study) best(q walker.Query) (walker.Route, bool) {
	q.Effort = mostWork - s.Work
	return s.Best(q)
}

// Carried is what par's winner has picked up.
func (s *Study) Carried() engine.Load { return carried(s.Par) }

func carried(r walker.Route) engine.Load { return r.Steps[len(r.Steps)-1].To.Load }

// Carrying returns the best route that picks up the key, or else every coin, and is at most so much over par.
func (s *Study) Carrying(pickup engine.Glyph, over int) walker.Route {
	q := walker.Query{Carry: s.coins, Time: s.Par.Time + over}
	if pickup == engine.Key {
		q.Carry = 1
	}
	best, _ := s.best(q)
	return best
}

// Plain returns the best route that is at most so much over par, and has none of the ideas that a casual player lacks.
func (s *Study) Plain(over int) walker.Route {
	var bans []func(*walker.Step) bool
	for _, idea := range []Idea{SteppingOff, TwiceOver, GoingDown} {
		bans = append(bans, s.step(idea))
	}
	plain, _ := s.best(walker.Query{Time: s.Par.Time + over, Ban: func(w *walker.Step) bool {
		return slices.ContainsFunc(bans, func(ban func(*walker.Step) bool) bool { return ban(w) })
	}})
	return plain
}

// Others changes each choice on par's route in turn: a lift ridden, a floor built on, a coin taken
// or left. It returns the best routes that come of it, each once: those that miss par narrowly, and those that tie.
func (s *Study) Others() (near, ties []walker.Route) {
	if s.Par.Time == 0 {
		return nil, nil
	}
	var changes []walker.Query
	for _, made := range s.Par.Steps {
		switch {
		case made.Builds():
			changes = append(changes, walker.Query{Ban: func(w *walker.Step) bool { return w.Builds() && w.From.Floor == made.From.Floor }})
		case made.Rode:
			changes = append(changes, walker.Query{Ban: func(w *walker.Step) bool { return w.Rode && w.From.Cell == made.From.Cell }})
		}
	}
	for coin := engine.Load(2); coin <= s.coins; coin <<= 1 {
		if s.Carried()&coin == 0 {
			changes = append(changes, walker.Query{Carry: coin})
		} else {
			changes = append(changes, walker.Query{Ban: func(w *walker.Step) bool { return w.To.Load&coin != 0 }})
		}
	}
	seen := map[string]bool{}
	for _, change := range changes {
		change.Time = s.Par.Time + narrowMiss
		other, _ := s.best(change)
		if other.Time == 0 || seen[s.outline(other)] {
			continue
		}
		if seen[s.outline(other)] = true; other.Time == s.Par.Time {
			ties = append(ties, other)
		} else {
			near = append(near, other)
		}
	}
	return near, ties
}

// Meets reports whether one of some routes that real clones can follow is turned by a kind of piece, or rides it.
func (s *Study) Meets(glyph engine.Glyph, routes []walker.Route) bool {
	return slices.ContainsFunc(routes, func(r walker.Route) bool {
		return slices.ContainsFunc(r.Steps, func(w walker.Step) bool {
			at := w.From.Cell
			if s.barred(&w) {
				at.Pos += int(w.From.Heading)
			}
			return (w.Rode || at != w.From.Cell) && s.bare.PieceOn(at) == glyph
		}) && r.Run(s.Drive).Time() == r.Time
	})
}

// outline is the same for routes that a player would tell alike, wherever on a floor they turn and build.
func (s *Study) outline(r walker.Route) string {
	outline := []byte{byte(carried(r))}
	for _, w := range r.Steps {
		if w.Builds() {
			outline = append(outline, byte(w.From.Floor), engine.MaxWidth)
		} else if w.Rode {
			outline = append(outline, byte(w.From.Floor), byte(w.From.Pos))
		}
	}
	return string(outline)
}

// Level grades a drive from 1 to 7. Without two ideas it is at most 4.
func Level(ideas, nearMisses int) int {
	most := topLevel
	if ideas < 2 {
		most = 4
	}
	return max(1, min(nearMisses+2*(min(ideas, 3)-1), most))
}

const topLevel = 7

// Grade gives a drive that can be won its level. One that is too much even for a draft is of the hardest.
func Grade(d engine.Drive) int {
	needed, near, complete := survey(d)
	if !complete {
		return topLevel
	}
	return Level(len(needed), near)
}

// survey studies a drive in full or, if the work runs out, as a draft.
func survey(d engine.Drive) (needed []Idea, nearMisses int, complete bool) {
	for _, study := range []func(engine.Drive) *Study{NewStudy, new(Drafter).Study} {
		s := study(d)
		near, _ := s.Others()
		if needed = s.Needed(); s.Work < mostWork {
			return needed, len(near), true
		}
	}
	return needed, 0, false
}
