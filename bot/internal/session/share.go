package session

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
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
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (Story, error) {
		r, attempt := g.ResultOn(day, c.Player), g.AttemptOn(day, c.Player)
		story := Story{Day: day, Points: r.Points, Streak: r.Streak, Insider: r.Insider, Trail: league.TrailOf(r, attempt),
			Gain: g.SabotageOn(day, c.Player).Gain, Private: g.IsUnranked(c.Player)}
		switch {
		case !r.Won():
			return story, league.Refuse("nothing_to_share", "Day", day)
		case g.DayAt(day).Void:
			return story, league.Refuse("day_void", "Day", day)
		case story.Private:
			return story, nil
		case wasShared(r) && story.Gain == attempt.SharedGain:
			return story, league.Refuse("shared_already")
		}
		g.RecordShare(r.ResultID, story.Gain)
		return story, nil
	})
}

// wasShared reports whether others have seen a result since a faster win last raised its points.
func wasShared(r storage.Result) bool {
	return r.Shared != 0 && scoring.Win{First: r.First, Best: r.Shared, Hints: r.Hints}.Points(r.Par) == r.Points
}
