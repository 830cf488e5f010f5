package bot

import (
	"fmt"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/words"
)

func TestAWinThatIsNeverSubmitted(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo, cy, di := c.join("Ada"), c.join("Bo"), c.join("Cy"), c.join("Di")
	ada.slash("remind")
	ada.solve(lostMoves)
	ada.slash("puzzle").block().says("**Submit** to score").tap("Reset")
	ada.slash("puzzle").says("not submitted your win in 9 rounds, 🛑\u00a00:5", "counts at the close")
	bo.board(slowMoves).tap("Submit")
	bo.slash("puzzle").omits("not submitted")
	bo.board(parMoves).says("Not scored yet").omits("counts at the close")
	cy.solve(parMoves)
	di.slash("puzzle")
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "the reminder", func() bool { return len(ada.DMs()) > 0 })
	contains(t, ada.DMs()[0].Content, "counts then")
	lacks(t, ada.DMs()[0].Content, "not won")
	r.pass(time.Hour)
	recap := c.recap(1)
	contains(t, recap.Content, "3 winners", "Cy and Ada share the crown")
	ada.slash("stats").says("Streak **1**", "**100 points**")
	ada.tap(recap, "Review my run").says("That is par").omits("lost", "did not score")
	bo.tap(recap, "Review my run").says("Your win in 15 rounds scored", "That is par")
	di.tap(recap, "Review my run").says("no run")
}

// twice taps a control two times, and returns the one reply that both must get.
func twice(a answer, label string) answer {
	p := a.player
	p.club.t.Helper()
	control, _ := a.Control(label)
	first := p.wait(p.ForgeClick(a.ID, control.CustomID))
	second := p.wait(p.ForgeClick(a.ID, control.CustomID))
	if first.Text() != second.Text() || len(first.Controls()) != len(second.Controls()) {
		p.club.t.Fatalf("the first tap on %s got:\n%s\nand the second:\n%s", label, first.Text(), second.Text())
	}
	return second
}

func TestADoubleTapOnSubmitGetsOneReplyTwice(t *testing.T) {
	_, c := playing(t, 1)
	ada, bo := c.join("Ada"), c.join("Bo")
	twice(ada.board(parMoves), "Submit").says("A perfect first try", "**Sabotage**")
	twice(bo.board(slowMoves), "Submit").says("**70 points**").omits("stands")
	twice(bo.board(parMoves), "Submit").says("You came back", "18 points more")
}

func TestABoardIsUsedAcrossRestarts(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	board := ada.slash("puzzle").carryOn()
	r.restart()
	board = board.tap("Undo").omits("1:8").tap(hintLabel)
	form := ada.slash("puzzle").tap("Type moves")
	r.restart()
	board = board.tap("Buy hint").says("**Block at 0:5**", "just carry on")
	form.fill(map[string]string{"moves": parMoves}).says("Won in 9 rounds")
	r.restart()
	board.carryOn().block().says("Won in 15 rounds", "not submitted your win in 9 rounds")
	twice(ada.slash("puzzle"), "Submit that win").says("That is par", "**75 points**")
	if ada.slash("puzzle").offers("Submit that win") {
		t.Error("a win that was submitted is offered again")
	}
}

func TestMembersOfOneServerPlayInTheirOwnLanguages(t *testing.T) {
	r, c := playing(t, 1)
	locales := []words.Locale{"de", "ja", "pt-BR", "en-US"}
	players, boards := map[words.Locale]player{}, map[words.Locale]answer{}
	in := words.Builtin().For
	for _, locale := range locales {
		players[locale] = c.join(fmt.Sprint("From ", locale))
		players[locale].SetLocale(string(locale))
		boards[locale] = players[locale].tap(c.post(1), "Play")
	}
	for _, locale := range locales {
		boards[locale] = boards[locale].tap(in(locale).Say("board.go_left") + " 🛑")
	}
	for _, locale := range locales {
		boards[locale] = boards[locale].tap(in(locale).Say("board.submit"))
	}
	alts := map[string]bool{}
	for _, locale := range locales {
		film, _ := boards[locale].says(in(locale).Say("solve.ace")).tap(in(locale).Say("board.watch")).Attachment("replay.gif")
		alts[film.Description] = true
	}
	if len(alts) != len(locales) {
		t.Errorf("one run is described to %d languages as %v", len(locales), alts)
	}
	r.pass(day)
	recap := c.recap(1)
	contains(t, recap.Content, "4 winners")
	for _, locale := range locales {
		players[locale].tap(recap, "Details").tap(in(locale).Say("recap.crowd")).says(in(locale).Say("crowd.all_at_par", "Count", 4))
		players[locale].tap(recap, "Review my run").says(in(locale).Say("review.perfect"))
	}
}

