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
	*shared
	lastDay    *memo[Day]
	lastServer *memo[Server]
	servers    *bolt.Bucket
	guild      GuildID
	server     *bolt.Bucket // nil while the server has no records
	opened     *bucket      // the last of a list; a slice would cost Tx the comparability that it was released with
	writes     int
	err        error
}

// A bucket is that of one table. Its Bucket is nil while nothing was ever put in it.
type bucket struct {
	*bolt.Bucket
	name   string
	seed   seed
	finder *bolt.Cursor // for one lookup at a time, since each new cursor makes garbage
	prior  *bucket      // opened before it
	last   lookup       // since most writes follow a read of the same key
}

// A lookup is what a key was last found or made to hold. Without a record, its value is nil and its weight 0.
type lookup struct {
	key, value []byte
	weight     uint64
}

func (b *bucket) remember(key, value, stored []byte) {
	b.last = lookup{append(b.last.key[:0], key...), value, weightOf(stored)}
}

// View runs read on a snapshot of one server's records.
func (db *DB) View(guild GuildID, read func(*Tx) error) error {
	return db.view(func(btx *bolt.Tx) error { return newTx(btx, guild, db.shared).run(read) })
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

func newTx(btx *bolt.Tx, guild GuildID, s *shared) *Tx {
	tx := &Tx{shared: s, lastDay: &s.last.day, lastServer: &s.last.server, servers: btx.Bucket([]byte(serversBucket)), guild: guild}
	if f, damaged := s.flaws.Load(guild); damaged {
		tx.err = f.(flaw)
	} else {
		tx.server = tx.servers.Bucket(key64(guild))
	}
	return tx
}

func (tx *Tx) run(action func(*Tx) error) error {
	if tx.err != nil {
		return tx.err
	}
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
		tx.ok(tx.servers.SetSequence(tx.servers.Sequence() - tx.server.Sequence() - seedOf(tx.guild, "").weight()))
		tx.server, tx.opened = nil, nil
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

func (tx *Tx) table(name string) *bucket {
	for b := tx.opened; b != nil; b = b.prior {
		if b.name == name {
			return b
		}
	}
	b := &bucket{name: name, prior: tx.opened}
	if tx.server != nil {
		b.Bucket = tx.server.Bucket([]byte(name))
	}
	if b.Bucket != nil {
		b.seed, b.finder = seedOf(tx.guild, name), b.Cursor()
	}
	tx.opened = b
	return b
}

// spoil fails the action, and shuts the server off.
func (tx *Tx) spoil(b *bucket, cause error) {
	f, _ := tx.flaws.LoadOrStore(tx.guild, flaw{tx.guild, b.name, cause})
	tx.ok(f.(flaw))
}

// open returns the value of a record, or nil if it is damaged.
func (tx *Tx) open(b *bucket, key, stored []byte) []byte {
	if !tx.sealed {
		return stored
	}
	value, ok := b.seed.open(key, stored)
	if !ok {
		tx.spoil(b, badChecksum(key))
	}
	return value
}

// weigh adds to the sums of some buckets, which wrap around.
func (tx *Tx) weigh(change uint64, buckets ...*bolt.Bucket) {
	for _, b := range buckets {
		tx.ok(b.SetSequence(b.Sequence() + change))
	}
}

// change returns a bucket to write to, making it if need be. Its Bucket is nil after a failure.
func (tx *Tx) change(name string) *bucket {
	tx.writes++
	b := tx.table(name)
	if b.Bucket != nil {
		return b
	}
	var err error
	if tx.server == nil {
		if tx.server, err = tx.servers.CreateBucket(key64(tx.guild)); !tx.ok(err) {
			return b
		}
		tx.weigh(seedOf(tx.guild, "").weight(), tx.servers)
	}
	if _, err = tx.server.CreateBucket([]byte(name)); tx.ok(err) {
		tx.weigh(seedOf(tx.guild, name).weight(), tx.server, tx.servers)
	}
	tx.opened = nil
	return tx.table(name)
}

// get checks the neighbours of a record that is not there, since a search that a damaged key leads astray ends beside that key.
func (tx *Tx) get(name string, key []byte) []byte {
	b := tx.table(name)
	if b.Bucket == nil || bytes.Equal(b.last.key, key) {
		return b.last.value
	}
	k, v := b.finder.Seek(key)
	if bytes.Equal(k, key) {
		b.remember(key, tx.open(b, k, v), v)
		return b.last.value
	}
	if k != nil && tx.open(b, k, v) != nil && bytes.Compare(k, key) < 0 {
		tx.spoil(b, errMissing)
	}
	if k, v = b.finder.Prev(); k != nil && tx.open(b, k, v) != nil && bytes.Compare(k, key) >= 0 {
		tx.spoil(b, errMissing)
	}
	b.remember(key, nil, nil)
	return nil
}

func (b *bucket) weightAt(key []byte) uint64 {
	if bytes.Equal(b.last.key, key) {
		return b.last.weight
	}
	if k, v := b.finder.Seek(key); bytes.Equal(k, key) {
		return weightOf(v)
	}
	return 0
}

func (tx *Tx) put(name string, key, value []byte) {
	if b := tx.change(name); b.Bucket != nil {
		old, sealed := b.weightAt(key), b.seed.seal(key, value)
		if tx.ok(b.Put(key, sealed)) {
			b.remember(key, sealed[:len(value):len(value)], sealed)
			tx.weigh(weightOf(sealed)-old, b.Bucket, tx.server, tx.servers)
		}
	}
}

func (tx *Tx) delete(name string, key []byte) {
	if b := tx.table(name); b.Bucket != nil {
		if old := b.weightAt(key); old != 0 && tx.ok(tx.change(name).Delete(key)) {
			b.remember(key, nil, nil)
			tx.weigh(-old, b.Bucket, tx.server, tx.servers)
		}
	}
}

// scan yields the pairs whose keys have prefix, in order, starting at from.
// The caller may write meanwhile: that spoils a cursor, so scan seeks again.
func (tx *Tx) scan(name string, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		b := tx.table(name)
		if b.Bucket == nil {
			return
		}
		c, sum, before := b.Cursor(), uint64(0), tx.writes
		k, v := c.Seek(from)
		for k != nil {
			writes, value := tx.writes, tx.open(b, k, v)
			if sum += weightOf(v); value == nil || !bytes.HasPrefix(k, prefix) || !yield(k, value) {
				return
			}
			if tx.writes == writes {
				k, v = c.Next()
			} else {
				k, v = c.Seek(keyAfter(k))
			}
		}
		if tx.sealed && len(from) == 0 && tx.writes == before && sum != b.Sequence() {
			tx.spoil(b, errMissing)
		}
	}
}

// scanBack yields the pairs whose keys have prefix, last first. The caller must not write meanwhile.
func (tx *Tx) scanBack(name string, prefix []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		b := tx.table(name)
		if b.Bucket == nil {
			return
		}
		// Pages emptied since the last commit are still in the tree. bbolt's Prev gives
		// nil on each, as it does at the start, and its Last never returns if all are empty.
		c := b.Cursor()
		lowest, _ := c.First()
		const longestKey = 32
		var k []byte
		if len(prefix) > 0 {
			k, _ = c.Seek(join(prefix, bytes.Repeat([]byte{0xff}, longestKey)))
		}
		step := c.Prev
		if k == nil {
			step = c.Last
		}
		for ; !bytes.Equal(k, lowest); step = c.Prev {
			var v []byte
			if k, v = step(); k == nil {
				continue
			}
			if v = tx.open(b, k, v); v == nil || !bytes.HasPrefix(k, prefix) || !yield(k, v) {
				return
			}
		}
	}
}

// Keys are big-endian, so that they sort as their numbers do.

func key32[N ~uint32](n N) []byte   { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
func key64[N ~uint64](n N) []byte   { return binary.BigEndian.AppendUint64(nil, uint64(n)) }
func keyText[S ~string](s S) []byte { return []byte(s) }
func keyAfter(key []byte) []byte    { return join(key, []byte{0}) }
func join(parts ...[]byte) []byte   { return bytes.Join(parts, nil) }
