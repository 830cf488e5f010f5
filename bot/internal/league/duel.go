package league

import (
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// lastChance is how long a player has who begins a duel just before its end.
const lastChance = time.Hour

// A Duel is two players on one fresh drive.
type Duel struct {
	Order storage.Order `json:"order"`
	Fresh
	Sides   [2]Side            `json:"sides"` // the challenger first
	At      time.Time          `json:"at"`
	Watch   calendar.Stopwatch `json:"open_for"`
	Due     time.Time          `json:"due"`
	Ending  Ending             `json:"ending,omitzero"`
	Channel storage.ChannelID  `json:"channel"`
	Card    storage.MessageID  `json:"card,omitzero"` // 0 until Discord has told it
}

// A Side is one player's part in a duel.
type Side struct {
	Player storage.PlayerID   `json:"player"`
	Began  RequestID          `json:"began,omitzero"`
	Watch  calendar.Stopwatch `json:"open_for,omitzero"`
	Try
	Took time.Duration `json:"took,omitzero"` // until their submission
}

// Begun reports whether the player has seen the drive.
func (s Side) Begun() bool { return !s.Watch.Since.IsZero() }

// Playing reports whether the player's clock runs.
func (s Side) Playing() bool { return s.Begun() && s.Ending == "" }

func duels(tx *storage.Tx) storage.Table[storage.Order, Duel] {
	return storage.TableIn(tx, "duels", numberKey, func(d Duel) storage.Order { return d.Order })
}

func (d Duel) deadline() deadline { return deadline{At: d.Due, Order: d.Order} }

// Source names the duel's drive.
func (d Duel) Source() Source { return Source{Origin: FromDuel, Number: uint64(d.Order)} }

// SideOf returns the index of a player's side, or -1.
func (d Duel) SideOf(id storage.PlayerID) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.Player == id })
}

// Fought reports whether the duel is over, and both players began it. No other has a winner or a loser.
func (d Duel) Fought() bool { return d.Ending == Decided && d.Sides[0].Begun() && d.Sides[1].Begun() }

// MayDecline reports whether a side can still end the duel at no cost: the challenged player until they begin, and the challenger until either does.
func (d Duel) MayDecline(side int) bool {
	return d.Ending == "" && !d.Sides[side].Begun() && !d.Sides[1].Begun()
}

// Lost reports whether a side has lost the duel, as both can.
func (d Duel) Lost(side int) bool {
	own, other := d.Sides[side], d.Sides[1-side]
	switch {
	case !d.Fought():
		return false
	case !own.Won() || !other.Won():
		return !own.Won()
	case own.Time != other.Time:
		return own.Time > other.Time
	case own.Ending != other.Ending:
		return own.Ending == Unsubmitted
	}
	return own.Took > other.Took
}

// duel finds a duel that the caller is in, and their side of it.
func (g *game) duel(c Caller, order storage.Order) (Duel, int, error) {
	d, ok := duels(g.Tx).Get(order)
	if !ok {
		return d, 0, Refuse("duel_gone")
	}
	if d.SideOf(c.Player) < 0 {
		return d, 0, Refuse("not_in_duel")
	}
	return d, d.SideOf(c.Player), nil
}

// Begin starts the caller's clock, unless it has started or the duel is over.
func (l Contests) Begin(c Caller, order storage.Order) (Duel, error) {
	return act(l.core, c.Guild, func(g *game) (Duel, error) {
		d, side, err := g.duel(c, order)
		if own := &d.Sides[side]; err == nil && d.Ending == "" && !own.Begun() {
			own.Began, own.Watch = c.Request, calendar.Stopwatch{Since: g.now}
			g.uptime.noteDuel()
			duels(g.Tx).Put(d)
			if side == 1 { // the card no longer offers Decline
				g.outdateDuel(d)
			}
		}
		return d, err
	})
}

// Decline ends a duel at no cost.
func (l Contests) Decline(c Caller, order storage.Order) (Duel, error) {
	return act(l.core, c.Guild, func(g *game) (Duel, error) {
		d, side, err := g.duel(c, order)
		switch {
		case err != nil || d.Ending != "":
			return d, err
		case !d.MayDecline(side):
			return d, Refuse("duel_begun")
		}
		return g.endDuel(d, []Ending{Withdrawn, Declined}[side]), nil
	})
}

