package bot

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"regexp"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

func TestFiftyGeneratedPuzzlesByTapsAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("a long computation")
	}
	r := newRig(t)
	var set puzzles.Set
	for seed := range 50 {
		set.Puzzles = append(set.Puzzles, generated(puzzles.Level(seed%7+1), uint64(seed)))
	}
	c := newClub(t, r.discord)
	c.begin(string(set.TOML()))
	ada := c.join("Ada")
	ada.slash("puzzle").tap("Text map") // which spares the test 600 pictures
	for i, p := range set.Puzzles {
		result := follow(ada.tap(c.await(fmt.Sprint("day ", i+1)), "Play"), p)
		result.says("A perfect first try", fmt.Sprint("streak ", i+1))
		c.admin.slash("drive-admin skip").tap(fmt.Sprint("Skip day ", i+1))
	}
}

func TestTheTutorialByTapsAlone(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	board := ada.slash("help").tap("Warm-up")
	lessons := session.Lessons()
	for i, source := range lessons {
		lesson := puzzles.Tutorial().Puzzles[source.Number-1]
		result := follow(board.says(lesson.Title, "💡"), lesson).says("That is par!")
		if result.shows("Play today's drive") != (i >= 2) {
			t.Errorf("after lesson %d of the course, today's drive is on offer: %v", i+1, i < 2)
		}
		if i < len(lessons)-1 {
			board = result.tap("Next lesson")
		} else {
			result.tap("Play today's drive").says("Day 1")
		}
	}
	ada.slash("stats").says("has not won")
}

func TestUndoResetAndTyping(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	board := ada.slash("puzzle").tap("Text map").says("0|..^..@..^.|", "**0:5**, heading **right")
	if _, builds := board.withVerb(view.BuildAt); builds || board.offers("Undo") || board.offers("Submit") {
		t.Errorf("a fresh board offers too much: %+v", board.Controls())
	}
	board = board.carryOn().says("1|.X......@.|\n0|..^..S>>^.|", "4/40 rounds").carryOn().says("right laser", "Undo")
	board = board.tap("Undo").says("**1:8**").block().says("Won in 15 rounds", "Moves: `B 1:8`")
	board = board.tap("Reset").says("**0:5**", "8 clones")

	board = board.tap("Type moves").fill(map[string]string{"moves": "B 0:5 oops"}).says("You typed `B 0:5 oops`", "**0:5**")
	board = board.tap("Type moves").fill(map[string]string{"moves": "B 0:5 E"}).says("Won in 9 rounds", "did nothing").omits("Par", "par")
	ada.slash("stats").says("has not won")
	board.tap("Submit").says("100 points")
	if n := len(ada.View(c.channel)); n != 3 {
		t.Errorf("Ada sees %d messages; want the post, one board and her stats", n)
	}
}

func TestPreviewSubmitsNothing(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	board := ada.slash("solve", ld.Text("moves", slowMoves), ld.Bool("preview", true)).says("Won in 15 rounds").omits("Par is")
	board.tap("Undo").omits("Won in")
	ada.solve(parMoves).says("perfect first try")
}

func TestWatchAndDescribe(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	for _, moves := range []string{lostMoves, parMoves} {
		watched := ada.solve(moves).tap("Watch")
		if film, err := gif.DecodeAll(bytes.NewReader(watched.file("replay.gif"))); err != nil || len(film.Image) < 5 || !watched.Private() {
			t.Errorf("the replay of %s: error %v, private %t", moves, err, watched.Private())
		}
	}
	ada.tap(c.post(1), "Describe").says("Floor 0: generator at 5", "Floor 1: exit at 1")
}

func TestDoubleTapsAndOtherPlayers(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo := c.join("Ada"), c.join("Bo")
	board := ada.slash("puzzle")
	turn, _ := board.withVerb(view.Turn)
	for range 2 {
		ada.wait(ada.ForgeClick(board.ID, turn.CustomID)).says("Won in 9 rounds")
	}
	bo.wait(bo.ForgeClick(c.post(1).ID, turn.CustomID)).says("someone else's")
	for _, id := range []string{"turn", "play:x1", "play:d0", "nonsense:1", strings.Replace(turn.CustomID, ":d1:", ":d1:!!", 1)} {
		ada.wait(ada.ForgeClick(board.ID, id)).omits("went wrong")
	}
	r.restart()
	ada.wait(ada.ForgeClick(board.ID, turn.CustomID)).tap("Submit").says("100 points")
}

func TestHints(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo := c.join("Ada"), c.join("Bo")
	board := ada.slash("puzzle").carryOn()
	const label = hintLabel
	hint := board.id(label)
	for range 2 {
		board = ada.wait(ada.ForgeClick(board.ID, hint)).says("costs 25 points", "reach **75 points**").omits("Block at 0:5")
	}
	board = board.tap("Cancel").omits("costs").tap(label)
	buy, _ := board.Control("Buy hint")
	for range 2 {
		board = ada.wait(ada.ForgeClick(board.ID, buy.CustomID)).says("**Block at 0:5**", "25 points off")
	}
	board.tap(label).says("whole par route", "cost you nothing")
	ada.slash("puzzle").says("**Block at 0:5**")
	ada.solve(parMoves).says("**75 points**", "1 hint")

	stale := bo.slash("puzzle")
	// An id that claims hints shows none that were not bought.
	redraw := stale.id("More")
	stale = bo.wait(bo.ForgeClick(stale.ID, strings.TrimSuffix(redraw, "0")+"5")).says("Day 1").omits("Block at 0:5")
	bo.solve(parMoves)
	stale.tap(label).says("at par already")
	if bo.slash("puzzle").offers(label) {
		t.Error("a hint is on sale to a player at par")
	}

	r.pass(day)
	bo.slash("puzzle", ld.Int("number", 1)).tap("Hint (free)").says("**Block at 0:5**")
	bo.slash("stats").says("**100 points**")
}

