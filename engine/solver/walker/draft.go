package walker

import (
	"cmp"
	"slices"

	"clonedrive/engine"
)

// A Draft is a walker for a search that edits a small drive thousands of times. It needs no estimate, and
// keeps the steps that an edit leaves as they were. Its routes are real ones, but it follows only the first
// to reach each cell, so its best is no bound. The zero Draft is ready for [Draft.Reset].
type Draft struct {
	drive    engine.Drive
	terrain  engine.Terrain
	drawn    []byte // drawn is the map that forks were found on, a byte a cell.
	previous []byte
	forks    []fork // forks is indexed by slot, and then by whether the walker has the key.
	loads    int

	query Query
	nodes nodes
	notes []note // notes has one for each node.
	queue [][]int32
	ranks []int32 // ranks has the best so far of each state; 0 for none.
	step  Step
}

// A fork holds every way to spend a round in one slot, where nothing near has been bought.
type fork struct {
	known bool
	count int
	near  cellMask // A purchase on one of the cells in near may change the branches.
	all   [5]branch
}

// A branch is a step. Its node's load is only what the step picks up.
type branch struct {
	node
	slot           int32
	price, builds  int16
	purchasedCells cellMask
}

// A note is what a draft keeps beside a node.
type note struct {
	slot, state, rank int32
	purchasedCells    cellMask
}

// A cellMask is a set of cells. On a large drive several share a bit, which only costs time.
type cellMask struct{ low, high uint64 }

func (m cellMask) or(o cellMask) cellMask { return cellMask{m.low | o.low, m.high | o.high} }
func (m cellMask) meets(o cellMask) bool  { return m.low&o.low|m.high&o.high != 0 }

func (w *Draft) index(c engine.Cell) int { return c.Floor*w.drive.Width + c.Pos }

func (w *Draft) mask(c engine.Cell) cellMask {
	bit := uint(w.index(c)) % 128
	return cellMask{1 << bit, 1 << (bit - 64)}
}

// Reset turns the draft to another valid drive.
func (w *Draft) Reset(d engine.Drive) {
	cells := d.Floors * d.Width
	if d.Floors != w.drive.Floors || d.Width != w.drive.Width {
		w.drawn, w.previous, w.forks = make([]byte, cells), make([]byte, cells), make([]fork, 8*cells)
	}
	w.drive, w.terrain, w.loads = d, engine.NewTerrain(d), 2
	w.drawn, w.previous = w.previous, w.drawn
	clear(w.drawn)
	w.drawn[w.index(d.Exit)] = 'X'
	for _, c := range d.Elevators {
		w.drawn[w.index(c)] = '^'
	}
	for _, p := range d.Pieces {
		w.drawn[w.index(p.At)] = byte(p.Glyph)
		if p.Glyph == engine.Coin {
			w.drawn[w.index(p.At)] = byte(w.loads / 2) // Each coin has its own bit of a load.
			w.loads *= 2
		}
		if p.Glyph == engine.Portal {
			w.forget(w.index(p.At))
		}
	}
	for i := range cells {
		if w.drawn[i] != w.previous[i] {
			w.forget(i, i-1, i+1, i-d.Width, i+d.Width)
		}
	}
	states := 4 * cells * w.loads * (d.Spares + 1)
	w.ranks = slices.Grow(w.ranks[:0], states)[:states]
}

func (w *Draft) forget(cells ...int) {
	for _, cell := range cells {
		for i := max(8*cell, 0); i < min(8*cell+8, len(w.forks)); i++ {
			w.forks[i].known = false
		}
	}
}

// Best is [Walker.Best] from the start of the game. It has no cap on work, so it is always complete.
func (w *Draft) Best(q Query) (best Route, complete bool) {
	q.Rounds = min(cmp.Or(q.Rounds, never), w.drive.Rounds)
	q.Time = min(cmp.Or(q.Time, never), q.Rounds+w.terrain.Penalty(0))
	w.query, w.nodes, w.notes = q, w.nodes[:0], w.notes[:0]
	w.queue = append(w.queue, make([][]int32, max(0, q.Time+1-len(w.queue)))...)
	for i := range w.queue {
		w.queue[i] = w.queue[i][:0]
	}
	clear(w.ranks)
	root := node{buyer: -1, clones: int16(w.drive.Clones - 1), spares: int16(w.drive.Spares)}
	for _, s := range openings(&w.terrain, w.drive.Generator) {
		w.follow(-1, &root, cellMask{}, []branch{w.branch(&s, s.Blocks())})
	}
	for time := range q.Time + 1 {
		for _, i := range w.queue[time] {
			if w.nodes[i].at.cell() == w.drive.Exit {
				return w.nodes.route(i, &w.terrain), true
			}
			if w.ranks[w.notes[i].state] == w.notes[i].rank {
				w.expand(i)
			}
		}
	}
	return Route{}, true
}