// SetCard records which message is a duel's card, unless that is known. A change that came first is then made to it.
func (l Contests) SetCard(guild storage.GuildID, order storage.Order, card storage.MessageID) error {
	return l.update(guild, func(g *game) error {
		if d, ok := duels(g.Tx).Get(order); ok && d.Card == 0 {
			d.Card = card
			duels(g.Tx).Put(d)
			if d.Ending != "" || d.Sides[0].Ending != "" || d.Sides[1].Begun() {
				g.outdateDuel(d)
			}
		}
		return nil
	})
}

// finishSide stops a player's clock, and ends the duel if the other's has stopped too.
func (g *game) finishSide(d Duel, side int, request RequestID) Duel {
	own := &d.Sides[side]
	own.Watch = own.Watch.At(g.now, g.away())
	own.Took = max(request.since(own.Began)-own.Watch.Down, 0).Round(time.Millisecond)
	if d.Sides[1-side].Ending != "" {
		return g.endDuel(d, Decided)
	}
	duels(g.Tx).Put(d)
	g.outdateDuel(d)
	return d
}

func (g *game) reviewDuel(order storage.Order, away []calendar.Gap) {
	d, ok := duels(g.Tx).Get(order)
	if !ok || d.Ending != "" {
		return
	}
	d.Watch = d.Watch.At(g.now, away)
	ends := d.Watch.Reaches(contestLife)
	for i := range d.Sides {
		if side := &d.Sides[i]; side.Playing() {
			side.Watch = side.Watch.At(g.now, away)
			ends = calendar.Later(ends, side.Watch.Reaches(lastChance))
		}
	}
	if ends.After(g.now) {
		d.Due = g.putOff(d.deadline(), ends)
		duels(g.Tx).Put(d)
		g.outdateDuel(d)
		return
	}
	for i := range d.Sides {
		if side := &d.Sides[i]; side.Playing() {
			side.expire(d.Puzzle)
		}
	}
	if d.Sides[0].Begun() && d.Sides[1].Begun() {
		g.endDuel(d, Decided)
	} else {
		g.endDuel(d, Lapsed)
	}
}

// endDuel is the one way in which an open duel ends.
func (g *game) endDuel(d Duel, ending Ending) Duel {
	d.Ending = ending
	deadlines(g.Tx).Delete(d.deadline())
	duels(g.Tx).Put(d)
	g.outdateDuel(d)
	for side := 0; side < len(d.Sides) && ending == Decided; side++ {
		tally := g.rivalry(d.Sides[side].Player, d.Sides[1-side].Player)
		switch {
		case d.Lost(side):
			tally.Losses++
		case d.Lost(1 - side):
			tally.Wins++
		default:
			tally.Ties++
		}
		rivalries(g.Tx).Put(tally)
	}
	return d
}

// A Rivalry is one player's tally of duels with another.
type Rivalry struct {
	pair
	Wins   int `json:"duels_won,omitzero"`
	Losses int `json:"duels_lost,omitzero"`
	Ties   int `json:"duels_tied,omitzero"`
}

type pair struct {
	Player storage.PlayerID `json:"player"`
	Rival  storage.PlayerID `json:"rival"`
}

func rivalries(tx *storage.Tx) storage.PlayerTable[pair, Rivalry] {
	return storage.PlayerTable[pair, Rivalry]{Table: storage.TableIn(tx, "rivalries",
		func(p pair) []byte { return append(numberKey(p.Player), numberKey(p.Rival)...) }, func(r Rivalry) pair { return r.pair })}
}

func (g *game) rivalry(player, rival storage.PlayerID) Rivalry {
	r, _ := rivalries(g.Tx).Get(pair{player, rival})
	r.pair = pair{player, rival}
	return r
}

func (g *game) forgetRivalries(id storage.PlayerID) {
	for r := range rivalries(g.Tx).Of(id).All() {
		rivalries(g.Tx).Delete(r.pair)
		rivalries(g.Tx).Delete(pair{r.Rival, id})
	}
}

func (a *audit) checkRivalries() {
	for r := range rivalries(a.Tx).All() {
		other, _ := rivalries(a.Tx).Get(pair{r.Rival, r.Player})
		if r.Ties != other.Ties || r.Wins+r.Losses != other.Wins+other.Losses || r.Wins > other.Losses {
			a.report("the duels of players %v and %v are counted differently for each", r.Player, r.Rival)
		}
	}
}
