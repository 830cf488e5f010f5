package league_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// rushed plays first wins, better ones and hints in an event, for longer than a month counts.
func rushed(t *testing.T, seed uint64) *rig {
	random := rand.New(rand.NewPCG(seed, 18))
	r := newRig(t, "2026-12-04T09:00:00Z")
	r.setup(league.Settings{})
	must(r.League.LoadSet(admin, eventOf("Feast", "2026-12-26", 1, 2, 3, 4), false))
	for range 25 {
		r.nextDay()
		for range 8 {
			if c := member(1 + random.IntN(3)); random.IntN(8) == 0 {
				_, _ = r.hint(c, 1) // refused at par
			} else {
				r.win(c, 2*random.IntN(4))
			}
		}
	}
	return r
}

func TestARepairGivesTheStandingsThatTheWinsDid(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		r, dir := rushed(t, seed), t.TempDir()
		r.verify()
		backup := filepath.Join(dir, "backup.db")
		must(r.db.Backup(t.Context(), storage.Backup{Path: backup}))
		must(storage.Restore{Database: filepath.Join(dir, "league.db"), Backup: backup, Repair: true,
			Mend: func(db *storage.DB) error { return assembly.Offline(db).Audit.Rebuild(t.Context()) }}.Run(t.Context()))
		equal(t, "the state", rigIn(t, dir, r.now.Format(time.RFC3339)).state(), r.state())
	}
}

func TestAWinAddsToAWeekThatWasStoredWithoutItsParts(t *testing.T) {
	r := started(t)
	r.win(ada, 2)
	r.nextDay()
	week := calendar.PeriodOf(storage.OneWeek, 2, r.today().Date)
	check(r.db.Update(guild, func(tx *storage.Tx) error { tx.Standings(week).Set(ada.Player, 90, 1); return nil }))
	r.win(ada, 0)
	equal(t, "the week's points", r.board(week)[0].Score, 190)
	r.verify()
}
