package league

import (
	"context"
	"slices"
	"sync"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// A win commits only the day's standings, and jots its result and its player. Filing those and changing the other standings would
// multiply what it writes, so it is folded in afterwards, in the order of the players' ids: when the rush pauses, and before anything
// reads those standings. Until then they have the result as it was before its jot.

const (
	foldBatch = 500
	// A server's wins are folded once none has come for foldPause, or the first has waited for foldWait.
	foldPause, foldWait = 100 * time.Millisecond, 2 * time.Second
)

// lags reports whether a span's standings wait for a fold.
func lags(span storage.Span) bool {
	return span > storage.OneDay && span <= storage.Streaks || span == scoring.OneEvent
}

func (g *game) unfolded() (ids []storage.PlayerID) {
	for r := range g.Results().Jotted() {
		ids = append(ids, r.Player)
	}
	return ids
}

func (g *game) foldAll() {
	for _, id := range g.unfolded() {
		g.fold(id)
	}
}

// fold carries a player's result of the latest day to every table of standings, if it has yet to be.
func (g *game) fold(id storage.PlayerID) {
	folded, jotted := g.Results().File(storage.ResultID{Player: id, Day: g.today.Number})
	if g.Players().File(id); !jotted {
		return
	}
	player, _ := g.Players().Get(id)
	r := g.resultOn(g.today.Number, id)
	gain := r.Points - folded.Points
	if gain <= 0 { // a hint has cost points, and only the whole record knows in what order the lower scores were reached
		g.replace(id, lags)
		return
	}
	g.Standings(storage.Period{Span: storage.AllTime}).Set(id, player.Points, r.Order)
	if folded.Points > 0 {
		g.streaks().Set(id, 0, 0)
	}
	g.streaks().Set(id, player.Streak, r.Order)
	if event := g.footnote(r.Day).Event; event != 0 {
		table := g.Standings(event.Period())
		table.Set(id, table.Score(id)+gain, r.Order)
	}
	recent := g.earnedSince(id, min(calendar.FirstDate(storage.OneWeek, r.Date), calendar.FirstDate(storage.OneMonth, r.Date)))
	for _, span := range []storage.Span{storage.OneWeek, storage.OneMonth} {
		period := calendar.PeriodOf(span, r.Day, r.Date)
		table, days := g.Standings(period), placesIn(period, recent)
		now := scoring.BestDays(span, days).Score
		if days[0].Score = folded.Points; scoring.BestDays(span, days).Score == table.Score(id) {
			table.Set(id, now, r.Order)
		} else { // a day that opened under a clock set back hides the results before it
			g.replace(id, lags)
		}
	}
}

// replace puts a player where their whole record has them, in the standings of some spans.
func (g *game) replace(id storage.PlayerID, in func(storage.Span) bool) {
	record, _ := recordOf(g.Tx, id)
	days := daysOf(g.Tx)
	for period, place := range record.Career(days).Places {
		if in(period.Span) && (period.Number == 0 || slices.Contains(days.Get(g.today.Number).Periods(), period)) {
			g.Standings(period).Set(id, 0, 0)
			g.Standings(period).Set(id, place.Score, place.Order)
		}
	}
}

func placesIn(period storage.Period, results []storage.Earned) (days []scoring.Place) {
	for _, r := range results {
		if calendar.FirstDate(period.Span, r.Date) == storage.Date(period.Number) {
			days = append(days, scoring.Place{Score: r.Points})
		}
	}
	return days
}

// earnedSince returns a player's points from a date on, and perhaps a few before, the latest first.
func (g *game) earnedSince(player storage.PlayerID, since storage.Date) []storage.Earned {
	const zoneShift = 2 // a change of zone can set the next day's date back by this much
	var results []storage.Earned
	for r := range g.EarnedBy(player) {
		if r.Date < since-zoneShift {
			break
		}
		results = append(results, r)
	}
	return results
}

// catchUp folds every win that has been committed so far, a batch to an action.
func (l *core) catchUp(guild storage.GuildID) error {
	waiting, err := answerOf(l.peek, guild, func(g *game) ([]storage.PlayerID, error) { return g.unfolded(), nil })
	for batch := range slices.Chunk(waiting, foldBatch) {
		if err != nil {
			break
		}
		err = l.still(guild, func(g *game) error {
			for _, id := range batch {
				g.fold(id)
			}
			return nil
		})
	}
	return err
}

// backlog knows which servers have wins to fold, and when their first and last came.
type backlog struct {
	mu      sync.Mutex
	servers map[storage.GuildID][2]time.Time
	some    chan struct{}
}

func (b *backlog) add(guild storage.GuildID, now time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	times, known := b.servers[guild]
	if times[1] = now; !known {
		times[0] = now
		select {
		case b.some <- struct{}{}:
		default:
		}
	}
	b.servers[guild] = times
}

// take returns the servers that are due, and whether others wait.
func (b *backlog) take(now time.Time) (due []storage.GuildID, more bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for guild, times := range b.servers {
		if now.Sub(times[1]).Abs() >= foldPause || now.Sub(times[0]) >= foldWait {
			due = append(due, guild)
			delete(b.servers, guild)
		}
	}
	return due, len(b.servers) > 0
}

// KeepUp folds wins soon after they come, until ctx ends, and then folds the rest. No answer depends on it.
func (l Scores) KeepUp(ctx context.Context) {
	for more := false; ; {
		if !more {
			select {
			case <-l.backlog.some:
			case <-ctx.Done():
			}
		}
		now, last := time.Time{}, ctx.Err() != nil
		if !last {
			time.Sleep(foldPause / 2)
			now = l.opts.Wall()
		}
		var due []storage.GuildID
		due, more = l.backlog.take(now)
		for _, guild := range due {
			if err := l.catchUp(guild); err != nil {
				l.opts.Log.Warn("cannot bring the standings up to date", "guild", guild, "error", err)
			}
		}
		if last {
			return
		}
	}
}
