package bot

import (
	"slices"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// liked has a portal and coins, and needs three ideas; crossed has walls, and needs the crossing.
const (
	liked = `[[puzzle]]
title = "Liked"
rounds = 70
clones = 6
spare_elevators = 1
map = """
X.........$.......
.....+...^.......^
..^...............
..................
........^.........
$O...........^...$
..S.....^....^....
"""
`
	crossed = `[[puzzle]]
clones = 6
spare_elevators = 1
map = """
X.................
...^.^..^.........
.......#.^........
.....^..^..^......
...#......^.......
..^..^...^..#.....
.S^..^............
"""
`
)

func loadedPuzzle(t *testing.T, text string) puzzles.Puzzle {
	set, err := puzzles.Load(t.Context(), "", []byte(text), puzzles.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set.Puzzles[0]
}

func TestADayWithCoinsGoesByTime(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	post := c.begin(liked)
	contains(t, post.Content, "1|$O...........^...$|")
	ada, bob := c.join("Ada"), c.join("Bob")
	c.join("Dee").tap(post, "Play").tap("Text map").says("`O` is a portal", "`$` is a coin").omits("is a wall", "chute", "door")
	ada.tap(post, "Describe").says("portal at 1; coins at 0 and 17")

	c.join("Cy").slash("puzzle").tap("Hint (−25 points)").tap("Buy hint").says("**Block at 0:2**")
	bob.solve("B 0:2 E 0:1 B 5:5 B 6:9").says("Won in 30 rounds with 0 of 3 coins, for a time of 48", "Par is 40")
	r.restart()
	result := follow(ada.slash("puzzle").carryOn().says("It has 0 of 3 coins").tap("Undo"), loadedPuzzle(t, liked))
	result.says("Won in 34 rounds with 2 of 3 coins, for a time of 40", "100 points")
	ada.slash("puzzle").says("Your best is 40, for 100 points")
	result.tap("Watch").file("replay.gif")

	r.pass(day)
	recap := c.recap(1)
	contains(t, recap.Content, "Par was **40** ·")
	contains(t, c.details(), "**Back door**", "**Wrong way first**", "**Letting go**")
	bob.tap(recap, "Review my run").says("Par, for a time of 40:", "**0:1**")
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
}

func TestALessonStaysInSightUntilItHasBeenOpened(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	c.begin(crossed + liked + strings.Replace(crossed, "clones = 6", "clones = 7", 1))
	ada, bob := c.join("Ada"), c.join("Bob")
	expect := func(p player, want ...string) {
		t.Helper()
		var lessons []string
		for _, control := range p.slash("puzzle").Controls() {
			switch verb, _ := view.ParseID(control.CustomID); verb {
			case view.Play:
				lessons = append(lessons, control.Label)
			case view.PickLesson:
				for _, choice := range control.Options {
					lessons = append(lessons, choice.Label)
				}
			}
		}
		if !slices.Equal(lessons, want) {
			t.Errorf("the board offers %q, want %q", lessons, want)
		}
	}
	expect(ada, "Warm-up", "Walls")
	expect(ada, "Warm-up", "Walls")
	ada.slash("puzzle").tap("Walls").says("A wall turns")
	expect(ada, "Warm-up")
	follow(ada.slash("puzzle"), loadedPuzzle(t, crossed)).says("Won in 36 rounds", "100 points")
	c.admin.slash("drive-admin skip").tap("Skip day 1")
	contains(t, c.recap(1).Content, "Par was **36 rounds**", "💡 Crossing")
	expect(ada, "The portal", "Coins", "Off the stack")
	ada.slash("help").pick("Off the stack").says("steps off")
	c.admin.slash("drive-admin skip")
	r.restart()
	expect(ada, "The crossing") // It is offered on any drive, once stepping off is known.
	expect(bob, "Warm-up", "Walls")
}

func TestGeneratedDaysFollowTheStyle(t *testing.T) {
	r := idleRig(t, monday)
	r.compose = func(w generate.Wish, pause func() error) (puzzles.Puzzle, error) {
		p, err := generate.Puzzle(generate.Wish{Level: 2, Seed: w.Seed, Pieces: w.Pieces & -w.Pieces}, pause) // the easiest of its kind
		p.Level = w.Level
		return p, err
	}
	r.start()
	c := newClub(t, r.discord)
	c.setup().omits("elevators alone")
	pieceNames := []string{"wall", "chute", "portal", "key", "coin"}
	for n := 1; n <= 3; n++ {
		c.admin.tap(c.post(n), "Describe").omits(pieceNames...)
		r.pass(day)
	}
	c.admin.tap(c.post(4), "Describe").says("portal")
	c.setup(ld.Text("style", "classic")).says("elevators alone")
	r.pass(day)
	c.admin.tap(c.post(5), "Describe").omits(pieceNames...)
	c.admin.slash("drive-admin status").says("elevators alone")
}

func TestTheSandboxTakesPieces(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	workshop := c.guild.AddChannel("workshop")
	c.begin(forks(1), ld.ChannelArg("sandbox", workshop))
	propose := func(rows string) answer {
		return c.join("Ada").slash("sandbox propose").fill(map[string]string{"title": "Mine", "map": rows, "clones": "6", "spare_elevators": "1"})
	}
	propose("#X..\n.SO.").says("not accepted", `the portal at 0\:2 needs a landing`)
	propose(strings.Join(loadedPuzzle(t, liked).Drive.Rows(), "\n")).says("Proposed!", "grades as level")
}
