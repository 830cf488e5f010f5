package league_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// A model is the rules of days, points and streaks at their plainest. It shares
// no code with the league, keeps no totals, and counts everything anew from a
// record of what was played. Its zones must not change their clocks.
type model struct {
	zone     *time.Location
	postTime int
	paused   bool
	days     []*modelDay
	arrivals int
	floor    time.Time // the first date that lies in no announced week or month
}

type modelDay struct {
	opened, posted, closes  time.Time
	postponed, closedBefore time.Time // when its close was last made later, and what it was
	date                    time.Time // as its midnight in UTC
	closed, rest, anyWin    bool
	plays                   map[league.Caller]*modelPlay
	forgotten               map[league.Caller]bool
}

type modelPlay struct {
	wins    []int // rounds over par, in order
	hints   int
	shown   int // of the par route's moves, of which every win has the first two
	arrived int // when it came to its points
	crown   bool
}

func (p *modelPlay) points() int {
	if p == nil || len(p.wins) == 0 {
		return 0
	}
	first, best := p.wins[0], slices.Min(p.wins)
	return max(10, 100-5*first+3*(first-best)-25*p.hints)
}

// open returns nil while no day is open.
func (m *model) open() *modelDay {
	if n := len(m.days); n > 0 && !m.days[n-1].closed {
		return m.days[n-1]
	}
	return nil
}

func (m *model) postTimeFrom(t time.Time) time.Time {
	for minute := t.Truncate(time.Minute); ; minute = minute.Add(time.Minute) {
		if h, mm, _ := minute.In(m.zone).Clock(); h*60+mm == m.postTime && !minute.Before(t) {
			return minute
		}
	}
}

func (m *model) openDay(now time.Time) {
	date := m.dateAt(now)
	if date.Before(m.floor) {
		date = m.floor
	}
	m.days = append(m.days, &modelDay{opened: now, date: date, closes: m.postTimeFrom(now.Add(6 * hour)),
		plays: map[league.Caller]*modelPlay{}, forgotten: map[league.Caller]bool{}})
}

