package league_test

import (
	"regexp"
	"testing"

	"clonedrive/bot/internal/session"
)

func TestAHintIsTheFirstMoveThatNoRunHasGotRight(t *testing.T) {
	t.Parallel()
	r := started(t)
	for i, c := range []struct {
		name   string
		played []string
		want   string // a pattern, where several moves are equal
	}{
		{"no run", nil, "E 0:10"},
		{"a loss", []string{"E 0:10"}, "E 0:10 E 1:10"},
		{"a good loss, and then worse ones", []string{"E 0:10 E 1:10", "B 0:20", "E 0:10 B 1:30"}, route(0)},
		{"an equal opening", []string{"B 0:10 E 0:8"}, `B 0:10 E 0:8 E 1:\d`},
		{"the opening of another par route", []string{"B 0:10", "B 0:30"}, `B 0:10 E 0:\d`},
		{"only wrong moves", []string{"B 0:20", "E 0:30"}, "E 0:10"},
		{"a par route and a move too many", []string{route(0) + " B 2:8"}, route(0)},
	} {
		player := member(10 + i)
		for _, moves := range c.played {
			r.play(player, moves)
		}
		r.restart()
		if got := must(r.hint(player, 1)).Hints.Moves.String(); !regexp.MustCompile("^" + c.want + "$").MatchString(got) {
			t.Errorf("after %s the hint is %s; want %s", c.name, got, c.want)
		}
	}
	r.win(ada, 12)
	equal(t, "a slower win", must(r.hint(ada, 1)).Hints.Moves.String(), route(0))
}

func TestNoFreeRefusalOfAHintTellsPar(t *testing.T) {
	t.Parallel()
	r := started(t)
	for i, over := range []int{0, 2} {
		c := member(10 + i)
		seat := session.Seat{Caller: c, Source: session.OnDay(0)}
		refused(t, errOf(r.Session.Hint(seat, movesOf(route(over)))), "Carry on to the exit")
		equal(t, "the button stays", r.play(c, route(over)).Hints.Offered, true)
		refused(t, errOf(r.Session.Hint(seat, nil)), "**Submit** it first")
		refused(t, errOf(r.Session.BuyHint(t.Context(), seat, nil, 0)), "**Submit** it first")
	}
}
