package sandbox

import (
	"reflect"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A Card is what a proposal's message has to say.
type Card struct {
	storage.Proposal
	Closed bool // Closed says that the sandbox is closed, so it takes no tests, votes or revisions.
}

// Card returns a proposal's card, open or not.
func (sb *Sandbox) Card(guild storage.GuildID, number storage.ProposalNumber) (Card, error) {
	return league.Answer(sb.actions.View, guild, func(g game) (Card, error) { return g.card(number), nil })
}

func (g game) card(number storage.ProposalNumber) Card {
	p, _ := g.Proposals().Get(number)
	return Card{p, g.Server().Sandbox == 0}
}

// OnSetup has the cards of the open proposals edited when the sandbox opens or closes.
func (g game) OnSetup(before storage.Server) {
	if (before.Sandbox == 0) == (g.Server().Sandbox == 0) {
		return
	}
	for p := range g.Proposals().All() {
		if p.Decision == "" && p.Message != 0 {
			g.Outdate(storage.EditID{Proposal: p.Number})
		}
	}
}

// OnAgenda says where the cards are that need editing and, unless the sandbox is closed, lists those to send.
func (g game) OnAgenda(a *league.Agenda) {
	for i, edit := range a.Edits {
		if p, ok := g.Proposals().Get(edit.Proposal); ok {
			a.Edits[i].Channel, a.Edits[i].Message = p.Channel, p.Message
		}
	}
	if g.Server().Sandbox != 0 {
		a.Cards = slices.Collect(g.DueCards().All())
	}
}

// SendingCard records that a card is about to be sent to a channel, at a real time.
func (sb *Sandbox) SendingCard(guild storage.GuildID, due storage.DueCard, channel storage.ChannelID, at time.Time) (storage.DueCard, error) {
	if due.Channel == channel {
		return due, nil
	}
	due.Channel, due.FirstTry = channel, at.UTC()
	return due, sb.actions.Update(guild, func(g game) error {
		g.DueCards().Put(due)
		return nil
	})
}

// Carded records the message that a card arrived as. Written is what it says, or zero if that is not known.
func (sb *Sandbox) Carded(guild storage.GuildID, due storage.DueCard, message storage.MessageID, written Card) error {
	return sb.actions.Update(guild, func(g game) error {
		now := g.card(due.Proposal)
		if now.Number == 0 {
			return nil
		}
		if !reflect.DeepEqual(now, written) {
			g.Outdate(storage.EditID{Proposal: now.Number})
		}
		now.Channel, now.Message = due.Channel, message
		g.Proposals().Put(now.Proposal)
		return nil
	})
}

// CardDone records that nothing more is to be sent for a card.
func (sb *Sandbox) CardDone(guild storage.GuildID, number storage.ProposalNumber) error {
	return sb.actions.Update(guild, func(g game) error {
		g.DueCards().Delete(number)
		return nil
	})
}
