package league_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// These are the contests' limits, as players are told them.
const (
	contestLife                         = 24 * hour
	keptClimbs, keptDuels               = 10, 20
	mostSent, mostReceived, mostIgnored = 5, 10, 3
)

// stamped is a member's request as Discord numbers it at the game's time.
func (r *rig) stamped(c league.Caller) league.Caller {
	c.Request = storage.RequestID(r.now.Sub(at(monday)).Milliseconds()+1) << 22
	return c
}

func (r *rig) climb(c league.Caller) contest.Rung {
	return must(r.Contests.Climb(context.Background(), c))
}

func (r *rig) challenge(c, rival league.Caller) (storage.Duel, error) {
	return r.Contests.Challenge(context.Background(), r.stamped(c), rival.Player, 0, channel)
}

// fight has a member begin a duel, and win it so many rounds over par after some time.
func (r *rig) fight(c league.Caller, d storage.Duel, over int, takes time.Duration) {
	must(r.Contests.Begin(r.stamped(c), d.Order))
	r.pass(takes)
	must(r.Session.SubmitTyped(r.stamped(c), session.InDuel(d.Order), route(over)))
}

// leave plays runs on a board, and submits none.
func (r *rig) leave(c league.Caller, source session.Source, runs ...string) {
	for _, moves := range runs {
		r.playOn(c, source, moves)
	}
}

func (r *rig) tally(c, rival league.Caller) [3]int {
	d := must(r.Contests.Rivalry(c, rival.Player))
	return [3]int{d.Wins, d.Losses, d.Ties}
}

func TestTheLadderRatesOneTryAtEachDrive(t *testing.T) {
	r := started(t)
	first := r.climb(ada)
	equal(t, "asked again", r.climb(ada).Climb, first.Climb)
	equal(t, "terms", must(r.look(ada, session.OnLadder(first.Climb.Order))).Terms, session.Terms{Contested: true})
	refused(t, errOf(r.look(bob, session.OnLadder(first.Climb.Order))), "gone")
	equal(t, "the par in the export", must(r.League.Dossier(ada))["rated_drives"].([]storage.Climb)[0].Puzzle.Par, 0)
	equal(t, "a lost run", must(r.Session.SubmitTyped(ada, session.OnLadder(first.Climb.Order), losingRoute)).Finish, session.Finish{})

	changes := []int{must(r.Session.SubmitTyped(ada, session.OnLadder(first.Climb.Order), route(0))).Rated.Change}
	equal(t, "the same win again", must(r.Session.SubmitTyped(ada, session.OnLadder(first.Climb.Order), route(0))).Rated.Change, changes[0])
	again := must(r.Session.SubmitTyped(ada, session.OnLadder(first.Climb.Order), otherParRoute))
	equal(t, "a second win", []any{again.Finish, again.Terms}, []any{session.Finish{}, session.Terms{Hints: session.FreeHints, Review: true}})
	changes = append(changes, must(r.Session.SubmitTyped(bob, session.OnLadder(r.climb(bob).Climb.Order), route(2))).Rated.Change,
		must(r.Session.SubmitTyped(cy, session.OnLadder(r.climb(cy).Climb.Order), route(6))).Rated.Change, must(r.Session.GiveUp(dee, session.OnLadder(r.climb(dee).Climb.Order))).Rated.Change)
	equal(t, "changes at par, 2 and 6 over, and on giving up", changes, []int{175, 0, -88, -175})
	equal(t, "the next levels", []int{r.climb(ada).Climb.Puzzle.Level, r.climb(dee).Climb.Puzzle.Level}, []int{3, 1})
	equal(t, "the daily record", r.record(ada), storage.Player{ID: ada.Player, Name: ada.Name, Freezes: 1})

	r.pass(contestLife)
	r.restart()
	equal(t, "the drive that was left", r.climb(ada).Left.Ending, storage.Left)
	must(r.unrank(bob, false))
	equal(t, "the standings", names(r.board(storage.Period{Span: storage.Ratings})), []string{ada.Name, cy.Name, dee.Name})
	for range 2 * keptClimbs {
		must(r.Session.GiveUp(ada, session.OnLadder(r.climb(ada).Climb.Order)))
	}
	equal(t, "drives kept", len(must(r.League.Dossier(ada))["rated_drives"].([]storage.Climb)), keptClimbs)
	r.verify()
}

func TestAWinLeftOnARatedBoardCountsAtItsDeadline(t *testing.T) {
	r := started(t)
	r.leave(ada, session.OnLadder(r.climb(ada).Climb.Order), route(2), route(0), losingRoute)
	r.leave(bob, session.OnLadder(r.climb(bob).Climb.Order), losingRoute)
	r.restart()
	r.pass(contestLife)
	equal(t, "changes", []int{r.climb(ada).Left.Change, r.climb(bob).Left.Change}, []int{175, -175})
	r.verify()
}

