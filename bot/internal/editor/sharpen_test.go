package editor

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"
)

// sharpened returns each line of the answer to a search.
func (b *tab) sharpened(ctx context.Context, r request) (lines []answer) {
	b.t.Helper()
	for line := range strings.Lines(b.send(b.request("sharpen", r).WithContext(ctx)).Body.String()) {
		var a answer
		must(b.t, json.Unmarshal([]byte(line), &a))
		lines = append(lines, a)
	}
	return lines
}

func TestASearchTellsItsProgressAndKeepsThePins(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	lines := b.sharpened(t.Context(), request{Puzzle: keys{"clones": "6", "map": "..X.....\n.^....^.\n..^.S.^."}, Pins: []string{"0:2", "0:3"}, Kinds: []string{"wall"}})
	last := lines[len(lines)-1]
	if lines[0].Progress <= 0 || last.Progress != 0 || len(last.Offers) == 0 {
		t.Fatalf("got %+v", lines)
	}
	for _, o := range last.Offers {
		grid := o.Puzzle["map"]
		if bottom := strings.Split(grid, "\n")[2]; bottom[2:4] != "^." || !strings.Contains(grid, "#") || len(o.Changed) == 0 {
			t.Errorf("a pin is lost, or there is no wall, or no cell is framed, in:\n%s", grid)
		}
	}
}

func TestASearchThatRunsOutOfTimeSaysThatItFoundNone(t *testing.T) {
	t.Parallel()
	late, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	lines := editing(t, plainSet).sharpened(late, request{Puzzle: blank()})
	if last := lines[len(lines)-1]; last.Offers == nil || len(last.Offers) > 0 || last.Progress != 0 || last.Sheet != nil {
		t.Errorf("got %+v", last)
	}
}

func TestSharpenSaysWhyItDoesNotSearch(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	for want, puzzle := range map[string]keys{
		"2 to 9 floors":         {"clones": "6", "map": "X..S...."},
		"or pin less":           {"clones": "6", "map": "X..^....\n...S.^.."},
		"First mend the error.": {"clones": "many", "map": "X.......\n...S.^.."},
	} {
		if got := b.ask("sharpen", request{Puzzle: puzzle}).Note; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
