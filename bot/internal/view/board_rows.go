package view

import (
	"slices"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/puzzles/daily"
)

// MostControls is how many buttons and menus a board shows, More among them.
const MostControls = 7

// boardRows has the moves and then, as far as there is room, what else is wanted just now. The rest is under More.
func boardRows(l *words.Language, b ChatBoard) (rows []discord.Row) {
	const inARow, mostRows = 5, 5
	if b.More {
		back := Return.Button(l.Say("board.less"), discord.Primary, b.Fields()...)
		for buttons := range slices.Chunk(slices.Concat([]discord.Button{back}, tools(l, b), asides(l, b)), inARow) {
			rows = append(rows, Row(buttons...))
		}
		return rows
	}
	if b.Link != "" && !b.offersUnsent() {
		rows = append(rows, Row(LinkButton(l, b.Link)))
	}
	if b.Decisions.Game().Won() {
		b.Lessons = session.LessonsOnOffer{}
	}
	done := b.addsNothing() && b.Best.Time <= b.Best.Par
	if !done {
		rows = append(rows, moveRows(l, b)...)
	}
	last := slices.Concat([]discord.Button{More.Button(l.Say("board.more"), discord.Secondary, b.Fields()...)}, urgent(l, b))
	room := MostControls - controls(rows...) - len(last)

	// Undo gives way to the lessons only on a board that has just been opened, with a link or a win to submit.
	undoes := !b.Decisions.Fresh() && !done && (room > 1 || room == 1 && controls(lessonRow(l, b.Lessons, MostControls)) == 0)
	if undoes {
		last, room = slices.Insert(last, 0, undoButton(l, b)), room-1
	}
	lessons := lessonRow(l, b.Lessons, max(room, 1))
	wanted := handy(l, b)
	last = slices.Concat(last, wanted[:min(len(wanted), max(room-controls(lessons), 0))], lessons.Buttons)
	if lessons.Select != nil {
		rows = append(rows, lessons)
	}
	for buttons := range slices.Chunk(last, inARow) {
		rows = append(rows, Row(buttons...))
	}
	rows = slices.DeleteFunc(rows, func(row discord.Row) bool { return controls(row) == 0 })
	if len(rows) > mostRows { // The link gives up its own row.
		return slices.Replace(rows, 0, 2, Row(append(rows[1].Buttons, rows[0].Buttons...)...))
	}
	return rows
}

func controls(rows ...discord.Row) (n int) {
	for _, row := range rows {
		n += len(row.Buttons)
		if row.Select != nil {
			n++
		}
	}
	return n
}

// urgent is always in sight. Submit is not where Left or Right was, which a thumb may still be tapping.
func urgent(l *words.Language, b ChatBoard) (buttons []discord.Button) {
	if b.Decisions.Game().Won() && !b.addsNothing() {
		buttons = append(buttons, Submit.Button(l.Say("board.submit"), discord.Success, b.Fields()...))
	}
	if b.offersUnsent() {
		buttons = append(buttons, SubmitUnsent.Button(l.Say("board.submit_unsent"), discord.Success, b.Fields()...))
	}
	return buttons
}

// handy comes into sight where there is room, the most needed first.
func handy(l *words.Language, b ChatBoard) (buttons []discord.Button) {
	g := b.Decisions.Game()
	if b.Opened {
		buttons = asides(l, b)
	}
	if b.Hints.Offered && !b.Hints.Complete && !g.Won() && (b.Hints.Count > 0 || g.Over()) {
		buttons = append(buttons, hintButton(l, b))
	}
	if g.Over() {
		buttons = append(buttons, ReplayButtons(l, b)...)
	}
	return buttons
}

func undoButton(l *words.Language, b ChatBoard) discord.Button {
	return Undo.Button(l.Say("board.undo"), discord.Secondary, b.Fields()...)
}

func hintButton(l *words.Language, b ChatBoard) discord.Button {
	if b.Terms.Hints == session.SoldHints {
		return Hint.Button(l.Say("hint.sold", "Price", scoring.HintPrice), discord.Secondary, b.Fields()...)
	}
	return Hint.Button(l.Say("hint.free"), discord.Secondary, b.Fields()...)
}

// ReplayButtons look back on a finished run.
func ReplayButtons(l *words.Language, b ChatBoard) []discord.Button {
	buttons := []discord.Button{Watch.Button(l.Say("board.watch"), discord.Secondary, b.Fields()...)}
	if b.Terms.Review {
		buttons = append(buttons, ReviewBoard.Button(l.Say("board.review"), discord.Secondary, b.Fields()...))
	}
	return buttons
}

// tools are what every board has under More.
func tools(l *words.Language, b ChatBoard) (buttons []discord.Button) {
	fields, source := b.Fields(), b.Source.String()
	if b.Hints.Offered {
		buttons = append(buttons, hintButton(l, b))
	}
	if !b.Decisions.Fresh() {
		buttons = append(buttons, undoButton(l, b), Reset.Button(l.Say("board.reset"), discord.Secondary, fields...))
	}
	if b.Decisions.Game().Over() {
		buttons = append(buttons, ReplayButtons(l, b)...)
	}
	other := AsText.Button(l.Say("board.text"), discord.Secondary, fields...)
	if b.PrefersText {
		other = AsPicture.Button(l.Say("board.picture"), discord.Secondary, fields...)
	}
	buttons = append(buttons, Type.Button(l.Say("board.type"), discord.Secondary, fields...), other,
		Describe.Button(l.Say("board.describe"), discord.Secondary, source), HowToPlay.Button(l.Say("post.how_to_play"), discord.Secondary))
	if b.Web {
		buttons = append(buttons, NewLink.Button(l.Say("web.open"), discord.Secondary, source))
	}
	if b.Terms.Contested {
		buttons = append(buttons, GiveUp.Button(l.Say("contest.give_up"), discord.Secondary, source))
	}
	if b.Outside { // Those who only tap have no commands.
		buttons = append(buttons, MyData.Button(l.Say("board.my_data"), discord.Secondary))
	}
	return buttons
}

// asides are what the player's record opens up beside playing.
func asides(l *words.Language, b ChatBoard) (buttons []discord.Button) {
	if b.Live && b.Best != nil { // One who won on the web board has no other way to post that.
		buttons = append(buttons, Share.Button(l.Say("solve.share"), discord.Primary, b.Source.String()))
	}
	if last := b.LastToReview; last.Number > 0 {
		buttons = append(buttons, Review.Button(l.Say("board.review_last", "Number", daily.Number(last.Number)), discord.Secondary, last.String()))
	}
	if b.May.ReviewDay {
		buttons = append(buttons, Review.Button(l.Say("recap.review"), discord.Secondary, b.Source.String()))
	} else if b.May.Nudge {
		buttons = append(buttons, NudgeButton(l, b.Source))
	}
	if b.May.Sabotage {
		buttons = append(buttons, SabotageButton(l, b.Source))
	}
	return append(buttons, LoungeButton(l, b.Board)...)
}

// NudgeButton asks where a win over par first loses time.
func NudgeButton(l *words.Language, day session.Source) discord.Button {
	return WithIcon("🧭", Nudge.Button(l.Say("solve.nudge"), discord.Secondary, day.String()))
}

// NewLink is the verb that asks for a personal link. Its field is a source.
const NewLink Verb = "link"

// LinkButton opens the web board.
func LinkButton(l *words.Language, link string) discord.Button {
	return discord.Button{Label: l.Say("web.open"), Icon: "👆", URL: link}
}
