package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// A contest's drive is a fork with walls, which nothing else in these tests is like.
const contestMap = "#.X........#\n#..^..S..^.#"

const contestPar, contestSlow = "B 0:6", "B 1:9"

func contestPuzzle(w generate.Wish, _ func() error) (puzzles.Puzzle, error) {
	seed := w.Seed
	set, err := puzzles.Load(context.Background(), "", fmt.Appendf(nil, "[[puzzle]]\nclones = %d\nmap = '''\n%s'''", 10+seed%(engine.MaxClones-10), contestMap), puzzles.Options{})
	if err != nil {
		return puzzles.Puzzle{}, err
	}
	return set.Puzzles[0], nil
}

func contestRig(t *testing.T) (*rig, *club) {
	r := idleRig(t, monday)
	r.compose = contestPuzzle
	r.start()
	c := newClub(t, r.discord)
	c.setup(ld.ChannelArg("sandbox", c.guild.AddChannel("sandbox")))
	c.post(1)
	return r, c
}

func (a answer) play(moves string) answer {
	a.player.club.t.Helper()
	return a.tap("Type moves").fill(map[string]string{"moves": moves}).tap("Submit")
}

// givesNoHelp tries every way to a hint, a nudge, a review or a sabotage of a board's drive.
func (a answer) givesNoHelp() {
	t, p := a.player.club.t, a.player
	t.Helper()
	control, _ := a.Control("More")
	_, seat, _ := strings.Cut(control.CustomID, ":")
	source := strings.Split(seat, ":")[1]
	for _, id := range []string{"hint:" + seat, "buy:" + seat + ":0", "learn:" + seat, "review:" + source, "nudge:" + source} {
		p.wait(p.ForgeClick(a.ID, id)).says("gives no help")
	}
	p.wait(p.ForgeClick(a.ID, "sabotage:"+source)).omits("solver")
	p.slash("sandbox propose").fill(map[string]string{"title": "Mine", "map": contestMap, "clones": "9"}).says("rated or in a duel")
	p.club.load("[[puzzle]]\nclones = 9\nmap = '''\n" + contestMap + "'''").says("rated or in a duel")
	lacks(t, string(p.slash("mydata export").file("mydata.json")), contestPar)
}

func TestClimbingTheLadder(t *testing.T) {
	r, c := contestRig(t)
	ada := c.join("Ada")
	ada.slash("leaderboard", ld.Text("period", "rating")).says("`/ladder` deals")
	board := ada.slash("ladder").says("Ladder · level 2", "Your rating: 1500?")
	board.givesNoHelp()
	r.restart()
	won := ada.slash("ladder").tap("Type moves").fill(map[string]string{"moves": contestPar})
	submit, _ := won.Control("Submit")
	rated := won.tap("Submit").says("That is par", "Rating 1500 → **1675?** (+175)", "💡")
	ada.wait(ada.ForgeClick(won.ID, submit.CustomID)).says(rated.Text())
	rated.tap("Review").says("nothing to improve")
	board.play(contestSlow).says("over already").omits("Rating")
	next := rated.tap("Next").says("level 3").play(contestSlow).says("6 over", "Rating 1675 → **1608?** (−67)").tap("Next")
	next.tap("Give up").tap("Give up").says("You gave up", "Rating 1608 →").tap("Review").says("You finished no run")
	ada.slash("ladder")
	r.pass(day)
	ada.slash("ladder").says("You left your last drive")
	ada.slash("stats").says("has not won a day", "4 rated drives", "1500 → 1675 → 1608").file("record.png")
	ada.slash("leaderboard", ld.Text("period", "rating")).says("`#1` Ada · **", "provisional")
	ada.slash("leaderboard", ld.Text("period", "all")).says("Nobody")

	var data struct {
		Drives []any `json:"rated_drives"`
	}
	if err := json.Unmarshal(ada.slash("mydata export").file("mydata.json"), &data); err != nil || len(data.Drives) != 5 {
		t.Errorf("the export has %d rated drives (%v), want 5", len(data.Drives), err)
	}
}

// card waits until a duel's card says something.
func (c *club) card(id ld.ID, says string) (m ld.Message) {
	c.t.Helper()
	discordtest.Eventually(c.t, "the card to say "+says, func() bool {
		m, _ = c.discord.Message(id)
		return strings.Contains(m.Content, says)
	})
	return m
}

