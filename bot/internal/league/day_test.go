package league_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func TestDayClosesAtTheFirstPostTimeSixHoursOn(t *testing.T) {
	for opens, closes := range map[string]string{
		"2026-06-01T02:59:00Z": "2026-06-01T09:00:00Z",
		"2026-06-01T03:00:00Z": "2026-06-01T09:00:00Z",
		"2026-06-01T03:00:01Z": "2026-06-02T09:00:00Z",
		"2026-06-01T09:00:00Z": "2026-06-02T09:00:00Z",
		"2026-06-01T23:59:00Z": "2026-06-02T09:00:00Z",
	} {
		r := newRig(t, opens)
		r.setup(league.Settings{})
		equal(t, "the close of a day opened at "+opens, r.today().Closes, at(closes))
		equal(t, "the scheduler's next look", r.agenda().Next, at(closes))
	}
}

func TestNothingOpensBeforeSetup(t *testing.T) {
	r := newRig(t, monday)
	for _, err := range []error{
		errOf(r.Session.SubmitTyped(ada, session.OnDay(0), route(0))), errOf(r.look(ada, session.OnDay(1))), r.League.Skip(admin), r.League.Pause(admin),
		errOf(r.League.Standings(ada, storage.Period{Span: storage.AllTime}, 0)),
	} {
		refused(t, err, "/drive-admin setup")
	}
	must(r.League.Stats(ada))
	must(r.League.Forget(context.Background(), ada))
	equal(t, "agenda", r.agenda(), league.Agenda{})
	equal(t, "servers with records", must(r.League.Guilds()), nil)
}

func TestClockChangesGiveOneDayForEachDate(t *testing.T) {
	for _, change := range []struct{ zone, from string }{
		{"America/New_York", "2026-03-05"}, {"America/New_York", "2026-10-29"},
		{"Australia/Lord_Howe", "2026-04-02"}, {"Australia/Lord_Howe", "2026-10-01"},
		{"America/Santiago", "2026-09-03"}, // its clocks skip midnight
	} {
		for _, postTime := range []int{0, 90, 135, 150} {
			t.Run(fmt.Sprint(change, postTime), func(t *testing.T) {
				r := newRig(t, monday)
				first := must(time.ParseInLocation(time.DateOnly, change.from, zone(change.zone)))
				r.now = first.Add(time.Duration(postTime) * time.Minute)
				r.setup(league.Settings{PostTime: &postTime, Zone: zone(change.zone)})
				for n := range 6 {
					day := r.today()
					equal(t, "date", day.Date, storage.DateOf(first)+storage.Date(n))
					if length := day.Closes.Sub(day.Opened); length < 23*hour || length > 25*hour {
						t.Fatalf("day %d lasts %v", day.Number, length)
					}
					equal(t, "streak", r.win(ada, 0).Player.Streak, n+1)
					equal(t, "rest", r.nextDay().Day.Rest, false)
				}
				local := r.now.In(zone(change.zone))
				equal(t, "the post time after the change", local.Hour()*60+local.Minute(), postTime)
			})
		}
	}
}

func TestMovingAcrossTheDateLineAndBack(t *testing.T) {
	east, west := zone("Pacific/Kiritimati"), zone("Pacific/Pago_Pago")
	r := newRig(t, "2026-06-01T09:00:00+14:00")
	r.setup(league.Settings{Zone: east})
	r.win(ada, 0)
	r.nextDay()
	r.win(ada, 0)
	before := r.today()
	for _, to := range []*time.Location{west, east} {
		r.pass(5 * hour)
		r.setup(league.Settings{Zone: to})
		equal(t, "day", r.today().Number, 2)
		equal(t, "a close before the announced one", r.today().Closes.Before(before.Closes), false)
		equal(t, "points", r.win(ada, 0).Player.Points, 200)
	}
	before.Closes = before.Closes.Add(hour) // 09:00 in the west, which was announced in its turn
	before.Postponed = r.today().Postponed
	equal(t, "the day", r.today(), before)
	r.nextDay()
	equal(t, "the next close, locally", r.today().Closes.In(east).Format("15:04"), "09:00")
	p := r.win(ada, 0).Player
	equal(t, "streak, freezes and points", []int{p.Streak, p.Freezes, p.Points}, []int{3, 1, 300})
	r.verify()
}

