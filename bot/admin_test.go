package bot

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
)

func TestLoading(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	template := c.admin.slash("drive-admin load").file("template.toml")
	c.load(forks(2)).says("Queued 2 puzzles", "Fork 2", "level", "/drive-admin setup")
	c.load(forks(2)).says("Nothing new", "already queued here")
	c.load(fork("Urgent", 30), ld.Bool("next", true)).says("first in line")
	c.load(string(template)).says("Queued")
	c.setup()
	contains(t, c.post(1).Content, "Urgent")
	c.load(fork("Again", 30)).says("already played here, on day 1")
}

func TestPastingFromTheBotsOwnMessages(t *testing.T) {
	_, c := playing(t, 1)
	post := c.post(1).Content
	pasted := func(message string) string {
		return "[[puzzle]]\nclones = 8\nmap = \"\"\"" + strings.Split(message, "```")[1] + "\"\"\"\n"
	}
	c.load(pasted(post)).says("already played here, on day 1")
	c.load(post).says("1 error", "clones = 8", "rounds = 40")
	c.load(pasted(c.admin.slash("puzzle").tap("Text map").carryOn().Content)).says("1 error", "daily post")
}

func TestOneBadPuzzleQueuesNothing(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	set := strings.Replace(forks(30), fork("Fork 17", 24), fork("Fork 17", 1), 1)
	line := strings.Count(forks(16), "\n") + 1
	c.load(set).says("Nothing was queued", "puzzle 17", "Fork 17", fmt.Sprint("line ", line))
	c.admin.slash("drive-admin sets").says("queue is empty")
	contains(t, string(c.load(forks(50)).file("report.txt")), "Fork 1", "Fork 50")
}

func TestFilesThatAreRefusedUnsolved(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	huge := []byte(forks(1) + strings.Repeat("# padding\n", puzzles.MaxFileSize/10))
	c.admin.slash("drive-admin load", ld.FileOfSize("file", "set.toml", huge, 100)).says("over 1 MiB")
	c.load(strings.Repeat(fork("Same", 8), puzzles.MaxPuzzles+1)).says("Nothing was queued", "1000")
	r.discord.Inject(ld.Fault{Download: true, Partial: true})
	c.load(forks(3)).says("could not be downloaded")
	c.admin.slash("drive-admin sets").says("queue is empty")
}

func TestTheQueueNeverChangesADay(t *testing.T) {
	r, c := playing(t, 3)
	ada := c.join("Ada")
	before := ada.slash("puzzle").Text()
	c.load("name = \"Extra\"\n"+fork("One", 30)+fork("Two", 31), ld.Bool("next", true))
	c.admin.slash("drive-admin sets").says("**Extra** · 2 puzzles · days 2 to 3", "**Forks** · 2 puzzles · days 4 to 5", fmt.Sprintf("<t:%d:f>", monday.Add(5*day).Unix()))
	choices := c.admin.wait(c.admin.Autocomplete(c.channel, "drive-admin remove", "set", "on")).Choices
	if len(choices) != 1 {
		t.Fatalf("suggested %+v, want One", choices)
	}
	remove := func(what string) answer { return c.admin.slash("drive-admin remove", ld.Text("set", what)) }
	remove(choices[0].Value).says("Removed 1 puzzle: **One**")
	remove(choices[0].Value).says("removed or replaced meanwhile")
	remove("forks").says("Removed 2 puzzles")
	c.admin.slash("drive-admin status").says("runs out after 1 more day", "Latest changes", fmt.Sprintf("<@%s>", c.admin.ID))
	ada.slash("puzzle").says(before)

	maps := map[string]bool{}
	for n, title := range []string{"Two", "Plain", "Plain", "Plain"} {
		r.pass(day)
		post := c.post(n + 2).Content
		contains(t, post, title)
		maps[strings.Split(post, "```")[1]] = true
	}
	if len(maps) != 4 {
		t.Errorf("%d different drives on 4 days", len(maps))
	}
	ada.slash("puzzle", ld.Int("number", 1)).says("Fork 1")
}

func TestAPreviewCostsTheCrown(t *testing.T) {
	r, c := playing(t, 2)
	ada := c.join("Ada")
	shown := c.admin.slash("drive-admin preview").says("costs you that day's crown").omits("Fork 2").tap("Show day 2").says("Fork 2", "..^..S..^.")
	if !shown.Private() {
		t.Error("the channel can see the preview")
	}
	r.pass(day)
	c.post(2)
	c.admin.solve(parMoves).says("100 points", "no crown")
	ada.solve(slowMoves)
	ada.slash("leaderboard").says("Admin 👀")
	r.pass(day)
	contains(t, c.recap(2).Content, "👑 Ada took the crown")
}

