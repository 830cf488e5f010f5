package view

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// The engine, the pictures and the tutorial have English of their own, for the
// terminal and for other programs. These tests keep the catalogue's the same.

func randomRun(random *rand.Rand) engine.Run {
	d := engine.Drive{Floors: 1 + random.IntN(3), Width: 4 + random.IntN(8), Rounds: 1 + random.IntN(30), Clones: 1 + random.IntN(5), Spares: random.IntN(3)}
	cell := func() engine.Cell { return engine.Cell{Floor: random.IntN(d.Floors), Pos: random.IntN(d.Width)} }
	for d.Generator.Pos, d.Exit = random.IntN(d.Width), cell(); d.Exit == d.Generator; {
		d.Exit = cell()
	}
	for range random.IntN(12) {
		if c := cell(); c.Floor < d.Floors-1 && c != d.Generator && c != d.Exit && !slices.Contains(d.Elevators, c) {
			d.Elevators = append(d.Elevators, c)
		}
	}
	if random.IntN(2) == 0 {
		d = enginetest.Scatter(d, random.IntN, "#", "#", "v", "v", "O+", "KD", "D", "$", "$")
	}
	var moves engine.Moves
	for range random.IntN(9) {
		m := engine.Move{Action: engine.Action("WBE"[random.IntN(3)]), At: cell()}
		m.Placed = m.Action != engine.Wait && random.IntN(3) == 0
		moves = append(moves, m)
	}
	return engine.Replay(d, moves)
}

func TestRunsAndDrivesReadAsInTheTerminal(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 20,000 runs")
	}
	said := map[string]bool{}
	catalogue := render.Words(func(key string, args ...any) string {
		said[key] = true
		return words.English().Say(key, args...)
	})
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		run := randomRun(random)
		d := run.End.Drive()
		if got, want := Lines(catalogue.Verdict(run)...), Lines(render.Verdict(run)...); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
		if i < 500 && catalogue.Describe(d) != render.Describe(d) {
			t.Fatalf("got %q, want %q", catalogue.Describe(d), render.Describe(d))
		}
		if i < 20 && (!bytes.Equal(catalogue.PNG(d), render.PNG(d)) || !bytes.Equal(catalogue.GIF(run), render.GIF(run))) {
			t.Fatalf("the pictures of %v on %q differ", run.Moves(), d.Rows())
		}
	}
	for _, rare := range []string{"verdict.on_blocker", "verdict.already_won", "verdict.stood_earlier", "verdict.had_left", "describe.stretch",
		"verdict.won_with_coins", "verdict.loop", "verdict.door_shut", "verdict.on_piece", "verdict.below_obstacle", "verdict.passed_by", "describe.doors", "picture.landing", "picture.won", "picture.out_of_clones"} {
		if !said[rare] {
			t.Errorf("no run led to %s", rare)
		}
	}
}

func TestMistakesReadAsInTheTerminal(t *testing.T) {
	d, kinds := puzzles.Tutorial().Puzzles[0].Drive, map[string]bool{}
	for _, typed := range []string{strings.Repeat("w", engine.MaxMovesLength+1), "", "blok", "7", "B 1:", "B 40:40", "0W", "block 5", "carry on B"} {
		_, err := engine.ParseMoves(typed, d)
		bad, _ := errors.AsType[*engine.MoveError](err)
		kind, _ := bad.Kind()
		kinds[kind] = true
		if got, want := strings.ReplaceAll(Mistake(words.English(), bad), "6,0", "60"), Lines(When(bad.Text != "", discord.Code(bad.Text)+" ")+bad.Problem+".", bad.Fix); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if len(kinds) != 9 {
		t.Errorf("the mistakes were only of the kinds %v", kinds)
	}
}

func TestLessonsReadAsInTheTerminal(t *testing.T) {
	for i, p := range puzzles.Tutorial().Puzzles {
		for part, want := range map[string]string{"title": p.Title, "text": p.Lesson} {
			// The board's lessons add the icons and the names of its buttons.
			got := strings.NewReplacer("🛑 ", "", "⬆️ ", "").Replace(lesson(words.English(), session.Lesson(uint64(i+1)), part))
			if got, _, _ = strings.Cut(got, " Tap "); got != discord.Escape(want) {
				t.Errorf("lesson %d: got %q, want %q", i+1, got, want)
			}
		}
	}
}

func TestHistoryIsWordedByItsKindOrElseAsItWasStored(t *testing.T) {
	for kind, want := range map[string]string{
		"setup": "ran setup", "skipped": "skipped day 3", "paused": "paused the game", "resumed": "resumed the game",
		"previewed": "previewed day 3", "exported": "exported the queue", "promoted": "promoted proposal 4", "declined": "declined proposal 4",
		"queued": "queued 2 from the set “Pack”", "removed": "removed 2 from the set “Pack”",
		"": "as stored", "of_a_later_version": "as stored",
	} {
		change := league.Change{Change: storage.Change{What: "as stored"}, Kind: kind, Day: 3, Count: 2, Set: "Pack", Proposal: 4}
		if got := Change(words.English(), change); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
