package personal

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// Live numbers can be won in any order, so a streak is not kept up win by win. A stored career
// covers the numbers that can change no more, and the few results after it are added as it is read.

// Career returns a player's own streak and totals.
func (rs *Records) Career(in *league.Game, player storage.PlayerID) storage.Player {
	return rs.actions.In(in).career(player)
}

func (g game) career(player storage.PlayerID) storage.Player {
	career := g.storedCareer(player)
	return g.extend(career, g.resultsAfter(career), daily.Latest(g.Now())).Player
}

func (g game) storedCareer(player storage.PlayerID) storage.Career {
	career, stored := g.PersonalCareers().Get(player)
	if !stored {
		career.Player = scoring.Newcomer(player)
	}
	return career
}

func (g game) resultsAfter(career storage.Career) (results []storage.PersonalResult) {
	for r := range g.Results().Of(career.ID).After(storage.PersonalResultID{Player: career.ID, Number: career.Until}) {
		results = append(results, g.asOfNow(r))
	}
	return results
}

// extend adds the numbers up to the last to a career, given the results after it.
func (g game) extend(career storage.Career, results []storage.PersonalResult, last daily.Number) storage.Career {
	passTo := func(end storage.DriveNumber) {
		for n := career.Until + 1; n <= end && career.Streak > 0; n++ {
			if g.isCharged(daily.Number(n)) {
				scoring.Charge(&career.Player)
			}
		}
		career.Until = max(career.Until, end)
	}
	for _, r := range results {
		if r.Won() && daily.Number(r.Number) <= last {
			passTo(r.Number - 1)
			points := playOf(r).Points()
			scoring.Credit(&career.Player, points)
			career.Points, career.Until = career.Points+points, r.Number
		}
	}
	passTo(storage.DriveNumber(last))
	return career
}

// settle moves a player's stored career up to the live numbers, and drops what only a live result needs.
func (g game) settle(player storage.PlayerID) {
	if !g.ClockIsSure() {
		return
	}
	career, last := g.storedCareer(player), slices.Min(daily.LiveAt(g.Now()))-1
	results := g.resultsAfter(career)
	for _, r := range results {
		if daily.Number(r.Number) <= last {
			r.Runs, r.Servers = nil, nil
			g.put(r)
		}
	}
	g.PersonalCareers().Put(g.extend(career, results, last))
}

// isCharged reports whether not having won a number counts against a streak by now.
func (g game) isCharged(n daily.Number) bool {
	return !g.Now().Before(Closes(n)) && !g.RestNumbers().Has(storage.DriveNumber(n)) && !wasDown(n, g.Away())
}

func wasDown(n daily.Number, gaps []storage.Gap) bool {
	return calendar.Playable(n.Date(), (n+1).Date(), gaps) < league.FairDay
}

// FrozenBefore counts the numbers before one, and since the player's last win, that a freeze carried their streak over.
func (rs *Records) FrozenBefore(in *league.Game, player storage.PlayerID, n daily.Number) (frozen int) {
	g := rs.actions.In(in)
	career := g.storedCareer(player)
	if g.extend(career, g.resultsAfter(career), n-1).Streak == 0 {
		return 0
	}
	for n--; n > 0 && !g.stored(player, n).Won(); n-- {
		if g.isCharged(n) {
			frozen++
		}
	}
	return frozen
}

// NoteOutages stores the numbers that the bot's latest outages have spoilt, since [league.Uptime] forgets those within days.
func (rs *Records) NoteOutages() error {
	spoilt, err := league.Answer(rs.actions.Peek, storage.PersonalScope, func(g game) ([]daily.Number, error) { return g.newlySpoilt(), nil })
	if err != nil || len(spoilt) == 0 {
		return unlessDamaged(err)
	}
	return rs.rest(spoilt)
}

// NoteRestore is told when a restored backup was made. What was won since on the numbers then live is lost, so those cost no streak.
// The later ones fall in an outage.
func (rs *Records) NoteRestore(made time.Time) error {
	if made.IsZero() {
		return nil
	}
	return unlessDamaged(rs.rest(daily.LiveAt(made)))
}

func (rs *Records) rest(numbers []daily.Number) error {
	return rs.actions.Amend(storage.PersonalScope, func(g game) error {
		for _, n := range numbers {
			if n > 0 {
				g.RestNumbers().Put(storage.DriveNumber(n))
			}
		}
		return nil
	})
}

// newlySpoilt goes by the outages that have ended, so that it can judge today's number too.
func (g game) newlySpoilt() (spoilt []daily.Number) {
	gaps := slices.DeleteFunc(g.Away(), func(gap storage.Gap) bool { return gap.To.IsZero() })
	if len(gaps) == 0 || !g.ClockIsSure() {
		return nil
	}
	began := slices.MinFunc(gaps, func(a, b storage.Gap) int { return a.From.Compare(b.From) }).From
	for n := max(daily.On(began.In(time.UTC)), 1); n <= Today(g.Now()); n++ {
		if wasDown(n, gaps) && !g.RestNumbers().Has(storage.DriveNumber(n)) {
			spoilt = append(spoilt, n)
		}
	}
	return spoilt
}
