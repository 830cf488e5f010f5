package chat

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/solver"
)

// reviewDay reviews the run that the player sent on a day.
func (c *Chat) reviewDay(r request) (discord.Reply, error) {
	stage, err := c.stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	if stage.Result.Moves == "" && !stage.Live {
		reply := say("You sent no run that day, so there is none to review. It still plays as practice, with free hints.")
		reply.Rows = []discord.Row{row(verbPlay.button("Practise it", discord.Primary, sourceField(stage.Source)))}
		return reply, nil
	}
	moves, _ := engine.ParseMoves(stage.Result.Moves, stage.Puzzle.Drive) // stored as the engine wrote them
	return c.review(r, stage, moves)
}

func (c *Chat) reviewBoard(r request, s seat) (discord.Reply, error) {
	return c.review(r, s.Stage, s.board.Run().Moves())
}

func (c *Chat) review(r request, stage league.Stage, moves engine.Moves) (discord.Reply, error) {
	if stage.Live {
		return discord.Reply{}, league.Refusal("A review would give today's par route away. It is yours once the day has closed.")
	}
	return c.workshop.do(r, func() (discord.Reply, error) {
		d := stage.Puzzle.Drive
		run := engine.Replay(d, moves)
		slip, slipped := solver.Review(run)
		if !slipped {
			best, err := league.ParRun(stage.Puzzle)
			if err != nil {
				return discord.Reply{}, err
			}
			return say(append([]string{c.title(stage), "🌟 That is par: nothing to improve."}, compare(run, best)...)...), nil
		}
		best := engine.Play(d, func(g engine.Game) engine.Action { return engine.Action(slip.Par[g.Played()]) })
		return say(append([]string{c.title(stage), advice(run, slip, len(best.Rounds))}, compare(run, best)...)...), nil
	})
}

var actionWords = map[engine.Action]string{engine.Wait: "carry on", engine.Block: "turn round", engine.Elevator: "build"}

// advice names the first decision that put par out of reach.
func advice(run engine.Run, slip solver.Slip, par int) string {
	praise := "The trick comes right at the start."
	if slip.Round > 1 {
		praise = fmt.Sprintf("You were on course for par until round %d.", slip.Round)
	}
	decision := fmt.Sprintf("At **%v** you chose to %s, and the way to par was to **%s**.", slip.Leader.Cell, actionWords[slip.Played], actionWords[slip.Better])
	if slip.Played == engine.Wait {
		decision = fmt.Sprintf("At **%v** you could still **%s** and make par, but carried on.", slip.Leader.Cell, actionWords[slip.Better])
	}
	cost := "After that no win was left, which is easy to miss."
	switch over := len(run.Rounds) - par; {
	case slip.Cost > 0 && !run.Won():
		cost = fmt.Sprintf("From there you could still have won, %s over par.", count(slip.Cost, "round"))
	case slip.Cost > 0:
		cost = fmt.Sprintf("That step gave up %s%s%s.", when(!slip.Proven, "up to "), count(slip.Cost, "round"),
			when(over > slip.Cost, fmt.Sprintf(" of your %d over par", over)))
	case !slip.Proven:
		cost = "After that the bot found no way to win."
	}
	return lines(praise, decision+" "+cost, when(!run.Won(), "-# "+render.Verdict(run)[0]))
}

// compare draws two routes side by side where a phone has room, or else one above the other.
func compare(own, best engine.Run) []string {
	const phone = 30
	yours := "Yours, lost: " + routeCode(own)
	if own.Won() {
		yours = fmt.Sprintf("Yours, in %s: %s", count(len(own.Rounds), "round"), routeCode(own))
	}
	par := fmt.Sprintf("Par, in %s: %s", count(len(best.Rounds), "round"), routeCode(best))
	left, right := strings.Split(render.Route(own), "\n"), strings.Split(render.Route(best), "\n")
	width := len(left[0])
	if 2*width+1 > phone {
		return []string{yours, discord.Fence(lines(left...)), par, discord.Fence(lines(right...))}
	}
	both := []string{fmt.Sprintf("%-*s %s", width, "yours", "par")}
	for i := range left {
		both = append(both, fmt.Sprintf("%-*s %s", width, left[i], right[i]))
	}
	return []string{discord.Fence(lines(both...)), yours, par}
}
