package admin

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func skip(r chat.Request) (discord.Reply, error) {
	err := r.League.Skip(r.Caller, agreed(r))
	if d, ok := errors.AsType[doubt](err); ok {
		return d.offerQuestion(r, verbSkip.Button(r.Words.Say("close.skip", "Day", d.Day), discord.Danger, view.Number(d.Day))), nil
	}
	return dayTurned(r, r.Words.Say("status.skipped"), err)
}

func pause(r chat.Request) (discord.Reply, error) {
	err := r.League.Pause(r.Caller, agreed(r))
	if d, ok := errors.AsType[doubt](err); ok {
		return d.offerQuestion(r, verbPause.Button(r.Words.Say("close.pause", "Day", d.Day), discord.Danger, view.Number(d.Day))), nil
	}
	return dayTurned(r, "", err)
}

func resume(r chat.Request) (discord.Reply, error) {
	return dayTurned(r, r.Words.Say("status.resumed"), r.League.Resume(r.Caller))
}

// A doubt is why a day is not closed without asking.
type doubt league.Closing

func (doubt) Error() string { return "the admin has not agreed to close this day" }

// agreed lets a button close only the day that it names, and a command only a day that nobody loses by.
func agreed(r chat.Request) league.Guard {
	return func(c league.Closing) error {
		sure := !c.Played && !c.JustTurned
		if r.Kind == discord.KindComponent {
			sure = c.Day == storage.DayNumber(r.Fields.Count(0))
		}
		if sure {
			return nil
		}
		return doubt(c)
	}
}

func (d doubt) offerQuestion(r chat.Request, yes discord.Button) discord.Reply {
	l := r.Words
	return view.Confirm(l, view.Lines(
		view.When(d.JustTurned || r.Kind == discord.KindComponent, l.Say("close.turned", "Day", d.Day-1)),
		l.Say("close.ask", "Day", d.Day),
		view.When(d.Played, l.Say("close.played", "Winners", d.Winners))), yes)
}

func dayTurned(r chat.Request, done string, err error) (discord.Reply, error) {
	if err != nil {
		return discord.Reply{}, err
	}
	s, err := r.League.Status(r.Caller.Guild)
	return view.With(view.Private(done, dayStatus(r.Words, s), usedUp(r.Words, s.Unplayed)), putBackButtons(r.Words, s.Unplayed)...), err
}

func usedUp(l *words.Language, day storage.DayNumber) string {
	return view.When(day != 0, l.Say("status.used_up", "Day", day))
}

// putBackButtons has one button for all the days that are not 0, or none.
func putBackButtons(l *words.Language, days ...storage.DayNumber) []discord.Button {
	const most = 15 // No more fit in a control's id.
	var fields []string
	for _, day := range days {
		if day != 0 && len(fields) < most {
			fields = append(fields, view.Number(day))
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return []discord.Button{verbPutBack.Button(l.Say("queue.put_back", "Count", len(fields)), discord.Secondary, fields...)}
}

func putBack(r chat.Request) (discord.Reply, error) {
	days := make([]storage.DayNumber, len(r.Fields))
	for i := range days {
		days[i] = storage.DayNumber(r.Fields.Count(i))
	}
	loaded, err := r.League.PutBack(r.Caller, days...)
	return view.Private(loadSummary(r.Words, loaded)), err
}

func repost(r chat.Request) (discord.Reply, error) {
	err := r.League.Repost(r.Caller, storage.MessageID(r.Fields.Number(0)))
	return view.Private(r.Words.Say("status.reposting")), err
}
