package session_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/puzzles"
)

func TestNoTypeThatIsHandedOutCanHoldAStoredPuzzle(t *testing.T) {
	seen := map[reflect.Type]bool{reflect.TypeFor[error](): true}
	var walk func(reflect.Type, string)
	walk = func(typ reflect.Type, path string) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		switch typ.Kind() {
		case reflect.Interface, reflect.Func, reflect.Chan:
			t.Errorf("%s is a %v, which could hold anything", path, typ)
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			walk(typ.Elem(), path)
		case reflect.Struct:
			if slices.Contains([]string{"clonedrive/storage", "clonedrive/puzzles"}, typ.PkgPath()) {
				t.Errorf("%s is the record %v", path, typ)
			}
			for field := range typ.Fields() {
				walk(field.Type, path+"."+field.Name)
			}
		}
	}
	service := reflect.TypeFor[*session.Service]()
	for method := range service.Methods() {
		for out := range method.Type.Outs() {
			walk(out, method.Name)
		}
	}
	if !seen[reflect.TypeFor[session.DayWin]()] {
		t.Error("the walk did not reach a board's fields")
	}
}

// secretsIn lists the places in some values, unexported fields included, that hold a puzzle's par or the end of its solution.
func secretsIn(p puzzles.Puzzle, values ...any) (found []string) {
	last := p.Solution[len(p.Solution)-1]
	var walk func(reflect.Value, string)
	walk = func(v reflect.Value, path string) {
		secret := false
		switch kind := v.Kind(); {
		case !v.IsValid():
		// A drive and a game are full of positions and counts, which may equal par by chance.
		case slices.Contains([]reflect.Type{reflect.TypeFor[engine.Drive](), reflect.TypeFor[engine.Game](), reflect.TypeFor[engine.Cell]()}, v.Type()):
		case v.Type() == reflect.TypeFor[engine.Move]():
			secret = fmt.Sprintf("%#v", v) == fmt.Sprintf("%#v", last)
		case v.Type() == reflect.TypeFor[engine.Run]() && v.CanInterface():
			run := v.Interface().(engine.Run)
			secret = run.Won() && run.Time() == p.Par
		case kind == reflect.Int:
			secret = int(v.Int()) == p.Par
		case kind == reflect.String:
			secret = strings.Contains(v.String(), last.String())
		case kind == reflect.Pointer || kind == reflect.Interface:
			walk(v.Elem(), path)
		case kind == reflect.Slice || kind == reflect.Array:
			for i := range v.Len() {
				walk(v.Index(i), path)
			}
		case kind == reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i), path+"."+v.Type().Field(i).Name)
			}
		}
		if secret {
			found = append(found, path)
		}
	}
	for _, value := range values {
		walk(reflect.ValueOf(value), fmt.Sprintf("%T", value))
	}
	return found
}

// answers collects what calls return, refusals included.
type answers []any

func (a *answers) add(value any, err error) { *a = append(*a, value, err) }

// playWithoutWinning does all that a player can on a board, short of a win and of asking for help.
func (r *rig) playWithoutWinning(c league.Caller, source session.Source, loss engine.Moves) (all answers) {
	all.add(r.Open(c, source))
	all.add(r.Decide(seat(c, source), session.Plan{Moves: loss}))
	all.add(r.Decide(seat(c, source), session.Plan{Moves: loss, Ended: true}))
	all.add(r.Submit(c, source, loss))
	all.add(r.SubmitTyped(c, source, "W"))
	all.add(r.SubmitUnsent(c, source))
	all.add(r.Look(seat(c, source)))
	return all
}

// askForHelp asks for everything that could tell of par, with a seat that claims to have been shown every hint.
func (r *rig) askForHelp(t *testing.T, c league.Caller, source session.Source) (all answers) {
	ctx, greedy := t.Context(), session.Seat{Caller: c, Source: source, Hints: 99}
	all.add(r.Look(greedy))
	all.add(r.Hint(greedy, nil))
	all.add(r.BuyHint(ctx, greedy, nil, 0))
	all.add(r.Review(ctx, greedy, movesOf(lostRoute)))
	all.add(r.ReviewOwn(ctx, greedy))
	all.add(r.Nudge(ctx, greedy))
	all.add(r.Crowd(ctx, greedy))
	all.add(r.Workbench(c, 0))
	all.add(r.Sabotage(ctx, c, 0, nil))
	all.add(r.Share(c, 1))
	all.add(r.Duels(c, nil))
	return all
}

