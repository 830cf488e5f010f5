package bot

import (
	"slices"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

// BenchmarkServers turns the day in 1,000 servers at once, while a player keeps asking.
func BenchmarkServers(b *testing.B) {
	const servers, friends = 1000, 10
	discord := discordtest.StartWithoutSpec(b, ld.Options{Forget: true})
	puzzle := loadPuzzle()
	histories := make([]history, servers)
	for i := range histories {
		histories[i] = history{club: newClub(b, discord), days: 1, lastDayOpen: true, puzzle: puzzle, daysWon: map[storage.PlayerID]int{}}
		for range friends {
			histories[i].join(1)
		}
	}
	p := loadProcess(b, discord)
	writeHistories(b, p.database, histories...)
	p.start(loadDay)
	began := time.Now()
	var times []time.Duration
	for waiting := histories; len(waiting) > 0; {
		if time.Since(began) > 5*time.Minute {
			b.Fatalf("%d servers have no post", len(waiting))
		}
		h := histories[len(times)%servers]
		times = append(times, h.win(b, h.players[0]).After)
		time.Sleep(50 * time.Millisecond)
		for len(waiting) > 0 && len(waiting[0].club.marked("day 2")) > 0 {
			waiting = waiting[1:]
		}
	}
	b.ReportMetric(time.Since(began).Seconds(), "s-to-post-all")
	b.ReportMetric(float64(discord.Stats().RateLimited), "rate-limited")
	b.ReportMetric(milliseconds(median(times)), "reply-ms")
	b.ReportMetric(milliseconds(slices.Max(times)), "slowest-reply-ms")
	b.ReportMetric(p.privateMemory(), "busy-MB")
	for _, h := range histories {
		h.club.postedOnce("recap of day 1", "day 2")
	}
	b.ReportMetric(0, "ns/op")
}
