package storage

import (
	"encoding/json"
	"fmt"
	"iter"
)

// A Table is a server's records of one kind, in the order of their keys. It is valid for the length of its [Tx].
//
// It is an interface so that its code is compiled in this package alone. Go compiles the methods of a generic
// struct again for each kind of record in each package that can reach it, which took minutes.
type Table[K, V any] interface {
	// Has reports whether there is a record with key k, without reading it.
	Has(k K) bool
	// Get returns the record with key k, or the zero record and false.
	Get(k K) (V, bool)
	// Put stores v under the key that its fields give.
	Put(v V)
	// Delete removes the record with key k, if there is one.
	Delete(k K)
	// Trim removes all but the last keep records.
	Trim(keep int)
	// All yields the records in order. The table may be changed meanwhile.
	All() iter.Seq[V]
	// After is All for the records whose keys are greater than k.
	After(k K) iter.Seq[V]
	// Backward yields the records last first. The table must not be changed meanwhile.
	Backward() iter.Seq[V]
	// First returns the record with the lowest key.
	First() (V, bool)
	// Last returns the record with the highest key.
	Last() (V, bool)
	// Len counts the records, without reading them.
	Len() int
	// Empty reports whether there is no record, without reading any.
	Empty() bool
}

// A PlayerTable is a Table whose keys begin with a player.
type PlayerTable[K, V any] interface {
	Table[K, V]
	// Of narrows the table to one player's records.
	Of(PlayerID) Table[K, V]
}

// A Single is a table with at most one record.
type Single[V any] struct {
	table Table[string, V]
	key   string
}

// Get returns the record, or the zero record and false.
func (s Single[V]) Get() (V, bool) { return s.table.Get(s.key) }

// Put stores the record.
func (s Single[V]) Put(v V) { s.table.Put(v) }

// Delete removes the record, if there is one.
func (s Single[V]) Delete() { s.table.Delete(s.key) }

type table[K, V any] struct {
	def    *definition[K, V]
	scope  *scope
	prefix []byte // The prefix narrows the table to some of its keys.
}

func (t table[K, V]) Of(player PlayerID) Table[K, V] {
	t.prefix = key64(player)
	return t
}

func (t table[K, V]) Has(k K) bool { return t.scope.get(t.def.name, t.def.encode(k)) != nil }

func (t table[K, V]) Get(k K) (v V, ok bool) {
	key := t.def.encode(k)
	if data := t.scope.get(t.def.name, key); data != nil {
		return t.decode(key, data)
	}
	return v, false
}

func (t table[K, V]) Put(v V) {
	data, err := json.Marshal(v)
	if t.scope.ok(err) {
		key := t.def.encode(t.def.keyOf(v))
		t.scope.put(t.def.name, key, data)
		t.scope.noteWrite(t.def.declaration, key)
	}
}

func (t table[K, V]) Delete(k K) { t.scope.delete(t.def.name, t.def.encode(k)) }

func (t table[K, V]) Trim(keep int) {
	surplus := t.Len() - keep
	for key := range t.from(t.prefix) {
		if surplus <= 0 {
			return
		}
		t.scope.delete(t.def.name, key)
		surplus--
	}
}

func (t table[K, V]) All() iter.Seq[V] { return t.decoded(t.from(t.prefix)) }

func (t table[K, V]) After(k K) iter.Seq[V] { return t.decoded(t.from(keyAfter(t.def.encode(k)))) }

func (t table[K, V]) Backward() iter.Seq[V] { return t.decoded(t.scope.scanBack(t.def.name, t.prefix)) }

func (t table[K, V]) First() (V, bool) { return first(t.All()) }

func (t table[K, V]) Last() (V, bool) { return first(t.Backward()) }

func (t table[K, V]) Len() int {
	n := 0
	for range t.from(t.prefix) {
		n++
	}
	return n
}

func (t table[K, V]) Empty() bool {
	for range t.from(t.prefix) {
		return false
	}
	return true
}

func (t table[K, V]) from(key []byte) iter.Seq2[[]byte, []byte] {
	return t.scope.scan(t.def.name, t.prefix, key)
}

func (t table[K, V]) decoded(pairs iter.Seq2[[]byte, []byte]) iter.Seq[V] {
	return func(yield func(V) bool) {
		for k, data := range pairs {
			if v, ok := t.decode(k, data); !ok || !yield(v) {
				return
			}
		}
	}
}

func (t table[K, V]) decode(key, data []byte) (v V, ok bool) {
	if err := json.Unmarshal(data, &v); err != nil {
		t.scope.fail(fmt.Errorf("%s: record %x of %s is %w: %w", t.scope.guild.Describe(), key, t.def.name, ErrDamaged, err))
		return v, false
	}
	return v, true
}

func first[V any](records iter.Seq[V]) (v V, ok bool) {
	for v = range records {
		return v, true
	}
	return v, false
}
