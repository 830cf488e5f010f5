package league

import (
	"cmp"
	"slices"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// Sandbox is the puzzles that players propose and test.
type Sandbox struct{ *core }

// MaxProposals is how many open proposals a player may have.
const MaxProposals = 3

const sandboxSet = "Sandbox"

func (g *game) sandboxOrRefuse() error {
	if g.server.Sandbox == 0 {
		return Refuse("sandbox_off")
	}
	return nil
}

// proposalsBy finds an author's proposals through their playtests, of which an author always has one.
func (g *game) proposalsBy(author storage.PlayerID) []storage.Proposal {
	var list []storage.Proposal
	for test := range g.Playtests().Of(author).All() {
		if p, _ := g.Proposals().Get(test.Proposal); p.Author == author {
			list = append(list, p)
		}
	}
	return list
}

func (g *game) roomOrRefuse(author storage.PlayerID) error {
	open := slices.DeleteFunc(g.proposalsBy(author), func(p storage.Proposal) bool { return p.Decision != "" })
	if len(open) >= MaxProposals {
		return Refuse("most_proposals", "Count", len(open))
	}
	return g.sandboxOrRefuse()
}

// MayPropose returns the sandbox's channel, or says why the caller cannot propose a puzzle, before they type one.
func (l Sandbox) MayPropose(c Caller) (storage.ChannelID, error) {
	return ask(l.core, c.Guild, func(g *game) (storage.ChannelID, error) { return g.server.Sandbox, g.roomOrRefuse(c.Player) })
}

// MaySolve refuses a near copy of today's drive, of which even "no way to win" says too much.
func (l Sandbox) MaySolve(guild storage.GuildID, d engine.Drive) error {
	return l.view(guild, func(g *game) error { return g.unlikeOrRefuse(d) })
}

func (g *game) unlikeOrRefuse(d engine.Drive) error {
	if g.likeToday(d) {
		return Refuse("proposal_like_today", "Day", g.today.Number)
	}
	return nil
}

// proposal returns an open proposal. A revision other than 0 must be the current one.
func (g *game) proposal(number storage.ProposalNumber, revision int) (storage.Proposal, error) {
	p, ok := g.Proposals().Get(number)
	switch {
	case !ok:
		return p, Refuse("proposal_gone")
	case p.Decision != "":
		return p, Refuse("proposal_" + string(p.Decision))
	case revision != 0 && revision != p.Revision:
		return p, Refuse("proposal_revised")
	}
	return p, nil
}

func (g *game) putProposal(p storage.Proposal) {
	g.Proposals().Put(p)
	if p.Message != 0 {
		g.outdate(storage.EditID{Proposal: p.Number})
	}
}

// draft makes a solved puzzle the proposal's next revision, which has no tests or votes.
func (g *game) draft(c Caller, p *storage.Proposal, puzzle storage.Puzzle) error {
	if err := g.unlikeOrRefuse(puzzle.Drive); err != nil {
		return err
	}
	if g.KnownDrives().Has(puzzle.Fingerprint) {
		return Refuse("proposal_known")
	}
	for _, other := range g.proposalsBy(c.Player) {
		if other.Number != p.Number && other.Decision == "" && other.Puzzle.Fingerprint == puzzle.Fingerprint {
			return Refuse("proposal_twice")
		}
	}
	puzzle.Author, puzzle.Proposal = c.Name, p.Number
	p.Puzzle, p.Tests, p.Up, p.Down = puzzle, 0, 0, 0
	p.Revision++
	g.putProposal(*p)
	g.show(c.Player, puzzle)
	g.Playtests().Put(storage.Playtest{PlaytestID: storage.PlaytestID{Player: c.Player, Proposal: p.Number}})
	return nil
}

// Propose puts a solved puzzle in the sandbox, and its card in the outbox.
func (l Sandbox) Propose(c Caller, puzzle puzzles.Puzzle) (storage.Proposal, error) {
	draft := record(sandboxSet, puzzle)
	return act(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		last, _ := g.Proposals().Last()
		p := storage.Proposal{Number: last.Number + 1, Author: c.Player, Channel: g.server.Sandbox}
		if err := g.roomOrRefuse(c.Player); err != nil {
			return p, err
		}
		dueCards(g.Tx).Put(DueCard{Proposal: p.Number})
		g.changed = true
		err := g.draft(c, &p, draft)
		return p, err
	})
}

