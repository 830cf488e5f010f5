package play

import (
	"errors"
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/storage"
)

const (
	// longestState leaves room in a form's id for the verb, owner, source and hints.
	longestState = 44
	// storedMark starts the name of a state that was too long, and is stored instead.
	storedMark = "~"
)

// A tap is the use of a control on a board.
type tap struct {
	chat.Request
	seat  session.Seat
	board view.ChatBoard
}

// moves are those on the board that was tapped.
func (t tap) moves() engine.Moves { return t.board.Decisions.Run().Moves() }

// onBoard makes a handler for a control whose id holds a board.
func onBoard(handle func(tap) (discord.Reply, error)) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		t, err := readTap(r)
		// The day may have turned during a lesson, and opening it again leads to the next.
		if refusal, ok := errors.AsType[*league.Refusal](err); ok && refusal.Kind == "drive_like_today" {
			return Open(r, t.seat.Source)
		}
		if err != nil {
			return discord.Reply{}, err
		}
		return handle(t)
	}
}

// onDrive makes a handler for a control whose id names only a drive.
func onDrive(handle func(chat.Request, session.Seat) (discord.Reply, error)) chat.Handler {
	return chat.OnSource(func(r chat.Request, source session.Source) (discord.Reply, error) {
		return handle(r, session.Seat{Caller: r.Caller, Source: source})
	})
}

// readTap reads what [view.ChatBoard.Fields] wrote.
func readTap(r chat.Request) (t tap, err error) {
	source, ok := r.Fields.Source(1)
	switch {
	case !r.Owned():
		return t, league.Refuse("borrowed_board")
	case !ok:
		return t, chat.ErrStale
	}
	t = tap{Request: r, seat: session.Seat{Caller: r.Caller, Source: source, Hints: r.Fields.Count(3)}}
	t.board.Owner = r.Caller.Player
	if t.board.Board, err = r.Session.Look(t.seat); err != nil {
		return t, err
	}
	state, err := fullState(r, r.Fields.Text(2))
	if err != nil {
		return t, err
	}
	if t.board.Decisions, ok = board.Open(t.board.Drive, state); !ok {
		return t, chat.ErrStale
	}
	return t, nil
}

// shortState returns a board's state as it fits in an id.
func shortState(r chat.Request, state string) (string, error) {
	if len(state) <= longestState {
		return state, nil
	}
	name, err := r.Session.SaveState(r.Caller, state)
	return storedMark + view.Number(name), err
}

// fullState undoes [shortState].
func fullState(r chat.Request, short string) (string, error) {
	name, stored := strings.CutPrefix(short, storedMark)
	if !stored {
		return short, nil
	}
	order, _ := strconv.ParseUint(name, 36, 64)
	return r.Session.SavedState(r.Caller, storage.Order(order))
}

// boardAfter returns the board at the end of a run, for the buttons that look back on it.
func boardAfter(r chat.Request, b session.Board, run engine.Run) (view.ChatBoard, error) {
	state, err := shortState(r, board.StateAfter(run))
	return view.ChatBoard{Board: b, Owner: r.Caller.Player, State: state}, err
}

func showBoard(r chat.Request, b view.ChatBoard, notes ...string) (discord.Reply, error) {
	return pictured(r, b, func(b view.ChatBoard) discord.Reply { return view.Board(r.Words, b, notes...) })
}

// pictured writes a board with its picture, unless the player prefers text or the pool is busy.
func pictured(r chat.Request, b view.ChatBoard, write func(view.ChatBoard) discord.Reply) (_ discord.Reply, err error) {
	if b.State, err = shortState(r, b.Decisions.State()); err != nil {
		return discord.Reply{}, err
	}
	b.Web, b.Lessons = r.Host.WebURL != "", r.Session.Offer(r.Caller, b.Board)
	text := write(b)
	if !b.PrefersText {
		b.Picture = chat.Draw(r, func() discord.File { return view.BoardPicture(r.Words, b.Decisions, b.Hints.Moves) })
	}
	if b.Picture == nil {
		return text, nil
	}
	reply := write(b)
	reply.Instead = &text.Message
	return reply, nil
}

// illustrated returns a reply with its picture, or the reply in text if that is wanted or the pool is busy.
func illustrated(r chat.Request, wantsText bool, text, beside discord.Reply, draw func() discord.File) discord.Reply {
	if wantsText {
		return text
	}
	picture := chat.Draw(r, draw)
	if picture == nil {
		return text
	}
	beside.Files, beside.Instead = []discord.File{*picture}, &text.Message
	return beside
}
