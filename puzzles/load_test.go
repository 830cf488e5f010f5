package puzzles

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"clonedrive/engine"
	"clonedrive/engine/enginetest"
)

const tiny = "[[puzzle]]\nclones = 2\nmap = 'X.S'\n"

func mustLoad(t *testing.T, text string) Set {
	t.Helper()
	set, err := Load(t.Context(), "set.toml", []byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestLimitsComeBeforeSolving(t *testing.T) {
	for want, text := range map[string]string{
		"over 1 MiB":   tiny + strings.Repeat(" ", MaxFileSize+1-len(tiny)),
		"1001 puzzles": strings.Repeat(tiny, MaxPuzzles+1),
	} {
		_, err := Load(t.Context(), "", []byte(text), Options{Progress: func(int, int) { t.Fatal("a puzzle was solved") }})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	full := strings.Repeat(tiny, MaxPuzzles)
	if set := mustLoad(t, full+strings.Repeat(" ", MaxFileSize-len(full))); len(set.Puzzles) != MaxPuzzles {
		t.Errorf("a file at both limits gave %d puzzles", len(set.Puzzles))
	}
}

func TestLoadReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls []string
	set, err := Load(ctx, "", []byte(strings.Repeat(tiny, 5)), Options{Progress: func(done, total int) {
		calls = append(calls, fmt.Sprint(done, "/", total))
		if done == 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || set.Puzzles != nil || !slices.Equal(calls, []string{"1/5", "2/5"}) {
		t.Errorf("got %v, %v after %v", set, err, calls)
	}
}

func TestOmittedRoundsHidePar(t *testing.T) {
	parsByLimit, slacks := map[int]map[int]bool{}, map[int]bool{}
	for gap := range 90 {
		text := fmt.Sprintf("[[puzzle]]\nclones = 2\nmap = 'X%sS'", strings.Repeat(".", gap))
		p := mustLoad(t, text).Puzzles[0]
		limit := p.Drive.Rounds
		if again := mustLoad(t, tiny+text).Puzzles[1].Drive.Rounds; again != limit || limit < p.Par+6 {
			t.Errorf("par %d gave %d rounds, then %d", p.Par, limit, again)
		}
		if run := engine.Replay(p.Drive, p.Solution); !run.Won() || len(run.Rounds) != p.Par {
			t.Errorf("%v does not win in %d", p.Solution, p.Par)
		}
		if parsByLimit[limit] == nil {
			parsByLimit[limit] = map[int]bool{}
		}
		parsByLimit[limit][p.Par], slacks[limit-p.Par] = true, true
	}
	if len(slacks) < 12 || len(parsByLimit) > 30 {
		t.Errorf("90 pars gave %d slacks and %d limits; want many slacks, and pars that share limits", len(slacks), len(parsByLimit))
	}
	if got := roundLimit(sample.Puzzles[0].Drive, engine.MaxRounds-1); got != engine.MaxRounds {
		t.Errorf("the limit for a par of 499 is %d", got)
	}
}

func TestAuthorFallsBackToTheSets(t *testing.T) {
	set := mustLoad(t, "author = 'Ada'\n"+tiny+tiny+"author = 'Bo'")
	if a, b := set.Puzzles[0].Author, set.Puzzles[1].Author; a != "Ada" || b != "Bo" || set.Name != "set" {
		t.Errorf("got %q and %q in %q", a, b, set.Name)
	}
}

func TestFingerprint(t *testing.T) {
	d := sample.Puzzles[0].Drive
	digest := Fingerprint(d)
	// Databases hold digests, so this one must never change.
	if got := hex.EncodeToString(digest[:]); got != "723b936ee5c45754c950f82c00bdcc9b" {
		t.Errorf("got %s", got)
	}
	same := d
	same.Rounds++
	same.Elevators = slices.Clone(d.Elevators)
	slices.Reverse(same.Elevators)
	if Fingerprint(same) != digest {
		t.Error("the round limit or the order of elevators changed the digest")
	}
	for i, change := range []func(*engine.Drive){
		func(d *engine.Drive) { d.Floors++ },
		func(d *engine.Drive) { d.Width++ },
		func(d *engine.Drive) { d.Clones++ },
		func(d *engine.Drive) { d.Spares++ },
		func(d *engine.Drive) { d.Generator.Pos++ },
		func(d *engine.Drive) { d.Exit.Floor-- },
		func(d *engine.Drive) { d.Elevators = d.Elevators[1:] },
	} {
		other := d
		change(&other)
		if Fingerprint(other) == digest {
			t.Errorf("change %d kept the digest", i)
		}
	}
}

func TestReportListsPuzzlesAndWarnings(t *testing.T) {
	wide := "[[puzzle]]\nclones = 1\nmap = 'S" + strings.Repeat(".", 25) + "X'\n"
	set := mustLoad(t, string(Template())+wide+wide)
	set.Puzzles[1].Proven = false
	set.Puzzles[1].Warnings = set.Puzzles[1].Check()
	want := []string{
		`"My first set": 4 puzzles, 6 warnings.`,
		`puzzle 1 "The far side", line 11: 3 floors, 14 wide, level 1`,
		`puzzle 2 "One spare"`, "  warning: par is unproven",
		"puzzle 3,", "  warning: it is won with no action", "  warning: too wide for a phone",
		"puzzle 4,", "  warning: it is won with no action", "  warning: too wide for a phone", "  warning: it repeats puzzle 3",
	}
	if got := Report(set, nil); !slices.EqualFunc(strings.Split(got, "\n"), want, strings.HasPrefix) {
		t.Errorf("got\n%s", got)
	}
}

func TestTOMLLoadsBackTheSame(t *testing.T) {
	pieces := []string{`"`, `"""`, "'''", `\`, `\n`, "“", "”", "```", "#", " = ", "[[puzzle]]", "@everyone", "é", "👩‍🚀", "a", "0 1 RIGHT"}
	random := rand.New(rand.NewPCG(1, 2))
	hostile := func() string {
		var s strings.Builder
		for range 1 + random.IntN(6) {
			s.WriteString(pieces[random.IntN(len(pieces))])
		}
		return "." + strings.TrimSpace(s.String())
	}
	want := mustLoad(t, string(Template()))
	for range 200 {
		want.Name, want.Author = hostile(), hostile()
		want.Puzzles[0].Title, want.Puzzles[0].Author = hostile()[1:]+".", hostile()
		want.Puzzles[1].Title, want.Puzzles[1].Author = "", want.Author
		if diff := cmp.Diff(want, mustLoad(t, string(want.TOML())), exceptLines); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
		var strict struct{ Name string }
		if err := toml.Unmarshal(want.TOML(), &strict); err != nil || strict.Name != want.Name {
			t.Fatalf("a strict reader got %q, %v; want %q", strict.Name, err, want.Name)
		}
	}
	want.Name = "two\nlines\x1b"
	if got := mustLoad(t, string(want.TOML())).Name; got != "two lines" {
		t.Errorf("got the name %q", got)
	}
}

func TestDrivesOfTheOriginalGame(t *testing.T) {
	reference := os.Getenv("CLONEDRIVE_REFERENCE")
	if reference == "" {
		t.Skip("CLONEDRIVE_REFERENCE is not set")
	}
	for name, par := range map[string]int{
		"ep1-01": 12, "ep2-01": 14, "ep2-02": 15, "ep2-03": 30, "ep2-04": 36, "ep2-05": 19, "ep2-06": 47, "ep2-09": 79,
	} {
		data, err := os.ReadFile(filepath.Join(reference, "cases", "classic", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		if got := mustLoad(t, string(data)).Puzzles[0].Par; got != par {
			t.Errorf("%s: got par %d, want %d", name, got, par)
		}
	}
}

// FuzzRead holds that any file gives either printable problems, or valid
// drives that can be written and read back.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		sampleTOML, sampleClassic, template, "\xff\xfe1\x00",
		"[[puzzle]]\nclones=“2”\nmap=“””\n1|.X|\n0|S^|\n  01\n”””",
		"puzzle=[{clones=1,map=['X.',\n'S^']}]",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		set, err := Read("fuzz", data)
		if problems, ok := errors.AsType[Problems](err); ok {
			for _, p := range problems {
				if p.Message == "" || strings.ContainsFunc(p.String(), controls) {
					t.Fatalf("got the problem %q", p)
				}
			}
			return
		}
		for _, p := range set.Puzzles {
			p.Drive.Rounds = max(p.Drive.Rounds, 1)
			if err := p.Drive.Validate(); err != nil {
				t.Fatal(err)
			}
		}
		again, err := Read("", set.TOML())
		if diff := cmp.Diff(set, again, exceptLines); err != nil || diff != "" {
			t.Fatalf("%v\n(-want +got):\n%s", err, diff)
		}
	})
}

// growing are a start, a part to repeat and an end, each of which makes a reader look far ahead or go deep.
var growing = [][3]string{
	{"[[puzzle]]\n", "a=\"\"\"\n", ""},
	{"[[puzzle]]\n", "a=\"\"\"\n”””\nb='''\n", ""},
	{"[[puzzle]]\n", "a=\n", ""},
	{"[[puzzle]]\na=[", `\"[`, ""},
	{"[[puzzle]]\na=[", `'"[`, ""},
	{"[[puzzle]]\nmap=", "[", ""},
	{"[[puzzle]]\nmap=", "{a=", "1"},
	{"[[puzzle]]\nclones=1\nmap=[", "'..',\n", "]"},
	{"[[puzzle]]\nclones=1\nmap='''\n", "1|.^|\n", "'''"},
	{"[", "a.", "a]\nb=1"},
	{"name='", "e\u0301", "'"},
	{"", "[[puzzle]]\n", ""},
	{"3 12 40 2 2 5 1 4\n", "0 3\n", "0 6 RIGHT"},
	{"", "1 4 20 0 0 2 0 0\n", ""},
}

func FuzzReadGrows(f *testing.F) {
	for _, seed := range growing {
		f.Add(seed[0], seed[1], seed[2])
	}
	f.Fuzz(func(t *testing.T, head, unit, tail string) {
		enginetest.CheckGrowth(t, head, unit, tail, 32<<10, func(text string) { _, _ = Read("fuzz", []byte(text)) })
	})
}

// A reader that is quadratic in any of these does not end in a test's time.
func TestOddFilesOfFullSizeAreRefused(t *testing.T) {
	for _, odd := range growing[:5] {
		_ = problemsOf(t, odd[0]+strings.Repeat(odd[1], 600_000/len(odd[1])))
	}
}

func BenchmarkReadOddFiles(b *testing.B) {
	for i, odd := range growing {
		data := []byte(odd[0] + strings.Repeat(odd[1], (MaxFileSize-100)/len(odd[1])) + odd[2])
		b.Run(fmt.Sprint(i), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Read("odd", data)
			}
		})
	}
}
