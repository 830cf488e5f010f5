package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
)

// feast writes an event that starts on a date in January 2030, whose 7th is day 1.
func feast(start int, clones ...int) string {
	return fmt.Sprintf("start = 2030-01-%02d\ndescription = 'Dig in.'\n", start) + strings.Replace(week(clones...), "Week", "Feast", 1)
}

// feasting returns a club on day 2, which is the first of an event.
func feasting(t *testing.T, clones ...int) (*rig, *club) {
	r, c := playing(t, 1)
	c.load(feast(8, clones...)).says("Queued")
	r.turnTo(c, 2, "Part 1", "Dig in.")
	return r, c
}

// turnTo lets a day go by, and checks the post of the next.
func (r *rig) turnTo(c *club, number int, says ...string) {
	r.t.Helper()
	r.pass(day)
	contains(r.t, c.post(number).Text(), says...)
}

// feastWonBy checks that one recap, and no other up to it, names a winner of the event.
func (c *club) feastWonBy(name string, recap int) {
	c.t.Helper()
	var got []string
	for n := 1; n <= recap; n++ {
		for line := range strings.Lines(c.recap(n).Text()) {
			if strings.Contains(line, "of **Feast**:") {
				got = append(got, fmt.Sprint(n, " ", line))
			}
		}
	}
	if len(got) != 1 || !strings.HasPrefix(got[0], fmt.Sprint(recap, " ")) || !strings.Contains(got[0], name) {
		c.t.Fatalf("the recaps name the winners %q, want only %s in that of day %d", got, name, recap)
	}
}

func TestAnEventWhoseFirstDayWentUnplayedCanBeMoved(t *testing.T) {
	r, c := feasting(t, 21, 22, 23)
	c.admin.slash("drive-admin pause")
	c.load(feast(10, 21, 22, 23)).says("New: **Part 1**", "10 January 2030 to 12 January 2030").omits("error", "Left out").tap(replaceIt).says("with 3 puzzles")
	c.admin.slash("drive-admin resume")
	r.turnTo(c, 4, "Plain")
	r.turnTo(c, 5, "Part 1", "1 of 3", "Dig in.")
	r.turnTo(c, 6, "Part 2", "2 of 3")
	r.checksOut()
}

func TestAnEventCanBeMovedOnItsSecondDay(t *testing.T) {
	r, c := feasting(t, 21, 22, 23)
	r.turnTo(c, 3, "Part 2")
	c.load(feast(15, 21, 22, 23)).says("Left out: **Part 2** (no. 2 · had day 3)").omits("error").tap(replaceIt).says("15 January 2030 to 17 January 2030")
	r.turnTo(c, 4, "Plain")
	c.load(feast(15, 21, 22, 23)).says("New: **Part 2**").tap(replaceIt).says("with 3 puzzles")
	r.checksOut()
}

func TestASkippedLastDayGivesOneWinner(t *testing.T) {
	for name, putBack := range map[string]bool{"put back": true, "left": false} {
		t.Run(name, func(t *testing.T) {
			r, c := feasting(t, 21, 22)
			ada, bob := c.join("Ada"), c.join("Bob")
			ada.solve(parMoves)
			bob.solve(slowMoves)
			r.turnTo(c, 3, "2 of 2")
			skipped := c.admin.slash("drive-admin skip")
			c.post(4)
			if putBack {
				skipped.tap("Put it back")
				r.turnTo(c, 5, "Part 2", "2 of 2")
				bob.solve(parMoves)
				r.turnTo(c, 6)
				c.feastWonBy("Bob", 5)
				return
			}
			r.turnTo(c, 5)
			c.feastWonBy("Ada", 4)
			skipped.tap("Put it back")
			r.turnTo(c, 6, "Part 2")
			lacks(t, c.post(6).Text(), "Feast", "2 of 2")
			bob.solve(parMoves)
			r.turnTo(c, 7)
			lacks(t, c.recap(6).Text(), "Feast")
			ada.slash("leaderboard", ld.Text("period", "event")).omits("170")
		})
	}
}

