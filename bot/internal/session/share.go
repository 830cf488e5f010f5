package session

import (
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A Story is what a player shares of a day. It has no route and no time.
type Story struct {
	Day            storage.DayNumber
	Points, Streak int
	Insider        bool
	Trail          storage.Trail
	Gain           int
	// Private says that the player is unranked, so that no post or standings would bear the story out.
	Private bool
}

// Share returns the caller's day for others to see: once for each score and each gain.
func (sv *Service) Share(c league.Caller, day storage.DayNumber) (Story, error) {
	s, err := sv.play.Share(c, day)
	return Story{s.Day, s.Points, s.Streak, s.Insider, s.Trail, s.Gain, s.Private}, err
}
