package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// Traits are what the code that serves all tables has to know of one.
type Traits uint8

// The traits. A table has several, or none.
const (
	// Fact is a table with none of the traits. Nothing can replace one of its records.
	Fact Traits = 0
	// Derived tables follow from the others, so a repair leaves them out and makes them again.
	Derived Traits = 1 << iota
	// Spare tables can do without a record, so a repair drops the damaged ones.
	Spare
	// Testimony tables tell of things that a restore cannot take back, such as deletions and recaps.
	Testimony
	// Roster tables tell which players a game has.
	Roster
	// Fleeting tables are left out of a restore, which could otherwise bring back a login that was ended.
	Fleeting
)

// A declaration says what a table is, whatever the type of its records.
type declaration struct {
	name   string
	traits Traits
	// read decodes a record, and holds it to its key. It is nil if the values are not JSON.
	read func(key, data []byte) (record any, err error)
	// collect returns one player's records. It is nil unless each record belongs to the player in its key.
	collect func(*scope, PlayerID) (records any, some bool)
	// section is the name of those records in the player's export, or empty if they may not be handed out as they are.
	section string
}

// schema has every table. The declarations fill it as the program starts, and nothing changes it afterwards.
var schema []*declaration

// traitsOf takes a table that it does not know for a [Fact].
func traitsOf(table string) Traits {
	for _, d := range schema {
		if d.name == table {
			return d.traits
		}
	}
	return Fact
}

// declareBinary declares a table whose values are not JSON, and returns its name.
func declareBinary(name string, traits Traits) string {
	schema = append(schema, &declaration{name: name, traits: traits})
	return name
}

// A definition is a declaration with the types of its keys and records.
type definition[K, V any] struct {
	*declaration
	keyOf  func(V) K
	encode func(K) []byte
}

// declare declares a table whose records are stored as JSON, each under encode(keyOf(record)).
func declare[K, V any](name string, traits Traits, keyOf func(V) K, encode func(K) []byte) *definition[K, V] {
	d := &declaration{name: name, traits: traits, read: func(key, data []byte) (any, error) {
		var record V
		if err := json.Unmarshal(data, &record); err != nil {
			return nil, err
		}
		if !bytes.Equal(key, encode(keyOf(record))) {
			return nil, errors.New("it is under another record's key")
		}
		return record, nil
	}}
	schema = append(schema, d)
	return &definition[K, V]{d, keyOf, encode}
}

// declareSingle declares a table with at most one record, whose key is the table's name.
func declareSingle[V any](name string, traits Traits) *definition[string, V] {
	return declare(name, traits, func(V) string { return name }, keyText)
}

// withheld is the section of a table whose records are deleted with their player, but not exported as they are.
const withheld = ""

// ofPlayers says that each key begins with the player whose record it is. The record is deleted with them, and exported in a section.
func (d *definition[K, V]) ofPlayers(section string) *definition[K, V] {
	d.section = section
	d.collect = func(s *scope, player PlayerID) (any, bool) {
		if key, oneEach := any(player).(K); oneEach {
			return d.in(s).Get(key)
		}
		records := slices.Collect(d.byPlayer(s).Of(player).All())
		return records, len(records) > 0
	}
	return d
}

// These two are never inlined, or their callers' packages would compile the table's code after all.

//go:noinline
func (d *definition[K, V]) in(s *scope) Table[K, V] { return table[K, V]{def: d, scope: s} }

//go:noinline
func (d *definition[K, V]) byPlayer(s *scope) PlayerTable[K, V] { return table[K, V]{def: d, scope: s} }

// RecordsOf returns a player's records in all tables of players, by their sections. It has no empty section.
func (tx *Tx) RecordsOf(player PlayerID) map[string]any {
	sections := map[string]any{}
	for _, d := range schema {
		if d.section == withheld {
			continue
		}
		if records, some := d.collect(tx.scope, player); some {
			sections[d.section] = records
		}
	}
	return sections
}

// DeleteRecordsOf removes a player's records from all tables of players.
func (tx *Tx) DeleteRecordsOf(player PlayerID) {
	for _, d := range schema {
		if d.collect == nil {
			continue
		}
		for key := range tx.scan(d.name, key64(player), key64(player)) {
			tx.delete(d.name, key)
		}
	}
}

func itself[V any](v V) V { return v }
