package bot

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/puzzles/daily"
)

var kills = flag.Int("kills", 20, "how many times TestKilledAtRandom kills the bot")

// A ledger is what members were told of.
type ledger struct {
	mu        sync.Mutex
	best      map[ledgerEntry]int // rounds
	firsts    map[ledgerEntry]int // replies that took it for the day's first win
	gains     map[ledgerEntry]int
	corrected map[ledgerEntry]bool // void days have no player, and unranked players no day
}

type ledgerEntry struct {
	guild, player string
	day           int
}

var (
	scoredWin = regexp.MustCompile(`(?s)Day (\d+) .*Won in (\d+) rounds.* rank \d+ of`)
	laterWin  = regexp.MustCompile(`stands|You beat|came back`)
)

func (l *ledger) note(p player, reply string) {
	told := scoredWin.FindStringSubmatch(reply)
	if told == nil {
		return
	}
	day, _ := strconv.Atoi(told[1])
	rounds, _ := strconv.Atoi(told[2])
	entry := ledgerEntry{p.Guild.ID.String(), p.ID.String(), day}
	l.mu.Lock()
	defer l.mu.Unlock()
	if best, ok := l.best[entry]; !ok || rounds < best {
		l.best[entry] = rounds
	}
	if !laterWin.MatchString(reply) {
		l.firsts[entry]++
	}
}

// rush has a player, and then newcomers, send runs and sabotages without a pause until ctx ends.
func (l *ledger) rush(ctx context.Context, p player, day int, random *rand.Rand) {
	for ctx.Err() == nil {
		moves := []string{lostMoves, slowMoves, slowMoves, parMoves}[random.IntN(4)]
		l.note(p, heard(ctx, p.Slash(p.club.channel, "solve", ld.Text("moves", moves))).Text())
		if moves == parMoves && ctx.Err() == nil && random.IntN(8) == 0 {
			l.sabotage(ctx, p, day, random)
		}
		if random.IntN(2) == 0 {
			p = p.club.join("Newcomer")
		}
	}
}

func TestKilledAtRandom(t *testing.T) {
	t.Parallel()
	const lives = 4 // of the process, in a day
	days := *kills/lives + 1
	discord := discordtest.StartWithoutSpec(t, ld.Options{IdentifyGap: ld.Off, GlobalLimit: ld.Off, RouteLimit: ld.Off,
		AckLimit: discordtest.Patience, Forget: true})
	p := newProcess(t, discord, t.TempDir())
	p.start(secondMonday)
	var players []player
	clubs := []*club{newClub(t, discord), newClub(t, discord)}
	for _, c := range clubs {
		c.begin(forks(days))
		for range 12 {
			players = append(players, c.join("Player"))
		}
	}
	travels := newTravels(t, discord)
	clubs = append(clubs, travels.clubs...)
	p.kill()

	told := &ledger{best: map[ledgerEntry]int{}, firsts: map[ledgerEntry]int{}, gains: map[ledgerEntry]int{}, corrected: map[ledgerEntry]bool{}}
	random, duels := rand.New(rand.NewPCG(2030, 1)), &feud{club: clubs[0]}
	at := func(life int) time.Time {
		return secondMonday.Add(time.Duration(life/lives)*day + time.Duration(life%lives+1)*10*time.Minute)
	}
	for life := range *kills {
		p.start(at(life))
		ctx, cancel := context.WithCancel(t.Context())
		var crowd sync.WaitGroup
		for _, player := range players {
			own := rand.New(rand.NewPCG(random.Uint64(), 0))
			crowd.Go(func() { told.rush(ctx, player, life/lives+1, own) })
		}
		for range 4 {
			own := rand.New(rand.NewPCG(random.Uint64(), 0))
			crowd.Go(func() { travels.roam(ctx, daily.On(at(life)), own) })
		}
		own := rand.New(rand.NewPCG(random.Uint64(), 0))
		crowd.Go(func() { told.correct(ctx, clubs[1], life/lives+1, own) })
		crowd.Go(func() { duels.fight(ctx) })
		// Half the lives end within milliseconds, while the day turns and its posts go out.
		time.Sleep(time.Duration(random.Int64N(int64([]time.Duration{30, 250}[random.IntN(2)] * time.Millisecond))))
		if life%lives == lives-1 { // a day that closes unposted is never posted
			for _, c := range clubs {
				c.await(fmt.Sprint("day ", life/lives+1))
			}
		}
		p.kill()
		cancel()
		crowd.Wait()
	}

	p.start(at(*kills))
	markers := []string{"day 1"}
	for n := 2; n <= days; n++ {
		markers = append(markers, fmt.Sprint("recap of day ", n-1), fmt.Sprint("day ", n))
	}
	for _, c := range clubs {
		c.post(days)
		c.postedOnce(markers...)
	}
	duels.check(t)
	t.Logf("%d duels ended", duels.ended)
	p.terminate()
	p.run("doctor")
	export := p.run("export")
	told.checkExport(t, export)
	travels.check(t, export)
	told.check(t, exported(t, p.database))
}

func (l *ledger) check(t *testing.T, results []exportedResult) {
	t.Helper()
	stored := map[ledgerEntry]int{}
	for _, r := range results {
		stored[ledgerEntry{r.Guild, r.Player, r.Day}] = r.Best
	}
	for entry, rounds := range l.best {
		if best, ok := stored[entry]; !ok || best > rounds || l.firsts[entry] > 1 {
			t.Errorf("%+v: told of %d rounds and of %d first wins; %d rounds are stored", entry, rounds, l.firsts[entry], best)
		}
	}
	if len(l.best) == 0 {
		t.Error("no win was acknowledged, so nothing was tested")
	}
	t.Logf("%d kills: %d acknowledged wins, %d stored", *kills, len(l.best), len(stored))
}
