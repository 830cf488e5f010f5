package rules

import (
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// mostLosses bounds a trail. Its other events are bounded by the rules.
const mostLosses = 50

// A Story is what a player shares of a day.
type Story struct {
	storage.Result
	Trail storage.Trail
	Gain  int
	// Private says that the player is unranked, so that no post or standings would bear the story out.
	Private bool
}

// Share returns the caller's day for the channel to see: once for each score and each gain.
func (l *Play) Share(c league.Caller, day storage.DayNumber) (Story, error) {
	return league.Answer(l.actions.Update, c.Guild, func(g game) (Story, error) {
		r, a := g.ResultOn(day, c.Player), g.AttemptOn(day, c.Player)
		best := g.SabotageOn(day, c.Player)
		story := Story{r, league.TrailOf(r, a), best.Gain, g.IsUnranked(c.Player)}
		switch {
		case !r.Won():
			return story, league.Refuse("nothing_to_share", "Day", day)
		case g.DayAt(day).Void:
			return story, league.Refuse("day_void", "Day", day)
		case story.Private:
			return story, nil
		case Shared(r) && story.Gain == a.SharedGain:
			return story, league.Refuse("shared_already")
		}
		g.RecordShare(r.ResultID, story.Gain)
		return story, nil
	})
}

// Shared reports whether the channel has seen a result since a faster win last raised its points.
func Shared(r storage.Result) bool {
	then := scoring.WinOf(r)
	then.Best = r.Shared
	return r.Shared != 0 && then.Points(r.Par) == r.Points
}
