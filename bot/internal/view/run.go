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

// icons go with each move's one name, wherever the bot says it.
var icons = map[engine.Action]string{engine.Block: "🛑", engine.Elevator: "⬆️"}

// actKeys name an action on a cell.
var actKeys = map[engine.Action]string{engine.Block: "board.turn_at", engine.Elevator: "board.build_at"}

// MovesFor shows the moves of a run in notation, which is for a player who typed or asked for text, or else by their icons.
func MovesFor(l *words.Language, moves engine.Moves, notation bool) string {
	const most = 400
	var acts []string
	for _, m := range moves {
		acts = append(acts, When(m.Placed, icons[m.Action]+"\u00a0"+m.At.String()))
	}
	if shown := Spaced(acts...); shown == "" {
		return l.Say("board.no_moves")
	} else if !notation {
		return discord.Clip(shown, most)
	}
	return MovesCode(moves)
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
