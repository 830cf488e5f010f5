package trial

import (
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// never is the number of a day and a proposal that no server reaches, so a
// running bot takes no sample for its own post, and its buttons change nothing.
const never = 999_999_999

// A sample is the largest message of a kind.
type sample struct {
	kind    string
	message discord.Message
}

// longest is a name or a title that escaping doubles.
func longest(length int) string { return strings.Repeat("_", length) }

// largestPuzzle has every floor and position, and a par route with a turn on each floor.
func largestPuzzle() storage.Puzzle {
	d := engine.Drive{Floors: engine.MaxFloors, Width: engine.MaxWidth, Clones: engine.MaxClones, Spares: 1, Rounds: engine.MaxRounds,
		Generator: engine.Cell{Pos: 1}, Exit: engine.Cell{Floor: engine.MaxFloors - 1, Pos: 1}}
	for floor := range d.Floors - 1 {
		d.Elevators = append(d.Elevators, engine.Cell{Floor: floor, Pos: 20 - floor%2*15}, engine.Cell{Floor: floor, Pos: d.Width - 1 - floor})
	}
	p := puzzles.Puzzle{Drive: d}.Solved()
	return storage.Puzzle{Set: "Trial", Title: longest(puzzles.MaxNameLength), Author: longest(puzzles.MaxNameLength), Ending: longest(200), Drive: d,
		Par: p.Par, Solution: p.Solution.String(), Level: int(p.Level)}
}

func crowd() (rows []league.Row, overPar map[int]int) {
	const players, longestName = 500, 32
	overPar = map[int]int{}
	for i := range players {
		row := league.Row{Standing: storage.Standing{Player: storage.PlayerID(i + 1), Score: 100 - i/20}, Name: longest(longestName)}
		row.Crown = row.Score == 100
		rows = append(rows, row)
		overPar[i/20]++
	}
	return rows, overPar
}

// samples begin with a day's post.
func samples(l *words.Language, now time.Time) []sample {
	puzzle := largestPuzzle()
	rows, overPar := crowd()
	day := storage.Day{Number: never, Puzzle: puzzle, Closes: now, Tried: true, ServerStreak: never}
	post := league.Bulletin{Kind: storage.PuzzlePost, Day: day, Winners: len(rows), Leaders: rows[:20], Saboteurs: rows[:20]}
	post.Billing = league.Billing{Event: longest(puzzles.MaxNameLength), Number: puzzles.MaxPuzzles, Of: puzzles.MaxPuzzles, Description: longest(500), Note: longest(200),
		Epilogues: []string{longest(500)}}
	recap := post
	recap.Kind, recap.Recap = storage.RecapPost, league.Recap{Rows: rows, OverPar: overPar, Milestones: rows, Improved: rows, CameBack: rows, Debuts: rows,
		Sabotage: storage.Sabotage{SabotageTry: storage.SabotageTry{Gain: never, Cells: "0:2 1:2 2:2 3:2 4:2"}}}
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth, storage.OneEvent} {
		recap.Recap.Champions = append(recap.Recap.Champions, league.Champions{Period: storage.Period{Span: span}, Event: post.Billing.Event, Rows: rows, BySabotage: true})
	}
	fresh := view.FreshBoard(0, session.Board{Source: session.OnDay(never), Drive: puzzle.Drive, Title: puzzle.Title, Live: true, Closes: now,
		Terms: session.Terms{Scored: true, Hints: session.SoldHints}, Hints: session.Hints{Offered: true}})
	board := view.Board(l, fresh)
	board.Files = []discord.File{view.BoardPicture(l, fresh.Decisions, nil)}
	report := view.Report(l, l.Say("load.refused"), strings.Repeat(longest(100)+"\n", puzzles.MaxPuzzles))
	return []sample{
		{"post", view.NewGallery().Post(l, post)},
		{"recap", view.NewGallery().Post(l, recap)},
		{"card", view.Card(l, sandbox.Card{Proposal: storage.Proposal{Number: never, Revision: never, Puzzle: puzzle}})},
		{"board", board.Message},
		{"reminder", view.Reminder(l, 0, reminder.Nudge{Day: day, Streak: never, Unsent: true})},
		{"report", report.Message},
	}
}
