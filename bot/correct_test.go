package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/puzzles"
)

// turn moves on to the post of a day.
func (r *rig) turn(c *club, n int) ld.Message {
	r.t.Helper()
	r.pass(day)
	return c.post(n)
}

func who(p player) ld.Arg { return ld.UserArg("player", p.Member) }

var undo = ld.Bool("undo", true)

func TestAnAdminPutsThingsRightAndTheLogSaysWhat(t *testing.T) {
	r, c := playing(t, 9)
	ada, solver := c.join("Ada"), c.join("Solver")
	for n := 2; n <= 8; n++ {
		solver.solve(parMoves)
		if n != 4 && n != 5 {
			ada.solve(slowMoves)
		}
		r.turn(c, n)
	}
	contains(t, c.recap(7).Content, "Champion of the week of 7 January 2030: Solver")

	c.admin.slash("drive-admin unrank", who(solver)).says("**Solver** is outside all standings", "7 crowns taken from Solver", "5 crowns given to Ada",
		"Champion of the week of 7 January 2030: Ada, with 350 points · before: Solver")
	solver.solve(parMoves).says("**100 points** · 🔥 streak 8").omits("rank")
	solver.slash("stats").says("Streak **8**", "800 points").omits("rank")
	for _, period := range []string{"today", "week", "month", "all", "streak"} {
		ada.slash("leaderboard", ld.Text("period", period)).omits("Solver")
	}
	if own := solver.slash("leaderboard", ld.Text("period", "all")).says("outside the standings").omits("Solver"); !own.Private() || !ada.slash("versus", who(solver)).Private() {
		t.Error("the channel saw an unranked player's leaderboard or points")
	}

	c.admin.slash("drive-admin excuse", who(ada), ld.Int("from", 3), ld.Int("to", 4)).says("**Ada** is excused for days 3 to 4", "Streak 3 → **5**", "freezes 0 → 1")
	c.admin.slash("drive-admin void", ld.Int("day", 1)).says("Day 1 is void", "**−170**", "1 crown taken from Ada")
	ada.slash("leaderboard", ld.Int("ago", 7)).says("voided this day").omits("Ada")
	c.admin.slash("drive-admin void", ld.Int("day", 1), undo).says("Day 1 counts again", "**+170**", "1 crown given to Ada")

	ada.solve(parMoves)
	c.admin.slash("drive-admin void", ld.Int("day", 8)).says("Day 8 is void", "Day 9 is open")
	c.post(9)
	contains(t, c.recap(8).Content, "voided this day")
	lacks(t, c.recap(8).Content, "Ada", "Solver", "👑")

	c.setup(ld.Text("time", "10:30"), ld.Text("timezone", "Paris"))
	for range 2 {
		c.admin.slash("drive-admin pause")
		c.admin.slash("drive-admin resume")
	}
	first := c.admin.slash("drive-admin log").says("Page 1 of 2", `time: 09\:00 → 10\:30 · time zone: UTC → Europe/Paris`, "voided day 8\n-# day: scored → void",
		"streak: 3 → 5", fmt.Sprintf("unranked a player: <@%v>\n-# player: ranked → unranked", solver.ID))
	first.tap("Older").says("Page 2 of 2", "queued puzzles: 0 → 9", "channel: none → <#")

	question := c.admin.slash("drive-admin forget", who(ada))
	c.admin.SetAdmin(false)
	first.tap("Newer").says("Manage Server")
	question.tap("Delete their data").says("Manage Server")
}

func TestAnAdminForgetsAMemberWhoHasLeft(t *testing.T) {
	r, c := playing(t, 2)
	ada, bob := c.join("Ada"), c.join("Bob")
	ada.solve(parMoves)
	bob.solve(slowMoves)
	r.turn(c, 2)
	ada.Remove()
	forget := func(args ...ld.Arg) answer { return c.admin.slash("drive-admin forget", args...) }
	forget().says("Give either")
	forget(ld.Text("user_id", "Ada")).says("not a Discord id")
	forget(who(c.join("Cy"))).says("holds nothing")
	question := forget(ld.Text("user_id", fmt.Sprintf(" <@%v> ", ada.ID))).says("Delete everything about Ada", "1 win and 100 points")
	r.pass(day / 24)
	question.tap("Delete their data").says("had expired").tap("Delete their data").says("is deleted", "1 crown given to Bob")
	bob.slash("leaderboard", ld.Text("period", "all")).omits("Ada")
	c.admin.slash("drive-admin log").says("deleted a member's data").omits(ada.ID.String())
	forget(ld.Text("user_id", ada.ID.String())).says("holds nothing")
}

