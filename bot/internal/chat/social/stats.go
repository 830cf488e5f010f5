package social

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"clonedrive/bot/internal/chart"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// subject returns the member that the player option names, or else the caller.
func subject(r chat.Request) league.Caller {
	who := r.Caller
	if member, ok := r.User("player"); ok {
		who.Player, who.Name = storage.PlayerID(member.ID), member.Name
	}
	return who
}

func stats(r chat.Request) (discord.Reply, error) {
	if r.Caller.Outside() {
		return ownStats(r)
	}
	s, err := r.League.Stats(subject(r))
	if err != nil {
		return discord.Reply{}, err
	}
	climber, err := r.Contests.Climber(subject(r))
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Player.ID != r.Caller.Player {
		s = s.ForOthers()
	}
	reply := record(r.Words, s, climber)
	if s.Player.Wins+climber.Drives > 0 { // If the bot is too busy to draw, the numbers stand alone.
		reply.Files, _ = chat.Work(r, func(*pool.Turn) ([]discord.File, error) {
			return []discord.File{recordPicture(r.Words, s, climber)}, nil
		})
		reply.Content = view.Lines(reply.Content, view.When(len(reply.Files) > 0, pictureKey(r.Words, s, climber)))
	}
	return reply, nil
}

func record(l *words.Language, s league.Stats, climber storage.Climber) discord.Reply {
	p := s.Player
	if p.BestStreak == 0 {
		return view.Private(l.Say("stats.no_wins", "Name", view.PlayerName(l, p.Name)), ladder(l, climber))
	}
	return view.Private(
		"### "+view.PlayerName(l, p.Name),
		l.Say("stats.streak", "Streak", p.Streak, "Best", p.BestStreak, "Freezes", p.Freezes),
		view.Dotted(totalPoints(l, p),
			view.When(s.Rank > 0, l.Say("stats.rank", "Rank", s.Rank, "Players", s.Players))),
		view.Dotted(l.Say("stats.days", "Count", p.Wins), l.Say("stats.aces", "Count", p.Aces), l.Say("stats.crowns", "Crowns", p.Crowns)),
		view.When(s.Today.Won(), l.Say("stats.today", "Points", s.Today.Points)),
		ladder(l, climber),
	)
}

func totalPoints(l *words.Language, p storage.Player) string {
	return l.Say("stats.points", "Points", p.Points, "Average", math.Round(10*float64(p.Points)/float64(max(p.Wins, 1)))/10)
}

// pictureKey names the parts of a record's picture, from the top down.
func pictureKey(l *words.Language, s league.Stats, climber storage.Climber) string {
	rated := len(climber.History) > 1
	calendar := view.Dotted(l.Say("chart.calendar"), l.Say("chart.weeks"),
		chart.MissedSign+" "+l.Say("chart.missed"), chart.FrozenSign+" "+l.Say("chart.frozen"), chart.RestSign+" "+l.Say("chart.rest"))
	return view.Lines(view.When(len(s.OverPar) > 0 || !rated, "-# 📅 "+calendar), view.When(len(s.OverPar) > 0, "-# 📊 "+l.Say("chart.bars")), view.When(rated, "-# 📈 "+l.Say("chart.ratings")))
}

func recordPicture(l *words.Language, s league.Stats, climber storage.Climber) discord.File {
	var days []chart.Day
	won, frozen := 0, 0
	for _, played := range s.Recent {
		day := chart.Day{Date: played.Day.Date.Time(), State: chart.Missed, Points: played.Result.Points, Crown: played.Result.Crown}
		switch {
		case played.Result.Points > 0:
			day.State = chart.Won
			won++
		case !played.Day.Closed:
			day.State = chart.Open
		case played.Frozen:
			day.State = chart.Frozen
			frozen++
		case played.Rest:
			day.State = chart.Rest
		}
		days = append(days, day)
	}
	ratings := climber.History
	var spread []string
	for _, over := range slices.Sorted(maps.Keys(s.OverPar)) {
		spread = append(spread, l.Say("chart.alt_bar", "Over", over, "Days", s.OverPar[over]))
	}
	alt := view.Spaced(l.Say("chart.alt", "Won", won, "Days", len(days)), view.When(frozen > 0, l.Say("chart.alt_frozen", "Days", frozen)),
		view.When(len(spread) > 0, l.Say("chart.alt_bars", "Bars", spread)),
		view.When(len(ratings) > 1, l.Say("chart.alt_ratings", "First", ratings[0], "Last", ratings[len(ratings)-1], "Lowest", slices.Min(ratings), "Highest", slices.Max(ratings))))
	return discord.File{Name: "record.png", Alt: discord.Clip(alt, discord.MaxAlt), Data: chart.Record(days, s.OverPar, ratings)}
}

// ladder gives the rating with its last steps, and the ideas that the player mostly finds and mostly misses.
func ladder(l *words.Language, c storage.Climber) string {
	if c.Drives == 0 {
		return ""
	}
	const steps = 5
	var trail, finds, misses []string
	for _, step := range c.History[max(len(c.History)-steps, 0):] {
		trail = append(trail, fmt.Sprint(step))
	}
	for _, n := range slices.SortedStableFunc(slices.Values(c.Ideas), func(a, b storage.IdeaCount) int { return b.Met - a.Met }) {
		if text := fmt.Sprintf("%s %d/%d", view.IdeaName(l, n.Idea), n.Found, n.Met); 2*n.Found > n.Met {
			finds = append(finds, text)
		} else {
			misses = append(misses, text)
		}
	}
	return view.Lines(l.Say("stats.rating", "Rating", view.Rating(rating.Of(c).Rounded(), rating.Of(c).Provisional()), "Count", c.Drives), "-# "+strings.Join(trail, " → "),
		view.When(len(finds) > 0, l.Say("stats.finds", "Ideas", finds)), view.When(len(misses) > 0, l.Say("stats.misses", "Ideas", misses)))
}
