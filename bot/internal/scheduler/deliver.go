package scheduler

import (
	"context"
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

const (
	// Discord remembers a nonce for "a few minutes"; this much is relied on.
	nonceWindow = time.Minute
	// How far Discord's clock may be behind ours.
	clockSkew = 10 * time.Minute
)

// sendPosts delivers a server's outbox, unless it is waiting out a failure.
func (h *Scheduler) sendPosts(ctx context.Context, guild storage.GuildID, w *watch, agenda league.Agenda) {
	if agenda.Server.Fault == storage.ChannelDeleted {
		return // only an admin can mend this
	}
	if stateOf(agenda) == w.stuck && time.Now().Before(w.retry) {
		w.comeBack(w.retry)
		return
	}
	var err error
	if w.stuck, err = h.deliver(ctx, guild, w, agenda); err != nil {
		h.failed(guild, w, err)
		return
	}
	w.backoff, w.retry = 0, time.Time{}
}

func stateOf(agenda league.Agenda) obstacle {
	state := obstacle{channel: agenda.Server.Channel, fault: agenda.Server.Fault}
	if len(agenda.Posts) > 0 {
		state.post = agenda.Posts[0].PostID
	}
	return state
}

func longer(backoff time.Duration) time.Duration { return min(max(2*backoff, firstRetry), lastRetry) }

func (h *Scheduler) failed(guild storage.GuildID, w *watch, err error) {
	w.backoff = longer(w.backoff)
	wait := max(w.backoff, discord.RetryAfter(err))
	w.failure, w.retry = time.Now(), time.Now().Add(wait)
	w.comeBack(w.retry)
	h.opts.Log.Warn("cannot post", "guild", guild, "retry_in", wait.String(), "error", err)
}

// deliver sends the posts in order, and stops at the first that fails.
func (h *Scheduler) deliver(ctx context.Context, guild storage.GuildID, w *watch, agenda league.Agenda) (obstacle, error) {
	stuck := stateOf(agenda)
	if stuck.fault != "" {
		// Ask before trying: refused requests count towards a ban.
		if err := h.opts.Discord.CheckChannel(ctx, discord.GuildID(guild), discord.ChannelID(stuck.channel), false); err != nil {
			return h.noteFault(guild, stuck, err)
		}
	}
	for _, post := range agenda.Posts {
		stuck.post = post.PostID
		if err := h.sendOnce(ctx, guild, w, post, stuck.channel); err != nil {
			return h.noteFault(guild, stuck, err)
		}
	}
	if stuck.fault != "" { // only now may a day open, and use up a puzzle
		return obstacle{}, h.opts.League.Servers.SetFault(guild, stuck.channel, "")
	}
	return obstacle{}, nil
}

// noteFault stores what cause says about the channel, if anything, and returns cause.
func (h *Scheduler) noteFault(guild storage.GuildID, stuck obstacle, cause error) (obstacle, error) {
	fault := view.FaultOf(cause)
	if errors.Is(cause, discord.ErrInvalid) {
		fault = storage.ChannelRefusing
	}
	if fault != "" && fault != stuck.fault {
		if err := h.opts.League.Servers.SetFault(guild, stuck.channel, fault); err != nil {
			return stuck, err
		}
		stuck.fault = fault
	}
	return stuck, cause
}

// sendOnce sends a post unless an earlier try got through. The intent is stored
// first; a quick retry rests on the nonce, and a late one on the history.
func (h *Scheduler) sendOnce(ctx context.Context, guild storage.GuildID, w *watch, post storage.Post, channel storage.ChannelID) error {
	if post.Channel == 0 {
		w.sending, w.since = post.PostID, time.Now()
	} else if post.Channel != channel || w.sending != post.PostID || time.Since(w.since) > nonceWindow {
		message, found, err := h.find(ctx, guild, post.Channel, view.Marker(post.PostID), post.FirstTry)
		if found {
			return h.opts.League.Outbox.Delivered(guild, post, storage.MessageID(message))
		}
		// A channel that the server has left behind may be past searching.
		if err != nil && (post.Channel == channel || view.FaultOf(err) == "") {
			return err
		}
	}
	return h.send(ctx, guild, post.PostID)
}

func (h *Scheduler) send(ctx context.Context, guild storage.GuildID, id storage.PostID) error {
	bulletin, content, err := h.write(ctx, guild, id)
	if err != nil {
		return err
	}
	post, err := h.opts.League.Outbox.Sending(guild, id, h.opts.Wall())
	if post == nil || err != nil {
		return err
	}
	message, err := h.opts.Discord.PostIn(ctx, discord.GuildID(guild), discord.ChannelID(post.Channel), content, nonce(*post))
	if errors.Is(err, discord.ErrNoUploads) {
		h.opts.Log.Warn("Discord has limited a server's uploads; posting without the picture", "guild", guild, "day", id.Day)
		content.Files = nil
		message, err = h.opts.Discord.Post(ctx, discord.ChannelID(post.Channel), content, nonce(*post))
	}
	if errors.Is(err, discord.ErrInvalid) { // as when a server's filter objects to a title or a name
		h.opts.Log.Warn("Discord refused a post; trying a plain one", "guild", guild, "day", id.Day, "error", err)
		message, err = h.opts.Discord.Post(ctx, discord.ChannelID(post.Channel), view.PlainPost(h.words(guild), bulletin), nonce(*post))
	}
	if err != nil {
		return err
	}
	h.opts.Log.Info("posted", "guild", guild, "day", id.Day, "recap", id.Kind == storage.RecapPost)
	return h.opts.League.Outbox.Delivered(guild, *post, storage.MessageID(message))
}

func (h *Scheduler) write(ctx context.Context, guild storage.GuildID, id storage.PostID) (b league.Bulletin, m discord.Message, err error) {
	if b, err = h.opts.League.Outbox.Bulletin(guild, id); err != nil {
		return b, m, err
	}
	// The role may have gone while the bot was away.
	if id.Kind == storage.PuzzlePost && b.Role != 0 && errors.Is(h.opts.Discord.CheckRole(ctx, discord.GuildID(guild), discord.RoleID(b.Role)), discord.ErrNoRole) {
		if err := h.opts.League.Servers.DropRole(guild, b.Role); err != nil {
			return b, m, err
		}
		b.Role = 0
	}
	err = h.opts.Pool.Do(ctx, pool.Ticket{Guild: guild, Urgency: pool.Due}, func(*pool.Turn) error {
		m = view.Post(h.words(guild), b)
		return nil
	})
	return b, m, err
}

func (h *Scheduler) find(ctx context.Context, guild storage.GuildID, in storage.ChannelID, marker string, since time.Time) (discord.MessageID, bool, error) {
	channel := discord.ChannelID(in)
	// Without permission the history is empty, and not an error.
	if err := h.opts.Discord.CheckChannel(ctx, discord.GuildID(guild), channel, false); err != nil {
		return 0, false, err
	}
	return h.opts.Discord.FindPost(ctx, channel, marker, since.Add(-clockSkew))
}

// nonce is the same for every try of a post in one channel.
func nonce(post storage.Post) string {
	return discord.Nonce(post.Channel, post.Day, post.Kind, post.FirstTry.UnixNano())
}
