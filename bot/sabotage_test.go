package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
)

// On a fork par is 9. Without the elevator at 0:2 it is 15, and with the other moved to 0:9 it is 17.

func (p player) sabotage(cells string) answer {
	p.club.t.Helper()
	return p.slash("sabotage", ld.Text("cells", cells))
}

func TestSabotageFromParToTheRecap(t *testing.T) {
	r, c := playing(t, 1)
	ada, bob, cy := c.join("Ada"), c.join("Bob"), c.join("Cy")
	ada.sabotage("0:2").says("opens once you reach today's par").omits("9", "15")
	board := ada.solve("B 0:5").says("Sabotage**: move elevators").tap("Sabotage").says("as **slow** as you can")
	board = board.pick("0:2").says("Gain +6", "from 9 to 15", "🛑\u00a01:8", "Your best yet")
	board.file("sabotage.png")
	board = board.pick("0:8").says("no way to win", "best of +6 is saved")
	r.restart()
	board = board.pick("0:9").says("Gain +8", "`0:2 0:8 0:9`").pick("0:0").pick("0:1").pick("0:3").says("0:3 would be a change too many", "5 of 5")
	board = board.tap("Type cells").fill(map[string]string{"cells": "0:5"}).says("0:5 can't be changed", "5 of 5").tap("Undo").says("4 of 5")
	board = board.tap("Reset").tap("My best").says("Gain +8").tap("Text map").says("0|.....S>>>^|")
	ada.slash("sabotage").says("Gain +8", "0|.....S>>>^|")
	bob.wait(bob.ForgeClick(c.post(1).ID, board.Controls()[0].CustomID)).omits("0:9")

	bob.solve("B 0:5")
	bob.sabotage("0:2 nonsense").says("not cells", "Nothing was changed")
	bob.sabotage("(0,2)").says("Gain +6", "Rank 2 of 2", "top is +8")
	board.tap("Share").says("🎯 😈 +8").omits("0:")
	cy.slash("leaderboard").says("Ada · **100 points** · 😈 +8", "Bob · **100 points** · 😈 +6").omits("0:")
	cy.slash("leaderboard", ld.Text("period", "sabotage")).says("`#1` Ada · **+8**", "`#2` Bob · **+6**")
	contains(t, string(ada.slash("mydata export").file("mydata.json")), `"cells": "0:2 0:8 0:9"`, `"text_board": true`)

	r.pass(day)
	recap := c.recap(1)
	contains(t, recap.Content, "Ada and Bob share the crown", "Saboteur: Ada, who made it **8 rounds** slower with `0:2 0:8 0:9`")
	cy.tap(recap, "Details").file("sabotage.png")
	cy.tap(recap, "Details").tap("Play the sabotage").says("Day 1, sabotaged").carryOn().block().tap("Submit").says("Won in 17", "That is par")
	cy.slash("sabotage").tap("Sabotage day 1").pick("0:2").says("Gain +6", "unscored", "best gain was +8")
	cy.slash("leaderboard", ld.Text("period", "sabotage")).omits("#3")
	cy.slash("leaderboard", ld.Int("ago", 1)).says("day 1", "👑")
	cy.slash("leaderboard", ld.Int("ago", 2)).says("before this server's first day")
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
	contains(t, hostExport(t, r.database), `"type":"sabotage"`)
}

func TestSabotageIsLimitedByRate(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve("B 0:5")
	ada.slash("sabotage").tap("Text map")
	for range 58 {
		ada.sabotage("0:2").says("Gain +6")
	}
	ada.sabotage("0:2").says("Wait a few seconds")
	r.pass(time.Second)
	ada.sabotage("0:2").says("Gain +6")
}

func TestEveryCellOfAWideDriveCanBeTapped(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	floor := func(start string) string { return start + strings.Repeat(".", 100-len(start)) + "\n" }
	c.begin("[[puzzle]]\nclones = 9\nmap = '''\n" + floor("...X") + floor("..^") + floor("S^") + "'''")
	ada := c.join("Ada")
	ada.solve("W")
	board := ada.slash("sabotage").pick("Floor 1").pick("1:2")
	for range 4 {
		board = board.pick("More cells…")
	}
	board.pick("1:99").says("Gain +195").pick("More cells…").pick("1:2").says("1 of 5")
}

