package paint

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"time"
)

// A Film is a looping GIF of a canvas. Package image/gif would hold every
// frame's pixels until the end; a Film compresses each frame as it comes.
type Film struct {
	canvas *Canvas
	shown  []byte // the pixels after the last frame
	spans  []span
	lzw    compressor
	frames []byte
}

// A span is a stretch of one row, from x up to end.
type span struct{ y, x, end int }

// NewFilm returns a film of c with no frames yet.
func NewFilm(c *Canvas) *Film { return &Film{canvas: c, shown: make([]byte, len(c.img.Pix))} }

// Shoot adds a frame, which holds only the pixels that have changed.
func (f *Film) Shoot(hold time.Duration) {
	img, box := f.canvas.img, f.compare()
	f.lzw.start()
	done := 0 // pixels of box
	for _, s := range f.spans {
		start := (s.y-box.Min.Y)*box.Dx() + s.x - box.Min.X
		f.lzw.skip(start - done)
		for i := img.PixOffset(s.x, s.y); i < img.PixOffset(s.end, s.y); i++ {
			if img.Pix[i] == f.shown[i] {
				f.lzw.skip(1)
			} else {
				f.lzw.add(img.Pix[i])
				f.shown[i] = img.Pix[i]
			}
		}
		done = start + s.end - s.x
	}
	f.lzw.skip(box.Dx()*box.Dy() - done)

	const keepFrame, transparent = 1 << 2, 1
	b := []byte{'!', 0xf9, 4, keepFrame | transparent}
	b = append(words(b, int(hold/(10*time.Millisecond))), byte(unchanged), 0)
	b = append(words(append(b, ','), box.Min.X, box.Min.Y, box.Dx(), box.Dy()), 0, literalBits)
	for block := range slices.Chunk(f.lzw.finish(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	f.frames = append(append(f.frames, b...), 0)
}

// compare lists the spans that have changed, in reading order, and returns a
// box about them. A frame cannot be empty, so neither is the box.
func (f *Film) compare() image.Rectangle {
	const stretch = 32
	img := f.canvas.img
	var box image.Rectangle
	f.spans = f.spans[:0]
	for y := range img.Rect.Dy() {
		now, was := img.Pix[y*img.Stride:][:img.Stride], f.shown[y*img.Stride:][:img.Stride]
		if bytes.Equal(now, was) {
			continue
		}
		for from := 0; from < len(now); from += stretch {
			x, end := from, min(from+stretch, len(now))
			if bytes.Equal(now[x:end], was[x:end]) {
				continue
			}
			for now[x] == was[x] {
				x++
			}
			for now[end-1] == was[end-1] {
				end--
			}
			f.spans = append(f.spans, span{y, x, end})
			box = box.Union(image.Rect(x, y, end, y+1))
		}
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

// GIF returns the file. Its head is written last, when the palette is complete.
func (f *Film) GIF() []byte {
	const paletteOf256, loopForEver = 0xf7, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	img := f.canvas.img
	var colours [256 * 3]byte
	for i, c := range img.Palette {
		rgb := c.(color.RGBA)
		copy(colours[3*i:], []byte{rgb.R, rgb.G, rgb.B})
	}
	head := append(words([]byte("GIF89a"), img.Rect.Dx(), img.Rect.Dy()), paletteOf256, byte(Night), 0)
	return slices.Concat(head, colours[:], []byte(loopForEver), f.frames, []byte{';'})
}

func words(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}
