package sandbox

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// MaxProposals is how many open proposals a player may have.
const MaxProposals = 3

const sandboxSet = "Sandbox"

func (g game) sandboxOrRefuse() error {
	if g.Server().Sandbox == 0 {
		return league.Refuse("sandbox_off")
	}
	return nil
}

// proposalsBy finds an author's proposals through their playtests, of which an author always has one.
func (g game) proposalsBy(author storage.PlayerID) []storage.Proposal {
	var list []storage.Proposal
	for test := range g.Playtests().Of(author).All() {
		if p, _ := g.Proposals().Get(test.Proposal); p.Author == author {
			list = append(list, p)
		}
	}
	return list
}

func (g game) roomOrRefuse(author storage.PlayerID) error {
	open := slices.DeleteFunc(g.proposalsBy(author), func(p storage.Proposal) bool { return p.Decision != "" })
	if len(open) >= MaxProposals {
		return league.Refuse("most_proposals", "Count", len(open))
	}
	return g.sandboxOrRefuse()
}

// MayPropose returns the sandbox's channel, or says why the caller cannot propose a puzzle, before they type one.
func (sb *Sandbox) MayPropose(c league.Caller) (storage.ChannelID, error) {
	return league.Answer(sb.actions.View, c.Guild, func(g game) (storage.ChannelID, error) { return g.Server().Sandbox, g.roomOrRefuse(c.Player) })
}

// MaySolve refuses a near copy of today's drive, of which even "no way to win" says too much.
func (sb *Sandbox) MaySolve(guild storage.GuildID, d engine.Drive) error {
	return sb.actions.View(guild, func(g game) error { return g.unlikeOrRefuse(d) })
}

func (g game) unlikeOrRefuse(d engine.Drive) error {
	if g.IsLikeToday(d) {
		return league.Refuse("proposal_like_today", "Day", g.Today().Number)
	}
	return g.RefuseLikeLive(d, 0)
}

// proposal returns an open proposal. A revision other than 0 must be the current one.
func (g game) proposal(number storage.ProposalNumber, revision int) (storage.Proposal, error) {
	p, ok := g.Proposals().Get(number)
	switch {
	case !ok:
		return p, league.Refuse("proposal_gone")
	case p.Decision != "":
		return p, league.Refuse("proposal_" + string(p.Decision))
	case revision != 0 && revision != p.Revision:
		return p, league.Refuse("proposal_revised")
	}
	return p, nil
}

func (g game) putProposal(p storage.Proposal) {
	g.Proposals().Put(p)
	if p.Message != 0 {
		g.Outdate(storage.EditID{Proposal: p.Number})
	}
}

// draft makes a solved puzzle the proposal's next revision, which has no tests or votes.
func (g game) draft(c league.Caller, p *storage.Proposal, puzzle storage.Puzzle) error {
	if err := g.unlikeOrRefuse(puzzle.Drive); err != nil {
		return err
	}
	if g.Knows(puzzle.Fingerprint) {
		return league.Refuse("proposal_known")
	}
	for _, other := range g.proposalsBy(c.Player) {
		if other.Number != p.Number && other.Decision == "" && other.Puzzle.Fingerprint == puzzle.Fingerprint {
			return league.Refuse("proposal_twice")
		}
	}
	puzzle.Author, puzzle.Proposal = c.Name, p.Number
	p.Puzzle, p.Tests, p.Up, p.Down = puzzle, 0, 0, 0
	p.Revision++
	g.putProposal(*p)
	g.Show(c.Player, puzzle)
	g.Playtests().Put(storage.Playtest{PlaytestID: storage.PlaytestID{Player: c.Player, Proposal: p.Number}})
	return nil
}

// Propose puts a solved puzzle in the sandbox, and its card in the outbox.
func (sb *Sandbox) Propose(c league.Caller, puzzle puzzles.Puzzle) (storage.Proposal, error) {
	draft := league.StoredPuzzle(sandboxSet, puzzle)
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		last, _ := g.Proposals().Last()
		p := storage.Proposal{Number: last.Number + 1, Author: c.Player, Channel: g.Server().Sandbox}
		if err := g.roomOrRefuse(c.Player); err != nil {
			return p, err
		}
		g.DueCards().Put(storage.DueCard{Proposal: p.Number})
		g.Wake()
		err := g.draft(c, &p, draft)
		return p, err
	})
}

