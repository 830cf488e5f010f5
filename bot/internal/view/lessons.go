package view

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
)

func lesson(l *words.Language, source session.Source, part string) string {
	return discord.Escape(l.Say(fmt.Sprint("lesson.", source.Number, ".", part)))
}

// LessonKind says which step of the warm-up a lesson is, or else that it is a lesson.
func LessonKind(l *words.Language, source session.Source) string {
	if step := source.WarmUpStep(); step > 0 {
		return l.Say("drive.warm_up", "Step", step, "Steps", session.WarmUpSteps)
	}
	return l.Say("drive.lesson")
}

// WarmUpButton opens the warm-up at one of its lessons.
func WarmUpButton(l *words.Language, from session.Source) discord.Button {
	return Play.Button(l.Say("web.warm_up"), discord.Secondary, from.String())
}

// LessonMenu reaches every lesson.
func LessonMenu(l *words.Language) discord.Row {
	menu := discord.Select{ID: PickLesson.ID(), Placeholder: l.Say("help.lessons")}
	for _, source := range session.Lessons() {
		menu.Choices = append(menu.Choices, discord.Choice{Name: lesson(l, source, "title"), Value: source.String(), Description: When(source.WarmUpStep() > 0, LessonKind(l, source))})
	}
	return discord.Row{Select: &menu}
}

// lessonRow has a button for each lesson on offer or, if there is no room for so many, one menu that names the first two.
func lessonRow(l *words.Language, offer session.LessonsOnOffer, room int) discord.Row {
	var buttons []discord.Button
	var choices []discord.Choice
	if offer.WarmUp.Number > 0 {
		buttons = append(buttons, WarmUpButton(l, offer.WarmUp))
		choices = append(choices, discord.Choice{Name: buttons[0].Label, Value: offer.WarmUp.String()})
	}
	for _, source := range offer.Others {
		title := lesson(l, source, "title")
		buttons = append(buttons, WithIcon(lessonIcon, Play.Button(title, discord.Secondary, source.String())))
		choices = append(choices, discord.Choice{Name: title, Value: source.String(), Description: l.Say("drive.lesson")})
	}
	if len(buttons) <= room {
		return Row(buttons...)
	}
	names := strings.Join([]string{choices[0].Name, choices[1].Name}, ", ") + When(len(choices) > 2, "…")
	return discord.Row{Select: &discord.Select{ID: PickLesson.ID(), Placeholder: Spaced(lessonIcon, When(offer.WarmUp.Number == 0, l.Say("web.lessons")+":"), names), Choices: choices}}
}

const lessonIcon = "🎓"
