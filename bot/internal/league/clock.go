package league

import (
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A clock can be behind the latest day because it is wrong now, or because it was
// wrong when that day opened. The first is waited out, and the second is mended.

const (
	// clockSlack is what a clock may lose without being thought wrong.
	clockSlack = time.Hour
	// longestWait is how far behind a clock is still waited for.
	longestWait = 7 * 24 * time.Hour
	// mostRedated bounds the harm of taking a right clock's days for a wrong one's.
	mostRedated = 3
)

// behind returns how long the clock has to go until the latest day opened, if that is more than its slack.
func (g *Game) behind() time.Duration {
	if wait := g.today.Opened.Sub(g.now); wait > clockSlack {
		return wait
	}
	return 0
}

// leapt returns the few days that opened after the clock leapt from about the present, the latest
// first. A leap looks like an outage, or like a first setup far in the future, but not like a pause.
func (g *Game) leapt() []storage.Day {
	var ahead []storage.Day
	for day := range g.tx.Days().Backward() {
		if !day.Opened.After(g.now) {
			schedule, err := calendar.Of(g.server)
			if err != nil || len(ahead) == 0 || !schedule.IsPostTime(day.Closes) || ahead[len(ahead)-1].Opened.Sub(day.Closes) <= outage {
				return nil
			}
			return ahead
		}
		ahead = append(ahead, day)
		if len(ahead) > mostRedated {
			return nil
		}
	}
	if g.behind() <= longestWait {
		return nil
	}
	return ahead
}

// clockWasWrong is false for a clock from before a server's whole game, which is surely wrong now.
func (g *Game) clockWasWrong() bool {
	if g.behind() == 0 {
		return false
	}
	first, _ := g.tx.Days().First()
	return len(g.leapt()) > 0 || g.behind() > longestWait && g.now.After(first.Opened)
}

// mendClock brings the latest day back to the present, as a rest day, since its close comes sooner than it said.
func (g *Game) mendClock() error {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return err
	}
	const aDay = 24 * time.Hour
	g.logOwnChange(storage.Change{Kind: "clock", Day: g.today.Number, Count: int((g.behind() + aDay - 1) / aDay)})
	date := schedule.Date(g.now)
	for _, day := range g.leapt() {
		g.redate(day, date)
	}
	g.server.NamedWeek = min(g.server.NamedWeek, calendar.FirstDate(storage.OneWeek, date)-1)
	g.server.NamedMonth = min(g.server.NamedMonth, calendar.FirstDate(storage.OneMonth, date)-1)

	day := g.today
	day.Opened, day.Closes = g.now, g.now
	if !day.Closed {
		day.Closes, day.Rest = schedule.Close(g.now), true
		g.Outdate(storage.EditID{Day: day.Number})
	}
	g.putToday(day)
	g.callFeatures(Hooks.OnDay)
	g.callFeatures(Hooks.OnGapsEnd)
	return nil
}

// redate moves a day to the present date, and its points and gains to that week and month.
func (g *Game) redate(day storage.Day, date storage.Date) {
	wrong := day.Date
	day.Date, day.Opened, day.Closes, day.Finished = date, g.now, g.now, nil
	g.putDay(day)
	c, players := g.counter(), g.unrankedPlayers()
	for row := range g.winners(day.Number).Rows(0) {
		players = append(players, row.Player)
	}
	for _, id := range players {
		if r := g.ResultOn(day.Number, id); r.Won() {
			r.Date = date
			g.tx.Results().Put(r)
			for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
				period := calendar.PeriodOf(span, day.Number, wrong)
				g.tx.Standings(period).Set(id, 0, 0)
				g.tx.Standings(period.Sabotage()).Set(id, 0, 0)
			}
			c.recount(id)
		}
	}
}
