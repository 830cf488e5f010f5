package audit

import (
	"context"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Rebuild makes the [storage.Derived] tables and totals again, of every server and of the players' own records.
func (au *Audit) Rebuild(ctx context.Context) error {
	guilds, err := au.league.Guilds()
	for _, guild := range guilds {
		if err := au.rebuildServer(ctx, guild); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return au.actions.Amend(storage.PersonalScope, game.rebuildIndexes)
}

// rebuildServer recounts twice: crowns follow from the days' standings, which the first time fills.
func (au *Audit) rebuildServer(ctx context.Context, guild storage.GuildID) error {
	if err := au.actions.Amend(guild, game.rebuildIndexes); err != nil {
		return err
	}
	for range 2 {
		err := au.actions.Amend(guild, func(g game) error {
			g.kernel.StartRecount()
			return nil
		})
		if err != nil {
			return err
		}
		if err := au.league.FinishRecount(ctx, guild); err != nil {
			return err
		}
	}
	return nil
}

func (g game) rebuildIndexes() error {
	days := scoring.Days(slices.Collect(g.Days().All()))
	for r := range g.Results().All() {
		if !r.Won() {
			continue
		}
		g.kernel.EnrolUnnamed(r.Player)
		if day := days.Get(r.Day); r.Date != day.Date || r.Par != day.Puzzle.Par {
			r.Date, r.Par = day.Date, day.Puzzle.Par
			g.Results().Put(r)
		}
	}
	for drive, day := range g.wantedDrives() {
		g.KnownDrives().Put(storage.Known{Fingerprint: drive, Day: day})
	}
	g.kernel.RepairFeatures()
	return nil
}
