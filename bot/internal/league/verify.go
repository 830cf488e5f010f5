package league

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"clonedrive/storage"
)

// Verify holds every table of a database to the facts, and describes each thing
// that differs. A sound database gives none.
func Verify(db *storage.DB) ([]string, error) {
	guilds, err := db.Guilds()
	var problems []string
	for _, guild := range guilds {
		problems = append(problems, VerifyServer(db, guild)...)
	}
	return problems, err
}

// VerifyServer is [Verify] for one server.
func VerifyServer(db *storage.DB, guild storage.GuildID) []string {
	a := audit{guild: guild}
	if err := db.View(guild, a.run); errors.Is(err, storage.ErrDamaged) {
		a.problems = []string{err.Error()}
	} else if err != nil {
		a.report("%v", err)
	}
	return slices.Sorted(slices.Values(a.problems))
}

// An audit is the recount of one server.
type audit struct {
	*storage.Tx
	guild    storage.GuildID
	days     []storage.Day
	problems []string
}

func (a *audit) report(format string, args ...any) {
	const most = 100
	if problem := fmt.Sprintf("server %v: ", a.guild) + fmt.Sprintf(format, args...); len(a.problems) < most && !slices.Contains(a.problems, problem) {
		a.problems = append(a.problems, problem)
	}
}

func (a *audit) run(tx *storage.Tx) error {
	a.Tx, a.days = tx, slices.Collect(tx.Days().All())
	for _, t := range tables() {
		t.check(a)
	}
	return nil
}

func (a *audit) day(n storage.DayNumber) (day storage.Day) {
	if n >= 1 && int(n) <= len(a.days) {
		day = a.days[n-1]
	}
	return day
}

func (a *audit) checkDays() {
	for i, day := range a.days {
		if i > 0 && !a.days[i-1].Closed || int(day.Number) != i+1 {
			a.report("day %d does not follow a closed day", day.Number)
		}
		if note, _ := footnotes(a.Tx).Get(day.Number); note.Void && !day.Rest {
			a.report("day %d is void, but no rest day", day.Number)
		}
	}
}

// knownDrives is what the index of drives should say, by the days, the queue and the stock.
func knownDrives(tx *storage.Tx) map[storage.Fingerprint]storage.DayNumber {
	want := map[storage.Fingerprint]storage.DayNumber{}
	for day := range tx.Days().All() {
		if note, _ := footnotes(tx).Get(day.Number); !note.Returned {
			want[day.Puzzle.Fingerprint] = day.Number
		}
	}
	for q := range tx.Queue().All() {
		want[q.Puzzle.Fingerprint] = 0
	}
	for s := range styledStock(tx).All() {
		want[s.Puzzle.Fingerprint] = 0
	}
	for p := range tx.Stock().All() {
		want[p.Fingerprint] = 0
	}
	return want
}

func (a *audit) checkDrives() {
	got := map[storage.Fingerprint]storage.DayNumber{}
	for known := range a.KnownDrives().All() {
		got[known.Fingerprint] = known.Day
	}
	if !maps.Equal(got, knownDrives(a.Tx)) {
		a.report("the index of drives differs from the days and the queue")
	}
}

func (a *audit) checkResults() {
	orphans := 0
	for r := range a.Results().All() {
		day := a.day(r.Day)
		if r.Won() && !a.Players().Has(r.Player) {
			orphans++
		}
		if r.Won() && (day.Date != r.Date || day.Puzzle.Par != r.Par) || !r.Won() && r.Crown {
			a.report("the result of player %v on day %d does not fit that day", r.Player, r.Day)
		}
	}
	if orphans > 0 {
		a.report("%d wins belong to no player", orphans)
	}
}

// A recheck holds the figures to the facts a player at a time, so that its memory does not grow with the results.
type recheck struct {
	*audit
	counter *counter
	rows    map[storage.Period]int // that the players account for
	// A database of format 1 may have days with no crown, which was deleted and did not pass on.
	crowned, lacking map[storage.DayNumber]bool
}

// checkStandings checks the players' own figures too. Those that wait for a recount or a fold are taken as they are.
func (a *audit) checkStandings() {
	r := recheck{a, (&game{Tx: a.Tx}).counter(), map[storage.Period]int{}, map[storage.DayNumber]bool{}, map[storage.DayNumber]bool{}}
	sure, _ := staleAfter(a.Tx)
	for p := range a.Players().All() {
		r.check(p, p.ID <= sure)
	}
	for day := range r.lacking {
		if r.crowned[day] {
			a.report("the crowns of day %d differ from its results", day)
		}
	}
	for period := range a.Periods() {
		if index := a.Standings(period); !index.Consistent() || index.Len() != r.rows[period] {
			a.report("the standings %+v differ from the results", period)
		}
	}
}

func (r recheck) check(p storage.Player, recounted bool) {
	days := r.counter.days
	record, won := recordOf(r.Tx, p.ID)
	career := record.Career(days)
	career.Crown(record, days, r.counter.top)
	open := days.Get(storage.DayNumber(len(days))).Periods()
	unfolded := len(slices.Collect(r.Results().Of(p.ID).Jotted())) > 0
	for period, place := range career.Places {
		score := r.Standings(period).Score(p.ID)
		waits := !recounted && period.Span != storage.OneDay || unfolded && lags(period.Span) && (period.Number == 0 || slices.Contains(open, period))
		if r.rows[period] += min(score, 1); score != place.Score && !waits {
			r.report("the standings %+v differ from the results", period)
		}
	}
	if !recounted {
		return
	}
	for i, want := range career.Wins {
		got := won[i]
		switch r.crowned[got.Day] = r.crowned[got.Day] || got.Crown; {
		case want.Points != got.Points || want.Streak != got.Streak:
			r.report("the result of player %v on day %d does not fit that day", p.ID, got.Day)
		case got.Crown && !want.Crown:
			r.report("the crowns of day %d differ from its results", got.Day)
		case want.Crown && !got.Crown:
			r.lacking[got.Day] = true
			career.Player.Crowns--
		}
	}
	if p.Name = ""; p != career.Player {
		r.report("player %v has the totals %+v, but the results give %+v", p.ID, p, career.Player)
	}
}

// talliedProposals returns the proposals with the counts that their playtests give.
func talliedProposals(tx *storage.Tx) map[storage.ProposalNumber]*storage.Proposal {
	want := map[storage.ProposalNumber]*storage.Proposal{}
	for p := range tx.Proposals().All() {
		p.Tests, p.Up, p.Down = 0, 0, 0
		want[p.Number] = &p
	}
	for test := range tx.Playtests().All() {
		if p := want[test.Proposal]; p != nil && p.Revision == test.Revision {
			tally(p, test, +1)
		}
	}
	return want
}

func (a *audit) checkProposals() {
	want := talliedProposals(a.Tx)
	for p := range a.Proposals().All() {
		if w := want[p.Number]; p.Tests != w.Tests || p.Up != w.Up || p.Down != w.Down {
			a.report("the counts of proposal %d differ from its playtests", p.Number)
		}
	}
}
