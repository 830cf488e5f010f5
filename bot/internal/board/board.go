// Package board plays a drive by decisions instead of by rounds. It passes over the rounds in which
// there is only one way to go, and goes by the map alone, never by what would be fastest.
package board

import (
	"slices"

	"clonedrive/engine"
)

// Decisions are those that a player has made on a drive, played as far as the next. The type is a value.
type Decisions struct {
	drive   engine.Drive
	made    []decision
	rounds  []engine.Round
	game    engine.Game
	watched int // watched counts the rounds since the last decision.
}

// A decision is an action after some waits, which count from the decision before.
type decision struct {
	waits  int
	action engine.Action
}

// New returns the board before any decision.
func New(d engine.Drive) Decisions { return open(d, nil) }

// Of returns the board at the end of a run.
func Of(run engine.Run) Decisions {
	decisions, waits := decisionsOf(run)
	b := open(run.End.Drive(), decisions)
	if b.game.Over() {
		return b
	}
	return b.Do(waits-b.watched-1, engine.Wait)
}

// decisionsOf returns a run's blocks and builds, and the rounds after the last.
func decisionsOf(run engine.Run) (decisions []decision, waits int) {
	for _, round := range run.Rounds {
		waits++
		if round.Acted() {
			decisions, waits = append(decisions, decision{waits - 1, round.Action}), 0
		}
	}
	return decisions, waits
}

func open(d engine.Drive, decisions []decision) Decisions {
	b := Decisions{drive: d, made: decisions, game: engine.Start(d)}
	for _, decided := range decisions {
		for n := decided.waits; n > 0 && !b.game.Over(); n-- {
			b.step(engine.Wait)
		}
		b.step(decided.action)
	}
	decided := len(b.rounds)
	b.watch()
	b.watched = len(b.rounds) - decided
	return b
}

func (b *Decisions) step(a engine.Action) {
	if !b.game.Over() {
		b.rounds = append(b.rounds, engine.Round{Game: b.game, Action: a})
		b.game = b.game.Step(a)
	}
}

// watch plays on to the next decision: the next clone catches up, rides an
// elevator that was just built, or leaves by the exit.
func (b *Decisions) watch() {
	round, floor := 0, 0
	if n := len(b.rounds); n > 0 && b.rounds[n-1].Acted() {
		last := b.rounds[n-1]
		round = last.Game.Played() + engine.CloneInterval
		if spent, _ := last.Game.Leader(); last.Action == engine.Elevator {
			floor = spent.Floor + 1
		}
	}
	for !b.game.Over() {
		leader, walking := b.game.Leader()
		if walking && b.game.Played() >= round && leader.Floor >= floor && b.game.Check(engine.Block) != engine.AlreadyWon {
			return
		}
		b.step(engine.Wait)
	}
}

// Game is the position that the player decides on.
func (b Decisions) Game() engine.Game { return b.game }

// Fresh reports whether nothing has been decided.
func (b Decisions) Fresh() bool { return len(b.made) == 0 }

// Run is the rounds so far. Its Loss is set once the game is over.
func (b Decisions) Run() engine.Run {
	run := engine.Run{Rounds: b.rounds, End: b.game}
	if b.game.Over() {
		return engine.Replay(b.drive, run.Moves())
	}
	return run
}

// Route is where the leader has stood, up to now.
func (b Decisions) Route() (route []engine.Clone) {
	leader, _ := b.game.Leader()
	for _, round := range b.rounds {
		walking := round.Game.Walking()
		if i := slices.IndexFunc(walking, func(c engine.Clone) bool { return c.Number == leader.Number }); i >= 0 {
			route = append(route, walking[i])
		}
	}
	return append(route, leader)
}

// Do waits some rounds, and then acts.
func (b Decisions) Do(waits int, a engine.Action) Decisions {
	if b.game.Over() {
		return b
	}
	return open(b.drive, append(slices.Clip(b.made), decision{b.watched + min(max(waits, 0), b.drive.Rounds), a}))
}

// Resume returns the board at the first choice after a run's last block or build.
func Resume(run engine.Run) Decisions {
	decisions, _ := decisionsOf(run)
	if len(decisions) == 0 {
		return New(run.End.Drive())
	}
	return open(run.End.Drive(), decisions).onward()
}

// Act blocks or builds so many rounds from now, and walks on to the next choice.
// A negative number goes back along the route, and drops what was decided from there on.
func (b Decisions) Act(waits int, a engine.Action) Decisions {
	round := min(max(b.game.Played()+waits, 0), b.drive.Rounds)
	if round >= b.game.Played() {
		return b.Do(waits, a).onward()
	}
	var kept []decision
	for _, decided := range b.made {
		if decided.waits >= round {
			break
		}
		kept, round = append(kept, decided), round-decided.waits-1
	}
	return open(b.drive, append(kept, decision{round, a})).onward()
}

// Undo takes back the last tap. That is an action with the walk that followed it, or else a walk.
func (b Decisions) Undo() Decisions {
	without := func(n int) Decisions { return open(b.drive, b.made[:max(len(b.made)-n, 0)]) }
	before := without(1)
	if n := len(before.made); n > 0 && before.made[n-1].action != engine.Wait && slices.Equal(before.onward().made, b.made) {
		return without(2)
	}
	return before
}
