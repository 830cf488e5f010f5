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

func typoSubject(s view.Seat) string { return view.SourceField(s.Source) + ":" + s.Board.State() }

// ask opens the form, with the board's moves or else the text that had a typo.
func (ts *typos) ask(r chat.Request, s view.Seat) (_ discord.Reply, err error) {
	l, typed := r.Words, ts.Get(r, typoSubject(s))
	if moves := s.Board.Run().Moves(); typed == "" && len(moves) > 0 {
		typed = moves.String()
	}
	s.State, err = shortState(r, s.Board.State())
	return discord.Reply{Form: &discord.Form{ID: verbTyped.ID(s.Fields()...), Title: l.Say("typing.title"), Inputs: []discord.Input{{
		ID: "moves", Label: l.Say("typing.label"), Placeholder: l.Say("typing.example"),
		Value: discord.Clip(typed, discord.MaxInput), Long: true, Required: true, MaxLength: min(engine.MaxMovesLength, discord.MaxInput),
	}}}}, err
}

func (ts *typos) read(r chat.Request, s view.Seat) (discord.Reply, error) {
	reply, err := preview(r, s)
	bad, ok := errors.AsType[*engine.MoveError](err)
	if !ok {
		ts.Drop(r, typoSubject(s))
		return reply, err
	}
	typed, _ := r.Text("moves")
	ts.Put(r, typoSubject(s), typed)
	return showBoard(r, s, "⚠️ "+view.Mistake(r.Words, bad), r.Words.Say("typing.typed", "Typed", discord.Code(discord.Clip(typed, discord.MaxContent))))
}

// preview opens typed moves on the board, and submits nothing.
func preview(r chat.Request, s view.Seat) (discord.Reply, error) {
	typed, _ := r.Text("moves")
	var moves engine.Moves
	err := r.Typed(typed, func(typed string) (err error) {
		moves, err = engine.ParseMoves(typed, s.Puzzle.Drive)
		return err
	})
	if err != nil {
		return discord.Reply{}, err
	}
	run := engine.Replay(s.Puzzle.Drive, moves)
	s.Board = board.Of(run)
	return showPlayed(r, s, view.Verdict(r.Words, run)[1:]...)
}
