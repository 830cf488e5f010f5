package admin

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/digits"
)

var (
	namedTimes = strings.NewReplacer("12:00noon", "12pm", "12:00midnight", "12am", "12noon", "12pm", "noon", "12pm", "midday", "12pm", "12midnight", "12am", "midnight", "12am",
		"mittag", "12pm", "mitternacht", "12am", "mediodía", "12pm", "medianoche", "12am", "midi", "12pm", "minuit", "12am",
		"meio-dia", "12pm", "meia-noite", "12am", "полдень", "12pm", "полночь", "12am", "正午", "12pm", "時半", "時30")
	// Japanese puts the half of the day first.
	halfFirst = strings.NewReplacer("午前", "a", "午後", "p")
	// timeOfDay matches a time without its spaces: the hour, minutes, and a or p.
	timeOfDay = regexp.MustCompile(`^(?:at|um|à|às|alas?|в)?(\d\d??)(?:[:.,h時-]?(\d\d)(?::00)?)?(?:h|hrs|uhr|heures?|horas?|ч\.?|час(?:а|ов)?|時|分|o['’]?clock)?(?:([ap])\.?(?:m\.?)?)?$`)
)

// parsePostTime returns minutes after midnight.
func parsePostTime(typed string) (int, error) {
	text := strings.Join(strings.Fields(strings.ToLower(digits.Plain(norm.NFKC.String(typed)))), "")
	if strings.HasPrefix(text, "午") {
		text = halfFirst.Replace(text)
		text = text[1:] + text[:1]
	}
	if m := timeOfDay.FindStringSubmatch(namedTimes.Replace(text)); m != nil {
		hour, _ := strconv.Atoi(m[1])
		minute, _ := strconv.Atoi(m[2])
		switch half := m[3]; {
		case minute > 59:
		case half == "" && (hour < 24 || hour == 24 && minute == 0):
			return hour%24*60 + minute, nil
		case half == "a" && hour <= 12:
			return hour%12*60 + minute, nil
		case half == "p" && hour >= 1 && hour < 24:
			return (hour%12+12)*60 + minute, nil
		}
	}
	return 0, league.Refuse("bad_time", "Typed", view.TypedCode(typed))
}
