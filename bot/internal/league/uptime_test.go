package league_test

import (
	"testing"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

func TestPlayableCountsOverlappingGapsOnce(t *testing.T) {
	from := at(monday)
	gap := func(a, b time.Duration) storage.Gap {
		return storage.Gap{From: from.Add(a * hour), To: from.Add(b * hour)}
	}
	for want, gaps := range map[time.Duration][]storage.Gap{
		24: {gap(-5, -1), gap(30, 40), gap(9, 3)},
		20: {gap(-5, 1), gap(21, 30)},
		18: {gap(4, 8), gap(2, 6), gap(3, 4)},
		9:  {{From: from.Add(10 * hour)}, gap(1, 2), gap(12, 13)},
		0:  {gap(-1, 25)},
	} {
		equal(t, "playable", calendar.Playable(from, from.Add(24*hour), gaps), want*hour)
	}
}

func TestACrashAndASuspendAreGaps(t *testing.T) {
	for name, away := range map[string]func(*rig){
		"a crash": func(r *rig) {
			check(r.League.Uptime.Pulse())
			r.pass(7 * hour)
			r.restart()
			check(r.League.Uptime.Start(false))
			r.League.Uptime.SetOnline(true)
		},
		"a suspend": func(r *rig) {
			r.pass(7 * hour)
			r.League.SetWall(func() time.Time { return time.Now().Add(7 * hour) })
			check(r.League.Uptime.Pulse())
		},
	} {
		r := started(t)
		r.League.Uptime.SetOnline(true)
		away(r)
		equal(t, "a rest day after "+name, r.nextDay().Day.Rest, true)
		equal(t, "a rest day after that", r.nextDay().Day.Rest, false)
		equal(t, "servers", must(r.League.Guilds()), []storage.GuildID{guild})
	}
}

func TestEveryKindOfLeapIsMended(t *testing.T) {
	for name, c := range map[string]struct {
		leap time.Duration
		then func(*rig)
	}{
		"three days":          {72 * hour, func(*rig) {}},
		"for some days":       {9000 * hour, func(r *rig) { r.nextDay(); r.win(ada, 0); r.nextDay() }},
		"and a pause in that": {9000 * hour, func(r *rig) { check(r.League.Pause(admin)) }},
	} {
		r := started(t)
		r.win(ada, 0)
		right := r.now.Add(hour)
		r.pass(c.leap)
		r.win(ada, 0)
		r.deliver()
		c.then(r)
		r.now = right
		_ = r.League.Resume(admin) // if it was paused
		equal(t, name+": the close", r.today().Closes, at(monday).Add(24*hour))
		equal(t, name+": the week", r.board(storage.Period{Span: storage.OneWeek})[0].Score, r.record(ada).Points)
		r.deliver()
		named := 0
		for range 7 {
			named += len(r.nextDay().Recap.Champions)
		}
		equal(t, name+": champions named at the week's true end", named, 1)
		r.verify()
	}
}

func TestAServerThatWasSetUpUnderAWrongClockGoesOn(t *testing.T) {
	r := started(t)
	r.pass(-9000 * hour)
	equal(t, "time to the close", r.today().Closes.Sub(r.now), 24*hour)
	equal(t, "the date", r.today().Date, storage.DateOf(r.now))
}

func TestAClockThatIsWrongNowRewritesNoHistory(t *testing.T) {
	r := started(t)
	check(r.League.Pause(admin))
	r.pass(7 * 24 * hour)
	check(r.League.Resume(admin))
	for range 12 {
		r.deliver()
		r.win(ada, 0)
		r.nextDay()
	}
	right, today, week := r.now, r.today(), r.board(storage.Period{Span: storage.OneWeek})
	r.now = time.Unix(0, 0)
	equal(t, "the day in 1970", r.today(), today)
	r.now = at(monday).Add(72 * hour) // in the pause
	equal(t, "the date", r.today().Date, today.Date)
	r.now = right
	equal(t, "the week", r.board(storage.Period{Span: storage.OneWeek, Number: uint32(calendar.FirstDate(storage.OneWeek, today.Date))}), week)
	r.verify()
}

func TestStatsCoverSixWeeks(t *testing.T) {
	r := started(t)
	for range 7*7 - 1 {
		r.win(ada, 0)
		r.nextDay()
	}
	equal(t, "days", len(must(r.League.Stats(ada)).Recent), 6*7)
}
