package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
)

func (c *Chat) help(request) (discord.Reply, error) {
	reply := say(
		"Your clones are loose in a starship's drive, and only know how to walk. Get one from `S` to the exit `X` in the fewest rounds.",
		fmt.Sprintf("- One sets off to the right every %d rounds.", engine.CloneInterval),
		"- `^` always lifts. The edges are lasers.",
		fmt.Sprintf("- The front clone can block (`B`) to turn the rest round, or become a spare elevator (`E`). Each costs it, and %d rounds.", engine.CloneInterval),
		"**Answer** with **Play**, or `/solve` and floor:position, like `B 1:8 E 3:2`. Lost runs are free.",
		fmt.Sprintf("**Points:** %d for par, the fewest rounds possible, less %d a round over and %d a hint. A faster win earns back %d a round.",
			scoring.MaxPoints, scoring.FirstTryCost+scoring.EarnBack, scoring.HintPrice, scoring.EarnBack),
		fmt.Sprintf("**Streaks** grow with any win. A freeze covers a missed day; you earn one every %d days.", scoring.FreezeEvery),
		"-# `/puzzle` · `/practice` · `/stats` · `/versus` · `/leaderboard` · `/remind` · `/sandbox` · `/mydata`",
	)
	reply.Rows = []discord.Row{row(
		verbPlay.button("Start the tutorial", discord.Primary, sourceField(league.Source{Origin: league.FromTutorial, Number: 1})),
		verbToday.button("Play today's drive", discord.Secondary),
	)}
	return reply, nil
}
