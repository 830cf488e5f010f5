package bot

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

func TestHostBacksUpWhileRunningAndRestoresWhenStopped(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Socket = true
	stop := h.play()
	backup, err := Backup(t.Context(), h.opts, "")
	hostMust(t, err)
	h.win("Bob")
	contains(t, hostExport(t, h.opts.Database), `"Ada"`, `"Bob"`)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok database", "running bot", "ok totals")
	if _, err := hostRestore(t.Context(), h.opts.Database, backup, true); !errors.Is(err, storage.ErrLocked) {
		t.Fatalf("a restore under the running bot gave %v, want ErrLocked", err)
	}

	stop()
	kept, err := hostRestore(t.Context(), h.opts.Database, backup, false)
	hostMust(t, err)
	contains(t, hostExport(t, kept), `"Ada"`, `"Bob"`)
	h.launch()
	discordtest.Ready(t, h.discord)
	h.win("Cy")
	after := hostExport(t, h.opts.Database)
	contains(t, after, `"Ada"`, `"Cy"`)
	lacks(t, after, `"Bob"`)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok totals")
}

func TestHostSchedulesBackups(t *testing.T) {
	h := hostNew(t, ld.Options{})
	contains(t, hostSay(CheckBackups(t.Context(), h.opts)...), "warn backups: none are scheduled")
	h.play()()
	h.opts.Backups = Backups{Every: 10 * time.Millisecond, Keep: 2}
	contains(t, hostSay(CheckBackups(t.Context(), h.opts)...), "warn backups: none yet")
	stop := h.launch()
	h.logged("made a backup")
	stop()
	h.opts.Backups.Every = time.Hour
	report := hostSay(CheckBackups(t.Context(), h.opts)...)
	contains(t, report, "ok backups")
	_, newest, _ := strings.Cut(strings.TrimSpace(report), "the newest is ")
	contains(t, hostExport(t, newest), `"Ada"`)
	h.opts.Backups.Every = time.Nanosecond
	contains(t, hostSay(CheckBackups(t.Context(), h.opts)...), "warn backups: overdue")
}

func TestHostGetsNothingThatItDidNotAskFor(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.play()
	if files := h.files(); !slices.Equal(files, []string{"game.db"}) {
		t.Errorf("got %v, want the database alone", files)
	}
	lacks(t, h.log.String(), "/healthz")
}

func TestHostDoctorAndRestoreFindWrongTotals(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.play()()
	db, err := storage.Open(h.opts.Database)
	hostMust(t, err)
	hostMust(t, db.Update(storage.GuildID(h.channel.Guild.ID), func(tx *storage.Tx) error {
		ada, _ := tx.Players().First()
		tx.Standings(storage.Period{Span: storage.AllTime}).Set(ada.ID, 999, tx.NextOrder())
		return nil
	}))
	hostMust(t, db.Close())
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok database", "FAIL totals", "standings")

	restored := h.opts.Database + "2"
	if _, err := hostRestore(t.Context(), restored, h.opts.Database, false); !errors.Is(err, ErrTotals) || len(h.files()) != 1 {
		t.Errorf("got %v and the files %v, want ErrTotals and no new file", err, h.files())
	}
	_, err = hostRestore(t.Context(), restored, h.opts.Database, true)
	hostMust(t, err)
	contains(t, hostExport(t, restored), `"Ada"`)
	if _, err := Backup(t.Context(), h.opts, restored+"3"); !errors.Is(err, ErrTotals) || !errors.Is(err, storage.ErrPartial) {
		t.Errorf("a backup with wrong totals gave %v", err)
	}
	_, err = Repair(t.Context(), restored+"3")
	hostMust(t, err)
	contains(t, hostExport(t, restored+"3"), `"Ada"`)

	kept, err := Repair(t.Context(), h.opts.Database)
	hostMust(t, err)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok database", "ok totals")
	contains(t, hostSay(CheckDatabase(t.Context(), kept)...), "FAIL totals")
}

// spoil flips a bit in every copy of some bytes in a file.
func spoil(t *testing.T, path, part string) {
	t.Helper()
	data, err := os.ReadFile(path)
	hostMust(t, err)
	spoilt := []byte(part)
	spoilt[len(part)-1] ^= 1
	hostMust(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(part), spoilt), 0o600))
}

func TestHostRepairsWhatFollowsFromTheFactsAndNothingElse(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "game.db")
	hostUnpack(t, filepath.Join(hostSamples, "format2.db.gz"), path)
	want := hostExport(t, path)
	spoil(t, path, `"name":"Rival 12"`)
	contains(t, hostSay(CheckDatabase(t.Context(), path)...), "FAIL database: server 3 is damaged in players", "--repair")
	_, err := Repair(t.Context(), path)
	hostMust(t, err)
	if diff := cmp.Diff(strings.Replace(want, "Rival 12", "", 1), hostExport(t, path)); diff != "" {
		t.Errorf("more is lost than one name (-want +got):\n%s", diff)
	}

	spoil(t, path, `"gain":5`)
	before, err := os.ReadFile(path)
	hostMust(t, err)
	_, err = Repair(t.Context(), path)
	contains(t, fmt.Sprint(err), "damaged in sabotages", "restore a backup")
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("a repair that failed changed the file")
	}
}

func TestHostsDoctorDoesNotCallUncheckedDamaged(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.play() // with no socket, so that nobody else can read the file
	report := hostSay(CheckDatabase(t.Context(), h.opts.Database)...)
	contains(t, report, "n/a database: could not check")
	lacks(t, report, "FAIL", "restore")
}

func TestHostDoctorChecksTheToken(t *testing.T) {
	h := hostNew(t, ld.Options{})
	contains(t, hostSay(CheckToken(t.Context(), h.opts)), "ok token")
	h.discord.Inject(ld.Fault{Times: 1, Status: 502})
	contains(t, hostSay(CheckToken(t.Context(), h.opts)), "FAIL token: cannot be checked")
	h.opts.Token = "wrong"
	contains(t, hostSay(CheckToken(t.Context(), h.opts)), "FAIL token: refused")
	h.discord.TakeViolations()
}

func TestHostForgetsAPlayerWhetherOrNotTheBotRuns(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.opts.Socket = true
	stop := h.play()
	h.win("Bob")
	guild, members := storage.GuildID(h.channel.Guild.ID), h.channel.Guild.Members()
	forget := func(in storage.GuildID, m *ld.Member, want int) {
		t.Helper()
		if held, err := Forget(t.Context(), h.opts.Database, in, storage.PlayerID(m.ID)); err != nil || len(held) != want {
			t.Fatalf("%s was held in %v (%v), want %d servers", m.Name(), held, err, want)
		}
	}
	forget(guild+1, members[1], 0)
	forget(0, members[1], 1)
	forget(0, members[1], 0)
	contains(t, h.slash(h.admin, "drive-admin log"), "The bot's host deleted a member's data")
	contains(t, hostExport(t, h.opts.Database), "Bob")
	stop()
	forget(guild, members[2], 1)
	lacks(t, hostExport(t, h.opts.Database), "Ada", "Bob", `"result"`)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok totals")
}
