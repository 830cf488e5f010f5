// Package sandbox is the puzzles that players propose and test, and that admins may queue.
package sandbox

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A Sandbox holds the proposals of all servers. It is safe for concurrent use.
type Sandbox struct{ actions league.Actions[game] }

// A game is one server, as an action of the sandbox sees it.
type game struct {
	league.NoHooks
	*league.Game
	storage.SandboxTables
}

// New hooks the sandbox into a league.
func New(access league.Access[storage.SandboxTables]) *Sandbox {
	actions := league.Bind(access, func(g *league.Game, tables storage.SandboxTables) game { return game{Game: g, SandboxTables: tables} })
	league.Hook(actions)
	return &Sandbox{actions}
}

// HasSeen counts any revision of a proposal as a look at the puzzle that it became.
func (g game) HasSeen(player storage.PlayerID, p storage.Puzzle) bool {
	return p.Proposal != 0 && g.Playtests().Has(storage.PlaytestID{Player: player, Proposal: p.Proposal})
}

// KnowsAuthor reports whether a puzzle is still that of its proposal.
func (g game) KnowsAuthor(p storage.Puzzle) bool {
	proposal, _ := g.Proposals().Get(p.Proposal)
	return proposal.Puzzle.Fingerprint == p.Fingerprint
}

// OnDequeue opens a promoted proposal again, unless its author has deleted their data.
func (g game) OnDequeue(puzzle storage.Puzzle) {
	p, _ := g.Proposals().Get(puzzle.Proposal)
	if p.Decision != storage.Promoted {
		return
	}
	p.Decision = ""
	if p.Author == 0 {
		p.Decision = storage.Withdrawn
	}
	g.putProposal(p)
}

// OnExport adds a player's proposals, without their answers, since one that was promoted may be today's puzzle.
func (g game) OnExport(id storage.PlayerID, d league.Dossier) {
	proposals := g.proposalsBy(id)
	for i := range proposals {
		proposals[i].Puzzle.Par, proposals[i].Puzzle.Solution = 0, ""
	}
	league.AddSection(d, "proposals", proposals)
}

// OnForget empties a player's own proposals, and takes their tests and votes off the others.
func (g game) OnForget(id storage.PlayerID) {
	g.Uncredit(g.proposalsBy(id))
	for test := range g.Playtests().Of(id).All() {
		switch p, _ := g.Proposals().Get(test.Proposal); {
		case p.Author == id:
			p.Decision = cmp.Or(p.Decision, storage.Withdrawn)
			p.Author, p.Puzzle = 0, storage.Puzzle{}
			g.putProposal(p)
		case test.Revision == p.Revision:
			tally(&p, test, -1)
			g.putProposal(p)
		}
	}
}

// talliedProposals returns the proposals with the counts that their playtests give.
func (g game) talliedProposals() map[storage.ProposalNumber]*storage.Proposal {
	want := map[storage.ProposalNumber]*storage.Proposal{}
	for p := range g.Proposals().All() {
		p.Tests, p.Up, p.Down = 0, 0, 0
		want[p.Number] = &p
	}
	for test := range g.Playtests().All() {
		if p := want[test.Proposal]; p != nil && p.Revision == test.Revision {
			tally(p, test, +1)
		}
	}
	return want
}

// OnAudit holds each proposal's counts to its playtests.
func (g game) OnAudit(report league.Report) {
	want := g.talliedProposals()
	for p := range g.Proposals().All() {
		if w := want[p.Number]; p.Tests != w.Tests || p.Up != w.Up || p.Down != w.Down {
			report("the counts of proposal %d differ from its playtests", p.Number)
		}
	}
}

// OnRepair counts each proposal's playtests again.
func (g game) OnRepair() {
	for _, p := range g.talliedProposals() {
		g.Proposals().Put(*p)
	}
}
