package storage

import (
	"bytes"
	"iter"
)

// A write to a large table costs a leaf and a branch of its own, and in a rush the commit waits for those pages.
// So the tables that a win writes have a pad: a small bucket beside them, whose records stand in for the table's own.
// Every read sees through it.

// Jot is Put for a rush: the record stays on the table's pad, through any Put, until [Table.File] moves it.
// In a table without a pad it is Put.
func (t Table[K, V]) Jot(v V) {
	if t.pad != "" {
		t.name, t.pad = t.pad, ""
	}
	t.Put(v)
}

// Jotted is All for the records on the pad.
func (t Table[K, V]) Jotted() iter.Seq[V] { return t.decoded(t.tx.scan(t.pad, t.prefix, t.prefix)) }

// File moves the record with key k from the pad into the table, and reports whether it was on the pad.
// It returns the record that the table had before the jot, or the zero record.
func (t Table[K, V]) File(k K) (before V, jotted bool) {
	key := t.encode(k)
	data := t.jot(key)
	if data == nil {
		return before, false
	}
	before, _ = t.decode(key, t.tx.get(t.name, key))
	t.tx.put(t.name, key, data)
	t.tx.delete(t.pad, key)
	return before, true
}

// jot returns the stored form of a record on the pad, or nil.
func (t Table[K, V]) jot(key []byte) []byte {
	if t.pad == "" {
		return nil
	}
	return t.tx.get(t.pad, key)
}

// find returns the stored form of a record, or nil.
func (t Table[K, V]) find(key []byte) []byte {
	if data := t.jot(key); data != nil {
		return data
	}
	return t.tx.get(t.name, key)
}

// A pair is a key and the stored form of its record. The zero pair is none.
type pair struct{ key, data []byte }

// forward yields the table's pairs in order, starting at from. The caller may write meanwhile.
func (t Table[K, V]) forward(from []byte) iter.Seq2[[]byte, []byte] {
	if t.pad == "" {
		return t.tx.scan(t.name, t.prefix, from)
	}
	return func(yield func(key, data []byte) bool) {
		// A write may change the record that the merge holds ready, so it starts afresh after each.
		for next, wrote := from, true; wrote; {
			wrote = false
			writes := t.tx.writes
			for key, data := range overlay(t.tx.scan(t.name, t.prefix, next), t.jots(next), +1) {
				if !yield(key, data) {
					return
				}
				if wrote = t.tx.writes != writes; wrote {
					next = keyAfter(key)
					break
				}
			}
		}
	}
}

// backward yields the table's pairs last first. The caller must not write meanwhile.
func (t Table[K, V]) backward() iter.Seq2[[]byte, []byte] {
	if t.pad == "" {
		return t.tx.scanBack(t.name, t.prefix)
	}
	return func(yield func(key, data []byte) bool) {
		var jots []pair
		for key, data := range t.tx.scan(t.pad, t.prefix, t.prefix) {
			jots = append(jots, pair{key, data})
		}
		overlay(t.tx.scanBack(t.name, t.prefix), func() (last pair) {
			if n := len(jots) - 1; n >= 0 {
				last, jots = jots[n], jots[:n]
			}
			return last
		}, -1)(yield)
	}
}

// jots returns a function that gives the pad's pairs one by one, starting at from.
func (t Table[K, V]) jots(from []byte) func() pair {
	if len(from) == 0 {
		for range t.tx.scan(t.pad, nil, nil) {
			continue // only a whole scan notices a missing record
		}
	}
	return func() pair {
		for key, data := range t.tx.scan(t.pad, t.prefix, from) {
			from = keyAfter(key)
			return pair{key, data}
		}
		return pair{}
	}
}

// overlay merges jots into a table's own pairs, and prefers them. The keys of both rise for a direction of +1, and fall for -1.
func overlay(own iter.Seq2[[]byte, []byte], nextJot func() pair, direction int) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, data []byte) bool) {
		jot := nextJot()
		for key, data := range own {
			for ; jot.key != nil && bytes.Compare(jot.key, key) != direction; jot = nextJot() {
				if bytes.Equal(jot.key, key) {
					data = jot.data
				} else if !yield(jot.key, jot.data) {
					return
				}
			}
			if !yield(key, data) {
				return
			}
		}
		for jot.key != nil && yield(jot.key, jot.data) {
			jot = nextJot()
		}
	}
}
