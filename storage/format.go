package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	metaBucket    = "clonedrive"
	formatKey     = "format"
	serversBucket = "servers"

	// currentFormat is the one that is written. See migrate.go for the older ones.
	currentFormat = 3
)

// initialise makes an empty database of the file at path, and leaves one that is a database already as it is.
func initialise(path string, label Label) (*bolt.DB, error) {
	b, err := openBolt(path, false)
	if err != nil {
		return nil, err
	}
	err = b.Update(func(tx *bolt.Tx) error {
		if tx.Bucket([]byte(metaBucket)) != nil {
			return nil
		}
		meta, err := tx.CreateBucket([]byte(metaBucket))
		if err == nil {
			_, err = tx.CreateBucket([]byte(serversBucket))
		}
		if err != nil {
			return err
		}
		return errors.Join(meta.Put([]byte(formatKey), key32(uint32(currentFormat))), label.write(tx))
	})
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Upgrade brings the database at path to the current format, if it is older, and returns the name under which
// it has kept the old file. The new one is built beside it, so whatever stops that leaves the old one in place.
// Progress may be nil.
func Upgrade(ctx context.Context, path string, progress func(done, total int64)) (kept string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if format := peekFormat(path); format == 0 || format >= currentFormat {
		return "", nil // Opening the file says whatever is wrong.
	}
	kept, err = upgrade(ctx, path, progress)
	if err != nil {
		return "", fmt.Errorf("cannot bring the database %s to format %d, and left it as it was: %w", path, currentFormat, bareError(err))
	}
	return kept, nil
}

// peekFormat returns 0 for a file that it cannot tell.
func peekFormat(path string) int {
	b, err := openExisting(path)
	if err != nil {
		return 0
	}
	defer b.Close() //nolint:errcheck // only read
	s, _ := surveyFile(b, func(GuildID, string, []byte, []byte) error { return io.EOF }, false)
	return s.format
}

func upgrade(ctx context.Context, path string, progress func(done, total int64)) (kept string, err error) {
	old, err := inspect(path)
	if err != nil {
		return "", err
	}
	// A damaged server stays shut off in the new file, and keeps no other from playing.
	err = errors.Join(old.whole("run `clonedrive doctor --repair`", anyFlaw), old.Close())
	if err != nil || old.survey.format == currentFormat {
		return "", err
	}
	// The lock for writing keeps another process from upgrading it too.
	old.bolt, err = openBolt(path, false)
	if err != nil {
		return "", err
	}
	defer old.Close() //nolint:errcheck // only read
	if err := inPlace(path, old.file); err != nil {
		return "", err
	}
	sweepDrafts(path)
	draft, err := newDraft(path)
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone once it is in place
	if err := errors.Join(draft.Close(), rewrite{flaws: flaw.write, progress: progress}.run(ctx, old, draft.Name())); err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" { // Windows renames no open file.
		_ = old.Close()
	}
	kept = fmt.Sprint(path, ".format", old.survey.format)
	for n, name := 2, kept; ; n, kept = n+1, fmt.Sprint(name, "-", n) {
		// A kill may have come between the two steps.
		err = publish(path, kept)
		if !errors.Is(err, fs.ErrExist) || inPlace(kept, old.file) == nil {
			break
		}
	}
	if err == nil || errors.Is(err, fs.ErrExist) {
		_ = os.Chtimes(kept, time.Time{}, time.Now()) // The old file expires by this time, and not by that of its last write.
		err = os.Rename(draft.Name(), path)
	}
	syncFolder(path)
	return kept, err
}

// sweepDrafts removes what earlier tries left, each of which may be as large as the database.
func sweepDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), filepath.Base(path)+DraftInfix) {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(path), e.Name()))
		}
	}
}

// migratedCopy opens a temporary copy, in the current format, of an older database. Closing the copy closes both.
func migratedCopy(original *DB) (db *DB, err error) {
	draft, err := newDraft(original.bolt.Path())
	if err != nil { // Its folder may be read-only.
		draft, err = newDraft(filepath.Join(os.TempDir(), "clonedrive"))
	}
	if err == nil {
		defer os.Remove(draft.Name()) //nolint:errcheck // Windows removes no open file, so Close tries again
		err = errors.Join(draft.Close(), rewrite{flaws: flaw.write}.run(context.Background(), original, draft.Name()))
	}
	if err == nil {
		db, err = inspect(draft.Name())
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("format %d is read through a temporary copy, and that failed: %w", original.survey.format, err), original.Close())
	}
	db.original, db.survey.fellBack, db.survey.free = original, original.survey.fellBack, original.survey.free
	return db, nil
}
