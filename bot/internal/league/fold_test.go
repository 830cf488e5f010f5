package league

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/storage"
)

// jots counts the records on the pads.
func (r *rig) jots() (n int) {
	check(r.db.View(guild, func(tx *storage.Tx) error {
		n = len(slices.Collect(tx.Results().Jotted())) + len(slices.Collect(tx.Players().Jotted()))
		return nil
	}))
	return n
}

// midRush plays first wins, better ones and hints in an event, and leaves the last of them unfolded.
func midRush(t *testing.T, seed uint64) *rig {
	random := rand.New(rand.NewPCG(seed, 18))
	r := newRig(t, "2026-12-27T09:00:00Z")
	r.setup(Settings{})
	must(r.Queue.Load(admin, eventOf("Feast", "2026-12-28", 1, 2, 3, 4), false))
	for range 3 {
		r.nextDay()
		for range 20 {
			switch c, n := member(1+random.IntN(6)), random.IntN(8); n {
			case 0:
				check(r.Scores.catchUp(guild))
			case 1:
				_, _ = r.hint(c, 1) // refused at par
			default:
				r.win(c, 2*random.IntN(4))
			}
		}
	}
	if r.win(member(7), 0); r.jots() == 0 {
		t.Fatal("nothing is jotted")
	}
	return r
}

func TestAFoldEmptiesThePadsAndChangesNoFact(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		r := midRush(t, seed)
		r.verify()
		var before strings.Builder
		check(Export(r.db, &before))
		equal(t, "the export", r.state().Export, before.String())
		equal(t, "jots", r.jots(), 0)
		r.verify()
	}
}

func TestARepairInARushGivesWhatTheFoldWould(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		r, dir := midRush(t, seed), t.TempDir()
		backup := filepath.Join(dir, "backup.db")
		must(r.db.Backup(t.Context(), storage.Backup{Path: backup}))
		must(storage.Restore{Database: filepath.Join(dir, "league.db"), Backup: backup, Repair: Repairable(), Mend: func(db *storage.DB) error { return Rebuild(t.Context(), db) }}.Run(t.Context()))
		repaired := rigIn(t, dir, r.now.Format(time.RFC3339))
		equal(t, "jots", repaired.jots(), 0)
		equal(t, "the state", repaired.state(), r.state())
	}
}
