//go:build unix

package host

import (
	"os"
	"path/filepath"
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
	must(t, ShelfOf(path, "").Make())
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
