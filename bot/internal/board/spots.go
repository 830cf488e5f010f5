package board

import (
	"slices"

	"clonedrive/engine"
)

// A Spot is where the leader stands so many rounds from now. For a place that it has passed they are negative.
type Spot struct {
	engine.Clone
	Waits int
	// Futile says that a block here turns the rest before the key or the coin on this very cell.
	Futile bool
}

// Spots lists where an action would take effect, in order, along the route so far and on from here if nothing more is done.
// It leaves out where a clone only follows in another's steps, and what has been done already.
func (b Decisions) Spots(a engine.Action) (spots []Spot) {
	rounds := slices.Clone(b.rounds)
	for g := b.game; !g.Over(); g = g.Step(engine.Wait) {
		rounds = append(rounds, engine.Round{Game: g, Action: engine.Wait})
	}
	lastSeen, lastAct := map[engine.Clone]int{}, -engine.CloneInterval
	for i, round := range rounds {
		leader, _ := round.Game.Leader()
		place := leader
		place.Number = 0
		at, seen := lastSeen[place]
		lastSeen[place] = i
		repeats := seen && (at > lastAct || i <= lastAct+engine.CloneInterval) && i != len(b.rounds)
		if !repeats && round.Game.Check(a) == "" && round.Action != a {
			spots = append(spots, Spot{leader, i - len(b.rounds), a == engine.Block && justFetched(rounds, i)})
		}
		if round.Acted() {
			lastAct = i
		}
	}
	return spots
}

// justFetched reports whether the leader of a round has walked onto a key or a coin that it lacked.
func justFetched(rounds []engine.Round, i int) bool {
	leader, _ := rounds[i].Game.Leader()
	return i > 0 && slices.ContainsFunc(rounds[i-1].Game.Walking(), func(c engine.Clone) bool {
		return c.Number == leader.Number && c.Load != leader.Load && !rode(rounds[i-1].Game, c)
	})
}

// A Handover is why a clone stopped being the leader.
type Handover struct {
	Leader engine.Clone  // The leader stood so in its last round.
	Action engine.Action // Action is Wait if it walked into a laser.
	Futile bool          // Futile is as for a [Spot].
}

// Handover returns the latest change of leader, if the last tap brought one.
func (b Decisions) Handover() (Handover, bool) {
	next, _ := b.game.Leader()
	for i, since := len(b.rounds)-1, b.Undo().game.Played(); i >= since; i-- {
		round := b.rounds[i]
		leader, walking := round.Game.Leader()
		if round.Acted() {
			return Handover{leader, round.Action, round.Action == engine.Block && justFetched(b.rounds, i)}, true
		}
		if walking && leader.Number != next.Number && !b.game.Over() {
			return Handover{Leader: leader, Action: engine.Wait}, true
		}
	}
	return Handover{}, false
}
