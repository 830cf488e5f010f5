//go:build unix

package host

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"clonedrive/storage"
)

func TestRootLeavesTheFilesToTheBotsUser(t *testing.T) {
	const user = 4321
	folder, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	if err := os.Chown(folder, user, user); err != nil {
		t.Skip("needs root:", err)
	}
	must(t, open(t, backup).Close())
	path := filepath.Join(folder, "game.db")
	must(t, ShelfOf(path, "").Make(storage.Label{}))
	for range 2 { // without a database, and then over one
		_, err := Restore(t.Context(), storage.Restore{Database: path, Backup: backup})
		must(t, err)
		for _, name := range namesIn(folder) {
			info, err := os.Stat(filepath.Join(folder, name))
			must(t, err)
			if owner := info.Sys().(*syscall.Stat_t).Uid; owner != user {
				t.Errorf("%s belongs to %d, want %d", name, owner, user)
			}
		}
	}
}

func TestAFolderThatTheBotsUserCannotWriteIsNamed(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "game.db")
	must(t, open(t, path).Close())
	must(t, Writable(path))
	if os.Geteuid() == 0 { // root asks for the file's owner, to whom its own folder is closed
		must(t, os.Chown(path, 4321, 4321))
	} else {
		must(t, os.Chmod(folder, 0o500))
		defer os.Chmod(folder, 0o700) //nolint:errcheck // the clean-up would tell
	}
	user := botUser(path).name()
	for _, err := range []error{Writable(path), ShelfOf(path, "").Writable()} {
		if err == nil || !strings.Contains(err.Error(), "the user "+user+" cannot write to "+folder) || !strings.Contains(err.Error(), "chown -R "+user) {
			t.Errorf("got %v, want the user, the folder and the remedy", err)
		}
	}
}