// pictured shows a board again if it came as text, as it does while the bot is busy.
func pictured(board answer) answer {
	for tries := 0; len(board.Attachments) == 0 && tries < 50; tries++ {
		board = board.tap("Text map").tap("Picture")
	}
	return board
}

func TestTheBoardIsAPictureUntilTextIsChosen(t *testing.T) {
	r, c := playing(t, 2)
	ada := c.join("Ada")
	board := pictured(ada.tap(c.post(1), "Play")).omits("```")
	first := board.file("board.png")
	board = pictured(board.carryOn()).says("**1:8**")
	if len(board.Attachments) != 1 || string(board.file("board.png")) == string(first) {
		t.Errorf("a tap left %d files, or the same picture", len(board.Attachments))
	}
	board = board.tap("Text map").says("1|.X......@.|")
	if len(board.Attachments) > 0 {
		t.Error("the picture stayed beside the text")
	}
	r.restart()
	ada.slash("practice").says("```").tap("Picture")
	if !ada.slash("puzzle").offers("Text map") {
		t.Error("the choice of the picture was not kept")
	}
}

func TestANewcomerIsLedToTheTutorial(t *testing.T) {
	r, c := playing(t, 4)
	ada := c.join("Ada")
	ada.tap(c.post(1), "Warm-up").says("Warm-up 1 of 3")
	ada.slash("puzzle").tap("Warm-up").says("Warm-up 2 of 3")
	ada.solve("B 0:5")
	if ada.slash("puzzle").offers("Warm-up") {
		t.Error("a winner is still offered the tutorial")
	}
	for n := 2; n <= 4; n++ {
		r.pass(day)
		c.post(n)
	}
	bo := c.join("Bo")
	bo.tap(c.post(4), "Warm-up").says("Warm-up 1 of 3")
	bo.tap(c.post(4), "Play").tap("How to play").says("🛑 **Block**").tap("Warm-up").says("Warm-up 1 of 3")
}

func TestANudgeAComebackAndHowEveryonePlayed(t *testing.T) {
	r, c := playing(t, 1)
	ada, bob, cy := c.join("Ada"), c.join("Bob"), c.join("Cy")
	ada.solve("W")
	nudged := ada.solve("B 1:8").tap("Nudge (free)").says("first loses time on **floor 0**").omits("0:5", "0:6")
	contains(t, nudged.Content, "🛑\u00a01:8")
	ada.slash("puzzle").says("70 points").tap("Nudge (free)").says("floor 0")
	ada.solve("B 0:5").says("You came back and found it").tap("Share").says("💥✅🎯")
	for i := range 3 {
		c.join(fmt.Sprint("Slow ", i)).solve("B 1:8")
	}
	bob.solve("B 1:9")

	r.pass(day)
	recap := c.recap(1)
	contains(t, recap.Content, "Most improved: Ada, by 6 rounds", "Came back for par: Ada", "First wins: Ada,")
	all := bob.tap(recap, "Details").tap("How everyone played").says("5 winners, and 3 different routes", "**3×** 🛑\u00a01:8 · 15 rounds", "lost time at **0:6**: 4 players", "Yours: 🛑\u00a01:9").omits("Ada")
	all.file("routes.png")
	cy.tap(recap, "Details").tap("How everyone played").omits("Yours")
	r.pass(day)
	c.post(3)
	bob.slash("puzzle", ld.Int("number", 1)).tap("Review my run").says("🛑\u00a01:9").tap("Watch my run").says("Won in 15").file("replay.gif")
}

func TestAClosedDaysBoardOffersReviewAndSabotage(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	c.begin("[[puzzle]]\nclones = 8\nmap = '''\n#X..v..$.+\n.O^..S..^.\n'''\n[[puzzle]]\nclones = 8\nmap = '.X...S...'")
	ada := c.join("Ada")
	ada.solve("B 0:5 B 0:4")
	r.pass(day)
	c.post(2)
	if board := ada.slash("puzzle", ld.Int("number", 1)); !board.offers("Review my run") || !board.offers("Sabotage") {
		t.Errorf("the board has %+v", board.Controls())
	}
	ada.solve("B 0:5").says("That is par").omits("Sabotage")
	ada.slash("sabotage").says("one floor")
}
