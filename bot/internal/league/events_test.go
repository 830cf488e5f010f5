package league_test

import (
	"fmt"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

func eventOf(name, start string, seeds ...uint64) puzzles.Set {
	set := setOf(name, seeds...)
	set.Start = must(time.Parse(time.DateOnly, start))
	for i := range set.Puzzles {
		set.Puzzles[i].Date = set.Start.AddDate(0, 0, i)
	}
	return set
}

// programme lists the days that came from the queue, with their dates in June.
func (r *rig) programme() (days []string) {
	for _, day := range r.state().Days {
		if day.Puzzle.Set != "" {
			days = append(days, fmt.Sprint(day.Date.Time().Day(), ": ", day.Puzzle.Title))
		}
	}
	return days
}

// replace loads a file, and agrees to its replacing the set that it plainly corrects.
func (r *rig) replace(set puzzles.Set) league.Loaded {
	offer := must(r.League.LoadSet(admin, set, false)).Offer
	return must(r.League.AcceptOffer(admin, offer.Order, offer.Replace.Set.ID, offer.Replace.Seal))
}

func (r *rig) playUntil(date string) {
	for r.today().Date.String() < date {
		r.nextDay()
	}
}

func TestAnEventsPuzzlesTakeTheirDates(t *testing.T) {
	moveTo := func(r *rig, when string) { r.now = at(when); r.deliver() }
	onTime := []string{"3: Drive 1", "4: Drive 2", "5: Drive 3"}
	for name, c := range map[string]struct {
		meanwhile func(*rig)
		want      []string
	}{
		"alone": {func(*rig) {}, onTime},
		"before a set that is first in line": {func(r *rig) { must(r.League.LoadSet(admin, setOf("Other", 8, 9), true)) },
			[]string{"2: Drive 8", "3: Drive 1", "4: Drive 2", "5: Drive 3", "6: Drive 9"}},
		"through a skip":                           {func(r *rig) { r.playUntil("2026-06-03"); r.pass(hour); check(r.League.Skip(admin)) }, onTime},
		"through a skip at night":                  {func(r *rig) { r.nextDay(); moveTo(r, "2026-06-03T01:00:00Z"); check(r.League.Skip(admin)) }, onTime},
		"through a skip just before the post time": {func(r *rig) { r.nextDay(); moveTo(r, "2026-06-03T07:00:00Z"); check(r.League.Skip(admin)) }, onTime},
		"through a skip that would run over a date": {func(r *rig) {
			r.setup(league.Settings{PostTime: new(0)})
			moveTo(r, "2026-06-02T22:00:00Z")
			check(r.League.Skip(admin))
		}, onTime},
		"through a move to the east": {func(r *rig) { r.nextDay(); r.setup(league.Settings{Zone: zone("Pacific/Auckland")}) }, onTime},
		"through a move to the west": {func(r *rig) { r.playUntil("2026-06-03"); r.setup(league.Settings{Zone: zone("Pacific/Honolulu")}) }, onTime},
		"through a new post time that would run over a date": {func(r *rig) {
			r.nextDay()
			moveTo(r, "2026-06-03T08:00:00Z")
			r.setup(league.Settings{PostTime: new(7 * 60)})
		}, onTime},
		"after an outage, with the missed one last": {func(r *rig) { r.restart(); moveTo(r, "2026-06-04T12:00:00Z") }, []string{"4: Drive 2", "5: Drive 3", "6: Drive 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t)
			must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-03", 1, 2, 3), false))
			c.meanwhile(r)
			r.playUntil("2026-06-08")
			equal(t, "days", r.programme(), c.want)
			r.verify()
		})
	}
}

func TestDatesThatClashOrArePastQueueNothing(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-03", 1), false))
	must(r.League.LoadSet(admin, setOf("Pack", 5, 6), false))
	tomorrow := storage.DateOf(r.today().Closes)
	clashes := func(set puzzles.Set) (list []league.Clash) {
		loaded := must(r.League.LoadSet(admin, set, false))
		for _, c := range loaded.Clashes {
			list = append(list, league.Clash{Listed: league.Listed{Index: c.Index}, Kind: c.Kind, Limit: c.Limit, Set: c.Set})
		}
		return list
	}
	equal(t, "clashes", clashes(eventOf("Fair", "2026-06-01", 2, 3, 4, 5, 3)),
		[]league.Clash{{Listed: league.Listed{Index: 0}, Kind: league.DatePast, Limit: tomorrow}, {Listed: league.Listed{Index: 2}, Kind: league.DateTaken, Set: "Feast"}, {Listed: league.Listed{Index: 3}, Kind: league.DriveKnown}, {Listed: league.Listed{Index: 4}, Kind: league.DriveKnown}})
	equal(t, "a mistyped year", clashes(eventOf("Fair", "2062-06-02", 2)), []league.Clash{{Kind: league.DateFar, Limit: tomorrow + league.MaxQueue}})
	equal(t, "queued", must(r.League.Lineup(guild)).Len, 3)
}

func TestAnEventIsRankedAndCanBeCorrectedWhileItRuns(t *testing.T) {
	r := started(t)
	refused(t, errOf(r.League.PeriodAgo(guild, storage.OneEvent, 0)), "no event")
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-02", 1, 2, 3), false))
	r.win(bob, 0)
	r.nextDay()
	r.win(ada, 2)

	equal(t, "replaced with", r.replace(eventOf("Feast", "2026-06-02", 1, 2, 7, 8)).Added, 3)
	var last league.Bulletin
	for n := 2; n <= 4; n++ {
		equal(t, "champions before the end", len(r.nextDay().Recap.Champions), 0)
		equal(t, "billing", must(r.League.Bulletin(guild, league.PuzzlePost(r.today().Number))).Billing, league.Billing{Event: "Feast", Number: n, Of: 4})
		r.win(ada, 2)
		r.win(bob, 0)
	}
	last = r.nextDay()
	equal(t, "days", r.programme(), []string{"2: Drive 1", "3: Drive 2", "4: Drive 7", "5: Drive 8"})
	winners := last.Recap.Champions[0]
	equal(t, "the winner", []any{winners.Event, names(winners.Rows), winners.Rows[0].Score}, []any{"Feast", []string{ada.Name}, 360})
	equal(t, "the standings", names(r.board(must(r.League.PeriodAgo(guild, storage.OneEvent, 0)))), []string{ada.Name, bob.Name})
	r.derived()
}

func TestACorrectedEventDropsNoPuzzleThatIsStillToPlay(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-02", 1, 2, 3), false))
	r.nextDay()
	loaded := must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-02", 2, 3), false))
	plan := loaded.Offer.Replace
	equal(t, "the first clash, and whether it can replace", []any{plan.Clashes[0].Kind, plan.Possible()}, []any{league.DatePast, false})
	equal(t, "added by force", must(r.League.AcceptOffer(admin, loaded.Offer.Order, plan.Set.ID, plan.Seal)).Added, 0)
}

func TestAPuzzleThatIsPutBackStaysInItsEvent(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-02", 1, 2), false))
	r.nextDay()
	check(r.League.Pause(admin))
	must(r.League.PutBack(admin, 2))
	check(r.League.Resume(admin))
	equal(t, "billing", must(r.League.Bulletin(guild, league.PuzzlePost(3))).Billing, league.Billing{Event: "Feast", Number: 1, Of: 2})
	r.verify()
}

func TestAnEventThatNobodyPlayedCanBeLoadedAgain(t *testing.T) {
	r := started(t)
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-02", 1, 2), false))
	r.playUntil("2026-06-09")
	equal(t, "added", must(r.League.LoadSet(admin, eventOf("Feast", "2026-06-10", 1, 2), false)).Added, 2)
	r.playUntil("2026-06-12")
	equal(t, "days", r.programme(), []string{"2: Drive 1", "3: Drive 2", "10: Drive 1", "11: Drive 2"})
	r.verify()
}

func TestAnAnnouncedWeekOrMonthGainsNoDay(t *testing.T) {
	// Each game starts on the last date of a week or a month, and moves to where that date has not ended.
	for start, span := range map[string]storage.Span{"2026-06-07T09:00:00Z": storage.OneWeek, "2026-06-30T09:00:00Z": storage.OneMonth} {
		for _, turn := range []func(*rig){
			func(r *rig) { check(r.League.Skip(admin)) },
			func(r *rig) { check(r.League.Pause(admin)); check(r.League.Resume(admin)) },
			func(r *rig) { must(r.League.Void(t.Context(), admin, 2, false)) },
		} {
			r := newRig(t, start)
			r.setup(league.Settings{})
			r.win(ada, 2)
			named := r.nextDay().Recap.Champions[0]
			equal(t, "the span", named.Period.Span, span)
			r.setup(league.Settings{Zone: zone("Pacific/Honolulu")})
			turn(r)
			r.win(bob, 0)
			equal(t, "the date of day 3", r.today().Date, r.day(2).Date)
			equal(t, "the standings from "+start, names(r.board(named.Period)), []string{ada.Name})
			r.verify()
		}
	}
}

func TestAMistypedLaterTimeCanBeTakenBack(t *testing.T) {
	for after, closes := range map[time.Duration]string{59 * time.Minute: "2026-06-02T09:00:00Z", hour: "2026-06-02T14:00:00Z"} {
		r := started(t)
		r.setup(league.Settings{PostTime: new(14 * 60)})
		equal(t, "the later close", r.today().Closes, at("2026-06-02T14:00:00Z"))
		r.pass(after)
		r.setup(league.Settings{PostTime: new(4 * 60)})
		equal(t, fmt.Sprint("the close, put right after ", after), r.today().Closes, at(closes))
	}
}