func TestANewPostTimeMovesOnlyTheClose(t *testing.T) {
	for _, c := range []struct {
		after    time.Duration
		postTime int
		closes   string
	}{
		{hour, 12 * 60, "2026-06-02T12:00:00Z"}, // today's is within six hours of the opening
		{hour, 15 * 60, "2026-06-02T09:00:00Z"}, // never sooner than was announced
		{23 * hour, 8*60 + 30, "2026-06-02T09:00:00Z"},
		{8 * hour, 16 * 60, "2026-06-02T16:00:00Z"},
		{8 * hour, 17 * 60, "2026-06-02T17:00:00Z"}, // now is not after now
		{8 * hour, 18 * 60, "2026-06-02T09:00:00Z"},
	} {
		r := started(t)
		want := r.today()
		want.Closes = at(c.closes)
		r.pass(c.after)
		r.setup(league.Settings{PostTime: &c.postTime})
		want.Postponed = r.today().Postponed
		equal(t, "the day", r.today(), want)
		equal(t, "the sandbox, which was left out", r.agenda().Server.Sandbox, sandboxChannel)
	}
}

func TestWinsNearly48HoursApartMakeAStreak(t *testing.T) {
	r := started(t)
	r.pass(time.Second)
	r.win(ada, 0)
	r.nextDay()
	r.pass(24*hour - time.Second)
	equal(t, "streak", r.win(ada, 0).Player.Streak, 2)
}

func TestAMissedDayShowsBeforeTheNextWin(t *testing.T) {
	r := started(t)
	for range 3 {
		r.win(ada, 0)
		r.nextDay()
	}
	for _, want := range [][]int{{3, 3, 1}, {3, 3, 0}, {0, 3, 0}} {
		p := r.record(ada)
		equal(t, "streak, best streak and freezes", []int{p.Streak, p.BestStreak, p.Freezes}, want)
		equal(t, "on the board of streaks", len(r.board(storage.Period{Span: storage.Streaks})) > 0, want[0] > 0)
		r.deliver()
		r.pass(24 * hour) // nothing but the next question turns the day
	}
}

func TestFreezesComeEverySeventhDayAndStopAtTwo(t *testing.T) {
	r := started(t)
	for day := 1; day <= 14; day++ {
		out := r.win(ada, 0)
		equal(t, fmt.Sprint("a freeze earned on day ", day), out.EarnedFreeze, day == 7)
		equal(t, "freezes", out.Player.Freezes, min(1+day/7, 2))
		equal(t, "a milestone", len(r.nextDay().Recap.Milestones) == 1, day%7 == 0)
	}
}

func TestAnOutageOpensOneDayAndCostsNothing(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	r.nextDay()
	before := r.record(ada)
	r.pass(50 * hour)
	r.restart()
	posts := r.deliver()
	equal(t, "posts", len(posts), 2)
	equal(t, "the day of the outage is a rest day", posts[0].Day.Rest, true)
	equal(t, "the server's streak", posts[0].Day.ServerStreak, 1)
	equal(t, "day", r.today().Number, 3)
	equal(t, "opened", r.today().Opened, r.now)
	equal(t, "record", r.record(ada), before)
}

func TestRestDays(t *testing.T) {
	const never = -1
	for name, c := range map[string]struct {
		posted, late time.Duration
		rest         bool
	}{
		"a whole day":             {0, 0, false},
		"posted for 18 hours":     {6 * hour, 0, false},
		"posted for less":         {6*hour + time.Second, 0, true},
		"never posted":            {never, 0, true},
		"found an hour late":      {0, hour, false},
		"found over an hour late": {0, hour + time.Second, true},
	} {
		r := newRig(t, monday)
		check(r.League.Setup(admin, league.Settings{Channel: channel}))
		if c.posted != never {
			r.pass(c.posted)
			r.deliver()
		}
		r.now = r.today().Closes.Add(c.late)
		equal(t, name, r.day(1).Rest, c.rest)
	}
}

