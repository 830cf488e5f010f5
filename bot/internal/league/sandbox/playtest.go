package sandbox

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// Playtest lets the caller play an open proposal, and counts them as its tester
// unless they are its author.
func (sb *Sandbox) Playtest(c league.Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.proposal(number, 0)
		if err = cmp.Or(err, g.sandboxOrRefuse()); err != nil {
			return p, err
		}
		if g.IsLikeToday(p.Puzzle.Drive) {
			return p, league.Refuse("drive_like_today", "Day", g.Today().Number)
		}
		if err := g.RefuseLikeLive(p.Puzzle.Drive, 0); err != nil {
			return p, err
		}
		id := storage.PlaytestID{Player: c.Player, Proposal: number}
		if test, _ := g.Playtests().Get(id); p.Author != c.Player && test.Revision != p.Revision {
			test = storage.Playtest{PlaytestID: id, Revision: p.Revision}
			g.Playtests().Put(test)
			g.Show(c.Player, p.Puzzle)
			tally(&p, test, +1)
			g.putProposal(p)
		}
		return p, nil
	})
}

// Tested returns, within a board's action, the puzzle of a revision that is still the latest, if the player has opened the proposal.
func (sb *Sandbox) Tested(in *league.Game, player storage.PlayerID, number storage.ProposalNumber, revision int) (storage.Puzzle, error) {
	g := sb.actions.In(in)
	p, err := g.proposal(number, revision)
	if err != nil {
		return storage.Puzzle{}, err
	}
	if !g.Playtests().Has(storage.PlaytestID{Player: player, Proposal: number}) {
		return storage.Puzzle{}, league.Refuse("playtest_gone")
	}
	return p.Puzzle, nil
}

// Vote sets the caller's one vote, +1 or -1, on the revision that they tested.
func (sb *Sandbox) Vote(c league.Caller, number storage.ProposalNumber, vote int) (storage.Proposal, error) {
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.proposal(number, 0)
		test, _ := g.Playtests().Get(storage.PlaytestID{Player: c.Player, Proposal: number})
		err = cmp.Or(err, g.sandboxOrRefuse())
		switch {
		case err != nil:
			return p, err
		case p.Author == c.Player:
			return p, league.Refuse("own_vote")
		case test.Revision != p.Revision:
			return p, league.Refuse("untested_vote")
		case test.Vote == vote:
			return p, nil
		}
		tally(&p, test, -1)
		test.Vote = vote
		tally(&p, test, +1)
		g.Playtests().Put(test)
		g.putProposal(p)
		return p, nil
	})
}

// tally adds a test to a proposal's totals, or with a sign of -1 takes it off.
func tally(p *storage.Proposal, test storage.Playtest, sign int) {
	p.Tests += sign
	if test.Vote > 0 {
		p.Up += sign
	} else if test.Vote < 0 {
		p.Down += sign
	}
}
