package bot

import (
	"fmt"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func withSandbox(t *testing.T) (*rig, *club, *ld.Channel) {
	t.Helper()
	r, c := playing(t, 1)
	sandbox := c.guild.AddChannel("sandbox")
	c.admin.slash("sandbox propose").says("sandbox is off")
	c.setup(ld.ChannelArg("sandbox", sandbox)).says("The sandbox is")
	return r, c, sandbox
}

const towerMap = "....X..\n.^.....\n...S.^."

func tower(title string, clones int) map[string]string {
	return map[string]string{"title": title, "map": towerMap, "clones": fmt.Sprint(clones)}
}

func cardSays(t *testing.T, sandbox *ld.Channel, text string) ld.Message {
	t.Helper()
	discordtest.Eventually(t, "a card that says "+text, func() bool { return strings.Contains(discordtest.Posts(t, sandbox, 1)[0].Content, text) })
	return sandbox.Posts()[0]
}

func TestAProposalFromDraftToDailyPost(t *testing.T) {
	r, c, sandbox := withSandbox(t)
	author, tester, fresh := c.join("Author"), c.join("Tester"), c.join("Fresh")
	draft := tower("Tower", 6)
	draft["map"] = strings.Replace(towerMap, "X", "?", 1)
	form := author.slash("sandbox propose").fill(draft).says("not accepted", "?", ".^.....").tap("Edit")
	if got := form.Form.Inputs[1].Value; got != draft["map"] {
		t.Errorf("the form came back with the map %q", got)
	}
	form.fill(tower("Tower", 6)).says("Proposed")
	card := cardSays(t, sandbox, "Tower")
	contains(t, card.Content, "by Author", "level", "0 playtests")
	lacks(t, card.Text(), "^", "...")
	discordtest.Eventually(t, "the thread", func() bool { return len(sandbox.Threads()) == 1 })

	tester.tap(card, "👍 Vote up").says("Playtest")
	board := tester.tap(card, "Playtest").tap("Text map").says("....X..")
	tester.tap(card, "👎 Vote down")
	tester.tap(card, "👍 Vote up")
	cardSays(t, sandbox, "1 playtest · 👍 1 · 👎 0")
	for _, label := range []string{"Revise", "Withdraw"} {
		tester.tap(card, label).says("Only its author")
	}
	for _, label := range []string{"Promote", "Decline"} {
		author.tap(card, label).says("Manage Server")
	}

	author.tap(card, "Revise").fill(tower("Tall tower", 7)).says("Revised")
	card = cardSays(t, sandbox, "Tall tower")
	contains(t, card.Content, "revision 2", "0 playtests · 👍 0")
	board.carryOn().says("has been revised")
	board = tester.tap(card, "Playtest")
	c.admin.tap(card, "Promote").says("promoted")
	card = cardSays(t, sandbox, "Promoted")
	if len(card.Controls()) > 0 {
		t.Error("a promoted card still has buttons")
	}
	board.carryOn().says("playtesting has ended")
	contains(t, string(author.slash("mydata export").file("mydata.json")), "Tall tower")

	r.pass(day)
	contains(t, c.post(2).Content, "Tall tower", "by Author")
	for _, p := range []player{author, tester, fresh} {
		p.solve("B 1:5 B 2:1").says("100 points")
	}
	fresh.slash("leaderboard").says("Author 👀", "Tester 👀", "Fresh ·")
	r.pass(day)
	contains(t, c.recap(2).Content, "👑 Fresh took the crown")
}

func TestSandboxLimitsAndList(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	author, tester := c.join("Author"), c.join("Tester")
	upload := func(set string) answer {
		return author.slash("sandbox propose", ld.File("file", "mine.toml", []byte(set)))
	}
	upload(strings.Replace(fork("Nearly today", 9), "^.\n", ".^\n", 1)).says("too like today's")
	upload(strings.Replace(fork("Is par 8?", 8), "40", "8", 1)).says("too like today's")
	upload(forks(2)).says("holds 2 puzzles")
	upload("").says("Nothing was proposed", "empty")
	for i := range 3 {
		upload(fmt.Sprintf("[[puzzle]]\ntitle = \"Tower %d\"\nclones = %d\nmap = '''\n%s\n'''\n", i+1, 6+i, towerMap)).says("Proposed")
	}
	author.slash("sandbox propose").says("3 open proposals")

	cards := discordtest.Posts(t, sandbox, 3)
	for card, vote := range map[int]string{0: "👎 Vote down", 2: "👍 Vote up"} {
		tester.tap(cards[card], "Playtest")
		tester.tap(cards[card], vote)
	}
	list := tester.slash("sandbox list")
	if text := list.Text(); strings.Index(text, "Tower 3") > strings.Index(text, "Tower 2") || strings.Index(text, "Tower 2") > strings.Index(text, "Tower 1") {
		t.Errorf("not sorted by votes:\n%s", text)
	}
	list.pick("2").tap("Playtest").says("Tower 2")
	contains(t, string(author.tap(cards[0], "Withdraw").file("proposal.toml")), towerMap)
	cardSays(t, sandbox, "Withdrawn")
	c.admin.tap(cards[1], "Decline").says("for good").tap("Yes, decline it").says("declined")
	tester.slash("sandbox list").says("Tower 3").omits("Tower 1", "Tower 2")

	sandbox.Deny(ld.SendMessages)
	author.slash("sandbox propose").fill(tower("Unposted", 12)).says("could not post", towerMap)
	c.admin.slash("drive-admin status").says("Sandbox", "Send Messages")
	tester.slash("sandbox list").omits("Unposted")
	c.setup(ld.Bool("close_sandbox", true)).omits("sandbox")
	tester.slash("sandbox propose").says("sandbox is off")
}

func TestARemovedProposalIsOpenAgain(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	c.join("Author").slash("sandbox propose").fill(tower("Tower", 6))
	c.admin.tap(cardSays(t, sandbox, "Tower"), "Promote")
	cardSays(t, sandbox, "Promoted")
	c.admin.slash("drive-admin remove", ld.Text("set", "Tower")).says("Removed")
	c.admin.tap(cardSays(t, sandbox, "Playtest it"), "Promote").says("is promoted")
}

func TestACardThatFailsChangesNoDecision(t *testing.T) {
	r, c, sandbox := withSandbox(t)
	author := c.join("Author")
	failing := r.discord.Inject(ld.Fault{Method: "POST", Channel: sandbox.ID, Path: "/messages", Status: 500, Lose: true})
	author.slash("sandbox propose").fill(tower("Tower", 6)).says("Proposed")
	discordtest.Eventually(t, "a try", func() bool { return failing.Hits() > 0 })
	c.admin.slash("sandbox list").pick("1").tap("Promote").says("is promoted")
	r.stop()
	failing.Clear()
	r.start()
	cardSays(t, sandbox, "Promoted")
	author.slash("mydata delete").tap("Delete my data")
	r.pass(day)
	lacks(t, c.post(2).Content, "Author")
	if n := len(sandbox.Posts()); n != 1 {
		t.Errorf("%d cards, want 1", n)
	}
}

func TestACardPromisesNoThread(t *testing.T) {
	r, c, sandbox := withSandbox(t)
	sandbox.Deny(ld.CreatePublicThreads)
	c.join("Author").slash("sandbox propose").fill(tower("Tower", 6)).says("Proposed").omits("thread")
	c.join("Other").tap(cardSays(t, sandbox, "Tower"), "Revise").says("Only its author").omits("thread")
	discordtest.Eventually(t, "the log", func() bool { return strings.Contains(r.log.String(), "without its thread") })
}

func TestDeclineAsksFirstAndTheAuthorKeepsTheMap(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	author := c.join("Author")
	author.slash("sandbox propose").fill(tower("Tower", 6))
	card := cardSays(t, sandbox, "Tower")
	c.admin.tap(card, "Decline").tap("Cancel")
	c.admin.tap(card, "Decline").tap("Yes, decline it")
	card = cardSays(t, sandbox, "Declined")
	c.admin.tap(card, "Get my map").says("Only its author").omits("^")
	contains(t, string(author.tap(card, "Get my map").says(towerMap).file("proposal.toml")), towerMap)
	author.slash("sandbox list").pick("1").tap("Get my map").says(towerMap)
}

func TestReviseKeepsARoundLimitAsItWasTyped(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	author := c.join("Author")
	author.slash("sandbox propose").fill(tower("Tower", 6))
	card := cardSays(t, sandbox, "Tower")
	for _, want := range []string{"", "99"} {
		form := author.tap(card, "Revise")
		if got := form.Form.Inputs[4].Value; got != want {
			t.Errorf("the round limit is %q, want %q", got, want)
		}
		form.fill(map[string]string{"rounds": "99"})
	}
}

func TestAClosedSandboxTakesNoVotes(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	author, tester := c.join("Author"), c.join("Tester")
	author.slash("sandbox propose").fill(tower("Tower", 6))
	card := cardSays(t, sandbox, "Tower")
	tester.tap(card, "Playtest")
	c.setup(ld.Bool("close_sandbox", true))
	cardSays(t, sandbox, "sandbox is closed")
	for id, by := range map[string]player{"up:1:1": tester, "test:1:1": tester, "revise:1:1": author} {
		by.wait(by.ForgeClick(card.ID, id)).says("sandbox is off")
	}
	c.setup(ld.ChannelArg("sandbox", sandbox))
	tester.tap(cardSays(t, sandbox, "Playtest it"), "👍 Vote up").says("👍 1")
}
