package session

import (
	"context"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// A RatedDrive is the one that a player has open on the ladder.
type RatedDrive struct {
	Source      Source
	Due         time.Time
	Rating      int
	Provisional bool
	Expired     *Rated // Expired is the drive before, if its deadline ended it and this one is new.
}

// Rated is what a rated drive that is over did to a player's rating.
type Rated struct {
	Source         Source
	Won            bool
	Rating, Change int
	Provisional    bool
	Ideas          []ideas.Idea // Ideas has the ideas that its par takes.
}

// Ladder returns the caller's rated drive, and deals one near their strength if none is open.
func (sv *Service) Ladder(ctx context.Context, c league.Caller) (RatedDrive, error) {
	rung, err := sv.contests.Climb(ctx, c)
	if err != nil {
		return RatedDrive{}, err
	}
	drive := RatedDrive{Source: OnLadder(rung.Climb.Order), Due: rung.Climb.Due, Rating: rating.Of(rung.Climber).Rounded(), Provisional: rating.Of(rung.Climber).Provisional()}
	if rung.Left != nil {
		drive.Expired = showRated(*rung.Left, rung.Climber)
	}
	return drive, nil
}

func showRated(climb storage.Climb, c storage.Climber) *Rated {
	return &Rated{Source: OnLadder(climb.Order), Won: climb.Won(), Rating: rating.Of(c).Rounded(), Change: climb.Change, Provisional: rating.Of(c).Provisional(), Ideas: climb.Ideas}
}
