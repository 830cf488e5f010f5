package chat

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// showBoard writes a board. Notes go under its map.
func (c *Chat) showBoard(r request, s seat, notes ...string) (discord.Reply, error) {
	fields, err := c.fields(r, s.Source, s.board.State(), s.hints)
	if err != nil {
		return discord.Reply{}, err
	}
	hints, err := league.Hints(s.Puzzle)
	if err != nil {
		return discord.Reply{}, err
	}
	var drawing, status string
	var rows []discord.Row
	if run := s.board.Run(); run.End.Over() {
		drawing, status, rows = render.Route(run), ending(s, run), []discord.Row{endRow(s, run, fields)}
	} else {
		drawing, status, rows = render.Progress(run), position(s, run), decisionRows(s.board, fields)
	}
	reply := say(c.title(s.Stage), when(s.Puzzle.Lesson != "", "💡 "+discord.Escape(s.Puzzle.Lesson)),
		discord.Fence(drawing), status, hintLine(hints, s.hints), lines(notes...))
	rows = append(rows, toolRow(s, len(hints), fields))
	reply.Rows = rows
	return reply, nil
}

// position tells where a game stands, and to a player who has not begun, what it is about.
func position(s seat, run engine.Run) string {
	g := run.End
	leader, _ := g.Leader()
	heading := "right →"
	if leader.Heading == engine.Left {
		heading = "left ←"
	}
	moves := run.Moves()
	return lines(
		fmt.Sprintf("The leader `@` is at **%v**, heading **%s**%s", leader.Cell, heading, when(g.HasElevator(leader.Cell), " on an elevator")),
		"You have "+dotted(count(g.ClonesLeft(), "clone"), when(g.Drive().Spares > 0, count(g.SparesLeft(), "spare elevator")), count(g.Drive().Rounds-g.Played(), "round")),
		when(len(moves) > 0, "So far: "+movesCode(moves)),
		when(s.board.Fresh(), fmt.Sprintf("-# Reach `X` in the fewest rounds. `^` lifts, and the edges kill. Turning round%s costs a clone and %d rounds.",
			when(g.Drive().Spares > 0, " or building"), engine.CloneInterval)),
		when(s.board.Fresh() && s.Live, "-# Closes "+discord.Timestamp(s.Day.Closes, 'R')+". Nothing counts until you submit."),
	)
}

func ending(s seat, run engine.Run) string {
	next := "**Undo** takes back your last decision, for free."
	switch {
	case !run.Won():
	case !s.Live || s.Forgotten:
		next = "**Submit** shows how it compares with par."
	case !s.Result.Won():
		next = "**Submit** scores it. Your first win counts most, so **Undo** first if you see a faster way."
	case len(run.Rounds) < s.Result.Best:
		next = fmt.Sprintf("That beats your %d rounds. **Submit** it to earn points back.", s.Result.Best)
	default:
		next = fmt.Sprintf("Your best of %d rounds stands.", s.Result.Best)
	}
	return lines(verdict(run), "Moves: "+routeCode(run), next)
}

// decisionRows offers all that the leader can do on its floor, and favours nothing.
func decisionRows(b board.Board, fields []string) []discord.Row {
	g := b.Game()
	offer := func(v verb, label string, a engine.Action) discord.Button {
		button := v.button(label, discord.Primary, fields...)
		button.Disabled = g.Check(a) != ""
		return button
	}
	buttons := row(offer(verbCarry, "Carry on", engine.Wait), offer(verbTurn, "Turn round here", engine.Block))
	if g.Drive().Spares > 0 {
		buttons.Buttons = append(buttons.Buttons, offer(verbBuild, "Build here", engine.Elevator))
	}
	return []discord.Row{buttons,
		spotMenu(verbBuildAt.id(fields...), "Walk on, then build at…", "Build at", b.Ahead(engine.Elevator)),
		spotMenu(verbTurnAt.id(fields...), "Walk on, then turn round at…", "Turn round at", b.Ahead(engine.Block))}
}

// walkMark starts the value of the choice that only walks, where a menu cannot hold a whole floor.
const walkMark = "w"

func spotMenu(id, placeholder, action string, spots []board.Spot) discord.Row {
	if len(spots) == 0 {
		return discord.Row{}
	}
	menu := discord.Select{ID: id, Placeholder: placeholder}
	for i, spot := range spots[:min(len(spots), discord.MaxChoices)] {
		choice := discord.Choice{Name: fmt.Sprint(action, " ", spot.Cell), Value: fmt.Sprint(spot.Waits), Description: count(spot.Waits, "step") + " on"}
		if i == discord.MaxChoices-1 && len(spots) > discord.MaxChoices {
			choice.Name, choice.Value = fmt.Sprint("Further: walk to ", spot.Cell), walkMark+choice.Value
		}
		menu.Choices = append(menu.Choices, choice)
	}
	return discord.Row{Select: &menu}
}

func endRow(s seat, run engine.Run, fields []string) discord.Row {
	buttons := replayButtons(s.Stage, fields)
	if run.Won() { // not where Carry on was, which a thumb may still be tapping
		buttons = append(buttons, verbSubmit.button("Submit", discord.Success, fields...))
	}
	return row(buttons...)
}

func replayButtons(s league.Stage, fields []string) []discord.Button {
	buttons := []discord.Button{verbWatch.button("Watch", discord.Secondary, fields...)}
	if !s.Live {
		buttons = append(buttons, verbLearn.button("Review", discord.Secondary, fields...))
	}
	return buttons
}

func toolRow(s seat, hints int, fields []string) discord.Row {
	undo, reset := verbUndo.button("Undo", discord.Secondary, fields...), verbReset.button("Reset", discord.Secondary, fields...)
	undo.Disabled, reset.Disabled = s.board.Fresh(), s.board.Fresh()
	buttons := []discord.Button{undo, reset, verbType.button("Type", discord.Secondary, fields...)}
	// The button stays after the last hint of the open day, or its going would tell that there are no more.
	switch {
	case s.Live && !s.AtPar() && !s.Forgotten:
		buttons = append(buttons, verbHint.button(fmt.Sprintf("Hint (−%d points)", scoring.HintPrice), discord.Secondary, fields...))
	case !s.Live && (s.hints < hints || hints == 0):
		buttons = append(buttons, verbHint.button("Hint (free)", discord.Secondary, fields...))
	}
	return row(append(buttons, verbDescribe.button("Describe", discord.Secondary, sourceField(s.Source)))...)
}

// hintLine shows the first hints of a par route.
func hintLine(hints engine.Moves, shown int) string {
	var steps []string
	for _, m := range hints[:min(shown, len(hints))] {
		what := "turn round"
		if m.Action == engine.Elevator {
			what = "build"
		}
		steps = append(steps, fmt.Sprintf("`%v` (%s)", m, what))
	}
	return when(len(steps) > 0, "🔎 A par route begins:\n"+strings.Join(steps, ", then ")+".")
}
