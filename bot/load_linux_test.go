package bot

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

const (
	loadPlayers = 10_000
	loadDays    = 100
	lonePlayers = 500
	rushPlayers = 6000
	rushAtOnce  = 256
	burstSize   = 2000
)

// BenchmarkLoad measures the built program through the local Discord. It does a
// fixed amount of work, so run it with -benchtime 1x. docs/performance.md explains it.
func BenchmarkLoad(b *testing.B) {
	b.Run("players", benchmarkPlayers)
	b.Run("servers", benchmarkServers)
}

func loadProcess(b *testing.B, discord *ld.Server) *process {
	b.Helper()
	return newProcess(b, discord, b.TempDir(), "[backup]", "keep = 0", "[monitor]", `listen = "127.0.0.1:0"`)
}

func benchmarkPlayers(b *testing.B) {
	discord := discordtest.StartWithoutSpec(b, ld.Options{IdentifyGap: ld.Off, Forget: true})
	h := history{club: newClub(b, discord), days: loadDays, puzzle: loadPuzzle()}
	for i := range loadPlayers {
		h.players = append(h.players, h.club.join(fmt.Sprint("Player ", i)))
	}
	large, small, plain := loadProcess(b, discord), loadProcess(b, discord), loadProcess(b, discord)
	writeHistories(b, large.database, h)
	h.days /= 10
	writeHistories(b, small.database, h)
	b.ReportMetric(milliseconds(syncTime(b, b.TempDir())), "sync-ms")

	// Every measured reply is a player's first win of the day, in no order of ids.
	rand.New(rand.NewPCG(2, 2)).Shuffle(len(h.players), func(i, j int) { h.players[i], h.players[j] = h.players[j], h.players[i] })
	lone, rush, burst := h.players[:lonePlayers], h.players[lonePlayers:][:rushPlayers], h.players[lonePlayers+rushPlayers:][:burstSize]
	for p, today := range map[*process]int{large: loadDays + 1, small: h.days + 1} {
		p.start(loadDay)
		h.club.post(today)
		p.terminate()
	}
	copyFile(b, large.database, plain.database)

	plain.startBaseline()
	plainLone, plainRate := h.loneTime(lone), h.rushRate(rush)
	plain.kill()
	small.start(loadDay.Add(time.Hour))
	smallLone := h.loneTime(lone)
	small.terminate()

	large.start(loadDay.Add(time.Hour))
	time.Sleep(2 * time.Second)
	b.ReportMetric(large.privateMemory(), "idle-MB")
	largeLone, rate := h.loneTime(lone), h.rushRate(rush)
	b.ReportMetric(rate, "wins/s")
	b.ReportMetric(plainRate, "baseline-wins/s")
	b.ReportMetric(rate/plainRate, "wins/baseline")
	b.ReportMetric(milliseconds(largeLone), "reply-ms")
	b.ReportMetric(milliseconds(plainLone), "baseline-reply-ms")
	b.ReportMetric(float64(largeLone)/float64(plainLone), "reply/baseline")
	b.ReportMetric(float64(largeLone)/float64(smallLone), "reply/tenth-of-results")
	b.ReportMetric(milliseconds(h.burst(burst)), "burst-slowest-ack-ms")

	h.browse(40_000) // fills the memory of recent interactions
	b.ReportMetric(h.settledHeap(large), "heap-before-MB")
	h.browse(100_000)
	b.ReportMetric(h.settledHeap(large), "heap-after-MB")
	b.ReportMetric(large.privateMemory(), "busy-MB")
	large.terminate()
	if stored, want := len(exported(b, large.database)), loadPlayers*loadDays+len(lone)+len(rush)+len(burst); stored != want {
		b.Errorf("%d results are stored, want %d", stored, want)
	}
	b.ReportMetric(0, "ns/op")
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

func (h history) send(p player) *ld.Interaction {
	return p.Slash(p.club.channel, "solve", ld.Text("moves", h.puzzle.Solution))
}

// won waits for a reply, which must be a win's, and returns how long it took.
func (h history) won(in *ld.Interaction) time.Duration {
	reply, err := in.Wait(h.club.t.Context())
	if err != nil || !strings.Contains(reply.Content, "100 points") {
		h.club.t.Errorf("want a win, got %q (%v)", reply.Content, err)
	}
	return reply.After
}

func (h history) loneTime(players []player) time.Duration {
	var times []time.Duration
	for _, p := range players {
		times = append(times, h.won(h.send(p)))
	}
	return median(times)
}

func (h history) rushRate(players []player) float64 {
	began := time.Now()
	atOnce(rushAtOnce, len(players), func(i int) { h.won(h.send(players[i])) })
	return float64(len(players)) / time.Since(began).Seconds()
}

// atOnce does n jobs, so many at a time.
func atOnce(workers, n int, job func(i int)) {
	var next atomic.Int64
	var crowd sync.WaitGroup
	for range workers {
		crowd.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				job(i - 1)
			}
		})
	}
	crowd.Wait()
}

// burst sends every player's win before it waits for any, and returns the slowest acknowledgement.
func (h history) burst(players []player) (slowest time.Duration) {
	var sent []*ld.Interaction
	for _, p := range players {
		sent = append(sent, h.send(p))
	}
	for _, in := range sent {
		h.won(in)
		slowest = max(slowest, in.Ack().After)
	}
	return slowest
}

// browse sends a mix of commands from players who have won already.
func (h history) browse(n int) {
	atOnce(32, n, func(i int) {
		if h.club.t.Failed() {
			return
		}
		p := h.players[i%(lonePlayers+rushPlayers)]
		if command := []string{"solve", "puzzle", "help"}[i%3]; command == "solve" {
			h.won(h.send(p))
		} else if _, err := p.Slash(p.club.channel, command).Wait(h.club.t.Context()); err != nil {
			h.club.t.Error(err)
		}
	})
}

// settledHeap is the live heap with one request in flight, after enough of them to collect garbage.
func (h history) settledHeap(p *process) float64 {
	for range 500 {
		h.won(h.send(h.players[0]))
	}
	return p.liveHeap()
}

// benchmarkServers turns the day in 1,000 servers at once, while a player keeps asking.
func benchmarkServers(b *testing.B) {
	const servers, friends = 1000, 10
	discord := discordtest.StartWithoutSpec(b, ld.Options{Forget: true})
	puzzle := loadPuzzle()
	histories := make([]history, servers)
	for i := range histories {
		h := history{club: newClub(b, discord), days: 1, puzzle: puzzle}
		for j := range friends {
			h.players = append(h.players, h.club.join(fmt.Sprint("Player ", j)))
		}
		histories[i] = h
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
		times = append(times, h.won(h.send(h.players[0])))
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
