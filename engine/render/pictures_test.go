package render

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"testing"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// The colours by which the tests tell what stands on a cell.
var (
	blue   = color.RGBA{0x25, 0x63, 0xd0, 0xff}
	green  = color.RGBA{0x4a, 0xe3, 0x9a, 0xff}
	violet = color.RGBA{0x93, 0x40, 0xd9, 0xff}
	amber  = color.RGBA{0xff, 0xc8, 0x3d, 0xff}
	red    = color.RGBA{0xff, 0x5c, 0x72, 0xff}
	sky    = color.RGBA{0x9f, 0xdc, 0xff, 0xff}
	white  = color.RGBA{0xf6, 0xf8, 0xff, 0xff}
)

// shows reports whether the cell c of a picture laid out as s has a pixel of that colour.
func shows(img image.Image, s *scene, c engine.Cell, colour color.RGBA) bool {
	foot := s.foot(c)
	for y := s.above(c, cellHeight-4).Y; y < foot.Y-1; y++ {
		for x := foot.X - s.cell.X/2 + 1; x < foot.X+s.cell.X/2-1; x++ {
			if img.At(x, y) == colour {
				return true
			}
		}
	}
	return false
}

func cellsOf(d engine.Drive) (cells []engine.Cell) {
	for i := range d.Floors * d.Width {
		cells = append(cells, engine.Cell{Floor: i / d.Width, Pos: i % d.Width})
	}
	return cells
}

func smallest() engine.Drive {
	return engine.Drive{Floors: 1, Width: engine.MinWidth, Rounds: 1, Clones: 1, Exit: engine.Cell{Pos: 1}}
}

func TestPNGShowsEveryFixtureOnItsCell(t *testing.T) {
	for _, d := range []engine.Drive{smallest(), generated(1, 0).Drive, busyDaily().End.Drive(), largest().End.Drive()} {
		img, err := png.Decode(bytes.NewReader(PNG(d)))
		if err != nil {
			t.Fatal(err)
		}
		if size := img.Bounds().Size(); d.Width <= 26 && size.X != 960 || size.X > 3328 || size.Y > 1106 {
			t.Errorf("%d×%d: the picture is %v", d.Floors, d.Width, size)
		}
		if !img.(*image.Paletted).Opaque() {
			t.Errorf("%d×%d: the reader's theme shows through", d.Floors, d.Width)
		}
		s := newScene(d, 1, lowMap)
		for _, c := range cellsOf(d) {
			got := [...]bool{shows(img, s, c, violet), shows(img, s, c, green), shows(img, s, c, blue)}
			if want := [...]bool{c == d.Generator, c == d.Exit, slices.Contains(d.Elevators, c)}; got != want {
				t.Errorf("%d×%d: generator, exit and elevator at %v are %v, want %v", d.Floors, d.Width, c, got, want)
			}
		}
	}
}

// watch decodes the run's GIF, and calls see with the screen after each frame.
func watch(t *testing.T, run engine.Run, see func(frame int, screen image.Image)) {
	t.Helper()
	film, err := gif.DecodeAll(bytes.NewReader(GIF(run)))
	if err != nil {
		t.Fatal(err)
	}
	if len(film.Image) != len(run.Rounds)+1 || film.LoopCount != 0 || slices.Min(film.Delay) < 6 {
		t.Fatalf("%d rounds gave %d frames, loop count %d and delays %v", len(run.Rounds), len(film.Image), film.LoopCount, film.Delay)
	}
	if first := film.Image[0]; !first.Opaque() || first.Rect != image.Rect(0, 0, film.Config.Width, film.Config.Height) {
		t.Fatal("the reader's theme shows through the first frame")
	}
	screen := image.NewRGBA(film.Image[0].Rect)
	for i, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		see(i, screen)
	}
}

