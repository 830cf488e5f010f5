package puzzles

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clonedrive/engine"
	"clonedrive/engine/render"
)

func inMap(rows string) string { return "[[puzzle]]\nmap = \"\"\"\n" + rows + "\n\"\"\"\n" }

func wantOnly(t *testing.T, text, want string) Problem {
	t.Helper()
	got := problemsOf(t, text)
	if len(got) != 1 || !strings.Contains(got[0].Message, want) {
		t.Errorf("want only %q; got\n%v\nfor\n%s", want, got, text)
	}
	return got[0]
}

func TestABoardOrRouteGetsOneError(t *testing.T) {
	d := sample.Puzzles[0].Drive
	drawings := []string{
		render.Progress(engine.Run{End: engine.Start(d)}),
		"1|..X...........|\n0|.....^...S>^..*",
		"0|X..S*",
		"0*<<SB.X|",
		"yours    par\n0|X.S>>* 0|X<B..|",
	}
	for _, text := range []string{"W", "B 0:6", "B 0:7", "E 0:7", "B 0:7 B 1:4", "B 1:9 E 1:2"} {
		moves, err := engine.ParseMoves(text, d)
		if err != nil {
			t.Fatal(err)
		}
		run := engine.Replay(d, moves)
		drawings = append(drawings, render.Route(run))
	}
	for _, drawing := range drawings {
		board := "### Day 3 · Stairs\n```\n" + drawing + "\n```\nYou have 4 clones · 1 spare elevator · 31 rounds"
		for _, text := range []string{drawing, board, inMap(drawing) + "clones = 5", inMap(board) + "clones = 5"} {
			wantOnly(t, text, playedAdvice)
		}
	}
	if p := wantOnly(t, inMap("..X..\n.^.@.")+"clones = 5", playedAdvice); p.Puzzle != 1 || p.Line != 4 {
		t.Errorf("got %v, want puzzle 1, line 4", p)
	}
}

func TestASlipIsNotTakenForARoute(t *testing.T) {
	for _, row := range []string{"X.S*", "0|X.*S|"} {
		wantOnly(t, inMap(row)+"clones = 5", "unknown glyph '*'")
	}
}

const sampleBudget = "5 clones · 1 spare elevator · 40 rounds"

var samplePost = "## Day 3 · Stairs\n-# by Ada\n```\n" + render.Map(sample.Puzzles[0].Drive) + "\n```\n**" + sampleBudget + `**
Closes <t:1893456000:f>
> Get a clone from ` + "`S` to `X`" + `; fewest rounds wins.
Tap **Play**, or /solve with floor:position, like B 0:5 E 1:2. Answers typed in the channel don't count.
🏁 Nobody has won yet.
-# Clonedrive · day 3`

func TestAPastedPostGetsOneErrorWithItsKeys(t *testing.T) {
	const keys = "clones = 5, then spare_elevators = 1, then rounds = 40"
	posted := render.Map(sample.Puzzles[0].Drive)
	for _, post := range []string{
		samplePost,
		replacing("## ", "", "-# ", "", "> ", "", "**", "", "`", "")(samplePost),
		replacing(" ", "\u00a0", "\n", "\r\n")(samplePost),
		posted + "\n" + sampleBudget + " · level 3",
		posted + "\n\n5 clones, 1 spare elevator, 40 rounds",
	} {
		for _, text := range []string{post, inMap(post), "[[puzzle]]\n" + post, sampleTOML + post, post + "\n" + sampleTOML} {
			wantOnly(t, text, keys)
		}
	}
	if p := wantOnly(t, inMap(sampleMap+sampleBudget)+"clones = 5", keys); p.Puzzle != 1 || p.Line != 6 {
		t.Errorf("got %v, want puzzle 1, line 6", p)
	}
	wantOnly(t, inMap(posted)+sampleBudget, keys)
	wantOnly(t, strings.Replace(samplePost, sampleBudget, "", 1), "a map but not its budget")
}

func TestTheAdviceOnAPostGivesItsPuzzle(t *testing.T) {
	_, advice, _ := strings.Cut(problemsOf(t, samplePost)[0].Message, "these lines: ")
	want := sample.Puzzles[0].Drive
	set, err := Read("", []byte(replacing(", then ", "\n", "only the map's rows", render.Map(want))(advice)))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, set.Puzzles[0].Drive); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAPostHidesNoOtherMistake(t *testing.T) {
	got := problemsOf(t, inMap(samplePost)+"titel = 'x'\nauthor = Ada\nrounds = 0")
	if len(got) != 4 {
		t.Errorf("want the post and three mistakes; got\n%v", got)
	}
}

func TestABudgetMayBeATitleOrAComment(t *testing.T) {
	for _, text := range []string{
		replacing("Zoë's way", sampleBudget)(sampleClassic),
		replacing("Zoë's way", sampleBudget)(sampleTOML),
		sampleTOML + "# " + sampleBudget,
	} {
		if _, err := Read("", []byte(text)); err != nil {
			t.Errorf("%v, for\n%s", err, text)
		}
	}
}
