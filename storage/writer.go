package storage

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

// ErrNotSaved wraps the failure of a commit, as on a full or read-only disk.
var ErrNotSaved = errors.New("not saved")

// maxGroup bounds the actions in one commit, which holds every page that they change in memory.
const maxGroup = 128

// Update runs action on one server's records, and on the players' own, atomically, and returns once its
// changes are on disk. If action fails, none of them is kept.
//
// Actions that arrive during a commit share the next one, so a rush pays for few
// syncs and a lone writer waits for nobody. When one of them fails the others
// run again: an action must set what it reports afresh on every run, and must
// not wait on anything.
func (db *DB) Update(guild GuildID, action func(*Tx) error) error {
	if db.writer == nil {
		return fmt.Errorf("%w: the database is open for reading only", ErrNotSaved)
	}
	return db.writer.do(&job{guild: guild, action: action, done: make(chan struct{})})
}

// alone has the writer run a chore between two commits.
func (db *DB) alone(chore func() error) error {
	if db.writer == nil {
		return fmt.Errorf("%w: the database is open for reading only", ErrNotSaved)
	}
	return db.writer.do(&job{chore: chore, done: make(chan struct{})})
}

type job struct {
	guild  GuildID
	action func(*Tx) error
	chore  func() error // A chore takes the place of an action, and works on the file itself between commits.
	err    error
	done   chan struct{}
}

// A writer is the one goroutine that changes the file.
type writer struct {
	db      *DB
	jobs    chan *job
	stopped chan struct{}

	path  string // The database was opened at this path.
	place string // This is where the file is now.
	size  int64  // This is the size of the file, which never shrinks.
	txid  int    // This is the number of the last commit, or 0 if that is not known.

	shelter     atomic.Pointer[Shelter]
	tried       time.Time // The shelter last failed at this time.
	unsheltered error     // This is why the shelter last failed.
	closing     sync.WaitGroup

	failure                    atomic.Pointer[error] // This is the error of the latest commit.
	commits, actions, failures atomic.Uint64

	mu     sync.RWMutex // A sender on jobs holds mu for reading.
	closed bool
}

func startWriter(db *DB) *writer {
	w := &writer{db: db, path: db.bolt.Path(), place: db.bolt.Path(), txid: db.txid(), jobs: make(chan *job, maxGroup), stopped: make(chan struct{})}
	go w.run()
	return w
}

func (w *writer) do(j *job) error {
	w.mu.RLock()
	if w.closed {
		w.mu.RUnlock()
		return fmt.Errorf("%w: the database is closed", ErrNotSaved)
	}
	w.jobs <- j
	w.mu.RUnlock()
	<-j.done
	return j.err
}

func (w *writer) stop() {
	w.mu.Lock()
	if !w.closed {
		w.closed = true
		close(w.jobs)
	}
	w.mu.Unlock()
	<-w.stopped
}

func (w *writer) run() {
	defer close(w.stopped)
	defer w.closing.Wait()
	defer w.secure() //nolint:errcheck // This is the last chance for a file that has just been removed.
	for first := range w.jobs {
		group := []*job{first}
		for len(group) < maxGroup && len(w.jobs) > 0 {
			group = append(group, <-w.jobs)
		}
		w.work(group)
		for _, j := range group {
			close(j.done)
		}
	}
}

func (w *writer) work(group []*job) {
	if err := w.secure(); err != nil {
		w.failure.Store(&err)
		for _, j := range group {
			j.err = fmt.Errorf("%w: %w", ErrNotSaved, err)
		}
		return
	}
	if last := w.failure.Load(); last != nil && (errors.Is(*last, errMoved) || errors.Is(*last, errOverwritten)) {
		w.failure.Store(nil)
	}
	var actions []*job
	for _, j := range group {
		if j.chore != nil {
			j.err = guard(j.chore)
		} else {
			actions = append(actions, j)
		}
	}
	for len(actions) > 0 {
		actions = w.try(actions)
	}
}

// commit runs a change outside the servers' records.
func (w *writer) commit(change func(*bolt.Tx) error) error {
	err := w.db.bolt.Update(change)
	w.txid = w.db.txid()
	return err
}

// try commits the jobs together. If one fails after writing, it commits nothing
// and returns the others, to be tried again.
func (w *writer) try(group []*job) (again []*job) {
	err := guard(func() error {
		btx, err := w.db.bolt.Begin(true)
		if err != nil {
			return err
		}
		defer btx.Rollback() //nolint:errcheck // It fails only after the commit.
		t := begin(btx, &w.db.flaws)
		for i, j := range group {
			before := t.writes
			j.err = t.run(j.guild, j.action)
			if j.err != nil && t.writes > before {
				again = slices.Delete(group, i, i+1)
				return nil
			}
		}
		if t.writes == 0 {
			return nil
		}
		txid := btx.ID()
		w.txid = 0 // A commit that fails may or may not have reached the file.
		if err := btx.Commit(); err != nil {
			return err
		}
		w.txid = txid
		w.failure.Store(nil)
		w.commits.Add(1)
		w.actions.Add(uint64(len(group)))
		return nil
	})
	if err != nil {
		w.failure.Store(new(fmt.Errorf("the last write failed: %w", bareError(err))))
		w.failures.Add(1)
		for _, j := range group {
			j.err = fmt.Errorf("%w: %w", ErrNotSaved, err)
		}
	}
	return again
}
