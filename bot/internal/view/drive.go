package view

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// Title says which drive a board has, and whether it counts.
func Title(l *words.Language, b session.Board) string {
	name, level := driveName(l, b.Title, b.Generated), l.Say("drive.level", "Level", b.Level)
	switch b.Source.Origin {
	case session.FromDay:
		return Lines("### "+Dotted(l.Say("drive.day", "Day", b.Source.Number), driveNumber(b.Number), name), When(!b.Live, l.Say("drive.closed", "Day", b.Source.Number)))
	case session.FromCalendar:
		return Lines("### "+Dotted(Masthead(b.Number), name), When(!b.Live, l.Say("drive.number_closed", "Number", b.Number)))
	case session.FromTutorial:
		return "### " + Dotted(LessonKind(l, b.Source), lesson(l, b.Source, "title"))
	case session.FromSabotage:
		return "### " + Dotted(l.Say("drive.sabotaged", "Day", b.Source.Number), name)
	case session.FromLadder:
		return "### " + Dotted(l.Say("drive.ladder"), name, level)
	case session.FromDuel:
		return "### " + Dotted(l.Say("drive.duel"), name, level)
	case session.FromSandbox:
		return "### " + Dotted(l.Say("drive.playtest"), name)
	}
	return "### " + Dotted(l.Say("drive.practice"), name, level)
}

// Masthead names a numbered drive in every language.
func Masthead(n daily.Number) string { return "Clonedrive " + n.String() }

// SabotageTitle heads the sabotage of a day.
func SabotageTitle(l *words.Language, day session.Source) string {
	if day.Origin == session.FromCalendar {
		return "### " + Dotted("😈 "+l.Say("sabotage.open"), daily.Number(day.Number).String())
	}
	return l.Say("sabotage.title", "Day", day.Number)
}

func dayTitle(l *words.Language, day storage.Day) string {
	return Dotted(l.Say("drive.day", "Day", day.Number), driveNumber(league.NumberOf(day)), PuzzleTitle(l, day.Puzzle))
}

// DayChoice suggests a day in a command, by its number in the server and in the calendar.
func DayChoice(l *words.Language, day storage.Day) discord.Choice {
	return discord.Choice{Name: Dotted(l.Say("drive.day", "Day", day.Number), driveNumber(league.NumberOf(day))), Value: fmt.Sprint(day.Number)}
}

func driveNumber(n daily.Number) string { return When(n > 0, n.String()) }

// Level says how hard a puzzle is.
func Level(l *words.Language, p storage.Puzzle) string { return l.Say("drive.level", "Level", p.Level) }

// Byline credits a puzzle's author, if it has one.
func Byline(l *words.Language, p storage.Puzzle) string {
	return When(p.Author != "", "-# "+l.Say("drive.by", "Author", discord.Escape(p.Author)))
}

// Budget says what a drive gives the player.
func Budget(l *words.Language, d engine.Drive) string {
	return l.Say("drive.budget", "Clones", d.Clones, "Spares", d.Spares, "Rounds", d.Rounds)
}

// Gain says how much slower a sabotage made a drive.
func Gain(l *words.Language, gain int) string { return "😈 " + l.Say("count.gain", "Count", gain) }

// TodayButton opens the drive of whichever day is open when it is tapped.
func TodayButton(l *words.Language, style discord.ButtonStyle) discord.Button {
	return Today.Button(l.Say("help.today"), style)
}

// SabotageButton opens the sabotage of a day.
func SabotageButton(l *words.Language, day session.Source) discord.Button {
	return WithIcon("😈", Sabotage.Button(l.Say("sabotage.open"), discord.Danger, day.String()))
}

// LoungeButton leads into the private thread of those at par, if the player may enter one.
func LoungeButton(l *words.Language, b session.Board) []discord.Button {
	if !b.May.Lounge {
		return nil
	}
	return []discord.Button{WithIcon("💬", Lounge.Button(l.Say("lounge.open"), discord.Secondary, b.Source.String()))}
}

// PuzzleTitle names a stored puzzle, which was generated if it came in no set.
func PuzzleTitle(l *words.Language, p storage.Puzzle) string {
	return driveName(l, p.Title, p.Set == "")
}

// driveName escapes a title. That of a generated drive is English, and is left out in other languages.
func driveName(l *words.Language, title string, generated bool) string {
	return When(!generated || l.IsEnglish(), discord.Escape(title))
}

// Everyone says how a first win stands among all on this bot, if there are enough of those.
func Everyone(l *words.Language, all *session.Everyone) string {
	if all == nil {
		return ""
	}
	return Spaced(l.Say("solve.everyone", "Players", all.Players, "AtPar", all.AtPar), When(all.Faster > 0, l.Say("solve.faster", "Faster", all.Faster)))
}
