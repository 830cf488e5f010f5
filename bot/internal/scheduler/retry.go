package scheduler

import (
	"errors"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// The wait after a failure doubles from firstRetry to lastRetry.
const (
	firstRetry = time.Second
	lastRetry  = 5 * time.Minute
)

// A job is one kind of work for a server. Each backs off on its own, so a broken sandbox holds up no day.
type job struct {
	verb string         // verb follows "cannot" in the log.
	edit storage.EditID // edit makes each message's edits a job of their own.
}

var (
	tending         = job{verb: "tend a server"}
	preparing       = job{verb: "prepare a puzzle"}
	posting         = job{verb: "post"}
	postingCards    = job{verb: "post a card"}
	startingThreads = job{verb: "start a thread"}
	editingDuels    = job{verb: "edit a duel's card"}
	passingRole     = job{verb: "pass on the champions' role"}
	reminding       = job{verb: "send a reminder"}
	erasing         = job{verb: "erase a server"}
)

func editing(id storage.EditID) job { return job{"edit a post", id} }

// A retry is the state of a job whose last try failed. Its times are real.
type retry struct {
	failed, next time.Time
	backoff      time.Duration
}

// try does a job's work unless the job is waiting out a failure, and reports whether the work succeeded.
func (s *server) try(j job, work func() error) bool {
	if s.mustWait(j) {
		s.comeBack(s.retries[j].next)
		return false
	}
	err := work()
	s.noteOutcome(j, err)
	return err == nil
}

func (s *server) mustWait(j job) bool { return time.Now().Before(s.retries[j].next) }

// noteOutcome ends a job's backoff after a success. After a failure it logs the error and plans the retry.
func (s *server) noteOutcome(j job, err error) {
	if err == nil {
		delete(s.retries, j)
		return
	}
	backoff := min(max(2*s.retries[j].backoff, firstRetry), lastRetry)
	now, wait := time.Now(), max(backoff, discord.RetryAfter(err))
	s.retries[j] = retry{failed: now, next: now.Add(wait), backoff: backoff}
	s.comeBack(now.Add(wait))
	s.Log.Warn("cannot "+j.verb, "retry_in", wait.String(), "error", err)
}

// retryAfter shortens the wait that follows a job's last failure.
func (s *server) retryAfter(j job, wait time.Duration) {
	if r, ok := s.retries[j]; ok && r.failed.Add(wait).Before(r.next) {
		r.next = r.failed.Add(wait)
		s.retries[j] = r
	}
}

// unlessHopeless returns an error about an existing message if another try may succeed. Otherwise it logs the consequence.
func (s *server) unlessHopeless(err error, consequence string) error {
	if view.FaultOf(err) != "" || errors.Is(err, discord.ErrNoMessage) || errors.Is(err, discord.ErrInvalid) || errors.Is(err, discord.ErrThreadLimit) {
		s.Log.Warn(consequence, "error", err)
		return nil
	}
	return err
}
