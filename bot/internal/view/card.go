package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

var cardStates = map[storage.Decision]string{
	"": "card.open", storage.Withdrawn: "card.withdrawn", storage.Declined: "card.declined", storage.Promoted: "card.promoted",
}

// Card writes a proposal's message in the sandbox. It shows nothing of the map.
func Card(l *words.Language, p storage.Proposal) discord.Message {
	m := discord.Message{Content: Lines(
		"### "+ProposalTitle(l, p),
		Dotted(When(p.Puzzle.Author != "", l.Say("drive.by", "Author", discord.Escape(p.Puzzle.Author))),
			When(p.Puzzle.Level > 0, Level(l, p.Puzzle)),
			When(p.Revision > 1, l.Say("card.revision", "Revision", p.Revision))),
		Votes(l, p),
		l.Say(cardStates[p.Decision]),
	)}
	if p.Decision != "" {
		return m
	}
	fields := []string{Number(p.Number), Number(p.Revision)}
	m.Rows = []discord.Row{
		Row(append([]discord.Button{Playtest.Button(l.Say("card.playtest"), discord.Primary, fields...)}, VoteButtons(l, fields...)...)...),
		Row(Revise.Button(l.Say("card.revise"), discord.Secondary, fields...),
			Withdraw.Button(l.Say("card.withdraw"), discord.Secondary, fields...),
			Promote.Button(l.Say("card.promote"), discord.Secondary, fields...),
			Decline.Button(l.Say("card.decline"), discord.Secondary, fields...)),
	}
	return m
}

// ProposalTitle gives a proposal's number and its puzzle's title.
func ProposalTitle(l *words.Language, p storage.Proposal) string {
	return Dotted(l.Say("card.title", "Number", p.Number), discord.Escape(p.Puzzle.Title))
}

// Votes counts a proposal's playtests and votes.
func Votes(l *words.Language, p storage.Proposal) string {
	return l.Say("card.votes", "Tests", p.Tests, "Up", p.Up, "Down", p.Down)
}

// VoteButtons take a proposal's number and revision.
func VoteButtons(l *words.Language, fields ...string) []discord.Button {
	return []discord.Button{
		VoteUp.Button(l.Say("card.vote_up"), discord.Secondary, fields...),
		VoteDown.Button(l.Say("card.vote_down"), discord.Secondary, fields...),
	}
}
