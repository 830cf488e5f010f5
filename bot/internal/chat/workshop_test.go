package chat

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

func TestTheWorkshopIsBounded(t *testing.T) {
	w := newWorkshop()
	from := func(ctx context.Context, player int) request {
		return request{Request: &discord.Request{}, ctx: ctx, caller: league.Caller{Player: storage.PlayerID(player)}}
	}
	release := make(chan struct{})
	var running atomic.Int32
	var jobs sync.WaitGroup
	admitted := 0
	hold := func(player int) {
		jobs.Go(func() { w.run(from(t.Context(), player), func() { running.Add(1); <-release }) })
		admitted++
		discordtest.Eventually(t, "the job to be admitted", func() bool {
			w.mu.Lock()
			defer w.mu.Unlock()
			return w.total == admitted
		})
	}
	turnedAway := func(player int) bool {
		ctx, cancel := context.WithTimeout(t.Context(), discordtest.Patience)
		defer cancel()
		return !w.run(from(ctx, player), func() {}) && ctx.Err() == nil
	}

	for range mostJobsAtOnce {
		hold(1)
	}
	if !turnedAway(1) {
		t.Error("one player's jobs have no bound")
	}
	for admitted < mostJobs {
		hold(admitted)
	}
	if !turnedAway(mostJobs) {
		t.Error("the line has no bound")
	}
	if n := int(running.Load()); n > cap(w.benches) {
		t.Errorf("%d jobs run at once, on %d benches", n, cap(w.benches))
	}
	close(release)
	jobs.Wait()
	if running.Load() != mostJobs || turnedAway(1) {
		t.Errorf("%d of %d jobs ran, or the workshop stays busy", running.Load(), mostJobs)
	}
}
