package league_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// BenchmarkStandings reads a page, the first or a random one, with the rank of
// a random player, in a server of 10,000 players and one of 100,000.
func BenchmarkStandings(b *testing.B) {
	servers := map[int]*rig{few: crowded(b, few), many: crowded(b, many)}
	for i, name := range []string{"today", "week", "month", "all", "streak"} {
		period := storage.Period{Span: storage.OneDay + storage.Span(i)}
		b.Run(name+"/first", func(b *testing.B) { timePages(b, servers, period, false) })
		b.Run(name+"/any", func(b *testing.B) { timePages(b, servers, period, true) })
	}
}

const few, many = 10_000, 100_000

// timePages has the servers take turns and reports medians, which a busy machine hardly moves.
func timePages(b *testing.B, servers map[int]*rig, period storage.Period, anyPage bool) {
	random, times := rand.New(rand.NewPCG(1, 1)), map[int][]time.Duration{}
	for b.Loop() {
		for players, r := range servers {
			caller, page := member(random.IntN(players)), count(anyPage)*random.IntN(players/league.PageSize)
			began := time.Now()
			s := must(r.League.Standings(caller, period, page))
			times[players] = append(times[players], time.Since(began))
			if s.Players != players || len(s.Rows) != league.PageSize || s.Own.Rank == 0 {
				b.Fatalf("got %+v; want a full page of %d players, and a rank", s, players)
			}
		}
	}
	reportMedians(b, times)
}

// reportMedians reports the times among few and among many players, and their ratio.
func reportMedians(b *testing.B, times map[int][]time.Duration) {
	median := func(players int) float64 {
		slices.Sort(times[players])
		return times[players][b.N/2].Seconds() * 1e6
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(few), "µs@10k")
	b.ReportMetric(median(many), "µs@100k")
	b.ReportMetric(median(many)/median(few), "ratio")
}

// crowded returns a server after a year in which each player won from 1 to 365
// days. That spreads the totals of all time, whose distinct values a rank depends on.
func crowded(b *testing.B, players int) *rig {
	r := started(b)
	today := r.today()
	const batch = 2000
	for from := 0; from < players; from += batch {
		check(r.db.Update(guild, func(tx *storage.Tx) error {
			for n := from; n < from+batch; n++ {
				c, random := member(n), rand.New(rand.NewPCG(uint64(n), 0))
				total := func(days int) (sum int) {
					for range 1 + random.IntN(days) {
						sum += scoring.MaxPoints - random.IntN(scoring.MaxPoints-scoring.MinPoints+1)
					}
					return sum
				}
				tx.Players().Put(storage.Player{ID: c.Player, Name: c.Name})
				tx.Results().Put(storage.Result{ResultID: storage.ResultID{Player: c.Player, Day: today.Number}})
				for i, score := range []int{total(1), total(scoring.WeekDays), total(scoring.MonthDays), total(365), 1 + random.IntN(365)} {
					tx.Standings(calendar.PeriodOf(storage.OneDay+storage.Span(i), today.Number, today.Date)).Set(c.Player, score, tx.NextOrder())
				}
			}
			return nil
		}))
	}
	return r
}
