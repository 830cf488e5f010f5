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

// A longer wait than this comes from a clock that has been set back.
const longestEditWait = time.Minute

// sendEdits brings up to date the messages whose turn has come.
func (h *Scheduler) sendEdits(ctx context.Context, guild storage.GuildID, w *watch, edits []league.DueEdit) {
	retries := map[storage.EditID]time.Time{}
	for _, edit := range edits {
		switch wait, retry := time.Until(edit.After), w.editRetry[edit.EditID]; {
		case time.Now().Before(retry):
			retries[edit.EditID] = retry
		case wait > 0 && wait < longestEditWait:
			w.comeBack(edit.After)
		default:
			if err := h.edit(ctx, guild, edit); err != nil {
				h.opts.Log.Warn("cannot edit a post", "guild", guild, "error", err)
				retries[edit.EditID] = time.Now().Add(max(slowRetry, discord.RetryAfter(err)))
			}
		}
	}
	for _, retry := range retries {
		w.comeBack(retry)
	}
	w.editRetry = retries
}

func (h *Scheduler) edit(ctx context.Context, guild storage.GuildID, edit league.DueEdit) error {
	if err := h.opts.League.Outbox.Editing(guild, edit.EditID, time.Now()); err != nil {
		return err
	}
	content, err := h.rewrite(guild, edit.EditID)
	if err != nil {
		return err
	}
	err = h.opts.Discord.Edit(ctx, discord.ChannelID(edit.Channel), discord.MessageID(edit.Message), content)
	if err != nil && !hopeless(err) {
		return err
	}
	if err != nil {
		h.opts.Log.Warn("a post stays out of date", "guild", guild, "error", err)
	}
	return h.opts.League.Outbox.Edited(guild, edit.EditID, time.Now())
}

// hopeless reports whether something about a message that exists is not worth trying again.
func hopeless(err error) bool {
	return view.FaultOf(err) != "" || errors.Is(err, discord.ErrNoMessage) || errors.Is(err, discord.ErrInvalid) || errors.Is(err, discord.ErrThreadLimit)
}

func (h *Scheduler) rewrite(guild storage.GuildID, id storage.EditID) (discord.Message, error) {
	if id.Proposal != 0 {
		card, err := h.opts.League.Sandbox.Card(guild, id.Proposal)
		return view.Card(h.words(guild), card), err
	}
	bulletin, err := h.opts.League.Outbox.Bulletin(guild, storage.PostID{Day: id.Day, Kind: storage.PuzzlePost})
	if err != nil {
		return discord.Message{}, err
	}
	return view.LivePost(h.words(guild), bulletin), nil
}
