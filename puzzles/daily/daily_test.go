package daily

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine/enginetest"
	"clonedrive/puzzles/ideas"
)

// pins has the SHA-256 of the calendar's lines up to each number at which it has ended. Add to it, and never change it.
var pins = map[Number]string{
	731: "0cdecdac154ce0fe4893a17848db230b8482809e1273617c8bda9db6ac54850c",
}

func shipped(t *testing.T) []Drive {
	t.Helper()
	drives, err := Read(calendar)
	if err != nil {
		t.Fatal(err)
	}
	return drives
}

func TestShippedDrivesNeverChange(t *testing.T) {
	lines := strings.SplitAfter(strings.ReplaceAll(calendar, "\r", ""), "\n")
	digest := func(last Number) string {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines[:min(last, Last())], ""))))
	}
	for last, want := range pins {
		if digest(last) != want {
			t.Errorf("the drives up to %v have changed; the calendar may only be appended to", last)
		}
	}
	if Last() < 731 {
		t.Errorf("the calendar ends at %v, short of its first two years", Last())
	}
	if pins[Last()] == "" {
		t.Errorf("pin the new drives by adding to pins:\n\t%d: %q,", Last(), digest(Last()))
	}
}

func TestNumbersAndDates(t *testing.T) {
	for text, want := range map[string]Number{
		"2026-12-28T00:00:00Z":      1,
		"2026-12-28T23:59:59-12:00": 1,
		"2026-12-29T00:00:00+14:00": 2,
		"2026-12-27T12:00:00Z":      0,
		"2025-12-28T12:00:00Z":      -364,
		"2027-07-29T08:00:00+02:00": 214,
		"2028-12-27T00:00:00Z":      731,
		"2426-12-28T00:00:00Z":      146_098,
	} {
		at, err := time.Parse(time.RFC3339, text)
		if err != nil {
			t.Fatal(err)
		}
		if got := On(at); got != want || got.Date().Format(time.RFC3339) != text[:10]+"T00:00:00Z" {
			t.Errorf("%s: got %v, whose date is %v; want %v", text, got, got.Date(), want)
		}
	}
}

func TestShipped(t *testing.T) {
	drives := shipped(t)
	for _, n := range []Number{1, 7, Last()} {
		if got, ok := Shipped(n); !ok || !cmp.Equal(got, drives[n-1]) || !strings.Contains(strings.ReplaceAll(calendar, "\r", ""), got.Line()) {
			t.Errorf("%v: got %+v, %v", n, got, ok)
		}
	}
	for _, n := range []Number{-1, 0, Last() + 1} {
		if _, ok := Shipped(n); ok {
			t.Errorf("%v is shipped", n)
		}
	}
}

func TestReadRefusesADamagedCalendar(t *testing.T) {
	drives := shipped(t)
	first, second := drives[0].Line(), drives[1].Line()
	for text, want := range map[string]string{
		first + second[:40]:                      "line 2: ",
		first + strings.TrimSuffix(second, "\n"): "is not a whole drive",
		first + first:                            "line 2 holds #1",
		strings.Replace(first, ".", "?", 1):      "is no piece",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if got, err := Read(strings.ReplaceAll(first+second, "\n", "\r\n")); err != nil || !cmp.Equal(got, drives[:2]) {
		t.Errorf("with Windows line ends: got %v, %v", got, err)
	}
}

func TestADateOutsideTheCalendarHasOneDrive(t *testing.T) {
	t.Parallel()
	for _, n := range []Number{-5, 7004} {
		d, err := Generate(n, t.Context().Err)
		if again, _ := Generate(n, t.Context().Err); err != nil || d.Number != n || !cmp.Equal(d, again) {
			t.Fatalf("got %+v and then %+v, %v", d, again, err)
		}
		cheapPromises(d).check(t, d)
		costlyPromises(t, d).check(t, d)
	}
	stop := errors.New("stop")
	if _, err := Generate(0, func() error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v, want the pause's error", err)
	}
}

func TestMiningDependsOnNeitherCoresNorStops(t *testing.T) {
	mine := func(drives []Drive, last Number, cores int) []Drive {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		err := Mine(t.Context(), drives, last, func(d Drive) error {
			drives = append(drives, d)
			return nil
		})
		if err != nil || len(drives) != int(last) {
			t.Fatalf("got %d drives, %v; want %d", len(drives), err, last)
		}
		return drives
	}
	atOnce, resumed := mine(shipped(t)[:7], 10, 4), mine(mine(shipped(t)[:7], 9, 1), 10, 1)
	if diff := cmp.Diff(atOnce, resumed); diff != "" {
		t.Error(diff)
	}
	for _, d := range atOnce[7:] {
		cheapPromises(d).check(t, d)
	}
}

func TestMiningStops(t *testing.T) {
	t.Parallel()
	full := errors.New("disk full")
	if err := Mine(t.Context(), nil, 1000, func(Drive) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Mine(ctx, nil, 1000, func(Drive) error { return full }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func TestAnIdeaHasItsShareOfDays(t *testing.T) {
	h := make(history, 99)
	for i := range 39 {
		h[i].Ideas = []ideas.Idea{ideas.FreeTurn}
	}
	for i := range 15 {
		h[40+i].Ideas = []ideas.Idea{ideas.Crossing}
	}
	pair := []ideas.Idea{ideas.BackDoor, ideas.GoingDown}
	h[len(h)-15].Ideas = pair
	if allows := h.allowed(); !allows(h[0].Ideas) || allows(h[40].Ideas) || !allows(pair) {
		t.Error("want day 100 to allow a 40th free turn and a pair from 15 days before, but no 16th crossing")
	}
	h[39].Ideas, h[len(h)-14].Ideas = h[0].Ideas, pair
	if allows := h.allowed(); allows(h[0].Ideas) || allows(pair) {
		t.Error("want it to allow no 41st free turn, and no pair from 14 days before")
	}
}

func TestNearCopiesAreAlike(t *testing.T) {
	original := enginetest.Drawn("X....... ..^..#.. .S..^.^.", 6, 1)
	for rows, want := range map[string]bool{
		".X....... ...^..#.. ..S..^.^.": true,
		".......X ..#..^.. ^..^..S.":    true,
		"X....... ....^..# ^S.^....":    false,
	} {
		if got := alike(original, enginetest.Drawn(rows, 6, 1)); got != want {
			t.Errorf("%s: got %v", rows, got)
		}
	}
}
