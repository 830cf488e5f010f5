package chat

import (
	"cmp"
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A Request is what a member asked for, with all that answering it takes.
type Request struct {
	*discord.Request
	*Services
	Ctx    context.Context
	Caller league.Caller
	Words  *words.Language
	// Verb and Fields come from the id of the control that was used.
	Verb   view.Verb
	Fields view.Fields

	channelLanguage storage.Locale // channelLanguage is empty unless an admin has chosen one.
}

// Owned reports whether the control's first field names the player who used it.
func (r Request) Owned() bool { return r.Fields.Number(0) == uint64(r.Caller.Player) }

// ChannelWords is the language of what the whole channel sees. In a DM that is the player's.
func (r Request) ChannelWords() *words.Language {
	return r.Catalogue.For(words.Locale(cmp.Or(string(r.channelLanguage), r.GuildLocale, r.Locale)))
}

// WordsFor is the language of a reply that may be public.
func (r Request) WordsFor(public bool) *words.Language {
	if public && !r.From.TimedOut {
		return r.ChannelWords()
	}
	return r.Words
}

// Typed tries typed moves as they are and, if they hold an unknown word, in the words of each language, the player's first.
func (r Request) Typed(moves string, try func(moves string) error) error {
	unknown := func(err error) bool {
		bad, ok := errors.AsType[*engine.MoveError](err)
		if ok {
			kind, _ := bad.Kind()
			ok = kind == "unknown"
		}
		return ok
	}
	first := try(moves)
	if !unknown(first) {
		return first
	}
	for i, l := range append([]*words.Language{r.Words}, r.Catalogue.All()...) {
		if english := l.Moves(moves); !l.IsEnglish() && english != words.Fold(moves) {
			err := try(english)
			if !unknown(err) {
				return err
			}
			if i == 0 { // This error names the word that the player's language lacks too.
				first = err
			}
		}
	}
	return first
}

// Work runs a slow job in the pool, and meanwhile lets the player's other
// requests by. The job must not call the league.
func Work[T any](r Request, job func(*pool.Turn) (T, error)) (made T, err error) {
	r.Yield()
	err = r.Pool.Do(r.Ctx, r.Caller.Ticket(), func(turn *pool.Turn) (err error) {
		made, err = job(turn)
		return err
	})
	return made, err
}

// Draw is [Work] for a picture that a reply can do without. It returns nil if the pool is too busy to
// begin at once, and it keeps the player's later requests waiting, since they come after this one.
func Draw(r Request, draw func() discord.File) (picture *discord.File) {
	const patience = 400 * time.Millisecond
	ctx, cancel := context.WithTimeout(r.Ctx, patience)
	defer cancel()
	_ = r.Pool.Do(ctx, r.Caller.Ticket(), func(*pool.Turn) error { // A job that did not run drew nothing.
		picture = new(draw())
		return nil
	})
	return picture
}

// Download fetches a set file.
func (r Request) Download(file discord.Attachment) ([]byte, error) {
	data, err := r.Discord.Download(r.Ctx, file, puzzles.MaxFileSize)
	switch {
	case errors.Is(err, discord.ErrTooLarge):
		return nil, league.Refuse("file_too_large")
	case err != nil:
		r.Log.Warn("cannot download a set", "guild", r.Guild, "error", err)
		return nil, league.Refuse("download_failed")
	}
	return data, nil
}

// answer runs a handler. A member who is timed out says nothing in public, through the bot either.
func (r Request) answer(handle Handler) discord.Reply {
	reply, err := handle(r)
	if err != nil {
		return r.Explain(err)
	}
	reply.Public = reply.Public && !r.From.TimedOut
	return reply
}

// Speaking guards a handler that posts for a member.
func Speaking(handle Handler) Handler {
	return func(r Request) (discord.Reply, error) {
		if r.From.TimedOut {
			return discord.Reply{}, league.Refuse("timed_out")
		}
		return handle(r)
	}
}

// Explain turns an error into the reply that the member should get.
func (r Request) Explain(err error) discord.Reply {
	l := r.Words
	if errors.Is(err, pool.ErrBusy) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		err = league.Refuse("busy")
	}
	if refusal, ok := errors.AsType[*league.Refusal](err); ok {
		reply := view.Private(l.Say("refusal."+refusal.Kind, refusal.Args...))
		switch {
		case errors.Is(err, ErrStale):
			return view.With(reply, view.TodayButton(l, discord.Success))
		case refusal.Kind == "would_mark" && r.Kind == discord.KindComponent && len(r.Values) == 0: // Once warned, the same tap goes through.
			return view.Confirm(l, reply.Content, discord.Button{ID: r.Verb.ID(r.Fields...), Label: l.Say("confirm.go_on"), Style: discord.Danger})
		}
		return reply
	}
	if bad, ok := errors.AsType[*engine.MoveError](err); ok {
		return view.Private(view.Mistake(l, bad), l.Say("typing.free"))
	}
	r.Log.Error("request failed", "request", r.Name, "guild", r.Guild, "error", err)
	if errors.Is(err, storage.ErrDamaged) {
		return view.Private(l.Say("failure.damaged"))
	}
	if errors.Is(err, storage.ErrNotSaved) {
		return view.Private(l.Say("failure.not_saved"))
	}
	return view.Private(l.Say("failure.unknown"))
}

// tellOfBounce adds to a private reply that closed DMs switched the player's reminder off.
func (r Request) tellOfBounce(reply *discord.Reply) {
	if reply.Public || reply.Form != nil {
		return
	}
	key := "remind.bounced"
	if r.Name == "remind" {
		key = "remind.bounced_last"
	}
	reply.Embeds = append(reply.Embeds, view.Embed(r.Words.Say(key))...)
	if err := r.Reminders.ToldOfBounce(r.Caller); err != nil {
		r.Log.Error("cannot record a notice", "guild", r.Guild, "error", err)
	}
}

// questionLife is how long a button that deletes works, so that a stray tap on an old message deletes nothing.
const questionLife = 15 * time.Minute

// Offered writes the field that [Request.Expired] reads.
func (r Request) Offered() string { return view.Number(uint64(r.Now().Unix())) }

// Expired reports whether the question that a button answers is too old.
func (r Request) Expired(field int) bool {
	offered := time.Unix(int64(r.Fields.Number(field)), 0)
	return r.Now().Sub(offered).Abs() > questionLife
}
