package bot

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// The ids in this file are written out as they stand in messages that are open during an upgrade.

func (p player) tapID(m ld.Message, id string) answer {
	p.club.t.Helper()
	return p.wait(p.ForgeClick(m.ID, id))
}

func TestTheOpenDaysPostKeepsItsIDs(t *testing.T) {
	_, c := playing(t, 1)
	ada, post := c.join("Ada"), c.post(1)
	ada.tapID(post, "play:d1").says("Fork 1").play(parMoves).says("100 points")
	ada.tapID(post, "describe:d1").says("The drive has 2 floors")
	ada.tapID(post, "play:t1").says("Warm-up 1 of 3")
	ada.tapID(post, "help").says("Your clones are loose")
}

func TestAnOpenDuelsCardKeepsItsIDs(t *testing.T) {
	_, c := contestRig(t)
	ada, bob := c.join("Ada"), c.join("Bob")
	card := ada.slash("duel", who(bob)).Message
	// A duel's number is in base 36, and depends on how much the server has recorded before it.
	numbers := ada.slash("mydata export").file("mydata.json")
	var held struct{ Duels []struct{ Order json.Number } }
	if err := json.Unmarshal(numbers, &held); err != nil || len(held.Duels) != 1 {
		t.Fatalf("want one duel, got %v in %s", err, numbers)
	}
	order, _ := held.Duels[0].Order.Int64()
	number := strconv.FormatInt(order, 36)
	ada.tapID(card, "duel:"+number).says("Your clock is running")
	bob.tapID(card, "no-duel:"+number).says("was declined")
}

func TestAnOpenProposalsCardKeepsItsIDs(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	author, tester := c.join("Author"), c.join("Tester")
	for i, title := range []string{"Tower", "Spire", "Mast"} {
		author.slash("sandbox propose").fill(tower(title, 6+i)).says("Proposed")
	}
	card := discordtest.Posts(t, sandbox, 1)[0]
	tester.tapID(card, "test:1:1").says("Tower")
	tester.tapID(card, "down:1:1").says("👍 0 · 👎 1")
	tester.tapID(card, "up:1:1").says("👍 1 · 👎 0")
	author.tapID(card, "revise:1:1").fill(tower("Tall tower", 9)).says("Revised")
	c.admin.tapID(card, "promote:1:2").says("promoted")
	author.tapID(card, "withdraw:2:1").says("Withdrawn")
	c.admin.tapID(card, "decline:3:1").says("Mast")
}

func TestAButtonThatIsNoLongerKnownOffersTodaysDrive(t *testing.T) {
	_, c := playing(t, 1)
	ada, post := c.join("Ada"), c.post(1)
	owner := strconv.FormatUint(uint64(ada.ID), 36)
	for _, id := range []string{"gone", "gone:d1", "play:", "play:z1", "review:day", fmt.Sprintf("carry:%s:d1:!:0", owner)} {
		ada.tapID(post, id).says("no longer part of the game").tap("Play today's drive").says("Day 1", "Fork 1")
	}
}
