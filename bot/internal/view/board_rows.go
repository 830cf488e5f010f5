package view

import (
	"fmt"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

// icons go with each move's one name, wherever the bot says it.
var icons = map[engine.Action]string{engine.Wait: "▶️", engine.Block: "🛑", engine.Elevator: "⬆️"}

// decisionRows offers all that the leader can do on its floor, and favours nothing.
func decisionRows(l *words.Language, s Seat) []discord.Row {
	g, fields := s.Board.Game(), s.Fields()
	offer := func(v Verb, label string, a engine.Action) discord.Button {
		button := v.Button(label, discord.Primary, fields...)
		button.Icon, button.Disabled = icons[a], g.Check(a) != ""
		return button
	}
	buttons := Row(offer(Carry, l.Say("board.carry_on"), engine.Wait), offer(Turn, l.Say("board.turn"), engine.Block))
	if g.Drive().Spares > 0 {
		buttons.Buttons = append(buttons.Buttons, offer(Build, l.Say("board.build"), engine.Elevator))
	}
	return []discord.Row{buttons,
		spotMenu(l, BuildAt.ID(fields...), l.Say("board.build_menu"), "board.build_at", s.Board, engine.Elevator),
		spotMenu(l, TurnAt.ID(fields...), l.Say("board.turn_menu"), "board.turn_at", s.Board, engine.Block)}
}

// WalkMark starts the value of the choice that only walks, where a menu cannot hold a whole floor.
const WalkMark = "w"

func offered(spots []board.Spot) []board.Spot { return spots[:min(len(spots), discord.MaxChoices)] }

func spotMenu(l *words.Language, id, placeholder, choiceKey string, b board.Board, a engine.Action) discord.Row {
	spots := b.Ahead(a)
	if len(spots) == 0 {
		return discord.Row{}
	}
	menu := discord.Select{ID: id, Placeholder: Spaced(icons[a], placeholder)}
	for i, spot := range offered(spots) {
		key, value, icon := choiceKey, fmt.Sprint(spot.Waits), icons[a]
		if i == discord.MaxChoices-1 && len(spots) > discord.MaxChoices {
			key, value, icon = "board.walk_to", WalkMark+value, icons[engine.Wait]
		}
		menu.Choices = append(menu.Choices,
			discord.Choice{Name: l.Say(key, "Cell", spot.Cell), Value: value, Icon: icon, Description: l.Say("board.steps", "Count", spot.Waits)})
	}
	return discord.Row{Select: &menu}
}

func endRow(l *words.Language, s Seat, run engine.Run) discord.Row {
	buttons := ReplayButtons(l, s)
	if run.Won() { // not where Carry on was, which a thumb may still be tapping
		buttons = append(buttons, Submit.Button(l.Say("board.submit"), discord.Success, s.Fields()...))
	}
	return Row(buttons...)
}

// ReplayButtons look back on a finished run.
func ReplayButtons(l *words.Language, s Seat) []discord.Button {
	buttons := []discord.Button{Watch.Button(l.Say("board.watch"), discord.Secondary, s.Fields()...)}
	if s.Terms.Review {
		buttons = append(buttons, Learn.Button(l.Say("board.review"), discord.Secondary, s.Fields()...))
	}
	return buttons
}

func toolRow(l *words.Language, s Seat, hints int) discord.Row {
	fields := s.Fields()
	undo, reset := Undo.Button(l.Say("board.undo"), discord.Secondary, fields...), Reset.Button(l.Say("board.reset"), discord.Secondary, fields...)
	undo.Disabled, reset.Disabled = s.Board.Fresh(), s.Board.Fresh()
	buttons := []discord.Button{undo, reset, Type.Button(l.Say("board.type"), discord.Secondary, fields...)}
	// The button stays after the last hint that is for sale, or its going would tell that there are no more.
	switch {
	case s.SellsHints():
		buttons = append(buttons, Hint.Button(l.Say("hint.sold", "Price", scoring.HintPrice), discord.Secondary, fields...))
	case s.Terms.Hints == league.FreeHints && (s.Hints < hints || hints == 0):
		buttons = append(buttons, Hint.Button(l.Say("hint.free"), discord.Secondary, fields...))
	}
	return Row(append(buttons, Describe.Button(l.Say("board.describe"), discord.Secondary, SourceField(s.Source)))...)
}

// asideRow has the other way to see the board and, on a fresh one, what is of use before playing it, the most needed first.
func asideRow(l *words.Language, s Seat) discord.Row {
	const most = 5
	source := SourceField(s.Source)
	buttons := []discord.Button{AsText.Button(l.Say("board.text"), discord.Secondary, s.Fields()...)}
	if s.Text {
		buttons[0] = AsPicture.Button(l.Say("board.picture"), discord.Secondary, s.Fields()...)
	}
	if _, some := s.unsentElsewhere(); some {
		buttons = append(buttons, SubmitUnsent.Button(l.Say("board.submit_unsent"), discord.Success, s.Fields()...))
	}
	if s.Terms.Contested {
		buttons = append(buttons, GiveUp.Button(l.Say("contest.give_up"), discord.Secondary, source))
	}
	if !s.Board.Fresh() {
		return Row(buttons...)
	}
	switch {
	case s.Source.Origin == league.FromDay && !s.Live && (s.Result.Moves != "" || s.Unsent != ""):
		buttons = append(buttons, Review.Button(l.Say("recap.review"), discord.Secondary, source))
	case s.MayNudge():
		buttons = append(buttons, NudgeButton(l, s.Source))
	}
	if s.MaySabotage() {
		buttons = append(buttons, SabotageButton(l, s.Source))
	}
	if buttons = append(buttons, LoungeButton(l, s.Stage)...); s.Newcomer && s.Source.Origin != league.FromTutorial && !s.Sealed {
		buttons = append(buttons, TutorialButton(l))
	}
	for _, number := range s.Offers {
		buttons = append(buttons, lessonButton(l, number))
	}
	return Row(buttons[:min(len(buttons), most)]...)
}

// NudgeButton asks where a win over par first loses time.
func NudgeButton(l *words.Language, day league.Source) discord.Button {
	return WithIcon("🧭", Nudging.Button(l.Say("solve.nudge"), discord.Secondary, SourceField(day)))
}
