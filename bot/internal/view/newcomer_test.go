package view

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

var (
	fenced    = regexp.MustCompile("(?s)```.*?```")
	timestamp = regexp.MustCompile(`<t:-?\d+:R>`)
)

// wordsIn lists what has a letter, in a message's text and on its controls. The map is no text, and a time reads as Discord shows it.
func wordsIn(m discord.Message) (found []string) {
	text := timestamp.ReplaceAllString(fenced.ReplaceAllString(m.Content, ""), "in 23 hours")
	for _, row := range m.Rows {
		for _, button := range row.Buttons {
			text += " " + button.Label
		}
		if row.Select != nil {
			text += " " + row.Select.Placeholder
		}
	}
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, unicode.IsLetter) {
			found = append(found, word)
		}
	}
	return found
}

// The board is at its fullest, with a link to the web board and the lessons with the longest names.
func TestThePostAndANewcomersFirstBoardHaveAtMost60WordsAnd7Controls(t *testing.T) {
	l, most := words.English(), 0
	for n := daily.Number(1); n <= daily.Last(); n++ {
		p, err := daily.Puzzle(n, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		day := storage.Day{Number: 1, DriveNumber: storage.DriveNumber(n), Closes: time.Now(), Puzzle: league.StoredPuzzle("", p)}
		b := FreshBoard(1, session.Board{Source: session.OnDay(1), Drive: p.Drive, Number: n, Title: p.Title, Live: true, Newcomer: true, Hints: session.Hints{Offered: true}})
		b.Picture, b.Opened, b.Web, b.Link = &discord.File{}, true, true, "https://example.com/#secret"
		b.Lessons = session.LessonsOnOffer{WarmUp: session.Lesson(1), Others: []session.Source{session.Lesson(11), session.Lesson(12)}}
		board := Board(l, b)
		said := append(wordsIn(LivePost(l, league.Bulletin{Day: day})), wordsIn(board.Message)...)
		most = max(most, len(said))
		if len(said) > 60 || controls(board.Rows...) > 7 {
			t.Fatalf("%v has %d controls and %d words: %s", n, controls(board.Rows...), len(said), said)
		}
	}
	t.Logf("the most is %d words", most)
}
