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
	days     []storage.Day
	want     scoring.Figures
	sure     storage.PlayerID // the last player whom a recount under way has reached
	problems []string
}

func (a *audit) report(format string, args ...any) {
	a.problems = append(a.problems, fmt.Sprintf("server %v: ", a.guild)+fmt.Sprintf(format, args...))
}

func (a *audit) run(tx *storage.Tx) error {
	a.Tx, a.days, a.want = tx, slices.Collect(tx.Days().All()), scoring.Derive(factsOf(tx))
	a.sure, _ = staleAfter(tx)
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

// checkDrives holds the index of drives to the days, the queue and the stock.
func (a *audit) checkDrives() {
	want := map[storage.Fingerprint]storage.DayNumber{}
	for _, day := range a.days {
		if note, _ := footnotes(a.Tx).Get(day.Number); !note.Returned {
			want[day.Puzzle.Fingerprint] = day.Number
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

// checkResults lets a day have no crown at all. A database of format 1 may have such days, whose crown was deleted and did not pass on.
func (a *audit) checkResults() {
	var wins []scoring.Worth
	var player storage.PlayerID
	held, lacking, orphans := map[storage.DayNumber]bool{}, []storage.ResultID{}, 0
	for r := range a.Results().All() {
		if r.Player != player {
			player, wins = r.Player, a.want.Careers[r.Player].Wins
		}
		var want scoring.Worth
		if r.Won() && len(wins) == 0 {
			orphans++
			continue
		} else if r.Won() {
			want, wins = wins[0], wins[1:]
		}
		day := a.day(r.Day)
		switch held[r.Day] = held[r.Day] || r.Crown; {
		case r.Player > a.sure:
		case r.Won() && (day.Date != r.Date || day.Puzzle.Par != r.Par || want.Points != r.Points || want.Streak != r.Streak):
			a.report("the result of player %v on day %d does not fit that day", r.Player, r.Day)
		case r.Crown && !want.Crown:
			a.report("the crowns of day %d differ from its results", r.Day)
		case want.Crown && !r.Crown:
			lacking = append(lacking, r.ResultID)
		}
	}
	for _, id := range lacking {
		if held[id.Day] {
			a.report("the crowns of day %d differ from its results", id.Day)
			continue
		}
		career := a.want.Careers[id.Player]
		career.Player.Crowns--
		a.want.Careers[id.Player] = career
	}
	if orphans > 0 {
		a.report("%d wins belong to no player", orphans)
	}
}

func (a *audit) checkPlayers() {
	for p := range a.Players().All() {
		p.Name = ""
		if want := a.want.Careers[p.ID].Player; p.ID <= a.sure && p != want {
			a.report("player %v has the totals %+v, but the results give %+v", p.ID, p, want)
		}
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
		if !index.Consistent() || !slices.Equal(a.recounted(byRank(index.Rows(0))), a.recounted(a.want.Standings[period])) {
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

// recounted leaves out the rows that a recount has yet to reach, and ranks the rest among themselves.
func (a *audit) recounted(rows []storage.Standing) []storage.Standing {
	if _, recounting := staleAfter(a.Tx); recounting {
		rows = slices.DeleteFunc(rows, func(row storage.Standing) bool { return row.Player > a.sure })
		scoring.Rank(rows)
	}
	return rows
}
