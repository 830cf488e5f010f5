package league

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Verify holds every table of a database to the facts, and describes each thing
// that differs. A sound database gives none.
func Verify(db *storage.DB) ([]string, error) {
	guilds, err := db.Guilds()
	var problems []string
	for _, guild := range guilds {
		a := audit{guild: guild}
		if err := db.View(guild, a.run); err != nil {
			a.report("%v", err)
		}
		problems = append(problems, slices.Compact(slices.Sorted(slices.Values(a.problems)))...)
	}
	return problems, err
}

// An audit is the recount of one server.
type audit struct {
	*storage.Tx
	guild    storage.GuildID
	days     map[storage.DayNumber]storage.Day
	want     scoring.Figures
	problems []string
}

func (a *audit) report(format string, args ...any) {
	a.problems = append(a.problems, fmt.Sprintf("server %v: ", a.guild)+fmt.Sprintf(format, args...))
}

func (a *audit) run(tx *storage.Tx) error {
	a.Tx = tx
	var wins []scoring.Win
	a.days, wins = facts(tx)
	a.want = scoring.Derive(a.days, wins, gains(tx))
	a.allowVacantCrowns(wins)
	for _, t := range tables() {
		t.check(a)
	}
	return nil
}

// facts reads what a server's figures follow from.
func facts(tx *storage.Tx) (days map[storage.DayNumber]storage.Day, wins []scoring.Win) {
	days = map[storage.DayNumber]storage.Day{}
	for day := range tx.Days().All() {
		days[day.Number] = day
	}
	for r := range tx.Results().All() {
		if r.Won() {
			wins = append(wins, scoring.WinOf(r))
		}
	}
	return days, wins
}

// allowVacantCrowns expects no crown on a day that has none. A database of
// format 1 may have such days, whose crown was deleted and did not pass on.
func (a *audit) allowVacantCrowns(wins []scoring.Win) {
	held := map[storage.DayNumber]bool{}
	for i, win := range wins {
		if a.want.Wins[i].Crown && !held[win.Day] {
			result, _ := a.Results().Get(win.ResultID)
			held[win.Day] = result.Crown
		}
	}
	for i, win := range wins {
		if a.want.Wins[i].Crown && !held[win.Day] {
			p := a.want.Players[win.Player]
			p.Crowns--
			a.want.Wins[i].Crown, a.want.Players[p.ID] = false, p
		}
	}
}

func (a *audit) checkDays() {
	for number := range a.days {
		if before := a.days[number-1]; number > 1 && !before.Closed {
			a.report("day %d does not follow a closed day", number)
		}
	}
}

// checkDrives holds the index of drives to the days, the queue and the stock.
func (a *audit) checkDrives() {
	want := map[storage.Fingerprint]storage.DayNumber{}
	for number, day := range a.days {
		if note, _ := footnotes(a.Tx).Get(number); !note.Returned {
			want[day.Puzzle.Fingerprint] = max(want[day.Puzzle.Fingerprint], number)
		}
	}
	for q := range a.Queue().All() {
		want[q.Puzzle.Fingerprint] = 0
	}
	for s := range styledStock(a.Tx).All() {
		want[s.Puzzle.Fingerprint] = 0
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

func (a *audit) checkResults() {
	wins := a.want.Wins
	for r := range a.Results().All() {
		var want scoring.Worth
		if r.Won() {
			want, wins = wins[0], wins[1:]
			if day, ok := a.days[r.Day]; !ok || day.Date != r.Date || day.Puzzle.Par != r.Par || want.Points != r.Points || want.Streak != r.Streak {
				a.report("the result of player %v on day %d does not fit that day", r.Player, r.Day)
			}
		}
		if r.Crown != want.Crown {
			a.report("the crowns of day %d differ from its results", r.Day)
		}
	}
}

func (a *audit) checkPlayers() {
	for p := range a.Players().All() {
		p.Name = ""
		if want := cmp.Or(a.want.Players[p.ID], scoring.Newcomer(p.ID)); p != want {
			a.report("player %v has the totals %+v, but the results give %+v", p.ID, p, want)
		}
	}
	orphans := 0
	for id, want := range a.want.Players {
		if !a.Players().Has(id) {
			orphans += want.Wins
		}
	}
	if orphans > 0 {
		a.report("%d wins belong to no player", orphans)
	}
}

func (a *audit) checkStandings() {
	periods := slices.Collect(maps.Keys(a.want.Standings))
	for period := range a.Periods() {
		if a.want.Standings[period] == nil {
			periods = append(periods, period)
		}
	}
	for _, period := range periods {
		index := a.Standings(period)
		if !index.Consistent() || !slices.Equal(byRank(index.Rows(0)), a.want.Standings[period]) {
			a.report("the standings %+v differ from the results", period)
		}
	}
}

// byRank puts rows in the order of [scoring.Figures], which knows nothing of who came first.
func byRank(rows iter.Seq[storage.Standing]) []storage.Standing {
	return slices.SortedFunc(rows, func(a, b storage.Standing) int { return cmp.Or(a.Rank-b.Rank, cmp.Compare(a.Player, b.Player)) })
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
