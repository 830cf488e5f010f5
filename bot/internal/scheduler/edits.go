package scheduler

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// A longer wait than this comes from a clock that has been set back.
const longestEditWait = time.Minute

// editMessages brings up to date the posts and proposals' cards whose turn has come.
func (s *server) editMessages(ctx context.Context, agenda league.Agenda) {
	for _, due := range agenda.Edits {
		if wait := time.Until(due.After); wait > 0 && wait < longestEditWait {
			s.comeBack(due.After)
			continue
		}
		s.try(editing(due.EditID), func() error { return s.edit(ctx, due) })
	}
}

func (s *server) edit(ctx context.Context, due league.DueEdit) error {
	if err := s.League.Editing(s.guild, due.EditID, time.Now()); err != nil {
		return err
	}
	rewrite := s.rewritePost
	if due.Proposal != 0 {
		rewrite = s.rewriteCard
	}
	if err := s.unlessHopeless(rewrite(ctx, due), "a post stays out of date"); err != nil {
		return err
	}
	return s.League.Edited(s.guild, due.EditID, time.Now())
}

func (s *server) rewriteCard(ctx context.Context, due league.DueEdit) error {
	card, err := s.Sandbox.Card(s.guild, due.Proposal)
	if err != nil {
		return err
	}
	return s.Discord.Edit(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Message), view.Card(s.words(), card))
}

// rewritePost leaves the picture as it is, unless its alt text turns out to be in another language than the post now has.
func (s *server) rewritePost(ctx context.Context, due league.DueEdit) error {
	bulletin, err := s.League.Bulletin(s.guild, storage.PostID{Day: due.Day, Kind: storage.PuzzlePost})
	if err != nil {
		return err
	}
	l, channel, id := s.words(), discord.ChannelID(due.Channel), discord.MessageID(due.Message)
	post := view.LivePost(l, bulletin)
	alts, err := s.Discord.EditAndRead(ctx, channel, id, post)
	// Discord may change white space.
	if err != nil || len(alts) == 0 || slices.Equal(strings.Fields(alts[0]), strings.Fields(view.DriveAlt(l, bulletin.Day.Puzzle.Drive))) {
		return err
	}
	if post, err = s.drawPost(ctx, l, bulletin); err != nil {
		return err
	}
	if err := s.Discord.Edit(ctx, channel, id, post); !errors.Is(err, discord.ErrNoUploads) {
		return err
	}
	return nil
}

// editDuels brings a few duels' cards up to date, so that a post that falls due does not wait long.
func (s *server) editDuels(ctx context.Context, agenda league.Agenda) error {
	const most = 10
	for _, due := range agenda.Duels[:min(len(agenda.Duels), most)] {
		duel, err := s.Contests.Duel(s.guild, due.Duel)
		if err != nil {
			return err
		}
		if due.Card != 0 {
			err = s.Discord.Edit(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Card), view.DuelCard(s.words(), session.ShowDuel(duel, session.Public)))
		}
		if err := s.unlessHopeless(err, "a duel's card stays out of date until it is tapped"); err != nil {
			return err
		}
		if err := s.Contests.DuelEdited(s.guild, due); err != nil {
			return err
		}
	}
	if len(agenda.Duels) > most {
		s.scheduler.Wake(s.guild)
	}
	return nil
}
