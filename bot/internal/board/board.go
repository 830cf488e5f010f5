// Package board plays a drive by decisions instead of by rounds. It passes over
// the rounds in which a player would only watch, and never judges a choice.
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

// CarryOn waits until a leader has ridden a lift or, among pieces, turned round; or until the game is over.
func (b Decisions) CarryOn() Decisions {
	from, _ := b.game.Leader()
	for g, waits := b.game, 0; ; waits++ {
		next := g.Step(engine.Wait)
		if leader, _ := next.Leader(); next.Over() || leader.Floor > from.Floor || len(b.drive.Pieces) > 0 && diverted(g, next) {
			return b.Do(waits, engine.Wait)
		}
		g = next
	}
}

// diverted reports whether the leader did other than walk on, from one round to the next.
func diverted(g, next engine.Game) bool {
	before, _ := g.Leader()
	after, walking := next.Leader()
	terrain := g.Terrain()
	_, lifts := terrain.Lift(before.Cell)
	return walking && after.Number == before.Number && (after.Heading != before.Heading || lifts && !g.HasBlocker(before.Cell))
}

// Undo takes back the last decision.
func (b Decisions) Undo() Decisions { return open(b.drive, b.made[:max(len(b.made)-1, 0)]) }

// A Spot is a cell that the leader will stand on, so many rounds from now.
type Spot struct {
	Waits int
	Cell  engine.Cell
}

// Ahead lists the cells further along the leader's floor on which a would take effect, nearest first.
func (b Decisions) Ahead(a engine.Action) []Spot {
	from, _ := b.game.Leader()
	var spots []Spot
	passed := map[engine.Cell]bool{from.Cell: true}
	for g, waits := b.game.Step(engine.Wait), 1; !g.Over(); g, waits = g.Step(engine.Wait), waits+1 {
		leader, _ := g.Leader()
		if leader.Number != from.Number || leader.Floor != from.Floor {
			break
		}
		if !passed[leader.Cell] && g.Check(a) == "" {
			spots = append(spots, Spot{waits, leader.Cell})
		}
		passed[leader.Cell] = true
	}
	return spots
}