func TestAnEventFromItsFileToItsWinners(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	event := func(start string) string {
		return "name = '*Frost* week'\nstart = " + start + "\ndescription = 'Hi @everyone'\n" + fork("One", 20) + "note = '# Cold'\n" + fork("Two", 21)
	}
	c.load(event("2030-01-07")).says("Nothing was queued", `puzzle 1, line 4\: 2030\-01\-07 is past`, `the first free date is 2030\-01\-08`, "follows from line 2")
	c.load(event("'8 Jan 2030'")).says("Queued 2 puzzles")
	c.load(fork("Clash", 30)+"date = 2030-01-09").says("Nothing was queued", `puzzle 1, line 9\: 2030\-01\-09 is taken by the set “\*Frost\* week”`)
	for _, command := range []string{"drive-admin sets", "drive-admin status"} {
		c.admin.slash(command).says(`📅 **\*Frost\* week** · event · 2 puzzles · 8 January 2030 to 9 January 2030`)
	}
	exported := string(c.admin.slash("drive-admin export").file("queue.toml"))
	contains(t, exported, "start = 2030-01-08", `description = "Hi @everyone"`, `note = "# Cold"`)
	if _, err := puzzles.Read("queue", []byte(exported)); err != nil {
		t.Fatal(err)
	}

	contains(t, r.turn(c, 2).Content, `🎪 **\*Frost\* week** · 1 of 2`, "> Hi @\u200beveryone", `> \# Cold`)
	ada.solve(parMoves)
	second := r.turn(c, 3)
	contains(t, second.Content, "2 of 2")
	lacks(t, second.Content+c.recap(2).Content, "Hi @", "Cold", "Winner of")
	ada.solve(slowMoves)
	lacks(t, r.turn(c, 4).Content, "Frost")
	contains(t, c.recap(3).Content, `Winner of **\*Frost\* week**: Ada, with 170 points`)
	ada.slash("leaderboard", ld.Text("period", "event")).says(`Standings of \*Frost\* week`, "Ada · **170 points**")
	contains(t, string(c.admin.slash("drive-admin export").file("played-2.toml")), "start = 2030-01-08", `note = "# Cold"`)
}

func (c *club) awaitHolders(role *ld.Role, want ...player) {
	c.t.Helper()
	discordtest.Eventually(c.t, "the role to change hands", func() bool {
		return !slices.ContainsFunc(c.guild.Members(), func(m *ld.Member) bool {
			return slices.Contains(m.Roles(), role.ID) != slices.ContainsFunc(want, func(p player) bool { return p.Member == m })
		})
	})
}

