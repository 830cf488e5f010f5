package storage

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// unpack returns the path of a copy of a sample, and its bytes. A sample is a promise to every host
// with a file of its format: never make it again. Package bot has their making, and plays on from them.
func unpack(t *testing.T, name string) (path string, data []byte) {
	t.Helper()
	unpacking, err := gzip.NewReader(bytes.NewReader(readAll(t, "testdata/"+name+".gz")))
	must(t, err)
	data, err = io.ReadAll(unpacking)
	must(t, err)
	path = filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path, data
}

func TestFormat2OpensWhole(t *testing.T) {
	path, _ := unpack(t, "format2.db")
	withFile(t, path, func(db *DB) {
		records := map[string]int{}
		_, err := surveyFile(db.bolt, func(_ GuildID, table string, _, _ []byte) error { records[table]++; return nil }, false)
		must(t, errors.Join(err, db.Health()))
		if diff := cmp.Diff(map[string]int{
			"attempts": 2, "bands": 29, "boards": 1, "bouts": 4, "cards": 5, "changes": 17, "climbers": 1, "climbs": 2, "corrections": 1,
			"counters": 3, "counts": 33, "days": 14, "deadlines": 2, "deals": 1, "duelcards": 1, "duels": 2, "edits": 16, "errands": 3,
			"events": 1, "footnotes": 4, "forgotten": 1, "gaps": 1, "handled": 1, "known": 22, "laurels": 2, "meetings": 1, "options": 1,
			"outbox": 3, "playerpad": 3, "players": 6, "playtests": 13, "preferences": 1, "previewed": 1, "proposals": 5, "queue": 5, "recount": 1, "reminders": 15,
			"reminding": 1, "resultpad": 3, "results": 21, "rivalries": 2, "rows": 44, "rulings": 2, "sabotages": 1, "scores": 44, "server": 3, "shelves": 2,
			"shown": 7, "sightings": 15, "stock": 2, "styled": 1, "threads": 3, "veiled": 1,
		}, records); diff != "" {
			t.Errorf("records (-want +got):\n%s", diff)
		}
	})
}

func TestFormat1OpensWhole(t *testing.T) {
	path, data := unpack(t, "format1.db")
	db, err := OpenReadOnly(path)
	must(t, err)
	must(t, db.Close())
	if db.survey.format != 1 || !bytes.Equal(readAll(t, path), data) {
		t.Errorf("the sample has format %d, or reading it changed it", db.survey.format)
	}
	// As a kill leaves it between keeping the old file and putting the new one in its place.
	must(t, errors.Join(os.Link(path, path+".format1"), os.WriteFile(path+DraftInfix+"1", data[:5000], 0o600)))
	db, err = Open(path)
	must(t, err)
	must(t, db.Close())
	if db.survey.format != 2 || !bytes.Equal(readAll(t, path+".format1"), data) || filesIn(t, filepath.Dir(path)) != 2 {
		t.Errorf("it opened as format %d, or its old self is not the one file beside it", db.survey.format)
	}

	records, rows := map[string]int{}, map[Span]int{}
	withFile(t, path, func(db *DB) {
		guilds, err := db.Guilds()
		must(t, err)
		for _, guild := range guilds {
			must(t, db.View(guild, func(tx *Tx) error {
				for _, table := range tx.tables() {
					for key, stored := range table.forward(nil) {
						records[table.bucketName()]++
						record, err := table.read(key, stored)
						must(t, err)
						readWithoutLoss(t, stored, record)
					}
				}
				for period := range tx.Periods() {
					rows[period.Span] += len(slices.Collect(tx.Standings(period).Rows(0)))
				}
				return nil
			}))
		}
	})
	if diff := cmp.Diff(map[string]int{
		"server": 2, "changes": 8, "days": 10, "outbox": 3, "edits": 13, "players": 3, "results": 12, "reminders": 3, "forgotten": 1,
		"deals": 1, "boards": 1, "queue": 2, "known": 13, "stock": 1, "sightings": 13, "proposals": 4, "playtests": 12,
	}, records); diff != "" {
		t.Errorf("records (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(map[Span]int{OneDay: 11, OneWeek: 4, OneMonth: 4, AllTime: 3, Streaks: 1}, rows); diff != "" {
		t.Errorf("rows of standings (-want +got):\n%s", diff)
	}
}

// readWithoutLoss requires a record to write every stored field back as it was. It may have gained others.
func readWithoutLoss(t *testing.T, stored []byte, record any) {
	t.Helper()
	written, err := json.Marshal(record)
	must(t, err)
	var want, got any
	must(t, json.Unmarshal(stored, &want))
	must(t, json.Unmarshal(written, &got))
	dropGained(want, got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%T changed on being read (-stored +written):\n%s", record, diff)
	}
}

func dropGained(stored, written any) {
	old, _ := stored.(map[string]any)
	fields, _ := written.(map[string]any)
	for name, value := range fields {
		if before, ok := old[name]; ok {
			dropGained(before, value)
		} else {
			delete(fields, name)
		}
	}
}
