package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clonedrive/engine"
)

// Describe puts all of d into plain words, for a screen reader: its size, its
// budget, then a line for each floor from the lowest up. It has no final line end.
func Describe(d engine.Drive) string {
	floors := "1 floor, numbered 0"
	if d.Floors > 1 {
		floors = fmt.Sprintf("%d floors, from 0 at the bottom to %d at the top", d.Floors, d.Floors-1)
	}
	lines := []string{
		fmt.Sprintf("The drive has %s. Positions run from 0 on the left to %d on the right, with a laser past each end.", floors, d.Width-1),
		fmt.Sprintf("You have %s, %s and %s to reach the exit on floor %d.",
			counted(d.Clones, "clone"), counted(d.Spares, "spare elevator"), counted(d.Rounds, "round"), d.Exit.Floor),
	}
	for floor := range d.Floors {
		var parts []string
		if d.Generator.Floor == floor {
			parts = append(parts, fmt.Sprintf("generator at %d, clones heading right", d.Generator.Pos))
		}
		if d.Exit.Floor == floor {
			parts = append(parts, fmt.Sprint("exit at ", d.Exit.Pos))
		}
		parts = append(parts, elevatorsOn(d, floor))
		lines = append(lines, fmt.Sprintf("Floor %d: %s.", floor, strings.Join(parts, "; ")))
	}
	return strings.Join(lines, "\n")
}

func elevatorsOn(d engine.Drive, floor int) string {
	var positions []int
	for _, c := range d.Elevators {
		if c.Floor == floor {
			positions = append(positions, c.Pos)
		}
	}
	slices.Sort(positions)
	switch len(positions) {
	case 0:
		return "no elevators"
	case 1:
		return fmt.Sprint("elevator at ", positions[0])
	}
	var items []string
	for len(positions) > 0 {
		n := adjacent(positions)
		item := strconv.Itoa(positions[0])
		if n < 3 { // a pair is no shorter as a range
			n = 1
		} else {
			item += " through " + strconv.Itoa(positions[n-1])
		}
		items, positions = append(items, item), positions[n:]
	}
	list := items[len(items)-1]
	if len(items) > 1 {
		list = strings.Join(items[:len(items)-1], ", ") + " and " + list
	}
	return "elevators at " + list
}

// adjacent counts the positions that follow on from the first without a gap, the first included.
func adjacent(positions []int) int {
	n := 1
	for n < len(positions) && positions[n] == positions[0]+n {
		n++
	}
	return n
}

// counted words a number of things as "no clones", "1 clone" or "2 clones".
func counted(n int, thing string) string {
	switch n {
	case 0:
		return "no " + thing + "s"
	case 1:
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
