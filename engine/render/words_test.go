package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/enginetest"
	"clonedrive/engine/render"
)

var english = render.Words(words.English().Say)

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

// The catalogue panics for a wrong key or a missing argument.
func TestTheCatalogueCanSayEvenTheRareSentences(t *testing.T) {
	t.Parallel()
	said := map[string]bool{}
	noting := render.Words(func(key string, args ...any) string {
		if said[key] {
			return key
		}
		said[key] = true
		return english(key, args...)
	})
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		run := randomRun(random)
		noting.Verdict(run)
		if i < 500 {
			noting.Describe(run.End.Drive())
		}
	}
	for _, rare := range []string{"verdict.on_blocker", "verdict.already_won", "verdict.stood_earlier", "verdict.had_left", "describe.stretch",
		"verdict.won_with_coins", "verdict.loop", "verdict.door_shut", "verdict.on_piece", "verdict.below_obstacle", "verdict.passed_by", "describe.doors"} {
		if !said[rare] {
			t.Errorf("no run led to %s", rare)
		}
	}
}
