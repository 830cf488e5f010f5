package chat

import (
	"cmp"
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

var decisions = map[storage.Decision]string{
	storage.Withdrawn: "↩️ Withdrawn by its author.",
	storage.Declined:  "🚫 Declined by an admin. Thanks for proposing it.",
	storage.Promoted:  "⭐ Promoted! It is in the queue for a day of its own, so playtesting has ended.",
}

// Card writes a proposal's message in the sandbox. It shows nothing of the map.
func Card(p storage.Proposal) discord.Message {
	m := discord.Message{Content: lines(
		"### "+proposalTitle(p),
		dotted(when(p.Puzzle.Author != "", "by "+discord.Escape(p.Puzzle.Author)),
			when(p.Puzzle.Level > 0, fmt.Sprint("level ", p.Puzzle.Level)),
			when(p.Revision > 1, fmt.Sprint("revision ", p.Revision))),
		votes(p),
		cmp.Or(decisions[p.Decision], "-# Playtest it, then vote. If it becomes a daily drive, its testers play as usual but take no crown that day."),
	)}
	if p.Decision != "" {
		return m
	}
	fields := []string{number(p.Number), number(p.Revision)}
	m.Rows = []discord.Row{
		row(append([]discord.Button{verbTest.button("Playtest", discord.Primary, fields...)}, voteButtons(fields...)...)...),
		row(verbRevise.button("Revise", discord.Secondary, fields...),
			verbWithdraw.button("Withdraw", discord.Secondary, fields...),
			verbPromote.button("Promote", discord.Secondary, fields...),
			verbDecline.button("Decline", discord.Secondary, fields...)),
	}
	return m
}

func proposalTitle(p storage.Proposal) string {
	return dotted(fmt.Sprint("Proposal ", p.Number), discord.Escape(p.Puzzle.Title))
}

func votes(p storage.Proposal) string {
	return dotted(count(p.Tests, "playtest"), fmt.Sprint("👍 ", p.Up), fmt.Sprint("👎 ", p.Down))
}

func voteButtons(fields ...string) []discord.Button {
	return []discord.Button{verbUp.button("👍 Vote up", discord.Secondary, fields...), verbDown.button("👎 Vote down", discord.Secondary, fields...)}
}
