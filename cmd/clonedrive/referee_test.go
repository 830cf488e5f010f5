package main

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	for _, c := range []struct {
		line    string
		windows bool
		want    []string
		refusal string
	}{
		{line: `python3 'my bot.py' a\ b $HOME`, want: []string{"python3", "my bot.py", "a b", "$HOME"}},
		{line: `sh -c "a | b"`, want: []string{"sh", "-c", "a | b"}},
		{line: `.\new\bot.exe \\host\t`, windows: true, want: []string{`.\new\bot.exe`, `\\host\t`}},
		{line: `"C:\Program Files (x86)\py.exe" 'C:\bots\'`, windows: true, want: []string{`C:\Program Files (x86)\py.exe`, `C:\bots\`}},
		{line: `./bot 2> log`, refusal: "needs a shell"},
		{line: `make; ./bot`, refusal: "needs a shell"},
		{line: `python3 'bot.py`, refusal: "close every quote"},
		{line: " ", refusal: "is empty"},
	} {
		got, err := splitCommand(c.line, c.windows)
		if !slices.Equal(got, c.want) || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