func TestGIFShowsEachRoundAsItWasPlayed(t *testing.T) {
	p := generated(3, 0)
	run := engine.Replay(p.Drive, p.Solution)
	s := newReplay(run).scene
	watch(t, run, func(frame int, screen image.Image) {
		if frame == len(run.Rounds) {
			return
		}
		g := run.Rounds[frame].Game
		leader, walking := g.Leader()
		for _, c := range cellsOf(p.Drive) {
			check := func(what string, colour color.RGBA, want bool) {
				if got := shows(screen, s, c, colour); got != want {
					t.Fatalf("round %d: %s at %v is %v, want %v", frame+1, what, c, got, want)
				}
			}
			check("the leader", amber, walking && leader.Cell == c)
			check("a blocker", red, g.HasBlocker(c))
			occupied := slices.ContainsFunc(g.Walking(), func(w engine.Clone) bool { return w.Cell == c })
			switch fixed := c == p.Drive.Generator || c == p.Drive.Exit || slices.Contains(p.Drive.Elevators, c); {
			case fixed || g.HasBlocker(c) || walking && leader.Cell == c:
			case g.HasElevator(c):
				check("a built elevator", sky, true)
			default:
				check("a clone", white, occupied)
			}
		}
	})
}

func TestGIFEndsWithTheVerdict(t *testing.T) {
	d := engine.Drive{Floors: 1, Width: 5, Rounds: 20, Clones: 2, Generator: engine.Cell{Pos: 2}}
	block := engine.Move{Action: engine.Block}
	for want, run := range map[string]engine.Run{
		"6":   engine.Replay(d, engine.Moves{block}),
		"0:4": engine.Replay(d, nil),
		"0":   engine.Replay(d, engine.Moves{block, {Action: engine.Wait, Count: 3}, block}),
		"1/1": engine.Replay(smallest(), nil),
	} {
		s, banner, got := newReplay(run).scene, red, ""
		for _, c := range s.endCounters(run) {
			got += c.value + c.limit
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if run.Won() {
			banner = green
		}
		watch(t, run, func(frame int, screen image.Image) {
			if got := screen.At(s.page.px(2*margin), s.page.px(16)) == banner; got != (frame == len(run.Rounds)) {
				t.Errorf("%s: the banner in frame %d is %v", want, frame, got)
			}
		})
	}
}

func TestTheLongestRunOnTheLargestDriveDecodes(t *testing.T) {
	run := largest()
	if len(run.Rounds) != engine.MaxRounds {
		t.Fatalf("the run has %d rounds, want %d", len(run.Rounds), engine.MaxRounds)
	}
	file := GIF(run)
	if discordLimit := 10 << 20; len(file) > discordLimit {
		t.Errorf("got %d bytes, want at most %d", len(file), discordLimit)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	leader, _ := run.End.Leader()
	if frames := film.Image; len(frames) != len(run.Rounds)+1 || !shows(frames[len(frames)-1], newReplay(run).scene, leader.Cell, amber) {
		t.Errorf("got %d frames, want %d with the leader at %v in the last", len(frames), len(run.Rounds)+1, leader.Cell)
	}
}

func TestADailyGIFIsUnder300KB(t *testing.T) {
	runs := map[string]engine.Run{"the busiest": busyDaily()}
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		p := generated(level, 0)
		runs[fmt.Sprint("par at level ", level)] = engine.Replay(p.Drive, p.Solution)
		runs[fmt.Sprint("the obvious rule at level ", level)] = solver.Obvious(p.Drive)
	}
	for name, run := range runs {
		if size := len(GIF(run)); size >= 300_000 {
			t.Errorf("%s: got %d bytes", name, size)
		}
	}
}

// generated returns the puzzle of elevators alone that a seed stands for.
func generated(level puzzles.Level, seed uint64) puzzles.Puzzle {
	p, _ := generate.Puzzle(generate.Wish{Level: level, Seed: seed}, context.Background().Err) // which never fails
	return p
}
