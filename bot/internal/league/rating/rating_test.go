package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheWorkedExampleOfGlickmansPaper(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(Game{Rating{Value: 1400, Deviation: 30}, 1}, Game{Rating{Value: 1550, Deviation: 100}, 0}, Game{Rating{Value: 1700, Deviation: 300}, 0})
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestThirtyDrivesPutPlayersInNearlyTheRightOrder(t *testing.T) {
	const players, drives = 40, 30
	worst := 1.0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 16))
		ratings, order := make([]Rating, players), make([]int, players)
		for i := range ratings {
			strength, r := 1100+1400*float64(i)/players, First()
			for range drives {
				// A drive is harder or easier than its level says. Whoever misses par wins some rounds over it, or gives up.
				difficulty, score := levelZero+levelStep*float64(r.Level())+100*random.NormFloat64(), 1.0
				if random.Float64() > 1/(1+math.Pow(10, (difficulty-strength)/400)) {
					score = []float64{0, Score(2), Score(3), Score(6), Score(12)}[random.IntN(5)]
				}
				r = r.Climb(r.Level(), score, 1)
			}
			ratings[i], order[i] = r, i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ratings[a].Value, ratings[b].Value) })
		apart := 0
		for rank, i := range order {
			apart += (rank - i) * (rank - i)
		}
		worst = min(worst, 1-6*float64(apart)/(players*(players*players-1)))
	}
	t.Logf("the worst rank correlation is %.3f", worst)
	if worst < 0.95 {
		t.Error("want at least 0.95")
	}
}

func TestARatingIsProvisionalAtFirstAndAfterALongBreak(t *testing.T) {
	r, drives := First(), 0
	for ; r.Provisional(); drives++ {
		r = r.Climb(r.Level(), 0.5, 0)
	}
	if drives != 10 || !r.Climb(r.Level(), 0.5, 100).Provisional() {
		t.Errorf("settled after %d drives at %+v; want 10, and provisional again after 100 days", drives, r)
	}
	for range 5000 {
		r = r.Climb(r.Level(), 0, 0)
	}
	if r.Rounded() < lowest || r.Level() != 1 {
		t.Errorf("endless losses end at %+v", r)
	}
}