func TestProvisionalRatingsRankBelowSettledOnesAndIdlenessUnsettles(t *testing.T) {
	r := started(t)
	for range 12 {
		must(r.Session.SubmitTyped(ada, session.OnLadder(r.climb(ada).Climb.Order), route(2)))
	}
	must(r.Session.SubmitTyped(bob, session.OnLadder(r.climb(bob).Climb.Order), route(0)))
	ratings := func() (shown []string) {
		for _, row := range r.board(storage.Period{Span: storage.Ratings}) {
			shown = append(shown, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Score, " ", row.Provisional))
		}
		return shown
	}
	equal(t, "at first", ratings(), []string{"1 Member-001 1500 false", "2 Member-002 1675 true"})
	r.verify()
	r.pass(2 * 365 * 24 * hour)
	equal(t, "her record", rating.Of(must(r.Contests.Climber(ada))).Provisional(), true)
	equal(t, "two years on", ratings(), []string{"1 Member-002 1675 true", "2 Member-001 1500 true"})
	r.verify()
}

func TestHowADuelEnds(t *testing.T) {
	begin := func(r *rig, c league.Caller, d storage.Duel) { must(r.Contests.Begin(r.stamped(c), d.Order)) }
	won, lost, none := [3]int{1, 0, 0}, [3]int{0, 1, 0}, [3]int{}
	for name, c := range map[string]struct {
		play     func(*rig, storage.Duel)
		ada, bob [3]int
	}{
		"by the lower time": {func(r *rig, d storage.Duel) { r.fight(ada, d, 0, hour); r.fight(bob, d, 2, time.Second) }, won, lost},
		"by the own clocks": {func(r *rig, d storage.Duel) {
			r.fight(ada, d, 0, time.Minute)
			r.pass(9 * hour)
			r.fight(bob, d, 0, 59*time.Second)
		}, lost, won},
		"in a tie":         {func(r *rig, d storage.Duel) { r.fight(ada, d, 0, time.Minute); r.fight(bob, d, 0, time.Minute) }, [3]int{0, 0, 1}, [3]int{0, 0, 1}},
		"by the first win": {func(r *rig, d storage.Duel) { r.fight(ada, d, 4, 0); r.fight(ada, d, 0, 0); r.fight(bob, d, 2, 0) }, lost, won},
		"never begun":      {func(*rig, storage.Duel) {}, none, none},
		"never answered":   {func(r *rig, d storage.Duel) { r.fight(ada, d, 0, 0) }, none, none},
		"declined":         {func(r *rig, d storage.Duel) { begin(r, ada, d); must(r.Contests.Decline(bob, d.Order)) }, none, none},
		"begun and left": {func(r *rig, d storage.Duel) {
			r.fight(ada, d, 8, 0)
			begin(r, bob, d)
			refused(r.t, errOf(r.Contests.Decline(bob, d.Order)), "has begun")
		}, won, lost},
		"left by the only player":     {func(r *rig, d storage.Duel) { begin(r, ada, d) }, none, none},
		"given up by the only player": {func(r *rig, d storage.Duel) { begin(r, bob, d); must(r.Session.GiveUp(bob, session.InDuel(d.Order))) }, none, none},
		"by the fastest unsent win": {func(r *rig, d storage.Duel) {
			r.fight(ada, d, 2, 0)
			begin(r, bob, d)
			r.leave(bob, session.InDuel(d.Order), route(4), route(0), losingRoute, route(6))
		}, lost, won},
		"by a submitted tie": {func(r *rig, d storage.Duel) {
			begin(r, bob, d)
			r.leave(bob, session.InDuel(d.Order), route(0))
			r.fight(ada, d, 0, hour)
		}, won, lost},
		"in an unsent tie": {func(r *rig, d storage.Duel) {
			for _, c := range []league.Caller{ada, bob} {
				begin(r, c, d)
				r.leave(c, session.InDuel(d.Order), route(0))
			}
		}, [3]int{0, 0, 1}, [3]int{0, 0, 1}},
		"left by both": {func(r *rig, d storage.Duel) { begin(r, ada, d); begin(r, bob, d) }, lost, lost},
		"given up": {func(r *rig, d storage.Duel) {
			begin(r, ada, d)
			must(r.Session.GiveUp(ada, session.InDuel(d.Order)))
			r.fight(bob, d, 8, 0)
		}, lost, won},
		"begun at the last": {func(r *rig, d storage.Duel) {
			r.fight(ada, d, 2, 0)
			r.pass(contestLife - time.Minute)
			r.fight(bob, d, 0, hour/2)
		}, lost, won},
		"by a deletion": {func(r *rig, d storage.Duel) { begin(r, ada, d); must(r.League.Forget(context.Background(), bob)) }, none, none},
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t)
			d := must(r.challenge(ada, bob))
			refused(t, errOf(r.look(bob, session.InDuel(d.Order))), "Tap **Play**")
			c.play(r, d)
			r.verify()
			for range 2 {
				r.pass(contestLife)
				r.restart()
				equal(t, "tallies", [][3]int{r.tally(ada, bob), r.tally(bob, ada)}, [][3]int{c.ada, c.bob})
			}
			r.verify()
		})
	}
}

