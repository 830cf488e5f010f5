package bot

import (
	"fmt"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
)

// The local Discord fails a test for any message that Discord would refuse.
func TestTheLargestDriveAndTheLongestRun(t *testing.T) {
	r := newRig(t)
	d := engine.Drive{Floors: engine.MaxFloors, Width: engine.MaxWidth, Clones: engine.MaxClones, Rounds: engine.MaxRounds, Spares: 5,
		Generator: engine.Cell{Pos: 1}, Exit: engine.Cell{Floor: engine.MaxFloors - 1, Pos: 40}}
	for floor := range d.Floors - 1 {
		for _, pos := range []int{36 + floor%2*4, 50, 53, 56, 59, 62, 65} {
			d.Elevators = append(d.Elevators, engine.Cell{Floor: floor, Pos: pos})
		}
	}
	awkward := strings.Repeat("_*", puzzles.MaxNameLength/2)
	p := puzzles.Puzzle{Title: awkward, Author: awkward, Drive: d}.Solved()
	c := newClub(t, r.discord)
	c.load(string(puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML())).says("Queued")
	c.admin.slash("drive-admin preview").tap("Show day 1").says(render.Map(d))
	c.setup(ld.RoleArg("role", c.guild.AddRole("Puzzlers")))
	post := c.post(1)
	contains(t, post.Text(), render.Map(d), "Lead a clone")

	ada := c.join(strings.Repeat("_", 32))
	ada.tap(post, "Describe").says(strings.Split(render.Words(words.English().Say).Describe(d), "\n")...)
	board := ada.tap(post, "Play").pick("Further: carry on to 0:25").says("**0:25**").pick("Build at 0:30").says("elevator at 0:30")
	for range p.Solution {
		board = board.tap(hintLabel).tap("Buy hint")
	}
	// A step a tap makes more decisions than a button can hold.
	board = board.tap("Reset")
	for range 50 {
		more, _ := board.Control("More")
		board = ada.wait(ada.ForgeClick(board.ID, strings.Replace(more.CustomID, "more", "turn@", 1), "w1"))
	}
	if undo, _ := board.Control("Undo"); !strings.Contains(undo.CustomID, "~") {
		t.Errorf("the board fits in %q, so a stored one goes untested", undo.CustomID)
	}
	r.restart()
	board.tap("Undo").says("heading")

	longest := "B 0:10 B 0:0 " + strings.Repeat("E 0:60 ", (engine.MaxMovesLength-20)/7)
	lost := ada.solve(longest).says(fmt.Sprint("round ", engine.MaxRounds, " was the last"))
	lost.tap("Watch").file("replay.gif")
	ada.slash("solve", ld.Text("moves", longest), ld.Bool("preview", true)).says("never reached", "a par route goes").
		tap("Type moves").fill(map[string]string{"moves": longest[:3990] + " ``?"}).says("You typed", "a par route goes")
	ada.solve(p.Solution.String()).says("That is par").tap("Share")
	bo := c.join("Bo")
	bo.solve(longest)
	r.pass(day)
	bo.tap(c.recap(1), "Review my run").says("Yours, lost", fmt.Sprintf("Par, in %d rounds", p.Par)).omits("…")
	ada.slash("stats").file("record.png")
}
