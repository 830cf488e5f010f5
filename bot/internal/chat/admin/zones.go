package admin

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/digits"
)

// zoneNames are the place names in Go's lib/time/zoneinfo.zip, which package
// time can load but not list.
//
//go:embed zones.txt
var zoneNames string

// foldZone drops accents and stops, and joins words as the names of zones do.
func foldZone(name string) string {
	name, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn))), name)
	words := strings.FieldsFunc(strings.ToLower(stops.Replace(name)), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' })
	return strings.ReplaceAll(strings.Join(words, "_"), "_/_", "/")
}

// wordsAfter may follow a place, as in Eastern Standard Time.
var wordsAfter = regexp.MustCompile(`(?:_standard|_daylight|_summer)?_time$`)

var stops = strings.NewReplacer(".", "", "'", "", "’", "", "&", "and", "ı", "i")

// offsetForm matches an offset from UTC as people write it, where + is east.
var offsetForm = regexp.MustCompile(`(?i)^\(?(?:utc|gmt)? ?([+−–-]) ?(\d\d??)(?:[:.]?([0-5]\d))?\)?$`)

// atOffset returns the zone that always has an offset, if it is in whole hours, and the places that have it now.
func atOffset(typed string, now time.Time) (fixed, places []string, ok bool) {
	m := offsetForm.FindStringSubmatch(digits.Plain(norm.NFKC.String(typed)))
	if m == nil {
		return nil, nil, false
	}
	hours, _ := strconv.Atoi(m[2])
	minutes, _ := strconv.Atoi(m[3])
	if m[1] != "+" {
		hours, minutes = -hours, -minutes
	}
	// IANA's names have the other sign.
	if name := fmt.Sprintf("Etc/GMT%+d", -hours); minutes == 0 && loads(name) {
		fixed = []string{name}
	}
	for name := range strings.FieldsSeq(zoneNames) {
		if zone, err := time.LoadLocation(name); err == nil {
			if _, seconds := now.In(zone).Zone(); seconds == (hours*60+minutes)*60 {
				places = append(places, name)
			}
		}
	}
	return fixed, places, true
}

func loads(name string) bool {
	_, err := time.LoadLocation(name)
	return err == nil
}

// zoneLabel shows a fixed offset as people write it.
func zoneLabel(name string) string {
	rest, fixed := strings.CutPrefix(name, "Etc/GMT")
	if hours, err := strconv.Atoi(rest); fixed && err == nil {
		return fmt.Sprintf("UTC%+d", -hours)
	}
	return name
}

// matchZones returns the zones whose names or places hold typed: first those
// with that whole name, city or place, and then the rest.
func matchZones(typed string, now time.Time) (exact, partial []string) {
	// Discord sometimes sends a suggestion's label in place of its value.
	typed, _, _ = strings.Cut(typed, "·")
	typed, _, _ = strings.Cut(typed, ",") // Paris, France
	if fixed, places, ok := atOffset(strings.TrimSpace(typed), now); ok {
		return fixed, places
	}
	typed = wordsAfter.ReplaceAllString(foldZone(typed), "")
	for name := range strings.FieldsSeq("UTC " + zoneNames) {
		switch folded := strings.ReplaceAll(strings.ToLower(name), "-", "_"); {
		case folded == typed || strings.HasSuffix(folded, "/"+typed):
			exact = append(exact, name)
		case strings.Contains(folded, typed):
			partial = append(partial, name)
		}
	}
	if typed != "" { // The shortest city is the nearest to what was typed.
		slices.SortStableFunc(partial, func(a, b string) int { return len(path.Base(a)) - len(path.Base(b)) })
	}
	var begun []string
	cityFound := len(exact) > 0
	for _, p := range places() {
		switch {
		case p.name == typed && !cityFound:
			exact = append(exact, p.zones...)
		case typed != "" && strings.HasPrefix(p.name, typed):
			begun = append(begun, p.zones...)
		}
	}
	// The tz database has two names for some cities.
	exact = slices.CompactFunc(exact, func(a, b string) bool { return path.Base(a) == path.Base(b) })
	var rest []string
	for _, name := range slices.Concat(partial, begun) {
		if !slices.Contains(exact, name) && !slices.Contains(rest, name) {
			rest = append(rest, name)
		}
	}
	return exact, rest
}

func suggestZones(r chat.Request) []discord.Choice {
	typed, _ := r.Text("timezone")
	exact, partial := matchZones(typed, r.Now())
	var choices []discord.Choice
	for _, name := range slices.Concat(exact, partial) {
		if zone, err := time.LoadLocation(name); err == nil {
			choices = append(choices, discord.Choice{Name: r.Words.Say("setup.zone", "Zone", zoneLabel(name), "Time", r.Now().In(zone)), Value: name})
		}
		if len(choices) == discord.MaxChoices {
			break
		}
	}
	return choices
}

// parseZone takes an IANA name in any case, an offset in hours, or a city or place that has one zone.
func parseZone(typed string, now time.Time) (*time.Location, error) {
	name := strings.TrimSpace(typed)
	exact, partial := matchZones(name, now)
	if len(exact) == 1 {
		name = exact[0]
	}
	// The names "" and "Local" would give UTC and the host's own zone.
	if zone, err := time.LoadLocation(name); err == nil && len(exact) <= 1 && name != "" && !strings.HasPrefix(strings.ToLower(name), "local") {
		return zone, nil
	}
	example := "Europe/Paris"
	if near := slices.Concat(exact, partial); len(near) > 0 {
		example = near[0]
	}
	return nil, league.Refuse("bad_zone", "Typed", view.TypedCode(typed), "Example", example)
}
