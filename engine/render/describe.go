package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clonedrive/engine"
)

// Describe puts all of d into plain words, for a screen reader: its size, its
// budget, then a line for each floor from the lowest up. It has no final line end.
func (say Words) Describe(d engine.Drive) string {
	budget := "describe.budget"
	if d.Spares == 0 {
		budget = "describe.budget_no_spares"
	}
	lines := []string{
		say("describe.size", "Count", d.Floors, "Top", d.Floors-1, "Right", d.Width-1),
		say(budget, "Clones", d.Clones, "Spares", d.Spares, "Rounds", d.Rounds, "Floor", d.Exit.Floor),
	}
	pieces := kinds(d)
	for _, k := range pieces {
		if k.rule != "" {
			lines = append(lines, say(k.rule))
		}
	}
	for floor := range d.Floors {
		var things []string
		if at := d.Generator; at.Floor == floor {
			things = append(things, say("describe.generator", "Position", at.Pos))
		}
		if at := d.Exit; at.Floor == floor {
			things = append(things, say("describe.exit", "Position", at.Pos))
		}
		elevators := say.allOn(floor, kind{one: "describe.elevator", several: "describe.elevators"}, d.Elevators)
		things = append(things, cmp.Or(elevators, say("describe.no_elevators")))
		for _, k := range pieces {
			if some := say.allOn(floor, k, d.Find(k.Glyph)); some != "" {
				things = append(things, some)
			}
		}
		lines = append(lines, say("describe.floor", "Floor", floor, "Things", things))
	}
	return strings.Join(lines, "\n")
}

// allOn says where a floor has some thing, or nothing if it has none.
func (say Words) allOn(floor int, k kind, cells []engine.Cell) string {
	var positions []int
	for _, c := range cells {
		if c.Floor == floor {
			positions = append(positions, c.Pos)
		}
	}
	slices.Sort(positions)
	switch len(positions) {
	case 0:
		return ""
	case 1:
		return say(k.one, "Position", positions[0])
	}
	var items []string
	for len(positions) > 0 {
		n := adjacent(positions)
		item := strconv.Itoa(positions[0])
		if n < 3 { // A pair is no shorter as a range.
			n = 1
		} else {
			item = say("describe.stretch", "From", positions[0], "To", positions[n-1])
		}
		items, positions = append(items, item), positions[n:]
	}
	return say(k.several, "Positions", items)
}

// adjacent counts the positions that follow on from the first without a gap, the first included.
func adjacent(positions []int) int {
	n := 1
	for n < len(positions) && positions[n] == positions[0]+n {
		n++
	}
	return n
}
