package play

import (
	"errors"
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

const (
	// mostState leaves room in a form's id for the verb, owner, source and hints.
	mostState = 44
	// keptMark starts the name of a state that was too long, and is stored instead.
	keptMark = "~"
)

// seated makes a handler for a control that carries a seat.
func seated(handle func(chat.Request, view.Seat) (discord.Reply, error)) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		s, err := seatOf(r)
		// The day may have turned during a lesson.
		if refusal, ok := errors.AsType[*league.Refusal](err); ok && refusal.Kind == "drive_like_today" {
			if source, _ := r.Fields.Source(1); source.Origin == league.FromTutorial {
				return openLesson(r, source.Number)
			}
		}
		if err != nil {
			return discord.Reply{}, err
		}
		return handle(r, s)
	}
}

// stageOf finds the drive that a field of the control names.
func stageOf(r chat.Request, field int) (league.Stage, error) {
	source, ok := r.Fields.Source(field)
	if !ok {
		return league.Stage{}, chat.ErrStale
	}
	return r.League.Play.Stage(r.Caller, source)
}

// seatOf reads what [view.Seat.Fields] wrote.
func seatOf(r chat.Request) (view.Seat, error) {
	if !r.Owned() {
		return view.Seat{}, league.Refuse("borrowed_board")
	}
	stage, err := stageOf(r, 1)
	if err != nil {
		return view.Seat{}, err
	}
	state := r.Fields.Text(2)
	if name, kept := strings.CutPrefix(state, keptMark); kept {
		order, _ := strconv.ParseUint(name, 36, 64)
		if state, err = r.League.Play.KeptBoard(r.Caller, storage.Order(order)); err != nil {
			return view.Seat{}, err
		}
	}
	opened, ok := board.Open(stage.Puzzle.Drive, state)
	if !ok {
		return view.Seat{}, chat.ErrStale
	}
	s := view.Seat{Stage: stage, Owner: r.Caller.Player, Board: opened, Hints: stage.Result.Hints}
	if stage.Terms.Hints == league.FreeHints { // otherwise only the record says which were paid for
		s.Hints = max(s.Hints, r.Fields.Count(3))
	}
	return s, nil
}

// shortState returns a board's state as it fits in an id.
func shortState(r chat.Request, state string) (string, error) {
	if len(state) <= mostState {
		return state, nil
	}
	order, err := r.League.Play.KeepBoard(r.Caller, state)
	return keptMark + view.Number(order), err
}

func showBoard(r chat.Request, s view.Seat, notes ...string) (_ discord.Reply, err error) {
	if s.State, err = shortState(r, s.Board.State()); err != nil {
		return discord.Reply{}, err
	}
	return pictured(r, s, func(s view.Seat) (discord.Reply, error) { return view.Board(r.Words, s, notes...) })
}

// pictured writes a board with its picture, unless the player prefers text or the pool is busy.
func pictured(r chat.Request, s view.Seat, write func(view.Seat) (discord.Reply, error)) (discord.Reply, error) {
	text, err := write(s)
	if err != nil || s.Text {
		return text, err
	}
	if s.Picture = chat.Draw(r, func() discord.File { return view.BoardPicture(r.Words, s.Board) }); s.Picture == nil {
		return text, nil
	}
	reply, err := write(s)
	reply.Instead = &text.Message
	return reply, err
}
