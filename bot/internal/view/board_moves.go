package view

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

// A way is where a button sends the leader.
type way struct{ key, icon string }

var (
	walks = map[engine.Direction]way{engine.Left: {"board.go_left", "◀️"}, engine.Right: {"board.go_right", "▶️"}}
	rides = map[engine.Glyph]way{'^': {"board.go_up", "🔼"}, engine.Chute: {"board.go_down", "🔽"}, engine.Portal: {"board.go_through", "🌀"}}
)

// moveRows offers the two ways to go, and every cell of the route. It favours nothing.
func moveRows(l *words.Language, b ChatBoard) (rows []discord.Row) {
	if !b.Decisions.Game().Over() {
		rows = append(rows, wayRow(l, b))
	}
	return append(rows, spotMenu(l, TurnAt.ID(b.Fields()...), l.Say("board.turn_menu"), b.Decisions, engine.Block),
		spotMenu(l, BuildAt.ID(b.Fields()...), l.Say("board.build_menu"), b.Decisions, engine.Elevator))
}

// wayRow has the button for the left on the left. The one that takes a block says so.
func wayRow(l *words.Language, b ChatBoard) discord.Row {
	leader, _ := b.Decisions.Game().Leader()
	on, back := walks[leader.Heading], walks[-leader.Heading]
	bounces := false
	if lift, onOne := b.Decisions.Ride(); onOne {
		on = rides[lift]
	} else if ahead := b.Decisions.Ahead(); len(ahead) > 1 && ahead[1].Heading != leader.Heading { // It is about to be turned for free.
		on, bounces = back, true
	}
	carry := WithIcon(on.icon, Carry.Button(l.Say(on.key), discord.Primary, b.Fields()...))
	turn := WithIcon(back.icon, Turn.Button(Spaced(l.Say(back.key), icons[engine.Block]), discord.Primary, b.Fields()...))
	spot, turns, found := b.Decisions.Turn()
	switch {
	case !found:
		turn.Disabled = true
	case !turns || bounces:
		turn.Icon, turn.Label = icons[engine.Block], l.Say("board.turn_at", "Cell", spot.Cell)
	}
	if (leader.Heading == engine.Left) != bounces {
		return Row(carry, turn)
	}
	return Row(turn, carry)
}

// WalkMark starts the value of the choice that only walks, where a menu cannot hold all the cells ahead.
const WalkMark = "w"

// offered picks what fits a menu from the cells ahead and those behind, each the nearest first. Cut says that more lie ahead.
func offered(spots []board.Spot) (ahead, behind []board.Spot, cut bool) {
	now, _ := slices.BinarySearchFunc(spots, 0, func(s board.Spot, waits int) int { return s.Waits - waits })
	ahead, behind = spots[now:], slices.Clone(spots[:now])
	slices.Reverse(behind)
	room := discord.MaxChoices - min(len(behind), discord.MaxChoices/2)
	cut, ahead = len(ahead) > room, ahead[:min(len(ahead), room)]
	return ahead, behind[:min(len(behind), discord.MaxChoices-len(ahead))], cut
}

func spotMenu(l *words.Language, id, placeholder string, b board.Decisions, a engine.Action) discord.Row {
	ahead, behind, cut := offered(b.Spots(a))
	if len(ahead)+len(behind) == 0 {
		return discord.Row{}
	}
	menu := discord.Select{ID: id, Placeholder: Spaced(icons[a], placeholder)}
	for i, spot := range slices.Concat(ahead, behind) {
		choice := discord.Choice{Name: l.Say(actKeys[a], "Cell", spot.Cell), Value: fmt.Sprint(spot.Waits), Icon: icons[a], Description: l.Say("board.here")}
		if spot.Waits > 0 {
			choice.Description = l.Say("board.steps", "Count", spot.Waits)
		} else if spot.Waits < 0 {
			choice.Icon, choice.Description = "↩️", l.Say("board.steps_back", "Rounds", -spot.Waits)
		}
		if cut && i == len(ahead)-1 {
			choice.Name, choice.Value, choice.Icon = l.Say("board.walk_to", "Cell", spot.Cell), WalkMark+choice.Value, walks[spot.Heading].icon
		} else if spot.Futile {
			choice.Description = Dotted(choice.Description, l.Say("board.futile_here"))
		}
		menu.Choices = append(menu.Choices, choice)
	}
	return discord.Row{Select: &menu}
}
