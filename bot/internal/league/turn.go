package league

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

const (
	// FairDay is for how long a day must have been playable, or else it is a rest day.
	FairDay = 18 * time.Hour
	// A close that is found later than this means that the bot was down.
	outage = time.Hour
	// A day that opens this soon after its time opens at its time, so that a
	// post time of 23:59 never slips into the next date.
	punctual = time.Minute
)

// IsOpen reports whether a day is open.
func (g *Game) IsOpen() bool { return g.today.Number > 0 && !g.today.Closed }

// mayOpen reports whether the server is in a state to have an open day.
func (g *Game) mayOpen() bool {
	return g.server.Channel != 0 && g.server.Fault == "" && !g.server.Paused && g.server.Removed.IsZero() && !g.server.Restored
}

// due reports whether a day has to close, to open, or to come back from a wrong clock's future.
func (g *Game) due() bool {
	return (g.IsOpen() || g.mayOpen()) && !g.now.Before(g.today.Closes) || g.clockWasWrong()
}

// stale reports whether the clock has overtaken the records.
func (g *Game) stale() bool { return !g.clockInDoubt && (g.due() || g.anyFeature(g.deadlinePassed)) }

func (g *Game) deadlinePassed(feature Hooks) bool {
	at := feature.NextDeadline()
	return !at.IsZero() && !at.After(g.now)
}

// advance closes the open day if its time has come, and opens the next if it
// may: one day, however long the gap.
func (g *Game) advance() error {
	if g.clockInDoubt {
		return nil
	}
	if g.clockWasWrong() {
		if err := g.mendClock(); err != nil {
			return err
		}
	}
	for feature := range g.features {
		if g.deadlinePassed(feature) {
			feature.OnDeadline()
		}
	}
	if !g.due() {
		return nil
	}
	opens := g.now
	if g.IsOpen() {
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

func (g *Game) openDay(at time.Time) error {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return err
	}
	day := storage.Day{
		Number: g.today.Number + 1,
		Date:   g.dateOf(schedule, at),
		Opened: at,
		Closes: g.closeOf(schedule, at),
	}
	if err := g.takePuzzle(&day, schedule); err != nil {
		return err
	}
	g.putToday(day)
	g.findAlike()
	g.callFeatures(Hooks.OnDay)
	g.tx.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
	return nil
}

// closeDay fixes what the day means for crowns and streaks, as of its Closes.
// No later day opens before next.
func (g *Game) closeDay(next time.Time, rest bool) error {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return err
	}
	if err := g.countUnsent(); err != nil {
		return err
	}
	day := g.today
	day.Closed = true
	day.Rest = g.playable(day) < FairDay || rest || day.Rest
	day.Finished = append(g.finishPeriods(schedule.Date(next)), g.finishEvents(day)...)
	g.awardCrowns(day.Number)
	g.settleStreaks(day)
	won := func(id storage.PlayerID) bool { return g.HasWon(day.Number, id) }
	g.countServerStreak(g.winnerCount(day.Number) > 0 || slices.ContainsFunc(g.unrankedPlayers(), won), day.Rest)
	day.ServerStreak = g.server.Streak
	g.putToday(day)
	if len(day.Finished) > 0 {
		g.planChampions()
	}
	g.tx.Forgotten().Trim(0)
	g.dropOldSightings()
	g.dropOldReplacements()
	g.callFeatures(Hooks.OnDay)
	g.tx.Outbox().Delete(puzzlePost(day.Number))
	g.tx.Outbox().Put(storage.Post{PostID: storage.PostID{Day: day.Number, Kind: storage.RecapPost}})
	if post := (storage.EditID{Day: day.Number}); day.Message == 0 {
		g.tx.Edits().Delete(post)
	} else {
		g.Outdate(post)
	}
	return nil
}

func (g *Game) putToday(day storage.Day) {
	g.today = day
	g.putDay(day)
	g.Wake()
}

// putDay stores a change to any day that the agenda does not depend on.
func (g *Game) putDay(day storage.Day) {
	g.tx.Days().Put(day)
	if day.Number == g.today.Number {
		g.today = day
	}
}

// openOrRefuse says why there is no open day, if there is none.
func (g *Game) openOrRefuse() error {
	switch {
	case g.IsOpen():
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

// Day returns the day with the given number, or the open day for 0.
func (g *Game) Day(number storage.DayNumber) (storage.Day, error) {
	if number == 0 || g.today.Number == 0 {
		return g.today, g.openOrRefuse()
	}
	if number == g.today.Number {
		return g.today, nil
	}
	day, ok := g.tx.Days().Get(number)
	if !ok {
		return day, Refuse("day_to_come", "Day", number, "Latest", g.today.Number)
	}
	return day, nil
}

// DayAt returns the day with a number, or the zero Day if it has not come.
func (g *Game) DayAt(number storage.DayNumber) storage.Day {
	if number == g.today.Number {
		return g.today
	}
	day, _ := g.tx.Days().Get(number)
	return day
}

// IsOpenDay reports whether the day with a number is the open one.
func (g *Game) IsOpenDay(number storage.DayNumber) bool {
	return g.IsOpen() && g.today.Number == number
}
