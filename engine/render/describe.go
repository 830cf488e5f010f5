package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clonedrive/engine"
)

// Describe puts all of d into plain words, for a screen reader: its size, its
// budget, then a line for each floor from the lowest up. It has no final line end.
func Describe(d engine.Drive) string { return Words(nil).Describe(d) }

// Describe is [Describe] in these words.
func (w Words) Describe(d engine.Drive) string {
	floors := "1 floor, numbered 0"
	if d.Floors > 1 {
		floors = fmt.Sprintf("%d floors, from 0 at the bottom to %d at the top", d.Floors, d.Floors-1)
	}
	budget := "describe.budget"
	if d.Spares == 0 {
		budget = "describe.budget_no_spares"
	}
	lines := []string{
		w.say(fmt.Sprintf("The drive has %s. Positions run from 0 on the left to %d on the right, with a laser past each end.", floors, d.Width-1),
			"describe.size", "Count", d.Floors, "Top", d.Floors-1, "Right", d.Width-1),
		w.say(fmt.Sprintf("You have %s, %s and %s to reach the exit on floor %d.",
			counted(d.Clones, "clone"), counted(d.Spares, "spare elevator"), counted(d.Rounds, "round"), d.Exit.Floor),
			budget, "Clones", d.Clones, "Spares", d.Spares, "Rounds", d.Rounds, "Floor", d.Exit.Floor),
	}
	pieces := kinds(d)
	for _, k := range pieces {
		if k.rule != "" {
			lines = append(lines, w.say(k.rule, k.ruleKey))
		}
	}
	for floor := range d.Floors {
		var things []string
		if at := d.Generator; at.Floor == floor {
			things = append(things, w.say(fmt.Sprintf("generator at %d, clones heading right", at.Pos), "describe.generator", "Position", at.Pos))
		}
		if at := d.Exit; at.Floor == floor {
			things = append(things, w.say(fmt.Sprint("exit at ", at.Pos), "describe.exit", "Position", at.Pos))
		}
		elevators := w.allOn(floor, kind{one: "describe.elevator", several: "describe.elevators"}, d.Elevators)
		things = append(things, cmp.Or(elevators, w.say("no elevators", "describe.no_elevators")))
		for _, k := range pieces {
			if some := w.allOn(floor, k, d.Find(k.Glyph)); some != "" {
				things = append(things, some)
			}
		}
		lines = append(lines, w.say(fmt.Sprintf("Floor %d: %s.", floor, strings.Join(things, "; ")), "describe.floor", "Floor", floor, "Things", things))
	}
	return strings.Join(lines, "\n")
}

// allOn says where a floor has some thing, or nothing if it has none.
func (w Words) allOn(floor int, k kind, cells []engine.Cell) string {
	thing := cmp.Or(k.String(), "elevator")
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
		return w.say(fmt.Sprint(thing, " at ", positions[0]), k.one, "Position", positions[0])
	}
	var items []string
	for len(positions) > 0 {
		n := adjacent(positions)
		item := strconv.Itoa(positions[0])
		if n < 3 { // a pair is no shorter as a range
			n = 1
		} else {
			item = w.say(fmt.Sprint(item, " through ", positions[n-1]), "describe.stretch", "From", positions[0], "To", positions[n-1])
		}
		items, positions = append(items, item), positions[n:]
	}
	list := items[len(items)-1]
	if len(items) > 1 {
		list = strings.Join(items[:len(items)-1], ", ") + " and " + list
	}
	return w.say(thing+"s at "+list, k.several, "Positions", items)
}

// adjacent counts the positions that follow on from the first without a gap, the first included.
func adjacent(positions []int) int {
	n := 1
	for n < len(positions) && positions[n] == positions[0]+n {
		n++
	}
	return n
}