func TestADayOpensAtItsTimeIfFoundWithinAMinute(t *testing.T) {
	for late, opened := range map[time.Duration]time.Duration{time.Minute: 0, 61 * time.Second: 61 * time.Second} {
		r := started(t)
		closes := r.today().Closes
		r.now = closes.Add(late)
		equal(t, "opened", r.today().Opened, closes.Add(opened))
	}
}

func TestSkipPauseAndResume(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	r.pass(20 * hour)
	check(r.League.Skip(admin))
	equal(t, "a skipped day is a rest day", r.day(1).Rest, true)
	equal(t, "its win and crown count", []int{r.record(ada).Streak, r.record(ada).Crowns}, []int{1, 1})
	equal(t, "day", r.today().Number, 2)

	refused(t, r.League.Resume(admin), "not paused")
	check(r.League.Pause(admin))
	refused(t, r.League.Pause(admin), "paused already")
	r.pass(200 * hour)
	refused(t, r.League.Skip(admin), "paused")
	refused(t, errOf(r.Session.SubmitTyped(ada, session.OnDay(0), route(0))), "paused")
	r.setup(league.Settings{})
	equal(t, "the scheduler's next look", r.agenda().Next, time.Time{})
	equal(t, "the latest day", r.today().Number, 2)

	check(r.League.Resume(admin))
	out := r.win(ada, 0)
	equal(t, "day, streak and freezes", []int{int(out.Source.Number), out.Player.Streak, out.Player.Freezes}, []int{3, 2, 1})
	var changes []string
	for _, change := range must(r.League.Status(guild)).Changes {
		equal(t, "by", change.By, admin.Player)
		changes = append(changes, words.English().Say("change."+change.Kind, "Day", change.Day))
	}
	equal(t, "changes", changes, []string{"resumed the game", "ran setup", "paused the game", "skipped day 1", "ran setup"})
}

func TestAClockSetBackOpensAndClosesNothing(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	r.nextDay()
	before := r.today()
	r.pass(-100 * hour)
	equal(t, "the day", r.today(), before)
	equal(t, "streak", r.win(ada, 0).Player.Streak, 2)
}

func TestASkipUnderAClockSetBackLosesNoPoints(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	r.pass(-100 * hour)
	check(r.League.Skip(admin))
	r.win(ada, 0)
	r.pass(124 * hour)
	r.win(ada, 0)
	equal(t, "the week's points", r.board(storage.Period{Span: storage.OneWeek})[0].Score, 200)
	r.verify()
}

func TestNoDayOpensWhileTheChannelIsUnusable(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	check(r.League.SetFault(guild, channel+5, storage.ChannelDeleted))
	equal(t, "the fault of another channel", r.agenda().Server.Fault, "")
	check(r.League.SetFault(guild, channel, storage.ChannelDeleted))
	r.pass(100 * hour)
	refused(t, errOf(r.look(ada, session.OnDay(0))), "cannot post")
	check(r.League.Setup(admin, league.Settings{Channel: channel + 5}))
	out := r.win(ada, 0)
	equal(t, "day and streak", []int{int(out.Source.Number), out.Player.Streak}, []int{2, 2})
}

func TestServersShareNothing(t *testing.T) {
	r := started(t)
	elsewhere := ada
	elsewhere.Guild++
	check(r.League.Setup(elsewhere, league.Settings{Channel: channel}))
	ours, theirs := r.win(ada, 0), r.win(elsewhere, 2)
	if slices.Equal(ours.Drive.Rows(), theirs.Drive.Rows()) {
		t.Error("two servers got the same generated puzzle")
	}
	must(r.League.Forget(context.Background(), ada))
	equal(t, "points elsewhere", r.record(elsewhere).Points, 90)
}
