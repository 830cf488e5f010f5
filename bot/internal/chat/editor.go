package chat

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
)

// OfferEditor adds to a private reply a personal link to the editor, and the button that fetches the draft from it.
// The caller has checked that the member may have the grant.
func (r Request) OfferEditor(reply discord.Reply, grant session.Grant, fetch view.Verb) (discord.Reply, error) {
	token, err := r.Session.EditorLink(session.Author{Caller: r.Caller, Grant: grant})
	link := discord.Button{Label: r.Words.Say("editor.link"), Icon: "✏️", URL: r.Host.WebURL + "edit/#" + string(token)}
	reply.Content = view.Lines(reply.Content, r.Words.Say("web.link_terms"))
	return view.With(reply, link, fetch.Button(r.Words.Say("editor.fetch"), discord.Primary)), err
}
