package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Verify holds every table of a database to the facts, and describes each thing
// that differs. A sound database gives none.
func (au *Audit) Verify() ([]string, error) {
	guilds, err := au.league.Guilds()
	var problems []string
	for _, guild := range append(guilds, storage.PersonalScope) {
		problems = append(problems, au.VerifyServer(guild)...)
	}
	return problems, err
}

// VerifyServer is [Audit.Verify] for one server, or for the [storage.PersonalScope].
func (au *Audit) VerifyServer(guild storage.GuildID) []string {
	a := inspection{guild: guild}
	if err := au.actions.Peek(guild, a.run); errors.Is(err, storage.ErrDamaged) {
		a.problems = []string{err.Error()}
	} else if err != nil {
		a.report("%v", err)
	}
	return slices.Sorted(slices.Values(a.problems))
}

// An inspection is the audit of one server.
type inspection struct {
	game
	guild    storage.GuildID
	days     scoring.Days
	problems []string
}

func (a *inspection) report(format string, args ...any) {
	const most = 100
	if problem := a.guild.Describe() + ": " + fmt.Sprintf(format, args...); len(a.problems) < most && !slices.Contains(a.problems, problem) {
		a.problems = append(a.problems, problem)
	}
}

func (a *inspection) run(g game) error {
	a.game, a.days = g, slices.Collect(g.Days().All())
	a.checkDays()
	a.checkDrives()
	a.checkResults()
	a.checkSabotages()
	a.checkStandings()
	a.checkRoles()
	g.kernel.AuditFeatures(a.report)
	return nil
}

func (a *inspection) checkDays() {
	for i, day := range a.days {
		if i > 0 && !a.days[i-1].Closed || int(day.Number) != i+1 {
			a.report("day %d does not follow a closed day", day.Number)
		}
		if day.Void && !day.Rest {
			a.report("day %d is void, but no rest day", day.Number)
		}
	}
}

// wantedDrives is what the index of drives should say, by the days, the queue and the stock.
func (g game) wantedDrives() map[storage.Fingerprint]storage.DayNumber {
	want := map[storage.Fingerprint]storage.DayNumber{}
	for day := range g.Days().All() {
		if !day.Returned {
			want[day.Puzzle.Fingerprint] = day.Number
		}
	}
	for q := range g.Queue().All() {
		want[q.Puzzle.Fingerprint] = 0
	}
	for s := range g.Stock().All() {
		want[s.Puzzle.Fingerprint] = 0
	}
	return want
}

func (a *inspection) checkDrives() {
	got := map[storage.Fingerprint]storage.DayNumber{}
	for known := range a.KnownDrives().All() {
		got[known.Fingerprint] = known.Day
	}
	if !maps.Equal(got, a.wantedDrives()) {
		a.report("the index of drives differs from the days and the queue")
	}
}

func (a *inspection) checkResults() {
	orphans := 0
	for r := range a.Results().All() {
		day := a.days.Get(r.Day)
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
	*inspection
	careerOf func(storage.PlayerID) (scoring.Career, []storage.Result)
	rows     map[storage.Period]int // rows says how many rows of each period the players account for.
	// A day may have no crown at all, since a crown did not always pass on when its holder deleted their data.
	crowned, lacking map[storage.DayNumber]bool
}

// checkStandings checks the players' own figures too. Those that wait for a recount are taken as they are.
func (a *inspection) checkStandings() {
	r := recheck{a, a.kernel.Careers(), map[storage.Period]int{}, map[storage.DayNumber]bool{}, map[storage.DayNumber]bool{}}
	recount, recounting := a.Recount().Get()
	for p := range a.Players().All() {
		r.check(p, !recounting || p.ID <= recount.Done)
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
	career, won := r.careerOf(p.ID)
	for period, want := range career.Totals {
		score, parts := r.Standings(period).Parts(p.ID)
		r.rows[period] += min(score, 1)
		differs := score != want.Score || parts != nil && !slices.Equal(parts, want.Parts)
		if differs && (recounted || period.Span == storage.OneDay) {
			r.report("the standings %+v differ from the results", period)
		}
	}
	if !recounted {
		return
	}
	for i, want := range career.Wins {
		got := won[i]
		r.crowned[got.Day] = r.crowned[got.Day] || got.Crown
		switch {
		case want.Points != got.Points || want.Streak != got.Streak:
			r.report("the result of player %v on day %d does not fit that day", p.ID, got.Day)
		case got.Crown && !want.Crown:
			r.report("the crowns of day %d differ from its results", got.Day)
		case want.Crown && !got.Crown:
			r.lacking[got.Day] = true
			career.Player.Crowns--
		}
	}
	p.Name = ""
	if p != career.Player {
		r.report("player %v has the totals %+v, but the results give %+v", p.ID, p, career.Player)
	}
}

func (a *inspection) checkSabotages() {
	for s := range a.Sabotages().All() {
		r, _ := a.Results().Get(s.ResultID)
		if p := a.days.Get(s.Day).Puzzle; !r.Won() || r.Best > p.Par || s.Changed(p) == nil || s.Gain < 1 || s.Gain > s.Par-p.Par {
			a.report("the sabotage of player %v on day %d does not fit that day", s.Player, s.Day)
		}
	}
}

func (a *inspection) checkRoles() {
	for change := range a.RoleChanges().All() {
		if a.RoleHolders().Has(change.RoleHolder) != change.Give {
			a.report("the champion's role of player %v is both given and taken", change.Player)
		}
	}
}
