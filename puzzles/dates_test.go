package puzzles

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

const datedPuzzle = "[[puzzle]]\nclones = 5\nmap = \".X..S.\"\n"

func TestDatesAreReadAsPeopleWriteThem(t *testing.T) {
	for _, typed := range []string{
		`2027-04-26`, `"2027-04-26"`, `“2027-04-26”`, `2027-4-26`, `2027/04/26 # a Monday`, `"2027.4.26"`, `20270426`, `2027-04-26T00:00:00`, `"2027-04-26 00:00:00"`,
		`"26/04/2027"`, `26.04.2027`, `"4/26/2027"`, `"26 April 2027"`, `April 26, 2027`, `"Apr 26th 2027"`, `"Monday, the 26th of April 2027"`, `"26-Apr-2027"`,
		`"2027年4月26日"`, `"２０２７－０４－２６"`, `"٢٠٢٧/٠٤/٢٦"`,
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
