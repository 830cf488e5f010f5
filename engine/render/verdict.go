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
func Verdict(run engine.Run) []string { return Words(nil).Verdict(run) }

// Verdict is [Verdict] in these words.
func (w Words) Verdict(run engine.Run) []string {
	const most = 4
	lines := append([]string{w.ending(run)}, w.stuck(run)...)
	for i, u := range run.Unused {
		if rest := len(run.Unused) - i; i == most && rest > 1 {
			return append(lines, w.say(fmt.Sprintf("%d more moves did nothing.", rest), "verdict.more_unused", "Count", rest))
		}
		lines = append(lines, w.unused(run, u))
	}
	return lines
}

func (w Words) ending(run engine.Run) string {
	switch loss := run.Loss; loss.Cause {
	case engine.Laser:
		side, key := "right", "verdict.right_laser"
		if loss.Clone.Heading == engine.Left {
			side, key = "left", "verdict.left_laser"
		}
		return w.say(fmt.Sprintf("Lost: in round %d a clone walked into the %s laser from %v.", loss.Round, side, loss.Clone.Cell),
			key, "Round", loss.Round, "Cell", loss.Clone.Cell)
	case engine.OutOfClones:
		return w.say(fmt.Sprintf("Lost: the clones ran out in round %d. Every block and every build uses one up.", loss.Round),
			"verdict.out_of_clones", "Round", loss.Round)
	case engine.OutOfRounds:
		return w.say(fmt.Sprintf("Lost: round %d was the last, and no clone had left by the exit.", loss.Round),
			"verdict.out_of_rounds", "Round", loss.Round)
	}
	if carried, all := coins(run); all > 0 {
		return w.say(fmt.Sprintf("Won in %d rounds with %d of %s, for a time of %d.", len(run.Rounds), carried, counted(all, "coin"), run.Time()),
			"verdict.won_with_coins", "Rounds", len(run.Rounds), "Carried", carried, "Coins", all, "Time", run.Time())
	}
	return w.say(fmt.Sprintf("Won in %d rounds.", len(run.Rounds)), "verdict.won", "Rounds", len(run.Rounds))
}

// stuck says what a piece had to do with the end of a lost run: a door on its last floor, or a loop.
func (w Words) stuck(run engine.Run) (lines []string) {
	if run.Won() || len(run.End.Drive().Pieces) == 0 {
		return nil
	}
	route, bare := run.Route(), engine.NewTerrain(run.End.Drive())
	last := route[len(route)-1]
	for _, c := range slices.Backward(route) {
		if _, rides := bare.Lift(c.Cell); rides || c.Floor != last.Floor || last.Load.HasKey() {
			break
		}
		if ahead := (engine.Cell{Floor: c.Floor, Pos: c.Pos + int(c.Heading)}); bare.PieceOn(ahead) == engine.Door {
			lines = append(lines, w.say(fmt.Sprintf("The door at %v turned away a clone without the key.", ahead), "verdict.door_shut", "Cell", ahead))
			break
		}
	}
	if run.Loss.Cause == engine.OutOfRounds && slices.Contains(route[:len(route)-1], last) {
		lines = slices.Insert(lines, 0, w.say(fmt.Sprintf("The leader was going round in a loop, through %v.", last.Cell), "verdict.loop", "Cell", last.Cell))
	}
	return lines
}

var reasonKeys = map[engine.Reason]string{
	engine.NoLeader: "verdict.no_leader", engine.OnBlocker: "verdict.on_blocker", engine.NoSpare: "verdict.no_spare",
	engine.OnElevator: "verdict.on_elevator", engine.OnTopFloor: "verdict.on_top_floor", engine.AlreadyWon: "verdict.already_won",
	engine.OnPiece: "verdict.on_piece", engine.BelowObstacle: "verdict.below_obstacle",
}

func (w Words) unused(run engine.Run, u engine.Unused) string {
	switch u.Reason {
	case engine.TooLate:
		return w.say(fmt.Sprintf("%v was not played: %s.", u.Move, u.Reason), "verdict.too_late", "Move", u.Move)
	case engine.NeverReached:
		return w.neverReached(run, u)
	}
	return w.say(fmt.Sprintf("%v did nothing in round %d: %s.", u.Move, u.Round, u.Reason), reasonKeys[u.Reason], "Move", u.Move, "Round", u.Round)
}

// neverReached says where the leader walked on the floor of a place while the run waited for it.
func (w Words) neverReached(run engine.Run, u engine.Unused) string {
	floor := u.Move.At.Floor
	var walked []int
	earlier, visited, highest := false, false, 0
	for i, round := range run.Rounds {
		leader, ok := round.Game.Leader()
		highest = max(highest, leader.Floor)
		visited = visited || ok && leader.Floor == floor
		switch {
		case !ok || leader.Floor != floor:
		case i+1 >= u.Round:
			walked = append(walked, leader.Pos)
		case leader.Cell == u.Move.At:
			earlier = true
		}
	}
	slices.Sort(walked)
	walked = slices.Compact(walked)
	never := fmt.Sprint(u.Move, " was never reached: ")
	switch {
	case earlier:
		return w.say(never+"the leader stood there only before this move's turn, and moves are played in order.", "verdict.stood_earlier", "Move", u.Move)
	case len(walked) == 1:
		return w.say(never+fmt.Sprintf("on floor %d the leader walked only position %d.", floor, walked[0]),
			"verdict.walked_one", "Move", u.Move, "Floor", floor, "Position", walked[0])
	case len(walked) > 1:
		spans := w.spans(walked)
		return w.say(never+fmt.Sprintf("on floor %d the leader walked only positions %s.", floor, strings.Join(spans, ", ")),
			"verdict.walked_some", "Move", u.Move, "Floor", floor, "Positions", spans)
	case highest < floor:
		return w.say(never+fmt.Sprintf("the leader got no higher than floor %d.", highest), "verdict.stayed_below", "Move", u.Move, "Floor", highest)
	case !visited:
		return w.say(never+fmt.Sprintf("the leader never came to floor %d.", floor), "verdict.passed_by", "Move", u.Move, "Floor", floor)
	}
	return w.say(never+fmt.Sprintf("the leader had already left floor %d, and moves are played in order.", floor), "verdict.had_left", "Move", u.Move, "Floor", floor)
}

// spans words rising positions as "3 to 5" and "9".
func (w Words) spans(positions []int) (spans []string) {
	for len(positions) > 0 {
		n := adjacent(positions)
		span := strconv.Itoa(positions[0])
		if n > 1 {
			span = w.say(fmt.Sprint(span, " to ", positions[n-1]), "verdict.stretch", "From", positions[0], "To", positions[n-1])
		}
		spans, positions = append(spans, span), positions[n:]
	}
	return spans
}
