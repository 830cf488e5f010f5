package chat

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// exportGame holds back what would cost the admin a crown, until they tap for it.
func (c *Chat) exportGame(r request) (discord.Reply, error) {
	all := r.Kind == discord.KindComponent
	return c.workshop.do(r, func() (discord.Reply, error) {
		archive, err := c.league.Queue.Archive(r.caller, all)
		if err != nil {
			return discord.Reply{}, err
		}
		results, err := resultsFile(archive)
		if err != nil {
			return discord.Reply{}, err
		}
		reply := say(
			fmt.Sprintf("Here are %s, %s and %s of closed days. The set files load back as they are.",
				count(len(archive.Queued), "queued puzzle"), count(len(archive.Played), "played puzzle"), count(len(archive.Results), "result")),
			when(archive.Unseen > 0, fmt.Sprintf("👀 The queue holds %s that you did not load. Seeing one costs you its day's crown%s.",
				count(archive.Unseen, "puzzle"), when(!all, ", so those are left out"))))
		if archive.Unseen > 0 && !all {
			reply.Rows = []discord.Row{row(verbExport.button("Export those too", discord.Danger))}
		}
		return attaching(reply, slices.Concat(setFiles("queue", archive.Queued), setFiles("played", archive.Played), []discord.File{results})...)
	})
}

// setFiles writes puzzles as files that are each within the limits of a load.
func setFiles(name string, list []storage.Puzzle) []discord.File {
	var files []discord.File
	for len(list) > 0 {
		n := min(len(list), puzzles.MaxPuzzles)
		data := setOf(list[:n]).TOML()
		for ; len(data) > puzzles.MaxFileSize; data = setOf(list[:n]).TOML() {
			n /= 2
		}
		part := when(len(files) > 0, fmt.Sprint("-", len(files)+1))
		files, list = append(files, discord.File{Name: name + part + ".toml", Alt: "A set file of " + count(n, "puzzle"), Data: data}), list[n:]
	}
	return files
}

// setOf keeps the name of the set that puzzles came in, if they all came in one.
func setOf(list []storage.Puzzle) puzzles.Set {
	set := puzzles.Set{Name: list[0].Set}
	for _, p := range list {
		set.Name = when(p.Set == set.Name, set.Name)
		set.Puzzles = append(set.Puzzles, puzzles.Puzzle{Title: p.Title, Author: p.Author, Drive: p.Drive})
	}
	return set
}

func resultsFile(archive league.Archive) (discord.File, error) {
	out := bytes.NewBufferString("\uFEFF") // without the mark, Excel misreads names
	table := [][]string{{"day", "date", "player", "name", "points", "first", "best", "par", "hints", "crown", "moves"}}
	for _, r := range archive.Results {
		table = append(table, []string{fmt.Sprint(r.Day), r.Date.String(), fmt.Sprint(r.Player), inert(archive.Names[r.Player]),
			strconv.Itoa(r.Points), strconv.Itoa(r.First), strconv.Itoa(r.Best), strconv.Itoa(r.Par), strconv.Itoa(r.Hints), strconv.FormatBool(r.Crown), r.Moves})
	}
	err := csv.NewWriter(out).WriteAll(table)
	return discord.File{Name: "results.csv", Alt: "Every win of the closed days", Data: out.Bytes()}, err
}

// inert keeps a spreadsheet from running text as a formula, also where it
// splits cells at semicolons or tabs, by a quote mark before each sign that could start one.
func inert(text string) string {
	var b strings.Builder
	starts := true
	for _, r := range text {
		if starts && strings.ContainsRune("=+-@＝＋－＠", r) {
			b.WriteByte('\'')
		}
		b.WriteRune(r)
		starts = strings.ContainsRune(",;\t\r\n", r) || starts && (r == '"' || !unicode.IsGraphic(r) || unicode.IsSpace(r))
	}
	return b.String()
}

// attaching adds files to a reply, in a zip if they are too many or too large for Discord.
func attaching(reply discord.Reply, files ...discord.File) (discord.Reply, error) {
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
		err = league.Refusal("That is more than Discord lets a bot send. Whoever hosts the bot can get it with `clonedrive export`.")
	}
	reply.Files = []discord.File{{Name: "clonedrive.zip", Alt: "The files, zipped", Data: packed}}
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
