package bot

import (
	"fmt"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
)

const replaceIt = "Replace the queued set"

// week writes a set whose name and titles are the same every time, with a drive for each number of clones.
func week(clones ...int) string {
	set := "name = 'Week'\n"
	for i, n := range clones {
		set += fork(fmt.Sprint("Part ", i+1), n)
	}
	return set
}

// queues checks the drives in the queue, by their clones.
func (c *club) queues(want ...int) {
	c.t.Helper()
	var got []int
	export := c.admin.slash("drive-admin export")
	if export.offers("Export those too") {
		export = export.tap("Export those too")
	}
	for _, f := range export.Attachments {
		for line := range strings.Lines(string(f.Data)) {
			var n int
			if _, err := fmt.Sscanf(line, "clones = %d", &n); err == nil && strings.HasPrefix(f.Filename, "queue") {
				got = append(got, n)
			}
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Fatalf("the queue has the drives %v, want %v", got, want)
	}
}

// pickSet chooses the set with a description from the menu.
func (a answer) pickSet(description string) answer {
	a.player.club.t.Helper()
	for _, menu := range a.Controls() {
		for _, choice := range menu.Options {
			if strings.Contains(choice.Description, description) {
				return a.player.wait(a.player.Select(a.ID, menu.CustomID, choice.Value))
			}
		}
	}
	a.player.club.t.Fatalf("no menu offers %q under:\n%s", description, a.Text())
	return a
}

func (p player) load(set string) answer {
	p.club.t.Helper()
	return p.slash("drive-admin load", ld.File("file", "set.toml", []byte(set)))
}

// checksOut stops the bot, and has the doctor look at its database.
func (r *rig) checksOut() {
	r.t.Helper()
	r.stop()
	contains(r.t, hostSay(CheckDatabase(r.t.Context(), r.database)...), "ok totals")
}

func twoWeeks(t *testing.T) (*rig, *club) {
	r, c := playing(t, 1)
	c.load(week(21, 22, 23)).says("Queued 3 puzzles").omits("corrects")
	c.load(week(31, 32, 33)).says("Queued 3 puzzles")
	return r, c
}

func TestReplaceTakesOnlyOneOfTwoNamesakes(t *testing.T) {
	r, c := twoWeeks(t)
	question := c.load(week(31, 42, 33)).says("Nothing has been changed yet", "**Week** (days 5 to 7)", "leave the queue: **Part 2** (day 6)", "New: **Part 2** (no. 2)")
	c.queues(21, 22, 23, 31, 32, 33)
	question.tap(replaceIt).says("days 2 to 4", "days 5 to 7")
	c.queues(21, 22, 23, 31, 42, 33)
	export := c.admin.slash("drive-admin export")
	lacks(t, string(export.file("queue.toml")), "= 31")
	contains(t, string(export.file("queue-2.toml")), "= 31")
	r.checksOut()
}

func TestAFileThatFitsSeveralSetsAsksWhich(t *testing.T) {
	r, c := twoWeeks(t)
	for _, file := range []string{week(21, 32, 43), week(41, 42)} {
		if question := c.load(file).says("pick that set"); question.offers(replaceIt) {
			t.Fatalf("a set was guessed:\n%s", question.Text())
		}
	}
	c.queues(21, 22, 23, 31, 32, 33, 41, 42)
	c.load(week(51)).says("Queued 1 puzzle").pickSet("days 2 to 4").says("**Part 1** (day 2), **Part 2** (day 3) and **Part 3** (day 4)").tap(replaceIt)
	c.queues(51, 31, 32, 33, 41, 42)
	c.load(week(51, 32, 63)).pickSet("days 3 to 5").says("Left out: **Part 1** (no. 1 · queued in another set)", "add only: **Part 3** (no. 3)").tap("Add as a new set")
	c.queues(51, 31, 32, 33, 41, 42, 63)
	r.checksOut()
}

func TestAPlayedTitleLeavesNoNewDriveOut(t *testing.T) {
	r, c := twoWeeks(t)
	r.pass(day)
	c.join("Ada").solve(parMoves)
	c.load(week(41, 32, 33)).omits("Left out").tap(replaceIt)
	c.queues(22, 23, 41, 32, 33)
	// The drive that has been played tells which set this is, even after a first correction.
	c.load(week(21, 52)).says("(days 3 to 4)", "Left out: **Part 1** (no. 1 · had day 2)").tap(replaceIt)
	c.load(week(21, 62)).says("(day 3)").tap(replaceIt)
	c.queues(62, 41, 32, 33)
}

func TestReplaceAsksAgainAfterTheDayTurns(t *testing.T) {
	r, c := twoWeeks(t)
	question := c.load(week(21, 22, 43))
	r.pass(day)
	question = question.tap(replaceIt).says("has changed meanwhile", "Left out: **Part 1** (no. 1 · had day 2)")
	c.queues(22, 23, 31, 32, 33)
	question.tap(replaceIt).says("with 2 puzzles")
	c.queues(22, 43, 31, 32, 33)
}

func TestNextMovesAQueuedSetUp(t *testing.T) {
	_, c := twoWeeks(t)
	c.load(week(31, 32, 33)).says("Nothing new").omits("corrects")
	c.load(week(31, 32, 33), ld.Bool("next", true)).says("first in line").tap(replaceIt)
	c.queues(31, 32, 33, 21, 22, 23)
}

func TestALongListOfChangesIsAttachedWhole(t *testing.T) {
	_, c := playing(t, 12)
	question := c.load("name = 'Forks'\n" + fork("Fork 2", 9) + fork("Other", 50)).says("and 3 more")
	contains(t, string(question.file("changes.txt")), "Fork 3 (day 3)", "Fork 12 (day 12)")
}

func TestTwoAdminsLoadOneFileAtOnce(t *testing.T) {
	r, c := playing(t, 1)
	other := player{c.guild.AddAdmin("Other"), c}
	file := ld.File("file", "set.toml", []byte(week(21, 22)))
	first, second := c.admin.Slash(c.channel, "drive-admin load", file), other.Slash(c.channel, "drive-admin load", file)
	contains(t, c.admin.wait(first).Text()+other.wait(second).Text(), "Queued 2 puzzles", "Nothing new")
	c.queues(21, 22)
	r.checksOut()
}

func TestTwoAdminsReplaceAndRemoveAtOnce(t *testing.T) {
	r, c := twoWeeks(t)
	other := player{c.guild.AddAdmin("Other"), c}
	suggested := func() ld.Choice {
		return other.wait(other.Autocomplete(c.channel, "drive-admin remove", "set", "week")).Choices[0]
	}
	ours, theirs, stale := c.load(week(21, 22, 43)), other.load(week(21, 22, 53)), suggested()
	first, second := c.admin.Click(ours.ID, replaceIt), other.Click(theirs.ID, replaceIt)
	ours, theirs = c.admin.wait(first), other.wait(second)
	won, lost, drive := ours, theirs, 43
	if ours.offers(replaceIt) {
		won, lost, drive = theirs, ours, 53
	}
	won.says("Replaced")
	lost.says("has changed meanwhile", "leave the queue: **Part 3** (day 4)")
	other.slash("drive-admin remove", ld.Text("set", stale.Value)).says("replaced meanwhile")
	c.queues(21, 22, drive, 31, 32, 33)

	// Once the first week has gone, the second has its name and its days.
	both := suggested()
	c.admin.slash("drive-admin remove", ld.Text("set", both.Name)).says("Removed 3 puzzles")
	other.slash("drive-admin remove", ld.Text("set", both.Name)).says("Nothing was changed")
	lost.tap(replaceIt).says("has changed meanwhile")
	c.queues(31, 32, 33)
	r.checksOut()
}

func TestTwoAdminsCloseOneDayAtOnce(t *testing.T) {
	r, c := playing(t, 6)
	other := player{c.guild.AddAdmin("Other"), c}
	together := func(command string, args ...ld.Arg) string {
		first, second := c.admin.Slash(c.channel, command, args...), other.Slash(c.channel, command, args...)
		return c.admin.wait(first).Text() + other.wait(second).Text()
	}
	contains(t, together("drive-admin skip"), "Day 2 is open", "Day 1 has closed meanwhile")
	contains(t, together("drive-admin void", ld.Int("day", 2)), "Day 3 is open", "void already")
	c.join("Ada").solve(parMoves)
	ours, theirs := c.admin.slash("drive-admin skip"), other.slash("drive-admin pause")
	ours.tap("Skip day 3").says("Day 4 is open")
	theirs.tap("Close day 3 and pause").says("Day 3 has closed meanwhile", "Close day 4 now?")
	c.admin.slash("drive-admin status").says("Day 4 is open")
	r.checksOut()
}

// Earlier releases wrote only the offer in the button, and showed less than a plan does.
func TestAReplaceButtonThatNamesNoPlanAsksAgain(t *testing.T) {
	_, c := twoWeeks(t)
	question := c.load(week(31, 42, 33))
	button, _ := question.Control(replaceIt)
	bare := strings.Join(strings.Split(button.CustomID, ":")[:2], ":")
	c.admin.wait(c.admin.ForgeClick(question.ID, bare)).says("your tap did nothing", "leave the queue: **Part 2** (day 6)")
	c.queues(21, 22, 23, 31, 32, 33)
}
