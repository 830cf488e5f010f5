package storage

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// resultsModel is what the table of results should hold.
type resultsModel map[ResultID]Result

func (m resultsModel) sorted(keep func(ResultID) bool) []Result {
	all := slices.SortedFunc(maps.Values(m), func(a, b Result) int { return compareIDs(a.ResultID, b.ResultID) })
	return slices.DeleteFunc(all, func(r Result) bool { return !keep(r.ResultID) })
}

func compareIDs(a, b ResultID) int {
	return cmp.Or(cmp.Compare(a.Player, b.Player), cmp.Compare(a.Day, b.Day))
}

func someResultID(random *rand.Rand) ResultID {
	return ResultID{PlayerID(1 + random.IntN(12)), DayNumber(1 + random.IntN(12))}
}

// change makes one random change to both.
func (m resultsModel) change(tx *Tx, random *rand.Rand) {
	r := Result{ResultID: someResultID(random), Points: 1 + random.IntN(100)}
	switch n := random.IntN(20); {
	case n < 3:
		tx.Results().File(r.ResultID)
	case n < 10:
		m[r.ResultID] = r
		tx.Results().Jot(r)
	case n < 15:
		m[r.ResultID] = r
		tx.Results().Put(r)
	case n < 19:
		delete(m, r.ResultID)
		tx.Results().Delete(r.ResultID)
	default:
		own := m.sorted(func(id ResultID) bool { return id.Player == r.Player })
		for _, old := range own[:max(len(own)-2, 0)] {
			delete(m, old.ResultID)
		}
		tx.Results().Of(r.Player).Trim(2)
	}
}

func (m resultsModel) compare(t *testing.T, tx *Tx, at ResultID) {
	t.Helper()
	same := func(read string, got, want []Result) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("%s at %v: got %v, want %v", read, at, got, want)
		}
	}
	results := tx.Results()
	all, own := m.sorted(func(ResultID) bool { return true }), m.sorted(func(id ResultID) bool { return id.Player == at.Player })
	want, has := m[at]
	if got, found := results.Get(at); got != want || found != has || results.Has(at) != has || results.Len() != len(all) {
		t.Errorf("at %v: got %v, %v among %d; want %v, %v among %d", at, got, found, results.Len(), want, has, len(all))
	}
	same("All", slices.Collect(results.All()), all)
	same("Of", slices.Collect(results.Of(at.Player).All()), own)
	same("After", slices.Collect(results.After(at)), m.sorted(func(id ResultID) bool { return compareIDs(id, at) > 0 }))
	slices.Reverse(all)
	slices.Reverse(own)
	same("Backward", slices.Collect(results.Backward()), all)
	same("Of, backward", slices.Collect(results.Of(at.Player).Backward()), own)
	if !slices.EqualFunc(slices.Collect(tx.EarnedBy(at.Player)), own, func(e Earned, r Result) bool { return e.Points == r.Points }) {
		t.Errorf("EarnedBy(%v) differs from %v", at.Player, own)
	}
}

func TestJottedRecordsReadAsIfPut(t *testing.T) {
	db, model, random := openTemp(t), resultsModel{}, rand.New(rand.NewPCG(1, 2))
	for round := 0; round < 100 && !t.Failed(); round++ {
		must(t, db.Update(guild, func(tx *Tx) error {
			for range 10 {
				model.change(tx, random)
			}
			model.compare(t, tx, someResultID(random))
			return nil
		}))
		must(t, db.View(guild, func(tx *Tx) error { model.compare(t, tx, someResultID(random)); return nil }))
	}
}

func TestAScanSeesWhatIsJottedAndPutMeanwhile(t *testing.T) {
	db, model, random := openTemp(t), resultsModel{}, rand.New(rand.NewPCG(3, 4))
	model[ResultID{1, 1}] = Result{ResultID: ResultID{1, 1}}
	must(t, db.Update(guild, func(tx *Tx) error { tx.Results().Jot(model[ResultID{1, 1}]); return nil }))
	for round := 0; round < 30 && !t.Failed(); round++ {
		must(t, db.Update(guild, func(tx *Tx) error {
			var last ResultID
			left := func() []Result { return model.sorted(func(id ResultID) bool { return compareIDs(id, last) > 0 }) }
			for r := range tx.Results().All() {
				if want := left(); len(want) == 0 || r != want[0] {
					t.Errorf("after %v: got %v, want the first of %v", last, r, want)
					break
				}
				last = r.ResultID
				for range random.IntN(3) {
					model.change(tx, random)
				}
			}
			if missed := left(); len(missed) > 0 {
				t.Errorf("the scan missed %v", missed)
			}
			return nil
		}))
	}
}

func TestARecordStaysOnThePadUntilItIsFiled(t *testing.T) {
	must(t, openTemp(t).Update(guild, func(tx *Tx) error {
		players := tx.Players()
		first, last := Player{ID: 1, Points: 10}, Player{ID: 1, Points: 30}
		players.Put(first)
		players.Put(Player{ID: 2})
		players.Jot(Player{ID: 1, Points: 20})
		players.Put(last)
		if got := slices.Collect(players.Jotted()); !slices.Equal(got, []Player{last}) {
			t.Errorf("jotted: got %v, want %v", got, last)
		}
		if before, jotted := players.File(1); before != first || !jotted {
			t.Errorf("filing gave %v, %v; want %v", before, jotted, first)
		}
		if _, again := players.File(1); again || len(slices.Collect(players.Jotted())) > 0 {
			t.Error("the record is still on the pad")
		}
		if got, _ := players.Get(1); got != last {
			t.Errorf("filed: got %v, want %v", got, last)
		}
		return nil
	}))
}

func TestATableWithoutAPadTakesAJotAsAPut(t *testing.T) {
	must(t, openTemp(t).Update(guild, func(tx *Tx) error {
		reminders := tx.Reminders()
		reminders.Jot(Reminder{Player: 1})
		if _, jotted := reminders.File(1); jotted || !reminders.Has(1) || len(slices.Collect(reminders.Jotted())) > 0 {
			t.Error("the record is not simply in the table")
		}
		return nil
	}))
}

func TestARecordMissingFromAPadIsNoticed(t *testing.T) {
	db := openTemp(t)
	must(t, db.Update(guild, func(tx *Tx) error {
		tx.Players().Put(Player{ID: 1})
		tx.Players().Jot(Player{ID: 1, Points: 100})
		return nil
	}))
	must(t, db.bolt.Update(func(btx *bolt.Tx) error {
		tx := newTx(btx, guild, db.shared)
		return tx.table(tx.Players().pad).Delete(key64(PlayerID(1)))
	}))
	if err := db.View(guild, func(tx *Tx) error { tx.Players().Len(); return nil }); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want the damage", err)
	}
}
