package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

const (
	keptDuels = 20 // Each player keeps so many duels, open ones included.
	// A player may have sent so many open challenges, and have got so many.
	mostSent, mostReceived = 5, 10
	// mostUnplayed bounds the challenges of one hour that were not played out, since each pings somebody.
	mostUnplayed = 6
	// mostIgnored bounds those of one day to one rival.
	mostIgnored = 3
)

// duelsOf lists a player's duels, oldest first.
func (g game) duelsOf(id storage.PlayerID) (list []storage.Duel) {
	for entry := range g.DuelIndex().Of(id).All() {
		d, _ := g.Duels().Get(entry.Order)
		list = append(list, d)
	}
	return list
}

func (g game) mayChallenge(challenger, rival storage.PlayerID) error {
	if challenger == rival {
		return league.Refuse("duel_oneself")
	}
	sent, unplayed, ignored := 0, 0, 0
	for _, d := range g.duelsOf(challenger) {
		if d.Ending == "" && d.SideOf(rival) >= 0 {
			return league.Refuse("duel_open")
		}
		if d.SideOf(challenger) == 0 && d.Ending == "" {
			sent++
		}
		if age := g.Now().Sub(d.At).Abs(); d.SideOf(challenger) == 0 && d.Ending != storage.DuelDecided {
			if age < time.Hour {
				unplayed++
			}
			if age < contestLife && d.SideOf(rival) == 1 {
				ignored++
			}
		}
	}
	received := slices.DeleteFunc(g.duelsOf(rival), func(d storage.Duel) bool { return d.Ending != "" || d.SideOf(rival) == 0 })
	switch {
	case g.Preferences(rival).NoDuels:
		return league.Refuse("duels_off")
	case sent >= mostSent:
		return league.Refuse("most_challenges", "Count", sent)
	case ignored >= mostIgnored:
		return league.Refuse("rival_unwilling")
	case unplayed >= mostUnplayed:
		return league.Refuse("challenge_flood")
	case len(received) >= mostReceived:
		return league.Refuse("rival_busy")
	}
	return nil
}

// Challenge opens a duel, whose card is to be the reply to the caller's request in a channel.
// Without a level it is between the two players' strengths.
func (cs *Contests) Challenge(ctx context.Context, c league.Caller, rival storage.PlayerID, level puzzles.Level, channel storage.ChannelID) (storage.Duel, error) {
	style, err := league.Answer(cs.actions.View, c.Guild, func(g game) (storage.Style, error) {
		level = cmp.Or(level, (rating.Of(g.climber(c.Player)).Level()+rating.Of(g.climber(rival)).Level())/2)
		return g.Server().DriveStyle(), g.mayChallenge(c.Player, rival)
	})
	if err != nil {
		return storage.Duel{}, err
	}
	fresh, err := cs.takeFresh(ctx, c, style, min(max(level, puzzles.MinLevel), puzzles.MaxLevel))
	if err != nil {
		return storage.Duel{}, err
	}
	return league.Answer(cs.actions.Update, c.Guild, func(g game) (storage.Duel, error) {
		if err := g.mayChallenge(c.Player, rival); err != nil {
			return storage.Duel{}, err
		}
		d := storage.Duel{Order: g.NextOrder(), Fresh: fresh, Sides: [2]storage.Side{{Player: c.Player}, {Player: rival}},
			At: g.Now(), Watch: storage.Stopwatch{Since: g.Now()}, Channel: channel}
		d.Due = g.putOff(d.Deadline(), g.Now().Add(contestLife))
		g.Duels().Put(d)
		for _, side := range d.Sides {
			if kept := g.duelsOf(side.Player); len(kept) >= keptDuels { // Not all of them can be open.
				g.dropDuel(kept[slices.IndexFunc(kept, func(d storage.Duel) bool { return d.Ending != "" })])
			}
			g.DuelIndex().Put(storage.EntryID{Player: side.Player, Order: d.Order})
		}
		return d, nil
	})
}

func (g game) dropDuel(d storage.Duel) {
	g.Duels().Delete(d.Order)
	for _, side := range d.Sides {
		g.DuelIndex().Delete(storage.EntryID{Player: side.Player, Order: d.Order})
	}
}

// Challenges are a player's duels, oldest first, and whether they take new ones.
type Challenges struct {
	Open   []storage.Duel
	Played []storage.Duel // Played has the duels that are over, and in which at least one of the two had finished.
	Off    bool
}

// Challenges returns the caller's. With off it first turns new ones off, or on again.
func (cs *Contests) Challenges(c league.Caller, off *bool) (Challenges, error) {
	return league.Answer(cs.actions.Update, c.Guild, func(g game) (Challenges, error) {
		if off != nil {
			g.Prefer(c.Player, func(p *storage.Preferences) { p.NoDuels = *off })
		}
		list := Challenges{Off: g.Preferences(c.Player).NoDuels}
		for _, d := range g.duelsOf(c.Player) {
			if d.Ending == "" {
				list.Open = append(list.Open, d)
			} else if d.Sides[0].Ending != "" || d.Sides[1].Ending != "" {
				list.Played = append(list.Played, d)
			}
		}
		return list, nil
	})
}

func (g game) outdateDuel(d storage.Duel) {
	if d.Card == 0 {
		return
	}
	g.DueDuels().Put(storage.DueDuel{Duel: d.Order, Since: g.NextOrder(), Channel: d.Channel, Card: d.Card})
	g.Wake()
}

// Duel returns a duel for its card: with only its Order if it is no longer kept.
func (cs *Contests) Duel(guild storage.GuildID, order storage.Order) (storage.Duel, error) {
	return league.Answer(cs.actions.View, guild, func(g game) (storage.Duel, error) {
		d, _ := g.Duels().Get(order)
		d.Order = order
		return d, nil
	})
}

// DuelEdited records that nothing more is to be tried for a change to a card.
func (cs *Contests) DuelEdited(guild storage.GuildID, due storage.DueDuel) error {
	return cs.actions.Update(guild, func(g game) error {
		if now, _ := g.DueDuels().Get(due.Duel); now == due {
			g.DueDuels().Delete(due.Duel)
		}
		return nil
	})
}

// exportDuels gives a player no more of an open duel than they have seen.
func (g game) exportDuels(id storage.PlayerID, dossier league.Dossier) {
	all := g.duelsOf(id)
	for i, d := range all {
		own := d.SideOf(id)
		all[i].Sides[1-own] = (storage.Side{Player: d.Sides[1-own].Player})
		if d.Ending == "" {
			all[i].Fresh = storage.Fresh{}
		}
	}
	league.AddSection(dossier, "duels", all)
}

func (g game) forgetDuels(id storage.PlayerID) {
	for _, d := range g.duelsOf(id) {
		g.dropDuel(d)
		if d.Ending == "" {
			g.Deadlines().Delete(d.Deadline())
			g.outdateDuel(d)
		}
	}
}
