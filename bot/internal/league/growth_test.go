package league_test

import (
	"testing"
	"time"
)

// growth reports how long a job takes at a size, and how many times longer at ten times that.
func growth(b *testing.B, size int, prepare func(r *rig, size int) (job func())) {
	var took [2]time.Duration
	for b.Loop() {
		for i, n := range []int{size, 10 * size} {
			job := prepare(started(b), n)
			began := time.Now()
			job()
			took[i] += time.Since(began)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(float64(took[1])/float64(took[0]), "tenfold/ms")
}

func BenchmarkGrowthOfReminders(b *testing.B) {
	growth(b, 4000, func(r *rig, players int) func() {
		for n := range players {
			must(r.Reminders.Set(member(n), nil))
		}
		r.pass(22 * hour)
		return func() { equal(b, "reminders", len(r.reminded()), players) }
	})
}

func BenchmarkGrowthOfVersus(b *testing.B) {
	growth(b, 365, func(r *rig, days int) func() {
		for range days {
			r.win(ada, 0)
			r.win(bob, 2)
			r.nextDay()
		}
		return func() { equal(b, "wins", must(r.League.Versus(ada, bob.Player)).Wins, days) }
	})
}
