package bot

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestTheBuiltBinaryFromLoadToAStreakOfTwo(t *testing.T) {
	t.Parallel()
	discord := discordtest.Start(t, ld.Options{})
	p, c := newProcess(t, discord, t.TempDir()), newClub(t, discord)
	p.start(monday)
	c.begin(forks(2))
	ada, bo := c.join("Ada"), c.join("Bo")
	ada.solve(lostMoves).says("Lost")
	ada.solve(slowMoves).says("70 points")
	ada.solve(parMoves).says("88 points")
	bo.solve(parMoves).says("100 points", "rank 1 of 2")

	p.terminate()
	p.start(monday.Add(time.Hour))
	bo.slash("leaderboard").says("`#1` Bo", "`#2` Ada · **88 points**")
	p.terminate()
	p.start(monday.Add(day))
	c.postedOnce("day 1", "recap of day 1", "day 2")
	ada.solve(parMoves).says("Day 2", "streak 2")
	p.terminate()
	contains(t, p.run("export"), fmt.Sprintf(`"player":"%s"`, ada.ID), `"streak":2`, `"points":88`)
	contains(t, p.log.String(), "oauth2/authorize")
}

func TestOnePostWhereverTheProcessDies(t *testing.T) {
	for _, moment := range []string{"before the send", "after Discord took it", "after it was recorded"} {
		for _, gap := range []time.Duration{time.Second, time.Hour} {
			t.Run(fmt.Sprint(moment, ", back in ", gap), func(t *testing.T) {
				t.Parallel()
				var ahead atomic.Int64 // of Discord's clock, by which it forgets a nonce
				discord := discordtest.Start(t, ld.Options{Now: func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }})
				p, c := newProcess(t, discord, t.TempDir()), newClub(t, discord)
				p.start(monday)
				c.load(forks(2))
				fault := ld.Fault{Method: "POST", Channel: c.channel.ID, Path: "/messages", Times: 1}
				reached, dead := make(chan struct{}), make(chan struct{})
				hold := func(ld.Request) { close(reached); <-dead }
				switch moment {
				case "before the send":
					fault.Before, fault.Cut = hold, true
				case "after Discord took it":
					fault.After = hold
				}
				discord.Inject(fault)
				c.setup()
				if moment == "after it was recorded" {
					c.post(1)
				} else {
					<-reached
				}
				p.kill()
				close(dead)
				ahead.Store(int64(gap))
				p.start(monday.Add(time.Minute + gap))
				c.post(1)
				c.postedOnce("day 1")
			})
		}
	}
}

func TestSIGTERMFinishesWhatIsInFlight(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	t.Parallel()
	discord := discordtest.Start(t, ld.Options{})
	p, c := newProcess(t, discord, t.TempDir()), newClub(t, discord)
	p.start(monday)
	download := discord.Inject(ld.Fault{Download: true, Stall: 500 * time.Millisecond})
	load := c.admin.Slash(c.channel, "drive-admin load", ld.File("file", "set.toml", []byte(forks(2))))
	discordtest.Eventually(t, "the download", func() bool { return download.Hits() > 0 })
	p.terminate()
	c.admin.wait(load).says("Queued 2 puzzles")
}

func TestThreeShardsShareOneDatabaseUntilAFatalClose(t *testing.T) {
	t.Parallel()
	discord := discordtest.Start(t, ld.Options{Shards: 3, MaxConcurrency: 3})
	p := newProcess(t, discord, t.TempDir())
	clubs := []*club{newClub(t, discord), newClub(t, discord), newClub(t, discord)} // one on each shard
	p.start(monday)
	for _, c := range clubs {
		c.begin(forks(1))
	}
	discord.Disrupt(ld.Drop())
	for _, c := range clubs {
		c.join("Ada").solve(parMoves).says("100 points")
	}
	if stats := discord.Stats(); stats.Identifies != 3 || stats.Resumes != 3 {
		t.Errorf("%+v; want 3 identifies and 3 resumes", stats)
	}

	const authenticationFailed = 4004
	discord.Disrupt(ld.CloseWith(authenticationFailed), 1)
	discordtest.Eventually(t, "every shard to close", func() bool { return discord.Stats().Online == 0 })
	if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("the process ended with %v, want status 2", err)
	}
	contains(t, p.log.String(), "token was refused")
	if n := len(exported(t, p.database)); n != 3 {
		t.Errorf("%d results, want one from each shard", n)
	}
}
