package render

import (
	"testing"

	"clonedrive/engine"
)

// zigzag is a run that walks stride cells of every floor, turning near the ends, and
// has as many clones in sight as the rules allow.
func zigzag(floors, width, stride, rounds int) engine.Run {
	d := engine.Drive{Floors: floors, Width: width, Rounds: rounds, Clones: engine.MaxClones, Generator: engine.Cell{Pos: 1}}
	pos := 1
	for floor := range floors {
		if pos+stride >= width-1 || pos+stride < 1 {
			stride = -stride
		}
		pos += stride
		d.Exit = engine.Cell{Floor: floor, Pos: pos}
		if floor < floors-1 {
			d.Elevators = append(d.Elevators, d.Exit, engine.Cell{Floor: floor, Pos: 0}, engine.Cell{Floor: floor, Pos: width - 1})
		}
	}
	return engine.Play(d, func(g engine.Game) engine.Action {
		leader, ok := g.Leader()
		goal := d.Exit
		if leader.Floor < floors-1 {
			goal = d.Elevators[3*leader.Floor]
		}
		if ok && (goal.Pos-leader.Pos)*int(leader.Heading) < 0 {
			return engine.Block
		}
		return engine.Wait
	})
}

// busyDaily is as large, long and crowded as a daily replay gets.
func busyDaily() engine.Run { return zigzag(11, 26, 7, 120) }

func largest() engine.Run {
	return zigzag(engine.MaxFloors, engine.MaxWidth, 32, engine.MaxRounds)
}

func benchmark(b *testing.B, name string, draw func() []byte) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		size := 0
		for b.Loop() {
			size = len(draw())
		}
		b.ReportMetric(float64(size)/1000, "KB/file")
	})
}

func BenchmarkPictures(b *testing.B) {
	for _, c := range []struct {
		name string
		run  engine.Run
	}{{"daily", busyDaily()}, {"largest", largest()}} {
		b.Logf("%s: %d rounds, %d clones walking at the end", c.name, len(c.run.Rounds), len(c.run.End.Walking()))
		benchmark(b, c.name+"/PNG", func() []byte { return PNG(c.run.End.Drive()) })
		benchmark(b, c.name+"/GIF", func() []byte { return GIF(c.run) })
	}
}
