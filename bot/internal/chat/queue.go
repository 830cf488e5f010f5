package chat

import (
	"cmp"
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

func (c *Chat) sets(r request) (discord.Reply, error) {
	queue, err := c.league.Queue.List(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	const most = 15
	var text []string
	day := int(queue.Next)
	for _, set := range queue.Sets[:min(len(queue.Sets), most)] {
		days := fmt.Sprint("day ", day)
		if len(set) > 1 {
			days = fmt.Sprintf("days %d to %d", day, day+len(set)-1)
		}
		text = append(text, dotted(bold(discord.Escape(setName(set))), count(len(set), "puzzle"), days))
		day += len(set)
	}
	if rest := len(queue.Sets) - most; rest > 0 {
		text = append(text, "…and "+count(rest, "more set"))
	}
	return say(append(text, queueStatus(queue.Len),
		when(queue.Len > 0 && !queue.RunsOut.IsZero(), "The first of those opens "+moment(queue.RunsOut)+"."))...), nil
}

func setName(set []storage.Queued) string {
	p := set[0].Puzzle
	return cmp.Or(p.Set, "Unnamed set") + when(p.Proposal != 0, fmt.Sprint(" proposal ", p.Proposal))
}

// A removable is a set or a puzzle in the queue.
type removable struct {
	choice  discord.Choice
	name    string
	puzzles []storage.Queued
}

// removables lists the sets, and then their puzzles. A value holds an order,
// which is never used again, so a stale suggestion cannot hit another puzzle.
func removables(queue league.Lineup) []removable {
	var sets, singles []removable
	for _, set := range queue.Sets {
		name, value := setName(set), fmt.Sprint("set#", set[0].Batch)
		sets = append(sets, removable{discord.Choice{Name: fmt.Sprintf("%s (the set, %s)", name, count(len(set), "puzzle")), Value: value}, name, set})
		for i, q := range set {
			title := cmp.Or(q.Puzzle.Title, "Untitled")
			choice := discord.Choice{Name: fmt.Sprintf("%s (number %d of %s)", title, i+1, name), Value: fmt.Sprint(value, "#", q.Place)}
			singles = append(singles, removable{choice, title, set[i : i+1]})
		}
	}
	return append(sets, singles...)
}

func (c *Chat) suggestQueued(r request) []discord.Choice {
	queue, err := c.league.Queue.List(r.caller.Guild)
	if err != nil {
		return nil
	}
	typed, _ := r.Text("set")
	typed = strings.ToLower(strings.TrimSpace(typed))
	var choices []discord.Choice
	for _, item := range removables(queue) {
		if len(choices) < discord.MaxChoices && strings.Contains(strings.ToLower(item.choice.Name), typed) {
			item.choice.Name = discord.Clip(item.choice.Name, discord.MaxChoiceText)
			choices = append(choices, item.choice)
		}
	}
	return choices
}

func (c *Chat) remove(r request) (discord.Reply, error) {
	queue, err := c.league.Queue.List(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	typed, _ := r.Text("set")
	typed = strings.TrimSpace(typed)
	var found []removable
	for _, item := range removables(queue) {
		same := len(found) > 0 && len(found[0].puzzles) == 1 && found[0].puzzles[0].Place == item.puzzles[0].Place
		if !same && (item.choice.Value == typed || strings.EqualFold(item.name, typed) || item.choice.Name == typed) {
			found = append(found, item)
		}
	}
	switch {
	case len(found) == 0:
		return say("Nothing in the queue is called " + typedCode(typed) + ". Pick one of the suggestions. Nothing was changed."), nil
	case len(found) > 1:
		return say("More than one set or puzzle is called " + typedCode(typed) + ". Pick one of the suggestions. Nothing was changed."), nil
	}
	removed, err := c.league.Queue.Remove(r.caller, found[0].puzzles)
	if err != nil {
		return discord.Reply{}, err
	}
	return say(fmt.Sprintf("✅ Removed %s: %s.", count(removed, "puzzle"), bold(discord.Escape(found[0].name))), queueStatus(queue.Len-removed)), nil
}

func (c *Chat) askToPeek(r request) (discord.Reply, error) {
	queue, err := c.league.Queue.List(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	return confirming(verbPeek.button(fmt.Sprint("Show day ", queue.Next), discord.Danger, number(queue.Next)),
		fmt.Sprintf("**Looking at day %d's puzzle costs you that day's crown.**", queue.Next),
		"You can still play it for points and your streak, and the standings mark you with 👀."), nil
}

func (c *Chat) peek(r request) (discord.Reply, error) {
	return c.workshop.do(r, func() (discord.Reply, error) {
		day := storage.DayNumber(r.small(0))
		p, err := c.league.Queue.Preview(r.caller, day)
		if err != nil {
			return discord.Reply{}, err
		}
		reply := say("### "+dotted(fmt.Sprint("Preview of day ", day), discord.Escape(p.Title)), byline(p), discord.Fence(render.Map(p.Drive)),
			dotted(budget(p.Drive), fmt.Sprint("level ", p.Level)),
			"-# You take no crown on the day that this drive is played.")
		reply.Files = []discord.File{drivePicture(p.Drive)}
		return reply, nil
	})
}
