package generate

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// A theme is what one drive with pieces has to become. Its choices are drawn by lot, as a brief's are.
type theme struct {
	pieces                             Pieces
	level                              puzzles.Level
	floors, width, clones, spares      int
	counts                             map[byte]span // of each glyph that may be added or taken away
	above                              int           // floors over the exit's
	ideas                              []ideas.Idea  // that it must need
	shuns                              []ideas.Idea  // and that it must not, since they come of themselves too often
	opening, ending                    gambit        // that par must not have
	leastPar, leastMisses, extraRounds int
}

// A gambit is a way for a route to begin or to end.
type gambit int

const (
	blocksThere     gambit = iota // its first move is a block on floor 0, or its last a block on the exit's floor
	blocksElsewhere               // that move is a block on another floor
	buildsOne
)

// leads lists the ideas that a kind of piece suggests, the likelier more often.
var leads = map[Pieces][]ideas.Idea{
	Walls:  {ideas.FreeTurn, ideas.FreeTurn, ideas.Shortcut, ideas.Crossing},
	Chutes: {ideas.GoingDown, ideas.GoingDown, ideas.SteppingOff, ideas.Shortcut},
	Portal: {ideas.BackDoor, ideas.BackDoor, ideas.GoingDown},
	Key:    {ideas.WrongWay, ideas.WrongWay, ideas.WrongWay, ideas.Shortcut, ideas.FreeTurn},
	Coins:  {ideas.LettingGo, ideas.LettingGo, ideas.WrongWay, ideas.WrongWay},
}

func newTheme(pieces Pieces, level puzzles.Level, random *rand.Rand) theme {
	t := theme{pieces: pieces, level: level, clones: span{6, 9}.draw(random), spares: 1, extraRounds: random.IntN(12)}
	kinds, room := bits.OnesCount8(uint8(pieces)), int(level)/3
	t.floors, t.width = span{5, 6}.draw(random)+room, span{13, 16}.draw(random)+2*room
	t.leastMisses = min(int(level+1)/2, 3)
	if kinds > 3 || kinds > 2 && level < puzzles.MaxLevel { // so many kinds bring ideas, which leave the level little room for misses
		t.floors, t.leastMisses = max(t.floors, 6), min(int(level)-1, 1)
	}
	t.leastPar = span{18, 26}.draw(random) + 4*room
	t.counts = map[byte]span{'^': {3*t.floors/2 - kinds/2, 2*t.floors + 1 - kinds/2}}
	var suggested []ideas.Idea
	for kind := Walls; kind <= Coins; kind <<= 1 {
		if pieces&kind != 0 {
			suggested = append(suggested, leads[kind]...)
		}
	}
	for kind, c := range map[Pieces]struct {
		glyph engine.Glyph
		span
	}{Walls: {engine.Wall, span{2, 4}}, Chutes: {engine.Chute, span{2, 3}}, Key: {engine.Door, span{1, 2}}, Coins: {engine.Coin, span{3, 3}}} {
		if kinds > 2 {
			c.span = span{max(c.least-1, 1), c.most - 1}
		}
		if pieces&kind != 0 {
			t.counts[byte(c.glyph)] = c.span
		}
	}
	t.chooseIdeas(suggested, random)
	if !t.wants(ideas.Shortcut) && (level <= 2 || random.IntN(4) == 0) {
		t.spares = random.IntN(2)
	}
	if t.wants(ideas.FreeTurn) && len(t.ideas) == 1 {
		t.clones = span{4, 5}.draw(random)
	}
	if t.wants(ideas.GoingDown) && random.IntN(3) > 0 {
		t.above = 1
	}
	t.opening, t.ending = gambit(random.IntN(3)), gambit(random.IntN(5)/2)
	return t
}

// crossingTheme is for elevators alone. Their grader counts routes, so the size and the spares make
// the level. Its top floor is bare: among elevators a crossing seldom pays unless riding on would overshoot.
func crossingTheme(level puzzles.Level, random *rand.Rand) theme {
	size := [...]struct{ floors, spares int }{{6, 1}, {8, 1}, {8, 2}, {9, 2}, {9, 3}}[level-crossingLevel]
	return theme{
		level: level, floors: size.floors, above: 1, width: 11 + size.floors + random.IntN(3), spares: size.spares,
		clones: span{7, 10}.draw(random), counts: map[byte]span{'^': {2 * (size.floors - 2), 5 * size.floors / 2}},
		ideas: []ideas.Idea{ideas.Crossing}, opening: gambit(random.IntN(3)), ending: buildsOne, leastPar: 4 * size.floors, extraRounds: random.IntN(12),
	}
}

func (t *theme) wants(idea ideas.Idea) bool { return slices.Contains(t.ideas, idea) }

func (t *theme) chooseIdeas(suggested []ideas.Idea, random *rand.Rand) {
	if t.level < crossingLevel {
		t.shuns = []ideas.Idea{ideas.Crossing, ideas.TwiceOver}
	}
	draw := func() {
		// No drive needs both, since a crossing begins by stepping off.
		steps := t.wants(ideas.Crossing) || t.wants(ideas.SteppingOff)
		suggested = slices.DeleteFunc(suggested, func(i ideas.Idea) bool {
			return t.wants(i) || slices.Contains(t.shuns, i) || steps && (i == ideas.Crossing || i == ideas.SteppingOff)
		})
		t.ideas = append(t.ideas, suggested[random.IntN(len(suggested))])
	}
	if draw(); t.level >= twoIdeasLevel || t.level == twoIdeasLevel-1 && random.IntN(3) == 0 {
		suggested = append(suggested, ideas.Crossing, ideas.SteppingOff)
		draw()
	}
	if !t.wants(ideas.WrongWay) && random.IntN(4) > 0 {
		t.shuns = append(t.shuns, ideas.WrongWay)
	}
}

// usedFloors is how many floors must hold something, and be part of par's route.
func (t *theme) usedFloors() int {
	if t.pieces == 0 {
		return t.floors - t.above
	}
	return t.floors
}
