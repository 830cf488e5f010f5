package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
)

const (
	hintLabel = "Hint (−25 points)"
	zigzag    = `[[puzzle]]
clones = 9
rounds = 200
map = """
..X.....................................
........^...............................
..^.....................................
.....S..^...............................
"""`
)

// zigzagOver wins a zigzag by an even number of rounds over par.
func zigzagOver(over int) string { return fmt.Sprintf("B 1:%d B 2:2 B 3:8", 8+min(over, 1)+over/2) }

func onAZigzag(t *testing.T) (*rig, *club) {
	t.Helper()
	r := newRig(t)
	c := newClub(t, r.discord)
	c.begin(zigzag)
	return r, c
}

func (p player) board(moves string) answer {
	p.club.t.Helper()
	return p.slash("solve", ld.Text("moves", moves), ld.Bool("preview", true))
}

func TestNoHintIsSoldThatCannotPay(t *testing.T) {
	_, c := onAZigzag(t)
	for over, sold := range map[int]bool{6: false, 8: false, 10: true, 40: false} {
		p := c.join(fmt.Sprint("Over by ", over))
		question := p.slash("puzzle").tap(hintLabel)
		p.solve(zigzagOver(over))
		if p.slash("puzzle").offers(hintLabel) != sold {
			t.Errorf("%d over par: a hint is on sale: %v", over, !sold)
		}
		if !sold {
			question.tap("Buy hint").says("No hint can pay")
			continue
		}
		question.tap("Buy hint").omits("Block at 1:8").says("reach **55 points**", "50 points become 25").tap("Buy hint").says("Block at 1:8")
		p.solve(zigzagOver(0)).says("**55 points**")
	}
}

func TestAHintSellsAMoveThatThePlayerLacks(t *testing.T) {
	r, c := onAZigzag(t)
	ada := c.join("Ada")
	ada.slash("puzzle").carryOn().block().tap(hintLabel).tap("Buy hint").says("**Block at 2:2**", "25 points off").omits("Block at 3:8")
	r.restart()
	ada.slash("puzzle").says("**Block at 2:2**")
	ada.board(zigzagOver(0)).tap(hintLabel).says("**Submit** it first", "cost you nothing")
	ada.solve(zigzagOver(0)).says("**75 points**")
}

func TestAHintFollowsThePlayersOwnParRoute(t *testing.T) {
	_, c := onAZigzag(t)
	c.join("Ada").board("B 1:9 B 2:1").tap(hintLabel).tap("Buy hint").says("**Block at 1:9**, then 🛑 **Block at 2:1**, then 🛑 **Block at 3:")
	bo := c.join("Bo")
	bo.board(zigzagOver(0))
	bo.board(zigzagOver(20))
	bo.slash("puzzle").says("not submitted", "1:8").tap(hintLabel).says("cost you nothing")
}

func TestTheFloorIsToldTruly(t *testing.T) {
	_, c := onAZigzag(t)
	ada := c.join("Ada")
	first := ada.solve(zigzagOver(30)).says("**10 points**", "up to 40 points")
	first.tap("Share")
	ada.board(zigzagOver(20)).says("not by enough")
	better := ada.solve(zigzagOver(20)).says("stay at the 10 points").omits("0 points more")
	first.tap("Share").says("shared this result already")
	if better.offers("Share") {
		t.Error("the same score can be shared again")
	}
	ada.solve(zigzagOver(0)).says("for 30 points more").tap("Share").says("won day 1")
	c.join("Bo").solve(zigzagOver(50)).says("No faster win can raise").omits("can take you")
}

func TestAShareStandsAlone(t *testing.T) {
	_, c := playing(t, 1)
	shares := func() []ld.Message {
		return slices.DeleteFunc(c.channel.Messages(), func(m ld.Message) bool { return !strings.Contains(m.Content, "won day 1") })
	}
	if !c.join("Ada").solve(parMoves).tap("Share").Private() || len(shares()) != 1 || shares()[0].Invoker.ID != 0 {
		t.Errorf("the channel sees %+v", shares())
	}
	c.channel.Deny(ld.SendMessages)
	if c.join("Bo").solve(parMoves).tap("Share").Private() || len(shares()) != 2 {
		t.Errorf("where the bot may not post, the channel sees %+v", shares())
	}
}

func TestTheFormKeepsATextWithATypo(t *testing.T) {
	_, c := playing(t, 1)
	const typo = "turn round at 0:5\nthen blok"
	form := c.join("Ada").slash("puzzle").tap("Type moves").fill(map[string]string{"moves": typo}).says("`blok` is not a move").tap("Type moves")
	if got := form.Form.Inputs[0].Value; got != typo {
		t.Errorf("the form came back with %q", got)
	}
	if got := form.fill(map[string]string{"moves": "turn round at 0:5"}).says("Won").tap("Reset").tap("Type moves").Form.Inputs[0].Value; got != "" {
		t.Errorf("a mended text came back as %q", got)
	}
}

func TestALessonLikeTodaysDriveIsSkipped(t *testing.T) {
	lessons := puzzles.Tutorial().Puzzles
	for _, n := range []int{2, len(lessons)} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			c := newClub(t, newRig(t).discord)
			ada := c.join("Ada")
			lesson := func(n int) answer { return ada.wait(ada.ForgeClick(ada.slash("help").ID, fmt.Sprint("play:t", n))) }
			begun := lesson(n)
			c.begin(string(puzzles.Set{Puzzles: lessons[n-1 : n]}.TOML()))
			next := "Day 1"
			if n < len(lessons) {
				next = lessons[n].Title
			}
			lesson(n).says(next, "is skipped")
			begun.carryOn().says(next, "is skipped")
		})
	}
}
