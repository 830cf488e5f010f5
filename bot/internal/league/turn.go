package league

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

const (
	// A day that could be played for less than this is a rest day.
	fairDay = 18 * time.Hour
	// A close that is found later than this means that the bot was down.
	outage = time.Hour
	// A day that opens this soon after its time opens at its time, so that a
	// post time of 23:59 never slips into the next date.
	punctual = time.Minute
)

func (g *game) isOpen() bool { return g.today.Number > 0 && !g.today.Closed }

// mayOpen reports whether the server is in a state to have an open day.
func (g *game) mayOpen() bool {
	return g.server.Channel != 0 && g.server.Fault == "" && !g.server.Paused && g.server.Removed.IsZero() && !g.server.Restored
}

// due reports whether a day has to close, to open, or to come back from a wrong clock's future.
func (g *game) due() bool {
	return (g.isOpen() || g.mayOpen()) && !g.now.Before(g.today.Closes) || g.clockWasWrong()
}

// stale reports whether the clock has overtaken the records.
func (g *game) stale() bool { return !g.held && (g.due() || g.deadlinePassed()) }

// advance closes the open day if its time has come, and opens the next if it
// may: one day, however long the gap.
func (g *game) advance() error {
	if g.held {
		return nil
	}
	if g.clockWasWrong() {
		if err := g.mendClock(); err != nil {
			return err
		}
	}
	if g.reviewDeadlines(false); !g.due() {
		return nil
	}
	opens := g.now
	if g.isOpen() {
		late := g.now.Sub(g.today.Closes)
		if late <= punctual {
			opens = g.today.Closes
		}
		if err := g.closeDay(opens, late > outage); err != nil {
			return err
		}
	}
	if !g.mayOpen() {
		return nil
	}
	return g.openDay(opens)
}

func (g *game) openDay(at time.Time) error {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return err
	}
	day := storage.Day{
		Number: g.today.Number + 1,
		Date:   g.dateOf(schedule, at),
		Opened: at,
		Noted:  true,
		Closes: g.closeOf(schedule, at),
	}
	if day.Puzzle, err = g.takePuzzle(day, schedule); err != nil {
		return err
	}
	g.putToday(day)
	g.findAlike()
	g.reviewReminders()
	g.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
	return nil
}

// closeDay fixes what the day means for crowns and streaks, as of its Closes.
// No later day opens before next.
func (g *game) closeDay(next time.Time, rest bool) error {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return err
	}
	if err := g.countUnsent(); err != nil {
		return err
	}
	g.foldAll()
	day := g.today
	day.Closed = true
	day.Rest = g.playable(day) < fairDay || rest || day.Rest
	day.Finished = append(g.finishPeriods(schedule.Date(next)), g.finishEvents(day)...)
	g.awardCrowns(day.Number)
	g.settleStreaks(day)
	won := func(id storage.PlayerID) bool { return g.won(day.Number, id) }
	g.countServerStreak(g.winnerCount(day.Number) > 0 || slices.ContainsFunc(g.unrankedPlayers(), won), day.Rest)
	day.ServerStreak = g.server.Streak
	g.putToday(day)
	if len(day.Finished) > 0 {
		g.planLaurels()
	}
	g.Forgotten().Trim(0)
	g.dropOldSightings()
	g.dropOldReplacements()
	g.server.RemindAt = time.Time{}
	g.Outbox().Delete(puzzlePost(day.Number))
	g.Outbox().Put(storage.Post{PostID: storage.PostID{Day: day.Number, Kind: storage.RecapPost}})
	if post := (storage.EditID{Day: day.Number}); day.Message == 0 {
		g.Edits().Delete(post)
	} else {
		g.outdate(post)
	}
	return nil
}

func (g *game) putToday(day storage.Day) {
	g.today, g.changed = day, true
	g.Days().Put(day)
}

// putDay stores a change to any day that the agenda does not depend on.
func (g *game) putDay(day storage.Day) {
	if g.Days().Put(day); day.Number == g.today.Number {
		g.today = day
	}
}

// openOrRefuse says why there is no open day, if there is none.
func (g *game) openOrRefuse() error {
	switch {
	case g.isOpen():
		return nil
	case g.server.Channel == 0:
		return Refuse("not_set_up")
	case g.server.Paused:
		return Refuse("paused")
	case g.server.Fault != "":
		return Refuse("cannot_post")
	}
	return Refuse("no_day")
}

// day returns the day with the given number, or the open day for 0.
func (g *game) day(number storage.DayNumber) (storage.Day, error) {
	if number == 0 || g.today.Number == 0 {
		return g.today, g.openOrRefuse()
	}
	if number == g.today.Number {
		return g.today, nil
	}
	day, ok := g.Days().Get(number)
	if !ok {
		return day, Refuse("day_to_come", "Day", number, "Latest", g.today.Number)
	}
	return day, nil
}
