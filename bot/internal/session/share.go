package session

import (
	"fmt"
	"slices"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Story is what a player shares of a day. It has no route and no time.
type Story struct {
	Day            storage.DayNumber
	Number         daily.Number // Number is 0 unless the drive was the calendar's.
	Points, Streak int
	Insider        bool
	Trail          storage.Trail
	Gain           int
	// Private says that the player is unranked, so that no post or standings would bear the story out.
	Private bool
}

func (g game) story(c league.Caller, day storage.DayNumber) (Story, storage.Result, storage.Attempt) {
	r, attempt := g.ResultOn(day, c.Player), g.AttemptOn(day, c.Player)
	return Story{Day: day, Number: league.NumberOf(g.DayAt(day)), Points: r.Points, Streak: r.Streak, Insider: r.Insider, Trail: g.PlayOn(g.DayAt(day), c.Player).Story(),
		Gain: g.SabotageOn(day, c.Player).Gain, Private: g.IsUnranked(c.Player)}, r, attempt
}

// ownStory is the story of a number outside a server.
func (g game) ownStory(c league.Caller, n daily.Number) (Story, error) {
	s, err := g.stage(c, Numbered(n))
	switch {
	case err != nil:
		return Story{}, err
	case !s.play.Won():
		return Story{}, league.Refuse("nothing_to_share", "Day", s.number)
	}
	return Story{Day: storage.DayNumber(s.number), Number: s.number, Points: s.points(), Streak: s.career.Streak, Insider: s.play.Insider,
		Trail: s.play.Story(), Gain: s.play.Sabotage.Gain}, nil
}

// Story returns the caller's day for them to share by themselves, as often as they like.
func (sv *Service) Story(c league.Caller, day storage.DayNumber) (Story, error) {
	return league.Answer(sv.actions.View, c.Guild, func(g game) (Story, error) {
		if c.Outside() {
			return g.ownStory(c, daily.Number(day))
		}
		story, _, _ := g.story(c, day)
		return story, nil
	})
}

// Share returns the caller's day for others to see: in a server, once for each score and each gain.
func (sv *Service) Share(c league.Caller, day storage.DayNumber) (Story, error) {
	if c.Outside() {
		return sv.Story(c, day)
	}
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (Story, error) {
		story, r, attempt := g.story(c, day)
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

var eventIcons = map[storage.Trail]string{scoring.Lost: "💥", scoring.Hinted: "🔎", scoring.Won: "✅", scoring.Parred: "🎯"}

// Icons tells the trail without words. It counts a long run of one event, and leaves out the middle of a long trail, so as to fit one line of a phone.
func (s Story) Icons() string {
	trail := s.Trail
	const longestRun, ends = 3, 5
	var marks []string
	for trail != "" {
		rest := storage.Trail(strings.TrimLeft(string(trail), string(trail[:1])))
		if icon, n := eventIcons[trail[:1]], len(trail)-len(rest); n > longestRun {
			marks = append(marks, fmt.Sprint(icon, "×", n, " "))
		} else {
			marks = append(marks, slices.Repeat([]string{icon}, n)...)
		}
		trail = rest
	}
	if len(marks) > 2*ends+1 {
		marks = slices.Replace(marks, ends, len(marks)-ends, "…")
	}
	return strings.TrimSpace(strings.Join(marks, ""))
}