func TestAValidCorrectionOfAnEventShowsNoError(t *testing.T) {
	r, c := feasting(t, 21, 22, 23)
	c.join("Ada").solve(parMoves)
	c.load(feast(8, 21, 22, 23)).says("Nothing new").omits("error")
	c.load(feast(8, 41, 22, 43)).says("Left out: **Part 1** (no. 1 · its date went to day 2)", "leave the queue: **Part 3** (10 January 2030)").
		omits("error", "Nothing was queued").tap(replaceIt).says("with 2 puzzles")
	c.load(feast(8, 51, 52, 53)).says("corrects **Feast**").omits("error").tap("Cancel")
	if wrong := c.load(feast(7, 21, 22, 43)).says("cannot replace", `error\: puzzle 2`); wrong.offers(replaceIt) {
		t.Error("a file with errors can replace the set")
	}
	r.turnTo(c, 3, "Part 2", "2 of 3")
}

func TestAnEventExportedMidwayLoadsAsOne(t *testing.T) {
	r, c := feasting(t, 21, 22, 23)
	c.join("Ada").solve(parMoves)
	r.turnTo(c, 3)
	c.admin.slash("drive-admin void", ld.Int("day", 2))
	c.load(feast(8, 41, 22, 23)).tap(replaceIt)
	var files []string
	for _, f := range c.admin.slash("drive-admin export").Attachments {
		if strings.Contains(string(f.Data), "start =") {
			files = append(files, string(f.Data))
		}
	}
	if len(files) != 1 {
		t.Fatalf("the event is in the files %q", files)
	}
	inOrder(t, files[0], "= 41", "= 22", "= 23")
	c.load(files[0]).says("Nothing new")
	newClub(t, r.discord).load(strings.Replace(files[0], "2030-01-08", "2030-02-01", 1)).says("**Feast** · event · 3 puzzles · 1 February 2030 to 3 February 2030")
}

func TestAVoidedDaysMendedPuzzleTakesItsDate(t *testing.T) {
	for name, date := range map[string]string{"the old date": "", "a new date": "date = 2030-01-10\n"} {
		t.Run(name, func(t *testing.T) {
			r, c := feasting(t, 21, 22)
			ada, bob := c.join("Ada"), c.join("Bob")
			ada.solve(slowMoves)
			r.turnTo(c, 3, "2 of 2")
			ada.solve(parMoves)
			c.admin.slash("drive-admin void", ld.Int("day", 3))
			c.post(4)
			c.load(feast(8, 21, 42) + date).says("New: **Part 2** (no. 2)").omits("error").tap(replaceIt)
			r.turnTo(c, 5, "Part 2", "2 of 2", "42 clones")
			bob.solve(parMoves)
			r.turnTo(c, 6)
			c.feastWonBy("Bob", 5)
			r.checksOut()
		})
	}
}

func TestAnEventOutlastsAPauseOrAnOutage(t *testing.T) {
	for name, stop := range map[string]func(*rig, *club, time.Duration){
		"pause": func(r *rig, c *club, gap time.Duration) {
			c.admin.slash("drive-admin pause").tap("Close day 2 and pause")
			r.pass(gap)
			c.admin.slash("drive-admin resume")
		},
		"outage": func(r *rig, _ *club, gap time.Duration) {
			r.stop()
			r.pass(gap)
			r.start()
		},
	} {
		for days, order := range map[time.Duration][]int{2: {3, 2}, 4: {2, 3}} {
			t.Run(fmt.Sprintf("%s of %d days", name, days), func(t *testing.T) {
				r, c := feasting(t, 21, 22, 23)
				ada, bob := c.join("Ada"), c.join("Bob")
				ada.solve(parMoves)
				stop(r, c, days*day)
				contains(t, c.post(3).Text(), fmt.Sprint(order[0], " of 3"))
				c.admin.slash("drive-admin sets").says("1 missed its date")
				bob.solve(parMoves)
				r.turnTo(c, 4, fmt.Sprint(order[1], " of 3"))
				bob.solve(parMoves)
				r.turnTo(c, 5, "Plain")
				c.feastWonBy("Bob", 4)
				r.checksOut()
			})
		}
	}
}

func TestAFinishedEventsUnplayedPuzzleCanHaveANewDate(t *testing.T) {
	r, c := feasting(t, 21, 22)
	r.turnTo(c, 3)
	c.join("Ada").solve(parMoves)
	r.turnTo(c, 4)
	c.feastWonBy("Ada", 3)
	question := c.load(feast(11, 21, 22)).says("Left out: **Part 2** (no. 2 · had day 3)").omits("error")
	c.queues()
	question.tap("Add as a new set").says("Queued 1 puzzle")
	r.turnTo(c, 5, "Part 1", "Dig in.")
	r.checksOut()
}
