package storage

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"

	bolt "go.etcd.io/bbolt"

	"clonedrive/storage/internal/boltfile"
)

// A survey is what reading every page and checksum of a file found.
type survey struct {
	format   int
	label    Label
	flaws    []flaw
	fellBack bool
	free     error // free is what is wrong with the list of free pages, which only writing needs.
	bytes    int64 // This is the size of all keys and values.
}

// A flaw is damage in one server's records.
type flaw struct {
	guild GuildID
	table string // table is empty if it is not confined to one.
	cause error
}

// A copy of a damaged server has only the records that were whole. So that it never passes for whole itself,
// it has a note of each flaw in flawsBucket: the cause, under notePrefix and the table's name.
const flawsBucket, notePrefix = "flaws", "in "

// A note is the cause of a flaw that was found before its file was written.
type note string

func (n note) Error() string { return string(n) }

func (f flaw) noted() bool {
	_, noted := errors.AsType[note](f.cause)
	return noted
}

func (f flaw) write(t *transaction) error {
	return t.run(f.guild, func(tx *Tx) error {
		tx.put(flawsBucket, fmt.Appendf(nil, "%s%.64s", notePrefix, f.table), []byte(f.cause.Error()))
		return nil
	})
}

func (f flaw) Error() string {
	return fmt.Sprintf("%s is damaged in %s: %v", f.guild.Describe(), cmp.Or(f.table, "its list of tables"), f.cause)
}

func (f flaw) Unwrap() error { return f.cause }

func (flaw) Is(target error) bool { return target == ErrDamaged }

var (
	errFellBack = fmt.Errorf("the newer of the file's two meta pages is %w, so its last commit is lost, with any win that was in it", ErrDamaged)
	errMissing  = errors.New("a record is missing")
	errForeign  = errors.New("it belongs to another program; check the path")
)

// problems lists all that is wrong.
func (s survey) problems() (all []error) {
	if s.fellBack {
		all = append(all, errFellBack)
	}
	if s.free != nil {
		all = append(all, fmt.Errorf("the file is %w outside its records: %w", ErrDamaged, s.free))
	}
	for _, f := range s.flaws {
		all = append(all, f)
	}
	return all
}

// A visitor is given each whole record of a file, without its checksum.
type visitor func(guild GuildID, table string, key, value []byte) error

// surveyFile reads a file that b holds locked, and that nobody is writing. It fails if the damage is not confined to some servers.
//
// A wrong page number can lead to a free page, whose records are whole but stale, or were deleted. With shunFree
// none of those is visited; that suits a file whose list of free pages has been found sound.
func surveyFile(b *bolt.DB, visit visitor, shunFree bool) (s survey, err error) {
	file, err := os.Open(b.Path())
	if err != nil {
		return s, err
	}
	defer file.Close() //nolint:errcheck // only read
	var txid uint64
	_ = b.View(func(tx *bolt.Tx) error { txid = uint64(tx.ID()); return nil })
	p, err := boltfile.Open(file, b.Info().PageSize, txid)
	if err != nil {
		return s, err
	}
	if info, err := file.Stat(); err == nil && p.Size() > uint64(info.Size()) {
		return s, &badFile{fmt.Sprintf("the file is cut short, at %d of %d bytes", info.Size(), p.Size()), "restore a backup"}
	}
	s.fellBack = p.FellBack()
	if shunFree {
		if err := p.CheckFree(false); err != nil {
			return s, cmp.Or(p.Err(), damaged(err))
		}
	}
	err = s.read(p, visit)
	if err == nil && !shunFree {
		s.free = p.CheckFree(len(s.flaws) == 0)
	}
	return s, cmp.Or(p.Err(), err)
}

