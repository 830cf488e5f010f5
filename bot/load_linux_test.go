package bot

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"runtime/debug"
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
	lonePlayers = 1000
	rushPlayers = 6000
	rushAtOnce  = 256
	burstSize   = 2000
)

// BenchmarkLoad measures the built program through the local Discord. It does a
// fixed amount of work, so run it with -benchtime 1x. docs/performance.md explains it.
func BenchmarkLoad(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the local Discord's garbage takes its time from the same cores
	b.Run("players", benchmarkPlayers)
	b.Run("servers", benchmarkServers)
}

func loadProcess(b *testing.B, discord *ld.Server) *process {
	b.Helper()
	return newProcess(b, discord, b.TempDir(), "[backup]", "keep = 0", "[monitor]", `listen = "127.0.0.1:0"`)
}

// A contender is a bot with a local Discord of its own, so that several can take turns.
type contender struct {
	history
	*process
	times []time.Duration
	spent time.Duration
}

func newContender(b *testing.B, days int) *contender {
	b.Helper()
	discord := discordtest.StartWithoutSpec(b, ld.Options{IdentifyGap: ld.Off, Forget: true})
	c := &contender{history: history{club: newClub(b, discord), days: days, puzzle: loadPuzzle()}, process: loadProcess(b, discord)}
	for i := range loadPlayers {
		c.players = append(c.players, c.club.join(fmt.Sprint("Player ", i)))
	}
	writeHistories(b, c.database, c.history)
	// Players come in no order of ids.
	rand.New(rand.NewPCG(2, 2)).Shuffle(loadPlayers, func(i, j int) { c.players[i], c.players[j] = c.players[j], c.players[i] })
	c.start(loadDay)
	c.club.post(days + 1)
	c.settle() // it generates the drives that a running bot has in stock
	c.terminate()
	return c
}

// Every timed reply is a player's first win of the day. The contenders take
// short turns, so that a change in the machine's speed hits them alike.
func benchmarkPlayers(b *testing.B) {
	plain, large, small := newContender(b, loadDays), newContender(b, loadDays), newContender(b, loadDays/10)
	b.ReportMetric(milliseconds(syncTime(b, b.TempDir())), "sync-ms")
	plain.startBaseline()
	small.start(loadDay.Add(time.Hour))
	large.start(loadDay.Add(time.Hour))
	time.Sleep(15 * time.Second) // for it to return the garbage of its start
	b.ReportMetric(large.privateMemory(), "idle-MB")

	all := []*contender{plain, large, small}
	for _, c := range all {
		c.warm()
	}
	for i := range lonePlayers {
		for _, c := range all {
			c.times = append(c.times, c.won(c.send(c.players[i])))
		}
	}
	reply := milliseconds(median(large.times))
	b.ReportMetric(reply, "reply-ms")
	b.ReportMetric(milliseconds(median(plain.times)), "baseline-reply-ms")
	b.ReportMetric(reply/milliseconds(median(plain.times)), "reply/baseline")
	b.ReportMetric(reply/milliseconds(median(small.times)), "reply/tenth-of-results")

	const turn = rushPlayers / 3
	var folding time.Duration
	for from := lonePlayers; from < lonePlayers+rushPlayers; from += turn {
		plain.rush(plain.players[from:][:turn])
		large.rush(large.players[from:][:turn])
		folding += large.catchUp()
	}
	b.ReportMetric(rushPlayers/large.spent.Seconds(), "wins/s")
	b.ReportMetric(rushPlayers/plain.spent.Seconds(), "baseline-wins/s")
	b.ReportMetric(plain.spent.Seconds()/large.spent.Seconds(), "wins/baseline")
	b.ReportMetric(plain.spent.Seconds()/(large.spent+folding).Seconds(), "folded-wins/baseline")
	b.ReportMetric(milliseconds(large.burst(large.players[lonePlayers+rushPlayers:][:burstSize])), "burst-slowest-ack-ms")
	b.ReportMetric(large.privateMemory(), "burst-MB")

	large.browse(40_000) // fills the memory of recent interactions
	b.ReportMetric(large.settledHeap(), "heap-before-MB")
	large.browse(100_000)
	b.ReportMetric(large.settledHeap(), "heap-after-MB")
	time.Sleep(20 * time.Second)
	b.ReportMetric(large.privateMemory(), "idle-after-MB")
	large.kill()
	if stored, want := len(exported(b, large.database)), loadPlayers*loadDays+lonePlayers+rushPlayers+burstSize; stored != want {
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

func (c *contender) rush(players []player) {
	began := time.Now()
	atOnce(rushAtOnce, len(players), func(i int) { c.won(c.send(players[i])) })
	c.spent += time.Since(began)
}

// catchUp asks for the week's standings, which wait until every win is in them, and returns how long that took.
func (c *contender) catchUp() time.Duration {
	reply, err := c.players[0].Slash(c.club.channel, "leaderboard", ld.Text("period", "week")).Wait(c.t.Context())
	if err != nil {
		c.t.Error(err)
	}
	return reply.After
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
func (c *contender) settledHeap() float64 {
	for range 2000 {
		c.won(c.send(c.players[0]))
	}
	return c.liveHeap()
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
