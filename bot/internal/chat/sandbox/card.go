package sandbox

import (
	"fmt"
	"strconv"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func list(r chat.Request) (discord.Reply, error) {
	open, err := r.League.Sandbox.List(r.Caller.Guild)
	return listing(r.Words, open), err
}

func listing(l *words.Language, open []storage.Proposal) discord.Reply {
	if len(open) == 0 {
		return view.Private(l.Say("sandbox.none_open"))
	}
	const mostLines = 12
	text, menu := []string{l.Say("sandbox.open")}, discord.Select{ID: verbCard.ID(), Placeholder: l.Say("sandbox.menu")}
	for i, p := range open[:min(len(open), discord.MaxChoices)] {
		if i < mostLines {
			text = append(text, view.Lines(view.Bold(view.ProposalTitle(l, p)),
				"-# "+view.Dotted(l.Say("drive.by", "Author", view.PlayerName(l, p.Puzzle.Author)), view.Level(l, p.Puzzle), view.Votes(l, p))))
		}
		name := discord.Clip(view.Dotted(fmt.Sprint(p.Number), p.Puzzle.Title), discord.MaxChoiceText)
		menu.Choices = append(menu.Choices, discord.Choice{Name: name, Value: fmt.Sprint(p.Number), Description: view.Votes(l, p)})
	}
	if rest := len(open) - mostLines; rest > 0 {
		text = append(text, l.Say("sandbox.more", "Count", rest))
	}
	reply := view.Private(text...)
	reply.Rows = []discord.Row{{Select: &menu}}
	return reply
}

// showCard gives a private copy of a card, which works even if the public one was deleted.
func showCard(r chat.Request) (discord.Reply, error) {
	n, _ := strconv.ParseUint(view.Lines(r.Values...), 10, 32)
	p, err := r.League.Sandbox.Proposal(r.Caller.Guild, storage.ProposalNumber(n))
	if err == nil && p.Number == 0 {
		err = chat.ErrStale
	}
	return discord.Reply{Message: view.Card(r.Words, p)}, err
}

func playtest(r chat.Request) (discord.Reply, error) {
	stage, err := r.League.Sandbox.Playtest(r.Caller, proposalOf(r))
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Board(r.Words, view.NewSeat(r.Caller.Player, stage))
}

func voting(vote int, doneKey string) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		p, err := r.League.Sandbox.Vote(r.Caller, proposalOf(r), vote)
		return view.Private(r.Words.Say(doneKey, "Title", view.ProposalTitle(r.Words, p)), "-# "+view.Votes(r.Words, p)), err
	}
}

func withdraw(r chat.Request) (discord.Reply, error) {
	p, err := r.League.Sandbox.Withdraw(r.Caller, proposalOf(r))
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Attach(r.Words, view.Private(r.Words.Say("sandbox.withdrawn")), view.SetFiles(r.Words, "proposal", []storage.Puzzle{p.Puzzle})...)
}

// ruling makes the handler of an admin's decision.
func ruling(decision storage.Decision, doneKey string) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		p, err := r.League.Sandbox.Decide(r.Caller, proposalOf(r), r.Fields.Count(1), decision)
		return view.Private(r.Words.Say(doneKey, "Title", view.ProposalTitle(r.Words, p))), err
	}
}
