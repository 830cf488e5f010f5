package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

// scheduled makes a backup under the name of one that was scheduled some time ago.
func (h *hostRig) scheduled(ago time.Duration) string {
	h.t.Helper()
	hostMust(h.t, h.opts.shelf().Make(storage.Label{}))
	path, err := Backup(h.t.Context(), h.opts, h.opts.shelf().Scheduled(time.Now().Add(-ago)).Path)
	hostMust(h.t, err)
	return path
}

func TestAMissingDatabaseIsNotStartedAfreshBesideItsBackups(t *testing.T) {
	h := hostNew(t, ld.Options{})
	h.play()()
	contains(t, h.logged(`started a new, empty database","file":"(.*?)"`), "game.db")
	good := h.scheduled(time.Hour)
	h.opts.New = true
	h.refuses("leave --new out")

	hostMust(t, os.Remove(h.opts.Database))
	h.opts.New = false
	h.refuses("`clonedrive restore " + good + "`, or start an empty one with `clonedrive serve --new`")
	contains(t, hostSay(CheckFiles(h.opts)...), "FAIL files", "--new")

	h.opts.New, h.opts.Backups = true, Backups{Every: 10 * time.Millisecond, Keep: 1}
	stop := h.launch()
	h.logged("made a backup")
	stop()
	contains(t, hostExport(t, good), `"Ada"`)
	contains(t, hostSay(CheckBackups(t.Context(), h.opts)...), "warn copies: "+good+" is not known to be this database's; it stays")
}

func TestAFileThatIsRemovedOrReplacedUnderTheBotIsSaved(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no open file can be removed there")
	}
	h := hostNew(t, ld.Options{})
	h.opts.Socket = true
	stop := h.play()
	older, err := Backup(t.Context(), h.opts, t.TempDir())
	hostMust(t, err)
	hostMust(t, os.Remove(h.opts.Database))
	h.logged("has put it back") // though nobody plays
	h.win("Bob")

	hostMust(t, os.Rename(older, h.opts.Database))
	h.win("Cy")
	rescued := h.logged(`goes on in another file.*?"file":"(.*?)"`)
	stop()
	lacks(t, hostExport(t, h.opts.Database), "Bob")
	h.refuses("clonedrive restore " + rescued)
	_, err = hostRestore(t.Context(), h.opts.Database, rescued, false)
	hostMust(t, err)
	contains(t, hostSay(CheckFiles(h.opts)...), "ok files")
	contains(t, hostExport(t, h.opts.Database), "Ada", "Bob", "Cy")
}

func TestADamagedServerCostsTheOthersNoBackupAndIsRestoredAlone(t *testing.T) {
	h := hostNew(t, ld.Options{})
	stop := h.play()
	var clubs []*club
	for range 2 {
		c := newClub(t, h.discord)
		c.begin(forks(1))
		c.join("Dee").solve(slowMoves)
		clubs = append(clubs, c)
	}
	stop()
	older, good := h.scheduled(2*time.Hour), h.scheduled(time.Hour)
	spoil(t, h.opts.Database, `"best":15`)

	h.opts.Listen, h.opts.Backups = "127.0.0.1:0", Backups{Every: 10 * time.Millisecond, Keep: 1}
	stop = h.launch()
	discordtest.Ready(t, h.discord)
	h.win("Bob")
	tries := strings.Count(h.log.String(), "only a partial backup")
	discordtest.Eventually(t, "a backup with Bob", func() bool { return strings.Count(h.log.String(), "only a partial backup") > tries+1 })
	status, health := h.get("/healthz")
	stop()
	contains(t, fmt.Sprint(status, health), "503{", "is partial")
	left, _ := filepath.Glob(filepath.Join(filepath.Dir(good), "*"))
	if len(left) != 2 || left[0] != good || !strings.HasSuffix(left[1], "-partial.db") {
		t.Fatalf("the backups are %v, want %s and a partial one, and not %s", left, good, older)
	}
	first, second := storage.GuildID(clubs[0].guild.ID), storage.GuildID(clubs[1].guild.ID)
	contains(t, hostSay(CheckBackups(t.Context(), h.opts)...), fmt.Sprint("restore --guild ", first, " ", good), "stays until that is mended")

	hostMust(t, os.Remove(h.opts.Database))
	done, err := Restore(t.Context(), h.opts, Restoring{Backup: left[1]})
	hostMust(t, err)
	contains(t, strings.Join(done.Notes, "\n"), "partial", fmt.Sprint("restore --guild ", second, " ", good))
	if _, err = Restore(t.Context(), h.opts, Restoring{Backup: left[1], Guild: first}); !errors.Is(err, storage.ErrNotInBackup) || !strings.Contains(err.Error(), good) {
		t.Errorf("a backup without the server gave %v", err)
	}
	_, err = Restore(t.Context(), h.opts, Restoring{Backup: good, Guild: first})
	hostMust(t, err)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), fmt.Sprint("FAIL database: server ", second, " is damaged"))
	_, err = Restore(t.Context(), h.opts, Restoring{Backup: good, Guild: second})
	hostMust(t, err)
	contains(t, hostSay(CheckDatabase(t.Context(), h.opts.Database)...), "ok database", "ok totals")
	contains(t, hostExport(t, h.opts.Database), "Ada", "Bob", `"best":15`)
}
