package admin

import (
	"strings"
	"testing"
	"time"
)

func TestZonesAsAdminsTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"europe/paris": "Europe/Paris", "new  york": "America/New_York", "utc": "UTC", "Mumbai": "Asia/Kolkata", "india": "Asia/Kolkata",
		"Germany": "Europe/Berlin", "EST": "America/New_York", "Singapore": "Asia/Singapore",
		"USA": "", "MST": "", "Local": "", "": "", "Atlantis": "", "../etc": "",
	} {
		got := ""
		if zone, err := parseZone(typed); err == nil {
			got = zone.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
	for typed, want := range map[string]string{"par": "Europe/Paris", "san fr": "America/Los_Angeles"} {
		if _, partial := matchZones(typed); len(partial) == 0 || partial[0] != want {
			t.Errorf("%q suggests %q, want %s first", typed, partial, want)
		}
	}
}

func TestEveryPlaceHasAZone(t *testing.T) {
	for line := range strings.Lines(places) {
		_, zones, _ := strings.Cut(line, ":")
		for name := range strings.FieldsSeq(zones) {
			if _, err := time.LoadLocation(name); err != nil {
				t.Error(err)
			}
		}
	}
}
