package bot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

func hostRestore(ctx context.Context, database, backup string, force bool) (kept string, err error) {
	done, err := Restore(ctx, Options{Database: database}, Restoring{Backup: backup, Force: force})
	return done.Kept, err
}

// backUp stops the bot for a backup, which it puts out of the bot's sight.
func (r *rig) backUp() string {
	r.t.Helper()
	r.stop()
	path, err := Backup(r.t.Context(), Options{Database: r.database}, r.t.TempDir())
	hostMust(r.t, err)
	r.start()
	return path
}

// restore leaves the bot stopped, and returns what the host is told.
func (r *rig) restore(backup string, guild storage.GuildID) string {
	r.t.Helper()
	r.stop()
	done, err := Restore(r.t.Context(), Options{Database: r.database}, Restoring{Backup: backup, Guild: guild})
	hostMust(r.t, err)
	contains(r.t, hostSay(CheckDatabase(r.t.Context(), r.database)...), "ok database", "ok totals")
	return strings.Join(done.Notes, "\n")
}

func (p player) deleteData() answer {
	p.club.t.Helper()
	return p.slash("mydata delete").tap("Delete my data").says("is deleted")
}

func bytesOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	hostMust(t, err)
	return string(data)
}

func TestADeletionOutlivesEveryRestore(t *testing.T) {
	r, c := playing(t, 3)
	guild := storage.GuildID(c.guild.ID)
	empty := r.backUp()
	ada, bob, cy := c.join("Adalberta"), c.join("Bob"), c.join("Cyrilla")
	ada.solve(parMoves)
	bob.solve(slowMoves)
	cy.slash("remind") // and nothing else, so that she is no player
	full := r.backUp()
	ada.deleteData()
	cy.deleteData()
	gone := []string{"Adalberta", ada.ID.String(), cy.ID.String()}
	lacks(t, bytesOf(t, r.backUp()), gone...)

	for _, only := range []storage.GuildID{0, guild} {
		r.restore(empty, only)
		aside, _ := filepath.Glob(r.database + ".replaced-*")
		for _, path := range aside {
			hostMust(t, os.Remove(path))
		}
		told := r.restore(full, only)
		contains(t, told, "stay deleted: 2")
		lacks(t, told, "is back")
		lacks(t, bytesOf(t, r.database), gone...)
		contains(t, hostExport(t, r.database), "Bob")
	}

	// What she has played since is hers to keep.
	r.pass(day)
	r.start()
	c.post(2)
	ada.solve(parMoves).says("100")
	r.restore(r.backUp(), 0)
	contains(t, hostExport(t, r.database), "Adalberta")
}

func TestADeletionIsReadFromADamagedFileOrElseRestoreSaysSo(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve(parMoves)
	c.join("Bob").solve(slowMoves)
	backup := r.backUp()
	ada.deleteData()
	r.stop()
	spoil(t, r.database, `"best":15`)
	contains(t, r.restore(backup, storage.GuildID(c.guild.ID)), "stay deleted: 1")
	lacks(t, hostExport(t, r.database), "Ada")

	r.database = filepath.Join(t.TempDir(), "test.db")
	hostMust(t, os.WriteFile(r.database, []byte("past reading"), 0o600))
	contains(t, r.restore(backup, 0), "cannot be read", "is back")
}

func TestADeletionThatLeftNoRecordOutlivesARestoreToo(t *testing.T) {
	t.Parallel()
	backup, path := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "game.db")
	for _, to := range []string{backup, path} {
		hostUnpack(t, filepath.Join(hostSamples, "format2.db.gz"), to)
	}
	restore := func() string {
		done, err := Restore(t.Context(), Options{Database: path}, Restoring{Backup: backup})
		hostMust(t, err)
		return strings.Join(done.Notes, "\n")
	}
	db, err := storage.Open(path)
	hostMust(t, err)
	hostMust(t, db.Update(1, func(tx *storage.Tx) error { tx.Players().Delete(11); return nil }))
	hostMust(t, db.Close())
	const ada = `"guild":"1","player":"11"`
	contains(t, hostExport(t, backup), ada)
	for range 2 { // the second time by the record that the first has made
		contains(t, restore(), "stay deleted: 1.", "An older version")
		lacks(t, hostExport(t, path), ada)
	}
}

