package storage

import (
	"bytes"
	"sync/atomic"
)

// A memo remembers the last record that was decoded. Every action reads its server and the
// open day, and in a rush they are the same each time. A nil memo remembers nothing.
type memo[V any] struct{ last atomic.Pointer[decoded[V]] }

type memos struct {
	day    memo[Day]
	server memo[Server]
}

type decoded[V any] struct {
	data   []byte
	record V
}

func (m *memo[V]) recall(data []byte) (record V, ok bool) {
	if m != nil {
		if last := m.last.Load(); last != nil && bytes.Equal(last.data, data) {
			return last.record, true
		}
	}
	return record, false
}

func (m *memo[V]) keep(data []byte, record V) {
	if m != nil {
		m.last.Store(&decoded[V]{bytes.Clone(data), record})
	}
}
