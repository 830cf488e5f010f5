package bot

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestThePostIsEnoughToPlayFrom(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	role := c.guild.AddRole("Puzzlers")
	post := c.begin(forks(1), ld.RoleArg("role", role))
	contains(t, post.Content, "Day 1 · Fork 1", "```\n1|.X........|\n0|..^..S..^.|\n  0123456789\n```",
		"8 clones · 40 rounds", fmt.Sprintf("<t:%d:R>", monday.Add(day).Unix()), "from `S` to `X`")
	if got := post.Pinged; got.Everyone || len(got.Users) > 0 || len(got.Roles) != 1 || got.Roles[0] != role.ID {
		t.Errorf("pinged %+v, want only the role", got)
	}
	if _, err := png.Decode(bytes.NewReader(answer{ld.Reply{Message: post}, c.admin}.file("drive.png"))); err != nil {
		t.Error(err)
	}
}

func TestALossASlowWinAndPar(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	lost := ada.solve("B 1:3").says("Read as `B 1:3`", "right laser", "on floor 1 the leader walked only positions 8 to 9", "costs nothing").omits("Par")
	if !lost.Private() {
		t.Error("the channel can see the reply")
	}
	ada.solve(slowMoves).says("Won in 15 rounds", "Par is 9, so that is 6 over", "**70 points**", "rank 1 of 1", "streak 1")
	ada.solve(parMoves).says("That beats your 15 rounds, for 18 points more", "**88 points**", "streak 1")
	ada.solve(slowMoves).says("Your best of 9 rounds stands", "**88 points**")
}

func TestMistakesCostNothing(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	for typed, want := range map[string]string{"B 0:5 Q": "`Q`", " ": "moves", "999999999999W": "999999999999W", "B 7:1": "floor"} {
		ada.solve(typed).says(want, "cost you nothing")
	}
	ada.solve(parMoves).says("A perfect first try", "**100 points**")
}

func TestAnyParRouteScoresInFull(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	c.begin("[[puzzle]]\nclones = 5\nspare_elevators = 1\nmap = \"\"\"\n.....X\n.S....\n\"\"\"\n")
	for pos := 1; pos <= 5; pos++ {
		c.join("Player").solve(fmt.Sprint("E 0:", pos)).says("**100 points**", "rank 1 of")
	}
}

func TestRepeatedWinsCountOnce(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	var sent []*ld.Interaction
	for range 50 {
		sent = append(sent, ada.Slash(c.channel, "solve", ld.Text("moves", parMoves)))
	}
	sent[0].Redeliver()
	firsts := 0
	for _, in := range sent {
		firsts += strings.Count(ada.wait(in).Text(), "perfect first try")
	}
	if firsts != 1 || len(sent[0].Replies()) != 1 {
		t.Errorf("%d first wins, and %d replies to the one that came twice; want 1 and 1", firsts, len(sent[0].Replies()))
	}
	ada.slash("stats").says("Streak **1**", "**100 points**", "1 day won")
}

func TestStreaksOverDaysAndOutages(t *testing.T) {
	r, c := playing(t, 6)
	ada := c.join("Ada")
	ada.solve(parMoves)
	r.pass(day)
	c.post(2)
	r.pass(day - time.Minute)
	ada.solve(parMoves).says("streak 2")

	r.stop()
	r.pass(50 * time.Hour)
	r.start()
	c.post(3)
	ada.slash("stats").says("Streak **2**", "1 freeze")
	for n, wait := range []time.Duration{22*time.Hour + time.Minute, day} {
		r.pass(wait)
		c.post(4 + n)
	}
	ada.slash("stats").says("Streak **0**", "best 2", "0 freezes")
}

func TestThePostCountsWinners(t *testing.T) {
	_, c := playing(t, 1)
	lacks(t, c.post(1).Text(), "🏁")
	c.join("Ada").solve(slowMoves)
	discordtest.Eventually(t, "an edit", func() bool { return c.post(1).Edits > 0 })
	for range 5 {
		c.join("Bo").solve(parMoves)
	}
	post := c.post(1)
	contains(t, post.Text(), "**1 winner** so far", "in the lead: Ada")
	if post.Edits != 1 || len(post.Attachments) != 1 {
		t.Errorf("%d edits and %d pictures; want 1 edit in 30 seconds, and the picture kept", post.Edits, len(post.Attachments))
	}
}

func TestBeforeSetup(t *testing.T) {
	ada := newClub(t, newCircle(t).discord).join("Ada")
	for _, a := range []answer{ada.solve(parOf(11)), ada.slash("puzzle"), ada.slash("leaderboard")} {
		a.says("Clonedrive #11")
	}
	ada.slash("help").says("lasers", "Streaks", "/drive-admin setup").tap("Warm-up").says("Warm-up 1 of 3")
	ada.slash("practice").says("Practice")
}
