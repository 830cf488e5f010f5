package admin

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
)

// export holds back what would cost the admin a crown, until they tap for it.
func export(r chat.Request) (reply discord.Reply, err error) {
	r.Yield()
	all := r.Kind == discord.KindComponent
	err = r.League.Queue.Archive(r.Ctx, r.Caller, all, func(archive league.Archive) (err error) {
		reply, err = archiveFiles(r.Words, archive, all)
		return err
	})
	return reply, err
}

func archiveFiles(l *words.Language, archive league.Archive, all bool) (discord.Reply, error) {
	results, err := resultsFile(l, archive)
	if err != nil {
		return discord.Reply{}, err
	}
	summary := l.Say("export.summary", "Queued", len(archive.Queued), "Played", len(archive.Played), "Results", len(archive.Results))
	var reply discord.Reply
	switch {
	case archive.Unseen == 0:
		reply = view.Private(summary)
	case all:
		reply = view.Private(summary, l.Say("export.seen", "Puzzles", archive.Unseen))
	default:
		reply = view.With(view.Private(summary, l.Say("export.unseen", "Puzzles", archive.Unseen)), verbExport.Button(l.Say("export.those_too"), discord.Danger))
	}
	reply.Instead = &discord.Message{Content: l.Say("export.no_uploads")}
	return view.Attach(l, reply, slices.Concat(view.SetFiles(l, "queue", archive.Queued), view.SetFiles(l, "played", view.BySet(archive.Played)), []discord.File{results})...)
}

func resultsFile(l *words.Language, archive league.Archive) (discord.File, error) {
	out := bytes.NewBufferString("\uFEFF") // without the mark, Excel misreads names
	table := [][]string{{"day", "date", "player", "name", "points", "first", "best", "par", "hints", "crown", "moves"}}
	for _, r := range archive.Results {
		table = append(table, []string{fmt.Sprint(r.Day), r.Date.String(), fmt.Sprint(r.Player), inert(archive.Names[r.Player]),
			strconv.Itoa(r.Points), strconv.Itoa(r.First), strconv.Itoa(r.Best), strconv.Itoa(r.Par), strconv.Itoa(r.Hints), strconv.FormatBool(r.Crown), r.Moves})
	}
	err := csv.NewWriter(out).WriteAll(table)
	return discord.File{Name: "results.csv", Alt: l.Say("export.results_alt"), Data: out.Bytes()}, err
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
