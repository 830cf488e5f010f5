package walker

import "clonedrive/engine"

// A node is the walker after some steps, which lead back through its parents.
// It is packed, since a search keeps very many.
type node struct {
	parent, buyer  int32 // buyer is the latest node, this one included, that bought something, or -1.
	round          int16 // round is the one that the walker stands in, with the price of its purchases.
	clones, spares int16 // clones and spares are those left to spend.
	at             spot
	heading        int8
	load           engine.Load
	rode           bool
	bought         [2]deed
}

type spot struct{ floor, pos int8 }

func (s spot) cell() engine.Cell { return engine.Cell{Floor: int(s.floor), Pos: int(s.pos)} }

// A deed is a purchase, if it has an action.
type deed struct {
	action engine.Action
	at     spot
}

func (n *node) keep(s *Step) {
	n.at, n.heading, n.load, n.rode = spot{int8(s.To.Floor), int8(s.To.Pos)}, int8(s.To.Heading), s.To.Load, s.Rode
	for i, p := range s.Bought() {
		n.bought[i] = deed{p.Action, spot{int8(p.At.Floor), int8(p.At.Pos)}}
	}
}

func (n *node) clone() engine.Clone {
	return engine.Clone{Cell: n.at.cell(), Heading: engine.Direction(n.heading), Load: n.load}
}

// purchases appends those of the node's own step.
func (n *node) purchases(list []Purchase) []Purchase {
	for _, d := range n.bought {
		if d.action != 0 {
			list = append(list, Purchase{d.action, d.at.cell()})
		}
	}
	return list
}

// unpack makes s the step that led to the node.
func (n *node) unpack(parent *node, s *Step) {
	s.From, s.To, s.Rode = parent.clone(), n.clone(), n.rode
	s.n = len(n.purchases(s.bought[:0]))
}

// nodes are those of one search, which refer to each other by index.
type nodes []node

// purchases appends all that were made on the way to a node.
func (all nodes) purchases(i int32, list []Purchase) []Purchase {
	for b := all[i].buyer; b >= 0; {
		list = all[b].purchases(list)
		b = all[b].parent
		if b >= 0 {
			b = all[b].buyer
		}
	}
	return list
}

// route reads out the way to a node on the exit.
func (all nodes) route(last int32, t *engine.Terrain) Route {
	end, first, steps := all[last], last, 0
	for ; all[first].parent >= 0; first = all[first].parent {
		steps++
	}
	r := Route{Time: int(end.round) + t.Penalty(end.load), Rounds: int(end.round), Steps: make([]Step, steps), Actions: make([]engine.Action, 0, end.round)}
	for i := last; i != first; i = all[i].parent {
		steps--
		all[i].unpack(&all[all[i].parent], &r.Steps[steps])
	}
	// The leader acts where the walker would stand, and the next clone is there three rounds later.
	act := func(a engine.Action) { r.Actions = append(r.Actions, a, engine.Wait, engine.Wait) }
	if all[first].bought[0].action != 0 {
		act(engine.Block)
	}
	for i := range r.Steps {
		blockers := r.Steps[i].n
		if r.Steps[i].Builds() {
			act(engine.Elevator)
			blockers--
		}
		r.Actions = append(r.Actions, engine.Wait)
		for range blockers {
			act(engine.Block)
		}
	}
	return r
}

// A key is what the future of a node depends on, but for its clones and its round.
type key struct {
	slot   uint16
	load   engine.Load
	spares uint8
	made   [8]uint16 // made has the purchases that can be met again, in order.
}

type mark struct{ round, clones int16 }
