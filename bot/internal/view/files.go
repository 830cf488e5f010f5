package view

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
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
		for len(data) > puzzles.MaxFileSize {
			n /= 2
			data = setOf(list[:n]).TOML()
		}
		part := When(len(files) > 0, fmt.Sprint("-", len(files)+1))
		files, list = append(files, discord.File{Name: name + part + ".toml", Alt: l.Say("file.set_alt", "Puzzles", n), Data: data}), list[n:]
	}
	return files
}

// A setFile is what the puzzles of one file have in common.
type setFile struct {
	id    league.SetID
	name  string
	event *storage.Event
}

func fileOf(p league.Filed) setFile { return setFile{p.SetID, p.Set, p.Event} }

// ArchiveFiles writes a file for what each set has queued, and one for what it has played. An event that is under way is one file, so that it loads as one event.
func ArchiveFiles(l *words.Language, archive league.Archive) []discord.File {
	underWay := map[*storage.Event]bool{}
	for _, p := range archive.Queued {
		underWay[p.Event] = p.Event != nil
	}
	queued, played := slices.Clone(archive.Queued), []league.Filed{}
	for _, p := range archive.Played {
		if underWay[p.Event] {
			queued = append(queued, p)
		} else {
			played = append(played, p)
		}
	}
	return slices.Concat(SetFiles(l, "queue", bySet(queued)), SetFiles(l, "played", bySet(played)))
}

// bySet brings each set's puzzles together, at the place of its first.
func bySet(list []league.Filed) []league.Filed {
	first := map[setFile]int{}
	for i, p := range slices.Backward(list) {
		first[fileOf(p)] = i
	}
	return slices.SortedStableFunc(slices.Values(list), func(a, b league.Filed) int {
		if a.Event != nil && a.Event == b.Event { // A puzzle whose date was missed was played late.
			return int(a.Date - b.Date)
		}
		return first[fileOf(a)] - first[fileOf(b)]
	})
}

func setOf(list []league.Filed) puzzles.Set {
	set := puzzles.Set{Name: list[0].Set}
	if event := list[0].Event; event != nil {
		set.Start, set.Description, set.Epilogue = list[0].Date.Time(), event.Description, event.Epilogue
	}
	for _, p := range list {
		puzzle := puzzles.Puzzle{Title: p.Title, Author: p.Author, Drive: p.Drive, Note: p.Note, Ending: p.Ending}
		if p.Date != 0 {
			puzzle.Date = p.Date.Time()
		}
		set.Puzzles = append(set.Puzzles, puzzle)
	}
	return set
}

// Attach adds files to a reply, in a zip if they are too many or too large for Discord.
func Attach(l *words.Language, reply discord.Reply, files ...discord.File) (discord.Reply, error) {
	return AttachStream(l, reply, files, discord.File{}, nil)
}

// mostBytes leaves a request room for its message.
const mostBytes = discord.MaxFileSize - 1<<20

var errTooMuch = league.Refuse("too_much_to_send")

// A boundedBuffer fails once it would hold more than some bytes.
type boundedBuffer struct {
	data []byte
	most int
}

func (p *boundedBuffer) Write(data []byte) (int, error) {
	if len(p.data)+len(data) > p.most {
		return 0, errTooMuch
	}
	p.data = append(p.data, data...)
	return len(data), nil
}

// AttachStream is Attach with a last file that is written on demand. If it turns out large it is written again, into the zip, and so is never in memory.
func AttachStream(l *words.Language, reply discord.Reply, files []discord.File, last discord.File, write func(io.Writer) error) (_ discord.Reply, err error) {
	const mostFiles, mostUnzipped = 10, 2 << 20
	reply.Files = files
	if write != nil {
		plain := boundedBuffer{most: mostUnzipped}
		err = write(&plain)
		if err != nil && !errors.Is(err, errTooMuch) {
			return reply, err
		}
		last.Data = plain.data
		reply.Files = append(slices.Clip(files), last)
	}
	size := 0
	for _, f := range reply.Files {
		size += len(f.Data)
	}
	if err == nil && len(reply.Files) <= mostFiles && size <= mostBytes {
		return reply, nil
	}
	reply.Files, last.Data = nil, nil
	packed := boundedBuffer{most: mostBytes}
	archive := zip.NewWriter(&packed)
	add := func(name string, write func(io.Writer) error) error {
		w, err := archive.Create(name)
		if err != nil {
			return err
		}
		return write(w)
	}
	for _, f := range files {
		if err := add(f.Name, func(w io.Writer) error { _, err := w.Write(f.Data); return err }); err != nil {
			return reply, err
		}
	}
	if write != nil {
		if err := add(last.Name, write); err != nil {
			return reply, err
		}
	}
	err = archive.Close()
	reply.Files = []discord.File{{Name: "clonedrive.zip", Alt: l.Say("file.zip_alt"), Data: packed.data}}
	return reply, err
}
