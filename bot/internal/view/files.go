package view

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/words"
	"clonedrive/puzzles"
	"clonedrive/puzzles/textfile"
)

// SetFiles writes puzzles as files, in order. Each holds one set, and is within the limits of a load.
func SetFiles(l *words.Language, name string, list []league.Filed) []discord.File {
	var files []discord.File
	for len(list) > 0 {
		n := 1
		for n < min(len(list), puzzles.MaxPuzzles) && fileOf(list[n]) == fileOf(list[0]) {
			n++
		}
		data := setOf(list[:n]).TOML()
		for ; len(data) > puzzles.MaxFileSize; data = setOf(list[:n]).TOML() {
			n /= 2
		}
		part := When(len(files) > 0, fmt.Sprint("-", len(files)+1))
		files, list = append(files, discord.File{Name: name + part + ".toml", Alt: l.Say("file.set_alt", "Puzzles", n), Data: data}), list[n:]
	}
	return files
}

// A setFile is what the puzzles of one file have in common.
type setFile struct {
	name  string
	event *league.Event
}

func fileOf(p league.Filed) setFile { return setFile{p.Set, p.Event} }

// BySet brings each set's puzzles together, at the place of its first.
func BySet(list []league.Filed) []league.Filed {
	first := map[setFile]int{}
	for i, p := range slices.Backward(list) {
		first[fileOf(p)] = i
	}
	return slices.SortedStableFunc(slices.Values(list), func(a, b league.Filed) int {
		if a.Event != nil && a.Event == b.Event { // one whose date was missed was played late
			return int(a.Date - b.Date)
		}
		return first[fileOf(a)] - first[fileOf(b)]
	})
}

func setOf(list []league.Filed) puzzles.Set {
	set := puzzles.Set{Name: list[0].Set}
	if event := list[0].Event; event != nil {
		set.Start, set.Description = list[0].Date.Time(), event.Description
	}
	for _, p := range list {
		puzzle := puzzles.Puzzle{Title: p.Title, Author: p.Author, Drive: p.Drive, Note: p.Note}
		if p.Date != 0 {
			puzzle.Date = p.Date.Time()
		}
		set.Puzzles = append(set.Puzzles, puzzle)
	}
	return set
}

// Attach adds files to a reply, in a zip if they are too many or too large for Discord.
func Attach(l *words.Language, reply discord.Reply, files ...discord.File) (discord.Reply, error) {
	const mostFiles, mostBytes = 10, discord.MaxFileSize - 1<<20
	size := 0
	for _, f := range files {
		size += len(f.Data)
	}
	if reply.Files = files; len(files) <= mostFiles && size <= mostBytes {
		return reply, nil
	}
	packed, err := zipOf(files)
	if len(packed) > mostBytes {
		err = league.Refuse("too_much_to_send")
	}
	reply.Files = []discord.File{{Name: "clonedrive.zip", Alt: l.Say("file.zip_alt"), Data: packed}}
	return reply, err
}

func zipOf(files []discord.File) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		w, err := archive.Create(f.Name)
		if err == nil {
			_, err = w.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// Report shows a report under a summary. Of a long one it shows the start, and attaches the whole.
func Report(l *words.Language, summary, report string) discord.Reply {
	const mostLines, mostText = 20, 1200
	all := strings.Split(report, "\n")
	shown := discord.Clip(strings.Join(all[:min(len(all), mostLines)], "\n"), mostText)
	if shown == report {
		return Private(summary, discord.Fence(report))
	}
	reply := Private(summary, discord.Fence(shown), l.Say("file.report_attached"))
	reply.Files = []discord.File{{Name: "report.txt", Alt: l.Say("file.report_alt"), Data: []byte(report + "\n")}}
	return reply
}

// Encoding is the line of a report that warns of a file that is not Unicode, or empty.
func Encoding(file []byte) string {
	warning := textfile.Warning(file)
	return When(warning != "", "warning: "+warning)
}
