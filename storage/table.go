package storage

import (
	"encoding/json"
	"fmt"
	"iter"

	quickjson "github.com/segmentio/encoding/json" // for reading only: it does not know omitzero
)

// A Table is a server's records of one kind, in the order of their keys.
// It is valid for the length of its [Tx].
type Table[K, V any] struct {
	tx     *Tx
	name   string
	pad    string // the bucket for [Table.Jot], if it has one
	encode func(K) []byte
	keyOf  func(V) K
	prefix []byte         // narrows the table to some of its keys
	skim   func([]byte) V // reads some fields of a record, in place of all
	memo   *memo[V]
}

// TableIn opens a table by its name, so that a program can keep records of its
// own, or wider ones, beside those of this package. Each is stored as JSON, under encode(keyOf(record)).
func TableIn[K, V any](tx *Tx, name string, encode func(K) []byte, keyOf func(V) K) Table[K, V] {
	return Table[K, V]{tx: tx, name: name, encode: encode, keyOf: keyOf}
}

// A PlayerTable is a Table whose keys begin with a player.
type PlayerTable[K, V any] struct{ Table[K, V] }

// Of narrows the table to one player's records.
func (t PlayerTable[K, V]) Of(player PlayerID) Table[K, V] {
	t.prefix = key64(player)
	return t.Table
}

// Has reports whether there is a record with key k, without reading it.
func (t Table[K, V]) Has(k K) bool { return t.find(t.encode(k)) != nil }

// Get returns the record with key k, or the zero record and false.
func (t Table[K, V]) Get(k K) (V, bool) {
	key := t.encode(k)
	return t.decode(key, t.find(key))
}

// Put stores v under the key that its fields give.
func (t Table[K, V]) Put(v V) {
	if data, err := json.Marshal(v); t.tx.ok(err) {
		key := t.encode(t.keyOf(v))
		if t.jot(key) != nil {
			t.name = t.pad
		}
		t.tx.put(t.name, key, data)
	}
}

// Delete removes the record with key k, if there is one.
func (t Table[K, V]) Delete(k K) { t.delete(t.encode(k)) }

func (t Table[K, V]) delete(key []byte) {
	if t.pad != "" {
		t.tx.delete(t.pad, key)
	}
	t.tx.delete(t.name, key)
}

// Trim removes all but the last keep records.
func (t Table[K, V]) Trim(keep int) {
	surplus := t.Len() - keep
	for k := range t.forward(t.prefix) {
		if surplus--; surplus < 0 {
			return
		}
		t.delete(k)
	}
}

// All yields the records in order. The table may be changed meanwhile.
func (t Table[K, V]) All() iter.Seq[V] { return t.decoded(t.forward(t.prefix)) }

// After is All for the records whose keys are greater than k.
func (t Table[K, V]) After(k K) iter.Seq[V] { return t.decoded(t.forward(keyAfter(t.encode(k)))) }

func (t Table[K, V]) decoded(pairs iter.Seq2[[]byte, []byte]) iter.Seq[V] {
	return func(yield func(V) bool) {
		for k, data := range pairs {
			if v, ok := t.decode(k, data); !ok || !yield(v) {
				return
			}
		}
	}
}

// Backward yields the records last first. The table must not be changed meanwhile.
func (t Table[K, V]) Backward() iter.Seq[V] { return t.decoded(t.backward()) }

// First returns the record with the lowest key.
func (t Table[K, V]) First() (V, bool) { return first(t.All()) }

// Last returns the record with the highest key.
func (t Table[K, V]) Last() (V, bool) { return first(t.Backward()) }

// Len counts the records, without reading them.
func (t Table[K, V]) Len() int {
	n := 0
	for range t.forward(t.prefix) {
		n++
	}
	return n
}

func first[V any](records iter.Seq[V]) (v V, ok bool) {
	for v = range records {
		return v, true
	}
	return v, false
}

func (t Table[K, V]) decode(key, data []byte) (v V, ok bool) {
	if data == nil {
		return v, false
	}
	if t.skim != nil {
		return t.skim(data), true
	}
	if v, ok = t.memo.recall(data); ok {
		return v, true
	}
	return t.unmarshal(key, data)
}

// unmarshal is apart from decode because its record goes to the heap.
func (t Table[K, V]) unmarshal(key, data []byte) (v V, ok bool) {
	if err := quickjson.Unmarshal(data, &v); err != nil {
		return v, t.tx.ok(fmt.Errorf("server %v: record %x of %s is %w: %w", t.tx.guild, key, t.name, ErrDamaged, err))
	}
	t.memo.keep(data, v)
	return v, true
}
