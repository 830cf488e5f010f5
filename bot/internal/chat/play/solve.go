package play

import (
	"errors"
	"fmt"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

func solve(r chat.Request) (discord.Reply, error) {
	if wanted, _ := r.Bool("preview"); wanted {
		return previewToday(r)
	}
	typed, _ := r.Text("moves")
	var out session.Outcome
	err := r.Typed(typed, func(typed string) (err error) {
		out, err = r.Session.SubmitTyped(r.Caller, session.OnDay(0), typed)
		return err
	})
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(r, out, true), nil
}

func previewToday(r chat.Request) (discord.Reply, error) {
	typed, _ := r.Text("moves")
	opening, err := r.Session.Open(r.Caller, r.Session.TypedFor(r.Caller, typed))
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := preview(tap{r, session.Seat{Caller: r.Caller, Source: opening.Source}, view.FreshBoard(r.Caller.Player, opening.Board)})
	if opening.CameAlong {
		reply.Embeds = append(reply.Embeds, view.Embed(view.CameAlong(r.Words, opening.Outside))...)
	}
	return reply, err
}

func submitBoard(t tap) (discord.Reply, error) {
	out, err := t.Session.Submit(t.Caller, t.seat.Source, t.moves())
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(t.Request, out, t.board.Typed), nil
}

func submitUnsent(t tap) (discord.Reply, error) {
	out, err := t.Session.SubmitUnsent(t.Caller, t.seat.Source)
	switch {
	case errors.Is(err, session.ErrNoRun):
		return asItIs(t)
	case err != nil:
		return discord.Reply{}, err
	}
	return verdict(t.Request, out, t.board.Typed), nil
}

// verdict answers a submission. Typed moves get the map in text, which spares a rush of them the drawing.
func verdict(r chat.Request, out session.Outcome, typed bool) discord.Reply {
	l := r.Words
	var finish string
	var follows []discord.Button
	if out.Finish != (session.Finish{}) {
		finish, follows = view.Finish(l, out.Finish, r.Caller.Player)
	}
	var rows []discord.Row
	switch b, err := boardAfter(r, out.Board, out.Run); {
	case err != nil: // The verdict stands without its buttons.
		r.Log.Warn("cannot keep a board", "guild", r.Guild, "error", err)
	case finish != "":
		rows = []discord.Row{view.Row(append(follows, view.ReplayButtons(l, b)[0])...)}
	default:
		rows = []discord.Row{view.Row(nextSteps(l, out, offersReminder(r, out))...), view.Row(sameDrive(l, out, b)...)}
	}
	notation, said := typed || out.PrefersText, view.Lines(outcome(l, out, friends(r, out)), finish)
	text := view.Private(view.Title(l, out.Board), view.When(notation, l.Say("solve.read", "Moves", view.MovesCode(out.Moves))), discord.Fence(render.Route(out.Run)), said)
	text.Rows = rows
	if notation {
		return text
	}
	beside := view.Private(view.Title(l, out.Board), said)
	beside.Rows = rows
	return illustrated(r, false, text, beside, func() discord.File { return view.RoutePicture(l, out.Run) })
}

// friends lists the places of the day's best few and the player, who is not alone. The verdict stands without them.
func friends(r chat.Request, out session.Outcome) string {
	const crowd = 100 // Among more winners the best few are strangers, and the rank says enough.
	if out.Score == nil || out.Score.Winners < 2 || out.Score.Winners > crowd {
		return ""
	}
	all, err := r.Session.Friends(r.Caller, storage.DayNumber(out.Source.Number))
	if err != nil {
		r.Log.Warn("cannot list a day's winners", "guild", r.Guild, "error", err)
	}
	var places []string
	for _, f := range all {
		place := fmt.Sprint(f.Rank, "\\. ", view.PlayerName(r.Words, f.Name), " ", f.Points)
		if f.Own {
			place = view.Bold(place)
		}
		places = append(places, place)
	}
	return view.When(len(places) > 0, "🏁 "+view.Dotted(places...))
}

// offersReminder reports whether the run won a server's day, for a player who has no reminder there.
func offersReminder(r chat.Request, out session.Outcome) bool {
	if out.Score == nil || out.Outside {
		return false
	}
	on, err := r.Reminders.IsOn(r.Caller)
	return err == nil && !on
}
