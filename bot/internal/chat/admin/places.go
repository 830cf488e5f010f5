package admin

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"clonedrive/bot/words"
)

// countryZones has the zones of each country's code, after the tz database's zone.tab.
//
//go:embed countries.txt
var countryZones string

// otherPlaces has some large cities, abbreviations and names that the library lacks, each with its zones.
// An abbreviation stands for a city's zone, which unlike IANA's EST keeps summer time.
//
//go:embed places.txt
var otherPlaces string

// A place is a name, folded as by [foldZone], with the zones that it may mean.
type place struct {
	name  string
	zones []string
}

// places names every country in its own language and in each of Discord's. The English names come first.
var places = sync.OnceValue(func() []place {
	var english, foreign []place
	for line := range strings.Lines(otherPlaces) {
		name, zones, _ := strings.Cut(line, ":")
		english = append(english, place{foldZone(name), strings.Fields(zones)})
	}
	var namers []display.Namer
	for _, locale := range words.Locales() {
		namers = append(namers, display.Regions(language.Make(string(locale))))
	}
	for line := range strings.Lines(countryZones) {
		code, list, _ := strings.Cut(line, ":")
		region, zones := language.MustParseRegion(code), strings.Fields(list)
		own, _ := language.Make("und-" + code).Base()
		names := []string{foldZone(display.English.Regions().Name(region))}
		english = append(english, place{names[0], zones})
		for _, namer := range append(namers, display.Regions(language.Make(own.String()+"-"+code))) {
			if namer == nil {
				continue
			}
			if name := foldZone(namer.Name(region)); name != "" && !slices.Contains(names, name) {
				names, foreign = append(names, name), append(foreign, place{name, zones})
			}
		}
	}
	return append(english, foreign...)
})
