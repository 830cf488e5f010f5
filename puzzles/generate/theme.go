package generate

import (
	"math/rand/v2"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// crossingLevel is the lowest that may need two blockers for one purpose, or one for two.
const crossingLevel = 3

// A theme is what one plot has to become: a spec, and some choices drawn by lot. Without
// those the search would settle on the kind of map that is easiest to find.
type theme struct {
	Spec
	kinds                         []kind
	decoy                         Pieces // decoy is the kind that par ignores, if any.
	floors, width, clones, spares int
	counts                        map[byte]span // counts bounds each character that an edit may add or take away.
	exitFloor                     int
	usedFloors                    int // usedFloors says how many floors, from floor 0 up, must serve a route.

	lead            ideas.Idea // lead is an idea that par must need, if any.
	leastIdeas      int
	opening, ending gambit // Par must have neither this opening nor this ending.
	actions, rounds span   // These bound par's actions and rounds.
	leastSurprises  int    // leastSurprises is for par, as a [plan] counts them.
	leastForks      int
	stockOpening    bool // Par may act on the generator or beside it.
	mostStockBuilds int
	longestWalk     int // longestWalk bounds par's walks, in cells.
	casualMiss      int // casualMiss is the most time over par for a casual player.
	extraRounds     int
	lenient         bool // A kind of piece may be there for nothing.
}

// A gambit is a way for a route to begin or to end.
type gambit int

const (
	blocksThere     gambit = iota // The first move is a block on floor 0, or the last a block on the exit's floor.
	blocksElsewhere               // That move is a block on another floor.
	buildsOne
)

func newTheme(spec Spec, random *rand.Rand) *theme {
	t := &theme{
		Spec: spec, floors: span{5, 6}.draw(random), width: span{11, 13}.draw(random), clones: span{6, 8}.draw(random), spares: 1,
		opening: [...]gambit{blocksThere, blocksThere, blocksElsewhere, buildsOne}[random.IntN(4)], ending: gambit(random.IntN(5) / 2), stockOpening: random.IntN(4) == 0,
		actions: span{2, 5}, rounds: span{16, 28}, longestWalk: 6, leastSurprises: 1, mostStockBuilds: random.IntN(5) / 4,
		casualMiss: 14, extraRounds: random.IntN(12), lenient: spec.Pieces.Count() > 3,
	}
	if spec.Level >= 5 || spec.Pieces.Count() > 2 {
		t.floors = 6
	}
	if spec.Level < crossingLevel && spec.Pieces&^Walls == 0 {
		t.leastForks = 1
	}
	if spec.Level == puzzles.MaxLevel {
		t.floors, t.width, t.rounds = span{6, 7}.draw(random), t.width+1, span{18, 32}
		t.actions.least = 3
	}
	t.exitFloor, t.usedFloors = t.floors-1, t.floors
	t.counts = map[byte]span{'^': {3*(t.floors-1)/2 - spec.Pieces.Count()/2, 2 * t.floors}}
	for _, k := range kinds {
		if spec.Pieces&k.Pieces == 0 {
			continue
		}
		t.kinds = append(t.kinds, k)
		if k.varying != 0 {
			t.counts[byte(k.varying)] = span{1, k.most}
		}
	}
	if spec.Pieces == 0 {
		t.spares = min(int(spec.Level)-1, 1)
		return t
	}
	if spec.Decoy && len(t.kinds) > 1 {
		t.decoy = t.kinds[random.IntN(len(t.kinds))].Pieces
		if t.decoy == Coins { // A coin that is not worth fetching is a letdown, so the lot is drawn again.
			t.decoy = t.kinds[random.IntN(len(t.kinds))].Pieces
		}
	}
	var leads []ideas.Idea
	for _, k := range t.kinds {
		if k.Pieces != t.decoy {
			leads = append(leads, k.leads...)
		}
	}
	t.lead, t.leastIdeas = leads[random.IntN(len(leads))], 1
	t.fitPickups(random)
	if spec.Level >= crossingLevel {
		t.leastIdeas, t.leastSurprises = 2, 2
	}
	if t.lead != ideas.Shortcut && random.IntN(5) == 0 {
		t.spares = 0
	}
	if spec.Pieces&(Chutes|Portal) != 0 && random.IntN(3) == 0 || t.lead == ideas.GoingDown && random.IntN(2) == 0 {
		t.exitFloor--
	}
	return t
}

// fitPickups has par go the wrong way for a key or a coin that is no decoy. A second coin, which makes for sums, is rare.
func (t *theme) fitPickups(random *rand.Rand) {
	if t.Pieces&(Key|Coins)&^t.decoy != 0 && t.Level >= crossingLevel && !t.lenient {
		t.lead = ideas.WrongWay
	}
	if t.Pieces&Coins != 0 && (t.decoy == Coins || random.IntN(5) > 0) {
		t.counts[byte(engine.Coin)] = span{1, 1}
	}
}

// crossingTheme is for large drives of elevators alone. Their grader counts routes, so the size and the spares
// make the level. The top floor is bare: among elevators a crossing seldom pays unless riding on would overshoot.
func crossingTheme(level puzzles.Level, random *rand.Rand) *theme {
	size := [...]struct{ floors, spares int }{{6, 1}, {8, 1}, {8, 2}, {9, 2}, {9, 3}}[level-crossingLevel]
	return &theme{
		Spec: Spec{Level: level}, floors: size.floors, width: 11 + size.floors + random.IntN(3), clones: span{7, 10}.draw(random), spares: size.spares,
		counts: map[byte]span{'^': {2 * (size.floors - 2), 5 * size.floors / 2}}, exitFloor: size.floors - 2, usedFloors: size.floors - 1,
		lead: ideas.Crossing, leastIdeas: 1, opening: gambit(random.IntN(3)), ending: buildsOne, stockOpening: true,
		actions: span{3, 6}, rounds: span{4 * size.floors, 4*size.floors + 20}, longestWalk: engine.MaxWidth, mostStockBuilds: size.spares,
		casualMiss: 24, extraRounds: random.IntN(12),
	}
}
