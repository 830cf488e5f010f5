package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

func (c *Chat) solve(r request) (discord.Reply, error) {
	typed, _ := r.Text("moves")
	out, err := c.league.Submit(r.caller, 0, typed)
	if err != nil {
		return discord.Reply{}, err
	}
	return say(bold(dayTitle(out.Day)), "Read as "+movesCode(out.Moves), discord.Fence(render.Route(out.Run)), verdict(out.Run), score(out)), nil
}

func movesCode(moves engine.Moves) string {
	const most = 400
	return discord.Code(discord.Clip(moves.String(), most))
}

func verdict(run engine.Run) string {
	said := render.Verdict(run)
	if run.Won() {
		said[0] = "✅ " + bold(said[0])
	} else {
		said[0] = "❌ " + said[0]
	}
	return lines(said...)
}

// score says what a run did to the player's record.
func score(out league.Outcome) string {
	switch {
	case out.Day.Closed:
		return fmt.Sprintf("Day %d has closed, so this was practice. `/puzzle` shows today's drive.", out.Day.Number)
	case !out.Scored:
		return "-# A lost run costs nothing. Try again as often as you like."
	}
	r, par := out.Result, out.Day.Puzzle.Par
	return lines(
		againstPar(len(out.Run.Rounds), par)+" "+progress(out),
		dotted(bold(count(r.Points, "point")), fmt.Sprintf("rank %d of %d", out.Rank, out.Winners), fmt.Sprint("🔥 streak ", out.Player.Streak)),
		when(out.EarnedFreeze, "🧊 You earned a freeze, which carries your streak over a missed day."),
		when(r.Best > par, fmt.Sprintf("-# A faster win today earns back up to %d points a round.", league.EarnBack)),
	)
}

func againstPar(rounds, par int) string {
	if over := league.OverPar(rounds, par); over > 0 {
		return fmt.Sprintf("Par is %d, so that is %d over.", par, over)
	}
	return "That is par!"
}

func progress(out league.Outcome) string {
	before, now := out.Before, out.Result
	switch {
	case !before.Won():
		return when(now.Points == league.MaxPoints, "A perfect first try.")
	case now.Best == before.Best:
		return fmt.Sprintf("Your best of %d rounds stands.", now.Best)
	}
	return fmt.Sprintf("You beat your %d rounds, for %s more.", before.Best, count(now.Points-before.Points, "point"))
}
