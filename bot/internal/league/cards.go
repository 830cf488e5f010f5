package league

import (
	"reflect"
	"slices"
	"time"

	"clonedrive/storage"
)

// A Card is what a proposal's message has to say.
type Card struct {
	storage.Proposal
	Closed bool // the sandbox is, so it takes no tests, votes or revisions
}

// Card returns a proposal's card, open or not.
func (l Sandbox) Card(guild storage.GuildID, number storage.ProposalNumber) (Card, error) {
	return ask(l.core, guild, func(g *game) (Card, error) { return g.card(number), nil })
}

func (g *game) card(number storage.ProposalNumber) Card {
	p, _ := g.Proposals().Get(number)
	return Card{p, g.server.Sandbox == 0}
}

// moveSandbox opens, moves or, with 0, closes the sandbox.
func (g *game) moveSandbox(channel storage.ChannelID) {
	if (channel == 0) != (g.server.Sandbox == 0) {
		for p := range g.Proposals().All() {
			if p.Decision == "" && p.Message != 0 {
				g.outdate(storage.EditID{Proposal: p.Number})
			}
		}
	}
	g.server.Sandbox = channel
}

// cardsToSend is empty while the sandbox is closed.
func (g *game) cardsToSend() []DueCard {
	if g.server.Sandbox == 0 {
		return nil
	}
	return slices.Collect(dueCards(g.Tx).All())
}

// SendingCard records that a card is about to be sent to a channel, at a real time.
func (l Outbox) SendingCard(guild storage.GuildID, due DueCard, channel storage.ChannelID, at time.Time) (DueCard, error) {
	if due.Channel == channel {
		return due, nil
	}
	due.Channel, due.FirstTry = channel, at.UTC()
	return due, l.update(guild, func(g *game) error {
		dueCards(g.Tx).Put(due)
		return nil
	})
}

// Carded records the message that a card arrived as. Written is what it says, or zero if that is not known.
func (l Outbox) Carded(guild storage.GuildID, due DueCard, message storage.MessageID, written Card) error {
	return l.update(guild, func(g *game) error {
		now := g.card(due.Proposal)
		if now.Number == 0 {
			return nil
		}
		if !reflect.DeepEqual(now, written) {
			g.outdate(storage.EditID{Proposal: now.Number})
		}
		now.Channel, now.Message = due.Channel, message
		g.Proposals().Put(now.Proposal)
		return nil
	})
}

// CardDone records that nothing more is to be sent for a card.
func (l Outbox) CardDone(guild storage.GuildID, number storage.ProposalNumber) error {
	return l.update(guild, func(g *game) error {
		dueCards(g.Tx).Delete(number)
		return nil
	})
}
