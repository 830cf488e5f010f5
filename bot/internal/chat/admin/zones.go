package admin

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
)

// zoneNames are the place names in Go's lib/time/zoneinfo.zip, which package
// time can load but not list.
//
//go:embed zones.txt
var zoneNames string

// places are the countries of the tz database's zone.tab, and some large cities
// and abbreviations, each with its zones. An abbreviation stands for a city's
// zone, which unlike IANA's EST keeps summer time.
//
//go:embed places.txt
var places string

func foldZone(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(name), "_"))
}

// matchZones returns the zones whose names or places hold typed: first those
// with that whole name, city or place, and then the rest.
func matchZones(typed string) (exact, partial []string) {
	typed = foldZone(typed)
	for name := range strings.FieldsSeq("UTC " + zoneNames) {
		switch folded := strings.ToLower(name); {
		case folded == typed || strings.HasSuffix(folded, "/"+typed):
			exact = append(exact, name)
		case strings.Contains(folded, typed):
			partial = append(partial, name)
		}
	}
	if typed != "" { // the shortest city is the nearest to what was typed
		slices.SortStableFunc(partial, func(a, b string) int { return len(path.Base(a)) - len(path.Base(b)) })
	}
	var begun []string
	cityFound := len(exact) > 0
	for line := range strings.Lines(places) {
		switch place, zones, _ := strings.Cut(line, ":"); {
		case foldZone(place) == typed && !cityFound:
			exact = strings.Fields(zones)
		case typed != "" && strings.HasPrefix(foldZone(place), typed):
			begun = append(begun, strings.Fields(zones)...)
		}
	}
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
	exact, partial := matchZones(typed)
	var choices []discord.Choice
	for _, name := range slices.Concat(exact, partial) {
		if zone, err := time.LoadLocation(name); err == nil {
			choices = append(choices, discord.Choice{Name: r.Words.Say("setup.zone", "Zone", name, "Time", r.Now().In(zone)), Value: name})
		}
		if len(choices) == discord.MaxChoices {
			break
		}
	}
	return choices
}

// parseZone takes an IANA name in any case, or a city or place that has one zone.
func parseZone(typed string) (*time.Location, error) {
	name := strings.TrimSpace(typed)
	exact, partial := matchZones(name)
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
