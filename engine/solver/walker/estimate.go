package walker

import (
	"slices"

	"clonedrive/engine"
)

const (
	// never exceeds every time, and leaves room to add a step to it.
	never = 1 << 12
	// More spares than this count as endless.
	countedSpares = 3
	// mostTable bounds the work on one drive's tables, and so their memory. Past it the estimate only gets lower.
	mostTable = 12_000_000
)

// Tops are one more than the highest floors with a blocker and with a built elevator; 0 for none.
type Tops struct{ blocker, elevator int }

// With takes one more purchase into account.
func (t Tops) With(p Purchase) Tops {
	if p.Action == engine.Block {
		t.blocker = max(t.blocker, p.At.Floor+1)
	} else {
		t.elevator = max(t.elevator, p.At.Floor+1)
	}
	return t
}

// TopsOf looks at a whole game.
func TopsOf(g engine.Game) (t Tops) {
	d := g.Drive()
	start := engine.Start(d)
	for floor := range d.Floors {
		for pos := range d.Width {
			c := engine.Cell{Floor: floor, Pos: pos}
			if g.HasBlocker(c) {
				t = t.With(Purchase{engine.Block, c})
			}
			if g.HasElevator(c) && !start.HasElevator(c) {
				t = t.With(Purchase{engine.Elevator, c})
			}
		}
	}
	return t
}

// An estimate is a lower bound on the time that a walker still needs. It follows a
// walker who forgets what it has bought, but for a ceiling: the floor above which there is
// nothing. Above the ceiling it pays in full. Under it, whatever it needs may be there already, and is free.
type estimate struct {
	drive *engine.Drive
	bare  engine.Terrain
	work  *int
	spent int
	loads int
	rough bool // rough says that it pays in full everywhere, and so may be too high.

	links []link // links are those of the fills under way.

	ways   [2][engine.MaxFloors]*ways // ways has those without the key, and then those with it.
	layers []*layer
}

// A way is a step on the bare map.
type way struct {
	from, to int16 // from and to are slots.
	floor    int8
	blockers int8
	builds   bool
	gains    engine.Load
}

// ways holds those from one floor, in an order in which most lead to a slot that came before.
type ways struct {
	all    []way
	floors uint16 // floors has a bit for each floor that the ways lead to.
}

// A layer holds the time to go from each slot, for one load, number of spares and ceiling.
type layer struct {
	load            engine.Load
	spares, ceiling int // A ceiling of -1 is one below the walker, wherever that is.
	toGo            []int16
	filled          uint16 // filled has a bit for each floor.
}

func newEstimate(d *engine.Drive, work *int) estimate {
	e := estimate{drive: d, bare: engine.NewTerrain(*d), work: work, loads: 2 << len(d.Find(engine.Coin))}
	e.layers = make([]*layer, e.loads*(countedSpares+1)*(d.Floors+1))
	return e
}

// slotOf numbers a cell and a heading, and whether a blocker has switched off a lift there.
func slotOf(d *engine.Drive, c engine.Clone, liftIsOff bool) int {
	slot := (c.Floor*d.Width+c.Pos)<<2 | int(c.Heading+1)>>1
	if liftIsOff {
		slot |= 2
	}
	return slot
}

// ToGo returns no more than the time that a clone needs from this round on, if it pays for what it buys.
func (e *estimate) ToGo(c engine.Clone, onBlocker bool, spares int, tops Tops) int {
	ceiling := tops.blocker - 1
	if tops.elevator > c.Floor {
		ceiling = max(ceiling, tops.elevator)
	}
	if ceiling < c.Floor || e.rough {
		ceiling = -1
	}
	_, lifts := e.bare.Lift(c.Cell)
	return e.at(e.layer(c.Load, min(spares, countedSpares), ceiling), c.Floor, slotOf(e.drive, c, lifts && onBlocker))
}

func (e *estimate) layer(load engine.Load, spares, ceiling int) *layer {
	l := &e.layers[(int(load)*(countedSpares+1)+spares)*(e.drive.Floors+1)+ceiling+1]
	if *l == nil {
		*l = &layer{load: load, spares: spares, ceiling: ceiling}
	}
	return *l
}

func (e *estimate) at(l *layer, floor, slot int) int {
	if l.filled&(1<<floor) == 0 {
		if e.spent > mostTable {
			return 1
		}
		e.fill(l, floor)
	}
	return int(l.toGo[slot])
}

// A link is a way that stays within the floors being filled.
type link struct{ from, to, time int16 }

