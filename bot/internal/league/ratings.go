package league

import (
	"time"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// settledBonus is more than any rating. The standings add it to the settled ones, which so rank above all that are provisional.
const settledBonus = 1 << 16

// place is where the rating stands in its index.
func (c Climber) place() scoring.Place {
	place := scoring.Place{Score: c.Rounded(), Order: c.Order}
	if c.Settled {
		place.Score += settledBonus
	}
	return place
}

// ratingDate is when ratings last lost certainty. That happens at midnight in UTC, so the standings need one look a day.
func (g *game) ratingDate() time.Time { return g.now.Truncate(24 * time.Hour) }

// asOf returns the record with the rating as unsure as the idle days until a date have made it.
func (c Climber) asOf(date time.Time) Climber {
	c.Rating = c.Idle(int(date.Sub(c.At) / contestLife))
	return c
}

// climberToday is a player's record as it is shown. It is not to be stored.
func (g *game) climberToday(id storage.PlayerID) Climber { return g.climber(id).asOf(g.ratingDate()) }

func (g *game) putClimber(c Climber, settled bool) {
	c.Settled = settled
	climbers(g.Tx).Put(c)
	if !g.unranked(c.Player) {
		table := g.Standings(storage.Period{Span: scoring.Ratings})
		table.Set(c.Player, 0, 0) // so that an unchanged rating takes its new order
		table.Set(c.Player, c.place().Score, c.Order)
	}
}

// ageRatings moves the ratings that idleness has made provisional below the others, if nobody has looked today.
func (l *core) ageRatings(guild storage.GuildID) error {
	due, err := ask(l, guild, func(g *game) (bool, error) {
		_, some := climbers(g.Tx).First()
		return some && !g.server.RatingsAged.Equal(g.ratingDate()), nil
	})
	if err != nil || !due {
		return err
	}
	return l.update(guild, func(g *game) error {
		for c := range climbers(g.Tx).All() {
			if settled := !c.asOf(g.ratingDate()).Provisional(); settled != c.Settled {
				g.putClimber(c, settled)
			}
		}
		g.server.RatingsAged = g.ratingDate()
		return nil
	})
}
