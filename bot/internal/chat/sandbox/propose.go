package sandbox

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
)

func propose(r chat.Request) (discord.Reply, error) {
	if _, err := r.Sandbox.MayPropose(r.Caller); err != nil {
		return discord.Reply{}, err
	}
	file, ok := r.Attachment("file")
	if !ok && r.Host.WebURL != "" {
		return drawOrType(r)
	} else if !ok {
		return draft{}.form(r.Words, 0), nil
	}
	data, err := r.Download(file)
	if err != nil {
		return discord.Reply{}, err
	}
	return proposeFile(r, file.Name, data)
}

func proposeFile(r chat.Request, name string, data []byte) (discord.Reply, error) {
	reply, err := submit(r, name, data)
	if problems, ok := errors.AsType[puzzles.Problems](err); ok {
		return view.Report(r.Words, r.Words.Say("sandbox.refused"), problems.Error()), nil
	}
	return reply, err
}

func revise(r chat.Request) (discord.Reply, error) {
	p, err := r.Sandbox.Own(r.Caller, proposalOf(r))
	if err != nil {
		return discord.Reply{}, err
	}
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) { return draftOf(p.Puzzle).form(r.Words, p.Number), nil })
}

func (ds *drafts) edit(r chat.Request) (discord.Reply, error) {
	return ds.Get(r, r.Fields.Text(0)).form(r.Words, proposalOf(r)), nil
}

// send takes a filled form. A refusal gives the map back, with a button to edit it.
func (ds *drafts) send(r chat.Request) (discord.Reply, error) {
	typed := typedDraft(r)
	data, err := typed.file()
	if err != nil {
		return discord.Reply{}, err
	}
	reply, err := submit(r, "proposal.toml", data)
	if err == nil {
		return reply, nil
	}
	var why []string
	if problems, ok := errors.AsType[puzzles.Problems](err); ok {
		for _, p := range problems[:min(len(problems), 5)] { // A form has no line numbers to give.
			why = append(why, "- "+discord.Escape(p.Message))
		}
	} else {
		why = append(why, r.Explain(err).Content)
	}
	ds.Put(r, r.Fields.Text(0), typed)
	return view.With(view.Private(r.Words.Say("draft.refused"), discord.Clip(view.Lines(why...), 1500), discord.Fence(discord.Clip(typed.Map, discord.MaxContent))),
		verbRedraft.Button(r.Words.Say("draft.edit"), discord.Primary, view.Number(proposalOf(r)))), nil
}

// submit checks a file of one puzzle as a load would, and proposes it or revises with it.
func submit(r chat.Request, name string, data []byte) (discord.Reply, error) {
	l := r.Words
	set, err := chat.Work(r, func(*pool.Turn) (puzzles.Set, error) { return puzzles.Read(name, data) })
	if err != nil {
		return discord.Reply{}, err
	}
	if n := len(set.Puzzles); n > 1 {
		return view.Private(l.Say("sandbox.several", "Puzzles", n)), nil
	}
	if err := r.Sandbox.MaySolve(r.Caller.Guild, set.Puzzles[0].Drive); err != nil {
		return discord.Reply{}, err
	}
	report, err := chat.Work(r, func(turn *pool.Turn) (_ string, err error) {
		if err := r.Contests.Unsealed(turn, set); err != nil {
			return "", err
		}
		if set, err = puzzles.Load(turn, name, data, puzzles.Options{}); err != nil {
			return "", err
		}
		return grading(l, set.Puzzles[0]), nil
	})
	if err != nil {
		return discord.Reply{}, err
	}
	if number := proposalOf(r); number != 0 {
		_, err := r.Sandbox.Revise(r.Caller, number, set.Puzzles[0])
		return view.Private(l.Say("sandbox.revised"), report), err
	}
	if err := checkSandbox(r); err != nil {
		return discord.Reply{}, err
	}
	p, err := r.Sandbox.Propose(r.Caller, set.Puzzles[0])
	return view.Private(l.Say("sandbox.proposed", "Channel", view.ChannelLink(p.Channel)), report), err
}

func grading(l *words.Language, p puzzles.Puzzle) string {
	text := []string{l.Say("sandbox.graded", "Level", p.Level)}
	for _, warning := range p.Warnings {
		text = append(text, l.Say("sandbox.warning", "Finding", warning))
	}
	return view.Lines(text...)
}

// checkSandbox refuses a proposal whose card is sure not to arrive. Any other trouble is the outbox's.
func checkSandbox(r chat.Request) error {
	channel, err := r.Sandbox.MayPropose(r.Caller)
	if err == nil && view.FaultOf(r.Discord.CheckChannel(r.Ctx, r.Guild, discord.ChannelID(channel), false)) != "" {
		return league.Refuse("card_not_posted")
	}
	return err
}
