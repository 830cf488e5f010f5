package league_test

import (
	"context"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// propose puts a stand-in in the sandbox, with its card.
func (r *rig) propose(c league.Caller, seed uint64) storage.ProposalNumber {
	n := must(r.Sandbox.Propose(c, standIn(1, seed))).Number
	r.carded(n, storage.MessageID(2000+n))
	return n
}

func (r *rig) playtest(c league.Caller, n storage.ProposalNumber) session.Source {
	return session.Proposed(must(r.Sandbox.Playtest(c, n)))
}

func (r *rig) vote(c league.Caller, n storage.ProposalNumber, vote int) {
	must(r.Sandbox.Playtest(c, n))
	must(r.Sandbox.Vote(c, n, vote))
}

// tallies are a proposal's tests, votes up and votes down.
func (r *rig) tallies(n storage.ProposalNumber) [3]int {
	p := must(r.Sandbox.Card(guild, n))
	return [3]int{p.Tests, p.Up, p.Down}
}

func TestAProposalFromDraftToItsDay(t *testing.T) {
	r := started(t)
	n := r.propose(ada, 1)
	refused(t, errOf(r.Sandbox.Vote(bob, n, +1)), "Playtest")
	must(r.Sandbox.Playtest(ada, n))
	refused(t, errOf(r.Sandbox.Vote(ada, n, +1)), "own")
	old := r.playtest(bob, n)
	r.vote(bob, n, +1)
	r.vote(bob, n, +1)
	r.vote(cy, n, +1)
	r.vote(cy, n, -1)
	equal(t, "tallies", r.tallies(n), [3]int{2, 1, 1})
	equal(t, "edits", r.agenda().Edits, []league.DueEdit{{EditID: storage.EditID{Proposal: n}, Channel: sandboxChannel, Message: 2001}})

	refused(t, errOf(r.Sandbox.Revise(bob, n, standIn(1, 2))), "Only its author")
	refused(t, errOf(r.Sandbox.Own(bob, n)), "Only its author")
	refused(t, errOf(r.Sandbox.Revise(ada, n, standIn(1, 1))), "changes nothing")
	must(r.Sandbox.Revise(ada, n, standIn(1, 2)))
	equal(t, "tallies after a revision", r.tallies(n), [3]int{})
	refused(t, errOf(r.Session.SubmitTyped(bob, old, route(0))), "revised")
	refused(t, errOf(r.Sandbox.Vote(bob, n, +1)), "Playtest")
	r.vote(bob, n, -1)
	equal(t, "tallies", r.tallies(n), [3]int{1, 0, 1})

	refused(t, errOf(r.Sandbox.Decide(admin, n, 1, storage.Promoted)), "revised")
	must(r.Sandbox.Decide(admin, n, 2, storage.Promoted))
	for _, err := range []error{errOf(r.Sandbox.Playtest(dee, n)), errOf(r.Sandbox.Vote(bob, n, +1)), errOf(r.Sandbox.Withdraw(ada, n)),
		errOf(r.Sandbox.Revise(ada, n, standIn(1, 3))), errOf(r.Sandbox.Decide(admin, n, 2, storage.Promoted))} {
		refused(t, err, "was promoted")
	}

	r.nextDay()
	equal(t, "title and author", []string{r.today().Puzzle.Title, r.today().Puzzle.Author}, []string{"Drive 2", ada.Name})
	held := must(r.League.Dossier(ada))["proposals"].([]storage.Proposal)[0].Puzzle
	equal(t, "par in the author's data", []any{held.Par, held.Solution}, []any{0, ""})
	for _, c := range []league.Caller{ada, bob, cy} { // cy tested only the first revision
		out := r.win(c, 0)
		equal(t, "points and insider", []any{out.Result.Points, out.Result.Insider}, []any{100, true})
	}
	r.win(admin, 2)
	r.win(dee, 2)
	equal(t, "crowns", names(r.nextDay().Leaders), []string{admin.Name, dee.Name})
	r.verify()
}

func TestAProposalOpensOnlyToThoseOnRecord(t *testing.T) {
	r := started(t)
	n := r.propose(ada, 1)
	board := r.playtest(bob, n)
	must(r.look(ada, board))
	must(r.look(bob, board))
	// Forgotten, they would go on with free hints and still take the crown.
	must(r.League.Forget(context.Background(), bob))
	refused(t, errOf(r.look(bob, board)), "Playtest")
}

func TestTheSandboxIsOffUntilItHasAChannel(t *testing.T) {
	r := newRig(t, monday)
	r.setup(league.Settings{})
	for _, err := range []error{errOf(r.Sandbox.MayPropose(ada)), errOf(r.Sandbox.Propose(ada, standIn(1, 1))), errOf(r.Sandbox.List(guild))} {
		refused(t, err, "sandbox is off")
	}
}

func TestThreeOpenProposalsAreTheMost(t *testing.T) {
	r := started(t)
	for seed := range uint64(3) {
		r.propose(ada, seed)
	}
	must(r.Sandbox.Playtest(ada, r.propose(bob, 10)))
	for i, end := range []func() error{
		func() error { return errOf(r.Sandbox.Withdraw(ada, 1)) },
		func() error { return errOf(r.Sandbox.Decide(admin, 2, 1, storage.Declined)) },
	} {
		refused(t, errOf(r.Sandbox.MayPropose(ada)), "3 open")
		refused(t, errOf(r.Sandbox.Propose(ada, standIn(1, 99))), "3 open")
		check(end())
		r.propose(ada, uint64(20+i))
	}
	equal(t, "queued", must(r.League.Lineup(guild)).Len, 0)
}

func TestProposalsAreListedByVotes(t *testing.T) {
	r := started(t)
	for i, votes := range [][]int{{-1}, {}, {+1, -1}, {+1}, {+1, +1}} {
		n := r.propose(member(10+i), uint64(i))
		for j, vote := range votes {
			r.vote(member(20+j), n, vote)
		}
	}
	must(r.Sandbox.Withdraw(member(14), 5))
	var order []storage.ProposalNumber
	for _, p := range must(r.Sandbox.List(guild)) {
		order = append(order, p.Number)
	}
	equal(t, "order", order, []storage.ProposalNumber{4, 3, 2, 1})
}

func TestTheSandboxRefusesDrivesThatTheServerHas(t *testing.T) {
	r := started(t)
	n := r.propose(ada, 1)
	like := standIn(1, 2)
	like.Drive.Elevators = like.Drive.Elevators[1:]
	early := must(r.Sandbox.Propose(bob, like)).Number
	must(r.League.LoadSet(admin, setOf("Pack", 2, 3), false))
	r.nextDay()

	r.propose(ada, 4)
	for saying, p := range map[string]puzzles.Puzzle{"like today's": like, "queued or played": standIn(1, 3), "proposed that drive": standIn(1, 4)} {
		refused(t, errOf(r.Sandbox.Propose(ada, p)), saying)
		refused(t, errOf(r.Sandbox.Revise(ada, n, p)), saying)
	}
	refused(t, errOf(r.Sandbox.Playtest(cy, early)), "like today's")
	equal(t, "tallies", r.tallies(early), [3]int{})

	twin := r.propose(cy, 1)
	must(r.Sandbox.Decide(admin, n, 1, storage.Promoted))
	refused(t, errOf(r.Sandbox.Decide(admin, twin, 1, storage.Promoted)), "queued or played")
	r.verify()
}
