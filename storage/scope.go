package storage

import (
	"bytes"
	"encoding/binary"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// A scope is the tables of one server, of the bot, or of the players themselves, within a transaction.
// It reads and writes their bytes, and keeps their checksums.
type scope struct {
	*transaction
	guild  GuildID
	root   *bolt.Bucket // root is nil while the scope has no records.
	opened []*bucket
}

// A bucket is that of one table. Its Bucket is nil while nothing was ever put in it.
type bucket struct {
	*bolt.Bucket
	name   string
	seed   seed
	finder *bolt.Cursor // All lookups share this cursor, since each new one makes garbage.
	latest *Day         // latest is what [GameTables.LatestDay] has read from it since its last change.
}

func (s *scope) table(name string) *bucket {
	for _, b := range s.opened {
		if b.name == name {
			return b
		}
	}
	b := &bucket{name: name}
	s.opened = append(s.opened, b)
	if s.root != nil {
		s.attach(b, s.root.Bucket([]byte(name)))
	}
	return b
}

func (s *scope) attach(b *bucket, to *bolt.Bucket) {
	if to != nil {
		b.Bucket, b.seed, b.finder = to, seedOf(s.guild, b.name), to.Cursor()
	}
}

// spoil fails the action, and shuts the scope off.
func (s *scope) spoil(b *bucket, cause error) {
	f, _ := s.flaws.LoadOrStore(s.guild, flaw{s.guild, b.name, cause})
	s.fail(f.(flaw))
}

// open returns the value of a record, or nil if it is damaged.
func (s *scope) open(b *bucket, key, stored []byte) []byte {
	value, ok := b.seed.open(key, stored)
	if !ok {
		s.spoil(b, badChecksum(key))
	}
	return value
}

// weigh adds to the sums of some buckets, which wrap around.
func (s *scope) weigh(change uint64, buckets ...*bolt.Bucket) {
	for _, b := range buckets {
		s.fail(b.SetSequence(b.Sequence() + change))
	}
}

// change returns a bucket to write to, making it if need be. Its Bucket is nil after a failure.
func (s *scope) change(name string) *bucket {
	s.writes++
	b := s.table(name)
	b.latest = nil
	if b.Bucket != nil {
		return b
	}
	if s.root == nil {
		root, err := s.servers.CreateBucket(key64(s.guild))
		if !s.ok(err) {
			return b
		}
		s.root = root
		s.weigh(seedOf(s.guild, "").weight(), s.servers)
	}
	made, err := s.root.CreateBucket([]byte(name))
	if s.ok(err) {
		s.attach(b, made)
		s.weigh(b.seed.weight(), s.root, s.servers)
	}
	return b
}

// get checks the neighbours of a record that is not there, since a search that a damaged key leads astray ends beside that key.
func (s *scope) get(name string, key []byte) []byte {
	b := s.table(name)
	if b.Bucket == nil {
		return nil
	}
	k, v := b.finder.Seek(key)
	if bytes.Equal(k, key) {
		return s.open(b, k, v)
	}
	if k != nil && s.open(b, k, v) != nil && bytes.Compare(k, key) < 0 {
		s.spoil(b, errMissing)
	}
	k, v = b.finder.Prev()
	if k != nil && s.open(b, k, v) != nil && bytes.Compare(k, key) >= 0 {
		s.spoil(b, errMissing)
	}
	return nil
}

// weightAt returns 0 if there is no record.
func (b *bucket) weightAt(key []byte) uint64 {
	if k, v := b.finder.Seek(key); bytes.Equal(k, key) {
		return weightOf(v)
	}
	return 0
}

func (s *scope) put(name string, key, value []byte) {
	b := s.change(name)
	if b.Bucket == nil {
		return
	}
	old, sealed := b.weightAt(key), b.seed.seal(key, value)
	s.fail(b.Put(key, sealed))
	s.weigh(weightOf(sealed)-old, b.Bucket, s.root, s.servers)
}

func (s *scope) delete(name string, key []byte) {
	b := s.table(name)
	if b.Bucket == nil {
		return
	}
	old := b.weightAt(key)
	if old == 0 {
		return
	}
	s.change(name)
	s.fail(b.finder.Delete()) // The call of weightAt has left the cursor on the record.
	s.weigh(-old, b.Bucket, s.root, s.servers)
}

// scan yields the pairs whose keys have prefix, in order, starting at from.
// The caller may write meanwhile: that spoils a cursor, so scan seeks again.
func (s *scope) scan(name string, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		b := s.table(name)
		if b.Bucket == nil {
			return
		}
		c, sum, before := b.Cursor(), uint64(0), s.writes
		k, v := c.Seek(from)
		for k != nil {
			writes, value := s.writes, s.open(b, k, v)
			sum += weightOf(v)
			if value == nil || !bytes.HasPrefix(k, prefix) || !yield(k, value) {
				return
			}
			if s.writes == writes {
				k, v = c.Next()
			} else {
				k, v = c.Seek(keyAfter(k))
			}
		}
		if len(from) == 0 && s.writes == before && sum != b.Sequence() {
			s.spoil(b, errMissing)
		}
	}
}

// scanBack yields the pairs whose keys have prefix, last first. The caller must not write meanwhile.
func (s *scope) scanBack(name string, prefix []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		b := s.table(name)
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
			var stored []byte
			k, stored = step()
			if k == nil {
				continue
			}
			if v := s.open(b, k, stored); v == nil || !bytes.HasPrefix(k, prefix) || !yield(k, v) {
				return
			}
		}
	}
}

// Keys are big-endian, so that they sort as their numbers do.

func key32[N ~uint32](n N) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
func key64[N ~int | ~int64 | ~uint32 | ~uint64](n N) []byte {
	return binary.BigEndian.AppendUint64(nil, uint64(n))
}
func keyText[S ~string](s S) []byte { return []byte(s) }
func keyAfter(key []byte) []byte    { return join(key, []byte{0}) }
func join(parts ...[]byte) []byte   { return bytes.Join(parts, nil) }
