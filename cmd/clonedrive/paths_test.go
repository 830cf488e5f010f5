package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPathIsFilledInOrRefused(t *testing.T) {
	dir, disk := t.TempDir(), t.TempDir()
	for _, name := range []string{"BACKUP_DIR", "HOME", "USERPROFILE"} {
		t.Setenv(name, disk)
	}
	t.Setenv("EMPTY", "")
	if err := os.MkdirAll(filepath.Join(dir, "${BACKUP_DIR}", "old"), 0o700); err != nil {
		t.Fatal(err)
	}
	x := filepath.Join(disk, "x")
	for typed, want := range map[string]string{
		"${BACKUP_DIR}/x": x, "$BACKUP_DIR/x": x, "%BACKUP_DIR%/x": x, "$env:BACKUP_DIR/x": x, "~/x": x, "~": disk,
		"c$/100%": filepath.Join(dir, "c$/100%"), "$$x": filepath.Join(dir, "$x"), "a~b": filepath.Join(dir, "a~b"),
		"${NOT_SET}/x": "", "$EMPTY/x": "", "%NOT_SET%/x": "", "${BACKUP_DIR:-/tmp}/x": "", "$(pwd)/x": "", "${BACKUP_DIR": "", "%h/x": "", "~bot/x": "",
		"${BACKUP_DIR}/old": "",
	} {
		for _, key := range []string{"backup.folder", "storage.path"} {
			c, err := configFrom(t, dir, key+" = '"+typed+"'")
			got := filepath.Clean(map[string]string{"backup.folder": c.backups.Folder, "storage.path": c.database}[key])
			if want == "" && (err == nil || !strings.Contains(err.Error(), "line 1: "+key)) || want != "" && got != want {
				t.Errorf("%s = %s: got %q, %v; want %q", key, typed, got, err, want)
			}
		}
	}
}
