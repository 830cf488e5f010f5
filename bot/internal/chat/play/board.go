package play

import (
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

// deciding makes a handler of a change to the board.
func deciding(decide func(board.Decisions, chat.Request) board.Decisions) chat.Handler {
	return chat.InPlace(onBoard(func(t tap) (discord.Reply, error) {
		t.board.Decisions = decide(t.board.Decisions, t.Request)
		return showDecided(t)
	}))
}

// showDecided shows a board that the player has just changed, once the session has noted their plan.
func showDecided(t tap, notes ...string) (_ discord.Reply, err error) {
	t.board.Board, err = t.Session.Decide(t.seat, session.Plan{Moves: t.moves(), Ended: t.board.Decisions.Game().Over()})
	if err != nil {
		return discord.Reply{}, err
	}
	return showBoard(t.Request, t.board, notes...)
}

func carryOn(b board.Decisions, _ chat.Request) board.Decisions { return b.CarryOn() }
func undo(b board.Decisions, _ chat.Request) board.Decisions    { return b.Undo() }
func reset(b board.Decisions, _ chat.Request) board.Decisions   { return board.New(b.Game().Drive()) }

// acting acts at once, or at the spot picked from a menu.
func acting(a engine.Action) func(board.Decisions, chat.Request) board.Decisions {
	return func(b board.Decisions, r chat.Request) board.Decisions {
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
	session.RunKey
	language *words.Language
}

func (fs films) watch(t tap) (discord.Reply, error) {
	l, run := t.Words, engine.Replay(t.board.Drive, t.moves())
	t.Yield()
	film, err := fs.Get(filmKey{session.KeyOf(run), l}, func() (discord.File, error) {
		return chat.Work(t.Request, func(*pool.Turn) (discord.File, error) { return view.RunPicture(l, run), nil })
	})
	reply := view.Private(view.Title(l, t.board.Board), view.MarkedVerdict(l, run))
	reply.Files = []discord.File{film}
	return reply, err
}

func asItIs(t tap) (discord.Reply, error) { return showBoard(t.Request, t.board) }

// preferring makes a handler that shows the board as text or as a picture, now and from now on.
func preferring(text bool) chat.Handler {
	return chat.InPlace(onBoard(func(t tap) (discord.Reply, error) {
		if err := t.Session.PreferText(t.Caller, text); err != nil {
			return discord.Reply{}, err
		}
		t.board.PrefersText = text
		return asItIs(t)
	}))
}
