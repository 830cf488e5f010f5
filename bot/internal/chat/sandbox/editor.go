package sandbox

import (
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
)

// drawOrType offers the editor beside the form, which can hold no link.
func drawOrType(r chat.Request) (discord.Reply, error) {
	grant := session.ForAProposal
	if r.From.Manager {
		grant = session.ForAnAdminsProposal
	}
	reply, err := r.OfferEditor(view.Private(r.Words.Say("editor.draw_or_type")), grant, verbFetch)
	return view.With(reply, verbRedraft.Button(r.Words.Say("editor.type"), discord.Secondary, "0")), err
}

// askToPropose shows what the editor has sent. Only this answer, and never the page, proposes it.
func askToPropose(r chat.Request) (discord.Reply, error) {
	draft, err := r.Session.HandedIn(r.Caller, false, "")
	if err != nil {
		return discord.Reply{}, err
	}
	set, err := puzzles.Read("", draft.File) // It is one puzzle, which is quickly read.
	if err != nil {
		return discord.Reply{}, err
	}
	l, p := r.Words, set.Puzzles[0]
	question := view.Lines(l.Say("editor.ask_propose"), view.When(p.Title != "", view.Bold(discord.Escape(p.Title))), discord.Fence(strings.Join(p.Drive.Rows(), "\n")))
	return view.Confirm(l, question, verbProposeDraft.Button(l.Say("editor.propose"), discord.Success, "0", draft.Seal)), nil
}

func proposeDraft(r chat.Request) (discord.Reply, error) {
	draft, err := r.Session.HandedIn(r.Caller, false, r.Fields.Text(1))
	if err != nil {
		return discord.Reply{}, err
	}
	return proposeFile(r, "", draft.File)
}
