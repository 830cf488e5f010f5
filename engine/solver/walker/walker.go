// Package walker bounds the par of any drive from below, by following one clone
// that buys blockers and elevators as it meets them. docs/solver.md has the method.
package walker

import (
	"cmp"
	"math"
	"slices"

	"clonedrive/engine"
)

// A Walker searches one drive. It is not safe for concurrent use.
type Walker struct {
	Drive engine.Drive
	// Work counts, over all searches, about the steps that were looked at.
	Work int
	estimate
	lowest [engine.MaxFloors]int // lowest has the lowest floor that can be reached from each.
	nodes  nodes
	queue  [][]int32 // queue is indexed by the estimate of the whole route.
	seen   map[key]mark
}

// New returns a walker for a valid drive.
func New(d engine.Drive) *Walker {
	w := &Walker{Drive: d, seen: map[key]mark{}}
	w.estimate = newEstimate(&w.Drive, &w.Work)
	t := engine.NewTerrain(d)
	for floor := range d.Floors {
		w.lowest[floor] = floor
	}
	// Lifts that lead down join floors into stretches, in any of which a purchase may be met again.
	for range d.Floors {
		for _, p := range d.Pieces {
			to, _ := t.Lift(p.At)
			for floor := to.Floor; floor <= p.At.Floor; floor++ {
				w.lowest[floor] = min(w.lowest[floor], w.lowest[to.Floor])
			}
		}
	}
	return w
}

// NewRough returns a quick walker for a valid drive of any size. Its routes are real ones, but it
// does not look for purchases that serve twice, so its best is no bound.
func NewRough(d engine.Drive) *Walker {
	w := &Walker{Drive: d, seen: map[key]mark{}}
	w.estimate = newEstimate(&w.Drive, &w.Work)
	w.rough = true
	return w
}

// A Query says which routes count. Its zero value asks for the best from the start of the game.
type Query struct {
	From   *engine.Game     // From is a game with a leader, whom the others are supposed to follow in file.
	Ban    func(*Step) bool // Ban names the steps that no route may take.
	Carry  engine.Load      // Carry is what the winner must have.
	Rounds int              // Rounds is the last round for a win, if sooner than the drive's.
	Time   int              // Time is the most time that is of interest.
	Effort int              // Effort is the most work to spend.
}

// A Route is a win for the walker.
type Route struct {
	Time, Rounds int
	Steps        []Step
	// Actions are those of real clones who follow it, a letter a round from the query's game on.
	Actions []engine.Action
}

// A search is one query under way.
type search struct {
	*Walker
	Query
	terrain engine.Terrain
	tops    Tops // tops are those of the query's game.
	step    Step // step is the one being looked at.
	first   int  // first is the lowest entry of queue that may hold a node.
}

// Search offers routes to take, the best first, until it returns false or they run out.
// It reports false if the work ran out instead. Bound is then the least time that a route not yet offered can have.
func (w *Walker) Search(q Query, take func(Route) bool) (bound int, complete bool) {
	q.Rounds, q.Time = min(cmp.Or(q.Rounds, math.MaxInt), w.Drive.Rounds), cmp.Or(q.Time, never-1)
	w.nodes = w.nodes[:0]
	for i := range w.queue {
		w.queue[i] = w.queue[i][:0]
	}
	clear(w.seen)
	s := search{Walker: w, Query: q}
	limit := w.Work + q.Effort
	for s.start(); s.first < len(w.queue); {
		bucket := w.queue[s.first]
		if len(bucket) == 0 {
			s.first++
			continue
		}
		if w.Work > limit {
			return s.first, false
		}
		i := bucket[len(bucket)-1]
		w.queue[s.first] = bucket[:len(bucket)-1]
		if to := w.nodes[i].clone(); to.Cell != w.Drive.Exit {
			s.expand(i)
		} else if to.Load&q.Carry == q.Carry && !take(s.nodes.route(i, &s.bare)) {
			return s.first, true
		}
	}
	return never, true
}

// Best returns the best route of a query. Its Time is 0 if there is none, or if the work ran out, which complete tells apart.
func (w *Walker) Best(q Query) (best Route, complete bool) {
	_, complete = w.Search(q, func(r Route) bool { best = r; return false })
	return best, complete
}

