// Package boltfile reads a bbolt file without trusting it. bbolt believes every length and page
// number in its file, and a wrong one can end the process or hang it. So a file is first read here.
package boltfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/big"
	"slices"
)

// bbolt's format is fixed:
//
//	every page   id(8) flags(2) count(2) overflow(4)
//	pages 0, 1   magic(4) version(4) size(4) flags(4) root(8) sequence(8) freelist(8) pages(8) txid(8) checksum(8)
//	branch       count × pos(4) ksize(4) page(8), then the keys
//	leaf         count × flags(4) pos(4) ksize(4) vsize(4), then the keys and values
//	a bucket     is a value: root(8) sequence(8) and, if root is 0, its one leaf
//	freelist     if count is 0xffff, the true count(8); then page ids(8)
const (
	headSize, elementSize, metaSize = 16, 16, 64

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
)

var native = binary.NativeEndian

// A meta is one of the file's first two pages, less its head. Commits take turns to write them.
type meta []byte

func (m meta) txid() uint64 { return native.Uint64(m[48:]) }

// wholeAs reports whether the checksum fits, were the transaction's number txid.
func (m meta) wholeAs(txid uint64) bool {
	sum := fnv.New64a()
	sum.Write(m[:48])
	sum.Write(native.AppendUint64(nil, txid))
	return sum.Sum64() == native.Uint64(m[56:])
}

// A File reads the pages of a file that nobody is writing. Each page may be reached only once.
type File struct {
	file     io.ReaderAt
	size     int
	meta     meta
	fellBack bool
	used     big.Int // used has a bit for each page that was reached.
	reached  []int   // reached has the pages that were reached since the last call of Settle.
	failure  error
	spare    [][]byte
}

// Open takes the meta page of the transaction that bbolt has found to be the last.
func Open(file io.ReaderAt, size int, txid uint64) (*File, error) {
	f, other := &File{file: file, size: size}, meta(nil)
	for page := range 2 {
		m := make(meta, metaSize)
		if _, err := file.ReadAt(m, int64(page*size+headSize)); err != nil {
			return nil, err
		}
		if f.meta == nil && m.txid() == txid && m.wholeAs(txid) {
			f.meta = m
		} else {
			other = m
		}
	}
	if f.meta == nil {
		return nil, errors.New("the file changed while it was read")
	}
	older := other.wholeAs(txid-1) || other.txid() == txid-1 && !other.wholeAs(txid+1)
	f.fellBack = !other.wholeAs(other.txid()) && !older
	return f, nil
}

// FellBack reports whether the other meta page is damaged, and may have been the newer.
func (f *File) FellBack() bool { return f.fellBack }

// Size is how many bytes the file should have at least.
func (f *File) Size() uint64 { return f.count() * uint64(f.size) }

// Root returns the bucket that holds all others.
func (f *File) Root() Bucket { return Bucket(f.meta[16:32]) }

// Err returns what has stopped the reading, which says nothing of the file's content.
func (f *File) Err() error { return f.failure }

// Stop ends every walk with err, unless that is nil.
func (f *File) Stop(err error) { f.failure = cmp.Or(f.failure, err) }

func (f *File) count() uint64 { return native.Uint64(f.meta[40:]) }

// read appends n pages from id on, which nothing else may have used.
func (f *File) read(to []byte, id, n uint64) ([]byte, error) {
	if id < 2 || id >= f.count() || n > f.count()-id {
		return to, fmt.Errorf("page %d lies outside the file", id)
	}
	for i := int(id); i < int(id+n); i++ {
		if f.used.Bit(i) == 1 {
			return to, fmt.Errorf("page %d is used twice", i)
		}
		f.used.SetBit(&f.used, i, 1)
		f.reached = append(f.reached, i)
	}
	from := len(to)
	to = append(to, make([]byte, int(n)*f.size)...)
	if _, err := f.file.ReadAt(to[from:], int64(id)*int64(f.size)); err != nil {
		f.failure = err
		return to, err
	}
	return to, nil
}

// Settle keeps the pages that were reached since the last call or, after damage that may have led astray, lets others have them.
func (f *File) Settle(keep bool) {
	for _, id := range f.reached {
		if !keep {
			f.used.SetBit(&f.used, id, 0)
		}
	}
	f.reached = f.reached[:0]
}

// A node is a branch or a leaf.
type node []byte

func (n node) leaf() bool { return native.Uint16(n[8:]) == leafPage }
func (n node) len() int   { return int(native.Uint16(n[10:])) }

// element returns where an element's key starts and ends, where its value ends, and its flags or its page.
func (n node) element(i int) (start, middle, end int, rest uint64) {
	at := headSize + i*elementSize
	field := func(i int) int { return int(native.Uint32(n[at+4*i:])) }
	if n.leaf() {
		start = at + field(1)
		return start, start + field(2), start + field(2) + field(3), uint64(field(0))
	}
	start = at + field(0)
	return start, start + field(1), start + field(1), native.Uint64(n[at+8:])
}

func (n node) beginsWith(key []byte, id uint64) error {
	if n.len() > 0 {
		if start, middle, _, _ := n.element(0); bytes.Equal(n[start:middle], key) {
			return nil
		}
	}
	return fmt.Errorf("page %d does not begin as its parent says", id)
}

// measure returns a node's length, if its elements follow one another without a gap.
func (n node) measure() (int, bool) {
	if len(n) < headSize || len(n) < headSize+n.len()*elementSize || !n.leaf() && (native.Uint16(n[8:]) != branchPage || n.len() == 0) {
		return 0, false
	}
	next := headSize + n.len()*elementSize
	for i := range n.len() {
		start, middle, end, _ := n.element(i)
		if start != next || middle == start {
			return 0, false
		}
		next = end
	}
	return next, true
}

