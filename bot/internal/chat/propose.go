package chat

import (
	"errors"
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

func (r request) proposal() storage.ProposalNumber { return storage.ProposalNumber(r.small(0)) }

func (c *Chat) propose(r request) (discord.Reply, error) {
	if err := c.league.Sandbox.MayPropose(r.caller); err != nil {
		return discord.Reply{}, err
	}
	file, ok := r.Attachment("file")
	if !ok {
		return draft{}.form(0), nil
	}
	data, err := c.download(r, file)
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := c.submitProposal(r, file.Name, data)
	if problems, ok := errors.AsType[puzzles.Problems](err); ok {
		return withReport("❌ Nothing was proposed.", problems.Error()), nil
	}
	return reply, err
}

func (c *Chat) revise(r request) (discord.Reply, error) {
	p, err := c.league.Sandbox.Own(r.caller, r.proposal())
	if err != nil {
		return discord.Reply{}, err
	}
	return draftOf(p.Puzzle).form(p.Number), nil
}

func (c *Chat) redraft(r request) (discord.Reply, error) {
	return c.drafts.get(r.draftKey()).form(r.proposal()), nil
}

// sendDraft takes a filled form. A refusal gives the map back, with a button to edit it.
func (c *Chat) sendDraft(r request) (discord.Reply, error) {
	typed := typedDraft(r)
	data, err := typed.file()
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := c.submitProposal(r, "proposal.toml", data)
	if err == nil {
		return reply, nil
	}
	var why []string
	if problems, ok := errors.AsType[puzzles.Problems](err); ok {
		for _, p := range problems[:min(len(problems), 5)] { // without lines, which a form has none of
			why = append(why, "- "+discord.Escape(p.Message))
		}
	} else {
		why = append(why, c.explain(r, err).Content)
	}
	c.drafts.put(r.draftKey(), typed)
	reply = say("❌ That was not accepted.", discord.Clip(lines(why...), 1500), discord.Fence(discord.Clip(typed.Map, discord.MaxContent)))
	reply.Rows = []discord.Row{row(verbRedraft.button("Edit", discord.Primary, number(r.proposal())))}
	return reply, nil
}

// submitProposal checks a file of one puzzle as a load would, and proposes it or revises with it.
func (c *Chat) submitProposal(r request, name string, data []byte) (discord.Reply, error) {
	set, err := puzzles.Read(name, data)
	if err != nil {
		return discord.Reply{}, err
	}
	if n := len(set.Puzzles); n > 1 {
		return say(fmt.Sprintf("That file holds %d puzzles, and a proposal is one. Send a file with just that one.", n)), nil
	}
	if err := c.league.Sandbox.MaySolve(r.caller.Guild, set.Puzzles[0].Drive); err != nil {
		return discord.Reply{}, err
	}
	if !c.workshop.run(r, func() { set, err = puzzles.Load(r.ctx, name, data, puzzles.Options{}) }) {
		return discord.Reply{}, errBusy
	}
	if err != nil {
		return discord.Reply{}, err
	}
	report := fmt.Sprintf("It can be won, and grades as level %d.", set.Puzzles[0].Level)
	for _, warning := range set.Puzzles[0].Warnings() {
		report = lines(report, "⚠️ Warning: "+warning+".")
	}
	if number := r.proposal(); number != 0 {
		_, err := c.league.Sandbox.Revise(r.caller, number, set.Puzzles[0])
		return say("✅ Revised. Its playtests and votes start again from zero.", report), err
	}
	p, err := c.league.Sandbox.Propose(r.caller, set.Puzzles[0])
	if err == nil {
		err = c.postCard(r, p)
	}
	return say("✅ Proposed! Its card is in "+channelLink(p.Channel)+", with a thread for feedback.", report), err
}

// postCard posts a new proposal's card, and withdraws the proposal if that fails.
func (c *Chat) postCard(r request, p storage.Proposal) error {
	channel, nonce := discord.ChannelID(p.Channel), discord.Nonce(r.Guild, p.Number, r.ID)
	card, failure := c.discord.Post(r.ctx, channel, Card(p), nonce)
	if failure != nil && FaultOf(failure) == "" {
		card, failure = c.discord.Post(r.ctx, channel, Card(p), nonce)
	}
	if err := c.league.Sandbox.Carded(r.caller.Guild, p.Number, storage.MessageID(card)); err != nil {
		return err
	}
	if failure != nil {
		c.log.Warn("cannot post a card", "guild", r.Guild, "error", failure)
		return league.Refusal("The bot could not post in the sandbox, so nothing was proposed. Try again, or ask an admin to look at `/drive-admin status`.")
	}
	name := discord.Clip(dotted("Feedback", fmt.Sprint("proposal ", p.Number), p.Puzzle.Title), discord.MaxThreadName)
	if err := c.discord.StartThread(r.ctx, channel, card, name); err != nil {
		c.log.Warn("cannot start a thread", "guild", r.Guild, "error", err) // members can start it themselves
	}
	return nil
}