func (w *Draft) expand(i int32) {
	from, noted := w.nodes[i], w.notes[i]
	f := &w.forks[noted.slot<<1|int32(from.load&1)]
	if !f.known {
		var made []Purchase
		if onBlocker := noted.slot&2 != 0; onBlocker {
			made = []Purchase{{engine.Block, from.at.cell()}}
		}
		w.fill(f, from.clone(), made)
	}
	if f.near.meets(noted.purchasedCells) {
		var buffer [16]Purchase
		f = new(fork)
		w.fill(f, from.clone(), w.nodes.purchases(i, buffer[:0]))
	}
	w.follow(i, &from, noted.purchasedCells, f.all[:f.count])
}

// fill asks the engine for a clone's steps, once some purchases are made.
func (w *Draft) fill(f *fork, c engine.Clone, made []Purchase) {
	set(&w.terrain, made, true)
	f.known, f.count, f.near = true, 0, cellMask{}
	if w.terrain.Check(engine.Block, c.Cell) == "" {
		f.near = w.mask(c.Cell)
	}
	c.Load &= 1
	w.step.each(&w.terrain, &w.drive, c, true, func(s *Step) {
		f.all[f.count] = w.branch(s, w.terrain.Check(engine.Block, s.To.Cell) == engine.OnBlocker)
		f.count++
		if s.To.Cell != c.Cell {
			f.near = f.near.or(w.mask(s.To.Cell))
		}
	})
	set(&w.terrain, made, false)
}

func (w *Draft) branch(s *Step, onBlocker bool) branch {
	b := branch{slot: int32(slotOf(&w.drive, s.To, onBlocker)), price: int16(s.n)}
	b.keep(s)
	if s.Builds() {
		b.builds = 1
	}
	for _, p := range s.Bought() {
		b.purchasedCells = b.purchasedCells.or(w.mask(p.At))
	}
	return b
}

// follow queues each branch from a node that reaches its state sooner, or as soon with more clones.
func (w *Draft) follow(parent int32, from *node, purchased cellMask, branches []branch) {
	q, slots := &w.query, int32(len(w.forks)/2)
	spareStates := slots * int32(w.loads)
	for i := range branches {
		b := &branches[i]
		round, clones, spares, load := from.round+1+b.price*engine.CloneInterval, from.clones-b.price, from.spares-b.builds, from.load|b.load
		if clones < 0 || spares < 0 || int(round) > q.Rounds {
			continue
		}
		state, rank := int32(spares)*spareStates+int32(load)*slots+b.slot, (never-int32(round))<<8|int32(clones)
		if w.ranks[state] >= rank || int(spares) < w.drive.Spares && w.ranks[state+spareStates] >= rank {
			continue
		}
		time, won := int(round), b.at.cell() == w.drive.Exit
		if won {
			time += w.terrain.Penalty(load)
		}
		if time > q.Time || won && load&q.Carry != q.Carry {
			continue
		}
		n := b.node
		n.parent, n.buyer, n.round, n.clones, n.spares, n.load = parent, from.buyer, round, clones, spares, load
		if q.Ban != nil && parent >= 0 {
			n.unpack(from, &w.step)
			if q.Ban(&w.step) {
				continue
			}
		}
		if b.price > 0 {
			n.buyer = int32(len(w.nodes))
		}
		w.ranks[state], w.queue[time] = rank, append(w.queue[time], int32(len(w.nodes)))
		w.nodes, w.notes = append(w.nodes, n), append(w.notes, note{b.slot, state, rank, purchased.or(b.purchasedCells)})
	}
}
