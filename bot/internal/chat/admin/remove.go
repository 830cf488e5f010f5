package admin

import (
	"cmp"
	"fmt"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

// A removable is a set or a puzzle in the queue.
type removable struct {
	choice  discord.Choice
	name    string
	puzzles []storage.Queued
}

// removables lists the sets, and then their puzzles. A value holds an order,
// which is never used again, so a stale suggestion cannot hit another puzzle.
func removables(l *words.Language, queue league.Lineup) []removable {
	var sets, singles []removable
	for _, set := range queue.Sets {
		name, value := setName(l, set), fmt.Sprint("set#", set[0].Batch)
		sets = append(sets, removable{discord.Choice{Name: l.Say("remove.set", "Set", name, "Puzzles", len(set)), Value: value}, name, set})
		for i, q := range set {
			title := cmp.Or(q.Puzzle.Title, l.Say("queue.untitled"))
			choice := discord.Choice{Name: l.Say("remove.puzzle", "Title", title, "Number", i+1, "Set", name), Value: fmt.Sprint(value, "#", q.Place)}
			singles = append(singles, removable{choice, title, set[i : i+1]})
		}
	}
	return append(sets, singles...)
}

func suggestQueued(r chat.Request) []discord.Choice {
	queue, err := r.League.Queue.List(r.Caller.Guild)
	if err != nil {
		return nil
	}
	typed, _ := r.Text("set")
	typed = strings.ToLower(strings.TrimSpace(typed))
	var choices []discord.Choice
	for _, item := range removables(r.Words, queue) {
		if len(choices) < discord.MaxChoices && strings.Contains(strings.ToLower(item.choice.Name), typed) {
			item.choice.Name = discord.Clip(item.choice.Name, discord.MaxChoiceText)
			choices = append(choices, item.choice)
		}
	}
	return choices
}

func remove(r chat.Request) (discord.Reply, error) {
	queue, err := r.League.Queue.List(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	typed, _ := r.Text("set")
	typed = strings.TrimSpace(typed)
	var found []removable
	for _, item := range removables(r.Words, queue) {
		same := len(found) > 0 && len(found[0].puzzles) == 1 && found[0].puzzles[0].Place == item.puzzles[0].Place
		if !same && (item.choice.Value == typed || strings.EqualFold(item.name, typed) || item.choice.Name == typed) {
			found = append(found, item)
		}
	}
	switch {
	case len(found) == 0:
		return view.Private(r.Words.Say("remove.none", "Typed", view.TypedCode(typed))), nil
	case len(found) > 1:
		return view.Private(r.Words.Say("remove.several", "Typed", view.TypedCode(typed))), nil
	}
	removed, err := r.League.Queue.Remove(r.Caller, found[0].puzzles)
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Private(r.Words.Say("remove.done", "Puzzles", removed, "Name", discord.Escape(found[0].name)), queueStatus(r.Words, queue.Len-removed)), nil
}
