package chat

import (
	"fmt"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

func (c *Chat) solve(r request) (discord.Reply, error) {
	if preview, _ := r.Bool("preview"); preview {
		stage, err := c.league.Play.Stage(r.caller, league.OnDay(0))
		if err != nil {
			return discord.Reply{}, err
		}
		return c.preview(r, newSeat(stage))
	}
	typed, _ := r.Text("moves")
	return c.submit(r, league.OnDay(0), typed)
}

func (c *Chat) submitBoard(r request, s seat) (discord.Reply, error) {
	return c.submit(r, s.Source, s.board.Run().Moves().String())
}

// submit judges moves, whether they were typed or tapped.
func (c *Chat) submit(r request, source league.Source, typed string) (discord.Reply, error) {
	out, err := c.league.Play.Submit(r.caller, source, typed)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := say(c.title(out.Stage), "Read as "+movesCode(out.Moves), discord.Fence(render.Route(out.Run)), verdict(out.Run), score(out))
	fields, err := c.fields(r, out.Source, board.StateAfter(out.Run), out.Result.Hints)
	if err != nil { // the verdict stands without its buttons
		c.log.Warn("cannot keep a board", "guild", r.Guild, "error", err)
		return reply, nil
	}
	buttons := append(c.nextSteps(out), replayButtons(out.Stage, fields)...)
	if !out.Run.Won() || len(out.Run.Rounds) > out.Puzzle.Par {
		buttons = append(buttons, verbReset.button("Try again", discord.Secondary, fields...))
	}
	reply.Rows = []discord.Row{row(buttons...)}
	return reply, nil
}

// nextSteps offers what follows a win.
func (c *Chat) nextSteps(out league.Outcome) []discord.Button {
	source := out.Source
	switch {
	case out.Scored && out.Result.Shared != out.Result.Best:
		return []discord.Button{verbShare.button("Share", discord.Primary, sourceField(source))}
	case !out.Run.Won():
	case source.Origin == league.FromDeal:
		return []discord.Button{verbDeal.button("Another drive", discord.Primary, number(out.Puzzle.Level))}
	case source.Origin == league.FromSandbox:
		return voteButtons(number(source.Number), number(source.Revision))
	case source.Origin == league.FromTutorial && source.Number < uint64(c.league.Play.Lessons()):
		source.Number++
		return []discord.Button{verbNext.button("Next lesson", discord.Primary, sourceField(source))}
	case source.Origin == league.FromTutorial:
		return []discord.Button{verbToday.button("Play today's drive", discord.Success)}
	}
	return nil
}

func movesCode(moves engine.Moves) string {
	const most = 400
	return discord.Code(discord.Clip(moves.String(), most))
}

// routeCode shows the moves of a run that took effect.
func routeCode(run engine.Run) string {
	if moves := run.Moves(); len(moves) > 0 {
		return movesCode(moves)
	}
	return "no block or build"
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
	case !out.Run.Won():
		return "-# A lost run costs nothing. Try again as often as you like."
	case out.Live && out.Forgotten:
		return "You deleted your data today, so this day is unscored for you. Tomorrow's counts again."
	case !out.Scored:
		return lines(againstPar(len(out.Run.Rounds), out.Puzzle.Par), "-# Practice changes no points or streaks.")
	}
	r, par := out.Result, out.Day.Puzzle.Par
	return lines(
		joinSome(" ", []string{againstPar(len(out.Run.Rounds), par), progress(out)}),
		dotted(bold(count(r.Points, "point")), fmt.Sprintf("rank %d of %d", out.Rank, out.Winners), fmt.Sprint("🔥 streak ", out.Player.Streak)),
		when(r.Hints > 0, fmt.Sprintf("🔎 That is after %s, at %d points each.", count(r.Hints, "hint"), scoring.HintPrice)),
		when(r.Insider, "👀 You saw this drive before its day, so you take no crown."),
		when(out.EarnedFreeze, "🧊 You earned a freeze, which carries your streak over a missed day."),
		when(r.Best > par, fmt.Sprintf("-# A faster win today earns back up to %d points a round.", scoring.EarnBack)),
	)
}

func againstPar(rounds, par int) string {
	if over := scoring.OverPar(rounds, par); over > 0 {
		return fmt.Sprintf("Par is %d, so that is %d over.", par, over)
	}
	return "That is par!"
}

func progress(out league.Outcome) string {
	before, now := out.Before, out.Result
	switch {
	case !before.Won():
		return when(now.Points == scoring.MaxPoints, "A perfect first try.")
	case now.Best == before.Best:
		return fmt.Sprintf("Your best of %d rounds stands.", now.Best)
	}
	return fmt.Sprintf("You beat your %d rounds, for %s more.", before.Best, count(now.Points-before.Points, "point"))
}

// share posts a win with no route or round count.
func (c *Chat) share(r request) (discord.Reply, error) {
	source, err := r.source(0)
	if err != nil {
		return discord.Reply{}, err
	}
	result, err := c.league.Play.Share(r.caller, storage.DayNumber(source.Number))
	if err != nil {
		return discord.Reply{}, err
	}
	reply := say(fmt.Sprintf("🏁 %s won day %d%s", bold(playerName(r.caller.Name)), result.Day, when(result.Insider, " 👀")),
		dotted(bold(count(result.Points, "point")), fmt.Sprint("🔥 streak ", result.Streak)))
	reply.Public, reply.Rows = true, []discord.Row{row(verbPlay.button("Play", discord.Success, sourceField(source)))}
	return reply, nil
}
