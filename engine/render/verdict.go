package render

import (
	"slices"
	"strconv"

	"clonedrive/engine"
)

// Verdict tells how a run ended, in a sentence, and then what became of each
// move that changed nothing, a sentence each, up to a handful.
func (say Words) Verdict(run engine.Run) []string {
	const most = 4
	lines := append([]string{say.ending(run)}, say.stuck(run)...)
	for i, u := range run.Unused {
		if rest := len(run.Unused) - i; i == most && rest > 1 {
			return append(lines, say("verdict.more_unused", "Count", rest))
		}
		lines = append(lines, say.unused(run, u))
	}
	return lines
}

func (say Words) ending(run engine.Run) string {
	switch loss := run.Loss; loss.Cause {
	case engine.Laser:
		key := "verdict.right_laser"
		if loss.Clone.Heading == engine.Left {
			key = "verdict.left_laser"
		}
		return say(key, "Round", loss.Round, "Cell", loss.Clone.Cell)
	case engine.OutOfClones:
		return say("verdict.out_of_clones", "Round", loss.Round)
	case engine.OutOfRounds:
		return say("verdict.out_of_rounds", "Round", loss.Round)
	}
	if carried, all := coins(run); all > 0 {
		return say("verdict.won_with_coins", "Rounds", len(run.Rounds), "Carried", carried, "Coins", all, "Time", run.Time())
	}
	return say("verdict.won", "Rounds", len(run.Rounds))
}

// stuck says what kept a lost run's clone from getting on: a loop, or a door on its last floor.
func (say Words) stuck(run engine.Run) (lines []string) {
	if route := run.Route(); run.Loops() {
		lines = append(lines, say("verdict.loop", "Cell", route[len(route)-1].Cell))
	}
	if door, shut := run.ShutDoor(); shut {
		lines = append(lines, say("verdict.door_shut", "Cell", door))
	}
	return lines
}

var reasonKeys = map[engine.Reason]string{
	engine.NoLeader: "verdict.no_leader", engine.OnBlocker: "verdict.on_blocker", engine.NoSpare: "verdict.no_spare",
	engine.OnElevator: "verdict.on_elevator", engine.OnTopFloor: "verdict.on_top_floor", engine.AlreadyWon: "verdict.already_won",
	engine.OnPiece: "verdict.on_piece", engine.BelowObstacle: "verdict.below_obstacle",
}

func (say Words) unused(run engine.Run, u engine.Unused) string {
	switch u.Reason {
	case engine.TooLate:
		return say("verdict.too_late", "Move", u.Move)
	case engine.NeverReached:
		return say.neverReached(run, u)
	}
	return say(reasonKeys[u.Reason], "Move", u.Move, "Round", u.Round)
}

// neverReached says where the leader walked on the floor of a place while the run waited for it.
func (say Words) neverReached(run engine.Run, u engine.Unused) string {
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
	switch {
	case earlier:
		return say("verdict.stood_earlier", "Move", u.Move)
	case len(walked) == 1:
		return say("verdict.walked_one", "Move", u.Move, "Floor", floor, "Position", walked[0])
	case len(walked) > 1:
		return say("verdict.walked_some", "Move", u.Move, "Floor", floor, "Positions", say.spans(walked))
	case highest < floor:
		return say("verdict.stayed_below", "Move", u.Move, "Floor", highest)
	case !visited:
		return say("verdict.passed_by", "Move", u.Move, "Floor", floor)
	}
	return say("verdict.had_left", "Move", u.Move, "Floor", floor)
}

// spans words rising positions as "3 to 5" and "9".
func (say Words) spans(positions []int) (spans []string) {
	for len(positions) > 0 {
		n := adjacent(positions)
		span := strconv.Itoa(positions[0])
		if n > 1 {
			span = say("verdict.stretch", "From", positions[0], "To", positions[n-1])
		}
		spans, positions = append(spans, span), positions[n:]
	}
	return spans
}
