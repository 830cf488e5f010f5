package play

import (
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

// deciding makes a handler of a change to the board.
func deciding(decide func(board.Board, chat.Request) board.Board) chat.Handler {
	return chat.InPlace(seated(func(r chat.Request, s view.Seat) (discord.Reply, error) {
		s.Board = decide(s.Board, r)
		return showPlayed(r, s)
	}))
}

// showPlayed shows a board that the player has just changed, once the league has noted its run.
func showPlayed(r chat.Request, s view.Seat, notes ...string) (_ discord.Reply, err error) {
	if !s.Board.Fresh() {
		if s.Stage, err = r.League.Play.Note(r.Caller, s.Stage, s.Board.Run()); err != nil {
			return discord.Reply{}, err
		}
	}
	return showBoard(r, s, notes...)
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

// keptFilms is small, since the longest run's film has 4 MB.
const keptFilms = 8

// films are the runs that were watched last. Many players make the same run.
type films struct {
	pool.Shared[filmKey, discord.File]
}

type filmKey struct {
	league.RunKey
	language *words.Language
}

func (fs films) watch(r chat.Request, s view.Seat) (discord.Reply, error) {
	run := engine.Replay(s.Puzzle.Drive, s.Board.Run().Moves())
	r.Yield()
	film, err := fs.Get(filmKey{league.KeyOf(run), r.Words}, func() (discord.File, error) {
		return chat.Work(r, func(*pool.Turn) (discord.File, error) { return view.RunPicture(r.Words, run), nil })
	})
	reply := view.Private(view.Title(r.Words, s.Stage), view.MarkedVerdict(r.Words, run))
	reply.Files = []discord.File{film}
	return reply, err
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
