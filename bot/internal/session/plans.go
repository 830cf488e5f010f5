package session

import (
	"cmp"
	"slices"

	"clonedrive/storage"
)

// keptPlans is for how many drives a player's last plan is kept. A board opens with it, in either face.
const keptPlans = 10

func (g game) lastPlan(player storage.PlayerID, source Source) string {
	plan, _ := g.Plans().Get(storage.PlanID{Player: player, Board: source.String()})
	return plan.Moves
}

func (g game) keepPlan(player storage.PlayerID, source Source, moves string) {
	plan := storage.Plan{PlanID: storage.PlanID{Player: player, Board: source.String()}, Order: g.NextOrder(), Moves: moves}
	g.Plans().Put(plan)
	if own := g.Plans().Of(player); own.Len() > keptPlans {
		oldest := slices.MinFunc(slices.Collect(own.All()), func(a, b storage.Plan) int { return cmp.Compare(a.Order, b.Order) })
		g.Plans().Delete(oldest.PlanID)
	}
}
