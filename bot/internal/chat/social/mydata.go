package social

import (
	"slices"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// exportOwn answers with a file, or where that did not arrive, with a direct message.
func exportOwn(r chat.Request) (discord.Reply, error) {
	dossier, err := r.League.Dossier(r.Caller)
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := dossierFile(r.Words, dossier)
	byDM := r.Verb == verbSendData
	if dossier.HasLogins() && !byDM {
		reply = view.With(reply, verbSignOut.Button(r.Words.Say("web.sign_out_all"), discord.Secondary))
	}
	if err != nil || !byDM {
		reply.Instead = new(view.With(view.Private(r.Words.Say("mydata.no_uploads")), verbSendData.Button(r.Words.Say("mydata.send"), discord.Primary)).Message)
		return reply, err
	}
	if err := r.Discord.DM(r.Ctx, r.From.ID, reply.Message, discord.Nonce(r.ID)); err != nil {
		r.Log.Warn("cannot send a player their data", "guild", r.Guild, "error", err)
		return discord.Reply{}, league.Refuse("data_not_sent")
	}
	return view.Private(r.Words.Say("mydata.sent")), nil
}

func signOut(r chat.Request) (discord.Reply, error) {
	return view.Private(r.Words.Say("web.signed_out")), r.Session.SignOut(r.Caller)
}

func dossierFile(l *words.Language, dossier league.Dossier) (discord.Reply, error) {
	if len(dossier) == 0 {
		return view.Private(l.Say("mydata.nothing")), nil
	}
	if dossier.IsDeletion() {
		return view.Private(l.Say("mydata.nothing"), l.Say("mydata.kept_hash")), nil
	}
	data, err := dossierJSON(l, dossier)
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Attach(l, view.Private(l.Say("mydata.everything")),
		discord.File{Name: "mydata.json", Alt: l.Say("mydata.alt"), Data: data})
}

func askToForget(r chat.Request) (discord.Reply, error) { return forgetQuestion(r, ""), nil }

// everywhere is the field of the button that reaches every server.
const everywhere = 1

func forgetQuestion(r chat.Request, note string) discord.Reply {
	l := r.Words
	question := l.Say("mydata.ask")
	if r.Caller.Outside() {
		question = l.Say("mydata.ask_own")
	}
	owner := view.Number(r.Caller.Player)
	return view.Confirm(l, view.Lines(note, question, l.Say("mydata.ask_everywhere"), l.Say("mydata.ask_terms")),
		verbForget.Button(l.Say("mydata.delete"), discord.Danger, owner, r.Offered()),
		verbForget.Button(l.Say("mydata.delete_everywhere"), discord.Danger, owner, r.Offered(), view.Number(everywhere)))
}

func forget(r chat.Request) (discord.Reply, error) {
	l := r.Words
	if !r.Owned() {
		return discord.Reply{}, chat.ErrStale
	}
	if r.Expired(1) {
		return forgetQuestion(r, l.Say("mydata.expired")), nil
	}
	r.Yield()
	if r.Fields.Number(2) == everywhere {
		left, err := r.League.ForgetEverywhere(r.Ctx, r.Caller.Player)
		return forgotten(l, left, view.When(left.Damage == nil, l.Say("mydata.deleted_everywhere"))), err
	}
	left, err := r.League.Forget(r.Ctx, r.Caller)
	own := left.Damage == nil && (r.Caller.Outside() || slices.Contains(left.Held, storage.PersonalScope))
	return forgotten(l, left, view.Lines(view.When(!r.Caller.Outside(), l.Say("mydata.deleted")), view.When(own, l.Say("mydata.deleted_own")))), err
}

// forgotten tells what a deletion has done, and what it has left.
func forgotten(l *words.Language, left league.Forgetting, done string) discord.Reply {
	return view.Private(done, view.When(left.Damage != nil, l.Say("mydata.partly")),
		view.When(left.Unscored, l.Say("mydata.unscored")), view.When(left.SawAhead, l.Say("mydata.saw_ahead")),
		view.When(left.Unranked, l.Say("mydata.unranked")), view.When(len(left.Held) > 0, l.Say("mydata.kept_hash")))
}
