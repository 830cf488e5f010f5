package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
)

func (c *Chat) help(request) (discord.Reply, error) {
	reply := say(
		"### Clonedrive",
		"Your clones are loose in a starship's drive, and they only know how to walk. Get one from the generator `S` to the exit `X`, in as few rounds as you can.",
		fmt.Sprintf("- A clone sets off to the right every %d rounds, and walks a cell a round.", engine.CloneInterval),
		"- An elevator `^` always lifts it one floor. The edges are lasers.",
		"- You command the leader, the clone in front. `B` makes it a blocker, which turns the rest round. `E` makes it a new elevator, if you have a spare.",
		fmt.Sprintf("- Each costs that clone, and %d rounds for the next to catch up.", engine.CloneInterval),
		"\n**Answer** by tapping **Play**, or with `/solve`, naming floor:position. `B 1:8 E 3:2` blocks on floor 1 at position 8, then builds at 3:2. Read the ruler downwards. Lost runs are free.",
		fmt.Sprintf("\n**Points.** Par, the fewest rounds possible, scores %d. Each round over costs %d, and a faster win earns %d of them back. A hint costs %d.",
			league.MaxPoints, league.FirstTryCost+league.EarnBack, league.EarnBack, league.HintPrice),
		fmt.Sprintf("\n**Streaks.** Any win keeps yours going. A freeze covers a missed day; you start with one and earn one every %d days.", league.FreezeEvery),
		"-# `/puzzle` · `/practice` · `/stats` · `/versus` · `/leaderboard` · `/remind` · `/sandbox` · `/mydata`",
	)
	reply.Rows = []discord.Row{row(
		verbPlay.button("Start the tutorial", discord.Primary, sourceField(league.Source{Origin: league.FromTutorial, Number: 1})),
		verbToday.button("Play today's drive", discord.Secondary),
	)}
	return reply, nil
}
