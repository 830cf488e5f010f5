package storage

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestAFailedActionLeavesItsGroupWhole(t *testing.T) {
	db := openTemp(t)
	const actions = 30
	refused := errors.New("refused")
	var wg sync.WaitGroup
	errs := make([]error, actions)
	commits := map[int]bool{}
	// The first action holds the writer until all the others wait, so that they share a commit.
	must(t, db.Update(guild, func(*Tx) error {
		for id := range PlayerID(actions) {
			wg.Go(func() {
				errs[id] = db.Update(guild, func(tx *Tx) error {
					commits[tx.servers.Tx().ID()] = true
					tx.Players().Put(Player{ID: id})
					if id == 4 {
						panic("a bug")
					}
					return map[PlayerID]error{9: refused}[id]
				})
			})
		}
		for len(db.writer.jobs) < actions {
			time.Sleep(time.Millisecond)
		}
		return nil
	}))
	wg.Wait()
	must(t, db.View(guild, func(tx *Tx) error {
		for id := range PlayerID(actions) {
			_, stored := tx.Players().Get(id)
			if fails := id == 4 || id == 9; stored == fails || (errs[id] != nil) != fails {
				t.Errorf("action %d: stored %v, error %v", id, stored, errs[id])
			}
		}
		return nil
	}))
	if len(commits) != 1 {
		t.Errorf("got %d commits, want 1", len(commits))
	}
}

func TestADamagedRecordFailsItsAction(t *testing.T) {
	db := openTemp(t)
	must(t, db.Update(guild, func(tx *Tx) error { tx.put("players", key64(PlayerID(1)), []byte("{")); return nil }))
	err := db.Update(guild, func(tx *Tx) error {
		tx.Players().Get(1)
		tx.Players().Put(Player{ID: 2})
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "damaged") || countPlayers(t, db) != 1 {
		t.Errorf("got %v and %d players, want an error and no new player", err, countPlayers(t, db))
	}
}

func TestTablesKeepOrderAndMayChangeWhileRead(t *testing.T) {
	must(t, openTemp(t).Update(guild, func(tx *Tx) error {
		for _, id := range []ResultID{{2, 300}, {1, 5}, {2, 1}, {3, 2}, {2, 7}} {
			tx.Results().Put(Result{ResultID: id})
		}
		var days []DayNumber
		for r := range tx.Results().Of(2).Backward() {
			days = append(days, r.Day)
		}
		for r := range tx.Results().Of(2).All() {
			days = append(days, r.Day)
			tx.Results().Delete(r.ResultID)
		}
		if want := []DayNumber{300, 7, 1, 1, 7, 300}; !slices.Equal(days, want) || tx.Results().Len() != 2 {
			t.Errorf("got days %v and %d left, want %v and 2", days, tx.Results().Len(), want)
		}
		tx.Queue().Put(Queued{Position: 1, Puzzle: somePuzzle()})
		tx.Queue().Put(Queued{Position: -1, Puzzle: somePuzzle()})
		if q, _ := tx.Queue().First(); q.Position != -1 {
			t.Errorf("the queue starts at %d, want -1", q.Position)
		}
		return nil
	}))
}

func somePuzzle() Puzzle {
	p := Puzzle{Title: "Straight", Par: 4, Proven: true, Solution: "W"}
	p.Drive.Floors, p.Drive.Width, p.Drive.Rounds, p.Drive.Clones, p.Drive.Exit.Pos = 1, 4, 9, 1, 3
	return p
}
