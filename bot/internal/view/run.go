package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// MovesCode shows moves as they are typed.
func MovesCode(moves engine.Moves) string {
	const most = 400
	return discord.Code(discord.Clip(moves.String(), most))
}

// RouteCode shows the moves of a run that took effect.
func RouteCode(l *words.Language, run engine.Run) string {
	if moves := run.Moves(); len(moves) > 0 {
		return MovesCode(moves)
	}
	return l.Say("board.no_moves")
}

// Verdict tells how a run ended, and then what became of each move that did nothing.
func Verdict(l *words.Language, run engine.Run) []string { return render.Words(l.Say).Verdict(run) }

// MarkedVerdict is [Verdict] with a tick or a cross.
func MarkedVerdict(l *words.Language, run engine.Run) string {
	said := Verdict(l, run)
	if run.Won() {
		said[0] = "✅ " + Bold(said[0])
	} else {
		said[0] = "❌ " + said[0]
	}
	return Lines(said...)
}

// Mistake says why typed moves cannot be read, and shows a form that works.
func Mistake(l *words.Language, bad *engine.MoveError) string {
	return l.Mistake(bad, discord.Code(bad.Text))
}
