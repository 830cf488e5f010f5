package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// onAStreak returns a player who has won day 1, and has a freeze. Day 2 has just been posted.
func onAStreak(t *testing.T) (*rig, *club, player) {
	t.Helper()
	r, c := playing(t, 5)
	ada := c.join("Ada")
	ada.solve(parMoves)
	r.pass(day)
	c.post(2)
	return r, c, ada
}

func TestADayThatCouldHardlyBePlayedCostsNothing(t *testing.T) {
	for name, away := range map[string]func(*rig, *club, time.Duration){
		"removed": func(r *rig, c *club, d time.Duration) {
			c.guild.RemoveBot()
			r.settle()
			r.pass(d)
			c.guild.AddBot()
			r.settle()
		},
		"an outage of the server": func(r *rig, c *club, d time.Duration) {
			c.guild.SetOutage(true)
			r.settle()
			r.pass(d)
			c.guild.SetOutage(false)
			r.settle()
		},
		"a deleted channel": func(r *rig, c *club, d time.Duration) {
			gone := c.channel
			c.channel = c.guild.AddChannel("new")
			if d > 6*time.Hour { // without a new setup its gap has no end, so a short one is no deletion
				gone.Delete()
				r.settle()
			}
			r.pass(d)
		},
		"a deleted post": func(r *rig, c *club, d time.Duration) {
			r.discord.DeleteMessage(c.post(2).ID)
			r.pass(d)
			c.admin.slash("drive-admin status").tap("Post it again")
			c.post(2)
		},
		"stopped": func(r *rig, _ *club, d time.Duration) {
			r.stop()
			r.pass(d)
			r.start()
		},
		"stopped twice": func(r *rig, _ *club, d time.Duration) {
			for range 2 {
				r.stop()
				r.pass(d / 2)
				r.start()
			}
		},
		"cut off": func(r *rig, _ *club, d time.Duration) {
			held := r.discord.Inject(ld.Fault{Path: "/gateway", Stall: ld.Forever})
			r.discord.Disrupt(ld.CloseWith(4009))
			discordtest.Eventually(r.t, "a new login", func() bool { return held.Hits() > 0 })
			r.pass(d)
			held.Clear()
			discordtest.Ready(r.t, r.discord)
		},
	} {
		for gap, want := range map[time.Duration]string{7 * time.Hour: "1 freeze", 5 * time.Hour: "0 freezes"} {
			t.Run(fmt.Sprint(name, " for ", gap), func(t *testing.T) {
				r, c, ada := onAStreak(t)
				away(r, c, gap)
				ada.slash("stats")
				r.pass(day - gap)
				ada.slash("stats").says("Streak **1**", want)
			})
		}
	}
}

// settle waits until the bot has taken in the servers' events so far, by having it drop a role after them.
func (r *rig) settle() {
	r.t.Helper()
	c := newClub(r.t, r.discord)
	role := c.guild.AddRole("Marker")
	c.setup(ld.RoleArg("role", role))
	c.post(1)
	dropped := strings.Count(r.log.String(), "role_dropped")
	role.Delete()
	discordtest.Eventually(r.t, "the events to be taken in", func() bool { return strings.Count(r.log.String(), "role_dropped") > dropped })
}

func TestAGapThatARehearsalJumpsOverIsNoOutage(t *testing.T) {
	r, _, ada := onAStreak(t)
	r.stop()
	r.pass(day)
	r.rehearsal = true
	r.start()
	ada.slash("stats").says("0 freezes")
}

func TestAnEarlierPostTimeKeepsTheAnnouncedClose(t *testing.T) {
	r, c, ada := onAStreak(t)
	r.pass(23 * time.Hour)
	c.setup(ld.Text("time", "8:30")).says("keeps the close that it announced", fmt.Sprintf("<t:%d:f>", monday.Add(2*day).Unix()))
	r.pass(45 * time.Minute)
	ada.solve(parMoves).says("Day 2", "streak 2")
	r.pass(15 * time.Minute)
	contains(t, c.post(3).Content, fmt.Sprintf("<t:%d:R>", monday.Add(3*day-30*time.Minute).Unix()))
}

func TestDaysGoOnAfterTheClockWasAYearAhead(t *testing.T) {
	for _, restart := range []bool{false, true} {
		t.Run(fmt.Sprint("restart ", restart), func(t *testing.T) {
			r, c, ada := onAStreak(t)
			const year = 365 * day
			jump := func(d time.Duration) {
				if restart {
					r.stop()
					defer r.start()
				}
				r.pass(d)
			}
			jump(year)
			c.post(3)
			ada.solve(parMoves)
			jump(-year)
			discordtest.Eventually(t, "the log", func() bool { return strings.Contains(r.log.String(), "the clock has gone back") })
			c.admin.slash("drive-admin status").says("clock 365 days behind", fmt.Sprintf("open until <t:%d:f>", monday.Add(2*day).Unix()))
			ada.slash("leaderboard", ld.Text("period", "week")).says("7 January", "200 points")
			r.pass(day)
			c.post(4)
			r.pass(day)
			c.post(5)
			ada.slash("stats").says("Streak **2**", "0 freezes") // the days after it count again
			r.stop()
			contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
		})
	}
}

func TestTheServersStreakOutlivesItsOnlyWinnersData(t *testing.T) {
	r, c, ada := onAStreak(t)
	ada.solve(parMoves)
	ada.slash("mydata delete").tap("Delete my data")
	r.pass(day)
	recap := c.recap(2).Content
	contains(t, recap, "1 winner", "Server streak: **2 days**")
	lacks(t, recap, "Ada", "The drive won")
}

func TestAFreezeThatSavedAStreakIsShown(t *testing.T) {
	r, c, ada := onAStreak(t)
	r.pass(day)
	c.post(3)
	calendar := func() string { return ada.slash("stats").Attachments[0].Description }
	ada.solve(slowMoves).says("A freeze saved your streak", "0 freezes left", "streak 2")
	ada.solve(parMoves).omits("freeze")
	for n := 4; n <= 5; n++ {
		r.pass(day)
		c.post(n)
	}
	contains(t, calendar(), "A freeze saved the streak on 1 day")
	ada.solve(parMoves).says("streak 1").omits("freeze")
}
