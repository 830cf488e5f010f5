package admin

import (
	"fmt"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
)

// askToQueue shows what the editor has sent. Only this answer, and never the page, changes the queue.
func askToQueue(r chat.Request) (discord.Reply, error) {
	draft, err := r.Session.HandedIn(r.Caller, true, "")
	if err != nil {
		return discord.Reply{}, err
	}
	set, err := chat.Work(r, func(*pool.Turn) (puzzles.Set, error) { return puzzles.Read("", draft.File) })
	if err != nil {
		return discord.Reply{}, err
	}
	const listed = 7
	l := r.Words
	lines := []string{l.Say("editor.ask_queue", "Set", discord.Escape(set.Name), "Puzzles", len(set.Puzzles))}
	for i, p := range set.Puzzles[:min(len(set.Puzzles), listed)] {
		lines = append(lines, view.Dotted(fmt.Sprint(l.Say("editor.puzzle"), " ", i+1), discord.Escape(p.Title), view.When(!p.Date.IsZero(), l.Say("queue.date", "Date", p.Date))))
	}
	reply := view.Private(append(lines, view.When(len(set.Puzzles) > listed, "…"))...)
	buttons := []discord.Button{verbQueueDraft.Button(l.Say("editor.queue"), discord.Success, draft.Seal)}
	if set.Start.IsZero() {
		buttons = append(buttons, verbQueueDraft.Button(l.Say("editor.queue_first"), discord.Secondary, draft.Seal, "next"))
	}
	return view.With(reply, append(buttons, view.Cancel.Button(l.Say("confirm.cancel"), discord.Secondary))...), nil
}

func queueDraft(r chat.Request) (discord.Reply, error) {
	draft, err := r.Session.HandedIn(r.Caller, true, r.Fields.Text(0))
	if err != nil {
		return discord.Reply{}, err
	}
	r.Yield()
	return loadFile(r, "", draft.File, r.Fields.Text(1) != "")
}