func TestSkipPauseAndResume(t *testing.T) {
	r, c := playing(t, 4)
	ada := c.join("Ada")
	ada.solve(parMoves)
	c.admin.slash("drive-admin skip").says("Close day 1 now?", "1 winner so far").tap("Cancel")
	c.admin.slash("drive-admin pause").says("Close day 1 now?").tap("Cancel")
	c.admin.slash("drive-admin skip").tap("Skip day 1").says("Day 2 is open")
	c.post(2)
	c.admin.slash("drive-admin pause").says("paused")
	r.pass(9 * day)
	ada.solve(parMoves).says("paused")
	c.admin.slash("drive-admin resume").says("Day 3 is open")
	ada.solve(parMoves).says("streak 2")
	ada.slash("stats").says("1 freeze")
	c.postedOnce("day 1", "recap of day 1", "day 2", "recap of day 2", "day 3")
}

func TestExportLoadsBackAndRunsNoFormula(t *testing.T) {
	r, c := playing(t, 4)
	names := []string{"=1+1", "+a", "-a", "@SUM(A1)", "a;=b", "Ada, \"the\" Great"}
	for _, name := range names {
		c.join(name).solve(parMoves)
	}
	r.pass(day)
	c.post(2)
	c.join("Today").solve(parMoves)
	export := c.admin.slash("drive-admin export")
	table, err := csv.NewReader(bytes.NewReader(export.file("results.csv"))).ReadAll()
	if err != nil || len(table) != len(names)+1 {
		t.Fatalf("%d rows, error %v; want a header and the closed day's %d", len(table), err, len(names))
	}
	for i, want := range []string{"'=1+1", "'+a", "'-a", "'@SUM(A1)", "a;'=b", names[5]} {
		if got := table[i+1][3]; got != want {
			t.Errorf("the name is %q, want %q", got, want)
		}
	}
	other := newClub(t, r.discord)
	other.load(string(export.file("queue.toml"))).says("Queued 2 puzzles", "Fork 3", "Fork 4")
	if again := other.admin.slash("drive-admin export"); !bytes.Equal(again.file("queue.toml"), export.file("queue.toml")) {
		t.Errorf("the set changed on its way:\n%s", again.file("queue.toml"))
	}
	c.load(string(export.file("queue.toml"))).says("Nothing new")

	second := player{c.guild.AddAdmin("Second"), c}.slash("drive-admin export").says("0 queued puzzles", "left out")
	contains(t, string(second.tap("Export those too").file("queue.toml")), "Fork 3")
}

func TestOnlyManagersRunTheGame(t *testing.T) {
	r, c := playing(t, 3)
	ada := c.join("Ada")
	ada.Grant("drive-admin")
	needs := map[string][]ld.Arg{"setup": {ld.ChannelArg("channel", c.channel)}, "remove": {ld.Text("set", "Forks")},
		"void": {ld.Int("day", 1)}, "unrank": {who(ada)}, "excuse": {who(ada), ld.Int("from", 1), ld.Int("to", 1)}}
	tried := 0
	for _, command := range r.discord.Commands() {
		for _, sub := range command.Options {
			if command.Name == "drive-admin" {
				ada.slash("drive-admin "+sub.Name, needs[sub.Name]...).says("Manage Server")
				tried++
			}
		}
	}
	if tried != 15 {
		t.Errorf("tried %d admin commands, want 15", tried)
	}
	if choices := ada.wait(ada.Autocomplete(c.channel, "drive-admin remove", "set", "")).Choices; len(choices) > 0 {
		t.Errorf("the queue was suggested: %+v", choices)
	}
	question := c.admin.slash("drive-admin preview")
	second := player{c.guild.AddAdmin("Second"), c}
	partial := second.slash("drive-admin export")
	second.SetAdmin(false)
	partial.tap("Export those too").says("Manage Server")
	c.admin.SetAdmin(false)
	question.tap("Show day 2").says("Manage Server").omits("Fork")
	c.admin.SetAdmin(true)
	c.admin.slash("drive-admin status").says("Day 1 is open", "2 more days")
}
