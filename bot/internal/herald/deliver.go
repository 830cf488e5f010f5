package herald

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime/debug"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

const (
	// Discord remembers a nonce for "a few minutes"; this much is relied on.
	nonceWindow = time.Minute
	// How far Discord's clock may be behind ours.
	clockSkew = 10 * time.Minute
)

// tend turns a server's day and sends its posts, and notes when to come back.
func (h *Herald) tend(ctx context.Context, guild storage.GuildID, w *watch) {
	defer func() {
		if cause := recover(); cause != nil {
			h.failed(guild, w, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	w.next, w.again = time.Time{}, time.Time{}
	agenda, err := h.opts.League.Agenda(guild)
	if err != nil {
		h.failed(guild, w, err)
		return
	}
	w.next = agenda.Next
	server := agenda.Server
	if !server.Removed.IsZero() || server.Fault == storage.ChannelDeleted {
		return // only an admin can mend these
	}
	if stateOf(agenda) == w.stuck && time.Now().Before(w.retry) {
		w.again = w.retry
		return
	}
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

func (h *Herald) failed(guild storage.GuildID, w *watch, err error) {
	w.backoff = min(max(2*w.backoff, firstRetry), lastRetry)
	wait := max(w.backoff, discord.RetryAfter(err))
	w.retry = time.Now().Add(wait)
	w.again = w.retry
	h.opts.Log.Warn("cannot post", "guild", guild, "retry_in", wait.String(), "error", err)
}

// deliver sends the posts in order, and stops at the first that fails.
func (h *Herald) deliver(ctx context.Context, guild storage.GuildID, w *watch, agenda league.Agenda) (obstacle, error) {
	stuck := stateOf(agenda)
	if stuck.fault != "" {
		// Ask instead of trying: refused requests count towards a ban.
		err := h.opts.Discord.CheckChannel(ctx, discord.GuildID(guild), discord.ChannelID(stuck.channel), false)
		if err == nil {
			stuck.fault, err = "", h.opts.League.SetFault(guild, stuck.channel, "")
		}
		if err != nil {
			return h.noteFault(guild, stuck, err)
		}
	}
	for _, post := range agenda.Posts {
		stuck.post = post.PostID
		if err := h.sendOnce(ctx, guild, w, post, stuck.channel); err != nil {
			return h.noteFault(guild, stuck, err)
		}
	}
	return obstacle{}, nil
}

// noteFault stores what cause says about the channel, if anything, and returns cause.
func (h *Herald) noteFault(guild storage.GuildID, stuck obstacle, cause error) (obstacle, error) {
	if fault := chat.FaultOf(cause); fault != "" && fault != stuck.fault {
		if err := h.opts.League.SetFault(guild, stuck.channel, fault); err != nil {
			return stuck, err
		}
		stuck.fault = fault
	}
	return stuck, cause
}

// sendOnce sends a post unless an earlier try got through. The intent is stored
// first; a quick retry rests on the nonce, and a late one on the history.
func (h *Herald) sendOnce(ctx context.Context, guild storage.GuildID, w *watch, post storage.Post, channel storage.ChannelID) error {
	if post.Channel == 0 {
		w.sending, w.since = post.PostID, time.Now()
	} else if post.Channel != channel || w.sending != post.PostID || time.Since(w.since) > nonceWindow {
		message, found, err := h.find(ctx, guild, post)
		if found {
			return h.opts.League.Delivered(guild, post, storage.MessageID(message))
		}
		// A channel that the server has left behind may be past searching.
		if err != nil && (post.Channel == channel || chat.FaultOf(err) == "") {
			return err
		}
	}
	bulletin, err := h.opts.League.Sending(guild, post.PostID, time.Now())
	if bulletin == nil || err != nil {
		return err
	}
	post = bulletin.Post
	message, err := h.opts.Discord.Post(ctx, discord.ChannelID(post.Channel), chat.Post(*bulletin), nonce(post))
	if err != nil {
		return err
	}
	h.opts.Log.Info("posted", "guild", guild, "day", post.Day, "kind", post.Kind)
	return h.opts.League.Delivered(guild, post, storage.MessageID(message))
}

func (h *Herald) find(ctx context.Context, guild storage.GuildID, post storage.Post) (discord.MessageID, bool, error) {
	channel := discord.ChannelID(post.Channel)
	// Without permission the history is empty, and not an error.
	if err := h.opts.Discord.CheckChannel(ctx, discord.GuildID(guild), channel, false); err != nil {
		return 0, false, err
	}
	return h.opts.Discord.FindPost(ctx, channel, chat.Marker(post.PostID), post.FirstTry.Add(-clockSkew))
}

// nonce is the same for every try of a post in one channel.
func nonce(post storage.Post) string {
	sum := sha256.Sum256(fmt.Append(nil, post.Channel, post.Day, post.Kind, post.FirstTry.UnixNano()))
	return fmt.Sprintf("%x", sum[:discord.MaxNonce/2])
}
