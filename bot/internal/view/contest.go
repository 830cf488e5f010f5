package view

import (
	"cmp"
	"fmt"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

// Rating writes a rating, with a question mark while it is provisional.
func Rating(value int, provisional bool) string { return fmt.Sprint(value) + When(provisional, "?") }

// Signed writes a change.
func Signed(n int) string {
	if n < 0 {
		return fmt.Sprint("−", -n)
	}
	return fmt.Sprint("+", n)
}

// Finish says what the end of a player's part in a contest came to, and offers what follows.
func Finish(l *words.Language, f league.Finish, player storage.PlayerID) (string, []discord.Button) {
	if f.Duel != nil {
		return DuelForSide(l, *f.Duel, player)
	}
	climb, c := f.Rung.Climb, f.Rung.Climber
	return Lines(
			l.Say("ladder.rated", "Before", Rating(c.Rounded()-climb.Change, false), "Rating", Rating(c.Rounded(), c.Provisional()), "Change", Signed(climb.Change)),
			cmp.Or(ideaLines(l, climb.Ideas), l.Say("ladder.no_idea")),
			When(c.Provisional(), l.Say("ladder.provisional"))),
		[]discord.Button{Climb.Button(l.Say("ladder.next"), discord.Primary), reviewButton(l, climb.Source())}
}

func reviewButton(l *words.Language, source league.Source) discord.Button {
	return Review.Button(l.Say("board.review"), discord.Secondary, SourceField(source))
}

// DuelForSide tells a player who is done with a duel how it stands.
func DuelForSide(l *words.Language, d league.Duel, player storage.PlayerID) (string, []discord.Button) {
	side := d.SideOf(player)
	if d.Ending != "" {
		return duelResult(l, d), []discord.Button{rematchButton(l, d), reviewButton(l, d.Source())}
	}
	return Lines(sideLine(l, d, side), l.Say("duel.waiting", "Rival", Mention(d.Sides[1-side].Player), "When", discord.Timestamp(d.Due, 'R'))), nil
}

// DuelMarker is how a duel's card ends, as [Marker] is for a post.
func DuelMarker(order storage.Order) string { return fmt.Sprint("Clonedrive · duel ", order) }

// DuelCard writes a duel's public message. Until the end it shows nothing of the drive or of a run.
func DuelCard(l *words.Language, d league.Duel) discord.Message {
	foot := "-# " + DuelMarker(d.Order)
	if d.Sides[0].Player == 0 {
		return discord.Message{Content: Lines(l.Say("duel.called_off"), foot)}
	}
	title := l.Say("duel.title", "Challenger", Mention(d.Sides[0].Player), "Rival", Mention(d.Sides[1].Player), "Level", d.Puzzle.Level)
	if d.Ending == league.Decided || d.Ending == league.Lapsed {
		return discord.Message{Content: Lines(title, duelResult(l, d), foot), Rows: []discord.Row{Row(rematchButton(l, d), reviewButton(l, d.Source()))}}
	} else if d.Ending != "" {
		return discord.Message{Content: Lines(title, duelResult(l, d), foot)}
	}
	text := []string{title, l.Say("duel.rules", "When", discord.Timestamp(d.Due, 'R'))}
	for _, side := range d.Sides {
		text = append(text, When(side.Ending != "", l.Say("duel.has_played", "Player", Mention(side.Player))))
	}
	return discord.Message{Content: Lines(append(text, foot)...), Rows: []discord.Row{Row(
		BeginDuel.Button(l.Say("post.play"), discord.Success, Number(d.Order)), DeclineDuel.Button(l.Say("duel.decline"), discord.Secondary, Number(d.Order)))}}
}

func rematchButton(l *words.Language, d league.Duel) discord.Button {
	return Rematch.Button(l.Say("duel.rematch"), discord.Primary, Number(d.Sides[0].Player), Number(d.Sides[1].Player), Number(d.Puzzle.Level))
}

var unplayedKeys = map[league.Ending]string{league.Declined: "duel.declined", league.Withdrawn: "duel.withdrawn", league.Lapsed: "duel.lapsed"}

func duelResult(l *words.Language, d league.Duel) string {
	if d.Ending != league.Decided {
		return l.Say(unplayedKeys[d.Ending])
	}
	key, winner := "duel.won", 0
	if d.Lost(0) {
		winner = 1
	}
	switch a, b := d.Sides[0], d.Sides[1]; {
	case d.Lost(0) && d.Lost(1):
		key = "duel.both_lost"
	case !d.Lost(0) && !d.Lost(1):
		key = "duel.tied"
	case a.Time == b.Time && a.Time > 0:
		key = "duel.won_on_the_clock"
	}
	return Lines(l.Say(key, "Winner", Mention(d.Sides[winner].Player)), sideLine(l, d, winner), sideLine(l, d, 1-winner),
		"-# "+l.Say("duel.par", "Par", d.Puzzle.Par, "Unit", Unit(d.Puzzle.Drive)))
}

var sideKeys = map[league.Ending]string{"": "duel.side_absent", league.GaveUp: "duel.side_gave_up", league.Left: "duel.side_left", league.Submitted: "duel.side_won"}

func sideLine(l *words.Language, d league.Duel, side int) string {
	s, precision := d.Sides[side], 100*time.Millisecond
	if d.Ending != "" && s.Took.Round(precision) == d.Sides[1-side].Took.Round(precision) {
		precision = time.Millisecond
	}
	return l.Say(sideKeys[s.Ending], "Player", Mention(s.Player), "Time", s.Time, "Unit", Unit(d.Puzzle.Drive),
		"Seconds", float64(s.Took.Round(precision).Milliseconds())/1000, "Moves", cmp.Or(When(s.Moves != "", discord.Code(discord.Clip(s.Moves, 400))), l.Say("board.no_moves")))
}