func TestAHintKnowsOfRunsThatWereLeft(t *testing.T) {
	_, c := onAZigzag(t)
	buy := func(board answer) answer { return board.tap(hintLabel).tap("Buy hint").says("25 points off") }
	buy(c.join("Ada").slash("puzzle").carryOn().block().tap("Reset")).says("**Block at 2:2**").omits("Block at 3:")
	bo := c.join("Bo")
	bo.slash("puzzle").carryOn().pick("Block at 1:9")
	buy(bo.slash("puzzle")).says("**Block at 1:9**, then 🛑 **Block at 2:").omits("Block at 3:")

	// The first move is wrong, and the second is an equal of the stored route's.
	cy := c.join("Cy")
	cy.board("B 1:20 B 2:1")
	buy(cy.slash("puzzle")).says("**Block at 1:8**").omits("Block at 2:").tap(hintLabel).tap("Buy hint").says("**Block at 2:1**, then 🛑 **Block at 3:")
}

func TestALostRunIsNeitherPerfectNorAmongTheWinners(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo, cy := c.join("Ada"), c.join("Bo"), c.join("Cy")
	ada.slash("puzzle").carryOn().carryOn().says("laser")
	bo.board(lostMoves)
	for _, p := range []player{ada, bo} {
		p.solve(parMoves).says("That is par", "**100 points**").omits("first try")
	}
	cy.solve(lostMoves)
	r.pass(day)
	cy.tap(c.recap(1), "Details").tap("How everyone played").says("2 winners").omits("Yours").tap("Review my run").says("Yours, lost")
}

func TestAnUnrankedPlayersShareIsPrivate(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	won := ada.solve(parMoves)
	c.admin.slash("drive-admin unrank", who(ada))
	if shared := won.tap("Share").says("won day 1", "only you see this"); !shared.Private() || len(c.channel.Messages()) != 1 {
		t.Errorf("the channel has %d messages; want only the post", len(c.channel.Messages()))
	}
	c.admin.slash("drive-admin unrank", who(ada), undo)
	won.tap("Share").says("Shared with the channel")
}

func TestAPlaytestOpensLikeAnyBoard(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	c.join("Author").slash("sandbox propose").fill(map[string]string{"title": "Walled", "map": ".X......\n.^..S..#", "clones": "6"}).says("Proposed")
	card := cardSays(t, sandbox, "Walled")
	tester := c.join("Tester")
	board := tester.tap(card, "Playtest").says("Walled")
	if !board.shows("Walls") {
		t.Errorf("no lesson is among %+v", board.Controls())
	}
	for tries := 0; len(board.Attachments) == 0 && tries < 50; tries++ { // a busy bot sends text
		board = tester.tap(card, "Playtest")
	}
	board.file("board.png")
}

func TestTheSabotageFormKeepsATypo(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve(parMoves)
	form := ada.slash("sabotage", ld.Text("cells", "0:2 x")).says("not cells").tap("Type cells")
	for _, step := range [][2]string{{"0:2 x", "0:2 9:9"}, {"0:2 9:9", "0:2"}, {"0:2", "0:2"}} {
		if got := form.Form.Inputs[0].Value; got != step[0] {
			t.Fatalf("the form has %q; want %q", got, step[0])
		}
		form = form.fill(map[string]string{"cells": step[1]}).tap("Type cells")
	}
}

func TestAReopenedContestBoardSubmitsItsUnsentWin(t *testing.T) {
	r, c := contestRig(t)
	ada := c.join("Ada")
	for _, moves := range []string{contestPar, contestSlow} {
		ada.slash("ladder").tap("Type moves").fill(map[string]string{"moves": moves}).says("Won in")
	}
	r.restart()
	twice(ada.slash("ladder").says("not submitted your win in 9 rounds"), "Submit that win").says("That is par", "Rating 1500 →")
}

func TestADayThatIsWonOpensAsFinished(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	ada := c.join("Ada")
	r.follow(ada.slash("puzzle")).taps(slowMoves).ask("submit")
	board := ada.slash("puzzle").says("Won in 15 rounds", "Your best is 15 rounds")
	if board.shows("Submit") {
		t.Error("a win that is scored can be submitted again")
	}
	board.tap("Share").says("Shared")
	ada.slash("puzzle").pick("Block at 0:5").tap("Submit").says("That is par")
}