// fill settles a floor of a layer, together with those that lead to it and back.
func (e *estimate) fill(l *layer, floor int) {
	if l.toGo == nil {
		l.toGo = slices.Repeat([]int16{never}, 4*e.drive.Floors*e.drive.Width)
		e.charge(len(l.toGo) / 2)
	}
	group := uint16(1) << floor
	for last := uint16(0); last != group && (l.ceiling >= 0 || e.rough); {
		last = group
		for f := range e.drive.Floors {
			if last&(1<<f) != 0 {
				group |= e.waysOn(f, l.load).floors &^ l.filled
			}
		}
		if !e.rough {
			group &= 2<<l.ceiling - 1 | 1<<floor
		}
	}
	l.filled |= group
	first := len(e.links)
	for f := e.drive.Floors - 1; f >= 0; f-- {
		if group&(1<<f) != 0 {
			e.sweep(l, f, group)
		}
	}
	for changed, toGo := true, l.toGo; changed; {
		changed = false
		e.charge((len(e.links) - first) / 4)
		for _, k := range e.links[first:] {
			if time := k.time + toGo[k.to]; time < toGo[k.from] {
				toGo[k.from], changed = time, true
			}
		}
	}
	e.links = e.links[:first]
}

func (e *estimate) charge(work int) { e.spent, *e.work = e.spent+work, *e.work+work }

// sweep prices the ways that leave a group of floors or its layer, and notes the others as links.
func (e *estimate) sweep(l *layer, floor int, group uint16) {
	ways := e.waysOn(floor, l.load)
	e.charge(len(ways.all))
	if exit := (engine.Clone{Cell: e.drive.Exit, Heading: engine.Left}); exit.Floor == floor {
		time := int16(1 + e.bare.Penalty(l.load))
		l.toGo[slotOf(e.drive, exit, false)], l.toGo[slotOf(e.drive, exit, false)+1] = time, time
	}
	for _, w := range ways.all {
		time, next := 1+int(w.blockers)*engine.CloneInterval, l
		if !e.rough || w.builds || w.gains&^l.load != 0 {
			time, next = e.by(l, floor, w)
		}
		if next == l && group&(1<<w.floor) != 0 {
			e.links = append(e.links, link{w.from, w.to, int16(time)})
		} else if next != nil {
			l.toGo[w.from] = min(l.toGo[w.from], int16(time+e.at(next, int(w.floor), int(w.to))))
		}
	}
}

// by returns the time that a way takes and the layer that it leads to, or nil if it can't be taken.
func (e *estimate) by(l *layer, floor int, w way) (int, *layer) {
	to, time, spares, ceiling := int(w.floor), 1, l.spares, l.ceiling
	endless := e.drive.Spares > countedSpares
	if w.builds && (floor >= ceiling || spares == e.drive.Spares && !endless) {
		if spares == 0 {
			return never, nil
		}
		time += engine.CloneInterval
		if !endless {
			spares--
		}
	}
	if to < floor && !e.rough {
		ceiling = max(ceiling, floor)
	}
	if to > ceiling {
		time, ceiling = time+int(w.blockers)*engine.CloneInterval, -1
		if w.blockers > 0 && !e.rough {
			ceiling = to
		}
	}
	if load := l.load | w.gains; load != l.load || spares != l.spares || ceiling != l.ceiling {
		l = e.layer(load, spares, ceiling)
	}
	return time, l
}

func (e *estimate) waysOn(floor int, load engine.Load) *ways {
	load &= 1
	if e.ways[load][floor] == nil {
		e.ways[load][floor] = e.findWays(floor, load)
	}
	return e.ways[load][floor]
}

func (e *estimate) findWays(floor int, load engine.Load) *ways {
	width, t := e.drive.Width, &e.bare
	ws := &ways{all: make([]way, 0, 11*width)}
	var from int16
	note := func(s *Step) {
		_, lifts := t.Lift(s.To.Cell)
		w := way{from, int16(slotOf(e.drive, s.To, lifts && t.Check(engine.Block, s.To.Cell) == engine.OnBlocker)), int8(s.To.Floor), int8(s.n), s.Builds(), s.To.Load}
		if w.builds {
			w.blockers--
		}
		ws.all, ws.floors = append(ws.all, w), ws.floors|1<<w.floor
	}
	step := new(Step)
	for i := range 2 * width {
		c := engine.Clone{Cell: engine.Cell{Floor: floor, Pos: i}, Heading: engine.Left, Load: load}
		if i >= width {
			c.Pos, c.Heading = 2*width-1-i, engine.Right
		}
		if t.PieceOn(c.Cell) == engine.Wall || c.Cell == e.drive.Exit {
			continue
		}
		from = int16(slotOf(e.drive, c, false))
		step.each(t, e.drive, c, e.drive.Spares > 0, note)
		if _, lifts := t.Lift(c.Cell); lifts {
			from = int16(slotOf(e.drive, c, true))
			t.Set(engine.Block, c.Cell, true)
			step.each(t, e.drive, c, false, note)
			t.Set(engine.Block, c.Cell, false)
		}
	}
	e.charge(4 * len(ws.all))
	return ws
}
