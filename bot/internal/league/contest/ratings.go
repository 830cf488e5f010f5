package contest

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// totalOf is where a rating stands in the ladder's standings.
func totalOf(c storage.Climber) scoring.Total {
	total := scoring.Total{Score: rating.Of(c).Rounded(), Order: c.Order}
	if c.Settled {
		total.Score += scoring.SettledBonus
	}
	return total
}

// Rating tells the kernel where a player belongs in the ladder's standings.
func (g game) Rating(id storage.PlayerID) (scoring.Total, bool) {
	c, rated := g.Climbers().Get(id)
	return totalOf(c), rated
}

// ratingDate is when ratings last lost certainty. That happens at midnight in UTC, so the standings need one look a day.
func (g game) ratingDate() storage.Date { return storage.DateOf(g.Now()) }

// asOf returns a record with the rating as unsure as the idle days until a date have made it.
func asOf(c storage.Climber, date storage.Date) storage.Climber {
	c.Rating = storage.Rating(rating.Of(c).Idle(int(date.Time().Sub(c.At) / contestLife)))
	return c
}

// climberToday is a player's record as it is shown. It is not to be stored.
func (g game) climberToday(id storage.PlayerID) storage.Climber {
	return asOf(g.climber(id), g.ratingDate())
}

// Climber returns a player's record on the ladder, as it stands today. They need not have played.
func (cs *Contests) Climber(of league.Caller) (storage.Climber, error) {
	return league.Answer(cs.actions.View, of.Guild, func(g game) (storage.Climber, error) { return g.climberToday(of.Player), nil })
}

func (g game) putClimber(c storage.Climber, settled bool) {
	c.Settled = settled
	g.Climbers().Put(c)
	g.SetRating(c.Player, totalOf(c))
}

// AgeRatings moves the ratings that idleness has made provisional below the others, if nobody has looked today.
// It is to be called before the ladder's standings are read.
func (cs *Contests) AgeRatings(guild storage.GuildID) error {
	due, err := league.Answer(cs.actions.View, guild, func(g game) (bool, error) {
		aged, _ := g.RatingsAged().Get()
		return !g.Climbers().Empty() && aged != g.ratingDate(), nil
	})
	if err != nil || !due {
		return err
	}
	return cs.actions.Update(guild, func(g game) error {
		for c := range g.Climbers().All() {
			if settled := !rating.Of(asOf(c, g.ratingDate())).Provisional(); settled != c.Settled {
				g.putClimber(c, settled)
			}
		}
		g.RatingsAged().Put(g.ratingDate())
		return nil
	})
}