// load reads a node into a buffer. A node has just the pages that it needs.
func (f *File) load(buffer []byte, id uint64) (node, error) {
	n, err := f.read(buffer[:0], id, 1)
	if err != nil {
		return n, err
	}
	overflow := uint64(native.Uint32(n[12:]))
	// The elements come first, so that a wrong overflow makes nobody read half the file.
	if elements := uint64(headSize+node(n).len()*elementSize-1) / uint64(f.size); elements > 0 && elements <= overflow {
		n, err = f.read(n, id+1, elements)
		if err != nil {
			return n, err
		}
	}
	length, ok := node(n).measure()
	if have := uint64(len(n) / f.size); !ok || native.Uint64(n) != id || overflow != uint64((length-1)/f.size) {
		return n, fmt.Errorf("page %d is malformed", id)
	} else if have <= overflow {
		return f.read(n, id+have, overflow+1-have)
	}
	return n, nil
}

// A Bucket is how a bucket stands in its parent.
type Bucket []byte

// Sequence returns the bucket's sequence number.
func (b Bucket) Sequence() uint64 { return native.Uint64(b[8:]) }

// A Child is a bucket that its parent was found to hold.
type Child struct {
	Name []byte
	Bucket
}

// Children lists the buckets in a bucket that holds nothing else.
func (f *File) Children(of Bucket) (all []Child, err error) {
	err = f.walk(of, true, func(key, value []byte) error {
		all = append(all, Child{bytes.Clone(key), bytes.Clone(value)})
		return nil
	})
	return all, err
}

// Records visits the keys and values of a bucket that holds no bucket, in order, and returns the first thing
// wrong with them. It goes on past damage, to the pages and records that it can still reach.
func (f *File) Records(of Bucket, visit func(key, value []byte) error) error {
	return f.walk(of, false, visit)
}

// A walk is the reading of one bucket.
type walk struct {
	*File
	buckets bool // buckets says whether its values are buckets.
	visit   func(key, value []byte) error
	last    []byte
	err     error // err is the first thing that was wrong.
}

func (f *File) walk(b Bucket, buckets bool, visit func(key, value []byte) error) error {
	w := walk{File: f, buckets: buckets, visit: visit}
	if root := native.Uint64(b); root != 0 {
		w.page(root, nil)
	} else if length, ok := node(b[16:]).measure(); ok && length == len(b)-16 && node(b[16:]).leaf() {
		w.node(node(b[16:]))
	} else {
		w.fail(errors.New("a small bucket is malformed"))
	}
	return w.err
}

func (w *walk) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// page reads a page. Unless that is a root, its parent has given its first key.
func (w *walk) page(id uint64, first []byte) {
	var buffer []byte
	if last := len(w.spare) - 1; last >= 0 {
		buffer, w.spare = w.spare[last], w.spare[:last]
	}
	n, err := w.load(buffer, id)
	defer func() { w.spare = append(w.spare, n) }()
	if err != nil {
		w.fail(err)
		return
	}
	if first != nil {
		w.fail(n.beginsWith(first, id))
	}
	w.node(n)
}

func (w *walk) node(n node) {
	for i := 0; i < n.len() && w.failure == nil; i++ {
		start, middle, end, rest := n.element(i)
		switch key := n[start:middle]; {
		case !n.leaf():
			w.page(rest, key)
		case rest > 1 || w.buckets != (rest == 1) || w.buckets && end-middle < 16:
			w.fail(fmt.Errorf("record %.32x is of the wrong kind", key))
		default:
			if bytes.Compare(w.last, key) >= 0 {
				w.fail(fmt.Errorf("record %.32x is out of order", key))
			}
			w.last = append(w.last[:0], key...)
			w.fail(w.visit(key, n[middle:end]))
		}
	}
}

// CheckFree makes sure that no free page is in use and, if all that are have been reached, that no page is lost.
func (f *File) CheckFree(all bool) error {
	id := native.Uint64(f.meta[32:])
	list, err := f.read(nil, id, 1)
	if err != nil {
		return err
	}
	count, overflow, ids := uint64(native.Uint16(list[10:])), uint64(native.Uint32(list[12:])), uint64(headSize)
	if count == 0xffff {
		count, ids = native.Uint64(list[headSize:]), headSize+8
	}
	room := (overflow + 1) * uint64(f.size)
	if native.Uint64(list) != id || native.Uint16(list[8:]) != freelistPage || count > f.count() || ids+8*count > room || room > 8*f.count()+2*uint64(f.size) {
		return errors.New("the list of free pages is malformed")
	}
	if overflow > 0 {
		list, err = f.read(list, id+1, overflow)
		if err != nil {
			return err
		}
	}
	for i := range count {
		free := native.Uint64(list[ids+8*i:])
		if free < 2 || free >= f.count() || f.used.Bit(int(free)) == 1 {
			return fmt.Errorf("page %d is listed as free, and is not", free)
		}
		f.used.SetBit(&f.used, int(free), 1)
	}
	for id := 2; all && id < int(f.count()); id++ {
		if f.used.Bit(id) == 0 {
			return fmt.Errorf("page %d is neither used nor free", id)
		}
	}
	return nil
}

// FreePages lists the pages that the file has as free. It is for a File from which nothing has been read.
func (f *File) FreePages() (free []int, err error) {
	if err := f.CheckFree(false); err != nil {
		return nil, err
	}
	for id := range f.used.BitLen() {
		if f.used.Bit(id) == 1 && !slices.Contains(f.reached, id) {
			free = append(free, id)
		}
	}
	return free, nil
}
