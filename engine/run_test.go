package engine_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
)

func TestLossIsBlamedOnWhatThePlayerCanFix(t *testing.T) {
	laser := func(round, number, floor, pos int, heading engine.Direction) engine.Loss {
		clone := engine.Clone{Cell: engine.Cell{Floor: floor, Pos: pos}, Heading: heading, Number: number}
		return engine.Loss{Cause: engine.Laser, Round: round, Clone: clone}
	}
	for _, c := range []struct {
		name, drive, moves string
		want               engine.Loss
	}{
		{"a win", example, "B 1:8 B 3:2", engine.Loss{}},
		{"the first of many lasers", "1 4 30 0 0 3 0 0 0 2 RIGHT", "W", laser(2, 1, 0, 3, engine.Right)},
		{"a move that did nothing does not count", "1 4 30 0 0 3 0 0 0 2 RIGHT", "WWB", laser(2, 1, 0, 3, engine.Right)},
		{"not a laser before the last move", "2 4 30 1 0 4 0 0 0 2 RIGHT", "WWWB", laser(9, 3, 0, 0, engine.Left)},
		{"a turn into the laser", "2 4 30 1 0 2 0 0 0 0 RIGHT", "WB", laser(4, 2, 0, 0, engine.Left)},
		{"the last clone blocked", "1 4 30 0 0 2 0 0 0 2 RIGHT", "WWWB", engine.Loss{Cause: engine.OutOfClones, Round: 4}},
		{"too slow", "1 9 3 0 8 2 0 0 0 0 RIGHT", "W", engine.Loss{Cause: engine.OutOfRounds, Round: 3}},
	} {
		if got := replay(t, drive(t, c.drive), c.moves).Loss; got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestUnusedMovesAreReported(t *testing.T) {
	for _, c := range []struct {
		drive, moves string
		want         []engine.Reason
	}{
		{example, "B 1:8 B 3:2 30W", nil},
		{example, "B B", []engine.Reason{engine.NoLeader}},
		{example, "B 2W B", []engine.Reason{engine.OnBlocker}},
		{example, "E", []engine.Reason{engine.NoSpare}},
		{example, "B 4:13 B 0:4", []engine.Reason{engine.NeverReached, engine.TooLate}},
		{"2 4 9 1 3 3 1 1 0 1 0 0 RIGHT", "E 0:1 E 1:1 B 1:3", []engine.Reason{engine.OnElevator, engine.OnTopFloor, engine.AlreadyWon}},
	} {
		var got []engine.Reason
		for _, u := range replay(t, drive(t, c.drive), c.moves).Unused {
			got = append(got, u.Reason)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.moves, diff)
		}
	}
}

func TestMovesArePrintedAsPlaces(t *testing.T) {
	for typed, want := range map[string]string{
		"6W B 10W B": "B 1:8 B 3:2",
		"E W":        "W",
		"W B 2W B":   "B 0:4 B 0:2",
	} {
		if got := replay(t, drive(t, example), typed).Moves().String(); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
	// The second leader is blocked on a cell that the first had passed.
	if got := replay(t, drive(t, "1 4 30 0 0 3 0 0 0 2 RIGHT"), "WWWB").Moves().String(); got != "3W B 0:2" {
		t.Errorf("got %s, want 3W B 0:2", got)
	}
}

func TestStepLeavesItsGameAlone(t *testing.T) {
	g := engine.Start(drive(t, example))
	g.Step(engine.Block)
	if leader, _ := g.Leader(); g.HasBlocker(leader.Cell) || leader.String() != "0 3 RIGHT" || g.Played() != 0 {
		t.Errorf("the game changed: leader %v after %d rounds", leader, g.Played())
	}
}

func TestInvalidDrivesAreRefused(t *testing.T) {
	for classic, want := range map[string]string{
		"16 4 9 0 3 1 0 0 0 0 RIGHT":    "floors must be from 1 to 15, not 16",
		"1 4 9 0 4 1 0 0 0 0 RIGHT":     "the exit at 0:4 is outside",
		"1 4 9 0 0 1 0 0 0 0 RIGHT":     "share the cell 0:0",
		"2 4 9 0 3 1 0 0 1 0 RIGHT":     "must stand on floor 0",
		"2 4 9 0 3 1 0 1 1 1 0 0 RIGHT": "on the top floor",
		"2 4 9 0 3 1 0 2 0 1 0 0 RIGHT": "not a drive",
		"":                              "not a drive",
	} {
		if err := new(engine.Drive).UnmarshalText([]byte(classic)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", classic, err, want)
		}
	}
}

func TestDriveTextRoundTrips(t *testing.T) {
	want := drive(t, example)
	text, err := want.MarshalText()
	if diff := cmp.Diff(want, drive(t, string(text))); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
