package scheduler

import (
	"cmp"
	"context"
	"errors"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// A postsState is what decides whether a server's next post can be sent.
type postsState struct {
	channel storage.ChannelID
	fault   storage.Fault
	next    storage.PostID
}

var errUnwanted = errors.New("the post has left the outbox")

// sendPosts delivers the server's puzzles and recaps.
func (s *server) sendPosts(ctx context.Context, agenda league.Agenda) {
	if agenda.Server.Fault == storage.ChannelDeleted {
		return // Only an admin can mend this.
	}
	state := postsState{channel: agenda.Server.Channel, fault: agenda.Server.Fault}
	if len(agenda.Posts) > 0 {
		state.next = agenda.Posts[0].PostID
	}
	if state != s.lastPosts {
		s.lastPosts = state
		s.retryAfter(posting, 0)
	}
	s.try(posting, func() error { return s.noteFault(s.sendInOrder(ctx, agenda.Posts)) })
}

// sendInOrder stops at the first post that fails.
func (s *server) sendInOrder(ctx context.Context, posts []storage.Post) error {
	channel, hadFault := s.lastPosts.channel, s.lastPosts.fault != ""
	if hadFault {
		// Ask before trying: refused requests count towards a ban.
		if err := s.Discord.CheckChannel(ctx, discord.GuildID(s.guild), discord.ChannelID(channel), false); err != nil {
			return err
		}
	}
	for _, post := range posts {
		s.lastPosts.next = post.PostID
		if err := s.sendPost(ctx, post, channel); err != nil && !errors.Is(err, errUnwanted) {
			return err
		}
	}
	if hadFault { // Only now may a day open, and use up a puzzle.
		return s.League.SetFault(s.guild, channel, "")
	}
	return nil
}

// noteFault stores what an error says about the channel, if anything, and returns the error.
func (s *server) noteFault(cause error) error {
	fault := view.FaultOf(cause)
	if errors.Is(cause, discord.ErrInvalid) {
		fault = storage.ChannelRefusing
	}
	if fault == "" || fault == s.lastPosts.fault {
		return cause
	}
	if err := s.League.SetFault(s.guild, s.lastPosts.channel, fault); err != nil {
		return err
	}
	s.lastPosts.fault = fault
	return cause
}

func (s *server) sendPost(ctx context.Context, post storage.Post, channel storage.ChannelID) error {
	message, err := s.sendOnce(ctx, outgoing{
		marker:  view.Marker(post.PostID),
		channel: channel,
		earlier: attempt{post.Channel, post.FirstTry},
		compose: func() (full, plain discord.Message, err error) { return s.composePost(ctx, post.PostID) },
		record: func() (attempt, error) {
			stored, err := s.League.Sending(s.guild, post.PostID, s.Wall())
			if stored == nil || err != nil {
				return attempt{}, cmp.Or(err, errUnwanted)
			}
			post = *stored
			return attempt{post.Channel, post.FirstTry}, nil
		},
	})
	if err != nil {
		return err
	}
	s.Log.Info("posted", "day", post.Day, "recap", post.Kind == storage.RecapPost)
	return s.League.Delivered(s.guild, post, message)
}

func (s *server) composePost(ctx context.Context, id storage.PostID) (full, plain discord.Message, err error) {
	bulletin, err := s.League.Bulletin(s.guild, id)
	if err != nil {
		return full, plain, err
	}
	if id.Kind == storage.PuzzlePost && bulletin.Role != 0 {
		// The role may have been deleted while the bot was away.
		err := s.Discord.CheckRole(ctx, discord.GuildID(s.guild), discord.RoleID(bulletin.Role))
		if errors.Is(err, discord.ErrNoRole) {
			if err := s.League.DropRole(s.guild, bulletin.Role); err != nil {
				return full, plain, err
			}
			bulletin.Role = 0
		}
	}
	l := s.words()
	full, err = s.drawPost(ctx, l, bulletin)
	return full, view.PlainPost(l, bulletin), err
}

func (s *server) drawPost(ctx context.Context, l *words.Language, bulletin league.Bulletin) (post discord.Message, err error) {
	err = s.Pool.Do(ctx, pool.Ticket{Guild: s.guild, Urgency: pool.Due}, func(*pool.Turn) error {
		post = s.scheduler.gallery.Post(l, bulletin)
		return nil
	})
	return post, err
}

// startRecapThreads gives recaps their threads. Without the permission, a recap stays without.
func (s *server) startRecapThreads(ctx context.Context, agenda league.Agenda) error {
	for _, due := range agenda.Threads {
		err := s.Discord.StartThread(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Message), s.words().Say("recap.thread", "Day", due.Day))
		if err := s.unlessHopeless(err, "a recap stays without its thread"); err != nil {
			return err
		}
		if err := s.League.ThreadDone(s.guild, due.Day); err != nil {
			return err
		}
	}
	return nil
}
