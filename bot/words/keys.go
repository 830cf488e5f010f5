package words

import (
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
)

// The chat and the web board name these things by the same keys.

// Unit is the catalogue's noun for a run's score, which counts more than rounds where there are coins.
func Unit(d engine.Drive) string {
	if d.Find(engine.Coin) != nil {
		return "time"
	}
	return "round"
}

var slipKeys = map[[2]engine.Action]string{
	{engine.Wait, engine.Block}:     "review.missed_turn",
	{engine.Wait, engine.Elevator}:  "review.missed_build",
	{engine.Block, engine.Wait}:     "review.turned_not_carried",
	{engine.Block, engine.Elevator}: "review.turned_not_built",
	{engine.Elevator, engine.Wait}:  "review.built_not_carried",
	{engine.Elevator, engine.Block}: "review.built_not_turned",
}

// SlipKey names the sentence on a decision that gave up time.
func SlipKey(played, better engine.Action) string { return slipKeys[[2]engine.Action{played, better}] }

var mistakeKeys = map[sabotage.Kind]string{
	sabotage.Unreadable: "sabotage.unreadable", sabotage.TooMany: "sabotage.too_many", sabotage.Outside: "sabotage.outside",
	sabotage.Taken: "sabotage.taken", sabotage.OnTop: "sabotage.on_top", sabotage.BelowObstacle: "sabotage.below_obstacle",
}

// MistakeKey names the sentence on why a sabotage's cells are refused.
func MistakeKey(kind sabotage.Kind) string { return mistakeKeys[kind] }
