package storage

import (
	"slices"
	"testing"
)

// Pages that deletions have emptied stay in the tree until the commit, which
// the actions of a group share.
func TestBackwardCrossesEmptiedPages(t *testing.T) {
	const days = 200
	for name, gone := range map[string][]PlayerID{"first": {1}, "middle": {2}, "last": {3}, "all": {1, 2, 3}} {
		t.Run(name, func(t *testing.T) {
			db := openTemp(t)
			must(t, db.Update(guild, func(tx *Tx) error {
				for player := range PlayerID(3) {
					for day := range DayNumber(days) {
						tx.Results().Put(Result{ResultID: ResultID{player + 1, day + 1}})
					}
				}
				return nil
			}))
			must(t, db.Update(guild, func(tx *Tx) error {
				results := tx.Results()
				for _, player := range gone {
					results.Of(player).Trim(0)
				}
				for i, table := range []Table[ResultID, Result]{results, results.Of(1), results.Of(2), results.Of(3)} {
					got, want := slices.Collect(table.Backward()), slices.Collect(table.All())
					slices.Reverse(want)
					if !slices.Equal(got, want) {
						t.Errorf("table %d: got %d records, want %d, last first", i, len(got), len(want))
					}
				}
				return nil
			}))
		})
	}
}
