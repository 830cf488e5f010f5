package storage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A rewrite copies the whole records of a database of any format into a new one of the current format, a few megabytes at a time.
type rewrite struct {
	takes    func(guild GuildID, table string) bool // If takes is nil, every table is taken.
	flaws    func(flaw, *transaction) error         // flaws deals with each flaw in what it takes; if nil, one fails the rewrite.
	progress func(done, total int64)
}

func overlookFlaws(flaw, *transaction) error { return nil }

func anyFlaw(flaw) bool { return true }

func (r rewrite) run(ctx context.Context, source *DB, path string) (err error) {
	b, err := initialise(path, source.survey.label)
	if err != nil {
		return err
	}
	b.NoSync = true // One sync at the end is enough, since nothing uses the file before.
	out := &output{bolt: b, stopped: ctx.Err}
	defer func() { err = errors.Join(err, out.close()) }()
	if r.takes == nil {
		r.takes = func(GuildID, string) bool { return true }
	}
	if err := out.begin(); err != nil {
		return err
	}
	flaws, err := r.copyRecords(source, out)
	for _, f := range flaws {
		switch {
		case err != nil || !r.takes(f.guild, f.table):
		case r.flaws == nil:
			err = &badFile{f.Error(), "restore a backup"}
		default:
			err = r.flaws(f, out.transaction)
		}
	}
	if err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	return b.Sync()
}

// copyRecords returns the flaws that it met.
func (r rewrite) copyRecords(source *DB, out *output) ([]flaw, error) {
	const bytesACommit = 2 << 20
	store, finish := out.store, func() error { return nil }
	if source.survey.format < currentFormat {
		m := &migration{from: source.survey, out: out, takes: r.takes}
		store, finish = m.store, m.finishServer
	}
	var done, committed int64
	found, err := surveyFile(source.bolt, func(guild GuildID, table string, key, value []byte) error {
		done += int64(len(key) + len(value))
		if !r.takes(guild, currentName(source.survey.format, table)) {
			return nil
		}
		if err := store(guild, table, key, value); err != nil || done-committed < bytesACommit {
			return err
		}
		committed = done
		if r.progress != nil {
			r.progress(min(done, source.survey.bytes), source.survey.bytes)
		}
		return out.commit()
	}, source.survey.free == nil)
	if err != nil {
		return nil, err
	}
	return found.flaws, finish()
}

// An output is the file that a rewrite fills, with the transaction that is under way in it.
type output struct {
	*transaction
	bolt    *bolt.DB
	btx     *bolt.Tx
	stopped func() error
}

func (o *output) begin() error {
	btx, err := o.bolt.Begin(true)
	if err == nil {
		o.btx, o.transaction = btx, begin(btx, new(sync.Map))
	}
	return err
}

// commit begins the next transaction too.
func (o *output) commit() error {
	if err := cmp.Or(o.stopped(), o.btx.Commit()); err != nil {
		return err
	}
	return o.begin()
}

// close drops what has not been committed.
func (o *output) close() error {
	if o.btx != nil {
		_ = o.btx.Rollback() // This fails only after a commit.
	}
	return o.bolt.Close()
}

// store copies one record as it is.
func (o *output) store(guild GuildID, table string, key, value []byte) error {
	o.err = nil
	s := o.enter(guild)
	s.put(table, bytes.Clone(key), value)
	if o.err == nil {
		s.table(table).FillPercent = 0.8
	}
	return o.err
}
