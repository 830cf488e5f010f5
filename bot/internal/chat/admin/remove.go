package admin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// suggested starts the value of every suggestion.
const suggested = "set#"

// A removable is a set or a puzzle in the queue.
type removable struct {
	choice  discord.Choice
	name    string
	puzzles []storage.Queued
}

// removables lists the sets, and then their puzzles. Discord takes suggestions with one label for
// the same, so each label has its days. A value is never used again, so a stale one hits nothing.
// Discord may also send the label, and a set can move into its namesake's days, so namesakes' labels have a number too.
func removables(l *words.Language, queue league.Lineup) []removable {
	// Names give way, so that no label loses its days.
	room := func(bare string) int { return max(2, discord.MaxChoiceText-utf8.RuneCountInString(bare)) }
	var sets, singles []removable
	named := map[string]int{}
	for _, set := range queue.Sets {
		named[setName(l, set)]++
	}
	for _, set := range queue.Sets {
		name, value := setName(l, set), fmt.Sprint(suggested, set[0].Batch)
		number := view.When(named[name] > 1, fmt.Sprint(" #", set[0].Batch))
		whole := func(name string) string {
			return l.Say("remove.set", "Set", name, "Puzzles", len(set), "Days", when(l, queue, set)) + number
		}
		label := whole(discord.Clip(name, room(whole(""))))
		sets = append(sets, removable{discord.Choice{Name: label, Value: value}, name, set})
		for i, q := range set {
			title := cmp.Or(q.Puzzle.Title, l.Say("queue.untitled"))
			one := func(title, name string) string {
				return l.Say("remove.puzzle", "Title", title, "Number", i+1, "Set", name, "Day", when(l, queue, set[i:i+1])) + number
			}
			each := room(one("", "")) / 2
			label := one(discord.Clip(title, each), discord.Clip(name, each))
			singles = append(singles, removable{discord.Choice{Name: label, Value: fmt.Sprint(value, "#", q.Puzzle.Fingerprint)}, title, set[i : i+1]})
		}
	}
	return append(sets, singles...)
}

// pick returns what a suggestion stands for, or else everything with a name.
func pick(items []removable, typed string) (found []removable) {
	if i := slices.IndexFunc(items, func(item removable) bool { return item.choice.Value == typed || item.choice.Name == typed }); i >= 0 {
		return items[i : i+1]
	}
	for _, item := range items {
		same := len(found) > 0 && len(found[0].puzzles) == 1 && found[0].puzzles[0].Position == item.puzzles[0].Position
		if !same && strings.EqualFold(item.name, typed) {
			found = append(found, item)
		}
	}
	return found
}

func suggestQueued(r chat.Request) []discord.Choice { return suggest(r, removables) }

func suggest(r chat.Request, list func(*words.Language, league.Lineup) []removable) []discord.Choice {
	queue, err := r.League.Lineup(r.Caller.Guild)
	if err != nil {
		return nil
	}
	typed, _ := r.Text(r.Focused)
	typed = strings.ToLower(strings.TrimSpace(typed))
	var choices []discord.Choice
	for _, item := range list(r.Words, queue) {
		if len(choices) < discord.MaxChoices && strings.Contains(strings.ToLower(item.name+"\n"+item.choice.Name), typed) {
			choices = append(choices, item.choice)
		}
	}
	return choices
}

func remove(r chat.Request) (discord.Reply, error) {
	queue, err := r.League.Lineup(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	typed, _ := r.Text("set")
	typed = strings.TrimSpace(typed)
	found := pick(removables(r.Words, queue), typed)
	switch {
	case len(found) == 0 && strings.HasPrefix(typed, suggested):
		return view.Private(r.Words.Say("remove.gone")), nil
	case len(found) == 0:
		return view.Private(r.Words.Say("remove.none", "Typed", view.TypedCode(typed))), nil
	case len(found) > 1:
		return view.Private(r.Words.Say("remove.several", "Typed", view.TypedCode(typed))), nil
	}
	removed, err := r.League.RemoveQueued(r.Caller, found[0].puzzles)
	if err != nil {
		return discord.Reply{}, err
	}
	if removed == 0 {
		return view.Private(r.Words.Say("remove.gone")), nil
	}
	queue, err = r.League.Lineup(r.Caller.Guild)
	return view.Private(r.Words.Say("remove.done", "Puzzles", removed, "Name", discord.Escape(found[0].name)), queueStatus(r.Words, queue.Len, queue.Calendar)), err
}
