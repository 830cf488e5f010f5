package storage

import (
	"bytes"
	"encoding/binary"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// A Tx is one server's records, for the length of one action.
//
// Its methods return no errors. The first failure is remembered and becomes the
// result of the action, whatever that goes on to do.
type Tx struct {
	servers *bolt.Bucket
	guild   GuildID
	server  *bolt.Bucket // nil while the server has no records
	days    *memo[Day]
	writes  int
	err     error
}

// View runs read on a snapshot of one server's records.
func (db *DB) View(guild GuildID, read func(*Tx) error) error {
	return db.view(func(btx *bolt.Tx) error { return newTx(btx, guild, &db.days).run(read) })
}

// Guilds lists the servers that have records, in order. Guild 0 is no server,
// and is left out: a program can keep records about itself there.
func (db *DB) Guilds() ([]GuildID, error) {
	var guilds []GuildID
	err := db.view(func(btx *bolt.Tx) error {
		return btx.Bucket([]byte(serversBucket)).ForEachBucket(func(k []byte) error {
			if guild := GuildID(binary.BigEndian.Uint64(k)); guild != 0 {
				guilds = append(guilds, guild)
			}
			return nil
		})
	})
	return guilds, err
}

func newTx(btx *bolt.Tx, guild GuildID, days *memo[Day]) *Tx {
	servers := btx.Bucket([]byte(serversBucket))
	return &Tx{servers: servers, guild: guild, server: servers.Bucket(key64(guild)), days: days}
}

func (tx *Tx) run(action func(*Tx) error) error {
	err := guard(func() error { return action(tx) })
	if tx.err != nil {
		return tx.err
	}
	return err
}

// Empty reports whether the server has no records.
func (tx *Tx) Empty() bool { return tx.server == nil }

// Erase removes every record of the server.
func (tx *Tx) Erase() {
	if tx.server != nil {
		tx.writes++
		tx.server = nil
		tx.ok(tx.servers.DeleteBucket(key64(tx.guild)))
	}
}

// ok remembers err, and reports whether there was none.
func (tx *Tx) ok(err error) bool {
	if tx.err == nil {
		tx.err = err
	}
	return err == nil
}

// bucket returns nil for a bucket that nothing was ever put in.
func (tx *Tx) bucket(name string) *bolt.Bucket {
	if tx.server == nil {
		return nil
	}
	return tx.server.Bucket([]byte(name))
}

// change returns a bucket to write to, making it if need be, or nil after a failure.
func (tx *Tx) change(name string) *bolt.Bucket {
	tx.writes++
	var err error
	if tx.server == nil {
		if tx.server, err = tx.servers.CreateBucket(key64(tx.guild)); !tx.ok(err) {
			return nil
		}
	}
	b := tx.bucket(name)
	if b == nil {
		b, err = tx.server.CreateBucket([]byte(name))
		tx.ok(err)
	}
	return b
}

func (tx *Tx) get(bucket string, key []byte) []byte {
	if b := tx.bucket(bucket); b != nil {
		return b.Get(key)
	}
	return nil
}

func (tx *Tx) put(bucket string, key, value []byte) {
	if b := tx.change(bucket); b != nil {
		tx.ok(b.Put(key, value))
	}
}

func (tx *Tx) delete(bucket string, key []byte) {
	if tx.get(bucket, key) != nil {
		tx.ok(tx.change(bucket).Delete(key))
	}
}

// sequence returns a number greater than any that the bucket gave before.
func (tx *Tx) sequence(bucket string) uint64 {
	b := tx.change(bucket)
	if b == nil {
		return 0
	}
	n, err := b.NextSequence()
	tx.ok(err)
	return n
}

// scan yields the pairs whose keys have prefix, in order, starting at from.
// The caller may write meanwhile: that spoils a cursor, so scan seeks again.
func (tx *Tx) scan(bucket string, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		b := tx.bucket(bucket)
		if b == nil {
			return
		}
		c := b.Cursor()
		for k, v := c.Seek(from); k != nil && bytes.HasPrefix(k, prefix); {
			writes := tx.writes
			if !yield(k, v) {
				return
			}
			if tx.writes == writes {
				k, v = c.Next()
			} else {
				k, v = c.Seek(join(k, []byte{0}))
			}
		}
	}
}

// Keys are big-endian, so that they sort as their numbers do.

func key32[N ~uint32](n N) []byte   { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
func key64[N ~uint64](n N) []byte   { return binary.BigEndian.AppendUint64(nil, uint64(n)) }
func keyText[S ~string](s S) []byte { return []byte(s) }
func join(parts ...[]byte) []byte   { return bytes.Join(parts, nil) }
