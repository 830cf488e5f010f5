package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strconv"
)

// A Salvage is the whole records of some tables of a file, whatever else is damaged there.
type Salvage struct {
	*DB
	// Incomplete has the servers that have lost some records of those tables.
	Incomplete map[GuildID]bool
	folder     string
}

// ErrUnreadable means that nothing can be salvaged from a file, or that there is none.
var ErrUnreadable = errors.New("it cannot be read")

// OpenSalvage copies the tables that have a trait from the database at path to a temporary file beside the path near, and opens that for reading.
func OpenSalvage(ctx context.Context, path, near string, trait Traits) (_ *Salvage, err error) {
	source, err := inspect(path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	defer source.Close() //nolint:errcheck // only read
	s := &Salvage{Incomplete: map[GuildID]bool{}}
	for _, f := range source.survey.flaws {
		if f.table == "" || traitsOf(f.table)&trait != 0 {
			s.Incomplete[f.guild] = true
		}
	}
	s.folder, err = os.MkdirTemp(filepath.Dir(near), filepath.Base(near)+DraftInfix)
	if err != nil {
		return nil, err
	}
	path = filepath.Join(s.folder, "salvage")
	err = os.WriteFile(path, nil, 0o600)
	if err == nil {
		err = rewrite{takes: func(_ GuildID, table string) bool { return traitsOf(table)&trait != 0 }, flaws: overlookFlaws}.run(ctx, source, path)
	}
	if err == nil {
		s.DB, err = inspect(path)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.folder))
	}
	return s, nil
}

// Close removes the temporary file.
func (s *Salvage) Close() error { return errors.Join(s.DB.Close(), os.RemoveAll(s.folder)) }

// PossiblePlayers yields, once each, every number in a server's records that could be a player's id: the start of
// each key, and each number in each value. It finds who a hash stands for, whichever table names them.
func (tx *Tx) PossiblePlayers() iter.Seq[PlayerID] {
	return func(yield func(PlayerID) bool) {
		if tx.root == nil {
			return
		}
		seen := map[PlayerID]bool{0: true}
		tables := tx.root.Cursor()
		for table, _ := tables.First(); table != nil; table, _ = tables.Next() {
			for key, value := range tx.scan(string(table), nil, nil) {
				for _, id := range numbersIn(key, value) {
					if !seen[id] && !yield(id) {
						return
					}
					seen[id] = true
				}
			}
		}
	}
}

func numbersIn(key, value []byte) (numbers []PlayerID) {
	if len(key) >= 8 {
		numbers = append(numbers, PlayerID(binary.BigEndian.Uint64(key)))
	}
	for digits := range bytes.FieldsFuncSeq(value, func(r rune) bool { return r < '0' || r > '9' }) {
		if n, err := strconv.ParseUint(string(digits), 10, 64); err == nil {
			numbers = append(numbers, PlayerID(n))
		}
	}
	return numbers
}
