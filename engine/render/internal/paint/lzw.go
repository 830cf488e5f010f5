package paint

import "math/bits"

type code uint16

const (
	literalBits      = 8
	clearCode   code = 1 << literalBits
	endCode          = clearCode + 1
	lastCode    code = 1<<12 - 1
	noCode           = lastCode + 1
)

// A compressor writes GIF's LZW. Package compress/lzw looks up every pixel,
// and nearly all of a frame's are unchanged; this one crosses a run of those
// in a single step.
type compressor struct {
	// The strings that have a code form a tree, each one pixel longer than its parent.
	tree [noCode]struct {
		child, sibling code // 0 for none
		pixel          byte
	}
	newest code
	runs   []code // runs[n] stands for n+1 unchanged pixels

	pending code // stands for the pixels not yet written
	run     int  // their number if all are unchanged, else 0

	out    []byte
	bits   uint32 // not yet in out
	filled int    // how many
}

func (c *compressor) start() {
	c.out, c.bits, c.filled = c.out[:0], 0, 0
	c.pending, c.run, c.newest = noCode, 0, endCode
	c.forget()
}

func (c *compressor) forget() {
	c.write(clearCode)
	clear(c.tree[:clearCode])
	c.newest, c.runs = endCode, append(c.runs[:0], code(unchanged))
}

func (c *compressor) write(v code) {
	c.bits |= uint32(v) << c.filled
	for c.filled += bits.Len16(uint16(c.newest)); c.filled >= 8; c.filled -= 8 {
		c.out = append(c.out, byte(c.bits))
		c.bits >>= 8
	}
}

// skip adds n unchanged pixels.
func (c *compressor) skip(n int) {
	for n > 0 {
		if c.run == 0 || c.run == len(c.runs) {
			c.add(byte(unchanged))
			n--
			continue
		}
		leap := min(n, len(c.runs)-c.run)
		c.run += leap
		c.pending = c.runs[c.run-1]
		n -= leap
	}
}

// add adds a pixel. Unchanged pixels must come through skip.
func (c *compressor) add(pixel byte) {
	if c.pending != noCode {
		for next := c.tree[c.pending].child; next != 0; next = c.tree[next].sibling {
			if c.tree[next].pixel == pixel {
				c.pending, c.run = next, 0
				return
			}
		}
		c.write(c.pending)
		c.learn(pixel)
	}
	c.pending, c.run = code(pixel), 0
	if pixel == byte(unchanged) {
		c.run = 1
	}
}

// learn gives the next code to the pending pixels followed by one more.
func (c *compressor) learn(pixel byte) {
	if c.newest++; c.newest == lastCode {
		c.forget()
		return
	}
	parent, added := &c.tree[c.pending], &c.tree[c.newest]
	added.child, added.sibling, added.pixel = 0, parent.child, pixel
	parent.child = c.newest
	if c.run > 0 && pixel == byte(unchanged) {
		c.runs = append(c.runs, c.newest)
	}
}

// finish returns the compressed pixels, which are valid until the next start.
func (c *compressor) finish() []byte {
	c.write(c.pending)
	c.newest++ // as the reader will, which may widen the last code
	c.write(endCode)
	if c.filled > 0 {
		c.out = append(c.out, byte(c.bits))
	}
	return c.out
}
