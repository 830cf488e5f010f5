package main

import "testing"

func TestWrapBreaksProseButNotMaps(t *testing.T) {
	const drive = " 0|S.........X|\n   01234567890\n"
	const text = drive + "Won in 12 rounds. That is par!"
	if got, want := wrap(text, 10), drive+"Won in 12\nrounds.\nThat is\npar!"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := wrap(text, 0); got != text {
		t.Errorf("with no screen, got %q", got)
	}
}