func (s *survey) read(p *boltfile.File, visit visitor) error {
	top, err := p.Children(p.Root())
	if err != nil {
		return damaged(err)
	}
	if len(top) != 2 || string(top[0].Name) != metaBucket || string(top[1].Name) != serversBucket {
		if len(top) == 2 && (string(top[0].Name) == metaBucket || string(top[1].Name) == serversBucket) {
			return damaged(errors.New("a bucket has the wrong name"))
		}
		return s.foreign(p, top)
	}
	if err := s.readFormat(p, top[0].Bucket); err != nil {
		return err
	}
	servers, err := p.Children(top[1].Bucket)
	var sum, ofTables uint64
	for _, server := range servers {
		if len(server.Name) != 8 {
			return damaged(errors.New("a server has no id"))
		}
		p.Settle(true)
		flaws := len(s.flaws)
		guild := GuildID(binary.BigEndian.Uint64(server.Name))
		sum += seedOf(guild, "").weight() + server.Sequence()
		ofTables += seedOf(guild, "").weight() + s.readServer(p, guild, server.Bucket, visit)
		p.Settle(len(s.flaws) == flaws)
	}
	// A server whose id is damaged has no whole table, and would otherwise pass for one that was never set up.
	if err == nil && hasChecksums(s.format) && sum != top[1].Sequence() && ofTables != top[1].Sequence() {
		err = errors.New("a server is missing")
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

// foreign explains a file whose buckets are not this version's.
func (s *survey) foreign(p *boltfile.File, top []boltfile.Child) error {
	for _, b := range top {
		if string(b.Name) == metaBucket {
			return cmp.Or(s.readFormat(p, b.Bucket), damaged(errors.New("a bucket is missing")))
		}
	}
	return errForeign
}

func (s *survey) readFormat(p *boltfile.File, b boltfile.Bucket) error {
	err := p.Records(b, func(key, value []byte) error {
		if string(key) == formatKey && len(value) == 4 {
			s.format = int(binary.BigEndian.Uint32(value))
		}
		if string(key) == labelKey {
			s.label = readLabel(value)
		}
		return nil
	})
	switch {
	case s.format > currentFormat:
		return fmt.Errorf("it has format %d and this version reads up to %d; upgrade Clonedrive", s.format, currentFormat)
	case err != nil || s.format == 0:
		return damaged(cmp.Or(err, errors.New("it names no format")))
	}
	return nil
}

// readServer notes the server's flaws, and returns the sum of its tables.
func (s *survey) readServer(p *boltfile.File, guild GuildID, server boltfile.Bucket, visit visitor) (sum uint64) {
	tables, err := p.Children(server)
	if err != nil {
		s.flaws = append(s.flaws, flaw{guild, "", err})
		return 0
	}
	flaws := len(s.flaws)
	for _, t := range tables {
		name := string(t.Name)
		sum += seedOf(guild, name).weight() + t.Sequence()
		if err := s.readTable(p, guild, name, t.Bucket, visit); err != nil {
			s.flaws = append(s.flaws, flaw{guild, currentName(s.format, name), err})
		}
	}
	if hasChecksums(s.format) && len(s.flaws) == flaws && sum != server.Sequence() {
		s.flaws = append(s.flaws, flaw{guild, "", errors.New("a table is missing")})
	}
	return sum
}

func (s *survey) readTable(p *boltfile.File, guild GuildID, name string, table boltfile.Bucket, visit visitor) error {
	pass := func(name string, key, value []byte) {
		if name == flawsBucket {
			s.flaws = append(s.flaws, flaw{guild, currentName(s.format, strings.TrimPrefix(string(key), notePrefix)), note(value)})
			return
		}
		s.bytes += int64(len(key) + len(value))
		if visit != nil && p.Err() == nil {
			p.Stop(visit(guild, name, key, value))
		}
	}
	if !hasChecksums(s.format) {
		return readFormat1Table(p, name, table, pass)
	}
	sum, seed := uint64(0), seedOf(guild, name)
	err := p.Records(table, func(key, stored []byte) error {
		sum += weightOf(stored)
		value, ok := seed.open(key, stored)
		if !ok {
			return badChecksum(key)
		}
		pass(name, key, value)
		return nil
	})
	if err == nil && sum != table.Sequence() {
		return errMissing
	}
	return err
}

func badChecksum(key []byte) error { return fmt.Errorf("record %.32x does not fit its checksum", key) }