func TestTheChampionsRolePassesOnEachWeek(t *testing.T) {
	r := idleRig(t, monday.Add(-day))
	r.start()
	c := newClub(t, r.discord)
	c.begin(forks(10))
	ada, bob, cy, role, mods := c.join("Ada"), c.join("Bob"), c.join("Cy"), c.guild.AddRole("Champion"), c.guild.AddRole("Mods")
	mods.Permit(ld.ManageThreads)
	c.setup(ld.RoleArg("champion", mods)).says("Nothing was changed", "moderator's permissions")
	c.setup(ld.RoleArg("champion", role), ld.RoleArg("role", role)).says("cannot be the role that is pinged")
	c.setup(ld.RoleArg("champion", role)).says("champions get <@&", "needs **Manage Roles**")
	ada.solve(parMoves)
	bob.solve(parMoves)
	r.turn(c, 2) // though the role cannot be given
	c.setup(ld.RoleArg("champion", c.guild.Roles()[0]))
	discordtest.Eventually(t, "a role that was never given to need no taking", func() bool {
		return strings.Contains(c.admin.slash("drive-admin status").Text(), "every permission")
	})
	c.setup(ld.RoleArg("champion", role))
	c.guild.AllowRoles(true)
	role.Raise(true)
	c.admin.slash("drive-admin status").says("not below the bot's own role").omits("needs **Manage Roles**")
	role.Raise(false)
	c.awaitHolders(role, ada, bob)

	cy.solve(parMoves)
	ada.solve(slowMoves)
	bob.Remove()
	r.pass(6 * day)
	r.restart()
	c.post(3)
	r.turn(c, 4)
	c.awaitHolders(role, cy)
	c.admin.slash("drive-admin unrank", who(cy))
	c.awaitHolders(role, ada)
	c.admin.slash("drive-admin status").says("every permission")
	ada.slash("mydata delete").tap("Delete my data")
	c.awaitHolders(role)
	role.Delete()
	discordtest.Eventually(t, "the role to be dropped", func() bool {
		return strings.Contains(c.admin.slash("drive-admin status").Text(), "stopped giving the champions' role")
	})
}

func TestThreadsForSpoilersAndForThoseAtPar(t *testing.T) {
	r, c := playing(t, 3)
	ada, bob, cy := c.join("Ada"), c.join("Bob"), c.join("Cy")
	if ada.solve(parMoves).offers("Talk at par") {
		t.Error("a thread is offered before the admin wants any")
	}
	c.channel.Deny(ld.CreatePrivateThreads)
	c.setup(ld.Bool("thread", true)).says("Threads: The bot is missing **Create Private Threads**")
	won := ada.solve(parMoves)
	won.tap("Talk at par").says("could not add you")
	c.channel.Restore()
	cy.solve(parMoves)
	won.tap("Talk at par").says("You are in <#")
	lounge := c.channel.Threads()[0]
	slow := bob.solve(slowMoves)
	bob.wait(bob.ForgeClick(slow.ID, "lounge:d1")).says("reached today's par")
	if got := lounge.ThreadMembers(); !slices.Equal(got, []ld.ID{ada.ID}) || slow.offers("Talk at par") || bob.Sees(lounge) {
		t.Errorf("the thread has %v, and wants only the player who asked", got)
	}
	lounge.Archive(false)
	cy.slash("puzzle").tap("Talk at par").says(lounge.ID.String())
	lounge.Archive(true)
	won.tap("Talk at par").says("You are in <#").omits(lounge.ID.String())

	r.turn(c, 2)
	discordtest.Eventually(t, "the recap's thread", func() bool { return c.recap(1).Thread == "Spoilers · day 1" })
	won.tap("Talk at par").says("Day 1 has closed")
}

func TestVoidOffersToPutBackAPuzzleThatNobodyPlayed(t *testing.T) {
	r, c := playing(t, 3)
	c.admin.slash("drive-admin void", ld.Int("day", 1)).says("Nobody played the puzzle of day 1").tap("Put it back").says("first in line")
	c.admin.slash("drive-admin sets").says("**Forks** · 2 puzzles · days 3 to 4")
	c.join("Ada").solve(parMoves)
	r.pass(day)
	contains(t, c.post(3).Content, "Fork 1")
	if c.admin.slash("drive-admin void", ld.Int("day", 2)).offers("Put it back") {
		t.Error("a puzzle that was played can be put back")
	}
}

func TestCorrectionsTakeNoBot(t *testing.T) {
	r, c := playing(t, 1)
	bot := ld.Typed("player", r.discord.Bot().ID.String())
	c.admin.slash("drive-admin unrank", bot).says("Bots don't play")
	c.admin.slash("drive-admin excuse", bot, ld.Int("from", 1), ld.Int("to", 2)).says("Bots don't play")
	c.admin.slash("drive-admin forget", bot).says("Bots don't play")
	c.admin.slash("drive-admin log").omits("unranked", "excused")
}
