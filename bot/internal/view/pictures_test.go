package view

import (
	"context"
	"fmt"
	"testing"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// midway returns a board of a plain drive, which are the largest, after one tap.
func midway(level puzzles.Level) board.Decisions {
	return board.New(generated(level, 1).Drive).CarryOn()
}

func TestABoardsPictureIsSmall(t *testing.T) {
	for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
		if size := len(BoardPicture(words.English(), midway(level), nil).Data); size > 40_000 {
			t.Errorf("level %d takes %d bytes", level, size)
		}
	}
}

func BenchmarkBoardPicture(b *testing.B) {
	for _, level := range []puzzles.Level{1, 4, 7} {
		b.Run(fmt.Sprint("level=", level), func(b *testing.B) {
			game, size := midway(level), 0
			for b.Loop() {
				size = len(BoardPicture(words.English(), game, nil).Data)
			}
			b.ReportMetric(float64(size)/1000, "KB")
		})
	}
}

// generated returns the puzzle of elevators alone that a seed stands for.
func generated(level puzzles.Level, seed uint64) puzzles.Puzzle {
	p, _ := generate.Puzzle(generate.Wish{Level: level, Seed: seed}, context.Background().Err) // which never fails
	return p
}
