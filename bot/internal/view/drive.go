package view

import (
	"fmt"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/storage"
)

// Title says which drive a stage is, and whether it counts.
func Title(l *words.Language, s league.Stage) string {
	if s.Source.Origin == league.FromDay {
		return Lines("### "+dayTitle(l, s.Day), When(!s.Live, l.Say("drive.closed", "Day", s.Day.Number)))
	}
	name := PuzzleTitle(l, s.Puzzle)
	switch s.Source.Origin {
	case league.FromTutorial:
		return "### " + Dotted(l.Say("drive.lesson", "Number", s.Source.Number, "Lessons", s.Lessons), lesson(l, s, "title"))
	case league.FromSabotage:
		return "### " + Dotted(l.Say("drive.sabotaged", "Day", s.Source.Number), name)
	case league.FromLadder:
		return "### " + Dotted(l.Say("drive.ladder"), name, Level(l, s.Puzzle))
	case league.FromDuel:
		return "### " + Dotted(l.Say("drive.duel"), name, Level(l, s.Puzzle))
	case league.FromSandbox:
		return "### " + Dotted(l.Say("drive.playtest"), name)
	}
	return "### " + Dotted(l.Say("drive.practice"), name, Level(l, s.Puzzle))
}

func lesson(l *words.Language, s league.Stage, part string) string {
	return discord.Escape(l.Say(fmt.Sprint("lesson.", s.Source.Number, ".", part)))
}

func dayTitle(l *words.Language, day storage.Day) string {
	return Dotted(l.Say("drive.day", "Day", day.Number), PuzzleTitle(l, day.Puzzle))
}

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

// TutorialButton opens the first lesson.
func TutorialButton(l *words.Language) discord.Button {
	return Play.Button(l.Say("post.tutorial"), discord.Secondary, SourceField(league.Source{Origin: league.FromTutorial, Number: 1}))
}

// SabotageButton opens the sabotage of a day.
func SabotageButton(l *words.Language, day league.Source) discord.Button {
	return WithIcon("😈", Sabotage.Button(l.Say("sabotage.open"), discord.Danger, SourceField(day)))
}

// LoungeButton leads into the private thread of those at par, if the player may enter one.
func LoungeButton(l *words.Language, s league.Stage) []discord.Button {
	if !s.Threads || !s.AtPar() {
		return nil
	}
	return []discord.Button{WithIcon("💬", Lounge.Button(l.Say("lounge.open"), discord.Secondary, SourceField(s.Source)))}
}

// PuzzleTitle escapes a title. That of a generated drive, which came in no set, is English, and is left out in other languages.
func PuzzleTitle(l *words.Language, p storage.Puzzle) string {
	return When(p.Set != "" || l.IsEnglish(), discord.Escape(p.Title))
}
