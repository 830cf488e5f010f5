package bot

import (
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func (c *club) queued() string {
	c.t.Helper()
	var all string
	for _, f := range c.admin.slash("drive-admin export").Attachments {
		if strings.HasPrefix(f.Filename, "queue") {
			all += string(f.Data)
		}
	}
	return all
}

func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		contains(t, text, part)
		_, text, _ = strings.Cut(text, part)
	}
}

func TestRemoveTakesThePickedOneOfTwoNamesakes(t *testing.T) {
	_, c := playing(t, 1)
	long := strings.Repeat("Long name ", 8)
	for clones := 30; clones < 36; clones += 2 {
		c.load("name = '" + long + "'\n" + fork(long, clones) + fork(long, clones+1))
	}
	suggested := func() []ld.Choice {
		return c.admin.wait(c.admin.Autocomplete(c.channel, "drive-admin remove", "set", "long")).Choices
	}
	labels := map[string]bool{}
	for _, choice := range suggested() {
		labels[choice.Name] = true
	}
	if len(labels) != 9 {
		t.Fatalf("9 suggestions have the labels %v", labels)
	}
	c.admin.slash("drive-admin remove", ld.Text("set", suggested()[1].Name)).says("Removed 2 puzzles")
	c.admin.slash("drive-admin remove", ld.Text("set", suggested()[5].Value)).says("Removed 1 puzzle")
	inOrder(t, c.queued(), "= 30", "= 31", "= 34")
	lacks(t, c.queued(), "= 32", "= 33", "= 35")
}

func TestACorrectedFileTakesItsSetsPlace(t *testing.T) {
	r, c := playing(t, 4)
	c.load("name = 'Later'\n" + fork("Last", 50)).omits("corrects")
	c.load(forks(4)).omits("corrects")
	offer := c.load("name = 'Forks'\n"+fork("Fork 1", 60)+fork("Fork two", 9)+fork("Fork 3", 40)+fork("Extra", 41)+fork("Fork 4", 11)+fork("Twice", 11)).
		says("**Forks** (days 2 to 4)", "leave the queue: **Fork 3** (day 3)", "Left out: **Twice** (no. 6 · twice in the file)", "New: **Fork 1** (no. 1), **Fork 3** (no. 3) and **Extra** (no. 4)", "new details: **Fork two** (no. 2)")
	button, _ := offer.Control("Replace the queued set")
	r.restart()
	offer.tap(button.CustomID).says("with 5 puzzles", "**Forks** · 5 puzzles · days 2 to 6", "**Later** · 1 puzzle · day 7")
	inOrder(t, c.queued(), `name = "Forks"`, "= 60", "Fork two", "Fork 3", "= 40", "Extra", "Fork 4", `name = "Later"`, "Last")
	lacks(t, c.queued(), "Fork 2", "= 10")
	c.admin.wait(c.admin.ForgeClick(offer.ID, button.CustomID)).says("offer is over")
	c.load("name = 'Forks'\n"+fork("Fork 4", 61)).says("Queued 1 puzzle", "**Extra** (day 5) and **Fork 4** (day 6)")
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
}

func TestAPreviewedDriveTakesTheDayThatItNamed(t *testing.T) {
	r, c := playing(t, 1)
	for n := 2; n <= 4; n++ {
		r.pass(day)
		c.post(n)
	}
	drive := strings.Split(c.admin.slash("drive-admin preview").tap("Show day 5").Content, "```")[1]
	c.admin.slash("drive-admin skip")
	contains(t, c.post(5).Content, drive)
}

func TestAPuzzleThatNobodyPlayedCanBePutBack(t *testing.T) {
	r, c := playing(t, 3)
	ada := c.join("Ada")
	c.admin.slash("drive-admin pause").says("Nobody played the puzzle of day 1").tap("Put it back").says("first in line")
	ada.slash("puzzle", ld.Int("number", 1)).says("back in the queue").omits("^")
	c.admin.slash("drive-admin resume").omits("Nobody played")
	contains(t, c.post(2).Content, "Fork 1")

	c.admin.slash("drive-admin skip").says("Nobody played the puzzle of day 2")
	ada.solve(lostMoves)
	c.admin.slash("drive-admin skip").tap("Skip day 3").omits("Nobody played")
	c.load(forks(2)).says("day 2, which nobody played", "already played here, on day 3").tap("Put it back").says("Queued 1 puzzle")
	c.admin.slash("drive-admin remove", ld.Text("set", "Fork 1")).says("Removed")
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
}

