package league

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"time"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Offline returns a league for work on a database whose bot is stopped. Only what turns no day may be called.
func Offline(db *storage.DB) *League {
	return New(Options{DB: db, Now: time.Now, Rand: rand.Reader, Log: slog.New(slog.DiscardHandler), Changed: func(storage.GuildID) {}})
}

// Repairable says which of a database's tables [Rebuild] makes again from its facts.
func Repairable() *storage.Repair {
	return &storage.Repair{
		Drop: slices.Concat(standingsTables, []string{"known", "bouts", "deadlines", "recount"}),
		// A lost record of these costs at most a name until its player's next request, a drive that is made again, or an edit.
		// The last two matter only to a restore, and to one ruling.
		Spare: []string{"players", "playerpad", "stock", "styled", "shelves", "previewed", "boards", "edits", "duelcards", "handled", "gaps", "reminding", "deletions", "erasures"},
	}
}

// Rebuild makes every server's derived tables again.
func Rebuild(ctx context.Context, db *storage.DB) error {
	l := Offline(db).Corrections
	guilds, err := db.Guilds()
	for _, guild := range guilds {
		if err := l.rebuild(ctx, guild); err != nil {
			return err
		}
	}
	return err
}

// rebuild recounts twice: crowns follow from the days' standings, which the first time fills.
func (l *core) rebuild(ctx context.Context, guild storage.GuildID) error {
	err := l.still(guild, (*game).rebuildIndexes)
	for range 2 {
		if err == nil {
			err = l.still(guild, func(g *game) error { g.startRecount(); return nil })
		}
		if err == nil {
			_, err = l.finishRecount(ctx, guild)
		}
	}
	return err
}

func (g *game) rebuildIndexes() error {
	days := daysOf(g.Tx)
	enrol := func(id storage.PlayerID) {
		if !g.Players().Has(id) {
			g.Players().Put(scoring.Newcomer(id))
		}
	}
	for r := range g.Results().All() {
		if day := days.Get(r.Day); r.Won() {
			if enrol(r.Player); r.Date != day.Date || r.Par != day.Puzzle.Par {
				r.Date, r.Par = day.Date, day.Puzzle.Par
				g.Results().Put(r)
			}
		}
	}
	for c := range climbers(g.Tx).All() {
		enrol(c.Player)
	}
	for drive, day := range knownDrives(g.Tx) {
		g.KnownDrives().Put(storage.Known{Fingerprint: drive, Day: day})
	}
	for _, p := range talliedProposals(g.Tx) {
		g.Proposals().Put(*p)
	}
	for _, d := range openDeadlines(g.Tx) {
		deadlines(g.Tx).Put(d)
	}
	for d := range duels(g.Tx).All() {
		for _, side := range d.Sides {
			bouts(g.Tx).Put(storage.KeptID{Player: side.Player, Order: d.Order})
		}
	}
	return nil
}
