package play

import (
	"errors"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
)

// typos are the texts that could not be read, by the board that they were typed on.
type typos struct{ chat.Drafts[string] }

func typoSubject(b view.ChatBoard) string {
	return b.Source.String() + ":" + b.Decisions.State()
}

// openForm opens the form, with the board's moves or else the text that had a typo.
func (ts *typos) openForm(t tap) (_ discord.Reply, err error) {
	l, typed := t.Words, ts.Get(t.Request, typoSubject(t.board))
	if moves := t.moves(); typed == "" && len(moves) > 0 {
		typed = moves.String()
	}
	t.board.State, err = shortState(t.Request, t.board.Decisions.State())
	return discord.Reply{Form: &discord.Form{ID: verbTyped.ID(t.board.Fields()...), Title: l.Say("typing.title"), Inputs: []discord.Input{{
		ID: "moves", Label: l.Say("typing.label"), Placeholder: l.Say("typing.example"),
		Value: discord.Clip(typed, discord.MaxInput), Long: true, Required: true, MaxLength: min(engine.MaxMovesLength, discord.MaxInput),
	}}}}, err
}

func (ts *typos) read(t tap) (discord.Reply, error) {
	reply, err := preview(t)
	bad, ok := errors.AsType[*engine.MoveError](err)
	if !ok {
		ts.Drop(t.Request, typoSubject(t.board))
		return reply, err
	}
	typed, _ := t.Text("moves")
	ts.Put(t.Request, typoSubject(t.board), typed)
	return showBoard(t.Request, t.board, "⚠️ "+view.Mistake(t.Words, bad), t.Words.Say("typing.typed", "Typed", discord.Code(discord.Clip(typed, discord.MaxContent))))
}

// preview opens typed moves on the board, and submits nothing.
func preview(t tap) (discord.Reply, error) {
	typed, _ := t.Text("moves")
	var moves engine.Moves
	err := t.Typed(typed, func(typed string) (err error) {
		moves, err = t.board.ReadMoves(typed)
		return err
	})
	if err != nil {
		return discord.Reply{}, err
	}
	run := engine.Replay(t.board.Drive, moves)
	t.board.Decisions, t.board.Typed = board.Of(run), true
	return showDecided(t, view.Verdict(t.Words, run)[1:]...)
}
