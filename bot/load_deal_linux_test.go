package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// BenchmarkDeals times a deal from the stock against a daily board, and then wins and a post during a rush of deals that empties the stock.
func BenchmarkDeals(b *testing.B) {
	const deals, rush = 6, 200
	discord := discordtest.StartWithoutSpec(b, ld.Options{})
	p, c := loadProcess(b, discord), newClub(b, discord)
	p.start(monday)
	c.begin(forks(2))
	var dealt, opened, won []time.Duration
	for range deals {
		time.Sleep(5 * time.Second)
		dealt, opened = append(dealt, c.join("Climber").slash("ladder").After), append(opened, c.join("Player").slash("puzzle").After)
	}
	b.ReportMetric(milliseconds(median(dealt)), "deal-ms")
	b.ReportMetric(milliseconds(median(opened)), "board-ms")

	var sent []*ld.Interaction
	for i := range rush {
		sent = append(sent, c.join(fmt.Sprint("Climber ", i)).Slash(c.channel, "ladder"))
	}
	began := time.Now()
	c.admin.slash("drive-admin skip")
	c.await("day 2")
	b.ReportMetric(milliseconds(time.Since(began)), "post-in-rush-ms")
	for slices.ContainsFunc(sent, func(in *ld.Interaction) bool { return len(in.Replies()) == 0 }) {
		won = append(won, c.join("Player").solve(parMoves).says("100 points").After)
		time.Sleep(20 * time.Millisecond)
	}
	b.ReportMetric(time.Since(began).Seconds(), "rush-s")
	b.ReportMetric(float64(len(slices.DeleteFunc(sent, func(in *ld.Interaction) bool { return !strings.Contains(in.Replies()[0].Text(), "Ladder") }))), "dealt")
	b.ReportMetric(milliseconds(median(won)), "win-in-rush-ms")
	b.ReportMetric(milliseconds(slices.Max(won)), "slowest-win-ms")
	b.ReportMetric(0, "ns/op")
}
