package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/big"
)

// bbolt believes every length and page number in its file, and a wrong one can end the process or hang it.
// So a file is first read here, where nothing is believed. bbolt's format is fixed:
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

// pages reads the pages of a file that nobody is writing.
type pages struct {
	file     io.ReaderAt
	size     int
	meta     meta
	fellBack bool    // the other meta page is damaged, and may have been the newer
	used     big.Int // a bit for each page that was reached
	reached  []int   // since the last call of settle
	failure  error   // to read the file, which says nothing of its content
	spare    [][]byte
}

// readPages takes the meta page that bbolt took.
func readPages(file io.ReaderAt, size int, txid uint64) (*pages, error) {
	p, other := &pages{file: file, size: size}, meta(nil)
	for page := range 2 {
		m := make(meta, metaSize)
		if _, err := file.ReadAt(m, int64(page*size+headSize)); err != nil {
			return nil, err
		}
		if p.meta == nil && m.txid() == txid && m.wholeAs(txid) {
			p.meta = m
		} else {
			other = m
		}
	}
	if p.meta == nil {
		return nil, errors.New("the file changed while it was read")
	}
	older := other.wholeAs(txid-1) || other.txid() == txid-1 && !other.wholeAs(txid+1)
	p.fellBack = !other.wholeAs(other.txid()) && !older
	return p, nil
}

func (p *pages) count() uint64 { return native.Uint64(p.meta[40:]) }

// read appends n pages from id on, which nothing else may have used.
func (p *pages) read(to []byte, id, n uint64) ([]byte, error) {
	if id < 2 || id >= p.count() || n > p.count()-id {
		return to, fmt.Errorf("page %d lies outside the file", id)
	}
	for i := int(id); i < int(id+n); i++ {
		if p.used.Bit(i) == 1 {
			return to, fmt.Errorf("page %d is used twice", i)
		}
		p.used.SetBit(&p.used, i, 1)
		p.reached = append(p.reached, i)
	}
	from := len(to)
	to = append(to, make([]byte, int(n)*p.size)...)
	if _, err := p.file.ReadAt(to[from:], int64(id)*int64(p.size)); err != nil {
		p.failure = err
		return to, err
	}
	return to, nil
}

// settle keeps the pages that were reached since the last call or, after damage that may have led astray, lets others have them.
func (p *pages) settle(keep bool) {
	for _, id := range p.reached {
		if !keep {
			p.used.SetBit(&p.used, id, 0)
		}
	}
	p.reached = p.reached[:0]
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
func (p *pages) load(buffer []byte, id uint64) (node, error) {
	n, err := p.read(buffer[:0], id, 1)
	if err != nil {
		return n, err
	}
	overflow := uint64(native.Uint32(n[12:]))
	// The elements come first, so that a wrong overflow makes nobody read half the file.
	if elements := uint64(headSize+node(n).len()*elementSize-1) / uint64(p.size); elements > 0 && elements <= overflow {
		if n, err = p.read(n, id+1, elements); err != nil {
			return n, err
		}
	}
	length, ok := node(n).measure()
	if have := uint64(len(n) / p.size); !ok || native.Uint64(n) != id || overflow != uint64((length-1)/p.size) {
		return n, fmt.Errorf("page %d is malformed", id)
	} else if have <= overflow {
		return p.read(n, id+have, overflow+1-have)
	}
	return n, nil
}

// A bucketValue is how a bucket stands in its parent.
type bucketValue []byte

func (b bucketValue) sum() uint64 { return native.Uint64(b[8:]) }

// A climb is the reading of one bucket.
type climb struct {
	*pages
	buckets bool // its values are
	visit   func(key, value []byte) error
	last    []byte
	err     error // the first
}

// walk visits a bucket's keys and values in order, and returns the first thing wrong with them.
// It goes on past damage, to the pages and records that it can still reach.
func (p *pages) walk(b bucketValue, buckets bool, visit func(key, value []byte) error) error {
	c := climb{pages: p, buckets: buckets, visit: visit}
	if root := native.Uint64(b); root != 0 {
		c.page(root, nil)
	} else if length, ok := node(b[16:]).measure(); ok && length == len(b)-16 && node(b[16:]).leaf() {
		c.node(node(b[16:]))
	} else {
		c.fail(errors.New("a small bucket is malformed"))
	}
	return c.err
}

func (c *climb) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// page reads one whose first key, unless it is a root, its parent has too.
func (c *climb) page(id uint64, first []byte) {
	var buffer []byte
	if last := len(c.spare) - 1; last >= 0 {
		buffer, c.spare = c.spare[last], c.spare[:last]
	}
	n, err := c.load(buffer, id)
	defer func() { c.spare = append(c.spare, n) }()
	if err != nil {
		c.fail(err)
		return
	}
	if first != nil {
		c.fail(n.beginsWith(first, id))
	}
	c.node(n)
}

func (c *climb) node(n node) {
	for i := 0; i < n.len() && c.failure == nil; i++ {
		start, middle, end, rest := n.element(i)
		switch key := n[start:middle]; {
		case !n.leaf():
			c.page(rest, key)
		case rest > 1 || c.buckets != (rest == 1) || c.buckets && end-middle < 16:
			c.fail(fmt.Errorf("record %.32x is of the wrong kind", key))
		default:
			if bytes.Compare(c.last, key) >= 0 {
				c.fail(fmt.Errorf("record %.32x is out of order", key))
			}
			c.last = append(c.last[:0], key...)
			c.fail(c.visit(key, n[middle:end]))
		}
	}
}

// checkFree makes sure that no free page is in use and, if all that are have been reached, that no page is lost.
func (p *pages) checkFree(all bool) error {
	id := native.Uint64(p.meta[32:])
	list, err := p.read(nil, id, 1)
	if err != nil {
		return err
	}
	count, overflow, ids := uint64(native.Uint16(list[10:])), uint64(native.Uint32(list[12:])), uint64(headSize)
	if count == 0xffff {
		count, ids = native.Uint64(list[headSize:]), headSize+8
	}
	room := (overflow + 1) * uint64(p.size)
	if native.Uint64(list) != id || native.Uint16(list[8:]) != freelistPage || count > p.count() || ids+8*count > room || room > 8*p.count()+2*uint64(p.size) {
		return errors.New("the list of free pages is malformed")
	}
	if overflow > 0 {
		if list, err = p.read(list, id+1, overflow); err != nil {
			return err
		}
	}
	for i := range count {
		free := native.Uint64(list[ids+8*i:])
		if free < 2 || free >= p.count() || p.used.Bit(int(free)) == 1 {
			return fmt.Errorf("page %d is listed as free, and is not", free)
		}
		p.used.SetBit(&p.used, int(free), 1)
	}
	for id := 2; all && id < int(p.count()); id++ {
		if p.used.Bit(id) == 0 {
			return fmt.Errorf("page %d is neither used nor free", id)
		}
	}
	return nil
}
