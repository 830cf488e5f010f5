package view

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

func TestALongQueueIsExportedInFilesThatLoad(t *testing.T) {
	for name, size := range map[string]engine.Cell{"too many": {Floor: 1, Pos: 5}, "too large": {Floor: engine.MaxFloors, Pos: engine.MaxWidth}} {
		d := engine.Drive{Floors: size.Floor, Width: size.Pos, Clones: 5, Rounds: 50, Exit: engine.Cell{Pos: 3}}
		var list []league.Filed
		var want, got []string
		for i := range puzzles.MaxPuzzles + 1 {
			want = append(want, fmt.Sprint("Drive ", i))
			list = append(list, league.Filed{Puzzle: storage.Puzzle{Title: want[i], Drive: d}})
		}
		for _, file := range SetFiles(words.English(), "queue", list) {
			set, err := puzzles.Read(file.Name, file.Data)
			if err != nil {
				t.Fatalf("%s: %s: %v", name, file.Name, err)
			}
			for _, p := range set.Puzzles {
				got = append(got, p.Title)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %d puzzles came back, want %d in order", name, len(got), len(want))
		}
	}
}

func TestFilesTooLargeForDiscordAreZipped(t *testing.T) {
	data := bytes.Repeat([]byte("1,2,3\n"), discord.MaxFileSize/5)
	reply, err := Attach(words.English(), Private("Here."), discord.File{Name: "results.csv", Data: data})
	if err != nil {
		t.Fatal(err)
	}
	packed := reply.Files[0].Data
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "results.csv"); err != nil || !bytes.Equal(got, data) {
		t.Errorf("%d of %d bytes came back (%v)", len(got), len(data), err)
	}
}
