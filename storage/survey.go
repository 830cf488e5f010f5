package storage

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// A survey is what reading every page and checksum of a file found.
type survey struct {
	format   int
	label    Label
	flaws    []flaw
	fellBack bool
	free     error // what is wrong with the list of free pages, which only writing needs
	bytes    int64 // of keys and values
}

// A flaw is damage in one server's records.
type flaw struct {
	guild GuildID
	table string // empty if it is not confined to one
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

func (f flaw) write(btx *bolt.Tx) error {
	tx := newTx(btx, f.guild, &shared{sealed: true})
	tx.put(flawsBucket, fmt.Appendf(nil, "%s%.64s", notePrefix, f.table), []byte(f.cause.Error()))
	return tx.err
}

func (f flaw) Error() string {
	where := fmt.Sprint("server ", f.guild)
	if f.guild == 0 {
		where = "the bot's own part"
	}
	return fmt.Sprintf("%s is damaged in %s: %v", where, cmp.Or(f.table, "its list of tables"), f.cause)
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

// A named bucket is one that its parent was found to hold.
type named struct {
	name  []byte
	value bucketValue
}

func (p *pages) children(of bucketValue) (all []named, err error) {
	err = p.walk(of, true, func(key, value []byte) error {
		all = append(all, named{bytes.Clone(key), bytes.Clone(value)})
		return nil
	})
	return all, err
}

// A visitor is given each whole record of a file, as format 2 has it.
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
	p, err := readPages(file, b.Info().PageSize, txid)
	if err != nil {
		return s, err
	}
	if info, err := file.Stat(); err == nil && p.count() > uint64(info.Size())/uint64(p.size) {
		return s, &badFile{fmt.Sprintf("the file is cut short, at %d of %d bytes", info.Size(), p.count()*uint64(p.size)), "restore a backup"}
	}
	if s.fellBack = p.fellBack; shunFree {
		if err := p.checkFree(false); err != nil {
			return s, cmp.Or(p.failure, damaged(err))
		}
	}
	if err = s.read(p, visit); err == nil && !shunFree {
		s.free = p.checkFree(len(s.flaws) == 0)
	}
	return s, cmp.Or(p.failure, err)
}

func (s *survey) read(p *pages, visit visitor) error {
	top, err := p.children(bucketValue(p.meta[16:32]))
	if err != nil {
		return damaged(err)
	}
	if len(top) != 2 || string(top[0].name) != metaBucket || string(top[1].name) != serversBucket {
		if len(top) == 2 && (string(top[0].name) == metaBucket || string(top[1].name) == serversBucket) {
			return damaged(errors.New("a bucket has the wrong name"))
		}
		return s.foreign(p, top)
	}
	if err := s.readFormat(p, top[0].value); err != nil {
		return err
	}
	servers, err := p.children(top[1].value)
	var sum, ofTables uint64
	for _, server := range servers {
		if len(server.name) != 8 {
			return damaged(errors.New("a server has no id"))
		}
		p.settle(true)
		flaws := len(s.flaws)
		guild := GuildID(binary.BigEndian.Uint64(server.name))
		sum += seedOf(guild, "").weight() + server.value.sum()
		ofTables += seedOf(guild, "").weight() + s.readServer(p, guild, server.value, visit)
		p.settle(len(s.flaws) == flaws)
	}
	// A server whose id is damaged has no whole table, and would otherwise pass for one that was never set up.
	if err == nil && s.format > 1 && sum != top[1].value.sum() && ofTables != top[1].value.sum() {
		err = errors.New("a server is missing")
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

// foreign explains a file whose buckets are not this version's.
func (s *survey) foreign(p *pages, top []named) error {
	for _, b := range top {
		if string(b.name) == metaBucket {
			return cmp.Or(s.readFormat(p, b.value), damaged(errors.New("a bucket is missing")))
		}
	}
	return errForeign
}

func (s *survey) readFormat(p *pages, b bucketValue) error {
	err := p.walk(b, false, func(key, value []byte) error {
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
func (s *survey) readServer(p *pages, guild GuildID, server bucketValue, visit visitor) (sum uint64) {
	tables, err := p.children(server)
	if err != nil {
		s.flaws = append(s.flaws, flaw{guild, "", err})
		return 0
	}
	flaws := len(s.flaws)
	for _, t := range tables {
		name := string(t.name)
		sum += seedOf(guild, name).weight() + t.value.sum()
		if err := s.readTable(p, guild, name, t.value, visit); err != nil {
			s.flaws = append(s.flaws, flaw{guild, name, err})
		}
	}
	if s.format > 1 && len(s.flaws) == flaws && sum != server.sum() {
		s.flaws = append(s.flaws, flaw{guild, "", errors.New("a table is missing")})
	}
	return sum
}

func (s *survey) readTable(p *pages, guild GuildID, name string, table bucketValue, visit visitor) error {
	var sum uint64
	seed := seedOf(guild, name)
	pass := func(key, value []byte) {
		if name == flawsBucket {
			s.flaws = append(s.flaws, flaw{guild, strings.TrimPrefix(string(key), notePrefix), note(value)})
			return
		}
		if s.bytes += int64(len(key) + len(value)); visit != nil && p.failure == nil {
			p.failure = visit(guild, name, key, value)
		}
	}
	if s.format == 1 && name == rowsBucket { // whose sequence counted the orders
		defer func() {
			if visit != nil && p.failure == nil {
				p.failure = visit(guild, countersBucket, []byte(orderKey), key64(table.sum()))
			}
		}()
	}
	err := p.walk(table, false, func(key, value []byte) error {
		if s.format > 1 {
			sum += weightOf(value)
			var ok bool
			if value, ok = seed.open(key, value); !ok {
				return badChecksum(key)
			}
		}
		pass(key, value)
		return nil
	})
	if err == nil && s.format > 1 && sum != table.sum() {
		return errMissing
	}
	return err
}

func badChecksum(key []byte) error { return fmt.Errorf("record %.32x does not fit its checksum", key) }
