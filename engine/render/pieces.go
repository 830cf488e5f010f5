package render

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// A kind is something on a map, with the keys of its words.
type kind struct {
	engine.Glyph
	caption, one, several, rule string
}

// allKinds are the pieces, in the order in which legends and descriptions give them.
var allKinds = []kind{
	{engine.Wall, "picture.wall", "describe.wall", "describe.walls", "describe.rule_wall"},
	{engine.Chute, "picture.chute", "describe.chute", "describe.chutes", "describe.rule_chute"},
	{engine.Portal, "picture.portal", "describe.portal", "", "describe.rule_portal"},
	{engine.Landing, "picture.landing", "describe.landing", "", ""},
	{engine.Key, "picture.key", "describe.key", "", "describe.rule_key"},
	{engine.Door, "picture.door", "describe.door", "describe.doors", ""},
	{engine.Coin, "picture.coin", "describe.coin", "describe.coins", "describe.rule_coin"},
}

// kinds lists the pieces that a drive has.
func kinds(d engine.Drive) []kind {
	return slices.DeleteFunc(slices.Clone(allKinds), func(k kind) bool { return d.Find(k.Glyph) == nil })
}

// piece returns a piece's sprite, and the ink in which its position shows on it.
func (z zoom) piece(g engine.Glyph) (fixture, paint.Ink) {
	switch g {
	case engine.Wall: // A wall is drawn as bricks.
		return fixture{sprite{z.coat(paint.Grey, paint.Box(-16, -48, 16, 0, 0.5)), z.coat(paint.Night,
			paint.Line(2, -15, -37, 15, -37), paint.Line(2, -15, -26, 15, -26), paint.Line(2, 0, -47, 0, -37), paint.Line(2, -8, -37, -8, -26), paint.Line(2, 8, -37, 8, -26))}}, paint.Night
	case engine.Chute: // A chute is drawn as a funnel.
		return fixture{sprite{z.coat(paint.Red, paint.Rounded(2, -14, -44, 14, -44, 14, -7, 0, 6, -14, -7)),
			z.coat(paint.Night, paint.Line(4, -7, -38, 0, -30, 7, -38))}}, paint.Night
	case engine.Portal: // The portal is drawn as a ring.
		return fixture{sprite{z.coat(paint.Sky, paint.Rounded(13, 0, -34)), z.coat(paint.Violet, paint.Rounded(9, 0, -34)), z.coat(paint.Night, paint.Rounded(5, 0, -34))}}, paint.Sky
	case engine.Landing: // The landing is drawn as a cross over a pad.
		return fixture{sprite{z.coat(paint.Sky, paint.Box(-15, -3, 15, 1, 1)), z.coat(paint.Sky, paint.Line(5, -9, -35, 9, -35), paint.Line(5, 0, -44, 0, -26))}}, paint.Sky
	case engine.Key:
		return fixture{sprite{z.coat(paint.Amber, paint.Rounded(8, -8, -36), paint.Line(4.5, -4, -36, 14, -36, 14, -28), paint.Line(4, 7, -36, 7, -29)),
			z.coat(paint.Night, paint.Rounded(3.2, -8, -36))}}, paint.Amber
	case engine.Door: // A door has a keyhole.
		return fixture{sprite{z.coat(paint.Amber, paint.Box(-15, -48, 15, 0, 1)),
			z.coat(paint.Night, paint.Rounded(4.5, 0, -39), paint.Polygon(0, -42, 5, -26, -5, -26))}}, paint.Night
	}
	// A coin has eight corners and a slot, which no ring has.
	return fixture{sprite{z.coat(paint.Amber, paint.Star(0, -35, 13, 13, 4)), z.coat(paint.Night, paint.Line(3.5, 0, -41, 0, -29))}}, paint.Amber
}

// pieceRows is the height that the legend of a drive's pieces takes.
func pieceRows(d engine.Drive) int {
	return (len(kinds(d)) + piecesInARow - 1) / piecesInARow * pieceRow
}

const piecesInARow, pieceRow = 4, 56

// drawPieceLegend goes under the legend.
func (s *scene) drawPieceLegend(say Words) {
	line := s.legend()
	for row := range slices.Chunk(kinds(s.drive), piecesInARow) {
		var captions []caption
		for _, k := range row {
			f, _ := line.icons.piece(k.Glyph)
			captions = append(captions, caption{f.sprite, say(k.caption)})
		}
		line.y += s.page.px(pieceRow)
		s.drawStrip(line, captions...)
	}
}

// coins counts those that a won run's winner carries, and those on its drive.
func coins(run engine.Run) (carried, all int) {
	all = len(run.End.Drive().Find(engine.Coin))
	return all - (run.Time()-len(run.Rounds))/engine.CoinValue, all
}
