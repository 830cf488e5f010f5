package pool

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Shared keeps the latest answers of a slow job whose answer is the same for everybody. It is safe for concurrent use.
type Shared[K comparable, V any] struct {
	answers *lru.Cache[K, func() (V, error)]
}

// NewShared returns a Shared that keeps so many answers, which must be at least one.
func NewShared[K comparable, V any](size int) Shared[K, V] {
	answers, _ := lru.New[K, func() (V, error)](size) // fails only for no size
	return Shared[K, V]{answers}
}

// Get returns the answer for a key, which the caller must not change. The first to ask works it out, and
// the others wait for that without a place in the pool. A failure is not kept.
func (s Shared[K, V]) Get(key K, work func() (V, error)) (V, error) {
	answer := sync.OnceValues(work)
	earlier, asked, _ := s.answers.PeekOrAdd(key, answer)
	if !asked {
		v, err := answer()
		if err != nil {
			s.answers.Remove(key)
		}
		return v, err
	}
	s.answers.Get(key) // marks it as recently used
	if v, err := earlier(); err == nil {
		return v, nil
	}
	return work() // The first may have been turned away for a reason of their own.
}