// List lists the open proposals, the best voted first.
func (l Sandbox) List(guild storage.GuildID) ([]storage.Proposal, error) {
	return ask(l.core, guild, func(g *game) ([]storage.Proposal, error) {
		list := slices.DeleteFunc(slices.Collect(g.Proposals().All()), func(p storage.Proposal) bool { return p.Decision != "" })
		slices.SortStableFunc(list, func(a, b storage.Proposal) int { return cmp.Or((b.Up-b.Down)-(a.Up-a.Down), b.Up-a.Up) })
		return list, g.sandboxOrRefuse()
	})
}

func (g *game) ownProposal(c Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	p, err := g.proposal(number, 0)
	if err == nil && p.Author != c.Player {
		return storage.Proposal{}, Refuse("not_author")
	}
	return p, err
}

// Own returns an open proposal that the caller may revise.
func (l Sandbox) Own(c Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	return ask(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		return p, cmp.Or(err, g.sandboxOrRefuse())
	})
}

// Declined lists the caller's proposals that an admin declined, the latest first.
func (l Sandbox) Declined(c Caller) ([]storage.Proposal, error) {
	return ask(l.core, c.Guild, func(g *game) ([]storage.Proposal, error) {
		list := slices.DeleteFunc(g.proposalsBy(c.Player), func(p storage.Proposal) bool { return p.Decision != storage.Declined })
		slices.Reverse(list)
		return list, nil
	})
}

// Undecided returns an open proposal, if a revision is still its latest.
func (l Sandbox) Undecided(guild storage.GuildID, number storage.ProposalNumber, revision int) (storage.Proposal, error) {
	return ask(l.core, guild, func(g *game) (storage.Proposal, error) { return g.proposal(number, revision) })
}

// Revise replaces the puzzle of one of the caller's proposals, and resets its votes.
func (l Sandbox) Revise(c Caller, number storage.ProposalNumber, puzzle puzzles.Puzzle) (storage.Proposal, error) {
	draft := record(sandboxSet, puzzle)
	return act(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		if err = cmp.Or(err, g.sandboxOrRefuse()); err != nil {
			return p, err
		}
		if old := p.Puzzle; old.Fingerprint == draft.Fingerprint && old.Title == draft.Title && old.Drive.Rounds == draft.Drive.Rounds {
			return p, Refuse("same_revision")
		}
		err = g.draft(c, &p, draft)
		return p, err
	})
}

// Withdraw ends one of the caller's proposals.
func (l Sandbox) Withdraw(c Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		if err == nil {
			p.Decision = storage.Withdrawn
			g.putProposal(p)
		}
		return p, err
	})
}

// Decide is an admin's word on the revision that they saw: Promoted queues it, Declined ends it.
func (l Sandbox) Decide(c Caller, number storage.ProposalNumber, revision int, decision storage.Decision) (storage.Proposal, error) {
	return act(l.core, c.Guild, func(g *game) (storage.Proposal, error) {
		p, err := g.proposal(number, revision)
		if err != nil {
			return p, err
		}
		if decision == storage.Promoted {
			if g.KnownDrives().Has(p.Puzzle.Fingerprint) {
				return p, Refuse("promotion_known")
			}
			if _, err := g.enqueue([]entry{{Puzzle: p.Puzzle}}, 0, g.placeFor(1, false), 0); err != nil {
				return p, err
			}
		}
		p.Decision = decision
		g.putProposal(p)
		g.note(c, Change{Kind: string(decision), Proposal: number, Diffs: []Diff{{"proposal", "open", string(decision)}}})
		return p, nil
	})
}
