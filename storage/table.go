package storage

import (
	"encoding/json"
	"fmt"
	"iter"
)

// A Table is a server's records of one kind, in the order of their keys.
// It is valid for the length of its [Tx].
type Table[K, V any] struct {
	def    *definition[K, V]
	scope  *scope
	prefix []byte // narrows the table to some of its keys
}

// A PlayerTable is a Table whose keys begin with a player.
type PlayerTable[K, V any] struct{ Table[K, V] }

// Of narrows the table to one player's records.
func (t PlayerTable[K, V]) Of(player PlayerID) Table[K, V] {
	t.prefix = key64(player)
	return t.Table
}

// A Single is a table with at most one record.
type Single[V any] struct{ table Table[string, V] }

// Get returns the record, or the zero record and false.
func (s Single[V]) Get() (V, bool) { return s.table.Get(s.table.def.name) }

// Put stores the record.
func (s Single[V]) Put(v V) { s.table.Put(v) }

// Delete removes the record, if there is one.
func (s Single[V]) Delete() { s.table.Delete(s.table.def.name) }

// Has reports whether there is a record with key k, without reading it.
func (t Table[K, V]) Has(k K) bool { return t.scope.get(t.def.name, t.def.encode(k)) != nil }

// Get returns the record with key k, or the zero record and false.
func (t Table[K, V]) Get(k K) (v V, ok bool) {
	key := t.def.encode(k)
	if data := t.scope.get(t.def.name, key); data != nil {
		return t.decode(key, data)
	}
	return v, false
}

// Put stores v under the key that its fields give.
func (t Table[K, V]) Put(v V) {
	data, err := json.Marshal(v)
	if t.scope.ok(err) {
		t.scope.put(t.def.name, t.def.encode(t.def.keyOf(v)), data)
	}
}

// Delete removes the record with key k, if there is one.
func (t Table[K, V]) Delete(k K) { t.scope.delete(t.def.name, t.def.encode(k)) }

// Trim removes all but the last keep records.
func (t Table[K, V]) Trim(keep int) {
	surplus := t.Len() - keep
	for key := range t.from(t.prefix) {
		if surplus <= 0 {
			return
		}
		t.scope.delete(t.def.name, key)
		surplus--
	}
}

// All yields the records in order. The table may be changed meanwhile.
func (t Table[K, V]) All() iter.Seq[V] { return t.decoded(t.from(t.prefix)) }

// After is All for the records whose keys are greater than k.
func (t Table[K, V]) After(k K) iter.Seq[V] { return t.decoded(t.from(keyAfter(t.def.encode(k)))) }

// Backward yields the records last first. The table must not be changed meanwhile.
func (t Table[K, V]) Backward() iter.Seq[V] { return t.decoded(t.scope.scanBack(t.def.name, t.prefix)) }

// First returns the record with the lowest key.
func (t Table[K, V]) First() (V, bool) { return first(t.All()) }

// Last returns the record with the highest key.
func (t Table[K, V]) Last() (V, bool) { return first(t.Backward()) }

// Len counts the records, without reading them.
func (t Table[K, V]) Len() int {
	n := 0
	for range t.from(t.prefix) {
		n++
	}
	return n
}

// Empty reports whether there is no record, without reading any.
func (t Table[K, V]) Empty() bool {
	for range t.from(t.prefix) {
		return false
	}
	return true
}

func (t Table[K, V]) from(key []byte) iter.Seq2[[]byte, []byte] {
	return t.scope.scan(t.def.name, t.prefix, key)
}

func (t Table[K, V]) decoded(pairs iter.Seq2[[]byte, []byte]) iter.Seq[V] {
	return func(yield func(V) bool) {
		for k, data := range pairs {
			if v, ok := t.decode(k, data); !ok || !yield(v) {
				return
			}
		}
	}
}

func (t Table[K, V]) decode(key, data []byte) (v V, ok bool) {
	if err := json.Unmarshal(data, &v); err != nil {
		t.scope.fail(fmt.Errorf("%s: record %x of %s is %w: %w", t.scope.guild.describe(), key, t.def.name, ErrDamaged, err))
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
