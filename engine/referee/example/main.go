// Command example plays the obvious rule for `clonedrive referee`: head for the
// exit on its floor, elsewhere for the nearest elevator, and build where there
// is none. It uses only the protocol, so a copy of it can start a better player.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	if err := play(bufio.NewReader(os.Stdin)); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func play(in io.Reader) error {
	var floors, width, rounds, exitFloor, exitPos, clones, spares, count int
	if _, err := fmt.Fscan(in, &floors, &width, &rounds, &exitFloor, &exitPos, &clones, &spares, &count); err != nil {
		return err
	}
	elevators := map[int][]int{} // These are positions, by floor.
	for range count {
		var floor, pos int
		if _, err := fmt.Fscan(in, &floor, &pos); err != nil {
			return err
		}
		elevators[floor] = append(elevators[floor], pos)
	}

	goals := map[int]int{exitFloor: exitPos} // A goal is chosen on entering each floor.
	for {
		var floor, pos int
		var direction string
		if _, err := fmt.Fscan(in, &floor, &pos, &direction); err != nil {
			return err
		}
		step := map[string]int{"LEFT": -1, "RIGHT": 1}[direction]
		if _, ok := goals[floor]; !ok && len(elevators[floor]) > 0 {
			goals[floor] = nearest(elevators[floor], pos, step)
		}
		switch goal, ok := goals[floor]; {
		case ok && (goal-pos)*step < 0:
			fmt.Println("BLOCK")
		case !ok && direction != "NONE" && spares > 0 && floor < floors-1:
			spares--
			elevators[floor] = append(elevators[floor], pos)
			fmt.Println("ELEVATOR")
		default:
			fmt.Println("WAIT")
		}
	}
}

// nearest returns the position closest to from and, on a tie, the one ahead.
func nearest(positions []int, from, step int) int {
	distance := func(pos int) int { return max(pos-from, from-pos) }
	best := positions[0]
	for _, pos := range positions {
		if distance(pos) < distance(best) || distance(pos) == distance(best) && (pos-from)*step > 0 {
			best = pos
		}
	}
	return best
}
