package storage

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clonedrive/puzzles"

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
		_, err := surveyFile(db.original.bolt, func(_ GuildID, table string, _, _ []byte) error { records[table]++; return nil }, false)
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
	if db.original.survey.format != 1 || !bytes.Equal(readAll(t, path), data) {
		t.Errorf("the sample has format %d, or reading it changed it", db.survey.format)
	}
	// As a kill leaves it between keeping the old file and putting the new one in its place.
	must(t, errors.Join(os.Link(path, path+".format1"), os.WriteFile(path+DraftInfix+"1", data[:5000], 0o600)))
	db, err = Open(path)
	must(t, err)
	must(t, db.Close())
	if db.survey.format != currentFormat || !bytes.Equal(readAll(t, path+".format1"), data) || filesIn(t, filepath.Dir(path)) != 2 {
		t.Errorf("it opened as format %d, or its old self is not the one file beside it", db.survey.format)
	}

	records, rows := countRecords(t, path)
	if diff := cmp.Diff(map[string]int{
		"server": 2, "changes": 8, "days": 10, "outbox": 3, "edits": 13, "players": 3, "results": 12, "reminders": 3, "forgotten": 1,
		"deals": 1, "boards": 1, "reminder_pass": 1, "queue": 2, "known_drives": 13, "stock": 1, "sightings": 13, "proposals": 4, "playtests": 12,
	}, records); diff != "" {
		t.Errorf("records (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(map[Span]int{OneDay: 11, OneWeek: 4, OneMonth: 4, AllTime: 3, Streaks: 1}, rows); diff != "" {
		t.Errorf("rows of standings (-want +got):\n%s", diff)
	}
}

// countRecords reads every record of a file, and counts them by table, and the rows of its standings by span.
func countRecords(t *testing.T, path string) (map[string]int, map[Span]int) {
	records, rows := map[string]int{}, map[Span]int{}
	withFile(t, path, func(db *DB) {
		guilds, err := db.Guilds()
		must(t, err)
		for _, guild := range guilds {
			must(t, db.View(guild, func(tx *Tx) error {
				for _, table := range schema {
					if table.read == nil {
						continue
					}
					for key, stored := range tx.scan(table.name, nil, nil) {
						records[table.name]++
						_, err := table.read(key, stored)
						must(t, err)
					}
				}
				for period := range tx.Periods() {
					rows[period.Span] += len(slices.Collect(tx.Standings(period).Rows(0)))
				}
				return nil
			}))
		}
	})
	return records, rows
}

// An oldRecord is one of a sample, as its file has it.
type oldRecord struct {
	guild      GuildID
	table      string
	key, value []byte
}

func TestAMigrationLosesNoFieldOfAnyRecord(t *testing.T) {
	samples, _ := filepath.Glob("testdata/format[12]*.db.gz")
	for _, sample := range samples {
		path, _ := unpack(t, strings.TrimSuffix(filepath.Base(sample), ".gz"))
		withFile(t, path, func(db *DB) {
			var old []oldRecord
			padded := map[string]bool{}
			_, err := surveyFile(db.original.bolt, func(guild GuildID, table string, key, value []byte) error {
				id := fmt.Sprint(guild, currentName(2, table), " ", string(key))
				if !padded[id] && json.Valid(value) {
					old = append(old, oldRecord{guild, table, bytes.Clone(key), bytes.Clone(value)})
				}
				padded[id] = strings.HasSuffix(table, "pad")
				return nil
			}, false)
			must(t, err)
			for _, r := range old {
				must(t, db.View(r.guild, func(tx *Tx) error { readWithoutLoss(t, r.value, r.migrated(tx)); return nil }))
			}
		})
	}
	if len(samples) < 4 {
		t.Errorf("found only the samples %v", samples)
	}
}

