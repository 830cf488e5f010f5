package pool

import (
	"slices"
	"sync"
)

// Shared keeps the latest few answers of a slow job whose answer is the same for everybody. It is safe for concurrent use.
type Shared[K comparable, V any] struct{ *answerCache[K, V] }

type answerCache[K comparable, V any] struct {
	size int

	mu      sync.Mutex
	answers []*answer[K, V] // The answer that was asked for last is at the end.
}

type answer[K comparable, V any] struct {
	key K
	get func() (V, error)
}

// NewShared returns a Shared that keeps so many answers, which must be at least one.
func NewShared[K comparable, V any](size int) Shared[K, V] {
	return Shared[K, V]{&answerCache[K, V]{size: size}}
}

// Get returns the answer for a key, which the caller must not change. The first to ask works it out, and
// the others wait for that without a place in the pool. A failure is not kept.
func (s Shared[K, V]) Get(key K, work func() (V, error)) (V, error) {
	own := &answer[K, V]{key, sync.OnceValues(work)}
	found := s.findOrAdd(own)
	v, err := found.get()
	switch {
	case err == nil:
		return v, nil
	case found != own:
		return work() // The first may have been turned away for a reason of their own.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = slices.DeleteFunc(s.answers, func(a *answer[K, V]) bool { return a == own })
	return v, err
}

func (s *answerCache[K, V]) findOrAdd(a *answer[K, V]) *answer[K, V] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.answers, func(old *answer[K, V]) bool { return old.key == a.key }); i >= 0 {
		a = s.answers[i]
		s.answers = slices.Delete(s.answers, i, i+1)
	} else if len(s.answers) == s.size {
		s.answers = slices.Delete(s.answers, 0, 1)
	}
	s.answers = append(s.answers, a)
	return a
}
