package play

import (
	"errors"
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/engine"
)

// deciding makes a handler of a change to the board.
func deciding(decide func(board.Board, chat.Request) board.Board) chat.Handler {
	return chat.InPlace(seated(func(r chat.Request, s view.Seat) (discord.Reply, error) {
		s.Board = decide(s.Board, r)
		if g := s.Board.Game(); s.Terms.Scored && g.Over() && !g.Won() { // a loss costs nothing, and is kept for the review
			if _, err := r.League.Play.Submit(r.Caller, s.Source, s.Board.Run().Moves().String()); err != nil {
				return discord.Reply{}, err
			}
		}
		return showBoard(r, s)
	}))
}

func carryOn(b board.Board, _ chat.Request) board.Board { return b.CarryOn() }
func undo(b board.Board, _ chat.Request) board.Board    { return b.Undo() }
func reset(b board.Board, _ chat.Request) board.Board   { return board.New(b.Game().Drive()) }

// acting acts at once, or at the spot picked from a menu.
func acting(a engine.Action) func(board.Board, chat.Request) board.Board {
	return func(b board.Board, r chat.Request) board.Board {
		value, walking := strings.CutPrefix(strings.Join(r.Values, ""), view.WalkMark)
		waits, _ := strconv.Atoi(value)
		if walking {
			return b.Do(waits-1, engine.Wait)
		}
		return b.Do(waits, a)
	}
}

func hint(r chat.Request, s view.Seat) (discord.Reply, error) {
	// The number comes from the button, so a double tap buys one hint.
	wanted := r.Fields.Count(3) + 1
	stage, err := r.League.Play.Hint(r.Caller, s.Source, wanted)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Stage, s.Hints = stage, stage.Result.Hints; stage.Terms.Hints == league.FreeHints {
		s.Hints = max(s.Hints, wanted)
		return showBoard(r, s)
	}
	return showBoard(r, s, r.Words.Say("hint.cost", "Points", s.Hints*scoring.HintPrice))
}

func askMoves(r chat.Request, s view.Seat) (discord.Reply, error) {
	moves := s.Board.Run().Moves()
	return movesForm(r.Words, r.Fields, view.When(len(moves) > 0, moves.String())), nil
}

func movesForm(l *words.Language, fields view.Fields, typed string) discord.Reply {
	return discord.Reply{Form: &discord.Form{ID: verbTyped.ID(fields...), Title: l.Say("typing.title"), Inputs: []discord.Input{{
		ID: "moves", Label: l.Say("typing.label"), Placeholder: l.Say("typing.example"),
		Value: discord.Clip(typed, discord.MaxInput), Long: true, Required: true, MaxLength: min(engine.MaxMovesLength, discord.MaxInput),
	}}}}
}

// preview opens typed moves on the board, and submits nothing.
func preview(r chat.Request, s view.Seat) (discord.Reply, error) {
	typed, _ := r.Text("moves")
	moves, err := engine.ParseMoves(typed, s.Puzzle.Drive)
	if bad, ok := errors.AsType[*engine.MoveError](err); ok && r.Kind == discord.KindForm {
		// A form keeps nothing, so give the text back.
		return showBoard(r, s, "⚠️ "+view.Mistake(r.Words, bad), r.Words.Say("typing.typed", "Typed", discord.Code(discord.Clip(typed, discord.MaxContent))))
	}
	if err != nil {
		return discord.Reply{}, err
	}
	run := engine.Replay(s.Puzzle.Drive, moves)
	s.Board = board.Of(run)
	return showBoard(r, s, view.Verdict(r.Words, run)[1:]...)
}

func watch(r chat.Request, s view.Seat) (discord.Reply, error) {
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) {
		run := engine.Replay(s.Puzzle.Drive, s.Board.Run().Moves())
		reply := view.Private(view.Title(r.Words, s.Stage), view.MarkedVerdict(r.Words, run))
		reply.Files = []discord.File{view.RunPicture(r.Words, run)}
		return reply, nil
	})
}
