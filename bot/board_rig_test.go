package bot

import (
	"fmt"
	"slices"
	"strings"

	"clonedrive/bot/internal/board"
	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

func (a answer) withVerb(verb view.Verb) (ld.Component, bool) {
	for _, c := range a.Controls() {
		if v, _ := view.ParseID(strings.TrimPrefix(c.CustomID, ".")); v == verb { // Outside a server an id has a mark.
			return c, true
		}
	}
	return ld.Component{}, false
}

// use taps the button with a verb, whatever its label is just now.
func (a answer) use(verb view.Verb) answer {
	a.player.club.t.Helper()
	c, ok := a.withVerb(verb)
	if !ok {
		a.player.club.t.Fatalf("no control has the verb %s under:\n%s", verb, a.Text())
	}
	return a.player.tap(a.Message, c.CustomID)
}

// carryOn taps the way that the leader is going, and block the other way.
func (a answer) carryOn() answer { a.player.club.t.Helper(); return a.use(view.Carry) }
func (a answer) block() answer   { a.player.club.t.Helper(); return a.use(view.Turn) }

// follow taps a puzzle's par out on a fresh board, and submits it unless it is a lesson's.
func follow(a answer, p puzzles.Puzzle) answer {
	a.player.club.t.Helper()
	b := board.New(p.Drive)
	for _, act := range board.Acts(engine.Replay(p.Drive, p.Solution)) {
		for !b.CarryOn().Game().Over() && b.CarryOn().Game().Played() < act.Round {
			a, b = a.carryOn(), b.CarryOn()
		}
		waits := act.Round - 1 - b.Game().Played()
		menu, _ := a.withVerb(map[engine.Action]view.Verb{engine.Block: view.TurnAt, engine.Elevator: view.BuildAt}[act.Action])
		if !slices.ContainsFunc(menu.Options, func(o ld.SelectOption) bool { return o.Value == fmt.Sprint(waits) }) {
			a.player.club.t.Fatalf("no menu offers %v of %v under:\n%s", act, p.Solution, a.Text())
		}
		a, b = a.player.wait(a.player.Select(a.ID, menu.CustomID, fmt.Sprint(waits))), b.Act(waits, act.Action)
	}
	for ; !b.Game().Over(); b = b.CarryOn() {
		a = a.carryOn()
	}
	if a.shows("Submit") {
		return a.tap("Submit")
	}
	return a
}

// id is that of a control, which on a board may be under More.
func (a answer) id(label string) string {
	a.player.club.t.Helper()
	if _, isBoard := a.withVerb(view.More); isBoard && !a.shows(label) {
		a = a.use(view.More)
		defer a.use(view.Return)
	}
	control, ok := a.Control(label)
	if !ok {
		a.player.club.t.Fatalf("no control is called %s under:\n%s", label, a.Text())
	}
	return control.CustomID
}
