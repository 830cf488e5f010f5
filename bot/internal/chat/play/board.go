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

// deciders are the changes that a board's controls make.
var deciders = map[view.Verb]func(board.Decisions, chat.Request) board.Decisions{
	view.Carry: carryOn, view.Turn: turn, view.TurnAt: acting(engine.Block), view.Build: acting(engine.Elevator), view.BuildAt: acting(engine.Elevator),
	view.Undo: undo, view.Reset: reset, view.Again: again,
}

// deciding makes a handler of a change to the board.
func deciding(decide func(board.Decisions, chat.Request) board.Decisions) chat.Handler {
	return chat.InPlace(onBoard(func(t tap) (discord.Reply, error) {
		t.board.Decisions = decide(t.board.Decisions, t.Request)
		return showDecided(t)
	}))
}

// showDecided shows a board that the player has just changed, once the session has noted their plan.
// Nothing is at stake in a lesson, so its win needs no Submit.
func showDecided(t tap, notes ...string) (_ discord.Reply, err error) {
	if t.board.Source.Origin == session.FromTutorial && t.board.Decisions.Game().Won() {
		return submitBoard(t)
	}
	t.board.Board, err = t.Session.Decide(t.seat, session.Plan{Moves: t.moves(), Ended: t.board.Decisions.Game().Over()})
	if err != nil {
		return discord.Reply{}, err
	}
	return showBoard(t.Request, t.board, notes...)
}

func carryOn(b board.Decisions, _ chat.Request) board.Decisions { return b.CarryOn() }
func undo(b board.Decisions, _ chat.Request) board.Decisions    { return b.Undo() }
func reset(b board.Decisions, _ chat.Request) board.Decisions   { return board.New(b.Game().Drive()) }

func again(b board.Decisions, _ chat.Request) board.Decisions {
	return board.Of(engine.Replay(b.Game().Drive(), b.Run().Moves()))
}

func turn(b board.Decisions, _ chat.Request) board.Decisions {
	spot, _, found := b.Turn()
	if !found {
		return b
	}
	return b.Act(spot.Waits, engine.Block)
}

// acting acts at once, or at the spot picked from a menu.
func acting(a engine.Action) func(board.Decisions, chat.Request) board.Decisions {
	return func(b board.Decisions, r chat.Request) board.Decisions {
		value, walking := strings.CutPrefix(strings.Join(r.Values, ""), view.WalkMark)
		waits, _ := strconv.Atoi(value)
		if walking {
			return b.Do(waits-1, engine.Wait)
		}
		return b.Act(waits, a)
	}
}

// keptFilms is small, since the longest run's film has 5 MB.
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

func more(t tap) (_ discord.Reply, err error) {
	t.board.More = true
	if t.board.LastToReview, err = t.Session.LastToReview(t.seat); err != nil {
		return discord.Reply{}, err
	}
	return asItIs(t)
}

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
