package chat

import (
	"fmt"
	"strconv"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

func (c *Chat) listProposals(r request) (discord.Reply, error) {
	list, err := c.league.Sandbox.List(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	if len(list) == 0 {
		return say("No proposal is open. `/sandbox propose` adds yours."), nil
	}
	const mostLines = 12
	text, menu := []string{"### Open proposals"}, discord.Select{ID: verbCard.id(), Placeholder: "Open a proposal…"}
	for i, p := range list[:min(len(list), discord.MaxChoices)] {
		if i < mostLines {
			text = append(text, lines(bold(proposalTitle(p)), "-# "+dotted("by "+playerName(p.Puzzle.Author), fmt.Sprint("level ", p.Puzzle.Level), votes(p))))
		}
		name := discord.Clip(dotted(fmt.Sprint(p.Number), p.Puzzle.Title), discord.MaxChoiceText)
		menu.Choices = append(menu.Choices, discord.Choice{Name: name, Value: fmt.Sprint(p.Number), Description: votes(p)})
	}
	reply := say(append(text, when(len(list) > mostLines, fmt.Sprintf("…and %d more.", len(list)-mostLines)))...)
	reply.Rows = []discord.Row{{Select: &menu}}
	return reply, nil
}

// showCard gives a private copy of a card, which works even if the public one was deleted.
func (c *Chat) showCard(r request) (discord.Reply, error) {
	n, _ := strconv.ParseUint(lines(r.Values...), 10, 32)
	p, err := c.league.Sandbox.Proposal(r.caller.Guild, storage.ProposalNumber(n))
	if err == nil && p.Number == 0 {
		err = errStale
	}
	return discord.Reply{Message: Card(p)}, err
}

func (c *Chat) playtest(r request) (discord.Reply, error) {
	stage, err := c.league.Sandbox.Playtest(r.caller, r.proposal())
	if err != nil {
		return discord.Reply{}, err
	}
	return c.showBoard(r, newSeat(stage))
}

func voting(vote int) handler {
	return func(c *Chat, r request) (discord.Reply, error) {
		p, err := c.league.Sandbox.Vote(r.caller, r.proposal(), vote)
		thumb := "👍"
		if vote < 0 {
			thumb = "👎"
		}
		return say(fmt.Sprintf("Your vote on %s is %s. The other button changes it.", bold(proposalTitle(p)), thumb), "-# "+votes(p)), err
	}
}

func (c *Chat) withdraw(r request) (discord.Reply, error) {
	p, err := c.league.Sandbox.Withdraw(r.caller, r.proposal())
	if err != nil {
		return discord.Reply{}, err
	}
	return attaching(say("✅ Withdrawn. Here is your puzzle, should you want to propose it again."), setFiles("proposal", []storage.Puzzle{p.Puzzle})...)
}

// ruling makes the handler of an admin's decision.
func ruling(decision storage.Decision) handler {
	return func(c *Chat, r request) (discord.Reply, error) {
		p, err := c.league.Sandbox.Decide(r.caller, r.proposal(), r.small(1), decision)
		return say(fmt.Sprintf("✅ %s is %s.", bold(proposalTitle(p)), decision),
			when(decision == storage.Promoted, "It is last in the queue; `/drive-admin sets` shows its day.")), err
	}
}
