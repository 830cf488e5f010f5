package scheduler

import (
	"context"
	"errors"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// sendCards posts the cards of new proposals, and starts their threads.
func (s *server) sendCards(ctx context.Context, agenda league.Agenda) {
	sandbox := agenda.Server.Sandbox
	if sandbox != s.lastSandbox {
		s.lastSandbox = sandbox
		s.retryAfter(postingCards, 0)
	}
	for _, due := range agenda.Cards {
		s.try(postingCards, func() error { return s.sendCard(ctx, sandbox, due) })
	}
}

func (s *server) sendCard(ctx context.Context, sandbox storage.ChannelID, due storage.DueCard) error {
	card, err := s.Sandbox.Card(s.guild, due.Proposal)
	if err == nil && card.Message == 0 && (card.Decision != storage.Withdrawn || due.Channel != 0) {
		card.Channel = sandbox
		card.Channel, card.Message, err = s.postCard(ctx, card, due)
	}
	if errors.Is(err, discord.ErrInvalid) {
		s.Log.Warn("Discord refuses even a plain card; /sandbox list has its proposal", "error", err)
	} else if err != nil {
		return err
	}
	if card.Message != 0 && card.Decision == "" {
		name := view.Dotted(s.words().Say("card.thread", "Number", card.Number), card.Puzzle.Title)
		err := s.Discord.StartThread(ctx, discord.ChannelID(card.Channel), discord.MessageID(card.Message), name)
		if err := s.unlessHopeless(err, "a card stays without its thread"); err != nil {
			return err
		}
	}
	return s.Sandbox.CardDone(s.guild, due.Proposal)
}

// postCard returns where the card is, which is an earlier sandbox if a try there got through.
func (s *server) postCard(ctx context.Context, card sandbox.Card, due storage.DueCard) (storage.ChannelID, storage.MessageID, error) {
	triedBefore := due.Channel != 0
	message, err := s.sendOnce(ctx, outgoing{
		marker:  view.CardMarker(card.Number),
		channel: card.Channel,
		earlier: attempt{due.Channel, due.FirstTry},
		compose: func() (full, plain discord.Message, err error) {
			l := s.words()
			return view.Card(l, card), view.PlainCard(l, card), nil
		},
		record: func() (_ attempt, err error) {
			due, err = s.Sandbox.SendingCard(s.guild, due, card.Channel, s.Wall())
			return attempt{due.Channel, due.FirstTry}, err
		},
	})
	if err != nil {
		return 0, 0, err
	}
	if triedBefore {
		card = sandbox.Card{} // The message may be an earlier try's, so what it says is not known.
	}
	return due.Channel, message, s.Sandbox.Carded(s.guild, due, message, card)
}
