package view

import (
	"fmt"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
)

// icons go with each move's one name, wherever the bot says it.
var icons = map[engine.Action]string{engine.Wait: "▶️", engine.Block: "🛑", engine.Elevator: "⬆️"}

// decisionRows offers all that the leader can do on its floor, and favours nothing.
func decisionRows(l *words.Language, b ChatBoard) []discord.Row {
	g, fields := b.Decisions.Game(), b.Fields()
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
		spotMenu(l, BuildAt.ID(fields...), l.Say("board.build_menu"), "board.build_at", b.Decisions, engine.Elevator),
		spotMenu(l, TurnAt.ID(fields...), l.Say("board.turn_menu"), "board.turn_at", b.Decisions, engine.Block)}
}

// WalkMark starts the value of the choice that only walks, where a menu cannot hold a whole floor.
const WalkMark = "w"

func offered(spots []board.Spot) []board.Spot { return spots[:min(len(spots), discord.MaxChoices)] }

func spotMenu(l *words.Language, id, placeholder, choiceKey string, b board.Decisions, a engine.Action) discord.Row {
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

func endRow(l *words.Language, b ChatBoard, run engine.Run) discord.Row {
	buttons := ReplayButtons(l, b)
	if run.Won() { // Submit is not where Carry on was, which a thumb may still be tapping.
		buttons = append(buttons, Submit.Button(l.Say("board.submit"), discord.Success, b.Fields()...))
	}
	return Row(buttons...)
}

// ReplayButtons look back on a finished run.
func ReplayButtons(l *words.Language, b ChatBoard) []discord.Button {
	buttons := []discord.Button{Watch.Button(l.Say("board.watch"), discord.Secondary, b.Fields()...)}
	if b.Terms.Review {
		buttons = append(buttons, ReviewBoard.Button(l.Say("board.review"), discord.Secondary, b.Fields()...))
	}
	return buttons
}

func toolRow(l *words.Language, b ChatBoard) discord.Row {
	fields := b.Fields()
	undo, reset := Undo.Button(l.Say("board.undo"), discord.Secondary, fields...), Reset.Button(l.Say("board.reset"), discord.Secondary, fields...)
	undo.Disabled, reset.Disabled = b.Decisions.Fresh(), b.Decisions.Fresh()
	buttons := []discord.Button{undo, reset, Type.Button(l.Say("board.type"), discord.Secondary, fields...)}
	switch {
	case !b.Hints.Offered:
	case b.Terms.Hints == session.SoldHints:
		buttons = append(buttons, Hint.Button(l.Say("hint.sold", "Price", scoring.HintPrice), discord.Secondary, fields...))
	default:
		buttons = append(buttons, Hint.Button(l.Say("hint.free"), discord.Secondary, fields...))
	}
	return Row(append(buttons, Describe.Button(l.Say("board.describe"), discord.Secondary, b.Source.String()))...)
}

// asideRow has the other way to see the board and, on a fresh one, what is of use before playing it, the most needed first.
func asideRow(l *words.Language, b ChatBoard) discord.Row {
	const most = 5
	source := b.Source.String()
	buttons := []discord.Button{AsText.Button(l.Say("board.text"), discord.Secondary, b.Fields()...)}
	if b.PrefersText {
		buttons[0] = AsPicture.Button(l.Say("board.picture"), discord.Secondary, b.Fields()...)
	}
	if b.offersUnsent() {
		buttons = append(buttons, SubmitUnsent.Button(l.Say("board.submit_unsent"), discord.Success, b.Fields()...))
	}
	if b.Terms.Contested {
		buttons = append(buttons, GiveUp.Button(l.Say("contest.give_up"), discord.Secondary, source))
	}
	if b.Web && b.Link == "" {
		buttons = append(buttons, NewLink.Button(l.Say("web.open"), discord.Secondary, source))
	}
	if !b.Decisions.Fresh() && b.Link == "" {
		return Row(buttons...)
	}
	switch {
	case b.LastToReview.Number > 0:
		buttons = append(buttons, Review.Button(l.Say("board.review_last", "Number", daily.Number(b.LastToReview.Number)), discord.Secondary, b.LastToReview.String()))
	case b.May.ReviewDay:
		buttons = append(buttons, Review.Button(l.Say("recap.review"), discord.Secondary, source))
	case b.May.Nudge:
		buttons = append(buttons, NudgeButton(l, b.Source))
	}
	if b.May.Sabotage {
		buttons = append(buttons, SabotageButton(l, b.Source))
	}
	buttons = append(buttons, LoungeButton(l, b.Board)...)
	if b.May.Tutorial {
		buttons = append(buttons, TutorialButton(l))
	}
	for _, suggested := range b.Suggested {
		buttons = append(buttons, lessonButton(l, suggested))
	}
	if b.Outside { // Those who only tap have no commands.
		buttons = append(buttons[:min(len(buttons), most-1)], MyData.Button(l.Say("board.my_data"), discord.Secondary))
	}
	return Row(buttons[:min(len(buttons), most)]...)
}

// NudgeButton asks where a win over par first loses time.
func NudgeButton(l *words.Language, day session.Source) discord.Button {
	return WithIcon("🧭", Nudge.Button(l.Say("solve.nudge"), discord.Secondary, day.String()))
}

// NewLink is the verb that asks for a personal link. Its field is a source.
const NewLink Verb = "link"

// LinkButton opens the web board.
func LinkButton(l *words.Language, link string) discord.Button {
	return discord.Button{Label: l.Say("web.open"), Icon: "👆", URL: link}
}
