package paint

import (
	"bytes"
	"compress/lzw"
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
	shown  []byte // shown holds the pixels as the last frame left them.
	lzw    lzw.Writer
	frames []byte
}

// A pixel is a byte, and so is a literal of the LZW code.
const literalBits = 8

// NewFilm returns a film of c with no frames yet.
func NewFilm(c *Canvas) *Film { return &Film{canvas: c, shown: make([]byte, len(c.img.Pix))} }

// Shoot adds a frame, which holds only the pixels that have changed.
func (f *Film) Shoot(hold time.Duration) {
	img, box := f.canvas.img, f.changedBox()
	var packed bytes.Buffer
	f.lzw.Reset(&packed, lzw.LSB, literalBits)
	row := make([]byte, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		at := img.PixOffset(box.Min.X, y)
		now, was := img.Pix[at:][:len(row)], f.shown[at:][:len(row)]
		for x, pixel := range now {
			if pixel == was[x] {
				pixel = byte(unchanged)
			}
			row[x] = pixel
		}
		copy(was, now)
		_, _ = f.lzw.Write(row) // A write to a buffer never fails.
	}
	_ = f.lzw.Close()

	const keepFrame, transparent = 1 << 2, 1
	b := []byte{'!', 0xf9, 4, keepFrame | transparent}
	b = append(words(b, int(hold/(10*time.Millisecond))), byte(unchanged), 0)
	b = append(words(append(b, ','), box.Min.X, box.Min.Y, box.Dx(), box.Dy()), 0, literalBits)
	for block := range slices.Chunk(packed.Bytes(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	f.frames = append(append(f.frames, b...), 0)
}

// changedBox returns a box about the pixels that have changed. A frame cannot be empty, so neither is the box.
func (f *Film) changedBox() image.Rectangle {
	img := f.canvas.img
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		now, was := img.Pix[y*img.Stride:][:img.Stride], f.shown[y*img.Stride:][:img.Stride]
		if bytes.Equal(now, was) {
			continue
		}
		x, end := 0, len(now)
		for now[x] == was[x] {
			x++
		}
		for now[end-1] == was[end-1] {
			end--
		}
		box = box.Union(image.Rect(x, y, end, y+1))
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
