package scheduler

import (
	"context"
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
	content, err := s.rewrite(due.EditID)
	if err != nil {
		return err
	}
	err = s.Discord.Edit(ctx, discord.ChannelID(due.Channel), discord.MessageID(due.Message), content)
	if err := s.unlessHopeless(err, "a post stays out of date"); err != nil {
		return err
	}
	return s.League.Edited(s.guild, due.EditID, time.Now())
}

func (s *server) rewrite(id storage.EditID) (discord.Message, error) {
	if id.Proposal != 0 {
		card, err := s.Sandbox.Card(s.guild, id.Proposal)
		return view.Card(s.words(), card), err
	}
	bulletin, err := s.League.Bulletin(s.guild, storage.PostID{Day: id.Day, Kind: storage.PuzzlePost})
	if err != nil {
		return discord.Message{}, err
	}
	return view.LivePost(s.words(), bulletin), nil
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
