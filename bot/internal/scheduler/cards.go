package scheduler

import (
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// sendCards posts the cards of new proposals. They back off on their own, so a broken sandbox holds up no day.
func (h *Scheduler) sendCards(ctx context.Context, guild storage.GuildID, w *watch, agenda league.Agenda) {
	channel := agenda.Server.Sandbox
	if channel == w.cardChannel && time.Now().Before(w.cardRetry) {
		w.comeBack(w.cardRetry)
		return
	}
	for _, due := range agenda.Cards {
		if err := h.sendCard(ctx, guild, channel, due); err != nil {
			w.cardBackoff = longer(w.cardBackoff)
			wait := max(w.cardBackoff, discord.RetryAfter(err))
			w.cardChannel, w.cardRetry = channel, time.Now().Add(wait)
			w.comeBack(w.cardRetry)
			h.opts.Log.Warn("cannot post a card", "guild", guild, "retry_in", wait.String(), "error", err)
			return
		}
	}
	w.cardBackoff = 0
}

func (h *Scheduler) sendCard(ctx context.Context, guild storage.GuildID, channel storage.ChannelID, due league.DueCard) error {
	card, err := h.opts.League.Sandbox.Card(guild, due.Proposal)
	if err == nil && card.Message == 0 && (card.Decision != storage.Withdrawn || due.Channel != 0) {
		card.Channel = channel
		card.Message, err = h.postCard(ctx, guild, card, due)
	}
	if errors.Is(err, discord.ErrInvalid) {
		h.opts.Log.Warn("Discord refuses even a plain card; /sandbox list has its proposal", "guild", guild, "error", err)
	} else if err != nil {
		return err
	}
	if card.Message != 0 && card.Decision == "" {
		err = h.startThread(ctx, guild, card)
		if err != nil && !hopeless(err) {
			return err
		} else if err != nil {
			h.opts.Log.Warn("a card stays without its thread", "guild", guild, "error", err) // members can start it themselves
		}
	}
	return h.opts.League.Outbox.CardDone(guild, due.Proposal)
}

// postCard posts a card to its channel, unless an earlier try got through.
func (h *Scheduler) postCard(ctx context.Context, guild storage.GuildID, card league.Card, due league.DueCard) (storage.MessageID, error) {
	outbox, channel := h.opts.League.Outbox, discord.ChannelID(card.Channel)
	if due.Channel == card.Channel {
		message, found, err := h.find(ctx, guild, due.Channel, view.CardMarker(card.Number), due.FirstTry)
		if found {
			return storage.MessageID(message), outbox.Carded(guild, due, storage.MessageID(message), league.Card{})
		} else if err != nil {
			return 0, err
		}
	}
	due, err := outbox.SendingCard(guild, due, card.Channel, h.opts.Wall())
	if err != nil {
		return 0, err
	}
	once := discord.Nonce(due.Channel, due.Proposal, due.FirstTry.UnixNano())
	message, err := h.opts.Discord.Post(ctx, channel, view.Card(h.words(guild), card), once)
	if errors.Is(err, discord.ErrInvalid) {
		message, err = h.opts.Discord.Post(ctx, channel, view.PlainCard(h.words(guild), card), once)
	}
	if err != nil {
		return 0, err
	}
	return storage.MessageID(message), outbox.Carded(guild, due, storage.MessageID(message), card)
}

func (h *Scheduler) startThread(ctx context.Context, guild storage.GuildID, card league.Card) error {
	name := view.Dotted(h.words(guild).Say("card.thread", "Number", card.Number), card.Puzzle.Title)
	return h.opts.Discord.StartThread(ctx, discord.ChannelID(card.Channel), discord.MessageID(card.Message), name)
}
