package chat

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

// Marker is how a post's text ends. After a crash it is looked for in the
// channel's history, so it must stay the same from one version to the next.
func Marker(id storage.PostID) string { return fmt.Sprintf("Clonedrive · day %d", id.Day) }

// Post writes a message of the outbox. Nothing in it gives away par.
func Post(b league.Bulletin) discord.Message {
	head := lines("## "+dayTitle(b.Day), when(b.Role != 0, roleMention(b.Role)))
	body, foot := briefing(b.Day), "-# "+Marker(b.Post.PostID)
	m := discord.Message{Content: lines(head, body, foot), PingRole: discord.RoleID(b.Role)}
	if !fits(m.Content) {
		m.Content, m.Embeds = lines(head, foot), []discord.Embed{{Description: body, Color: accent}}
	}
	return m
}

func (c *Chat) puzzle(r request) (discord.Reply, error) {
	day, err := c.league.Day(r.caller.Guild, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	return say("## "+dayTitle(day), briefing(day)), nil
}

func dayTitle(day storage.Day) string {
	return dotted(fmt.Sprint("Day ", day.Number), discord.Escape(day.Puzzle.Title))
}

// briefing is enough to play an open day from.
func briefing(day storage.Day) string {
	p, example := day.Puzzle, "B 0:5 B 1:2"
	if p.Drive.Spares > 0 {
		example = "B 0:5 E 1:2"
	}
	return lines(
		when(p.Author != "", "-# by "+discord.Escape(p.Author)),
		discord.Fence(render.Map(p.Drive)),
		bold(budget(p.Drive.Clones, p.Drive.Spares, p.Drive.Rounds)),
		"Closes "+moment(day.Closes),
		when(p.Lesson != "", "💡 "+discord.Escape(p.Lesson)),
		"> Get a clone from `S` to `X`; fewest rounds wins.",
		"> Clones start heading right, `^` always lifts them, and the edges kill.",
		fmt.Sprintf("> `B` stops the front clone to turn the rest round; `E` turns it into a `^`, using a spare. Each costs a clone and %d rounds.", engine.CloneInterval),
		"Answer with `/solve`, naming floor:position, like `"+example+"`. Answers typed in the channel don't count.",
	)
}

func budget(clones, spares, rounds int) string {
	return dotted(count(clones, "clone"), count(spares, "spare elevator"), count(rounds, "round"))
}