func TestADeletedPostIsPostedAgain(t *testing.T) {
	r, c := playing(t, 1)
	r.discord.DeleteMessage(c.post(1).ID)
	status := c.admin.slash("drive-admin status").says("has been deleted").omits("every permission")
	button, _ := status.Control("Post it again")
	status.tap(button.CustomID).says("on its way")
	c.post(1)
	c.admin.wait(c.admin.ForgeClick(status.ID, button.CustomID)).says("needs no sending")
	c.admin.slash("drive-admin status").says("every permission")
	c.postedOnce("day 1")
}

func TestADeletedRoleIsDropped(t *testing.T) {
	for name, stopped := range map[string]bool{"while the bot runs": false, "while it is stopped": true} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := newClub(t, r.discord)
			role := c.guild.AddRole("Puzzlers")
			c.begin(forks(2), ld.RoleArg("role", role))
			if stopped {
				r.stop()
			}
			role.Delete()
			r.pass(day)
			if stopped {
				r.start()
			}
			lacks(t, c.await("day 2").Content, "<@&")
			c.admin.slash("drive-admin status").says("its role was deleted").omits("<@&")
		})
	}
}

func TestTheEditThatCountsWinnersKeepsTheRole(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	role := c.guild.AddRole("Puzzlers")
	c.begin(forks(1), ld.RoleArg("role", role))
	c.join("Ada").solve(parMoves)
	discordtest.Eventually(t, "the edit", func() bool { return c.await("day 1").Edits > 0 })
	if got := c.await("day 1").Highlights; len(got) != 1 || got[0] != role.ID {
		t.Errorf("the post mentions the roles %v", got)
	}
}

func TestAnAdminsChangeHappensOnceAcrossARestart(t *testing.T) {
	r, c := playing(t, 4)
	skip := c.admin.Slash(c.channel, "drive-admin skip")
	c.admin.wait(skip).says("Day 2 is open")
	r.restart()
	time.Sleep(time.Second) // after which a second answer is no violation
	skip.Redeliver()
	c.admin.slash("drive-admin status").says("Day 2 is open")
}

func TestSeeingADriveEarlyIsNotWashedOff(t *testing.T) {
	r, c, sandbox := withSandbox(t)
	author, tester, leaver, fresh := c.join("Author"), c.join("Tester"), c.join("Leaver"), c.join("Fresh")
	author.slash("sandbox propose").fill(tower("Tower", 6))
	card := cardSays(t, sandbox, "Tower")
	tester.tap(card, "Playtest")
	leaver.tap(card, "Playtest")
	leaver.slash("mydata delete").tap("Delete my data").says("saw early")
	author.tap(card, "Withdraw")
	author.slash("sandbox propose").fill(tower("Tower again", 7))
	c.admin.tap(discordtest.Posts(t, sandbox, 2)[1], "Promote")
	c.admin.slash("drive-admin preview").tap("Show day 2")
	c.admin.slash("mydata delete").tap("Delete my data")
	r.pass(day)
	for _, p := range []player{tester, leaver, c.admin} {
		p.solve("B 1:5 B 2:1").says("no crown")
	}
	fresh.solve("B 1:5 B 2:1").omits("no crown")
	r.pass(day)
	c.post(3)
	lacks(t, string(leaver.slash("mydata export").file("mydata.json")), "hashes_of")
}

func TestPuttingAPuzzleBackKeepsAndMakesInsiders(t *testing.T) {
	r, c := playing(t, 3)
	student, fresh := c.join("Student"), c.join("Fresh")
	c.admin.slash("drive-admin preview").tap("Show day 2")
	c.admin.slash("mydata delete").tap("Delete my data")
	r.pass(day)
	offer := c.admin.slash("drive-admin pause")
	student.slash("puzzle", ld.Int("number", 2)).tap("Hint (free)")
	fresh.slash("puzzle", ld.Int("number", 2))
	offer.tap("Put it back")
	c.admin.slash("drive-admin resume")
	student.solve(parMoves).says("Fork 2", "no crown")
	c.admin.solve(parMoves).says("no crown")
	fresh.solve(parMoves).omits("no crown")
}
