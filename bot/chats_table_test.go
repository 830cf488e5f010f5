package bot

import (
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
)

func TestALongTableShowsItsTopAndTheCallerWithNamesAsText(t *testing.T) {
	c := newCircle(t)
	c.pass(day)
	general := c.ada.Guild.AddChannel("general")
	for _, name := range []string{"Sam", "Sam", "**@everyone**", "D", "E", "F", "G", "H", "I", "J", "Eleventh"} {
		c.ada.club.join(name).installs().in(general).solve(parOf(12))
	}
	slow, points := slowWinOf(t, 12)
	table := c.ada.in(general).solve(slow).says("rank 12 of 12").tap("Share").public()
	table.says("Sam (…", `\*\*`, "`#12` Ada · **"+points, "12 players").omits("Eleventh")
	if !table.Pinged.IsZero() {
		t.Errorf("the table pinged %+v", table.Pinged)
	}
	c.ben.in(general).slash("leaderboard", ld.Text("period", "streak")).says("12 players").omits("Ada", "Ben")
}

func TestATableFollowsAChangeOfName(t *testing.T) {
	c := newCircle(t)
	general := c.ada.Guild.AddChannel("general")
	ada := c.ada.in(general)
	ada.solve(parOf(11))
	ada.Rename("Lovelace")
	ada.slash("help")
	c.ben.in(general).slash("leaderboard").says("Lovelace").omits("Ada")
}

func TestATableHasAWinOnceItIsSubmittedThoughNeverShared(t *testing.T) {
	c := newCircle(t)
	board := c.ben.slash("puzzle").types(parOf(11)).says("to score")
	won := c.ada.solve(parOf(11))
	won.tap("Share").omits("Ben")
	board.tap("Submit")
	won.tap("Share").says("`#1` Ben", "`#1` Ada")
}
