package play

import (
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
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

func watch(r chat.Request, s view.Seat) (discord.Reply, error) {
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) {
		run := engine.Replay(s.Puzzle.Drive, s.Board.Run().Moves())
		reply := view.Private(view.Title(r.Words, s.Stage), view.MarkedVerdict(r.Words, run))
		reply.Files = []discord.File{view.RunPicture(r.Words, run)}
		return reply, nil
	})
}

func asItIs(r chat.Request, s view.Seat) (discord.Reply, error) { return showBoard(r, s) }

// preferring makes a handler that shows the board as text or as a picture, now and from now on.
func preferring(text bool) chat.Handler {
	return chat.InPlace(seated(func(r chat.Request, s view.Seat) (discord.Reply, error) {
		if err := r.League.Play.PreferText(r.Caller, text); err != nil {
			return discord.Reply{}, err
		}
		s.Text = text
		return showBoard(r, s)
	}))
}
