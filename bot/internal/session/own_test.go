package session_test

import (
	"fmt"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

const (
	monday = daily.Number(15)
	// The east server has each number open from 19:00 UTC on the day before, and the west one from 19:00 UTC on its date.
	east, west   storage.GuildID   = 12, 13
	group, other storage.ChannelID = 31, 32
)

// newWorld has two servers on the calendar. It is 20:00 UTC on a Sunday, so the east has Monday's number, and all others Sunday's.
func newWorld(t *testing.T) *rig {
	t.Helper()
	r := rigAt(t, monday.Date().Add(-5*time.Hour), daily.Puzzle)
	for guild, zone := range map[storage.GuildID]string{east: "Pacific/Kiritimati", west: "Pacific/Honolulu"} {
		check(r.parts.League.Setup(in(guild, admin), league.Settings{Channel: 21, Zone: must(time.LoadLocation(zone)), PostTime: new(9 * 60)}))
	}
	r.now = r.now.Add(time.Hour)
	return r
}

func in(guild storage.GuildID, c league.Caller) league.Caller {
	c.Guild = guild
	return c
}

func at(chat storage.ChannelID, c league.Caller) league.Caller {
	c.Guild, c.Chat = storage.PersonalScope, chat
	return c
}

// goTo sets the clock to some hours after a number's date began in UTC, and turns the servers' days.
func (r *rig) goTo(n daily.Number, hours time.Duration) {
	r.now = n.Date().Add(hours * time.Hour)
	must(r.LatestDay(in(east, admin)))
	must(r.LatestDay(in(west, admin)))
}

func parOf(n daily.Number) engine.Moves { return must(daily.Puzzle(n, nil)).Solution }

// slowWin finds a win over Monday's par that takes one more block, and returns it with its rounds over par.
func slowWin(t *testing.T) (engine.Moves, int) {
	t.Helper()
	p := must(daily.Puzzle(monday, nil))
	actions := []byte(engine.Replay(p.Drive, p.Solution).Actions())
	for i := range actions {
		for shift := 1; shift <= 3; shift++ {
			late := string(actions[:i]) + "WWW"[:shift] + string(actions[i:i+1]) + "WWW"[:shift] + string(actions[i+1:])
			run := engine.Play(p.Drive, func(g engine.Game) engine.Action { return engine.Action((late + "W")[min(g.Played(), len(late))]) })
			if run.Won() && run.Time() > p.Par {
				return run.Moves(), run.Time() - p.Par
			}
		}
	}
	t.Fatalf("%v has no slow win near its par", monday)
	return nil, 0
}

func (r *rig) solve(c league.Caller, moves engine.Moves) session.Outcome {
	return must(r.SubmitTyped(c, today, moves.String()))
}

// pointsIn lists a server's winners of a day, or a chat's of a number.
func (r *rig) pointsIn(c league.Caller, day int) (rows []string) {
	if c.Outside() {
		for _, row := range must(r.parts.Personal.Table(c, daily.Number(day))).Day {
			rows = append(rows, fmt.Sprint(row.Name, " ", row.Points))
		}
		return rows
	}
	for _, row := range must(r.Friends(c, storage.DayNumber(day))) {
		rows = append(rows, fmt.Sprint(row.Name, " ", row.Points))
	}
	return rows
}

func adaWith(points int) []string { return []string{fmt.Sprint("Ada ", points)} }

func TestAResultComesAlongAndAnImprovementReachesTheOpenPlaces(t *testing.T) {
	r := newWorld(t)
	slow, over := slowWin(t)
	equal(t, "the first win's points", r.solve(in(east, ada), slow).Best.Points, 100-5*over)

	r.goTo(monday, 10)
	equal(t, "a chat that she has not entered", r.pointsIn(at(group, bob), int(monday)), nil)
	equal(t, "her result came along", must(r.Open(at(group, ada), today)).CameAlong, true)
	equal(t, "it came along twice", must(r.Open(at(group, ada), today)).CameAlong, false)
	equal(t, "the chat", r.pointsIn(at(group, bob), int(monday)), adaWith(100-5*over))

	r.goTo(monday, 20) // The east has closed the number, and the west has opened it.
	equal(t, "a server that she has not entered", r.pointsIn(in(west, bob), 2), nil)
	out := r.solve(in(west, ada), parOf(monday))
	equal(t, "par in the west", []any{out.CameAlong, out.Score.Ace, out.Best.Points, out.Score.Streak}, []any{true, false, 100 - 2*over, 1})
	equal(t, "the chat", r.pointsIn(at(group, bob), int(monday)), adaWith(100-2*over))
	equal(t, "the closed day", r.pointsIn(in(east, bob), 1), adaWith(100-5*over))
	equal(t, "another chat", r.pointsIn(at(other, bob), int(monday)), nil)
}

func TestAHintIsPaidForOnceInAllPlaces(t *testing.T) {
	r := newWorld(t)
	r.goTo(monday, 10)
	must(r.Open(in(east, ada), today))
	bought := must(r.BuyHint(t.Context(), seat(at(group, ada), today), nil, 0))
	equal(t, "the server's board", must(r.Look(seat(in(east, ada), today))).Hints, bought.Hints)
	r.solve(at(group, ada), parOf(monday))
	equal(t, "the server", r.pointsIn(in(east, bob), 1), adaWith(75))
}

func TestAChatsTableStandsOnceItsNumberHasClosed(t *testing.T) {
	r := newWorld(t)
	slow, over := slowWin(t)
	r.goTo(monday, 10)
	r.solve(at(group, ada), slow)
	r.goTo(monday, 20)
	r.goTo(monday, 37)
	equal(t, "the west", r.solve(in(west, ada), parOf(monday)).Best.Points, 100-2*over)
	equal(t, "the chat", r.pointsIn(at(group, bob), int(monday)), adaWith(100-5*over))
}

func TestYesterdaysNumberScoresUntilNoon(t *testing.T) {
	r := newWorld(t)
	named := fmt.Sprint(monday, " ", parOf(monday))
	r.goTo(monday, 35)
	equal(t, "the points", must(r.SubmitTyped(at(group, ada), today, named)).Best.Points, 100)
	r.goTo(monday, 36)
	refused(t, errOf(r.SubmitTyped(at(group, bob), today, named)), "number_past")
	refused(t, errOf(r.Open(at(group, bob), session.Numbered(monday+2))), "no_such_drive")
}

func TestAnUnsentWinCountsAtTheFirstClose(t *testing.T) {
	r := newWorld(t)
	r.goTo(monday, 10)
	for _, c := range []league.Caller{in(east, ada), at(group, ada), at(group, bob)} {
		must(r.Open(c, today))
		must(r.Decide(seat(c, today), session.Plan{Moves: parOf(monday), Ended: true}))
	}
	equal(t, "before any close", r.pointsIn(at(group, bob), int(monday)), nil)
	r.goTo(monday, 20)
	equal(t, "after the east's close", r.pointsIn(at(group, bob), int(monday)), adaWith(100))
	r.goTo(monday, 36)
	equal(t, "after the chat's", r.pointsIn(at(group, bob), int(monday)), []string{"Ada 100", "Bob 100"})
	equal(t, "his streak", must(r.parts.Personal.Stats(at(group, bob))).Streak, 1)
}

func TestFreeHelpOnALiveNumberMarksThePlayerAfterAWarning(t *testing.T) {
	r := newWorld(t)
	r.goTo(monday, 20)
	closed := session.OnDay(1)
	refused(t, errOf(r.Hint(seat(in(east, ada), closed), nil)), "would_mark")
	equal(t, "the board warns", must(r.Open(in(east, bob), closed)).WouldMark, true)
	must(r.Submit(in(east, bob), closed, parOf(monday)))
	equal(t, "she was only warned", r.solve(at(group, ada), parOf(monday)).Best.Insider, false)
	equal(t, "he won in practice", r.solve(in(west, bob), parOf(monday)).Best.Insider, true)
	must(r.Review(t.Context(), seat(in(east, ada), closed), nil))
	equal(t, "a review after her win", r.solve(in(west, ada), parOf(monday)).Best.Insider, false)
}

func TestTheNextPlayOffersAReviewWhichEndsTheScoring(t *testing.T) {
	r := newWorld(t)
	slow, over := slowWin(t)
	r.goTo(monday, 10)
	r.solve(at(group, ada), slow)
	refused(t, errOf(r.ReviewOwn(t.Context(), seat(at(group, ada), today))), "review_too_early")
	r.goTo(monday, 25)
	last := must(r.Open(at(group, ada), today)).LastToReview
	equal(t, "the offer", last, session.Numbered(monday))
	review := must(r.ReviewOwn(t.Context(), seat(at(group, ada), last)))
	equal(t, "par after the review scores", must(r.Submit(at(group, ada), last, review.AtPar.Moves())).Score, nil)
	equal(t, "the chat", r.pointsIn(at(group, bob), int(monday)), adaWith(100-5*over))
}

func TestOwnStreakRunsOverNumbersInAnyOrder(t *testing.T) {
	r := newWorld(t)
	streak := func() [2]int {
		stats := must(r.parts.Personal.Stats(at(group, ada)))
		return [2]int{stats.Streak, stats.Freezes}
	}
	r.solve(in(east, ada), parOf(monday))
	r.solve(at(group, ada), parOf(monday-1))
	equal(t, "Monday and then Sunday", streak(), [2]int{2, 1})
	r.goTo(monday+2, 13)
	equal(t, "the days that a freeze covered", r.solve(at(group, ada), parOf(monday+2)).Score.Frozen, 1)
	equal(t, "with Tuesday missed", streak(), [2]int{3, 0})
	r.goTo(monday+3, 35)
	equal(t, "while Thursday can be scored", streak(), [2]int{3, 0})
	r.goTo(monday+9, 0)
	r.solve(at(group, ada), parOf(monday+9))
	stats := must(r.parts.Personal.Stats(at(group, ada)))
	equal(t, "a week later", []int{stats.Streak, stats.BestStreak, stats.Wins, stats.Points}, []int{1, 3, 4, 400})
}

func TestAnOutageCostsNoOwnStreak(t *testing.T) {
	r := newWorld(t)
	uptime := r.parts.League.Uptime
	r.now = monday.Date().Add(23 * time.Hour)
	uptime.SetOnline(true)
	r.solve(at(group, ada), parOf(monday))
	uptime.SetOnline(false)
	r.now = (monday + 5).Date()
	uptime.SetOnline(true)
	check(r.parts.Personal.NoteOutages())
	for n := monday + 5; n < monday+10; n++ { // By the last of these the uptime has forgotten the gap.
		r.now = n.Date().Add(time.Hour)
		equal(t, "her streak", r.solve(at(group, ada), parOf(n)).Score.Streak, int(n-monday-3))
	}
}

func TestAnOutageIsRememberedOverALongerOne(t *testing.T) {
	r := newWorld(t)
	uptime := r.parts.League.Uptime
	r.now = monday.Date().Add(23 * time.Hour)
	uptime.SetOnline(true)
	r.solve(at(group, ada), parOf(monday))
	for _, back := range []time.Time{(monday + 1).Date().Add(22 * time.Hour), (monday + 6).Date()} {
		uptime.SetOnline(false)
		r.now = back
		uptime.SetOnline(true)
		check(r.parts.Personal.NoteOutages())
		r.now = r.now.Add(time.Minute)
	}
	equal(t, "the days that cost a freeze", r.solve(at(group, ada), parOf(monday+6)).Score.Frozen, 0)
}

func TestATableHasTheLatestPlayersAndAWinStandsAgainstEveryone(t *testing.T) {
	r := newWorld(t)
	slow, _ := slowWin(t)
	r.goTo(monday, 10)
	player := func(i int) league.Caller {
		return at(group, league.Caller{Player: storage.PlayerID(i), Name: fmt.Sprint(i)})
	}
	for i := 1; i <= personal.MostSeats; i++ {
		equal(t, "the tally is shown", r.solve(player(i), slow).Score.Everyone != nil, i >= personal.FewestTallied)
	}
	equal(t, "par", r.solve(at(group, ada), parOf(monday)).Score.Everyone, &session.Everyone{Players: 101, Faster: 100, AtPar: 1})
	table := must(r.parts.Personal.Table(player(1), 0))
	equal(t, "the table", []any{len(table.Day), table.Week[0]}, []any{personal.MostSeats, personal.Row{Player: ada.Player, Name: "Ada", Rank: 1, Points: 100, Streak: 1}})

	check(r.parts.Personal.Leave(at(group, ada)))
	must(r.Submit(at(group, ada), today, parOf(monday)))
	equal(t, "those left", len(r.pointsIn(at(group, ada), 0)), personal.MostSeats-1)
}

func TestAServersOwnPuzzleLeavesNoOwnRecord(t *testing.T) {
	r := newRig(t)
	r.solve(ada, movesOf(parRoute))
	check(r.db.View(storage.PersonalScope, func(tx *storage.Tx) error {
		equal(t, "the players' own records are empty", tx.Empty(), true)
		return nil
	}))
}

func TestALessonThatWasOpenedAnywhereIsOfferedNowhere(t *testing.T) {
	r := newWorld(t)
	places := []league.Caller{in(east, ada), at(group, ada), in(west, ada)}
	for step, opener := range places {
		var next session.Source
		for _, c := range places {
			next = r.Offer(c, must(r.Open(c, today)).Board).WarmUp
			equal(t, "the warm-up's step in "+session.PlaceOf(c), next.WarmUpStep(), step+1)
		}
		must(r.Open(opener, next))
	}
	equal(t, "someone else's step", r.Offer(at(group, bob), must(r.Open(at(group, bob), today)).Board).WarmUp.WarmUpStep(), 1)
}
