package social

import (
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// table is the leaderboard outside a server. One table has the day, the week and the streaks, and yesterday's is still known.
func table(r chat.Request, span storage.Span, ago int) (discord.Reply, error) {
	n := personal.Today(r.Now()) - daily.Number(ago)
	current := ago == 0 && (span == storage.OneDay || span == storage.OneWeek || span == storage.Streaks)
	yesterdays := ago == 1 && span == storage.OneDay
	switch {
	case !current && !yesterdays:
		return discord.Reply{}, league.Refuse("no_such_table")
	case n < 1:
		return discord.Reply{}, league.Refuse("no_such_drive")
	}
	t, err := r.Personal.Table(r.Caller, n)
	return view.Table(r.WordsFor(true), "### "+view.Masthead(n), t, r.Caller.Player), err
}

// askToLeave confirms first, since playing again brings back only that drive's points, and not the week's.
func askToLeave(r chat.Request) (discord.Reply, error) {
	l := r.Words
	return view.Confirm(l, l.Say("standings.ask_to_leave"), verbLeft.Button(l.Say("standings.leave"), discord.Danger)), nil
}

func leave(r chat.Request) (discord.Reply, error) {
	if !r.Caller.Outside() {
		return discord.Reply{}, chat.ErrStale
	}
	return view.Private(r.Words.Say("standings.left")), r.Personal.Leave(r.Caller)
}

// ownStats shows the caller's own record, and nobody else's.
func ownStats(r chat.Request) (discord.Reply, error) {
	if subject(r).Player != r.Caller.Player {
		return discord.Reply{}, league.Refuse("own_stats_only")
	}
	s, err := r.Personal.Stats(r.Caller)
	l := r.Words
	if err != nil || s.BestStreak == 0 {
		return view.Private(l.Say("stats.no_wins", "Name", view.PlayerName(l, s.Name))), err
	}
	return view.Private("### "+view.PlayerName(l, s.Name),
		l.Say("stats.streak", "Streak", s.Streak, "Best", s.BestStreak, "Freezes", s.Freezes), totalPoints(l, s.Player),
		view.Dotted(l.Say("stats.days", "Count", s.Wins), l.Say("stats.aces", "Count", s.Aces)),
		recentDays(s.Recent)), nil
}

// recentDays draws each day's points as a square, from the first win among them.
func recentDays(points []int) string {
	const missed = "⬛"
	var squares strings.Builder
	for _, p := range points {
		switch p {
		case 0:
			squares.WriteString(missed)
		case scoring.MaxPoints:
			squares.WriteString("🟩")
		default:
			squares.WriteString("🟨")
		}
	}
	return strings.TrimLeft(squares.String(), missed)
}

// myData stands in for the command, which a player who has not installed the app lacks.
func myData(r chat.Request) (discord.Reply, error) {
	l := r.Words
	return view.With(view.Private(l.Say("mydata.menu")), verbExport.Button(l.Say("mydata.get_copy"), discord.Primary),
		verbAskToForget.Button(l.Say("mydata.delete"), discord.Secondary), view.LeaveTable.Button(l.Say("standings.leave"), discord.Secondary)), nil
}
