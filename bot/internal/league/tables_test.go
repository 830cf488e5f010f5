package league

import (
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"clonedrive/storage"
)

func declared(bucket string) bool {
	return slices.ContainsFunc(tables(), func(t table) bool { return slices.Contains(t.buckets, bucket) })
}

// undeclared lists the buckets in a file that no table declares. Every rig ends with it.
func undeclared(path string) (buckets []string) {
	file := must(bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true}))
	check(file.View(func(tx *bolt.Tx) error {
		servers := tx.Bucket([]byte("servers"))
		return servers.ForEachBucket(func(guild []byte) error {
			return servers.Bucket(guild).ForEachBucket(func(name []byte) error {
				if !declared(string(name)) {
					buckets = append(buckets, string(name))
				}
				return nil
			})
		})
	}))
	check(file.Close())
	return buckets
}

func TestEveryTableIsCheckedExportedAndForgotten(t *testing.T) {
	for _, table := range tables() {
		if table.check == nil || table.export == nil || table.forget == nil {
			t.Errorf("the table %s does not say how it is checked, exported and forgotten", table.buckets)
		}
	}
	found := 0
	for method, open := range reflect.ValueOf(&storage.Tx{}).Methods() {
		if kind := open.Type(); kind.NumIn() == 0 && kind.NumOut() == 1 && strings.Contains(kind.Out(0).Name(), "Table[") {
			found++
			if name := open.Call(nil)[0].FieldByName("name").String(); !declared(name) {
				t.Errorf("the table %q, of Tx.%s, is not declared", name, method.Name)
			}
		}
	}
	if found == 0 {
		t.Error("no table of package storage was found")
	}
}

func TestATableThatIsNotDeclaredIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "league.db")
	db := must(storage.Open(path))
	check(db.Update(guild, func(tx *storage.Tx) error {
		storage.TableIn(tx, "trophies", func(k string) []byte { return []byte(k) }, strings.ToLower).Put("Cup")
		return nil
	}))
	check(db.Close())
	equal(t, "undeclared", undeclared(path), []string{"trophies"})
}

func TestEveryTableOfRecordsIsReadByVerify(t *testing.T) {
	for _, table := range tables() {
		if slices.Equal(table.buckets, standingsTables) {
			continue // the standings are no records
		}
		r := played(t)
		check(r.db.Update(guild, func(tx *storage.Tx) error {
			// The settings are read by their key, which is their table's name.
			storage.TableIn(tx, table.buckets[0], func(float64) []byte { return []byte(table.buckets[0]) }, math.Abs).Put(0.5)
			return nil
		}))
		r.finds("of " + table.buckets[0] + " is damaged")
	}
}
