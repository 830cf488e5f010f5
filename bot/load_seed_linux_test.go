package bot

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// loadDay is when the measured day opens: late in a month, when a win has the most days to add up.
var loadDay = time.Date(2030, time.May, 30, 9, 0, 0, 0, time.UTC)

// loadPuzzle is as large as a generated drive gets.
func loadPuzzle() storage.Puzzle {
	p := generated(puzzles.MaxLevel, 1)
	return storage.Puzzle{Title: p.Title, Drive: p.Drive, Par: p.Par, Proven: true, Solution: p.Solution.String(), Level: int(p.Level), Fingerprint: "load"}
}

// A history is a server whose players have each won its latest few days.
type history struct {
	club    *club
	days    int
	puzzle  storage.Puzzle
	players []player
	daysWon map[storage.PlayerID]int
	// Closing a day with very many winners would leave a long list of free pages, which each of the baseline's commits would have to write.
	lastDayOpen bool
}

// newHistory has about so many results. One player in 15 has won every day of the month, and the others the last five.
func newHistory(c *club, results int) history {
	h := history{club: c, days: 30, puzzle: loadPuzzle(), daysWon: map[storage.PlayerID]int{}}
	for results > 0 {
		days := 5
		if len(h.players)%15 == 0 {
			days = h.days
		}
		h.join(days)
		results -= days
	}
	return h
}

func (h *history) join(daysWon int) {
	p := h.club.join(fmt.Sprint("Player ", len(h.players)))
	h.players, h.daysWon[storage.PlayerID(p.ID)] = append(h.players, p), daysWon
}

var streaks = storage.Period{Span: storage.Streaks}

// periods lists the standings of points in which a day counts.
func (h history) periods(day int) []storage.Period {
	date := h.date(day)
	return []storage.Period{
		{Span: storage.OneDay, Number: uint32(day)},
		{Span: storage.OneWeek, Number: uint32(int(date) - (int(date.Time().Weekday())+6)%7)},
		{Span: storage.OneMonth, Number: uint32(int(date) - date.Time().Day() + 1)},
		{Span: storage.AllTime},
	}
}

// overPar is seeded by the player and the day. It is never 0, so a win at par raises every one of their standings.
func overPar(id storage.PlayerID, day int) int {
	return 1 + int(rand.NewPCG(uint64(id), uint64(day)).Uint64()%11)
}

func pointsFor(over int) int { return scoring.MaxPoints - 5*over }

// scoresOf returns the scores that count for a player in each table of standings, the highest first.
func (h history) scoresOf(id storage.PlayerID) map[storage.Period][]int {
	scores := map[storage.Period][]int{streaks: {h.daysWon[id]}}
	for n := h.days - h.daysWon[id] + 1; n <= h.days; n++ {
		for _, period := range h.periods(n) {
			scores[period] = append(scores[period], pointsFor(overPar(id, n)))
		}
	}
	counted := map[storage.Span]int{storage.OneWeek: scoring.WeekDays, storage.OneMonth: scoring.MonthDays}
	for period, points := range scores {
		slices.SortFunc(points, func(a, b int) int { return b - a })
		if most, capped := counted[period.Span]; capped {
			scores[period] = points[:min(len(points), most)]
		}
	}
	return scores
}

func (h history) date(day int) storage.Date {
	return storage.DateOf(loadDay) - storage.Date(h.days+1-day)
}

// write stores the history so that the next day opens at loadDay.
func (h history) write(b *testing.B, db *storage.DB) {
	b.Helper()
	update := func(action func(*storage.Tx)) {
		if err := db.Update(storage.GuildID(h.club.guild.ID), func(tx *storage.Tx) error { action(tx); return nil }); err != nil {
			b.Error(err)
		}
	}
	update(func(tx *storage.Tx) {
		channel := storage.ChannelID(h.club.channel.ID)
		tx.PutServer(storage.Server{Channel: channel, PostTime: 9 * 60, Zone: "UTC", Secret: "load"})
		for n := 1; n <= h.days; n++ {
			opened := h.date(n).Time().Add(9 * time.Hour)
			tx.Days().Put(storage.Day{Number: storage.DayNumber(n), Puzzle: h.puzzle, Date: h.date(n),
				Opened: opened, Posted: opened, Closes: opened.Add(day), Channel: channel, Tried: true, Closed: n < h.days || !h.lastDayOpen})
		}
		tx.Queue().Put(storage.Queued{Position: 1, Puzzle: h.puzzle})
		for level := puzzles.Level(puzzles.MinLevel); level <= puzzles.MaxLevel; level++ {
			for _, style := range []storage.Style{"", storage.Server{}.DriveStyle()} {
				tx.Stock().Put(storage.Stocked{Recipe: storage.Recipe{Level: level, Style: style}, Puzzle: h.puzzle})
			}
		}
	})
	for players := range slices.Chunk(h.players, 2000) {
		update(func(tx *storage.Tx) {
			for _, p := range players {
				h.writePlayer(tx, storage.Player{ID: storage.PlayerID(p.ID), Name: p.Name()})
			}
		})
	}
}

func (h history) writePlayer(tx *storage.Tx, p storage.Player) {
	var order storage.Order
	for n := h.days - h.daysWon[p.ID] + 1; n <= h.days; n++ {
		over, par := overPar(p.ID, n), h.puzzle.Par
		p.Wins, p.Points, order = p.Wins+1, p.Points+pointsFor(over), tx.NextOrder()
		tx.Results().Put(storage.Result{ResultID: storage.ResultID{Player: p.ID, Day: storage.DayNumber(n)}, Date: h.date(n), First: par + over, Best: par + over,
			Par: par, Moves: h.puzzle.Solution, Streak: p.Wins, Points: pointsFor(over), Order: order})
	}
	p.Streak, p.BestStreak = p.Wins, p.Wins
	tx.Players().Put(p)
	for period, points := range h.scoresOf(p.ID) {
		var parts []int
		if period.Span == storage.OneWeek || period.Span == storage.OneMonth {
			parts = points
		}
		tx.Standings(period).Set(p.ID, scoring.Sum(points), order, parts...)
	}
}

func writeHistories(b *testing.B, database string, histories ...history) {
	b.Helper()
	db, err := storage.Open(database)
	if err != nil {
		b.Fatal(err)
	}
	for _, h := range histories {
		h.write(b, db)
	}
	if err := db.Close(); err != nil {
		b.Fatal(err)
	}
}

// copyDatabase syncs the copy, so that no rush has to wait for that. It also leaves it in the system's cache.
func copyDatabase(b *testing.B, from, to string) {
	b.Helper()
	source, err := os.Open(from)
	if err != nil {
		b.Fatal(err)
	}
	target, err := os.Create(to)
	if err != nil {
		b.Fatal(err)
	}
	// Linux caches large writes in large folios, which would make each small commit write more, and so slow the baseline.
	_, err = io.CopyBuffer(struct{ io.Writer }{target}, struct{ io.Reader }{source}, make([]byte, os.Getpagesize()))
	if err := errors.Join(err, target.Sync(), target.Close(), source.Close()); err != nil {
		b.Fatal(err)
	}
}
