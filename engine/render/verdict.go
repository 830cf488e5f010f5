package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clonedrive/engine"
)

// Verdict tells how a run ended, in a sentence, and then what became of each
// move that changed nothing, a sentence each, up to a handful.
func Verdict(run engine.Run) []string {
	const most = 4
	lines := []string{ending(run)}
	for i, u := range run.Unused {
		if rest := len(run.Unused) - i; i == most && rest > 1 {
			return append(lines, fmt.Sprintf("%d more moves did nothing.", rest))
		}
		lines = append(lines, unused(run, u))
	}
	return lines
}

func ending(run engine.Run) string {
	switch loss := run.Loss; loss.Cause {
	case engine.Laser:
		return fmt.Sprintf("Lost: in round %d a clone walked into the %s laser from %v.", loss.Round, side(loss.Clone.Heading), loss.Clone.Cell)
	case engine.OutOfClones:
		return fmt.Sprintf("Lost: the clones ran out in round %d. Every block and every build uses one up.", loss.Round)
	case engine.OutOfRounds:
		return fmt.Sprintf("Lost: round %d was the last, and no clone had left by the exit.", loss.Round)
	}
	return fmt.Sprintf("Won in %d rounds.", len(run.Rounds))
}

func side(d engine.Direction) string { return strings.ToLower(d.String()) }

func unused(run engine.Run, u engine.Unused) string {
	switch u.Reason {
	case engine.TooLate:
		return fmt.Sprintf("%v was not played: %s.", u.Move, u.Reason)
	case engine.NeverReached:
		return fmt.Sprintf("%v was never reached: %s.", u.Move, whereInstead(run, u))
	}
	return fmt.Sprintf("%v did nothing in round %d: %s.", u.Move, u.Round, u.Reason)
}

// whereInstead says where the leader walked on the floor of a place while the run waited for it.
func whereInstead(run engine.Run, u engine.Unused) string {
	floor := u.Move.At.Floor
	var walked []int
	earlier, highest := false, 0
	for i, round := range run.Rounds {
		leader, ok := round.Game.Leader()
		highest = max(highest, leader.Floor)
		switch {
		case !ok || leader.Floor != floor:
		case i+1 >= u.Round:
			walked = append(walked, leader.Pos)
		case leader.Cell == u.Move.At:
			earlier = true
		}
	}
	switch {
	case earlier:
		return "the leader stood there only before this move's turn, and moves are played in order"
	case len(walked) > 0:
		return fmt.Sprintf("on floor %d the leader walked only %s", floor, spans(walked))
	case highest < floor:
		return fmt.Sprintf("the leader got no higher than floor %d", highest)
	}
	return fmt.Sprintf("the leader had already left floor %d, and moves are played in order", floor)
}

// spans words positions as "position 3" or "positions 3 to 5, 9".
func spans(positions []int) string {
	slices.Sort(positions)
	positions = slices.Compact(positions)
	if len(positions) == 1 {
		return "position " + strconv.Itoa(positions[0])
	}
	var parts []string
	for len(positions) > 0 {
		n := adjacent(positions)
		part := strconv.Itoa(positions[0])
		if n > 1 {
			part += " to " + strconv.Itoa(positions[n-1])
		}
		parts, positions = append(parts, part), positions[n:]
	}
	return "positions " + strings.Join(parts, ", ")
}
