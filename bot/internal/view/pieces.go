package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/words"
	"clonedrive/engine"
	"clonedrive/internal/ideas"
)

// Unit is the noun in which a drive's scores are counted. With coins they are a time, and not rounds.
func Unit(d engine.Drive) string {
	if d.Find(engine.Coin) != nil {
		return "time"
	}
	return "round"
}

// pieceKeys explain each piece by its glyph, and by its looks.
var pieceKeys = []struct {
	glyph         engine.Glyph
	text, picture string
}{
	{engine.Wall, "piece.wall", "piece.wall_pictured"}, {engine.Chute, "piece.chute", "piece.chute_pictured"},
	{engine.Portal, "piece.portal", "piece.portal_pictured"}, {engine.Key, "piece.key", "piece.key_pictured"}, {engine.Coin, "piece.coin", "piece.coin_pictured"},
}

// pieceRules explains the pieces that a drive has, a line each.
func pieceRules(l *words.Language, d engine.Drive, prefix string) string {
	var text []string
	for _, p := range pieceKeys {
		text = append(text, When(d.Find(p.glyph) != nil, prefix+l.Say(p.text, "Value", engine.CoinValue)))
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

func lessonButton(l *words.Language, number uint64) discord.Button {
	s := league.Stage{Source: league.Source{Origin: league.FromTutorial, Number: number}}
	return Play.Button(l.Say("board.lesson", "Title", lesson(l, s, "title")), discord.Success, SourceField(s.Source))
}

var ideaKeys = map[ideas.Idea]string{
	ideas.Crossing: "idea.crossing", ideas.TwiceOver: "idea.twice_over", ideas.BackDoor: "idea.back_door", ideas.GoingDown: "idea.going_down",
	ideas.SteppingOff: "idea.stepping_off", ideas.Shortcut: "idea.shortcut", ideas.FreeTurn: "idea.free_turn",
	ideas.WrongWay: "idea.wrong_way_first", ideas.LettingGo: "idea.letting_go",
}

// ideaLines name what a drive's par takes. They are a job for the pool.
func ideaLines(l *words.Language, d engine.Drive) string {
	const most = 3
	var text []string
	for _, idea := range ideas.Of(d) {
		text = append(text, "💡 "+l.Say(ideaKeys[idea]))
	}
	return Lines(text[:min(len(text), most)]...)
}
