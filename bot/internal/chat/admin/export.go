package admin

import (
	"cmp"
	"encoding/csv"
	"io"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// export holds back what would cost the admin a crown, until they tap for it.
func export(r chat.Request) (reply discord.Reply, err error) {
	r.Yield()
	all := r.Kind == discord.KindComponent
	err = r.League.Archive(r.Ctx, r.Caller, all, func(archive league.Archive) (err error) {
		reply, err = archiveFiles(r.Words, archive, all)
		return err
	})
	return reply, err
}

func archiveFiles(l *words.Language, archive league.Archive, all bool) (discord.Reply, error) {
	var results int
	files, err := view.AttachStream(l, discord.Reply{}, view.ArchiveFiles(l, archive),
		discord.File{Name: "results.csv", Alt: l.Say("export.results_alt")}, func(w io.Writer) (err error) {
			results, err = writeResults(w, archive)
			return err
		})
	summary := l.Say("export.summary", "Queued", len(archive.Queued), "Played", len(archive.Played), "Results", results)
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
	reply.Files = files.Files
	return reply, err
}

func writeResults(w io.Writer, archive league.Archive) (rows int, err error) {
	const mark = "\uFEFF" // Excel misreads names without this mark.
	table := csv.NewWriter(w)
	_ = table.Write([]string{mark + "day", "date", "player", "name", "points", "first", "best", "par", "hints", "crown", "moves"}) // The table keeps its error.
	err = archive.Results(func(r storage.Result, name string) error {
		rows++
		if rows%20_000 == 0 {
			runtime.GC() // The collector would wait for garbage of twice the live heap, which holds the growing zip.
		}
		return table.Write([]string{strconv.Itoa(int(r.Day)), r.Date.String(), r.Player.String(), inert(name),
			strconv.Itoa(r.Points), strconv.Itoa(r.First), strconv.Itoa(r.Best), strconv.Itoa(r.Par), strconv.Itoa(r.Hints), strconv.FormatBool(r.Crown), r.Moves})
	})
	table.Flush()
	return rows, cmp.Or(err, table.Error())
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
