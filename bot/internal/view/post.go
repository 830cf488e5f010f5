package view

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

// Marker is how a post's text ends. After a crash it is looked for in the
// channel's history, so it is the same in every version and language.
func Marker(id storage.PostID) string {
	return fmt.Sprintf("Clonedrive · %sday %d", When(id.Kind == storage.RecapPost, "recap of "), id.Day)
}

// Post writes a message of the outbox. Its pictures make it a job for the pool.
func (g Gallery) Post(l *words.Language, b league.Bulletin) discord.Message {
	if b.Kind == storage.RecapPost {
		return g.recap(l, b)
	}
	m := LivePost(l, b)
	m.Files = []discord.File{g.drive(l, b.Day.Puzzle.Drive)}
	return m
}

// PlainPost stands in for a post that Discord refuses. It has no picture, and no word that a member wrote.
func PlainPost(l *words.Language, b league.Bulletin) discord.Message {
	if b.Kind == storage.RecapPost {
		return discord.Message{Content: Lines(parLine(l, b), "-# "+Marker(storage.PostID{Day: b.Day.Number, Kind: b.Kind}))}
	}
	b.Day.Puzzle.Title, b.Day.Puzzle.Author, b.Leaders, b.Saboteurs, b.Role = "", "", nil, nil, 0
	b.Billing = league.Billing{}
	return LivePost(l, b)
}

// LivePost writes a day's post as it stands now, less its picture. Nothing in it gives away par.
func LivePost(l *words.Language, b league.Bulletin) discord.Message {
	day := b.Day
	story := Lines(Quoted(b.Billing.Description), Quoted(b.Billing.Note))
	head := Lines("### "+dayTitle(l, day), eventLine(l, b.Billing), Byline(l, day.Puzzle), When(b.Role != 0, RoleMention(b.Role)))
	standing := Lines(tally(l, b), topGain(l, b))
	if b.Void {
		standing = l.Say("post.void")
	}
	drawing, rest := discord.Fence(render.Map(day.Puzzle.Drive)), Lines(briefing(l, day), standing)
	foot := "-# " + Marker(storage.PostID{Day: day.Number, Kind: storage.PuzzlePost})
	source := session.OnDay(day.Number).String()
	m := discord.Message{Content: Lines(head, story, drawing, rest, foot), PingRole: discord.RoleID(b.Role), Rows: []discord.Row{Row(
		Play.Button(l.Say("post.play"), discord.Success, source),
		WarmUpButton(l, session.Lesson(1)),
		Describe.Button(l.Say("board.describe"), discord.Secondary, source),
	)}}
	if !fits(m.Content) {
		m.Content, m.Embeds = Lines(head, drawing, foot), append(Embed(story), Embed(rest)...)
	}
	if !fits(m.Content) {
		m.Content, m.Embeds = Lines(head, foot), append(Embed(story), Embed(Lines(drawing, rest))...)
	}
	return m
}

// briefing has the goal, the budget and the close. The board and the lessons say the rest.
func briefing(l *words.Language, day storage.Day) string {
	closes := l.Say("post.closed")
	if !day.Closed {
		closes = l.Say("post.closes", "When", discord.Timestamp(day.Closes, 'R'))
	}
	d := day.Puzzle.Drive
	return Lines(When(!day.Closed, l.Say("post.rules")),
		"-# "+Dotted(l.Say("count.clone", "Count", d.Clones), When(d.Spares > 0, l.Say("count.spare", "Count", d.Spares)), l.Say("count.round", "Count", d.Rounds), closes))
}

// tally says how many have won, and who leads.
func tally(l *words.Language, b league.Bulletin) string {
	if b.Winners == 0 {
		return ""
	}
	const mostLeaders = 3
	leaders := RosterOf(l, b.Leaders).List(b.Leaders, mostLeaders)
	if b.Day.Closed {
		return Dotted(l.Say("post.winners", "Winners", b.Winners), When(leaders != "", "👑 "+leaders))
	}
	return Dotted(l.Say("post.winners_so_far", "Winners", b.Winners), When(leaders != "", l.Say("post.leading", "Names", leaders)))
}

func topGain(l *words.Language, b league.Bulletin) string {
	if len(b.Saboteurs) == 0 {
		return ""
	}
	const most = 3
	return l.Say("post.sabotage", "Names", RosterOf(l, b.Saboteurs).List(b.Saboteurs, most), "Gain", b.Saboteurs[0].Score)
}

func eventLine(l *words.Language, b league.Billing) string {
	return When(b.Event != "", l.Say("post.event", "Event", discord.Escape(b.Event), "Number", b.Number, "Of", b.Of))
}

// Quoted shows a line of an author's story, if there is one.
func Quoted(text string) string { return When(text != "", "> "+discord.Escape(text)) }
