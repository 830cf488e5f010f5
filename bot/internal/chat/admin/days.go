package admin

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func skip(r chat.Request) (discord.Reply, error) {
	return turnDay(r, r.League.Days.Skip, r.Words.Say("status.skipped"))
}

func pause(r chat.Request) (discord.Reply, error) { return turnDay(r, r.League.Days.Pause, "") }

func resume(r chat.Request) (discord.Reply, error) {
	return turnDay(r, r.League.Days.Resume, r.Words.Say("status.resumed"))
}

func turnDay(r chat.Request, change func(league.Caller) error, done string) (discord.Reply, error) {
	if err := change(r.Caller); err != nil {
		return discord.Reply{}, err
	}
	s, err := r.League.Servers.Status(r.Caller.Guild)
	return view.With(view.Private(done, dayStatus(r.Words, s), usedUp(r.Words, s.Unplayed)), putBackButtons(r.Words, s.Unplayed)...), err
}

func usedUp(l *words.Language, day storage.DayNumber) string {
	return view.When(day != 0, l.Say("status.used_up", "Day", day))
}

// putBackButtons has one button for all the days that are not 0, or none.
func putBackButtons(l *words.Language, days ...storage.DayNumber) []discord.Button {
	const most = 15 // which fit in an id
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
	loaded, err := r.League.Queue.PutBack(r.Caller, days...)
	return view.Private(loadSummary(r.Words, loaded, true)), err
}

func repost(r chat.Request) (discord.Reply, error) {
	err := r.League.Servers.Repost(r.Caller, storage.MessageID(r.Fields.Number(0)))
	return view.Private(r.Words.Say("status.reposting")), err
}
