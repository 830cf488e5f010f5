package league

import (
	"fmt"
	"time"

	"clonedrive/storage"
)

func (g *game) isOpen() bool { return g.today.Number > 0 && !g.today.Closed }

// mayOpen reports whether the server is in a state to have an open day.
func (g *game) mayOpen() bool {
	return g.server.Channel != 0 && g.server.Fault == "" && g.server.Removed.IsZero()
}

// due reports whether a day has to close or open. Under a clock that was set
// back behind the last close, nothing is due.
func (g *game) due() bool { return (g.isOpen() || g.mayOpen()) && !g.now.Before(g.today.Closes) }

// advance closes the open day if its time has come, and opens the next if it
// may: one day, however long the gap.
func (g *game) advance() error {
	if !g.due() {
		return nil
	}
	opens := g.now
	if g.isOpen() {
		late := g.now.Sub(g.today.Closes)
		if late <= punctual {
			opens = g.today.Closes
		}
		g.closeDay(late > outage)
	}
	if !g.mayOpen() {
		return nil
	}
	return g.openDay(opens)
}

func (g *game) zone() (*time.Location, error) {
	zone, err := time.LoadLocation(g.server.Zone)
	if err != nil {
		return nil, fmt.Errorf("the server's time zone: %w", err)
	}
	return zone, nil
}

func (g *game) openDay(at time.Time) error {
	zone, err := g.zone()
	if err != nil {
		return err
	}
	day := storage.Day{
		Number: g.today.Number + 1,
		Date:   storage.DateOf(at.In(zone)),
		Opened: at,
		Closes: firstPostTime(g.server, zone, at.Add(shortestDay)),
	}
	day.Puzzle = g.takePuzzle(day)
	g.putToday(day)
	g.Outbox().Put(storage.Post{PostID: puzzlePost(day.Number)})
	return nil
}

// closeDay fixes what the day means for crowns and streaks, as of its Closes.
func (g *game) closeDay(rest bool) {
	day := g.today
	day.Closed = true
	day.Rest = rest || day.Posted.IsZero() || day.Closes.Sub(day.Posted) < fairDay
	g.awardCrowns(day)
	if !day.Rest {
		g.settleStreaks(day)
	}
	switch {
	case g.winners(day.Number).Len() > 0:
		g.server.Streak++
		g.server.BestStreak = max(g.server.BestStreak, g.server.Streak)
	case !day.Rest:
		g.server.Streak = 0
	}
	day.ServerStreak = g.server.Streak
	g.putToday(day)
	g.Outbox().Delete(puzzlePost(day.Number))
}

func (g *game) putToday(day storage.Day) {
	g.today, g.changed = day, true
	g.Days().Put(day)
}

func (g *game) awardCrowns(day storage.Day) {
	for _, id := range g.leaders(day) {
		result, _ := g.Results().Get(storage.ResultID{Player: id, Day: day.Number})
		result.Crown = true
		g.Results().Put(result)
		player, _ := g.Players().Get(id)
		player.Crowns++
		g.Players().Put(player)
	}
}

// leaders lists those who take a day's crown if it closes now.
func (g *game) leaders(day storage.Day) []storage.PlayerID {
	var ids []storage.PlayerID
	for row := range g.winners(day.Number).Rows(0) {
		if row.Rank > 1 {
			break
		}
		ids = append(ids, row.Player)
	}
	return ids
}

// openOrRefuse says why there is no open day, if there is none.
func (g *game) openOrRefuse() error {
	switch {
	case g.isOpen():
		return nil
	case g.server.Channel == 0:
		return refuse("There is no puzzle here yet. An admin starts the game with `/drive-admin setup`.")
	case g.server.Fault != "":
		return refuse("No day is open, because the bot cannot post in its channel. Streaks are safe. An admin can see why with `/drive-admin status`.")
	}
	return refuse("No day is open just now. Streaks are safe.")
}

// Day returns the day with the given number, or the open day for 0.
func (l *League) Day(guild storage.GuildID, number storage.DayNumber) (storage.Day, error) {
	return ask(l, guild, func(g *game) (storage.Day, error) { return g.day(number) })
}

func (g *game) day(number storage.DayNumber) (storage.Day, error) {
	if number == 0 || g.today.Number == 0 {
		return g.today, g.openOrRefuse()
	}
	if number == g.today.Number {
		return g.today, nil
	}
	day, ok := g.Days().Get(number)
	if !ok {
		return day, refuse("Day %d has not come yet. Pick a day from 1 to %d.", number, g.today.Number)
	}
	return day, nil
}
