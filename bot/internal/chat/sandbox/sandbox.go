// Package sandbox is the feature of players' own puzzles: proposing, testing, voting and deciding.
package sandbox

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// The verbs that only this feature writes, with their fields.
const (
	verbCard     view.Verb = "card"
	verbDraft    view.Verb = "draft"    // Its id holds: proposal, or 0 for a new one.
	verbRedraft  view.Verb = "redraft"  // Its field is the proposal, or 0 for a new one.
	verbDeclined view.Verb = "declined" // Its id holds: proposal, revision.

	verbFetch        view.Verb = "fetchdraft"
	verbProposeDraft view.Verb = "proposedraft" // Its fields are 0, for a new proposal, and the draft's seal.
)

// An Opener shows the caller a fresh board, with notes under its map.
type Opener func(r chat.Request, source session.Source, notes ...string) (discord.Reply, error)

// Register adds the feature to a router.
func (open Opener) Register(rt *chat.Router) {
	rt.Commands(chat.Command{Name: "sandbox", Subcommands: []chat.Command{
		{Name: "propose", Handle: chat.Speaking(propose), Options: []discord.Option{{Name: "file", Type: discord.AttachmentOption}}},
		{Name: "list", Handle: list},
	}})
	var refused drafts
	rt.Control(verbDraft, chat.Speaking(refused.send))
	rt.Control(verbRedraft, refused.edit)
	rt.Control(verbFetch, askToPropose)
	rt.Control(verbProposeDraft, chat.Speaking(chat.InPlace(proposeDraft)))
	rt.Control(verbCard, showCard)
	rt.Control(view.Playtest, open.playtest)
	rt.Control(view.VoteUp, voting(+1, "sandbox.voted_up"))
	rt.Control(view.VoteDown, voting(-1, "sandbox.voted_down"))
	rt.Control(view.Revise, revise)
	rt.Control(view.Withdraw, withdraw)
	rt.Control(view.Promote, chat.AdminOnly(ruling(storage.Promoted, "sandbox.promoted")))
	rt.Control(view.Decline, chat.AdminOnly(askToDecline))
	rt.Control(verbDeclined, chat.AdminOnly(chat.InPlace(ruling(storage.Declined, "sandbox.declined"))))
	rt.Control(view.OwnMap, ownMap)
}

// proposalOf reads the first field of the control.
func proposalOf(r chat.Request) storage.ProposalNumber {
	return storage.ProposalNumber(r.Fields.Count(0))
}