func TestAnErasedServerStaysErased(t *testing.T) {
	r, c := playing(t, 1)
	c.join("Ada").solve(parMoves)
	backup := r.backUp()
	c.guild.RemoveBot()
	r.restart()
	r.pass(31 * day)
	discordtest.Eventually(t, "the server to be erased", func() bool { return strings.Contains(r.log.String(), "erased a server") })
	for _, only := range []storage.GuildID{0, storage.GuildID(c.guild.ID)} {
		contains(t, r.restore(backup, only), "stay erased")
		lacks(t, bytesOf(t, r.database), `"Ada"`)
	}
}

func TestAnUnrankedPlayerStaysSoAfterDeletingTheirData(t *testing.T) {
	r, c := playing(t, 3)
	ada, bob := c.join("Ada"), c.join("Bob")
	ada.solve(slowMoves)
	backup := r.backUp()
	c.admin.slash("drive-admin unrank", who(ada)).says("outside all standings")
	ada.deleteData().says("You stay outside the standings")
	r.restore(backup, 0)
	lacks(t, bytesOf(t, r.database), ada.ID.String())
	r.pass(day)
	r.start()
	c.post(2)
	ada.solve(parMoves)
	bob.solve(slowMoves)
	r.pass(day)
	lacks(t, c.recap(2).Text(), "Ada")
	c.post(3)
	ada.deleteData()
	c.admin.slash("drive-admin unrank", who(ada), ld.Bool("undo", true))
	ada.solve(parMoves)
	bob.slash("leaderboard").says("Ada")
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
}

func TestARestoreReopensNoDriveThatHasHadItsRecap(t *testing.T) {
	for _, lost := range []bool{false, true} {
		t.Run(fmt.Sprint("the file is lost: ", lost), func(t *testing.T) {
			r, c := playing(t, 4)
			ada := c.join("Ada")
			ada.solve(parMoves)
			backup := r.backUp()
			for n := 2; n <= 3; n++ {
				c.admin.slash("drive-admin skip").tap(fmt.Sprint("Skip day ", n-1))
				c.post(n)
				ada.solve(parMoves)
			}
			r.stop()
			if lost {
				hostMust(t, os.Remove(r.database))
			}
			r.restore(backup, 0)
			r.start()
			discordtest.Eventually(t, "day 3 to be open", func() bool { return strings.Contains(ada.slash("puzzle").Text(), "Fork 3") })
			r.pass(2 * day)
			contains(t, c.post(4).Text(), "Fork 4")
			for _, marker := range []string{"day 1", "day 2", "recap of day 1", "recap of day 2", "recap of day 3"} {
				if n := len(c.marked(marker)); n != 1 {
					t.Errorf("%s was posted %d times", marker, n)
				}
			}
			r.stop()
			contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok totals")
		})
	}
}

func TestARestoreReopensNoGeneratedDriveEither(t *testing.T) {
	for _, lost := range []bool{false, true} {
		t.Run(fmt.Sprint("the file is lost: ", lost), func(t *testing.T) {
			r, c := playing(t, 1)
			backup := r.backUp()
			for n := 2; n <= 4; n++ {
				r.pass(day)
				c.post(n)
			}
			r.stop()
			told := r.drives(func(d storage.Day) bool { return d.Closed })
			if lost {
				hostMust(t, os.Remove(r.database))
			}
			r.restore(backup, 0)
			r.start()
			c.post(4)
			for n := 5; n <= 11; n++ {
				r.pass(day)
				c.await(fmt.Sprint("day ", n))
			}
			r.stop()
			for drive := range r.drives(func(d storage.Day) bool { return d.Number > 3 }) {
				if told[drive] {
					t.Errorf("the drive %s came again after its recap", drive)
				}
			}
		})
	}
}

// drives returns those of some days, from the database of a bot that is stopped.
func (r *rig) drives(wanted func(storage.Day) bool) map[storage.Fingerprint]bool {
	r.t.Helper()
	db, err := storage.OpenReadOnly(r.database)
	hostMust(r.t, err)
	guilds, err := db.Guilds()
	hostMust(r.t, err)
	drives := map[storage.Fingerprint]bool{}
	hostMust(r.t, db.View(guilds[0], func(tx *storage.Tx) error {
		for d := range tx.Days().All() {
			if wanted(d) {
				drives[d.Puzzle.Fingerprint] = true
			}
		}
		return nil
	}))
	hostMust(r.t, db.Close())
	return drives
}

func TestHelpShowsTheHostsContactAndPrivacyPolicy(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Contact, h.opts.PrivacyURL = "bot@example.org @everyone", "https://example.org/privacy_policy"
	h.launch()
	discordtest.Ready(t, h.discord)
	contains(t, h.slash(h.admin, "help"), "bot@example.org", "<https://example.org/privacy_policy>")
}
