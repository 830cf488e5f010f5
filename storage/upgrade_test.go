package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"
)

// largeFormat2 returns the path of a file of format 2 in which each player has won every day.
// Every tenth player's latest win is still on the pads.
func largeFormat2(t testing.TB, players, days int) string {
	t.Helper()
	const points, playersACommit = 100, 500
	const firstDate Date = 20_000
	path := filepath.Join(t.TempDir(), "old.db")
	db, err := Open(path)
	must(t, err)
	db.bolt.NoSync = true
	must(t, db.Update(guild, func(tx *Tx) error {
		for day := range days {
			tx.Days().Put(Day{Number: DayNumber(day + 1), Date: firstDate + Date(day), Puzzle: somePuzzle(), Closed: day+1 < days})
		}
		return nil
	}))
	playerPad, resultPad := *playersTable, *resultsTable
	playerPad.declaration, resultPad.declaration = &declaration{name: "playerpad"}, &declaration{name: "resultpad"}
	addPlayer := func(tx *Tx, id PlayerID) {
		p := Player{ID: id, Name: fmt.Sprint("Player ", id)}
		for day := range days {
			playerTable, resultTable := tx.Players(), Table[ResultID, Result](tx.Results())
			if day+1 == days && id%10 == 0 {
				tx.Players().Put(p)
				playerTable, resultTable = playerPad.in(tx.scope), resultPad.in(tx.scope)
			}
			p.Wins, p.Streak, p.Points = day+1, day+1, points*(day+1)
			r := Result{ResultID: ResultID{id, DayNumber(day + 1)}, Date: firstDate + Date(day), First: 20, Best: 20, Par: 20,
				Moves: "E 0:10 E 1:10 B 2:11", Streak: p.Streak, Points: points, Order: tx.NextOrder()}
			resultTable.Put(r)
			tx.Standings(Period{OneDay, uint32(r.Day)}).Set(id, points, r.Order)
			if day+1 == days {
				playerTable.Put(p)
			}
		}
		stored, _ := tx.Players().Get(id)
		tx.Standings(Period{Span: AllTime}).Set(id, stored.Points, tx.LastOrder())
	}
	for from := 0; from < players; from += playersACommit {
		must(t, db.Update(guild, func(tx *Tx) error {
			for i := from; i < min(from+playersACommit, players); i++ {
				addPlayer(tx, PlayerID(i+1))
			}
			return nil
		}))
	}
	must(t, db.bolt.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), key32(uint32(2)))
	}))
	must(t, errors.Join(db.bolt.Sync(), db.Close()))
	return path
}

// tableSums returns a checksum of each table of a file.
func tableSums(t *testing.T, path string) map[string]uint32 {
	t.Helper()
	sums := map[string]uint32{}
	b, err := openExisting(path)
	must(t, err)
	found, err := surveyFile(b, func(_ GuildID, table string, key, value []byte) error {
		sums[table] = crc32.Update(sums[table], castagnoli, join(key, value))
		return nil
	}, false)
	must(t, errors.Join(err, b.Close(), errors.Join(found.problems()...)))
	if found.format != currentFormat {
		t.Errorf("%s has format %d", path, found.format)
	}
	return sums
}

// A commitWatcher is a context whose function decides, before each commit of an upgrade, whether that goes on.
type commitWatcher struct {
	context.Context
	beforeCommit func() error
}

func (w commitWatcher) Err() error { return w.beforeCommit() }

func TestAnUpgradeThatIsKilledAtAnyStepLosesNothing(t *testing.T) {
	t.Parallel()
	path := largeFormat2(t, 1100, 12)
	folder, name := filepath.Split(path)
	old := readAll(t, path)

	// A kill runs no deferred call, so it leaves the folder just as it is at that moment.
	leftByKill := map[string]string{}
	copyFolder := func(step string) string {
		leftByKill[step] = t.TempDir()
		must(t, os.CopyFS(leftByKill[step], os.DirFS(folder)))
		return filepath.Join(leftByKill[step], name)
	}
	commits := 0
	kept, err := Upgrade(commitWatcher{t.Context(), func() error {
		commits++
		copyFolder(fmt.Sprint("before commit ", commits))
		return nil
	}}, path, nil)
	must(t, err)
	if commits < 3 {
		t.Fatalf("got %d commits, want one among the records, one among the standings, and the last", commits)
	}
	want := tableSums(t, path)
	copyFolder("after the new file took its place")
	must(t, errors.Join(os.Rename(path, path+DraftInfix+"1"), os.Rename(kept, path)))
	copyFolder("after the last commit")
	linked := copyFolder("after the old file got its second name")
	must(t, os.Link(linked, linked+".format2"))

	for step, left := range leftByKill {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(left, name)
			db, err := Open(path)
			must(t, err)
			must(t, db.Close())
			if diff := cmp.Diff(want, tableSums(t, path)); diff != "" {
				t.Errorf("the tables differ from those of an unbroken upgrade (-want +got):\n%s", diff)
			}
			if !bytes.Equal(readAll(t, path+".format2"), old) || filesIn(t, left) != 2 {
				t.Error("the old file is not the one file beside the new")
			}
		})
	}
}

func TestAnUpgradeThatIsCancelledLeavesOnlyTheOldFile(t *testing.T) {
	t.Parallel()
	path, old := unpack(t, "format2-pads.db")
	_, err := Upgrade(commitWatcher{t.Context(), func() error { return context.Canceled }}, path, nil)
	if !errors.Is(err, context.Canceled) || !bytes.Equal(readAll(t, path), old) || filesIn(t, filepath.Dir(path)) != 1 {
		t.Errorf("got %v, want the cancellation, and the old file alone and unchanged", err)
	}
}
