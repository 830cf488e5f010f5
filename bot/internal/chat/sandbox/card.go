package sandbox

import (
	"cmp"
	"fmt"
	"strconv"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func list(r chat.Request) (discord.Reply, error) {
	open, err := r.Sandbox.List(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	declined, err := r.Sandbox.Declined(r.Caller)
	reply := listing(r.Words, open)
	reply.Rows = append(reply.Rows, declinedMenu(r.Words, declined))
	return reply, err
}

// declinedMenu leads an author to their maps, whose cards may be long gone.
func declinedMenu(l *words.Language, declined []storage.Proposal) discord.Row {
	if len(declined) == 0 {
		return discord.Row{}
	}
	menu := discord.Select{ID: verbCard.ID("declined"), Placeholder: l.Say("sandbox.declined_menu")}
	for _, p := range declined[:min(len(declined), discord.MaxChoices)] {
		menu.Choices = append(menu.Choices, discord.Choice{Name: view.Dotted(fmt.Sprint(p.Number), p.Puzzle.Title), Value: fmt.Sprint(p.Number)})
	}
	return discord.Row{Select: &menu}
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
	p, err := r.Sandbox.Card(r.Caller.Guild, storage.ProposalNumber(n))
	if err == nil && p.Number == 0 {
		err = chat.ErrStale
	}
	return discord.Reply{Message: view.Card(r.Words, p)}, err
}

func (open Opener) playtest(r chat.Request) (discord.Reply, error) {
	p, err := r.Sandbox.Playtest(r.Caller, proposalOf(r))
	if err != nil {
		return discord.Reply{}, err
	}
	return open(r, session.Proposed(p))
}

func voting(vote int, doneKey string) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		p, err := r.Sandbox.Vote(r.Caller, proposalOf(r), vote)
		return view.Private(r.Words.Say(doneKey, "Title", view.ProposalTitle(r.Words, p)), "-# "+view.Votes(r.Words, p)), err
	}
}

func withdraw(r chat.Request) (discord.Reply, error) {
	p, err := r.Sandbox.Withdraw(r.Caller, proposalOf(r))
	if err != nil {
		return discord.Reply{}, err
	}
	return handBack(r.Words, r.Words.Say("sandbox.withdrawn"), p.Puzzle)
}

func ownMap(r chat.Request) (discord.Reply, error) {
	card, err := r.Sandbox.Card(r.Caller.Guild, proposalOf(r))
	if err != nil || card.Author != r.Caller.Player {
		return discord.Reply{}, cmp.Or(err, league.Refuse("not_own_map"))
	}
	return handBack(r.Words, r.Words.Say("sandbox.own_map"), card.Puzzle)
}

// handBack shows the map too, for a phone, and for a server where no file gets through.
func handBack(l *words.Language, text string, p storage.Puzzle) (discord.Reply, error) {
	reply := view.Private(text, discord.Fence(view.Lines(p.Drive.Rows()...)), view.Budget(l, p.Drive))
	return view.Attach(l, reply, view.SetFiles(l, "proposal", []league.Filed{{Puzzle: p}})...)
}

func askToDecline(r chat.Request) (discord.Reply, error) {
	l := r.Words
	p, err := r.Sandbox.Undecided(r.Caller.Guild, proposalOf(r), r.Fields.Count(1))
	return view.Confirm(l, l.Say("sandbox.ask_decline", "Title", view.ProposalTitle(l, p)),
		verbDeclined.Button(l.Say("sandbox.decline"), discord.Danger, view.Number(p.Number), view.Number(p.Revision))), err
}

// ruling makes the handler of an admin's decision.
func ruling(decision storage.Decision, doneKey string) chat.Handler {
	return func(r chat.Request) (discord.Reply, error) {
		p, err := r.Sandbox.Decide(r.Caller, proposalOf(r), r.Fields.Count(1), decision)
		return view.Private(r.Words.Say(doneKey, "Title", view.ProposalTitle(r.Words, p))), err
	}
}
