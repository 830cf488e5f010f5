package chat

import (
	"runtime"
	"sync"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

const (
	mostJobs       = 200 // running or waiting
	mostJobsAtOnce = 3   // of one player
)

const errBusy = league.Refusal("The bot is busy drawing and dealing. Try again in a moment; `/solve` still works.")

// A workshop does the slow jobs, such as pictures and searches, on half the
// cores at most, so that they never delay a submission.
type workshop struct {
	benches chan struct{}

	mu    sync.Mutex
	jobs  map[storage.PlayerID]int
	total int
}

func newWorkshop() *workshop {
	return &workshop{benches: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)), jobs: map[storage.PlayerID]int{}}
}

// do is [workshop.run] for a job that makes the whole reply.
func (w *workshop) do(r request, job func() (discord.Reply, error)) (reply discord.Reply, err error) {
	if !w.run(r, func() { reply, err = job() }) {
		return discord.Reply{}, errBusy
	}
	return reply, err
}

// run runs a job in its turn, and meanwhile lets the player's other requests by.
// It reports false if the workshop is too busy for it.
func (w *workshop) run(r request, job func()) bool {
	if !w.admit(r.caller.Player) {
		return false
	}
	defer w.dismiss(r.caller.Player)
	r.Yield()
	select {
	case w.benches <- struct{}{}:
		defer func() { <-w.benches }()
		job()
		return true
	case <-r.ctx.Done():
		return false
	}
}

func (w *workshop) admit(player storage.PlayerID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.total == mostJobs || w.jobs[player] == mostJobsAtOnce {
		return false
	}
	w.total++
	w.jobs[player]++
	return true
}

func (w *workshop) dismiss(player storage.PlayerID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.total--
	if w.jobs[player]--; w.jobs[player] == 0 {
		delete(w.jobs, player)
	}
}