func TestNoBoardTellsParBeforeAWin(t *testing.T) {
	r, p := newRig(t), standIn(0)
	must(r.Submit(bob, today, movesOf(parRoute)))
	sabotaged := must(r.Sabotage(t.Context(), bob, 1, sabotage.Cells{{Floor: 0, Pos: 6}, {Floor: 1, Pos: 6}, {Floor: 2, Pos: 3}})).Try
	r.nextDay()
	proposal := must(r.parts.Sandbox.Propose(bob, standIn(7)))
	must(r.parts.Sandbox.Playtest(ada, proposal.Number))
	for name, c := range map[string]struct {
		source session.Source
		puzzle puzzles.Puzzle
	}{
		"the open day": {today, p},
		"a closed day": {session.OnDay(1), p},
		"a lesson":     {session.Lesson(2), puzzles.Tutorial().Puzzles[1]},
		"practice":     {must(r.Deal(t.Context(), ada, 1)), p},
		"a playtest":   {session.Source{Origin: session.FromSandbox, Number: uint64(proposal.Number), Revision: 1}, p},
		"a sabotage":   {session.Source{Origin: session.FromSabotage, Number: 1}, puzzles.Puzzle{Par: sabotaged.Par, Solution: sabotaged.Moves}},
		"the ladder":   {must(r.Ladder(t.Context(), ada)).Source, p},
		"a duel":       {r.duel(t, ada, bob).Source(), p},
	} {
		if _, err := r.Look(seat(ada, c.source)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		equal(t, name, secretsIn(c.puzzle, r.playWithoutWinning(ada, c.source, movesOf(lostRoute))...), nil)
	}
}

func TestNoHelpTellsTheOpenDaysParBeforeAWin(t *testing.T) {
	r, p := newRig(t), standIn(0)
	must(r.Submit(bob, today, movesOf(parRoute)))
	r.play(ada, today, lostRoute)
	all := r.askForHelp(t, ada, today)
	all.add(r.BuyHint(t.Context(), seat(ada, today), nil, 0))
	all = append(all, r.play(ada, today, slowRoute))
	equal(t, "secrets", secretsIn(p, all...), nil)

	// A win tells par and nothing of the solution, which shows too that the walk finds what is there.
	won := must(r.Submit(ada, today, movesOf(slowRoute)))
	equal(t, "after a win", secretsIn(p, won), []string{"session.Outcome.Board.Best.Par", "session.Outcome.Par.Par"})
	r.nextDay()
	shown := secretsIn(p, must(r.Look(session.Seat{Caller: ada, Source: session.OnDay(1), Hints: 99})))
	equal(t, "after the close", slices.Contains(shown, "session.Board.Hints.Moves"), true)
}

func TestNothingTellsParWhileAContestIsSealed(t *testing.T) {
	r, p := newRig(t), standIn(0)
	var all answers
	all.add(r.Ladder(t.Context(), ada))
	rated := must(r.Ladder(t.Context(), ada)).Source
	all = append(all, r.play(ada, rated, slowRoute))
	all = append(all, r.askForHelp(t, ada, rated)...)

	// Bob wins at par, which Ada may not learn before she has played.
	d := r.duel(t, ada, bob)
	must(r.Submit(bob, d.Source(), movesOf(parRoute)))
	all.add(r.BeginDuel(ada, d.Order))
	all.add(r.DeclineDuel(ada, d.Order))
	all = append(all, r.askForHelp(t, ada, d.Source())...)

	// Ada wins first, and may not learn how well before her rival has played.
	d = r.duel(t, ada, admin)
	all.add(r.Submit(ada, d.Source(), movesOf(slowRoute)))
	all.add(r.Submit(ada, d.Source(), movesOf(slowRoute+" W")))
	all.add(r.GiveUp(ada, d.Source()))
	all = append(all, r.askForHelp(t, ada, d.Source())...)
	equal(t, "secrets", secretsIn(p, all...), nil)

	over := must(r.GiveUp(admin, d.Source()))
	equal(t, "once it is over", secretsIn(p, over), []string{"session.Finish.Duel.Result.Par"})
}

func TestADuelsDriveIsHiddenUntilItsPlayerBegins(t *testing.T) {
	r := newRig(t)
	d := must(r.Challenge(t.Context(), ada, bob.Player, 1, 21))
	equal(t, "floors for the challenger", d.Drive.Floors, 0)
	equal(t, "floors once she has begun", must(r.BeginDuel(ada, d.Order)).Drive.Floors, 5)
	equal(t, "floors for her rival", must(r.Duels(bob, nil)).Open[0].Drive.Floors, 0)
	refused(t, errOf(r.Open(bob, d.Source())), "duel_not_begun")
}
