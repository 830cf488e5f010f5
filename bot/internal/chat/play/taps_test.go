package play

import (
	"fmt"
	"slices"
	"testing"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
)

// tapTowardsPar uses the buttons for as long as one of them keeps to some acts, and only otherwise a menu.
func tapTowardsPar(t *testing.T, b board.Decisions, acts []board.Act) board.Decisions {
	keepsTo := func(next board.Decisions) bool {
		made := board.Acts(next.Run())
		return len(made) <= len(acts) && slices.Equal(made, acts[:len(made)])
	}
	passesNone := func(next board.Decisions) bool {
		made := len(board.Acts(next.Run()))
		return made == len(acts) || next.Game().Played() < acts[made].Round && !next.Game().Over()
	}
	done := len(board.Acts(b.Run()))
	rows := view.Board(words.English(), view.ChatBoard{Board: session.Board{Drive: b.Game().Drive()}, Decisions: b}).Rows
	for _, row := range rows {
		for _, button := range row.Buttons {
			verb, _ := view.ParseID(button.ID)
			if verb != view.Carry && verb != view.Turn || button.Disabled {
				continue
			}
			if next := deciders[verb](b, chat.Request{Request: &discord.Request{}}); keepsTo(next) && (verb == view.Turn || passesNone(next)) {
				return next
			}
		}
		if row.Select == nil {
			continue
		}
		verb, _ := view.ParseID(row.Select.ID)
		value := fmt.Sprint(acts[done].Round - 1 - b.Game().Played())
		if (verb == view.TurnAt) == (acts[done].Action == engine.Block) && slices.ContainsFunc(row.Select.Choices, func(c discord.Choice) bool { return c.Value == value }) {
			return deciders[verb](b, chat.Request{Request: &discord.Request{Values: []string{value}}})
		}
	}
	t.Fatalf("%q: no control leads to %v", b.Game().Drive().Rows(), acts[done])
	return b
}

// The player here stops at every fork, although a menu could often skip some.
func TestParTakesAMeanOfAtMostSevenRoundTripsOverTheCalendar(t *testing.T) {
	trips, most := 0, 0
	for n := daily.Number(1); n <= daily.Last(); n++ {
		p, err := daily.Puzzle(n, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		const playAndSubmit = 2
		b, acts, taken := board.New(p.Drive), board.Acts(engine.Replay(p.Drive, p.Solution)), playAndSubmit
		for ; b.Game().Time() != p.Par; taken++ {
			b = tapTowardsPar(t, b, acts)
		}
		trips, most = trips+taken, max(most, taken)
	}
	mean := float64(trips) / float64(daily.Last())
	t.Logf("%d drives take a mean of %.2f round trips, and at most %d", daily.Last(), mean, most)
	if mean > 7 {
		t.Error("want a mean of at most 7")
	}
}
