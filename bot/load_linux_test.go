package bot

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"clonedrive/bot/internal/league/scoring"
	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

var (
	rushResults = flag.Int("results", 1_000_000, "the results that BenchmarkRush stores before its rushes")
	rushLength  = flag.Duration("rush", 30*time.Second, "the length of each of BenchmarkRush's rushes")
)

const (
	// playersAtOnce each send a win as soon as another has been answered. That is enough to keep a bot busy with Discord 150 ms away.
	playersAtOnce = 1024
	lonePlayers   = 200
)

// BenchmarkRush measures the built program and the baseline in a rush of first wins. It does a
// fixed amount of work, so run it with -benchtime 1x. docs/performance.md explains it.
func BenchmarkRush(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // The local Discord's garbage takes its time from the same cores.
	// The baseline cannot answer so many players within Discord's 3 s, and should be measured all the same.
	discord := discordtest.StartWithoutSpec(b, ld.Options{IdentifyGap: ld.Off, Forget: true, AckLimit: time.Minute})
	began := time.Now()
	h, seeded := newHistory(newClub(b, discord), *rushResults), loadProcess(b, discord)
	writeHistories(b, seeded.database, h)
	seeded.start(loadDay)
	h.club.post(h.days + 1)
	seeded.settle() // It generates the drives that a running bot has in stock.
	seeded.terminate()
	b.Logf("%d players seeded in %.0f s", len(h.players), time.Since(began).Seconds())
	rand.New(rand.NewPCG(2, 2)).Shuffle(len(h.players), func(i, j int) { h.players[i], h.players[j] = h.players[j], h.players[i] })

	for _, latency := range []time.Duration{0, 150 * time.Millisecond} {
		b.Run(fmt.Sprint("latency=", latency), func(b *testing.B) {
			plain := h.measure(b, seeded, latency, (*process).startBaseline)
			ours := h.measure(b, seeded, latency, func(p *process) { p.start(loadDay.Add(time.Hour)) })
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(syncTime(b, b.TempDir())), "sync-ms")
			b.ReportMetric(ours.rate()/plain.rate(), "wins/baseline")
			b.ReportMetric(ours.rate(), "wins/s")
			b.ReportMetric(plain.rate(), "baseline-wins/s")
			b.ReportMetric(ours.peakMemory, "peak-MB")
			b.ReportMetric(ours.took.Seconds(), "rush-s")
			b.ReportMetric(float64(ours.cpu.Microseconds())/float64(ours.wins), "cpu-µs/win")
			b.ReportMetric(milliseconds(ours.slowestAck), "slowest-ack-ms")
			b.ReportMetric(milliseconds(ours.loneReply), "lone-reply-ms")
			b.ReportMetric(milliseconds(plain.loneReply), "baseline-lone-reply-ms")
		})
	}
}

func loadProcess(b *testing.B, discord *ld.Server) *process {
	b.Helper()
	return newProcess(b, discord, b.TempDir(), "[backup]", "keep = 0")
}

func (p *process) startBaseline() {
	binary, err := build("clonedrive/bot/internal/baseline")
	if err == nil {
		p.cmd = exec.Command(binary, p.discord.URL(), p.discord.Token(), p.database)
		p.cmd.Stderr = &p.log
		err = p.cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	discordtest.Ready(p.t, p.discord)
}

// A rush is what was measured of one bot.
type rush struct {
	wins                  int
	took, cpu             time.Duration
	slowestAck, loneReply time.Duration
	peakMemory            float64
}

func (r rush) rate() float64 { return float64(r.wins) / r.took.Seconds() }

// measure runs a bot on a copy of the seeded database. A few players win one at a time, and then the others rush.
// The bot is killed at the last reply, so no work that it has put off can count.
func (h history) measure(b *testing.B, seeded *process, latency time.Duration, start func(*process)) rush {
	b.Helper()
	p := loadProcess(b, seeded.discord)
	copyDatabase(b, seeded.database, p.database)
	p.discord.SetLatency(0)
	start(p)
	var lone []time.Duration
	for _, player := range h.players[:lonePlayers] {
		lone = append(lone, h.win(b, player).After)
	}
	p.discord.SetLatency(latency)
	r := h.rush(b, p, h.players[lonePlayers:])
	r.loneReply = median(lone)
	p.kill()
	h.checkStored(b, p.database, h.players[:lonePlayers+r.wins])
	if err := os.Remove(p.database); err != nil {
		b.Fatal(err)
	}
	return r
}

// rush has players win in order, until the time is up or all have won.
func (h history) rush(b *testing.B, p *process, players []player) (r rush) {
	var taken atomic.Int64
	var mu sync.Mutex
	var crowd sync.WaitGroup
	began, cpu := time.Now(), p.cpuTime()
	for range playersAtOnce {
		crowd.Go(func() {
			for time.Since(began) < *rushLength && !b.Failed() {
				i := int(taken.Add(1)) - 1
				if i >= len(players) {
					return
				}
				ack := h.win(b, players[i])
				mu.Lock()
				r.wins, r.slowestAck, r.took = r.wins+1, max(r.slowestAck, ack.After), time.Since(began)
				mu.Unlock()
			}
		})
	}
	peak := p.peakMemoryDuring(crowd.Wait)
	r.peakMemory, r.cpu = peak, p.cpuTime()-cpu
	return r
}

// win sends a run at par, and waits for the reply that it must get.
func (h history) win(b *testing.B, p player) ld.Ack {
	in := p.Slash(h.club.channel, "solve", ld.Text("moves", h.puzzle.Solution))
	if reply, err := in.Wait(b.Context()); err != nil || !strings.Contains(reply.Content, "100 points") {
		b.Errorf("want a win, got %q (%v)", reply.Content, err)
	}
	return in.Ack()
}

// checkStored looks for each winner's result of the measured day, and for its effect on every one of their standings.
func (h history) checkStored(b *testing.B, database string, winners []player) {
	b.Helper()
	db, err := storage.OpenReadOnly(database)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close() //nolint:errcheck // It is only read.
	today := h.days + 1
	err = db.View(storage.GuildID(h.club.guild.ID), func(tx *storage.Tx) error {
		for _, winner := range winners {
			id := storage.PlayerID(winner.ID)
			if result, _ := tx.Results().Get(storage.ResultID{Player: id, Day: storage.DayNumber(today)}); !result.Won() {
				return fmt.Errorf("the win of %v is not stored", id)
			}
			before := h.scoresOf(id)
			for _, period := range append(h.periods(today), streaks) {
				if got, was := tx.Standings(period).Score(id), scoring.Sum(before[period]); got <= was {
					return fmt.Errorf("after a win %v has %d in the standings of %+v, and had %d", id, got, period, was)
				}
			}
		}
		return nil
	})
	if err != nil {
		b.Error(err)
	}
}