func TestADuelFromItsCardToTheRematch(t *testing.T) {
	r, c := contestRig(t)
	ada, bob, cy := c.join("Ada"), c.join("Bob"), c.join("Cy")
	ada.slash("duel", ld.Typed("player", r.discord.Bot().ID.String())).says("Bots don't duel")
	card := ada.slash("duel", who(bob), ld.Int("level", 4)).says("at level 4").omits("```")
	if card.Private() || len(card.Attachments) > 0 || !slices.Equal(card.Pinged.Users, []ld.ID{bob.ID}) {
		t.Fatalf("want a public card that pings only Bob, got %+v", card.Message)
	}
	cy.tap(card.Message, "Play").says("two other players")
	cy.tap(card.Message, "Decline").says("two other players")
	board := card.tap("Play").says("Your clock is running")
	board.givesNoHelp()
	done := card.tap("Play").play(contestSlow).says("15 rounds", "Now it is up to").omits("Par is", "Par was")
	done.tap("Watch").file("replay.gif")
	board.play(contestPar).says("Your one try").omits("That is par")
	lacks(t, c.card(card.ID, "has played").Content, "1:9", "15 rounds")

	r.restart()
	bob.slash("duel").says("⚔️").tap("Play duel 1").play(contestPar).says("wins!", "Par was 9").tap("Review").says("nothing to improve")
	result := c.card(card.ID, fmt.Sprintf("<@%v> wins!", bob.ID))
	contains(t, result.Content, "🛑\u00a00:6", "🛑\u00a01:9")
	ada.tap(result, "Review").says("Yours, in 15 rounds")
	ada.slash("duel").tap("Result 1").says("wins!")
	ada.slash("versus", who(bob)).says("Duels of Ada: **0 wins · 1 loss · 0 ties**")
	contains(t, string(ada.slash("mydata export").file("mydata.json")), `"duels_lost": 1`)

	cy.tap(result, "Rematch").says("two other players")
	rematch := bob.tap(result, "Rematch").says("at level 4")
	ada.tap(rematch.Message, "Decline").tap("Turn challenges off").says("Nobody in this server can challenge you")
	c.card(rematch.ID, "was declined")
	bob.tap(result, "Rematch").says("turned challenges off")
	untouched := ada.slash("duel", who(cy))
	r.pass(day)
	c.card(untouched.ID, "has run out")
	ada.slash("leaderboard", ld.Text("period", "all")).says("Nobody")
}

func TestADuelThatOnlyOnePlaysHasNoWinnerAndIsListed(t *testing.T) {
	r, c := contestRig(t)
	ada, bob, cy, dee := c.join("Ada"), c.join("Bob"), c.join("Cy"), c.join("Dee")
	left, won := ada.slash("duel", who(bob)), cy.slash("duel", who(dee))
	left.tap("Play")
	if ada.slash("duel").offers("Decline") || !bob.slash("duel").offers("Decline") {
		t.Error("want Decline only for the player who has not begun")
	}
	won.tap("Play").play(contestSlow)
	r.pass(day)
	lacks(t, c.card(left.ID, "has run out").Content, "wins")
	bob.slash("versus", who(ada)).omits("Duels of")
	cy.slash("duel").tap("Result 1").says("has run out", "15 rounds", "Par was 9").omits("wins")
}

func TestADuelsCardIsEditedAfterARestartWithoutItsChannelsHistory(t *testing.T) {
	r, c := contestRig(t)
	ada, bob := c.join("Ada"), c.join("Bob")
	arena := c.guild.AddChannel("arena")
	arena.Deny(ld.ReadMessageHistory)
	card := ada.wait(ada.Slash(arena, "duel", who(bob)))
	r.restart()
	ada.slash("duel").tap("Play duel 1").play(contestPar)
	bob.slash("duel").tap("Play duel 1").tap("Type moves").fill(map[string]string{"moves": contestPar})
	if _, offered := c.card(card.ID, "has played").Control("Decline"); offered {
		discordtest.Eventually(t, "Decline to go", func() bool { _, offered := c.card(card.ID, "").Control("Decline"); return !offered })
	}
	r.restart()
	r.pass(day)
	contains(t, c.card(card.ID, fmt.Sprintf("<@%v> wins!", ada.ID)).Content, "not submitted")
}

func TestADuelThatCouldNotEndWellIsRefused(t *testing.T) {
	_, c := contestRig(t)
	ada, bob, cy := c.join("Ada"), c.join("Bob"), c.join("Cy")
	hidden := c.guild.AddChannel("hidden")
	hidden.Deny(ld.ViewChannel)
	card := ada.slash("duel", who(cy))
	card.tap("Play").play(contestPar)
	result := cy.tap(card.Message, "Play").play(contestSlow)
	ada.Remove()
	for cause, refusal := range map[string]answer{
		"can't see this channel": bob.wait(bob.Slash(hidden, "duel", who(cy))),
		"not in this server":     bob.slash("duel", who(ada)),
		"not in this":            result.tap("Rematch"),
	} {
		if !refusal.says(cause).Private() {
			t.Errorf("%q is said in public", cause)
		}
	}
}
