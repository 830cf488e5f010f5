// Package tour is for tests: it takes a player through every screen of the bot, in whatever language, by the verbs of the controls.
package tour

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A Tour needs a server with day 1 posted. Its names must have no Latin letters, which would pass for untranslated text.
type Tour struct {
	T                *testing.T
	Discord          *ld.Server
	Daily, Sandbox   *ld.Channel
	Guide, Friend    *ld.Member // The guide is an admin.
	Champion         *ld.Role
	Name             string // It names the sets, the puzzles and their authors.
	Now              func() time.Time
	NextDay, Evening func()
	// Seen gets every message, form and list of suggestions, as it appears.
	Seen func(ld.Reply)
}

// A screen is a reply that the guide has got.
type screen struct {
	ld.Reply
	tour *Tour
}

func (t *Tour) see(in *ld.Interaction) screen {
	t.T.Helper()
	reply := discordtest.Reply(t.T, in)
	t.Seen(reply)
	return screen{reply, t}
}

func (t *Tour) slash(command string, args ...ld.Arg) screen {
	t.T.Helper()
	return t.see(t.Guide.Slash(t.Daily, command, args...))
}

func (t *Tour) admin(command string, args ...ld.Arg) screen {
	t.T.Helper()
	return t.slash("drive-admin "+command, args...)
}

func (t *Tour) solve(moves string) screen {
	t.T.Helper()
	return t.slash("solve", ld.Text("moves", moves))
}

func (t *Tour) friendSolves(moves string) {
	t.T.Helper()
	discordtest.Reply(t.T, t.Friend.Slash(t.Daily, "solve", ld.Text("moves", moves)))
}

// control finds the first control whose id starts with a verb.
func (s screen) control(verb string) ld.Component {
	s.tour.T.Helper()
	for _, c := range s.Controls() {
		if c.CustomID == verb || strings.HasPrefix(c.CustomID, verb+":") {
			return c
		}
	}
	s.tour.T.Fatalf("no control has the verb %s under:\n%s", verb, s.Text())
	return ld.Component{}
}

// tap uses one control after another, and of a menu its last choice.
func (s screen) tap(verbs ...string) screen {
	s.tour.T.Helper()
	for _, verb := range verbs {
		if c := s.control(verb); len(c.Options) > 0 {
			s = s.tour.see(s.tour.Guide.Select(s.ID, c.CustomID, c.Options[len(c.Options)-1].Value))
		} else {
			s = s.tour.see(s.tour.Guide.Click(s.ID, c.CustomID))
		}
	}
	return s
}

// fill takes the form's inputs as names and values in turn.
func (s screen) fill(typed ...string) screen {
	s.tour.T.Helper()
	values := map[string]string{}
	for i := 0; i < len(typed); i += 2 {
		values[typed[i]] = typed[i+1]
	}
	return s.tour.see(s.tour.Guide.Submit(s.Form, values))
}

// post waits for the message that ends with a marker.
func (t *Tour) post(in *ld.Channel, marker string) screen {
	t.T.Helper()
	s := screen{tour: t}
	discordtest.Eventually(t.T, marker, func() bool {
		for _, m := range in.Posts() {
			if strings.HasSuffix(m.Content, "Clonedrive · "+marker) {
				s.Message = m
			}
		}
		return s.ID != 0
	})
	t.Seen(s.Reply)
	return s
}

// openDay opens a day, and returns the recap before it and its post.
func (t *Tour) openDay(day int) (recap, post screen) {
	t.T.Helper()
	t.NextDay()
	return t.post(t.Daily, fmt.Sprint("recap of day ", day-1)), t.post(t.Daily, fmt.Sprint("day ", day))
}
