package pool

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"clonedrive/storage"
)

func idle(*Turn) error { return nil }

// start returns once the job runs or waits. Its error comes on the channel.
func start(ctx context.Context, p *Pool, ticket Ticket, job func(*Turn) error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- p.Do(ctx, ticket, job) }()
	synctest.Wait()
	return done
}

// occupy takes a worker until release is called, which returns when all that can run has.
func occupy(t *testing.T, p *Pool) (release func()) {
	released := make(chan struct{})
	start(t.Context(), p, Ticket{}, func(*Turn) error { <-released; return nil })
	return func() { close(released); synctest.Wait() }
}

func TestThePoolIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 2
		p, release := New(t.Context(), workers), make(chan struct{})
		var running atomic.Int32
		hold := func(ticket Ticket) {
			start(t.Context(), p, ticket, func(*Turn) error { running.Add(1); <-release; return nil })
		}
		turnedAway := func(ticket Ticket) bool {
			select {
			case err := <-start(t.Context(), p, ticket, idle):
				return errors.Is(err, ErrBusy)
			default:
				return false
			}
		}
		for range mostOfAPlayer {
			hold(Ticket{Guild: 1, Player: 1})
		}
		if !turnedAway(Ticket{Guild: 1, Player: 1}) {
			t.Error("one player's jobs have no bound")
		}
		for player := mostOfAPlayer; player < mostJobs; player++ {
			hold(Ticket{Guild: 1, Player: storage.PlayerID(player)})
		}
		if !turnedAway(Ticket{Guild: 1, Player: mostJobs}) {
			t.Error("the line has no bound")
		}
		if turnedAway(Ticket{Guild: 2, Player: mostJobs}) || turnedAway(Ticket{Guild: 1}) {
			t.Error("a full line shuts out another server, or the bot's own job")
		}
		if n := p.Refused(); n != 2 {
			t.Errorf("%d refusals are counted, want 2", n)
		}
		if n := running.Load(); n != workers {
			t.Errorf("%d jobs run at once, on %d workers", n, workers)
		}
		close(release)
		synctest.Wait()
		if running.Load() != mostJobs || turnedAway(Ticket{Guild: 1, Player: 1}) {
			t.Errorf("%d of %d jobs ran, or the pool stays busy", running.Load(), mostJobs)
		}
	})
}

func TestServersAndUrgenciesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(t.Context(), 1)
		release := occupy(t, p)
		var order []string
		for name := range strings.FieldsSeq("spare1 due1 due2 due3 asked1 asked1 asked1 asked2") {
			urgency := map[byte]Urgency{'a': Asked, 'd': Due, 's': Spare}[name[0]]
			start(t.Context(), p, Ticket{Guild: storage.GuildID(name[len(name)-1]), Urgency: urgency},
				func(*Turn) error { order = append(order, name); return nil })
		}
		release()
		if got, want := strings.Join(order, " "), "due1 asked1 due2 asked2 due3 asked1 asked1 spare1"; got != want {
			t.Errorf("got the order %s, want %s", got, want)
		}
	})
}

func TestALongJobLetsAnotherServerBy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(t.Context(), 1)
		release := occupy(t, p)
		order := ""
		start(t.Context(), p, Ticket{Guild: 1}, func(turn *Turn) (err error) {
			for i := 0; i < 3 && err == nil; i++ {
				order += "long "
				err = turn.Pass()
			}
			return err
		})
		start(t.Context(), p, Ticket{Guild: 2}, func(*Turn) error { order += "short "; return nil })
		release()
		if order != "long short long long " {
			t.Errorf("got the order %s", order)
		}
	})
}

func TestThePoolStopsWithItsLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		life, stop := context.WithCancel(t.Context())
		p := New(life, 1)
		running := start(t.Context(), p, Ticket{}, func(turn *Turn) error { <-turn.Done(); return turn.Err() })
		unwanted := func(*Turn) error { return errors.New("it ran") }
		waiting := start(t.Context(), p, Ticket{}, unwanted)
		stop()
		for name, err := range map[string]error{"running": <-running, "waiting": <-waiting, "later": p.Do(t.Context(), Ticket{}, unwanted)} {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("a %s job ended with %v", name, err)
			}
		}
	})
}

func TestAJobThatGivesUpOrPanicsKeepsNoWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(t.Context(), 1)
		release := occupy(t, p)
		ctx, giveUp := context.WithCancel(t.Context())
		gone := start(ctx, p, Ticket{Player: 1}, idle)
		giveUp()
		if !errors.Is(<-gone, context.Canceled) {
			t.Error("a job that was given up ran")
		}
		release()
		func() {
			defer func() { _ = recover() }()
			_ = p.Do(t.Context(), Ticket{Player: 1}, func(*Turn) error { panic("bug") })
		}()
		if p.free != 1 || p.jobs != 0 {
			t.Errorf("%d workers are free, with %d jobs", p.free, p.jobs)
		}
	})
}
