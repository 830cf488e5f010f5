package engine

import "slices"

// CloneInterval is the number of rounds between two clones, and so the price
// in rounds of a blocker or a built elevator.
const CloneInterval = 3

// An Action is what the player does in one round. Its value is its letter.
type Action byte

// The three actions.
const (
	Wait     Action = 'W'
	Block    Action = 'B'
	Elevator Action = 'E'
)

// A Reason says why a move changed nothing. The zero Reason means that it took effect.
type Reason string

// The reasons, each worded to follow "did nothing:".
const (
	NoLeader      Reason = "no clone was walking"
	OnBlocker     Reason = "that cell already holds a blocker"
	NoSpare       Reason = "no spare elevator was left"
	OnElevator    Reason = "that cell already holds an elevator"
	OnTopFloor    Reason = "an elevator cannot leave the top floor"
	OnPiece       Reason = "an elevator can stand only on plain floor"
	BelowObstacle Reason = "an elevator cannot lead into a wall or a door"
	AlreadyWon    Reason = "a clone was already on the exit"
	NeverReached  Reason = "the leader never stood there"
	TooLate       Reason = "the game ended before its turn"
)

// A Game is the state at the start of a round, as the player sees it. It is a
// value: [Game.Step] leaves it as it was, so games can be kept and branched.
type Game struct {
	*layout
	walking []Clone // walking has the oldest first.
	zapped  Clone   // zapped is the first clone that the last round lost to a laser.
	played  int     // played counts rounds.
	emitted int
	won     bool
}

// layout is the part of a game that only an action changes. Games share it.
type layout struct {
	terrain Terrain
	built   int
}

// Start returns round 1 of d.
func Start(d Drive) Game {
	g := Game{layout: &layout{terrain: NewTerrain(d)}}
	g.emit()
	return g
}

// Drive returns the drive as it was before any action.
func (g Game) Drive() Drive { return *g.terrain.drive }

// Terrain returns the map as it is now.
func (g Game) Terrain() Terrain { return g.terrain }

// Time is the winning round, plus [CoinValue] for each coin that the winner does not carry. It is 0 without a win.
func (g Game) Time() int {
	if !g.won {
		return 0
	}
	return g.played + g.terrain.Penalty(g.walking[g.onExit()].Load)
}

// Played counts the rounds played so far.
func (g Game) Played() int { return g.played }

// Won reports whether the game has been won.
func (g Game) Won() bool { return g.won }

// Over reports whether the game has been won or lost.
func (g Game) Over() bool { return g.won || g.played >= g.terrain.drive.Rounds || g.ClonesLeft() == 0 }

// Leader returns the oldest walking clone, or the zero Clone and false.
func (g Game) Leader() (Clone, bool) {
	if len(g.walking) == 0 {
		return Clone{}, false
	}
	return g.walking[0], true
}

// Walking returns the walking clones, oldest first.
func (g Game) Walking() []Clone { return slices.Clone(g.walking) }

// ClonesLeft counts the clones that are walking or still to come.
func (g Game) ClonesLeft() int { return len(g.walking) + g.terrain.drive.Clones - g.emitted }

// SparesLeft counts the elevators that may still be built.
func (g Game) SparesLeft() int { return g.terrain.drive.Spares - g.built }

// HasBlocker reports whether a blocker stands on c.
func (g Game) HasBlocker(c Cell) bool { return g.terrain.blockers.has(c) }

// HasElevator reports whether c holds an elevator, built or given, working or blocked.
func (g Game) HasElevator(c Cell) bool { return g.terrain.elevators.has(c) }

// Check says why a would count as a wait in this round. It returns the zero
// Reason for an action that takes effect, and for Wait.
func (g Game) Check(a Action) Reason {
	leader, walking := g.Leader()
	switch {
	case a == Wait:
		return ""
	case g.onExit() >= 0:
		return AlreadyWon
	case !walking:
		return NoLeader
	case a != Block && g.SparesLeft() == 0 && !g.HasBlocker(leader.Cell):
		return NoSpare
	case a != Block:
		a = Elevator
	}
	return g.terrain.Check(a, leader.Cell)
}

// Step plays one round. A game that is over stays as it is.
func (g Game) Step(a Action) Game {
	if g.Over() {
		return g
	}
	g.played++
	g.zapped = Clone{}
	if g.onExit() >= 0 {
		g.won = true
		return g
	}
	before := g.layout
	if a != Wait && g.Check(a) == "" {
		g.spendLeader(a)
	}
	moved := make([]Clone, 0, len(g.walking)+1)
	for _, c := range g.walking {
		// A blocker stops a lift only from the round after the block.
		next := c
		g.terrain.move(&next, before.terrain.blockers.has(c.Cell))
		if g.terrain.drive.Contains(next.Cell) {
			moved = append(moved, next)
		} else if g.zapped == (Clone{}) {
			g.zapped = c
			g.zapped.Heading = next.Heading
		}
	}
	g.walking = moved
	if g.played%CloneInterval == 0 && g.emitted < g.terrain.drive.Clones {
		g.emit()
	}
	return g
}

// onExit returns the index of the walking clone on the exit with most coins, or -1.
func (g Game) onExit() int {
	best := -1
	for i := range g.walking {
		if c := &g.walking[i]; c.Cell == g.terrain.drive.Exit && (best < 0 || c.Load.Coins() > g.walking[best].Load.Coins()) {
			best = i
		}
	}
	return best
}

func (g *Game) spendLeader(a Action) {
	changed := *g.layout
	if a != Block {
		a = Elevator
		changed.built++
	}
	changed.terrain.Set(a, g.walking[0].Cell, true)
	g.layout, g.walking = &changed, g.walking[1:]
}

func (g *Game) emit() {
	g.emitted++
	c := g.terrain.Emit()
	c.Number = g.emitted
	g.walking = append(g.walking, c)
}