// migrated finds what has become of the record, with the fields that went elsewhere.
func (r oldRecord) migrated(tx *Tx) any {
	name, key := currentName(2, r.table), r.key
	switch r.table {
	case "server", "options":
		pass, _ := tx.Reminders().Pass().Get()
		return struct {
			Server
			oldServer
		}{tx.Server(), oldServer{pass.Due}}
	case "days", "footnotes":
		day, _ := tx.Days().Get(DayNumber(binary.BigEndian.Uint32(key[len(key)-4:])))
		return struct {
			Day
			Of    DayNumber `json:"day"`
			Noted bool      `json:"noted"`
		}{day, day.Number, true}
	case "stock":
		stocked, _ := tx.Stock().Get(Recipe{Level: puzzles.Level(key[0])})
		return stocked.Puzzle
	case "previewed", "recount", "reminding":
		key = []byte(name)
	}
	record, _ := schema[slices.IndexFunc(schema, func(d *declaration) bool { return d.name == name })].read(key, tx.get(name, key))
	return record
}

func TestAnUpgradeCountsThePadsInEveryStanding(t *testing.T) {
	path, _ := unpack(t, "format2-pads.db")
	db, err := Open(path)
	must(t, err)
	const ada, bob, cy, dee, eve, fay = 11, 12, 13, 14, 15, 16
	total := []Standing{{ada, 292, 1}, {bob, 290, 2}, {dee, 225, 3}, {cy, 200, 4}, {eve, 100, 5}}
	today := []Standing{{eve, 100, 1}, {ada, 92, 2}, {bob, 90, 3}, {dee, 25, 4}}
	must(t, db.View(4, func(tx *Tx) error {
		monday := uint32(tx.LatestDay().Date) // the fourth of its month
		for period, want := range map[Period][]Standing{
			{OneDay, 3}: today, {OneWeek, monday}: today, {OneMonth, monday - 3}: total, {AllTime, 0}: total, {OneEvent, 1}: total,
			{Streaks, 0}: {{ada, 3, 1}, {bob, 3, 1}, {dee, 3, 1}, {cy, 2, 4}, {eve, 1, 5}},
		} {
			if diff := cmp.Diff(want, slices.Collect(tx.Standings(period).Rows(0))); diff != "" {
				t.Errorf("the standings %v (-want +got):\n%s", period, diff)
			}
		}
		for player, want := range map[PlayerID][]int{dee: {100, 100, 25}, cy: {100, 100}} {
			if _, got := tx.Standings(Period{OneMonth, monday - 3}).Parts(player); !slices.Equal(got, want) {
				t.Errorf("the month of player %v has the parts %v, want %v", player, got, want)
			}
		}
		if diff := cmp.Diff([]Progress{{Player: cy}, {Player: fay}}, slices.Collect(tx.Progress().All())); diff != "" {
			t.Errorf("those with unsent wins (-want +got):\n%s", diff)
		}
		return nil
	}))
	must(t, db.Close())
}

func TestADamagedServerKeepsNoOtherFromAnUpgrade(t *testing.T) {
	path, data := unpack(t, "format2-pads.db")
	must(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(`"points":92`), []byte(`"points":93`)), 0o600))
	db, err := Open(path)
	must(t, err)
	if health := fmt.Sprint(db.Health()); !slices.Equal(db.Damaged(), []GuildID{4}) || !strings.Contains(health, "damaged in results") {
		t.Errorf("got damage in %v and the health %s, want it in the results of server 4", db.Damaged(), health)
	}
	must(t, db.Close())
}

// readWithoutLoss requires a record to write every stored field back as it was. It may have gained others.
func readWithoutLoss(t *testing.T, stored []byte, record any) {
	t.Helper()
	written, err := json.Marshal(record)
	must(t, err)
	var want, got any
	must(t, json.Unmarshal(stored, &want))
	must(t, json.Unmarshal(written, &got))
	if fields, ok := want.(map[string]any); ok { // nothing reads these any more
		delete(fields, "request")
		delete(fields, "batches")
	}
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
