package view

import (
	"slices"

	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
)

// pieceKeys explain each piece by its glyph, and by its looks.
var pieceKeys = []struct {
	glyph         engine.Glyph
	text, picture string
}{
	{engine.Wall, "piece.wall", "piece.wall_pictured"}, {engine.Chute, "piece.chute", "piece.chute_pictured"},
	{engine.Portal, "piece.portal", "piece.portal_pictured"}, {engine.Key, "piece.key", "piece.key_pictured"}, {engine.Coin, "piece.coin", "piece.coin_pictured"},
}

// pieceRules explains the pieces that a drive has, a line each.
func pieceRules(l *words.Language, d engine.Drive) string {
	var text []string
	for _, p := range pieceKeys {
		text = append(text, When(d.Find(p.glyph) != nil, "-# "+l.Say(p.text, "Value", engine.CoinValue)))
	}
	return Lines(text...)
}

// pictureRules is shorter, to leave a phone room for the picture.
func pictureRules(l *words.Language, d engine.Drive) string {
	var text []string
	for _, p := range pieceKeys {
		text = append(text, When(d.Find(p.glyph) != nil, l.Say(p.picture, "Value", engine.CoinValue)))
	}
	return When(len(d.Pieces) > 0, "-# "+Spaced(text...))
}

// carrying says what the leader has picked up, on a drive with something to pick up.
func carrying(l *words.Language, g engine.Game) string {
	leader, _ := g.Leader()
	coins := len(g.Drive().Find(engine.Coin))
	return Dotted(When(leader.Load.HasKey(), l.Say("board.has_key")), When(coins > 0, l.Say("board.has_coins", "Carried", leader.Load.Coins(), "Coins", coins)))
}

// IdeaName names an idea.
func IdeaName(l *words.Language, idea ideas.Idea) string {
	return l.Say("idea." + string(idea) + ".name")
}

// ideaNames lists what a drive's par takes.
func ideaNames(l *words.Language, needed []ideas.Idea) string {
	var names []string
	for _, idea := range needed {
		names = append(names, IdeaName(l, idea))
	}
	return Dotted(names...)
}

// ideaLines explain what a drive's par takes.
func ideaLines(l *words.Language, needed []ideas.Idea) string {
	const most = 3
	var text []string
	for _, idea := range needed[:min(len(needed), most)] {
		explained := l.Say("idea." + string(idea) + ".text")
		if idea == ideas.WrongWay && slices.Contains(needed, ideas.LettingGo) { // The other idea says that a coin is not worth it.
			explained = l.Say("idea.one_detour")
		}
		text = append(text, l.Say("idea.explained", "Name", IdeaName(l, idea), "Text", explained))
	}
	return Lines(text...)
}
