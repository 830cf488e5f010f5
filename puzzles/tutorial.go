package puzzles

import (
	"context"
	_ "embed" // The tutorial is embedded.
)

//go:embed tutorial.toml
var tutorial string

var lessons = map[string]string{
	"About turn":      "Clones start heading right. Block the leader, and the clones behind it turn round.",
	"Going up":        "An elevator lifts a clone one floor, and the clone keeps its direction.",
	"Turn on arrival": "Block on the cell where an elevator arrives, and the next clone steps off the other way.",
	"No getting past": "The first elevator in a clone's way takes it, even away from the exit.",
	"The near one":    "The nearest elevator is not always the fastest. Look at where each one leads.",
	"Off the stack":   "An elevator lifts clones, unless it is blocked. Block on one, and the next clone steps off there, turned round.",
	"Make your own":   "With a spare elevator, the leader can become one. That costs a clone and 3 rounds.",
	"Build or walk":   "Spares are few. Walk to an elevator that is close, and build where it saves the most.",
	"Walls":           "A wall turns clones round, as a blocker does, but costs no clone and no wait.",
	"Chutes":          "A chute takes a clone one floor down, and the clone keeps its direction. Sometimes the way in is from above.",
	"The portal":      "The portal takes a clone to its landing in one round, and the clone keeps its direction.",
	"The key":         "A door is a wall to a clone without the key. To fetch the key, block on the cell beyond it, so that the rest walk over it.",
	"Coins":           "Each coin that the winner lacks adds 6 to your time. Block beyond a coin to fetch it, but only if that takes under 6 rounds.",
	"The crossing":    "Block where clones arrive on an elevator, and again on the next cell. The second blocker sends the rest back, over the stopped elevator.",
}

// Tutorial returns small solved drives that teach one idea each: the rules, easiest first, then the pieces and the crossing.
func Tutorial() Set {
	set, err := Load(context.Background(), "", []byte(tutorial), Options{})
	if err != nil {
		panic("the embedded tutorial does not load: " + err.Error())
	}
	for i, p := range set.Puzzles {
		set.Puzzles[i].Lesson = lessons[p.Title]
	}
	return set
}
