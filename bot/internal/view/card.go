package view

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

var cardStates = map[storage.Decision]string{
	"": "card.open", storage.Withdrawn: "card.withdrawn", storage.Declined: "card.declined", storage.Promoted: "card.promoted",
}

// CardMarker is how a card's text ends, as [Marker] is for a post.
func CardMarker(number storage.ProposalNumber) string {
	return fmt.Sprint("Clonedrive · proposal ", number)
}

// Card writes a proposal's message in the sandbox. It shows nothing of the map.
func Card(l *words.Language, c sandbox.Card) discord.Message {
	p, state := c.Proposal, cardStates[c.Decision]
	if c.Closed && p.Decision == "" {
		state = "card.closed"
	}
	return discord.Message{Rows: cardRows(l, c), Content: Lines(
		"### "+ProposalTitle(l, p),
		Dotted(When(p.Puzzle.Author != "", l.Say("drive.by", "Author", PlayerName(l, p.Puzzle.Author))),
			When(p.Puzzle.Level > 0, Level(l, p.Puzzle)),
			When(p.Revision > 1, l.Say("card.revision", "Revision", p.Revision))),
		Votes(l, p),
		l.Say(state),
		"-# "+CardMarker(p.Number),
	)}
}

// PlainCard stands in for a card that Discord refuses. It has no word that a member wrote.
func PlainCard(l *words.Language, c sandbox.Card) discord.Message {
	c.Puzzle.Title, c.Puzzle.Author = "", ""
	return Card(l, c)
}

func cardRows(l *words.Language, c sandbox.Card) []discord.Row {
	fields := []string{Number(c.Number), Number(c.Revision)}
	if c.Decision == storage.Declined && c.Author != 0 {
		return []discord.Row{Row(OwnMap.Button(l.Say("card.own_map"), discord.Secondary, fields...))}
	}
	if c.Decision != "" {
		return nil
	}
	endings := []discord.Button{Withdraw.Button(l.Say("card.withdraw"), discord.Secondary, fields...),
		Promote.Button(l.Say("card.promote"), discord.Secondary, fields...),
		Decline.Button(l.Say("card.decline"), discord.Secondary, fields...)}
	if c.Closed {
		return []discord.Row{Row(endings...)}
	}
	return []discord.Row{
		Row(append([]discord.Button{Playtest.Button(l.Say("card.playtest"), discord.Primary, fields...)}, VoteButtons(l, fields...)...)...),
		Row(append([]discord.Button{Revise.Button(l.Say("card.revise"), discord.Secondary, fields...)}, endings...)...),
	}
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
