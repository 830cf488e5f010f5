package contest

import (
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// lastChance is how long a player has who begins a duel just before its end.
const lastChance = time.Hour

// duel finds a duel that the caller is in, and their side of it.
func (g game) duel(c league.Caller, order storage.Order) (storage.Duel, int, error) {
	d, ok := g.Duels().Get(order)
	if !ok {
		return d, 0, league.Refuse("duel_gone")
	}
	if d.SideOf(c.Player) < 0 {
		return d, 0, league.Refuse("not_in_duel")
	}
	return d, d.SideOf(c.Player), nil
}

// Begin starts the caller's clock, unless it has started or the duel is over.
func (cs *Contests) Begin(c league.Caller, order storage.Order) (storage.Duel, error) {
	return league.Answer(cs.actions.Update, c.Guild, func(g game) (storage.Duel, error) {
		d, side, err := g.duel(c, order)
		if own := &d.Sides[side]; err == nil && d.Ending == "" && !own.Begun() {
			own.Began, own.Watch = c.Request, storage.Stopwatch{Since: g.Now()}
			cs.league.Uptime.NoteDuel()
			g.Duels().Put(d)
			if side == 1 { // The card no longer offers Decline.
				g.outdateDuel(d)
			}
		}
		return d, err
	})
}

// Decline ends a duel at no cost.
func (cs *Contests) Decline(c league.Caller, order storage.Order) (storage.Duel, error) {
	return league.Answer(cs.actions.Update, c.Guild, func(g game) (storage.Duel, error) {
		d, side, err := g.duel(c, order)
		switch {
		case err != nil || d.Ending != "":
			return d, err
		case !d.MayDecline(side):
			return d, league.Refuse("duel_begun")
		}
		return g.endDuel(d, []storage.Ending{storage.DuelWithdrawn, storage.DuelDeclined}[side]), nil
	})
}

// SetCard records which message is a duel's card, unless that is known. A change that came first is then made to it.
func (cs *Contests) SetCard(guild storage.GuildID, order storage.Order, card storage.MessageID) error {
	return cs.actions.Update(guild, func(g game) error {
		if d, ok := g.Duels().Get(order); ok && d.Card == 0 {
			d.Card = card
			g.Duels().Put(d)
			if d.Ending != "" || d.Sides[0].Ending != "" || d.Sides[1].Begun() {
				g.outdateDuel(d)
			}
		}
		return nil
	})
}

// finishSide stops a player's clock, and ends the duel if the other's has stopped too.
func (g game) finishSide(d storage.Duel, side int, request storage.RequestID) storage.Duel {
	own := &d.Sides[side]
	own.Watch = calendar.Advance(own.Watch, g.Now(), g.Away())
	own.Took = max(between(own.Began, request)-own.Watch.Down, 0).Round(time.Millisecond)
	if d.Sides[1-side].Ending != "" {
		return g.endDuel(d, storage.DuelDecided)
	}
	g.Duels().Put(d)
	g.outdateDuel(d)
	return d
}

func (g game) reviewDuel(order storage.Order, away []storage.Gap) {
	d, ok := g.Duels().Get(order)
	if !ok || d.Ending != "" {
		return
	}
	d.Watch = calendar.Advance(d.Watch, g.Now(), away)
	ends := d.Watch.Reaches(contestLife)
	for i := range d.Sides {
		if side := &d.Sides[i]; side.Playing() {
			side.Watch = calendar.Advance(side.Watch, g.Now(), away)
			ends = calendar.Later(ends, side.Watch.Reaches(lastChance))
		}
	}
	if ends.After(g.Now()) {
		d.Due = g.putOff(d.Deadline(), ends)
		g.Duels().Put(d)
		g.outdateDuel(d)
		return
	}
	for i := range d.Sides {
		if side := &d.Sides[i]; side.Playing() {
			expire(&side.Try, d.Puzzle)
		}
	}
	if d.Sides[0].Begun() && d.Sides[1].Begun() {
		g.endDuel(d, storage.DuelDecided)
	} else {
		g.endDuel(d, storage.DuelLapsed)
	}
}

// endDuel is the one way in which an open duel ends.
func (g game) endDuel(d storage.Duel, ending storage.Ending) storage.Duel {
	d.Ending = ending
	g.Deadlines().Delete(d.Deadline())
	g.Duels().Put(d)
	g.outdateDuel(d)
	for side := 0; side < len(d.Sides) && ending == storage.DuelDecided; side++ {
		tally := g.rivalry(d.Sides[side].Player, d.Sides[1-side].Player)
		switch {
		case d.Lost(side):
			tally.Losses++
		case d.Lost(1 - side):
			tally.Wins++
		default:
			tally.Ties++
		}
		g.Rivalries().Put(tally)
	}
	return d
}

func (g game) rivalry(player, rival storage.PlayerID) storage.Rivalry {
	pair := storage.Rivals{Player: player, Rival: rival}
	r, _ := g.Rivalries().Get(pair)
	r.Rivals = pair
	return r
}

// Rivalry returns the caller's tally of duels with a rival.
func (cs *Contests) Rivalry(c league.Caller, rival storage.PlayerID) (storage.Rivalry, error) {
	return league.Answer(cs.actions.View, c.Guild, func(g game) (storage.Rivalry, error) { return g.rivalry(c.Player, rival), nil })
}

// between is the time from one request to another, by Discord's clock, whose milliseconds start each id.
func between(from, to storage.RequestID) time.Duration {
	const timeShift = 22
	return time.Duration(int64(to>>timeShift)-int64(from>>timeShift)) * time.Millisecond
}
