package puzzles

import (
	"slices"
	"strings"
	"testing"
)

func TestEachWarningNamesItsFault(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rows   string
		spares int
		want   []string
	}{
		{"......X....... ..^.......^..# #....^......^. ...^...S..^...", 0, []string{"it is won with no action; move"}},
		{"............D..X ..^......^...... .K...^.......^.. ...^....S...^...", 1, []string{"par does not use the key, and no near miss does; put"}},
		{".X...#....+..... ...^...^......^. .O....^....^.... ....^.....^..... ..^....S.....^..", 1,
			[]string{"par does not use the walls, and no near miss", "par does not use the portal, and no near miss does; bring"}},
		{"X..D......... .....^....^.. ..^.....^..K. ....^.S....^.", 1, []string{"par does not use the key, but a near miss does, 7 slower, so it is a decoy"}},
		{"............D..X .........^...... ^K...^.......... ...^.^..S...^...", 1, nil},
		{"X...v... #..D^^.. .#.SK...", 1, []string{"par does not", "par does not", "par cannot be tapped out"}},
		// The key lies on par's way, and opens nothing that par needs.
		{"D...X....... ........^... ..^..S.K^...", 0, []string{"the obvious rule", "par does not use the key"}},
	} {
		p := mustLoad(t, "[[puzzle]]\nclones = 7\nspare_elevators = "+string(rune('0'+c.spares))+"\nmap = '''\n"+strings.ReplaceAll(c.rows, " ", "\n")+"'''").Puzzles[0]
		if !slices.EqualFunc(p.Warnings, c.want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", c.rows, p.Warnings, c.want)
		}
	}
}

func TestStoryKeysHaveLimitsAndPlaces(t *testing.T) {
	t.Parallel()
	const drive = "clones = 1\nmap = 'S.X'\n"
	set := mustLoad(t, "epilogue = 'All *thawed*.'\n[[puzzle]]\nending = \"\"\"The door\nopens.\"\"\"\n"+drive)
	again := mustLoad(t, string(set.TOML()))
	if again.Epilogue != "All *thawed*." || again.Puzzles[0].Ending != "The door opens." || !strings.Contains(Report(set, nil), "only an event shows its epilogue") {
		t.Errorf("got %+v and %s", again, Report(set, nil))
	}
	for file, want := range map[string]string{
		"ending = 'x'\n[[puzzle]]\n":                                               "the set itself has an epilogue",
		"[[puzzle]]\nepilogue = 'x'\n":                                             "a puzzle has an ending",
		"[[puzzle]]\nending = '" + strings.Repeat("é", maxNote+1) + "'\n":          "200",
		"epilogue = '" + strings.Repeat("é", maxDescription+1) + "'\n[[puzzle]]\n": "500",
	} {
		if got := problemsOf(t, file+drive); len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}
