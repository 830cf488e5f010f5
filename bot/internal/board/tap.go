package board

import (
	"slices"

	"clonedrive/engine"
)

// This file changes a whole run at any of its cells, for a board that can be touched.

// An Act is a block or a build that took effect.
type Act struct {
	Action engine.Action
	Leader engine.Clone // The leader stood so when it was spent.
	Round  int          // Rounds count from 1.
}

// Acts lists those of a run, in order.
func Acts(run engine.Run) (acts []Act) {
	for i, round := range run.Rounds {
		if leader, _ := round.Game.Leader(); round.Acted() {
			acts = append(acts, Act{round.Action, leader, i + 1})
		}
	}
	return acts
}

// Tappable lists the cells on which an action would take effect in some round of a run, each once.
func Tappable(run engine.Run, a engine.Action) (cells []engine.Cell) {
	listed := map[engine.Cell]bool{}
	for _, round := range run.Rounds {
		if leader, _ := round.Game.Leader(); round.Game.Check(a) == "" && !listed[leader.Cell] {
			listed[leader.Cell] = true
			cells = append(cells, leader.Cell)
		}
	}
	return cells
}

// Tap takes away the act on a cell, or else makes one there. Later acts stay where they still apply.
// If nothing can be done, the run comes back as it was, with the reason.
//
// From is the round that the player has stopped at, or 0. A tap acts at the leader's next time on
// the cell from that round on, so every legal play can be tapped out.
func Tap(run engine.Run, a engine.Action, cell engine.Cell, from int) (engine.Run, engine.Reason) {
	acts := Acts(run)
	round, why := roundFor(run, acts, a, cell, from)
	onTheLeader := round != 0 && round == from && !run.Rounds[round-1].Acted()
	for i, act := range slices.Backward(acts) {
		if act.Leader.Cell == cell && !onTheLeader {
			return rebuild(run, act.Round, engine.Wait, acts[i+1:]), ""
		}
	}
	if round == 0 {
		return run, why
	}
	return rebuild(run, round, a, slices.DeleteFunc(acts, func(act Act) bool { return act.Round <= round })), ""
}

// roundFor picks the round in which a tap acts, or 0. Without a chosen round, players mean the route beyond their last
// act, and not the stretch on which the next clone only catches up. Failing that they mean the first time there.
func roundFor(run engine.Run, acts []Act, a engine.Action, cell engine.Cell, from int) (int, engine.Reason) {
	lastAct := 0
	if len(acts) > 0 {
		lastAct = acts[len(acts)-1].Round
	}
	first, beyond, why := 0, 0, engine.NeverReached
	seen := map[engine.Clone]bool{}
	for i, r := range run.Rounds {
		leader, walking := r.Game.Leader()
		if !walking || leader.Cell != cell {
			continue
		}
		leader.Number = 0
		round, catchingUp := i+1, seen[leader]
		seen[leader] = true
		if reason := r.Game.Check(a); reason != "" {
			why = reason
			continue
		}
		if from != 0 && round >= from {
			return round, ""
		}
		if first == 0 {
			first = round
		}
		if beyond == 0 && round > lastAct && !catchingUp {
			beyond = round
		}
	}
	if first == 0 {
		return 0, why
	}
	return max(beyond, first), ""
}

// mostDropped bounds the work of a tap, since looking for an act that no longer applies plays the game to its end.
const mostDropped = 8

// rebuild keeps a run up to a round, does something else in that round, and then those of the later acts that still apply.
func rebuild(run engine.Run, round int, a engine.Action, later []Act) engine.Run {
	actions := map[int]engine.Action{round: a}
	for i, r := range run.Rounds[:round-1] {
		actions[i+1] = r.Action
	}
	game, dropped := run.Rounds[round-1].Game.Step(a), 0
	for _, act := range later {
		at, found := chance(game, act)
		if found {
			actions[at.Played()+1], game = act.Action, at.Step(act.Action)
			continue
		}
		dropped++
		if dropped == mostDropped {
			break
		}
	}
	return engine.Play(game.Drive(), func(g engine.Game) engine.Action {
		if action, planned := actions[g.Played()+1]; planned {
			return action
		}
		return engine.Wait
	})
}

// chance waits until an act can be made again: with the leader heading as it did, or else at all.
func chance(game engine.Game, act Act) (at engine.Game, found bool) {
	for ; !game.Over(); game = game.Step(engine.Wait) {
		leader, _ := game.Leader()
		switch {
		case leader.Cell != act.Leader.Cell || game.Check(act.Action) != "":
		case leader.Heading == act.Leader.Heading:
			return game, true
		case !found:
			at, found = game, true
		}
	}
	return at, found
}

// Changes counts the acts that only a later run has, and those that only the earlier has.
func Changes(before, after engine.Run) (made, dropped int) {
	counts := map[engine.Move]int{}
	for _, act := range Acts(after) {
		counts[engine.Move{Action: act.Action, At: act.Leader.Cell}]++
	}
	for _, act := range Acts(before) {
		counts[engine.Move{Action: act.Action, At: act.Leader.Cell}]--
	}
	for _, n := range counts {
		made, dropped = made+max(n, 0), dropped+max(-n, 0)
	}
	return made, dropped
}
