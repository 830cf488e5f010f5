package bot

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
)

// secondThursday is the date of drive #11.
var secondThursday = time.Date(2027, time.January, 7, 9, 0, 0, 0, time.UTC)

func numbered(n daily.Number) puzzles.Puzzle {
	d, _ := daily.Shipped(n)
	return d.Puzzle
}

func followingTheCalendar(t *testing.T, now time.Time) (*rig, *club) {
	r := idleRig(t, now)
	r.calendar = true
	r.start()
	c := newClub(t, r.discord)
	c.setup()
	return r, c
}

func TestEveryServerPostsTheDriveOfItsOwnDate(t *testing.T) {
	r, c := followingTheCalendar(t, secondThursday)
	west, classic, own := newClub(t, r.discord), newClub(t, r.discord), newClub(t, r.discord)
	west.setup(ld.Text("timezone", "Honolulu"))
	classic.setup(ld.Text("style", "classic"))
	contains(t, c.post(1).Content, "Day 1 · #11", numbered(11).Drive.Rows()[0])
	contains(t, west.post(1).Content, "Day 1 · #10", numbered(10).Drive.Rows()[0])
	lacks(t, classic.post(1).Content, "#11")
	lacks(t, own.begin(forks(1)).Content, "#11")
	own.join("Cy").solve("#11 " + parMoves).says("not a numbered one")

	ada, par := c.join("Ada"), numbered(11).Solution.String()
	ada.solve("#10 "+par).says("for #10", "no longer scores")
	ada.solve("#12 "+par).says("for #12", "once it has been posted")
	ada.slash("solve", ld.Text("moves", "`＃11 "+par+"`"), ld.Bool("preview", true)).says("#11", "**Submit** to score")
	if share := ada.solve("#11 " + par).says("100 points").tap("Share").Text(); !strings.HasPrefix(share, "Clonedrive #11 · ") || strings.Contains(share, par) {
		t.Errorf("the share is %q", share)
	}
	c.admin.slash("drive-admin preview").says("Day 2", "#12").omits("```", "crown")

	r.pass(day)
	contains(t, own.post(2).Content, "#12")
	contains(t, c.post(2).Content, "#12")
	recap := c.recap(1).Content
	contains(t, recap, "#11", fmt.Sprint("||", numbered(11).Par), "💡 ||")
	ada.slash("puzzle", ld.Int("number", 1)).says("Day 1 · #11")
	if got := ada.wait(ada.Autocomplete(c.channel, "puzzle", "number", "11")).Choices; len(got) != 1 || got[0].Name != "Day 1 · #11" {
		t.Errorf("suggested %+v", got)
	}

	r.stop()
	var exported bytes.Buffer
	if err := Export(t.Context(), r.database, &exported); err != nil {
		t.Fatal(err)
	}
	contains(t, exported.String(), `"number":11}`, `"number":null}`)
}

func TestASkippedOrVoidedNumberRevealsNothingWhileItIsLive(t *testing.T) {
	for name, end := range map[string]func(*club){
		"skip": func(c *club) { c.admin.slash("drive-admin skip").tap("Skip day 1") },
		"void": func(c *club) { c.admin.slash("drive-admin void", ld.Int("day", 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			r, c := followingTheCalendar(t, secondThursday)
			c.post(1)
			ada, par := c.join("Ada"), numbered(11).Solution.String()
			ada.solve(par)
			end(c)
			lacks(t, c.post(2).Content, "#11", "#12")
			recap := c.recap(1)
			lacks(t, recap.Content+c.details(), par, "route", "Par was", "💡")
			if len(recap.Attachments) > 0 || len(recap.Controls()) > 1 || len(ada.tap(recap, "Details").Controls()) > 0 {
				t.Errorf("the recap has %d files and %d buttons", len(recap.Attachments), len(recap.Controls()))
			}
			c.join("Bob").slash("puzzle", ld.Int("number", 1)).says("still open in other time zones")
			r.pass(3 * day)
			c.join("Cy").slash("puzzle", ld.Int("number", 1)).says("this is practice")
		})
	}
}

func TestADriveLikeALiveNumberGetsTheCareOfTodays(t *testing.T) {
	_, c := followingTheCalendar(t, secondThursday)
	c.setup(ld.ChannelArg("sandbox", c.guild.AddChannel("sandbox")))
	propose := func(n daily.Number) answer {
		d := numbered(n).Drive
		return c.join("Ada").slash("sandbox propose").fill(map[string]string{"title": "Mine", "map": strings.Join(d.Rows(), "\n"), "clones": "12", "spare_elevators": "2"})
	}
	propose(10).says("too like #10")
	propose(3).says("Proposed")
}

func TestDoctorWarnsNinetyDaysBeforeTheCalendarEnds(t *testing.T) {
	for days, want := range map[daily.Number]Verdict{91: Sound, 90: Warning, -5: Warning} {
		if got := CheckCalendar((daily.Last() - days).Date()); got.Verdict != want {
			t.Errorf("%d days before: got %+v", days, got)
		}
	}
}

func TestARestoreKeepsTheNumbersOfTheDaysSinceItsBackup(t *testing.T) {
	r, c := followingTheCalendar(t, secondThursday)
	c.post(1)
	r.stop()
	opts := Options{Database: r.database}
	backup, err := Backup(t.Context(), opts, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r.pass(day)
	r.start()
	c.post(2)
	c.admin.slash("drive-admin skip")
	c.post(3)
	r.stop()
	if _, err := Restore(t.Context(), opts, Restoring{Backup: backup}); err != nil {
		t.Fatal(err)
	}
	r.start()
	c.join("Ada").slash("puzzle", ld.Int("number", 2)).says("#12 was closed early")
}
