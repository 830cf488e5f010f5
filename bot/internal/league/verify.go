package league

import (
	"fmt"
	"maps"
	"slices"

	"clonedrive/storage"
)

// Verify recounts every total and index of a database from its results, and
// describes each one that differs. A sound database gives none.
func Verify(db *storage.DB) ([]string, error) {
	guilds, err := db.Guilds()
	var problems []string
	for _, guild := range guilds {
		a := audit{guild: guild, days: map[storage.DayNumber]storage.Day{}, scores: map[storage.Period]map[storage.PlayerID]int{}}
		if err := db.View(guild, a.run); err != nil {
			a.report("%v", err)
		}
		problems = append(problems, slices.Sorted(slices.Values(a.problems))...)
	}
	return problems, err
}

// An audit is the recount of one server.
type audit struct {
	*storage.Tx
	guild    storage.GuildID
	days     map[storage.DayNumber]storage.Day
	scores   map[storage.Period]map[storage.PlayerID]int // what the standings should hold
	problems []string
}

func (a *audit) report(format string, args ...any) {
	a.problems = append(a.problems, fmt.Sprintf("server %v: ", a.guild)+fmt.Sprintf(format, args...))
}

func (a *audit) run(tx *storage.Tx) error {
	a.Tx = tx
	a.checkDrives()
	wins := 0
	for p := range a.Players().All() {
		wins += a.checkPlayer(p)
	}
	for r := range a.Results().All() {
		if r.Won() {
			wins--
		}
	}
	if wins != 0 {
		a.report("%d wins belong to no player", -wins)
	}
	a.checkCrowns()
	a.checkStandings()
	a.checkProposals()
	return nil
}

// checkDrives reads the days, and holds the index of drives to them, the queue and the stock.
func (a *audit) checkDrives() {
	want := map[storage.Fingerprint]storage.DayNumber{}
	for day := range a.Days().All() {
		if before, ok := a.days[day.Number-1]; day.Number > 1 && (!ok || !before.Closed) {
			a.report("day %d does not follow a closed day", day.Number)
		}
		a.days[day.Number], want[day.Puzzle.Fingerprint] = day, day.Number
	}
	for q := range a.Queue().All() {
		want[q.Puzzle.Fingerprint] = 0
	}
	for p := range a.Stock().All() {
		want[p.Fingerprint] = 0
	}
	got := map[storage.Fingerprint]storage.DayNumber{}
	for known := range a.KnownDrives().All() {
		got[known.Fingerprint] = known.Day
	}
	if !maps.Equal(got, want) {
		a.report("the index of drives differs from the days and the queue")
	}
}

// checkPlayer returns the number of the player's wins.
func (a *audit) checkPlayer(p storage.Player) int {
	want := storage.Player{ID: p.ID, Name: p.Name, Freezes: firstFreezes}
	periods := map[storage.Period][]storage.Earned{}
	last := storage.DayNumber(0)
	for r := range a.Results().Of(p.ID).All() {
		if !r.Won() {
			continue
		}
		if day, ok := a.days[r.Day]; !ok || day.Date != r.Date || day.Puzzle.Par != r.Par || points(r, day.Puzzle.Par) != r.Points {
			a.report("the result of player %v on day %d does not fit that day", p.ID, r.Day)
		}
		a.miss(&want, last, r.Day)
		credit(&want, r)
		want.Points, last = want.Points+r.Points, r.Day
		if r.Crown {
			want.Crowns++
		}
		a.expect(periodOf(storage.OneDay, r.Day, r.Date), p.ID, r.Points)
		for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
			period := periodOf(span, r.Day, r.Date)
			periods[period] = append(periods[period], storage.Earned{Date: r.Date, Points: r.Points})
		}
	}
	a.miss(&want, last, storage.DayNumber(len(a.days)+1))
	if p != want {
		p.Name, want.Name = "", ""
		a.report("player %v has the totals %+v, but the results give %+v", p.ID, p, want)
	}
	for period, results := range periods {
		a.expect(period, p.ID, bestDays(period, results))
	}
	a.expect(storage.Period{Span: storage.AllTime}, p.ID, want.Points)
	a.expect(storage.Period{Span: storage.Streaks}, p.ID, want.Streak)
	return want.Wins
}

// miss charges a player for the days between two.
func (a *audit) miss(p *storage.Player, after, before storage.DayNumber) {
	for n := after + 1; n < before && p.Streak > 0; n++ {
		if day := a.days[n]; day.Closed && !day.Rest {
			charge(p)
		}
	}
}

// checkCrowns allows a day with no crown, since its holders may have deleted their data.
func (a *audit) checkCrowns() {
	best, crowned := map[storage.DayNumber]int{}, map[storage.DayNumber]bool{}
	for r := range a.Results().All() {
		if !r.Insider {
			best[r.Day] = max(best[r.Day], r.Points)
		}
		crowned[r.Day] = crowned[r.Day] || r.Crown
	}
	for r := range a.Results().All() {
		due := a.days[r.Day].Closed && r.Won() && !r.Insider && r.Points == best[r.Day]
		if crowned[r.Day] && r.Crown != due {
			a.report("the crowns of day %d differ from its results", r.Day)
			crowned[r.Day] = false // once is enough
		}
	}
}

func (a *audit) expect(period storage.Period, player storage.PlayerID, score int) {
	if a.scores[period] == nil {
		a.scores[period] = map[storage.PlayerID]int{}
	}
	if score > 0 {
		a.scores[period][player] = score
	}
}

func (a *audit) checkStandings() {
	for period := range a.Periods() {
		a.expect(period, 0, 0)
	}
	for period, want := range a.scores {
		index, got := a.Standings(period), map[storage.PlayerID]int{}
		for row := range index.Rows(0) {
			got[row.Player] = row.Score
		}
		if !index.Consistent() || !maps.Equal(got, want) {
			a.report("the standings %+v differ from the results", period)
		}
	}
}

func (a *audit) checkProposals() {
	want := map[storage.ProposalNumber]*storage.Proposal{}
	for p := range a.Proposals().All() {
		want[p.Number] = &storage.Proposal{Revision: p.Revision}
	}
	for test := range a.Playtests().All() {
		if p := want[test.Proposal]; p != nil && p.Revision == test.Revision {
			tally(p, test, +1)
		}
	}
	for p := range a.Proposals().All() {
		if w := want[p.Number]; p.Tests != w.Tests || p.Up != w.Up || p.Down != w.Down {
			a.report("the counts of proposal %d differ from its playtests", p.Number)
		}
	}
}
