package saboteur

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

// locked adds what a player can do meanwhile to the refusal of an open day.
func locked(l *words.Language, refusal discord.Reply, day session.Source) discord.Reply {
	buttons := []discord.Button{view.Play.Button(l.Say("help.today"), discord.Success, day.String())}
	if day.Origin == session.FromDay && day.Number > 1 { // Outside a server the last drive may still be scored.
		day.Number--
		buttons = append(buttons, view.Sabotage.Button(l.Say("sabotage.try_closed", "Day", day.Number), discord.Secondary, day.String()))
	}
	return view.With(refusal, buttons...)
}

func mistake(l *words.Language, bad *sabotage.Mistake) string {
	if bad == nil {
		return ""
	}
	return "⚠️ " + l.Say(words.MistakeKey(bad.Kind), "Cell", bad.Cell, "Cells", sabotage.MaxCells)
}

// reply writes the board, with a map in text if it has no picture.
func (b bench) reply(l *words.Language, tried session.Sabotage, picture *discord.File) discord.Reply {
	try := tried.Try
	drawing := render.Map(try.Drive)
	if try.Par > 0 {
		drawing = render.Route(engine.Replay(try.Drive, try.Moves))
	}
	reply := view.Private(view.SabotageTitle(l, b.Source), b.note, view.When(picture == nil, discord.Fence(drawing)), b.verdict(l, try), b.standing(l, tried.NewBest))
	if picture != nil {
		reply.Files = []discord.File{*picture}
	}
	reply.Rows = []discord.Row{b.floorMenu(l), b.cellMenu(l), b.tools(l), b.asides(l)}
	return reply
}

func (b bench) verdict(l *words.Language, try sabotage.Try) string {
	if len(b.cells) == 0 {
		return l.Say("sabotage.rules", "Cells", sabotage.MaxCells, "Par", b.Par)
	}
	changes := l.Say("sabotage.changes", "Count", len(b.cells), "Most", sabotage.MaxCells, "Cells", discord.Code(b.cells.String()))
	switch {
	case try.Par == 0 && try.Proven:
		return view.Lines(l.Say("sabotage.unwinnable"), changes)
	case try.Par == 0:
		return view.Lines(l.Say("sabotage.too_hard"), changes)
	}
	key := "sabotage.gain"
	if !try.Proven {
		key = "sabotage.gain_unproven"
	} else if try.Gain == 0 {
		key = "sabotage.no_gain"
	}
	return view.Lines(l.Say(key, "Gain", try.Gain, "Par", b.Par, "Now", try.Counted), changes, l.Say("sabotage.route", "Moves", view.MovesFor(l, try.Moves, b.PrefersText)))
}

func (b bench) standing(l *words.Language, newBest bool) string {
	switch {
	case !b.Live:
		return view.Spaced(l.Say("sabotage.unscored", "Day", b.Day), view.When(b.Top > 0, l.Say("sabotage.closed_top", "Top", b.Top)))
	case b.Gain > 0 && b.Rank == 0:
		return l.Say("sabotage.best_unranked", "Gain", b.Gain)
	case newBest:
		return l.Say("sabotage.new_best", "Rank", b.Rank, "Saboteurs", b.Saboteurs, "Top", b.Top)
	case b.Gain > 0:
		return l.Say("sabotage.best", "Gain", b.Gain, "Rank", b.Rank, "Saboteurs", b.Saboteurs, "Top", b.Top)
	}
	return view.Spaced(l.Say("sabotage.free"), view.When(b.Top > 0, l.Say("sabotage.to_beat", "Top", b.Top)))
}

func (b bench) floorMenu(l *words.Language) discord.Row {
	menu := discord.Select{ID: verbFloor.ID(b.fields()...), Placeholder: l.Say("sabotage.floor_menu", "Floor", b.from.Floor)}
	for floor := b.Drive.Floors - 2; floor >= 0; floor-- { // The top comes first, as on the map.
		menu.Choices = append(menu.Choices, discord.Choice{Name: l.Say("sabotage.floor", "Floor", floor), Value: fmt.Sprint(floor)})
	}
	if len(menu.Choices) < 2 {
		return discord.Row{}
	}
	return discord.Row{Select: &menu}
}

func (b bench) cellMenu(l *words.Language) discord.Row {
	d := b.Drive
	menu := discord.Select{ID: verbCell.ID(b.fields()...), Placeholder: l.Say("sabotage.cell_menu", "Floor", b.from.Floor)}
	for c := b.from; c.Pos < d.Width; c.Pos++ {
		key, icon := "sabotage.add", "➕"
		switch {
		case sabotage.Check(d, c) != nil:
			continue
		case slices.Contains(b.cells, c):
			key, icon = "sabotage.change_back", "↩️"
		case slices.Contains(d.Elevators, c):
			key, icon = "sabotage.take", "❌"
		}
		menu.Choices = append(menu.Choices, discord.Choice{Name: l.Say(key, "Cell", c), Value: fmt.Sprint(c.Pos), Icon: icon})
	}
	if len(menu.Choices) > discord.MaxChoices || b.from.Pos > 0 {
		next := "0"
		if len(menu.Choices) >= discord.MaxChoices {
			next = menu.Choices[discord.MaxChoices-1].Value
		}
		menu.Choices = append(menu.Choices[:min(len(menu.Choices), discord.MaxChoices-1)], discord.Choice{Name: l.Say("sabotage.more"), Value: moreMark + next})
	}
	if len(menu.Choices) == 0 {
		return discord.Row{}
	}
	return discord.Row{Select: &menu}
}

func (b bench) tools(l *words.Language) discord.Row {
	button := func(verb view.Verb, label string, usable bool) discord.Button {
		button := verb.Button(label, discord.Secondary, b.fields()...)
		button.Disabled = !usable
		return button
	}
	return view.Row(button(verbUndo, l.Say("board.undo"), len(b.cells) > 0), button(verbReset, l.Say("board.reset"), len(b.cells) > 0),
		button(verbType, l.Say("sabotage.type"), true))
}

func (b bench) asides(l *words.Language) discord.Row {
	row := view.Row(verbText.Button(l.Say("board.text"), discord.Secondary, b.fields()...))
	if b.PrefersText {
		row = view.Row(verbPicture.Button(l.Say("board.picture"), discord.Secondary, b.fields()...))
	}
	if b.Gain > 0 && !slices.Equal(b.Best, b.cells) {
		row.Buttons = append(row.Buttons, verbBest.Button(l.Say("sabotage.my_best"), discord.Secondary, b.fields()...))
	}
	if b.Shareable {
		row.Buttons = append(row.Buttons, view.Share.Button(l.Say("solve.share"), discord.Primary, b.Source.String()))
	}
	return row
}
