package bot

import (
	"fmt"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
)

// boardOf opens a board on a day whose drive has a map.
func boardOf(t *testing.T, rows string) answer {
	c := newClub(t, newRig(t).discord)
	c.begin("[[puzzle]]\nclones = 8\nspare_elevators = 1\nrounds = 60\nmap = '''\n" + rows + "'''")
	return c.join("Ada").slash("puzzle")
}

func TestTheBoardSaysWhatAPictureCannot(t *testing.T) {
	t.Run("a loop", func(t *testing.T) {
		boardOf(t, "..X...\n#.S..#").carryOn().says("going round in a loop").pick("Build at 0:2").omits("loop")
	})
	t.Run("a new leader", func(t *testing.T) {
		board := boardOf(t, "X.......\n.^...^..\n..^.S.^.").block().says("blocked at 0:4, so the next clone leads")
		board = board.tap("Undo").omits("next clone").pick("Build at 0:5").says("became an elevator at 0:5, so the next clone leads")
		board.carryOn().omits("became an elevator")
	})
	t.Run("a block on a key", func(t *testing.T) {
		board := boardOf(t, "X.D..S..K..").pick("Block at 0:8").says("fetches nothing")
		board.tap("Undo").pick("Block at 0:9").omits("fetches nothing").says("Won in")
	})
}

func TestAnotherIdeaStartsFromTheLastRoute(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	again := ada.slash("puzzle").carryOn().block().tap("Submit").says("70 points").tap("Try again").says("Won in 15 rounds")
	again.pick("Block at 0:6").says("Won in 9 rounds").tap("Submit").says("That is par")
}

func TestAWinByTapsShowsItsPictureAndFriendsAndNoNotation(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	c.join("*Bob*").solve(parMoves).omits("🏁")
	win := ada.slash("puzzle").carryOn().block().omits("`").tap("Submit").says("**70 points**", `🏁 1\. \*Bob\* 100 · **2\. Ada 70**`)
	for tries := 0; len(win.Attachments) == 0 && tries < 50; tries++ { // A busy bot sends text.
		win = ada.slash("puzzle").tap("Reset").pick("Block at 1:9").pick("Block at 0:6").tap("Submit")
	}
	win.omits("`").file("route.png")
	for _, label := range []string{"Share", "Remind me", "Another drive"} {
		if !win.shows(label) {
			t.Errorf("the win does not offer %s", label)
		}
	}
	win.tap("Remind me").says("2 hours")
	if ada.solve(parMoves).shows("Remind me") {
		t.Error("a reminder that is on is offered again")
	}
}

func TestAWinListsTheBestFewAndThePlayerButNoCrowd(t *testing.T) {
	_, c := playing(t, 1)
	for i := 1; i < 100; i++ {
		c.join(fmt.Sprint("Player ", i)).solve(parMoves)
	}
	c.join("Ada").solve(slowMoves).says("Player 5 100", `**100\. Ada 70**`).omits("Player 6")
	c.join("Bob").solve(slowMoves).says("rank 100 of 101").omits("Player")
}

func TestAPostsAltTextFollowsAChangeOfLanguage(t *testing.T) {
	r, c := playing(t, 1)
	c.setup(ld.Text("language", "de"))
	want := view.DriveAlt(words.Builtin().For("de"), loadedPuzzle(t, forks(1)).Drive)
	r.pass(day / 24)
	discordtest.Eventually(t, "alt text in German", func() bool {
		files := c.post(1).Attachments
		return len(files) == 1 && strings.TrimSpace(files[0].Description) == want
	})
}
