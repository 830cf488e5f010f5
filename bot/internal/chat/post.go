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
func Marker(id storage.PostID) string {
	return fmt.Sprintf("Clonedrive · %sday %d", when(id.Kind == storage.RecapPost, "recap of "), id.Day)
}

// Post writes a message of the outbox, pictures and all.
func Post(b league.Bulletin) discord.Message {
	if b.Kind == storage.RecapPost {
		return recap(b)
	}
	m := LivePost(b)
	m.Files, m.PingRole = []discord.File{drivePicture(b.Day.Puzzle.Drive)}, discord.RoleID(b.Role)
	return m
}

// PlainPost stands in for a post that Discord refuses. It has no picture, and no word that a member wrote.
func PlainPost(b league.Bulletin) discord.Message {
	if b.Kind == storage.RecapPost {
		marker := Marker(storage.PostID{Day: b.Day.Number, Kind: b.Kind})
		return discord.Message{Content: lines(dotted("Par was "+bold(count(b.Day.Puzzle.Par, "round")), count(b.Winners, "winner")), "-# "+marker)}
	}
	b.Day.Puzzle.Title, b.Day.Puzzle.Author, b.Leaders, b.Role = "", "", nil, 0
	return LivePost(b)
}

// LivePost writes a day's post as it stands now, less its picture. Nothing in it gives away par.
func LivePost(b league.Bulletin) discord.Message {
	day := b.Day
	head := lines("## "+dayTitle(day), byline(day.Puzzle), when(b.Role != 0, roleMention(b.Role)))
	drawing, rest := discord.Fence(render.Map(day.Puzzle.Drive)), lines(briefing(day), tally(b))
	foot := "-# " + Marker(storage.PostID{Day: day.Number, Kind: storage.PuzzlePost})
	source := sourceField(league.OnDay(day.Number))
	m := discord.Message{Content: lines(head, drawing, rest, foot), Rows: []discord.Row{row(
		verbPlay.button("Play", discord.Success, source),
		verbDescribe.button("Describe in words", discord.Secondary, source),
	)}}
	if !fits(m.Content) {
		m.Content, m.Embeds = lines(head, drawing, foot), embed(rest)
	}
	if !fits(m.Content) {
		m.Content, m.Embeds = lines(head, foot), embed(lines(drawing, rest))
	}
	return m
}

func dayTitle(day storage.Day) string {
	return dotted(fmt.Sprint("Day ", day.Number), discord.Escape(day.Puzzle.Title))
}

func byline(p storage.Puzzle) string { return when(p.Author != "", "-# by "+discord.Escape(p.Author)) }

// briefing is enough to play a day from.
func briefing(day storage.Day) string {
	p, example := day.Puzzle, "B 0:5 B 1:2"
	if p.Drive.Spares > 0 {
		example = "B 0:5 E 1:2"
	}
	closes := "Closes " + moment(day.Closes)
	if day.Closed {
		closes = "Closed " + moment(day.Closes) + ". It now plays as practice."
	}
	return lines(
		bold(budget(p.Drive)),
		closes,
		"> Get a clone from `S` to `X`; fewest rounds wins.",
		"> Clones start heading right, `^` always lifts them, and the edges kill.",
		fmt.Sprintf("> `B` stops the front clone to turn the rest round; `E` turns it into a `^`, using a spare. Each costs a clone and %d rounds.", engine.CloneInterval),
		when(!day.Closed, "Tap **Play**, or `/solve` with floor:position, like `"+example+"`. Answers typed in the channel don't count."),
	)
}

func budget(d engine.Drive) string {
	return dotted(count(d.Clones, "clone"), count(d.Spares, "spare elevator"), count(d.Rounds, "round"))
}

// tally says how many have won, and who leads.
func tally(b league.Bulletin) string {
	if b.Winners == 0 {
		return when(!b.Day.Closed, "🏁 Nobody has won yet.")
	}
	const mostLeaders = 3
	won, leaders := "🏁 "+bold(count(b.Winners, "winner")), ""
	if len(b.Leaders) > 0 {
		leaders = rosterOf(b.Leaders).list(b.Leaders, mostLeaders)
	}
	if b.Day.Closed {
		return dotted(won, when(leaders != "", "👑 "+leaders))
	}
	return dotted(won+" so far", when(leaders != "", "in the lead: "+leaders))
}
