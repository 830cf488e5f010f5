package puzzles

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-playground/locales"
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/en"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/ja"
	"github.com/go-playground/locales/pt_BR"
	"github.com/go-playground/locales/ru"
)

const datedPuzzle = "[[puzzle]]\nclones = 5\nmap = \".X..S.\"\n"

func TestDatesAreReadAsPeopleWriteThem(t *testing.T) {
	for _, typed := range []string{
		`2027-04-26`, `"2027-04-26"`, `“2027-04-26”`, `2027-4-26`, `2027/04/26 # a Monday`, `"2027.4.26"`, `20270426`, `2027-04-26T00:00:00`, `"2027-04-26 00:00:00"`,
		`"26/04/2027"`, `26.04.2027`, `"4/26/2027"`, `"26 April 2027"`, `April 26, 2027`, `"Apr 26th 2027"`, `"Monday, the 26th of April 2027"`, `"26-Apr-2027"`,
		`"2027年4月26日"`, `"２０２７－０４－２６"`, `"٢٠٢٧/٠٤/٢٦"`, `"4/26/2027 12:00:00 AM"`, "4/26/2027, 12:00\u202fa.\u00a0m.", `26.04.2027 00:00 Uhr`,
		`"Mo., 26. Apr. 2027"`, `"Montag, den 26. April 2027"`, `"lunes, 26 de abril de 2027"`, `"lun. 26 avr. 2027"`, `"segunda-feira, 26 de abril de 2027"`,
		`26 апреля 2027 г.`, `"понедельник, 26 апрель 2027 года"`, `"26.04.2027 г."`, `"2027年4月26日(月)"`, `"2027年4月26日月曜日"`,
	} {
		set, err := Read("set", []byte("start = "+typed+"\n"+datedPuzzle+datedPuzzle))
		if err != nil || set.Start.Format(time.DateOnly) != "2027-04-26" || set.Puzzles[1].Date.Format(time.DateOnly) != "2027-04-27" {
			t.Errorf("%s: got %v, %v", typed, set.Start, err)
		}
	}
}

func TestBadDatesAndLongStoriesAreRefusedWithTheirLines(t *testing.T) {
	for file, want := range map[string]string{
		`start = "04/05/2027"`:                                     `line 1: the start "04/05/2027" could be 4 May or 5 April`,
		`start = 04.05.2027`:                                       "could be 4 May or 5 April",
		`start = "26 April"`:                                       "lacks a year of four digits",
		`start = "26/04/27"`:                                       "lacks a year of four digits",
		`start = "2027-02-30"`:                                     "is in no calendar",
		`start = 2027-26-04`:                                       "is in no calendar",
		`start = "Friday 26 April 2027"`:                           "is a Monday",
		`start = 2027-04-26T18:00:00Z`:                             "has a time of day",
		`start = "4/26/2027 12:00:00 PM"`:                          "has a time of day",
		`start = "4/26/2027 12:00"`:                                "has a time of day",
		`start = "26 jui 2027"`:                                    "is not a date",
		`start = "mardi 26 avril 2027"`:                            "is a Monday",
		`start = "next week"`:                                      "is not a date",
		`start = true`:                                             "is not a date",
		`date = 2027-04-26`:                                        "the set itself has a start",
		`description = "` + strings.Repeat("é", 501) + `"`:         "line 1: the description has 501 characters, and the most is 500",
		datedPuzzle + `note = "` + strings.Repeat("a", 201) + `"`:  "line 4: the note has 201 characters, and the most is 200",
		"start = 2027-04-26\n" + datedPuzzle + "date = 2027-04-25": "line 5: its date, 2027-04-25, is before the event's start on line 1",
		"start = 2027-04-26\n" + datedPuzzle + datedPuzzle + "date = 2027-04-26": "line 8: its date, 2027-04-26, is also that of puzzle 1",
	} {
		if _, err := Read("set", []byte(file+"\n"+datedPuzzle)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want only %q", file, err, want)
		}
	}
}

func TestAnEventIsWrittenAsItWasRead(t *testing.T) {
	file := "start = 2027-04-26\ndescription = \"\"\"\nA \\\"feast\\\",\nin two lines\n\"\"\"\n" + datedPuzzle + "note = '**Go**'\n" + datedPuzzle + "date = 2027-05-01\n" + datedPuzzle
	story := func(data []byte) (told []string) {
		set, err := Read("set", data)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range set.Puzzles {
			told = append(told, p.Date.Format(time.DateOnly)+p.Note)
		}
		return append(told, set.Description)
	}
	set, _ := Read("set", []byte(file))
	want := []string{"2027-04-26**Go**", "2027-05-01", "2027-05-02", `A "feast", in two lines`}
	for _, data := range [][]byte{[]byte(file), set.TOML()} {
		if got := story(data); !reflect.DeepEqual(got, want) {
			t.Errorf("got %q from:\n%s", got, data)
		}
	}
}

func TestEveryLanguageReadsItsOwnDates(t *testing.T) {
	for _, l := range []locales.Translator{en.New(), de.New(), es.New(), fr.New(), pt_BR.New(), ru.New(), ja.New()} {
		for want := time.Date(2031, time.January, 1, 0, 0, 0, 0, time.UTC); want.Year() == 2031; want = want.AddDate(0, 0, 1) {
			short := fmt.Sprint(l.WeekdayAbbreviated(want.Weekday()), " ", want.Day(), " ", l.MonthAbbreviated(want.Month()), " 2031")
			forms := []string{l.FmtDateFull(want), l.FmtDateLong(want), strings.ToUpper(l.FmtDateLong(want))}
			if l.Locale() != "ja" {
				forms = append(forms, short)
			}
			for _, typed := range forms {
				if got, err := readDate(typed); err != nil || !got.Equal(want) {
					t.Fatalf("%s: %q gives %v, %v", l.Locale(), typed, got, err)
				}
			}
		}
	}
	for typed, want := range map[string]string{"1er aout 2031": "2031-08-01", "1º de março de 2031": "2031-03-01", "9 май 2031": "2031-05-09", "8 март 2031": "2031-03-08"} {
		if got, err := readDate(typed); err != nil || got.Format(time.DateOnly) != want {
			t.Errorf("%q gives %v, %v; want %s", typed, got, err, want)
		}
	}
}
