package bot

import (
	"math/rand/v2"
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

// A history is a server in which every player has won every day.
type history struct {
	club    *club
	players []player
	days    int
	puzzle  storage.Puzzle
}

func (h history) date(day int) storage.Date {
	return storage.DateOf(loadDay) - storage.Date(h.days+1-day)
}

// write stores the history so that its last day closes at loadDay.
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
				Opened: opened, Posted: opened, Closes: opened.Add(day), Channel: channel, Tried: true, Closed: n < h.days})
		}
		tx.Queue().Put(storage.Queued{Place: 1, Puzzle: h.puzzle})
		for p := h.puzzle; p.Level >= puzzles.MinLevel; p.Level-- {
			tx.Stock().Put(p)
		}
	})
	random := rand.New(rand.NewPCG(1, 1))
	for players := range slices.Chunk(h.players, 100) {
		update(func(tx *storage.Tx) {
			for _, p := range players {
				h.writePlayer(tx, storage.Player{ID: storage.PlayerID(p.ID), Name: p.Name()}, random)
			}
		})
	}
}

func (h history) writePlayer(tx *storage.Tx, p storage.Player, random *rand.Rand) {
	scores := map[storage.Period][]int{}
	for n := 1; n <= h.days; n++ {
		over, par, date := random.IntN(12), h.puzzle.Par, h.date(n)
		r := storage.Result{ResultID: storage.ResultID{Player: p.ID, Day: storage.DayNumber(n)}, Date: date, First: par + over, Best: par + over,
			Par: par, Moves: h.puzzle.Solution, Streak: n, Points: scoring.MaxPoints - 5*over, Order: tx.NextOrder()}
		tx.Results().Put(r)
		p.Wins, p.Streak, p.BestStreak, p.Points = n, n, n, p.Points+r.Points
		for _, period := range []storage.Period{
			{Span: storage.OneDay, Number: uint32(n)},
			{Span: storage.OneWeek, Number: uint32(int(date) - (int(date.Time().Weekday())+6)%7)},
			{Span: storage.OneMonth, Number: uint32(int(date) - date.Time().Day() + 1)},
			{Span: storage.AllTime},
		} {
			scores[period] = append(scores[period], r.Points)
		}
	}
	counted := map[storage.Span]int{storage.OneDay: 1, storage.OneWeek: scoring.WeekDays, storage.OneMonth: scoring.MonthDays, storage.AllTime: h.days}
	for period, points := range scores {
		slices.Sort(points)
		sum := 0
		for _, n := range points[max(len(points)-counted[period.Span], 0):] {
			sum += n
		}
		tx.Standings(period).Set(p.ID, sum, tx.NextOrder())
	}
	tx.Standings(storage.Period{Span: storage.Streaks}).Set(p.ID, p.Streak, tx.NextOrder())
	tx.Players().Put(p)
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
