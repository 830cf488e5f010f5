package league

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A Preview is a puzzle that an admin has seen ahead, at the price of its crown.
type Preview struct {
	storage.Queued // For a generated drive only the puzzle is set.
	// WithRoute says that its par route may be shown: it was queued, and would give no open drive away.
	WithRoute bool
}

// Preview shows an admin the puzzle that a day will have. The day must still be the next.
func (l *League) Preview(c Caller, day storage.DayNumber) (Preview, error) {
	return Answer(l.update, c.Guild, func(g *Game) (p Preview, err error) {
		if day != g.today.Number+1 {
			return p, Refuse("preview_late", "Day", day)
		}
		if err := g.mayPreview(); err != nil {
			return p, err
		}
		schedule, err := calendar.Of(g.server)
		if err != nil {
			return p, err
		}
		waiting, opens := g.nextInLine(), g.nextOpening()
		if queued, ok := waiting.take(schedule.Date(opens), schedule.Date(g.closeOf(schedule, opens))); ok {
			p = g.previewOf(queued)
		} else if p.Puzzle, err = g.pinNext(); err != nil {
			return p, err
		}
		g.Show(c.Player, p.Puzzle)
		g.LogChange(c, storage.Change{Kind: "previewed", Day: day})
		return p, nil
	})
}

// PreviewQueued shows an admin any puzzle in the queue.
func (l *League) PreviewQueued(c Caller, drive storage.Fingerprint) (Preview, error) {
	return Answer(l.update, c.Guild, func(g *Game) (Preview, error) {
		for queued := range g.tx.Queue().All() {
			if queued.Puzzle.Fingerprint == drive {
				g.Show(c.Player, queued.Puzzle)
				g.LogChange(c, storage.Change{Kind: "previewed_queued"})
				return g.previewOf(queued), nil
			}
		}
		return Preview{}, Refuse("preview_gone")
	})
}

func (g *Game) previewOf(q storage.Queued) Preview {
	return Preview{q, !g.IsLikeToday(q.Puzzle.Drive) && g.likeLive(q.Puzzle.Drive, 0) == 0}
}
