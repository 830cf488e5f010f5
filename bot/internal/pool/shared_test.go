package pool

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestASharedAnswerIsWorkedOutOnceAndAFailureIsNotKept(t *testing.T) {
	shared := NewShared[string, int](2)
	if _, err := shared.Get("day", func() (int, error) { return 0, ErrBusy }); !errors.Is(err, ErrBusy) {
		t.Fatalf("got %v; want the job's error", err)
	}
	var jobs atomic.Int64
	var all sync.WaitGroup
	for range 30 {
		all.Go(func() {
			if got, err := shared.Get("day", func() (int, error) { jobs.Add(1); return 7, nil }); got != 7 || err != nil {
				t.Errorf("got %d, %v; want 7", got, err)
			}
		})
	}
	all.Wait()
	if jobs.Load() != 1 {
		t.Errorf("30 askers ran %d jobs; want 1", jobs.Load())
	}
}

func TestTheAnswerThatWasAskedForLongestAgoMakesRoom(t *testing.T) {
	shared, worked := NewShared[rune, int](2), ""
	for _, key := range "abacab" {
		_, _ = shared.Get(key, func() (int, error) { worked += string(key); return 0, nil })
	}
	if worked != "abcb" {
		t.Errorf("worked out %q; want abcb", worked)
	}
}
