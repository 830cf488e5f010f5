package play

import (
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// defaultLevel is the easiest with pieces.
const defaultLevel = 2

func puzzle(r chat.Request) (discord.Reply, error) {
	n, _ := r.Int("number")
	var advice string
	if r.Caller.Outside() && r.Place == discord.InServer && r.From.Manager { // This may be who has just added the bot.
		advice = setupAdvice(r)
	}
	return Open(r, session.OnDay(storage.DayNumber(n)), advice)
}

func open(r chat.Request, source session.Source) (discord.Reply, error) { return Open(r, source) }

// Open shows the caller a board with their last route on it, with notes under its map.
func Open(r chat.Request, source session.Source, notes ...string) (discord.Reply, error) {
	opening, err := r.Session.Open(r.Caller, source)
	if err != nil {
		return discord.Reply{}, err
	}
	if opening.Skipped {
		notes = append(notes, r.Words.Say("board.lesson_skipped"))
	}
	if opening.CameAlong {
		notes = append(notes, view.CameAlong(r.Words, opening.Outside), view.When(opening.Outside, r.Words.Say("board.how_to_leave")))
	}
	b := view.FreshBoard(r.Caller.Player, opening.Board)
	b.Opened, b.LastToReview = true, opening.LastToReview
	b.Decisions = resume(opening)
	if r.Host.WebURL != "" {
		if b.Link, err = personalLink(r, b.Source); err != nil { // The chat board stands without it.
			r.Log.Warn("cannot make a personal link", "guild", r.Guild, "error", err)
			b.Link = ""
		}
	}
	return showBoard(r, b, notes...)
}

// resume goes back to the player's last choice, or to the end if they have seen that plan win.
func resume(o session.Opening) board.Decisions {
	run := engine.Replay(o.Drive, o.Plan)
	if run.Won() && (o.Best != nil && o.Best.Time == run.Time() || o.Unsent != nil && o.Unsent.Time() == run.Time()) {
		return board.Of(run)
	}
	return board.Resume(run)
}

func pickLesson(r chat.Request) (discord.Reply, error) {
	source, ok := session.ParseSource(strings.Join(r.Values, ""))
	if !ok {
		return discord.Reply{}, chat.ErrStale
	}
	return Open(r, source)
}

func practice(r chat.Request) (discord.Reply, error) {
	level, ok := r.Int("level")
	if !ok {
		level = defaultLevel
	}
	return deal(r, level)
}

func dealAnother(r chat.Request) (discord.Reply, error) { return deal(r, r.Fields.Count(0)) }

func deal(r chat.Request, level int) (discord.Reply, error) {
	r.Yield()
	source, err := r.Session.Deal(r.Ctx, r.Caller, puzzles.Level(level))
	if err != nil {
		return discord.Reply{}, err
	}
	return Open(r, source)
}

func describe(r chat.Request, seat session.Seat) (discord.Reply, error) {
	b, err := r.Session.Look(seat)
	if err != nil {
		return discord.Reply{}, err
	}
	floors := strings.Split(render.Words(r.Words.Say).Describe(b.Drive), "\n")
	return view.Private(append([]string{view.Title(r.Words, b)}, floors...)...), nil
}
