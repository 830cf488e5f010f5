package admin

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

var winter = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

func TestTimesAsAdminsTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"12:00": {"noon", "midi", "полдень", "正午", "12 noon", "12:00 noon", "Midday", "12pm", "12", "1200"},
		"00:00": {"midnight", "12am", "12 A.M.", "0:00", "24:00", "0"},
		"18:00": {"6 p.m.", "6PM", "6p", "18h", "18 Uhr", "18:00:00", "6 o’clock pm", "18時", "午後6時", "à 18 heures", "um 18 Uhr", "a las 18:00", "às 18 horas", "в 18 ч.", "at 6pm"},
		"09:30": {"930", "0930", "9-30", "9.30", "9h30", "午前9時30分", "9時半", "9:30 a.m.", "９：３０", "٩:٣٠", "930am"},
		"":      {"25:00", "9:60", "24:30", "13am", "0pm", "9:5", "", "evening", "afternoon", "9:30 CET", "12345"},
	} {
		for _, typed := range forms {
			got := ""
			if minutes, err := parsePostTime(typed); err == nil {
				got = fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
			}
			if got != want {
				t.Errorf("%q gives %q, want %q", typed, got, want)
			}
		}
	}
}

func TestZonesAsAdminsTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"europe/paris": "Europe/Paris", "new  york": "America/New_York", "utc": "UTC", "Mumbai": "Asia/Kolkata", "india": "Asia/Kolkata",
		"Germany": "Europe/Berlin", "EST": "America/New_York", "Singapore": "Asia/Singapore",
		"Istanbul": "Asia/Istanbul", "Buenos Aires": "America/Argentina/Buenos_Aires", "Paris, France": "Europe/Paris", "NYC": "America/New_York",
		"Eastern Time": "America/New_York", "Central European Summer Time": "Europe/Berlin", "München": "Europe/Berlin", "Москва": "Europe/Moscow",
		"Zürich": "Europe/Zurich", "São Paulo": "America/Sao_Paulo", "Sa\u0303o paulo": "America/Sao_Paulo", "St. John’s": "America/St_Johns",
		"Port-au-Prince": "America/Port-au-Prince", "Europe / Paris": "Europe/Paris", "cet": "Europe/Berlin", "gmt": "UTC",
		"GMT+2": "Etc/GMT-2", "utc − 05:00": "Etc/GMT+5", "+0100": "Etc/GMT-1", "UTC+0": "Etc/GMT+0", "Etc/GMT+2": "Etc/GMT+2",
		"Asia/Tokyo · now 18:00": "Asia/Tokyo", "UTC+2 · now 11:00": "Etc/GMT-2", "IST": "", "UTC+5:30": "", "GMT+99": "",
		"Türkiye": "Europe/Istanbul", "turkey": "Europe/Istanbul", "Czechia": "Europe/Prague", "Česko": "Europe/Prague", "日本": "Asia/Tokyo", "Deutschland": "Europe/Berlin",
		"Allemagne": "Europe/Berlin", "Україна": "Europe/Kyiv", "대한민국": "Asia/Seoul", "مصر": "Africa/Cairo", "Ísland": "Atlantic/Reykjavik", "Eswatini": "Africa/Mbabane",
		"Trinidad and Tobago": "America/Port_of_Spain", "North Macedonia": "Europe/Skopje", "Россия": "", "USA": "", "MST": "", "Local": "", "": "", "Atlantis": "", "../etc": "",
	} {
		got := ""
		if zone, err := parseZone(typed, winter); err == nil {
			got = zone.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
	for typed, want := range map[string]string{"par": "Europe/Paris", "san fr": "America/Los_Angeles", "zür": "Europe/Zurich", "UTC+5:45": "Asia/Kathmandu"} {
		if _, partial := matchZones(typed, winter); len(partial) == 0 || partial[0] != want {
			t.Errorf("%q suggests %q, want %s first", typed, partial, want)
		}
	}
}

func TestACountryOfManyZonesSuggestsThem(t *testing.T) {
	for typed, want := range map[string]string{"Россия": "Europe/Moscow", "Brasil": "America/Sao_Paulo", "États-Unis": "America/Chicago", "Росс": "Europe/Moscow"} {
		if exact, partial := matchZones(typed, winter); !slices.Contains(append(exact, partial...), want) {
			t.Errorf("%q suggests %q and %q, want %s among them", typed, exact, partial, want)
		}
	}
}

func TestEveryPlaceHasAZone(t *testing.T) {
	for _, p := range places() {
		for _, name := range p.zones {
			if _, err := time.LoadLocation(name); err != nil {
				t.Error(err)
			}
		}
	}
}
