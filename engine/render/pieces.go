package render

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// A kind is something on a map, with the keys of its words.
type kind struct {
	engine.Glyph
	one, several, rule string
}

// allKinds are the pieces, in the order in which descriptions give them.
var allKinds = []kind{
	{engine.Wall, "describe.wall", "describe.walls", "describe.rule_wall"},
	{engine.Chute, "describe.chute", "describe.chutes", "describe.rule_chute"},
	{engine.Portal, "describe.portal", "", "describe.rule_portal"},
	{engine.Landing, "describe.landing", "", ""},
	{engine.Key, "describe.key", "", "describe.rule_key"},
	{engine.Door, "describe.door", "describe.doors", ""},
	{engine.Coin, "describe.coin", "describe.coins", "describe.rule_coin"},
}

// kinds lists the pieces that a drive has.
func kinds(d engine.Drive) []kind {
	return slices.DeleteFunc(slices.Clone(allKinds), func(k kind) bool { return d.Find(k.Glyph) == nil })
}

func (z zoom) piece(g engine.Glyph) sprite {
	switch g {
	case engine.Wall: // A wall is drawn as bricks.
		return sprite{z.coat(paint.Grey, paint.Box(-16, -48, 16, 0, 0.5)), z.coat(paint.Night,
			paint.Line(2, -15, -36, 15, -36), paint.Line(2, -15, -24, 15, -24), paint.Line(2, -15, -12, 15, -12),
			paint.Line(2, 0, -47, 0, -36), paint.Line(2, -8, -36, -8, -24), paint.Line(2, 8, -36, 8, -24),
			paint.Line(2, 0, -24, 0, -12), paint.Line(2, -8, -12, -8, -1), paint.Line(2, 8, -12, 8, -1))}
	case engine.Chute: // A chute is drawn as a funnel.
		return sprite{z.coat(paint.Red, paint.Rounded(2, -14, -44, 14, -44, 14, -7, 0, 6, -14, -7)), z.coat(paint.Night, paint.Line(4, -7, -24, 0, -16, 7, -24))}
	case engine.Portal: // The portal is drawn as a ring.
		return sprite{z.coat(paint.Sky, paint.Rounded(16, 0, -24)), z.coat(paint.Violet, paint.Rounded(11.5, 0, -24)), z.coat(paint.Night, paint.Rounded(6.5, 0, -24))}
	case engine.Landing: // The landing is drawn as a cross over a pad.
		return sprite{z.coat(paint.Sky, paint.Box(-15, -3, 15, 1, 1), paint.Line(6, -12, -24, 12, -24), paint.Line(6, 0, -36, 0, -12))}
	case engine.Key:
		return sprite{z.coat(paint.Amber, paint.Rounded(10, 0, -36), paint.Line(5.5, 0, -30, 0, -5, 9, -5), paint.Line(5, 0, -14, 8, -14)), z.coat(paint.Night, paint.Rounded(4, 0, -36))}
	case engine.Door: // A door has a keyhole.
		return sprite{z.coat(paint.Amber, paint.Box(-15, -48, 15, 0, 1)), z.coat(paint.Night, paint.Rounded(5.5, 0, -30), paint.Polygon(0, -33, 6, -13, -6, -13))}
	}
	// A coin has eight corners and a slot, which no ring has.
	return sprite{z.coat(paint.Amber, paint.Star(0, -24, 16, 16, 4)), z.coat(paint.Night, paint.Line(4, 0, -31, 0, -17))}
}

// coins counts those that a won run's winner carries, and those on its drive.
func coins(run engine.Run) (carried, all int) {
	all = len(run.End.Drive().Find(engine.Coin))
	return all - (run.Time()-len(run.Rounds))/engine.CoinValue, all
}