func (m *model) dateAt(t time.Time) time.Time {
	year, month, day := t.In(m.zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// announce ends the weeks and months of the last two days that are over at a close.
func (m *model) announce(at time.Time) {
	for _, day := range m.days[max(len(m.days)-2, 0):] {
		nextMonday := day.date.AddDate(0, 0, 7-(int(day.date.Weekday())+6)%7)
		for _, next := range []time.Time{nextMonday, day.date.AddDate(0, 1, 1-day.date.Day())} {
			if !next.After(m.dateAt(at)) && next.After(m.floor) {
				m.floor = next
			}
		}
	}
}

func (m *model) closeDay(rest bool) {
	day := m.open()
	day.closed, day.rest = true, rest || day.posted.IsZero() || day.closes.Sub(day.posted) < 18*hour
	day.anyWin = day.crown() || day.anyWin
}

// crown reports whether anybody takes it.
func (day *modelDay) crown() bool {
	top := 0
	for _, play := range day.plays {
		top = max(top, play.points())
	}
	for _, play := range day.plays {
		play.crown = top > 0 && play.points() == top
	}
	return top > 0
}

func (m *model) tick(now time.Time) {
	if day := m.open(); day != nil && !now.Before(day.closes) {
		m.closeDay(now.Sub(day.closes) > hour)
		if now.Sub(day.closes) <= time.Minute {
			now = day.closes
		}
		m.announce(now)
		m.openDay(now)
	}
}

func (m *model) play(c league.Caller, change func(*modelPlay)) {
	day := m.open()
	if day == nil || day.forgotten[c] {
		return
	}
	if day.plays[c] == nil {
		day.plays[c] = &modelPlay{}
	}
	play := day.plays[c]
	before := play.points()
	change(play)
	if play.points() != before {
		m.arrivals++
		play.arrived = m.arrivals
	}
}

func (m *model) forget(c league.Caller) {
	if day := m.open(); day != nil && day.plays[c] != nil {
		day.forgotten[c], day.anyWin = true, day.anyWin || day.plays[c].points() > 0
	}
	for _, day := range m.days {
		delete(day.plays, c)
		if day.closed {
			day.crown()
		}
	}
}

func (m *model) record(c league.Caller) storage.Player {
	p := storage.Player{ID: c.Player, Name: c.Name, Freezes: 1}
	for _, day := range m.days {
		switch play := day.plays[c]; {
		case play.points() > 0:
			p.Wins++
			p.Points += play.points()
			p.Aces += count(play.points() == 100)
			p.Crowns += count(play.crown)
			p.Streak++
			p.BestStreak = max(p.BestStreak, p.Streak)
			p.Freezes += count(p.Streak%7 == 0 && p.Freezes < 2)
		case !day.closed || day.rest || p.Wins == 0:
		case p.Freezes > 0:
			p.Freezes--
		default:
			p.Streak = 0
		}
	}
	return p
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (m *model) serverStreak() (streak int) {
	for _, day := range m.days {
		if day.closed && day.anyWin {
			streak++
		} else if day.closed && !day.rest {
			streak = 0
		}
	}
	return streak
}

// group names the day, week, month or all of time that a day belongs to.
func (m *model) group(span storage.Span, i int) string {
	switch span {
	case storage.OneDay:
		return fmt.Sprint(i)
	case storage.OneWeek:
		return fmt.Sprint(m.days[i].date.ISOWeek())
	case storage.OneMonth:
		return m.days[i].date.Format("2006-01")
	}
	return ""
}

// board returns the standings of a span that the day at index i counts towards.
// Ties are in order of arrival for a day, and otherwise of name.
func (m *model) board(span storage.Span, i int, players []league.Caller) []league.Row {
	var rows []league.Row
	arrived := map[string]int{}
	for _, c := range players {
		var points []int
		for j, day := range m.days {
			if play := day.plays[c]; play != nil && m.group(span, j) == m.group(span, i) {
				points = append(points, play.points())
			}
		}
		slices.Sort(points)
		slices.Reverse(points)
		row := league.Row{Standing: storage.Standing{Player: c.Player}, Name: c.Name}
		for n, p := range points {
			if (span != storage.OneWeek || n < 5) && (span != storage.OneMonth || n < 20) {
				row.Score += p
			}
		}
		if span == storage.Streaks {
			row.Score = m.record(c).Streak
		}
		if play := m.days[i].plays[c]; span == storage.OneDay && play != nil {
			row.Crown, arrived[c.Name] = play.crown, play.arrived
		}
		if row.Score > 0 {
			rows = append(rows, row)
		}
	}
	for n := range rows {
		rows[n].Rank = 1
		for _, other := range rows {
			rows[n].Rank += count(other.Score > rows[n].Score)
		}
	}
	slices.SortStableFunc(rows, func(a, b league.Row) int { return arrived[a.Name] - arrived[b.Name] })
	slices.SortStableFunc(rows, func(a, b league.Row) int { return a.Rank - b.Rank })
	return rows
}

// A twin does everything to a league and to a model alike.
type twin struct {
	*rig
	model   model
	players []league.Caller
}

func newTwin(r *rig, players int) *twin {
	w := &twin{rig: r, model: model{zone: time.UTC, postTime: 9 * 60}}
	for n := range players {
		w.players = append(w.players, member(n+1))
	}
	check(r.League.Setup(admin, league.Settings{Channel: channel}))
	w.model.openDay(r.now)
	w.post()
	return w
}

func (w *twin) post() {
	w.deliver()
	if day := w.model.open(); day != nil && day.posted.IsZero() {
		day.posted = w.now
	}
}

func (w *twin) wait(d time.Duration) {
	w.pass(d)
	w.today() // any question turns the day
	w.model.tick(w.now)
}

// turn waits until some time after the close, if a day is open, and posts.
func (w *twin) turn(late time.Duration) {
	if day := w.model.open(); day != nil {
		w.wait(day.closes.Sub(w.now) + late)
		w.post()
	}
}

// expect holds an answer to whether the model allows the action.
func (w *twin) expect(allowed bool, err error) bool {
	if allowed {
		equal(w.t, "error", err, nil)
	} else {
		refused(w.t, err, "")
	}
	return allowed
}

func (w *twin) winBy(c league.Caller, over int) {
	out, err := w.Session.SubmitTyped(c, session.OnDay(0), route(over))
	if w.expect(w.model.open() != nil, err) {
		w.model.play(c, func(p *modelPlay) { p.wins = append(p.wins, over) })
		equal(w.t, "the points in the answer", pointsOf(out.Board), w.model.open().plays[c].points())
	}
}

func (w *twin) lose(c league.Caller) {
	w.expect(w.model.open() != nil, errOf(w.Session.SubmitTyped(c, session.OnDay(0), losingRoute)))
}

func (w *twin) hint(c league.Caller) {
	day, play := w.model.open(), modelPlay{}
	if day != nil && day.plays[c] != nil {
		play = *day.plays[c]
	}
	atPar := modelPlay{wins: append(slices.Clone(play.wins), 0), hints: play.hints + 1}
	sold := day != nil && !day.forgotten[c] && play.shown < standInHints && atPar.points() > play.points()
	if w.expect(sold, errOf(w.rig.hint(c, play.hints+1))) {
		w.model.play(c, func(p *modelPlay) { p.hints, p.shown = p.hints+1, max(p.shown+1, count(len(p.wins) > 0)*standInHints) })
	}
}

func (w *twin) forget(c league.Caller) {
	w.model.forget(c)
	equal(w.t, "unscored", must(w.League.Forget(context.Background(), c)).Unscored, w.model.open() != nil && w.model.open().forgotten[c])
}

func (w *twin) skip() {
	if w.expect(w.model.open() != nil, w.League.Skip(admin)) {
		w.model.closeDay(true)
		w.model.announce(w.now)
		w.model.openDay(w.now)
	}
}

func (w *twin) pauseOrResume() {
	w.model.paused = !w.model.paused
	if w.model.paused {
		check(w.League.Pause(admin))
		w.model.closeDay(true)
		w.model.announce(w.now)
	} else {
		check(w.League.Resume(admin))
		w.model.openDay(w.now)
	}
}

func (w *twin) move(name string, postTime int) {
	check(w.League.Setup(admin, league.Settings{Channel: channel, Zone: zone(name), PostTime: &postTime}))
	m := &w.model
	moved := name != m.zone.String() || postTime != m.postTime
	m.zone, m.postTime = zone(name), postTime
	if day := m.open(); day != nil && moved {
		announced := day.closes
		recent := w.now.Sub(day.postponed) < hour && day.closedBefore.After(w.now)
		if recent {
			announced = day.closedBefore
		}
		for day.closes = m.postTimeFrom(day.opened.Add(6 * hour)); !day.closes.After(w.now); {
			day.closes = day.closes.Add(24 * hour)
		}
		if !day.posted.IsZero() && day.closes.Before(announced) {
			day.closes = announced
		}
		if !recent && day.closes.After(announced) {
			day.postponed, day.closedBefore = w.now, announced
		}
	}
}

// compare holds every record, and every board of the days from index first on, to the model.
func (w *twin) compare(first int) {
	m := &w.model
	status := must(w.League.Status(guild))
	equal(w.t, "days and the server's streak", [2]int{int(status.Today.Number), status.Server.Streak}, [2]int{len(m.days), m.serverStreak()})
	for _, c := range w.players {
		got := must(league.Answer(w.League.View, guild, func(g *league.Game) (storage.Player, error) { return g.Player(c), nil }))
		if want := m.record(c); got != want {
			w.t.Fatalf("got the record %+v; want %+v", got, want)
		}
	}
	boards := map[storage.Period]int{}
	for i := max(first, 0); i < len(m.days); i++ {
		got, want := w.day(storage.DayNumber(i+1)), m.days[i]
		equal(w.t, fmt.Sprint("the date of day ", i+1), got.Date.String(), want.date.Format(time.DateOnly))
		equal(w.t, fmt.Sprint("closed and rest of day ", i+1), [2]bool{got.Closed, got.Rest}, [2]bool{want.closed, want.rest})
		for span := storage.OneDay; span <= storage.Streaks; span++ {
			boards[calendar.PeriodOf(span, got.Number, got.Date)] = i
		}
	}
	for period, i := range boards {
		got := w.board(period)
		if period.Span != storage.OneDay {
			if !slices.IsSortedFunc(got, func(a, b league.Row) int { return a.Rank - b.Rank }) {
				w.t.Fatalf("the board %+v is out of order: %+v", period, got)
			}
			slices.SortFunc(got, func(a, b league.Row) int { return cmp.Or(a.Rank-b.Rank, cmp.Compare(a.Player, b.Player)) })
		}
		if want := m.board(period.Span, i, w.players); !slices.Equal(got, want) {
			equal(w.t, fmt.Sprintf("the board %+v", period), got, want)
		}
	}
}
