package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
)

// personalLink returns an address that opens a drive in the caller's browser, and only a private reply may hold.
// Its secret is in the fragment, which browsers send to no server and no log.
func personalLink(r chat.Request, source session.Source) (string, error) {
	token, err := r.Session.Link(r.Caller, source)
	return r.Host.WebURL + "#" + string(token), err
}

// newLink answers a board whose own link has given way to a plain button.
func newLink(r chat.Request, source session.Source) (discord.Reply, error) {
	if r.Host.WebURL == "" {
		return discord.Reply{}, chat.ErrStale
	}
	link, err := personalLink(r, source)
	return view.With(view.Private(r.Words.Say("web.link_terms")), view.LinkButton(r.Words, link)), err
}
