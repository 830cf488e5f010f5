package ideas

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

// CasualMiss is the most time over par at which a route still tempts a casual player.
const CasualMiss = 14

// StudyOf studies the drive of a run at par. Where the study's own best is another, as on a drive that is too much for it, the run stands in.
func StudyOf(par engine.Run) *Study {
	s := NewStudy(par.End.Drive())
	if s.Par.Time != par.Time() {
		s.Par = walker.Route{Time: par.Time(), Rounds: len(par.Rounds), Steps: s.stepsOf(par)}
	}
	return s
}

// stepsOf follows the clone that tells a run's story. Its steps have no purchases.
func (s *Study) stepsOf(run engine.Run) (steps []walker.Step) {
	route := run.Route()
	for i := 1; i < len(route); i++ {
		from, to := route[i-1], route[i]
		lifted, lifts := s.bare.Lift(from.Cell)
		steps = append(steps, walker.Step{From: from, To: to, Rode: lifts && to.Cell == lifted || to.Floor != from.Floor})
	}
	return steps
}

// An Unused is a kind of piece that par can do without.
type Unused struct {
	Kind engine.Glyph // Kind is the wall, the chute, the portal, the key or the coin.
	// Tempts is how much slower than par the best near miss is that uses the kind, which makes it a decoy. It is 0 if none does.
	Tempts int
}

// Unused lists the kinds of piece on the drive that par can do without. One that is in par's way is in use.
func (s *Study) Unused() (unused []Unused) {
	if len(s.Par.Steps) == 0 {
		return nil
	}
	var tempting []walker.Route
	for _, kind := range [...]engine.Glyph{engine.Wall, engine.Chute, engine.Portal, engine.Key, engine.Coin} {
		if s.Drive.Find(kind) == nil || s.needsKind(kind) {
			continue
		}
		if tempting == nil {
			tempting, _ = s.Others()
			tempting = append(tempting, s.Casual(CasualMiss))
		}
		u := Unused{Kind: kind}
		for _, r := range tempting {
			if over := r.Time - s.Par.Time; over > 0 && (u.Tempts == 0 || over < u.Tempts) && s.uses(r, kind) {
				u.Tempts = over
			}
		}
		unused = append(unused, u)
	}
	return unused
}

func (s *Study) needsKind(kind engine.Glyph) bool {
	used := s.uses(s.Par, kind)
	if used && kind != engine.Wall && kind != engine.Chute { // A tie would let players ignore the piece.
		tie, _ := s.best(walker.Query{Ban: s.use(kind), Time: s.Par.Time})
		used = tie.Time == 0
	}
	switch {
	case used || kind == engine.Key || kind == engine.Coin:
		return used
	case kind == engine.Portal:
		return s.Without(engine.Portal, engine.Landing).Time != s.Par.Time
	}
	return s.Without(kind).Time != s.Par.Time
}

func (s *Study) uses(r walker.Route, kind engine.Glyph) bool {
	use := s.use(kind)
	return slices.ContainsFunc(r.Steps, func(w walker.Step) bool { return use(&w) })
}

// use returns the test for the step in which a route uses a kind of piece. A key is used by going through a door, and a lift also by stopping it.
func (s *Study) use(kind engine.Glyph) func(*walker.Step) bool {
	switch kind {
	case engine.Wall:
		return func(w *walker.Step) bool {
			return s.barred(w) && s.bare.PieceOn(engine.Cell{Floor: w.From.Floor, Pos: w.From.Pos + int(w.From.Heading)}) == engine.Wall
		}
	case engine.Key:
		return func(w *walker.Step) bool { return s.bare.PieceOn(w.To.Cell) == engine.Door }
	case engine.Coin:
		return func(w *walker.Step) bool { return w.To.Load.Coins() > 0 }
	}
	return func(w *walker.Step) bool { return s.bare.PieceOn(w.To.Cell) == kind }
}

// ClosestMiss is how much slower than par the best of some near misses is. Without any it is [CasualMiss].
func (s *Study) ClosestMiss(near []walker.Route) int {
	closest := CasualMiss
	for _, r := range near {
		closest = min(closest, r.Time-s.Par.Time)
	}
	return closest
}
