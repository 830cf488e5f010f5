package view

import (
	"slices"
	"strings"
	"unicode/utf8"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/words"
)

// Report shows a checker's report under a summary, as lines that a phone can wrap. Of a long one it
// shows first the entries that have a finding indented under them, and attaches the whole.
func Report(l *words.Language, summary, report string) discord.Reply {
	const mostLines, mostText = 40, 3500
	all := strings.Split(report, "\n")
	lines := all
	if len(all) > mostLines/2 && slices.ContainsFunc(all, isFinding) {
		lines = withFindings(all)
	}
	var shown []string
	room := mostText
	for _, line := range lines[:min(len(lines), mostLines)] {
		text := reportLine(line)
		room -= utf8.RuneCountInString(text) + 1
		if room < 0 {
			break
		}
		shown = append(shown, text)
	}
	reply := Private(summary, When(len(shown) < len(all), l.Say("file.report_attached")))
	reply.Embeds = append(reply.Embeds, Embed(strings.Join(shown, "\n"))...)
	if len(shown) < len(all) {
		reply.Files = []discord.File{{Name: "report.txt", Alt: l.Say("file.report_alt"), Data: []byte(report + "\n")}}
	}
	return reply
}

func isFinding(line string) bool { return strings.HasPrefix(line, " ") }

// withFindings keeps a report's first line, and its findings with their entries.
func withFindings(all []string) (lines []string) {
	for i, line := range all {
		if i == 0 || isFinding(line) || i+1 < len(all) && isFinding(all[i+1]) {
			lines = append(lines, line)
		}
	}
	return lines
}

func reportLine(line string) string {
	if finding, warns := strings.CutPrefix(line, "  warning: "); warns {
		return "> ⚠️ " + discord.Escape(finding)
	}
	return discord.Escape(line)
}
