package storage

import (
	"bytes"
	"cmp"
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

	// currentFormat adds checksums to format 1, and keeps the count of orders in a table.
	currentFormat  = 2
	countersBucket = "counters"
	orderKey       = "order"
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

// A rewrite copies the whole records of a database of any format into a new one, a few megabytes at a time.
type rewrite struct {
	takes    func(guild GuildID, table string) bool // all, if nil
	flaws    func(flaw, *bolt.Tx) error             // deals with each in what it takes; if nil, one fails the rewrite
	progress func(done, total int64)
}

func overlookFlaws(flaw, *bolt.Tx) error { return nil }

func noFlaw(flaw) bool { return false }

func (r rewrite) run(ctx context.Context, source *DB, path string) (err error) {
	const bytesACommit = 2 << 20
	b, err := initialise(path, source.survey.label)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	b.NoSync = true // until the end, since nothing uses the file before
	btx, err := b.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = btx.Rollback() }() // fails only after the commit
	var tx *Tx
	var done, committed int64
	found, err := surveyFile(source.bolt, func(guild GuildID, table string, key, value []byte) error {
		done += int64(len(key) + len(value))
		if r.takes != nil && !r.takes(guild, table) {
			return nil
		}
		if tx == nil || tx.guild != guild {
			tx = newTx(btx, guild, &shared{sealed: true})
		}
		if tx.put(table, bytes.Clone(key), value); tx.err != nil {
			return tx.err
		}
		if tx.table(table).FillPercent = 0.8; done-committed < bytesACommit {
			return nil
		}
		if err := cmp.Or(ctx.Err(), btx.Commit()); err != nil {
			return err
		}
		if tx, committed = nil, done; r.progress != nil {
			r.progress(min(done, source.survey.bytes), source.survey.bytes)
		}
		next, err := b.Begin(true)
		btx = cmp.Or(next, btx)
		return err
	}, source.survey.free == nil)
	for _, f := range found.flaws {
		switch {
		case err != nil || r.takes != nil && !r.takes(f.guild, f.table):
		case r.flaws == nil:
			err = &badFile{f.Error(), "restore a backup"}
		default:
			err = r.flaws(f, btx)
		}
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = btx.Commit()
	}
	if err == nil {
		err = b.Sync()
	}
	return err
}

// Upgrade brings the database at path to the current format, if it is older, and returns the name under which
// it has kept the old file. The new one is built beside it, so whatever stops that leaves the old one in place.
// Progress may be nil.
func Upgrade(ctx context.Context, path string, progress func(done, total int64)) (kept string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if peekFormat(path) != 1 {
		return "", nil // opening it says whatever is wrong
	}
	if kept, err = upgrade(ctx, path, progress); err != nil {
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
	if err := errors.Join(old.whole("restore a backup", noFlaw), old.Close()); err != nil || old.survey.format == currentFormat {
		return "", err
	}
	// The lock for writing keeps another process from upgrading it too.
	if old.bolt, err = openBolt(path, false); err != nil {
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
	if err := errors.Join(draft.Close(), rewrite{progress: progress}.run(ctx, old, draft.Name())); err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" { // which renames no open file
		_ = old.Close()
	}
	kept = fmt.Sprint(path, ".format", old.survey.format)
	for n, name := 2, kept; ; n, kept = n+1, fmt.Sprint(name, "-", n) {
		// A kill may have come between the two steps.
		if err = publish(path, kept); !errors.Is(err, fs.ErrExist) || inPlace(kept, old.file) == nil {
			break
		}
	}
	if err == nil || errors.Is(err, fs.ErrExist) {
		_ = os.Chtimes(kept, time.Time{}, time.Now()) // it expires by this time, and not by that of its last write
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
