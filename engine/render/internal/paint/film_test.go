package paint

import (
	"bytes"
	"image"
	"image/gif"
	"math/rand/v2"
	"testing"
	"time"
)

// The frames range from no change to noise that fills the compressor's table
// many times, so the last code falls at many widths.
func TestTheStandardDecoderReadsBackEveryFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {33, 7}, {211, 97}} {
		c := New(size)
		film := NewFilm(c)
		var want [][]byte
		for frame := range 300 {
			for range random.IntN(1 << (frame % 16)) {
				c.img.Pix[random.IntN(len(c.img.Pix))] = byte(Night) + byte(random.IntN(int(inks-Night)))
			}
			if frame%7 == 0 {
				c.Fill(image.Rect(0, 0, random.IntN(size.X), random.IntN(size.Y)), Blue)
			}
			film.Shoot(time.Duration(frame) * 10 * time.Millisecond)
			want = append(want, bytes.Clone(c.img.Pix))
		}
		got, err := gif.DecodeAll(bytes.NewReader(film.GIF()))
		if err != nil || len(got.Image) != len(want) {
			t.Fatalf("%v: got error %v, want %d frames", size, err, len(want))
		}
		screen := image.NewPaletted(c.img.Rect, nil)
		for i, frame := range got.Image {
			for at, pixel := range frame.Pix {
				if pixel != byte(unchanged) {
					screen.SetColorIndex(frame.Rect.Min.X+at%frame.Stride, frame.Rect.Min.Y+at/frame.Stride, pixel)
				}
			}
			if !bytes.Equal(screen.Pix, want[i]) || got.Delay[i] != i {
				t.Fatalf("%v: frame %d, with delay %d, is not what was shot", size, i, got.Delay[i])
			}
		}
	}
}

func TestAFrameHoldsOnlyWhatChanged(t *testing.T) {
	c, changed := New(image.Pt(100, 100)), image.Rect(30, 40, 70, 45)
	film := NewFilm(c)
	film.Shoot(time.Second)
	c.Fill(changed, Red)
	film.Shoot(time.Second)
	got, err := gif.DecodeAll(bytes.NewReader(film.GIF()))
	if err != nil {
		t.Fatal(err)
	}
	if box := got.Image[1].Rect; box != changed {
		t.Errorf("got %v, want %v", box, changed)
	}
}