func (s *search) start() {
	if s.From != nil {
		leader, _ := s.From.Leader()
		s.terrain, s.tops = s.From.Terrain(), TopsOf(*s.From)
		s.push(&Step{To: leader}, node{parent: -1, buyer: -1, round: int16(s.From.Played() + 1),
			clones: int16(s.From.ClonesLeft() - 1), spares: int16(s.From.SparesLeft())}, nil)
		return
	}
	s.terrain = s.bare
	root := node{parent: -1, buyer: -1, round: 1, clones: int16(s.Drive.Clones - 1), spares: int16(s.Drive.Spares)}
	for _, step := range openings(&s.terrain, s.Drive.Generator) {
		s.push(&step, root, nil)
	}
}

func (s *search) expand(i int32) {
	from := s.nodes[i]
	var buffer [16]Purchase
	made := s.nodes.purchases(i, buffer[:0])
	set(&s.terrain, made, true)
	s.step.each(&s.terrain, &s.Drive, from.clone(), from.spares > 0, func(step *Step) {
		s.push(step, node{parent: i, buyer: from.buyer, round: from.round + 1, clones: from.clones, spares: from.spares}, made)
	})
	set(&s.terrain, made, false)
}

// push pays for a node's step, and queues it unless it is hopeless or no better than another.
func (s *search) push(step *Step, n node, before []Purchase) {
	s.Work += stepWork + len(before)
	c := step.To
	n.round, n.clones = n.round+int16(step.n*engine.CloneInterval), n.clones-int16(step.n)
	if step.Builds() {
		n.spares--
	}
	if n.clones < 0 || int(n.round) > s.Rounds {
		return
	}
	var buffer [16]Purchase
	live, tops, blocked := buffer[:0], s.tops, s.From != nil && s.From.HasBlocker(c.Cell)
	for _, list := range [...][]Purchase{before, step.Bought()} {
		for _, p := range list {
			if p.At.Floor >= s.lowest[c.Floor] {
				live, tops, blocked = append(live, p), tops.With(p), blocked || p == Purchase{engine.Block, c.Cell}
			}
		}
	}
	whole := int(n.round) - 1 + s.ToGo(c, blocked, int(n.spares), tops)
	if whole > s.Time || whole-s.bare.Penalty(c.Load) > s.Rounds || n.parent >= 0 && s.Ban != nil && s.Ban(step) || s.beaten(c, n, live) {
		return
	}
	if step.n > 0 {
		n.buyer = int32(len(s.nodes))
	}
	for len(s.queue) <= whole {
		s.queue = append(s.queue, nil)
	}
	s.Work += nodeWork
	s.first, s.queue[whole] = min(s.first, whole), append(s.queue[whole], int32(len(s.nodes)))
	if len(s.nodes) == cap(s.nodes) { // On its own, append grows by so little that it leaves four times the nodes as garbage.
		s.nodes = slices.Grow(s.nodes, len(s.nodes))
	}
	n.keep(step)
	s.nodes = append(s.nodes, n)
}

// beaten reports whether a node with the same future was there as soon and with as many clones. If not, it notes this one.
func (s *search) beaten(c engine.Clone, n node, live []Purchase) bool {
	k := key{slot: uint16(slotOf(&s.Drive, c, false)), load: c.Load, spares: uint8(n.spares)}
	if !s.rough {
		if len(live) > len(k.made) {
			return false
		}
		for i, p := range live {
			k.made[i] = uint16(1+p.At.Floor*engine.MaxWidth+p.At.Pos)<<1 | uint16(p.Action)&1
		}
		slices.Sort(k.made[:len(live)])
	}
	if old, ok := s.seen[k]; ok && old.round <= n.round && old.clones >= n.clones {
		return true
	}
	s.seen[k] = mark{n.round, n.clones}
	return false
}

// What a step costs to look at and to keep, in the time of one move of the estimate's.
const stepWork, nodeWork = 10, 60

// Run plays a route that starts with the game.
func (r Route) Run(d engine.Drive) engine.Run {
	return engine.Play(d, func(g engine.Game) engine.Action {
		if g.Played() < len(r.Actions) {
			return r.Actions[g.Played()]
		}
		return engine.Wait
	})
}