// List lists the open proposals, the best voted first.
func (sb *Sandbox) List(guild storage.GuildID) ([]storage.Proposal, error) {
	return league.Answer(sb.actions.View, guild, func(g game) ([]storage.Proposal, error) {
		list := slices.DeleteFunc(slices.Collect(g.Proposals().All()), func(p storage.Proposal) bool { return p.Decision != "" })
		slices.SortStableFunc(list, func(a, b storage.Proposal) int { return cmp.Or((b.Up-b.Down)-(a.Up-a.Down), b.Up-a.Up) })
		return list, g.sandboxOrRefuse()
	})
}

func (g game) ownProposal(c league.Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	p, err := g.proposal(number, 0)
	if err == nil && p.Author != c.Player {
		return storage.Proposal{}, league.Refuse("not_author")
	}
	return p, err
}

// Own returns an open proposal that the caller may revise.
func (sb *Sandbox) Own(c league.Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	return league.Answer(sb.actions.View, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		return p, cmp.Or(err, g.sandboxOrRefuse())
	})
}

// Declined lists the caller's proposals that an admin declined, the latest first.
func (sb *Sandbox) Declined(c league.Caller) ([]storage.Proposal, error) {
	return league.Answer(sb.actions.View, c.Guild, func(g game) ([]storage.Proposal, error) {
		list := slices.DeleteFunc(g.proposalsBy(c.Player), func(p storage.Proposal) bool { return p.Decision != storage.Declined })
		slices.Reverse(list)
		return list, nil
	})
}

// Undecided returns an open proposal, if a revision is still its latest.
func (sb *Sandbox) Undecided(guild storage.GuildID, number storage.ProposalNumber, revision int) (storage.Proposal, error) {
	return league.Answer(sb.actions.View, guild, func(g game) (storage.Proposal, error) { return g.proposal(number, revision) })
}

// Revise replaces the puzzle of one of the caller's proposals, and resets its votes.
func (sb *Sandbox) Revise(c league.Caller, number storage.ProposalNumber, puzzle puzzles.Puzzle) (storage.Proposal, error) {
	draft := league.StoredPuzzle(sandboxSet, puzzle)
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		if err = cmp.Or(err, g.sandboxOrRefuse()); err != nil {
			return p, err
		}
		if old := p.Puzzle; old.Fingerprint == draft.Fingerprint && old.Title == draft.Title && old.Drive.Rounds == draft.Drive.Rounds {
			return p, league.Refuse("same_revision")
		}
		err = g.draft(c, &p, draft)
		return p, err
	})
}

// Withdraw ends one of the caller's proposals.
func (sb *Sandbox) Withdraw(c league.Caller, number storage.ProposalNumber) (storage.Proposal, error) {
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.ownProposal(c, number)
		if err == nil {
			p.Decision = storage.Withdrawn
			g.putProposal(p)
		}
		return p, err
	})
}

// Decide is an admin's word on the revision that they saw: Promoted queues it, Declined ends it.
func (sb *Sandbox) Decide(c league.Caller, number storage.ProposalNumber, revision int, decision storage.Decision) (storage.Proposal, error) {
	return league.Answer(sb.actions.Update, c.Guild, func(g game) (storage.Proposal, error) {
		p, err := g.proposal(number, revision)
		if err != nil {
			return p, err
		}
		if decision == storage.Promoted {
			if g.Knows(p.Puzzle.Fingerprint) {
				return p, league.Refuse("promotion_known")
			}
			if err := g.Enqueue(p.Puzzle); err != nil {
				return p, err
			}
		}
		p.Decision = decision
		g.putProposal(p)
		g.LogChange(c, storage.Change{Kind: string(decision), Proposal: number, Diffs: []storage.Diff{{Name: "proposal", Old: "open", New: string(decision)}}})
		return p, nil
	})
}
