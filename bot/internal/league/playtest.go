package league

import (
	"cmp"

	"clonedrive/storage"
)

// Playtest shows the caller an open proposal, and counts them as its tester
// unless they are its author.
func (l Sandbox) Playtest(c Caller, number storage.ProposalNumber) (Stage, error) {
	return act(l.core, c.Guild, func(g *game) (Stage, error) {
		p, err := g.proposal(number, 0)
		if err = cmp.Or(err, g.sandboxOrRefuse()); err != nil {
			return Stage{}, err
		}
		id := storage.PlaytestID{Player: c.Player, Proposal: number}
		if test, _ := g.Playtests().Get(id); p.Author != c.Player && test.Revision != p.Revision {
			test = storage.Playtest{PlaytestID: id, Revision: p.Revision}
			g.Playtests().Put(test)
			g.show(c.Player, p.Puzzle)
			tally(&p, test, +1)
			g.putProposal(p)
		}
		return l.stage(g, c, Source{FromSandbox, uint64(number), p.Revision})
	})
}

// Vote sets the caller's one vote, +1 or -1, on the revision that they tested.
func (l Sandbox) Vote(c Caller, number storage.ProposalNumber, vote int) (storage.Proposal, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		p, err := g.proposal(number, 0)
		test, _ := g.Playtests().Get(storage.PlaytestID{Player: c.Player, Proposal: number})
		switch err = cmp.Or(err, g.sandboxOrRefuse()); {
		case err != nil:
			return p, err
		case p.Author == c.Player:
			return p, Refuse("own_vote")
		case test.Revision != p.Revision:
			return p, Refuse("untested_vote")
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
