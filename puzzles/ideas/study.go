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

// A finder is a walker or a draft.
type finder interface {
	Best(walker.Query) (walker.Route, bool)
}

// A Study looks at the best route of one drive, and at the best ones without each part of it.
type Study struct {
	Drive engine.Drive
	Par   walker.Route // Its Time is 0 if none was found.

	finder    finder
	newFinder func(engine.Drive) finder // newFinder makes the finder for a changed drive.
	work      int
	bare      engine.Terrain
	allCoins  engine.Load
	gains     map[Idea]int // gains has the gains that were asked for so far.
}

// NewStudy finds the best route of a valid drive.
func NewStudy(d engine.Drive) *Study {
	return begin(d, walker.New(d), func(d engine.Drive) finder { return walker.New(d) })
}

// newRoughStudy is for a drive that is too much for [NewStudy].
func newRoughStudy(d engine.Drive) *Study {
	return begin(d, walker.NewRough(d), func(d engine.Drive) finder { return walker.NewRough(d) })
}

// A Drafter makes quick studies of small drives, which now and then miss a route. The zero Drafter is ready for use.
type Drafter struct{ main, aside walker.Draft }

// Study is [NewStudy] on a [walker.Draft]. It spoils the drafter's last study.
func (r *Drafter) Study(d engine.Drive) *Study {
	r.main.Reset(d)
	return begin(d, &r.main, func(d engine.Drive) finder {
		r.aside.Reset(d)
		return &r.aside
	})
}

func begin(d engine.Drive, f finder, newFinder func(engine.Drive) finder) *Study {
	s := &Study{Drive: d, finder: f, newFinder: newFinder, bare: engine.NewTerrain(d), allCoins: 2<<len(d.Find(engine.Coin)) - 2, gains: map[Idea]int{}}
	s.Par, _ = s.best(walker.Query{})
	return s
}

// Complete reports whether the study is still within its cap on work, so that no answer has been cut short.
func (s *Study) Complete() bool { return s.work < mostWork }

// Without returns the best route on the drive with some kinds of piece taken off.
func (s *Study) Without(glyphs ...engine.Glyph) walker.Route {
	d := s.Drive
	d.Pieces = slices.DeleteFunc(slices.Clone(d.Pieces), func(p engine.Piece) bool { return slices.Contains(glyphs, p.Glyph) })
	best, _ := s.findRoute(s.newFinder(d), walker.Query{})
	return best
}

func (s *Study) best(q walker.Query) (walker.Route, bool) { return s.findRoute(s.finder, q) }

// findRoute charges a walker's work to the study. A draft's is small, and has no cap.
func (s *Study) findRoute(f finder, q walker.Query) (walker.Route, bool) {
	if w, capped := f.(*walker.Walker); capped {
		before := w.Work
		defer func() { s.work += w.Work - before }()
	}
	q.Effort = mostWork - s.work
	return f.Best(q)
}

// Carried is what par's winner has picked up.
func (s *Study) Carried() engine.Load { return carried(s.Par) }

func carried(r walker.Route) engine.Load { return r.Steps[len(r.Steps)-1].To.Load }

// Greedy returns the best route that takes every coin, and is at most so much over par.
func (s *Study) Greedy(over int) walker.Route {
	best, _ := s.best(walker.Query{Carry: s.allCoins, Time: s.Par.Time + over})
	return best
}

// Casual returns the best route that is at most so much over par, for a player who has none of the ideas
// that the drive needs, and who never stops a lift, goes down or uses a purchase twice.
func (s *Study) Casual(over int) walker.Route {
	q, needed, fetched := walker.Query{Time: s.Par.Time + over}, s.Needed(), s.Carried()
	bans := []func(*walker.Step) bool{s.step(SteppingOff), s.step(TwiceOver), s.step(GoingDown)}
	for _, idea := range needed {
		switch idea {
		case BackDoor, Shortcut, FreeTurn:
			bans = append(bans, s.step(idea))
		case WrongWay:
			bans = append(bans, func(w *walker.Step) bool { return w.To.Load&fetched == fetched })
		case LettingGo:
			if !slices.Contains(needed, WrongWay) {
				q.Carry = s.allCoins
			}
		}
	}
	q.Ban = func(w *walker.Step) bool {
		return slices.ContainsFunc(bans, func(ban func(*walker.Step) bool) bool { return ban(w) })
	}
	casual, _ := s.best(q)
	return casual
}

// Others changes each choice on par's route in turn: a lift ridden, a floor built on, a key or a coin
// taken or left. It returns the best routes that come of it, each once: those that miss par narrowly, and those that tie.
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
	pickups := s.allCoins
	if s.Drive.Find(engine.Key) != nil {
		pickups |= 1
	}
	for pickup := engine.Load(1); pickup <= pickups; pickup <<= 1 {
		if s.Carried()&pickup != 0 {
			changes = append(changes, walker.Query{Ban: func(w *walker.Step) bool { return w.To.Load&pickup != 0 }})
		} else if pickups&pickup != 0 {
			changes = append(changes, walker.Query{Carry: pickup})
		}
	}
	seen := map[string]bool{}
	for _, change := range changes {
		change.Time = s.Par.Time + narrowMiss
		other, _ := s.best(change)
		if other.Time == 0 || seen[s.Outline(other)] {
			continue
		}
		seen[s.Outline(other)] = true
		if other.Time == s.Par.Time {
			ties = append(ties, other)
		} else {
			near = append(near, other)
		}
	}
	return near, ties
}

// Met lists the cells that a route stands on, and those of the walls and doors that turn it.
func (s *Study) Met(r walker.Route) []engine.Cell {
	cells := make([]engine.Cell, 0, len(r.Steps)+4)
	for i := range r.Steps {
		w := &r.Steps[i]
		cells = append(cells, w.To.Cell)
		if s.barred(w) {
			cells = append(cells, engine.Cell{Floor: w.From.Floor, Pos: w.From.Pos + int(w.From.Heading)})
		}
	}
	return cells
}

// Outline is the same for routes that a player would tell alike, wherever on a floor they turn and build.
func (s *Study) Outline(r walker.Route) string {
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

// Grade gives a drive that can be won its level. One that is too much even for a rough study is of the hardest.
func Grade(d engine.Drive) int {
	needed, near, complete := survey(d)
	if !complete {
		return topLevel
	}
	return Level(len(needed), near)
}

// survey studies a drive in full or, if the work runs out, roughly.
func survey(d engine.Drive) (needed []Idea, nearMisses int, complete bool) {
	for _, study := range []func(engine.Drive) *Study{NewStudy, newRoughStudy} {
		s := study(d)
		near, _ := s.Others()
		needed = s.Needed()
		if s.Complete() {
			return needed, len(near), true
		}
	}
	return needed, 0, false
}
