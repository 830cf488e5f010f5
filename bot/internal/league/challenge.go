package league

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

const (
	keptDuels = 20 // of each player, open ones included
	// A player may have sent so many open challenges, and have got so many.
	mostSent, mostReceived = 5, 10
	// mostUnplayed bounds the challenges of one hour that were not played out, since each pings somebody.
	mostUnplayed = 6
	// mostIgnored bounds those of one day to one rival.
	mostIgnored = 3
)

// bouts indexes the duels by player.
func bouts(tx *storage.Tx) storage.PlayerTable[storage.KeptID, storage.KeptID] {
	return storage.PlayerTable[storage.KeptID, storage.KeptID]{Table: storage.TableIn(tx, "bouts", keptKey, itself[storage.KeptID])}
}

// duelsOf lists a player's duels, oldest first.
func (g *game) duelsOf(id storage.PlayerID) (list []Duel) {
	for bout := range bouts(g.Tx).Of(id).All() {
		d, _ := duels(g.Tx).Get(bout.Order)
		list = append(list, d)
	}
	return list
}

func (g *game) mayChallenge(challenger, rival storage.PlayerID) error {
	if challenger == rival {
		return Refuse("duel_oneself")
	}
	sent, unplayed, ignored := 0, 0, 0
	for _, d := range g.duelsOf(challenger) {
		if d.Ending == "" && d.SideOf(rival) >= 0 {
			return Refuse("duel_open")
		}
		if d.SideOf(challenger) == 0 && d.Ending == "" {
			sent++
		}
		if age := g.now.Sub(d.At).Abs(); d.SideOf(challenger) == 0 && d.Ending != Decided {
			if age < time.Hour {
				unplayed++
			}
			if age < contestLife && d.SideOf(rival) == 1 {
				ignored++
			}
		}
	}
	received := slices.DeleteFunc(g.duelsOf(rival), func(d Duel) bool { return d.Ending != "" || d.SideOf(rival) == 0 })
	switch {
	case g.preference(rival).NoDuels:
		return Refuse("duels_off")
	case sent >= mostSent:
		return Refuse("most_challenges", "Count", sent)
	case ignored >= mostIgnored:
		return Refuse("rival_unwilling")
	case unplayed >= mostUnplayed:
		return Refuse("challenge_flood")
	case len(received) >= mostReceived:
		return Refuse("rival_busy")
	}
	return nil
}

// Challenge opens a duel, whose card is to be the reply to the caller's request in a channel.
// Without a level it is between the two players' strengths.
func (l Contests) Challenge(ctx context.Context, c Caller, rival storage.PlayerID, level puzzles.Level, channel storage.ChannelID) (Duel, error) {
	style, err := ask(l.core, c.Guild, func(g *game) (Style, error) {
		level = cmp.Or(level, (g.climber(c.Player).Level()+g.climber(rival).Level())/2)
		return g.options().style(), g.mayChallenge(c.Player, rival)
	})
	if err != nil {
		return Duel{}, err
	}
	fresh, err := l.takeFresh(ctx, c, style, min(max(level, puzzles.MinLevel), puzzles.MaxLevel))
	if err != nil {
		return Duel{}, err
	}
	return act(l.core, c.Guild, func(g *game) (Duel, error) {
		if err := g.mayChallenge(c.Player, rival); err != nil {
			return Duel{}, err
		}
		d := Duel{Order: g.NextOrder(), Fresh: fresh, Sides: [2]Side{{Player: c.Player}, {Player: rival}},
			At: g.now, Watch: calendar.Stopwatch{Since: g.now}, Channel: channel}
		d.Due = g.putOff(d.deadline(), g.now.Add(contestLife))
		duels(g.Tx).Put(d)
		for _, side := range d.Sides {
			if kept := g.duelsOf(side.Player); len(kept) >= keptDuels { // of which not all can be open
				g.dropDuel(kept[slices.IndexFunc(kept, func(d Duel) bool { return d.Ending != "" })])
			}
			bouts(g.Tx).Put(storage.KeptID{Player: side.Player, Order: d.Order})
		}
		return d, nil
	})
}

func (g *game) dropDuel(d Duel) {
	duels(g.Tx).Delete(d.Order)
	for _, side := range d.Sides {
		bouts(g.Tx).Delete(storage.KeptID{Player: side.Player, Order: d.Order})
	}
}

// Challenges are a player's duels, oldest first, and whether they take new ones.
type Challenges struct {
	Open   []Duel
	Played []Duel // over, after at least one of the two had finished
	Off    bool
}

// Challenges returns the caller's. With off it first turns new ones off, or on again.
func (l Contests) Challenges(c Caller, off *bool) (Challenges, error) {
	return act(l.core, c.Guild, func(g *game) (Challenges, error) {
		if off != nil {
			g.prefer(c.Player, func(p *preference) { p.NoDuels = *off })
		}
		list := Challenges{Off: g.preference(c.Player).NoDuels}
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

// A DueDuel is a duel whose card has fallen behind.
type DueDuel struct {
	Duel    storage.Order     `json:"duel"`
	Since   storage.Order     `json:"since"` // tells a later change from the one that is being sent
	Channel storage.ChannelID `json:"channel"`
	Card    storage.MessageID `json:"card,omitzero"`
}

func dueDuels(tx *storage.Tx) storage.Table[storage.Order, DueDuel] {
	return storage.TableIn(tx, "duelcards", numberKey, func(d DueDuel) storage.Order { return d.Duel })
}

func (g *game) outdateDuel(d Duel) {
	if d.Card == 0 {
		return
	}
	dueDuels(g.Tx).Put(DueDuel{d.Order, g.NextOrder(), d.Channel, d.Card})
	g.changed = true
}

// Duel returns a duel for its card: with only its Order if it is no longer kept.
func (l Outbox) Duel(guild storage.GuildID, order storage.Order) (Duel, error) {
	return ask(l.core, guild, func(g *game) (Duel, error) {
		d, _ := duels(g.Tx).Get(order)
		d.Order = order
		return d, nil
	})
}

// DuelEdited records that nothing more is to be tried for a change to a card.
func (l Outbox) DuelEdited(guild storage.GuildID, due DueDuel) error {
	return l.update(guild, func(g *game) error {
		if now, _ := dueDuels(g.Tx).Get(due.Duel); now == due {
			dueDuels(g.Tx).Delete(due.Duel)
		}
		return nil
	})
}

// exportDuels gives a player no more of an open duel than they have seen.
func (g *game) exportDuels(id storage.PlayerID, dossier Dossier) {
	all := g.duelsOf(id)
	for i, d := range all {
		own := d.SideOf(id)
		if all[i].Sides[1-own] = (Side{Player: d.Sides[1-own].Player}); d.Ending == "" {
			all[i].Fresh = Fresh{}
		}
	}
	file(dossier, "duels", all)
}

func (g *game) forgetDuels(id storage.PlayerID) {
	for _, d := range g.duelsOf(id) {
		if g.dropDuel(d); d.Ending == "" {
			deadlines(g.Tx).Delete(d.deadline())
			g.outdateDuel(d)
		}
	}
}

func (a *audit) checkBouts() {
	n := 0
	for d := range duels(a.Tx).All() {
		for _, side := range d.Sides {
			if n++; !bouts(a.Tx).Has(storage.KeptID{Player: side.Player, Order: d.Order}) {
				n = -1
			}
		}
	}
	if n != bouts(a.Tx).Len() {
		a.report("the index of duels differs from the duels")
	}
}