func TestTimeInWhichTheBotWasDownCountsAgainstNobody(t *testing.T) {
	r := started(t)
	online := func() { check(r.League.Uptime.Start(false)); r.League.Uptime.SetOnline(true) }
	online()
	d, climb := must(r.challenge(ada, bob)), r.climb(cy).Climb
	r.fight(ada, d, 0, time.Minute)
	must(r.Contests.Begin(r.stamped(bob), d.Order))
	r.pass(20 * time.Second)
	check(r.League.Uptime.Pulse())
	r.restart()
	r.pass(30 * hour)
	online()
	equal(t, "the rated drive", r.climb(cy).Climb.Order, climb.Order)
	r.pass(20 * time.Second)
	ended := must(r.Session.SubmitTyped(r.stamped(bob), session.InDuel(d.Order), route(0))).Duel
	equal(t, "the clock, and the tally", []any{ended.Sides[1].Try.Took, r.tally(bob, ada)}, []any{40 * time.Second, [3]int{1, 0, 0}})
	r.pass(contestLife - 100*time.Second)
	equal(t, "the rated drive, after a day of being up", r.climb(cy).Left.Order, climb.Order)
}

func TestChallengesAreBounded(t *testing.T) {
	r := started(t)
	refused(t, errOf(r.challenge(ada, ada)), "yourself")
	must(r.Contests.Challenges(cy, new(true)))
	refused(t, errOf(r.challenge(ada, cy)), "turned challenges off")
	for n := range mostSent {
		must(r.challenge(ada, member(10+n)))
	}
	refused(t, errOf(r.challenge(member(10), ada)), "open duel already")
	refused(t, errOf(r.challenge(ada, bob)), "which is the most")
	for n := range mostReceived {
		must(r.challenge(member(20+n), dee))
	}
	refused(t, errOf(r.challenge(bob, dee)), "too many open")
	for n := range keptDuels {
		pest := member(40 + n)
		for _, rival := range []league.Caller{ada, bob} {
			for range mostIgnored {
				must(r.Contests.Decline(rival, must(r.challenge(pest, rival)).Order))
			}
		}
		refused(t, errOf(r.challenge(pest, ada)), "tomorrow")
		refused(t, errOf(r.challenge(pest, admin)), "in an hour")
	}
	equal(t, "kept, and open", []int{len(must(r.League.Dossier(ada))["duels"].([]storage.Duel)), len(must(r.Contests.Challenges(ada, nil)).Open)}, []int{keptDuels, mostSent})
	r.verify()
}

func TestDealsComeFromTheStockAndAreSealedInEveryServer(t *testing.T) {
	r := started(t)
	for more := true; more; {
		more = must(r.Contests.RestockOne(t.Context()))
	}
	r.restart()
	made := r.generated.Load()
	climb, duel := r.climb(ada).Climb, must(r.challenge(ada, bob))
	equal(t, "generated for a deal", r.generated.Load(), made)
	equal(t, "the same drive twice", climb.Puzzle.Fingerprint == duel.Puzzle.Fingerprint, false)
	unsealed := func(p storage.Puzzle) error {
		return r.League.Pool().Do(t.Context(), pool.Ticket{}, func(turn *pool.Turn) error {
			return r.Contests.Unsealed(turn, puzzles.Set{Puzzles: []puzzles.Puzzle{{Drive: p.Drive}}})
		})
	}
	refused(t, unsealed(climb.Puzzle), "too like")
	refused(t, unsealed(duel.Puzzle), "too like")
	must(r.Session.GiveUp(ada, session.OnLadder(climb.Order)))
	equal(t, "once it is over", unsealed(climb.Puzzle), nil)
}

func TestAContestFromAWrongClocksFutureEndsInADay(t *testing.T) {
	r := started(t)
	right := r.now
	r.pass(365 * 24 * hour)
	r.deliver()
	r.climb(ada)
	r.now = right.Add(hour)
	r.deliver()
	r.pass(contestLife)
	equal(t, "the drive that was left", r.climb(ada).Left != nil, true)
}