func TestABoardBelongsToItsDay(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	r.pass(day - time.Minute)
	board := ada.slash("puzzle").block()
	r.pass(2 * time.Minute)
	board.tap("Submit").says("Fork 1", "Day 1 has closed, so this is practice", "That is par!", "Your best is 9 rounds, for 100 points").omits("streak 1")
	ada.slash("stats").says("**100 points**", "1 day won")

	c.post(2)
	today := ada.slash("puzzle")
	r.restart()
	today.carryOn().says("Day 2").omits("practice")
	ada.tap(c.await("day 1"), "Play").says("Fork 1", "this is practice")
}

func TestNoWayToTodaysAnswerOrTomorrowsDrive(t *testing.T) {
	r, c := playing(t, 3)
	ada := c.join("Ada")
	ada.slash("puzzle", ld.Int("number", 2)).says("has not come yet").omits("Fork")
	board := ada.slash("puzzle", ld.Int("number", 1)).omits("practice")
	lost := ada.solve(lostMoves)
	if board.offers("Hint (free)") || lost.offers("Review") {
		t.Error("today has free help")
	}
	watch := lost.id("Watch")
	for _, id := range []string{"review:d1", strings.Replace(watch, "watch", "learn", 1)} {
		ada.wait(ada.ForgeClick(lost.ID, id)).says("once the day has closed").omits("0:5", "0:6")
	}
	ada.wait(ada.ForgeClick(lost.ID, "describe:d2")).says("has not come yet")
	r.pass(day)
	ada.slash("puzzle", ld.Int("number", 1)).says("would give par away")
}

func TestNothingPublicSpoilsTheOpenDay(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	c.begin("[[puzzle]]\nclones = 9\nrounds = 60\nmap = \"\"\"\n..................X.......\n^..........S..............\n\"\"\"\n")
	ada, bo := c.join("Ada"), c.join("Bo")
	const moves = "B 0:11 B 1:0"
	won := ada.solve(moves).says("Won in 37 rounds", "That is par")
	won.tap("Share").says("**Ada** won day 1", "100 points", "streak 1")
	won.tap("Share").says("shared this result already")
	bo.solve("B 0:13 B 1:0").says("Won in 39 rounds").tap("Share")
	bo.solve(moves).tap("Share").says("96 points")
	ada.slash("leaderboard")
	ada.slash("versus", ld.UserArg("player", bo.Member))
	if len(c.channel.Messages()) != 6 {
		t.Fatalf("%d public messages, want the post, 3 shares and 2 tables", len(c.channel.Messages()))
	}
	timestamps := regexp.MustCompile(`<t:\d+:.>`)
	for _, m := range c.channel.Messages() {
		seen := timestamps.ReplaceAllString(m.Text(), "")
		for _, control := range m.Controls() {
			seen += "\n" + control.CustomID + " " + control.Label
		}
		for _, file := range m.Attachments {
			seen += "\n" + file.Filename + " " + file.Description
		}
		lacks(t, seen, "37", "39", "0:11", "0:13", "1:0", "<<", ">>", "Par ", "gif", "watch", "submit")
	}
}

func TestReview(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo, cy, di := c.join("Ada"), c.join("Bo"), c.join("Cy"), c.join("Di")
	ada.solve(parMoves)
	bo.solve(slowMoves)
	cy.slash("puzzle").carryOn().carryOn()
	r.pass(day)
	recap := c.recap(1)
	ada.tap(recap, "Review my run").says("That is par").omits("Par, in")
	bo.tap(recap, "Review my run").says("until round 2", "At **0:6** you could still 🛑 **block**", "2 rounds of your 6 over par", "Yours, in 15 rounds", "Par, in 9 rounds: 🛑\u00a00:6")
	cy.tap(recap, "Review my run").says("Yours, lost", "right laser")
	di.tap(recap, "Review my run").says("sent no run").tap("Practise it").carryOn().carryOn().tap("Review").says("At **0:6**")
}

func TestPracticeTouchesNoRecord(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	board := ada.slash("practice", ld.Int("level", 5)).says("Practice", "level 5")
	for board.offers("Hint (free)") && !strings.Contains(board.Text(), "needs no") {
		board = board.tap("Hint (free)")
	}
	var moves []string
	for _, hint := range regexp.MustCompile(`\*\*((?:Block|Build) at [0-9:]+)\*\*`).FindAllStringSubmatch(board.Text(), -1) {
		moves = append(moves, hint[1])
	}
	result := board.tap("Type moves").fill(map[string]string{"moves": strings.Join(append(moves, "W"), " ")}).tap("Submit").says("That is par!")
	result.tap("Another drive").says("Practice", "level 5")
	ada.slash("stats").says("has not won")
}

// generated returns the puzzle of elevators alone that a seed stands for.
func generated(level puzzles.Level, seed uint64) puzzles.Puzzle {
	p, _ := generate.Puzzle(generate.Wish{Level: level, Seed: seed}, context.Background().Err) // which never fails
	return p
}
