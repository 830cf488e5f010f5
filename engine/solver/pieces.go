package solver

import (
	"cmp"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

// The most work for the walker's best routes, for any route at all, and for the search of real plays.
const (
	walkWork  = 14_000_000
	roughWork = 6_000_000
	playWork  = 6_000_000
	// mostRoutes are replayed in search of one that real clones can follow.
	mostRoutes = 40
)

// A scout is the forecast for a drive with pieces.
type scout struct{ *walker.Walker }

func solveWithPieces(d engine.Drive) Solution {
	s := scout{walker.New(d)}
	start := &position{game: engine.Start(d)}
	win, bound := s.walk(start, walker.Query{Effort: walkWork})
	if win == nil && bound != noRoute {
		win, _ = scout{walker.NewRough(d)}.walk(start, walker.Query{Effort: roughWork})
	}
	proven := bound == noRoute || win != nil && win.game.Time() == bound
	if !proven {
		before := noRoute
		if win != nil {
			before = win.game.Time()
		}
		var better *position
		better, proven = playOut(s, start, goal{bound, before, true, playWork})
		if better != nil {
			win = better
		}
	}
	if win == nil {
		return Solution{Proven: proven}
	}
	return Solution{Par: win.game.Time(), Proven: proven, Moves: win.run().Moves()}
}

// noRoute is more than any time.
const noRoute = engine.MaxRounds + engine.MaxCoins*engine.CoinValue + 1

// walk has real clones follow the walker's routes from a position, and returns their best win. No walker's route beats bound.
func (s scout) walk(from *position, q walker.Query) (win *position, bound int) {
	routes, bound := 0, noRoute
	next, _ := s.Search(q, func(r walker.Route) bool {
		routes++
		if win != nil && win.game.Time() <= r.Time {
			return false
		}
		bound = min(bound, r.Time)
		end := from
		for i := 0; !end.game.Over(); i++ {
			a := engine.Wait
			if i < len(r.Actions) {
				a = ifEffective(end.game, r.Actions[i])
			}
			end = end.step(a)
		}
		s.Work += 100 * end.game.Played()
		if end.game.Won() && (win == nil || end.game.Time() < win.game.Time()) {
			win = end
		}
		return routes < mostRoutes && (win == nil || win.game.Time() > r.Time)
	})
	return win, min(bound, next)
}

// finish first follows the walker from the leader's place, as it is and with the leader made a blocker.
func (s scout) finish(start *position, want goal) (win *position, complete bool) {
	for _, a := range [...]engine.Action{engine.Wait, engine.Block} {
		from := start
		if a == engine.Block && start.game.Check(a) == "" {
			from = start.step(a)
		}
		for _, walking := from.game.Leader(); !walking && !from.game.Over(); _, walking = from.game.Leader() {
			from = from.step(engine.Wait)
		}
		found := from
		if !from.game.Over() {
			found, _ = s.walk(from, walker.Query{From: &from.game, Time: want.before - 1, Effort: min(want.work, reviewWork-s.Work)})
		}
		if found != nil && found.game.Won() && found.game.Time() < want.before {
			win, want.before = found, found.game.Time()
		}
	}
	if want.before <= want.par || !want.prove {
		return win, want.before <= want.par
	}
	want.work = min(want.work, reviewWork-s.Work)
	better, complete := playOut(s, start, want)
	return cmp.Or(better, win), complete
}

// guess is a lower bound on the time of any win. The nth clone in line has at most n purchases
// made for it, which cost it nothing, and each clone to come is one such price later than the last.
func (s scout) guess(p *position) int {
	g, walking := p.game, p.game.Walking()
	s.Work += 200 + 12*len(walking)
	toGo := func(c engine.Clone) int { return s.ToGo(c, g.HasBlocker(c.Cell), g.SparesLeft(), p.tops) }
	best := noRoute
	for n, c := range walking {
		best = min(best, max(toGo(c)-n*engine.CloneInterval, 1))
	}
	if n := len(walking); g.ClonesLeft() > n {
		terrain := g.Terrain()
		c, wait := terrain.Emit(), engine.CloneInterval-g.Played()%engine.CloneInterval
		straight := toGo(c)
		c.Heading = engine.Left
		turned := engine.CloneInterval + s.ToGo(c, true, g.SparesLeft(), p.tops.With(walker.Purchase{Action: engine.Block, At: c.Cell}))
		best = min(best, wait+max(min(straight, turned)-n*engine.CloneInterval, 1))
	}
	return g.Played() + best
}

func (scout) mayWinBefore(*position, int) bool { return false }

func (s scout) spent() int { return s.Work }
