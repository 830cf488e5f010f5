package view

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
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
func Finish(l *words.Language, f session.Finish, player storage.PlayerID) (string, []discord.Button) {
	if f.Duel != nil {
		return DuelForSide(l, *f.Duel, player)
	}
	rated := f.Rated
	return Lines(
			l.Say("ladder.rated", "Before", Rating(rated.Rating-rated.Change, false), "Rating", Rating(rated.Rating, rated.Provisional), "Change", Signed(rated.Change)),
			cmp.Or(ideaLines(l, rated.Ideas), l.Say("ladder.no_idea")),
			When(rated.Provisional, l.Say("ladder.provisional"))),
		[]discord.Button{Climb.Button(l.Say("ladder.next"), discord.Primary), reviewButton(l, rated.Source)}
}

func reviewButton(l *words.Language, source session.Source) discord.Button {
	return Review.Button(l.Say("board.review"), discord.Secondary, source.String())
}

// DuelForSide tells a player who is done with a duel how it stands.
func DuelForSide(l *words.Language, d session.Duel, player storage.PlayerID) (string, []discord.Button) {
	side := d.SideOf(player)
	if d.Result != nil {
		return duelResult(l, d), []discord.Button{rematchButton(l, d), reviewButton(l, d.Source())}
	}
	return Lines(sideLine(l, d, side), l.Say("duel.waiting", "Rival", Mention(d.Sides[1-side].Player), "When", discord.Timestamp(d.Due, 'R'))), nil
}

// DuelCard writes a duel's public message. Until the end it shows nothing of the drive or of a run.
func DuelCard(l *words.Language, d session.Duel) discord.Message {
	if d.Sides[0].Player == 0 {
		return discord.Message{Content: l.Say("duel.called_off")}
	}
	title := l.Say("duel.title", "Challenger", Mention(d.Sides[0].Player), "Rival", Mention(d.Sides[1].Player), "Level", d.Level)
	if d.Result != nil && (d.Result.Ending == storage.DuelDecided || d.Result.Ending == storage.DuelLapsed) {
		return discord.Message{Content: Lines(title, duelResult(l, d)), Rows: []discord.Row{Row(rematchButton(l, d), reviewButton(l, d.Source()))}}
	} else if d.Result != nil {
		return discord.Message{Content: Lines(title, duelResult(l, d))}
	}
	text := []string{title, l.Say("duel.rules", "When", discord.Timestamp(d.Due, 'R'))}
	for _, side := range d.Sides {
		text = append(text, When(side.Done, l.Say("duel.has_played", "Player", Mention(side.Player))))
	}
	return discord.Message{Content: Lines(text...), Rows: []discord.Row{DuelButtons(l, d, 1, l.Say("post.play"))}}
}

// DuelButtons are those of an open duel, with Decline only while a side may use it.
func DuelButtons(l *words.Language, d session.Duel, side int, play string) discord.Row {
	row := Row(BeginDuel.Button(play, discord.Success, Number(d.Order)))
	if d.Sides[side].MayDecline {
		row.Buttons = append(row.Buttons, DeclineDuel.Button(l.Say("duel.decline"), discord.Secondary, Number(d.Order)))
	}
	return row
}

func rematchButton(l *words.Language, d session.Duel) discord.Button {
	return Rematch.Button(l.Say("duel.rematch"), discord.Primary, Number(d.Sides[0].Player), Number(d.Sides[1].Player), Number(d.Level))
}

var unplayedKeys = map[storage.Ending]string{storage.DuelDeclined: "duel.declined", storage.DuelWithdrawn: "duel.withdrawn"}

func duelResult(l *words.Language, d session.Duel) string {
	par := "-# " + l.Say("duel.par", "Par", d.Result.Par, "Unit", words.Unit(d.Drive))
	if !d.Result.Fought {
		ended := l.Say(cmp.Or(unplayedKeys[d.Result.Ending], "duel.lapsed"))
		if side := slices.IndexFunc(d.Sides[:], func(s session.Side) bool { return s.Done }); side >= 0 {
			return Lines(ended, sideLine(l, d, side), par)
		}
		return ended
	}
	key, winner := "duel.won", 0
	if d.Result.Lost[0] {
		winner = 1
	}
	switch a, b := d.Sides[0].Try, d.Sides[1].Try; {
	case d.Result.Lost[0] && d.Result.Lost[1]:
		key = "duel.both_lost"
	case !d.Result.Lost[0] && !d.Result.Lost[1]:
		key = "duel.tied"
	case a.Time == b.Time && a.Ending == b.Ending:
		key = "duel.won_on_the_clock"
	}
	return Lines(l.Say(key, "Winner", Mention(d.Sides[winner].Player)), sideLine(l, d, winner), sideLine(l, d, 1-winner), par)
}

var sideKeys = map[storage.Ending]string{storage.Unsubmitted: "duel.side_unsent", storage.GaveUp: "duel.side_gave_up", storage.Left: "duel.side_left", storage.Submitted: "duel.side_won"}

func sideLine(l *words.Language, d session.Duel, side int) string {
	s, other, precision := d.Sides[side].Try, d.Sides[1-side].Try, 100*time.Millisecond
	if other != nil && s.Took.Round(precision) == other.Took.Round(precision) {
		precision = time.Millisecond
	}
	moves, _ := engine.ParseMoves(s.Moves, d.Drive) // Stored moves can be read, and no text has none.
	return l.Say(sideKeys[s.Ending], "Player", Mention(d.Sides[side].Player), "Time", s.Time, "Unit", words.Unit(d.Drive),
		"Seconds", float64(s.Took.Round(precision).Milliseconds())/1000, "Moves", MovesFor(l, moves, false))
}
