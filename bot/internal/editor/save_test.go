package editor

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clonedrive/puzzles"
)

const everyKey = `name = "Frost \"week\" \\ 'o' “q”"
author = "Ada"
start = 26 April 2031
description = """It froze.
Over **night**."""
epilogue = "It thawed. 🌱"

[[puzzle]]
title = "007"
note = "<b>true</b>"
ending = "2031-04-26"
clones = 6
spare_elevators = 1
rounds = 60
map = """
..$.v....+..#
.X...D.^...K#
#.S...^..^O..
"""

[[puzzle]]
author = "ボブ"
date = 2031-05-01
clones = 5
map = ".X..S...."

[[puzzle]]
clones = 4
map = "#X..S...."
`

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestEveryFileThatLoadsIsSavedAsTheSameSet(t *testing.T) {
	t.Parallel()
	tutorial, err := os.ReadFile("../../../puzzles/tutorial.toml")
	must(t, err)
	for name, content := range map[string]string{
		"every key": everyKey, "UTF-16": inUTF16(strings.ReplaceAll(everyKey, "\n", "\r\n")), "the template": string(puzzles.Template()), "the tutorial": string(tutorial),
		"classic":   "The far side\n3 14 30 2 2 5 0 4\n0 5\n0 11\n1 3\n1 12\n0 9 RIGHT\n\n1 6 20 0 1 3 0 0\n0 4 RIGHT\n",
		"forgiven":  "```\n[Puzzle 1]\nTitle = “Curly”\nClones = \"５\"\nspare-elevators = 1.0\nmap = \"\"\"\n1|.x…|\n0|…s.|\n\"\"\"\n```\n",
		"own dates": "[[puzzle]]\ndate = 2031-12-25\nclones = 5\nmap = ['X.S.']\n[[puzzle]]\nclones = 5\nmap = 'X..S.'\n",
	} {
		t.Run(name, func(t *testing.T) {
			b := editing(t, content)
			want, err := puzzles.Load(t.Context(), b.path, []byte(content), puzzles.Options{})
			must(t, err)
			b.saves("")
			if b.content() != content {
				t.Fatalf("saving with no change rewrote the file:\n%s", b.content())
			}
			b.draft.Set["name"], want.Name = want.Name+" 2", want.Name+" 2"
			if a := b.save(""); a.Saved == nil {
				b.saves(a.Sheet.Choices[0].Arg)
			}
			got, err := puzzles.Load(t.Context(), b.path, []byte(b.content()), puzzles.Options{})
			must(t, err)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(puzzles.Puzzle{}, "Line", "DateLine")); diff != "" {
				t.Errorf("the set changed:\n%s", diff)
			}
		})
	}
}

func TestThePageHasAFieldForEveryKeyOfASetFile(t *testing.T) {
	t.Parallel()
	markup, err := page.ReadFile("page/index.html")
	must(t, err)
	puzzleFields, setFields, _ := strings.Cut(string(markup), `data-table="set"`)
	for _, table := range []struct {
		file, fields string
		known        []string
	}{{"zzz = 1\n" + plainSet, setFields, setKeys}, {plainSet + "zzz = 1\n", puzzleFields + `data-key="map"`, puzzleKeys}} {
		_, err := puzzles.Read("", []byte(table.file))
		taken := strings.Split(regexp.MustCompile(`takes (.*)`).FindStringSubmatch(err.Error())[1], ", ")
		if diff := cmp.Diff(taken, table.known, cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("the editor's keys differ from the checker's:\n%s", diff)
		}
		for _, key := range taken {
			if !strings.Contains(table.fields, `data-key="`+key+`"`) {
				t.Errorf("no field holds %s", key)
			}
		}
	}
}

func TestSavingAsksBeforeItDropsComments(t *testing.T) {
	t.Parallel()
	for name, content := range map[string]string{
		"a line":          "# mine\n" + plainSet,
		"after a value":   strings.Replace(plainSet, "= 5", "= 5 #five", 1),
		"after a row":     strings.Replace(plainSet, "S..\n", "S.. # start\n", 1),
		"slashes":         strings.Replace(plainSet, "S..\n", "S.. // start\n", 1),
		"beside escapes":  strings.Replace(plainSet, `"Walls"`, `"\u0023" # x`, 1),
		"with no name":    "[[puzzle]]\nclones = 5 # x\nmap = 'X.S.'",
		"in UTF-16":       inUTF16("# mine\n" + plainSet),
		"in classic form": "# mine\n1 6 20 0 1 3 0 0\n0 4 RIGHT\n",
	} {
		t.Run(name, func(t *testing.T) {
			b := editing(t, content)
			b.draft.Puzzles[0]["clones"] = "7"
			b.saves(b.asked("", "has comments"))
			b.draft.Puzzles[0]["clones"] = "8"
			b.saves("")
		})
	}
	walls := editing(t, plainSet)
	walls.draft.Puzzles[0]["clones"] = "7"
	walls.saves("")
	classic := editing(t, "1 6 20 0 1 3 0 0\n0 4 RIGHT\n")
	classic.draft.Puzzles[0]["clones"] = "7"
	classic.asked("", "classic format")
}

func TestSavingAsksBeforeItDropsSomeoneElsesChange(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	b.draft.Puzzles[0]["clones"] = "7"
	must(t, os.WriteFile(b.path, []byte(strings.Replace(plainSet, "Walls", "Theirs", 1)), 0))
	consent := b.asked("", "has changed")
	must(t, os.WriteFile(b.path, []byte("not even a set"), 0))
	b.saves(b.asked(consent, "has changed")) // The first consent was not for this change.
	if !strings.Contains(b.content(), "clones = 7") {
		t.Errorf("the file holds:\n%s", b.content())
	}
	must(t, os.Remove(b.path))
	b.saves("")
}

func TestAHalfMadeDraftIsSavedOnRequestAndOpensAgain(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	b.draft.Puzzles = append(b.draft.Puzzles, keys{"title": strings.Repeat("long ", 20) + "'\"", "clones": "many", "map": "^.O\n#SX"}, blank())
	b.saves(b.asked("", "Puzzle 2: "))
	if diff := cmp.Diff(b.draft, opened(t, b.path).draft); diff != "" {
		t.Errorf("the draft came back changed:\n%s", diff)
	}
	b.draft.Puzzles = []keys{blank()}
	b.asked("", "no way to win")
}

func TestAFileIsNeverSeenHalfWritten(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a file that is being read cannot be replaced there")
	}
	file := setFile(filepath.Join(t.TempDir(), "set.toml"))
	contents := [2]string{strings.Repeat("a", 1<<18), strings.Repeat("b", 1<<19)}
	must(t, file.replace([]byte(contents[0])))
	var reader sync.WaitGroup
	done := make(chan struct{})
	reader.Go(func() {
		for {
			if seen, err := os.ReadFile(string(file)); err != nil || string(seen) != contents[0] && string(seen) != contents[1] {
				t.Errorf("a reader got %d bytes, and %v", len(seen), err)
				return
			}
			select {
			case <-done:
				return
			case <-time.After(50 * time.Microsecond):
			}
		}
	})
	for i := range 20 {
		must(t, file.replace([]byte(contents[i%2])))
	}
	close(done)
	reader.Wait()
	if entries, _ := os.ReadDir(filepath.Dir(string(file))); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestSavingKeepsLinksAndPermissions(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix's links and modes")
	}
	target := editing(t, plainSet).path
	must(t, os.Chmod(target, 0o660))
	link := filepath.Join(t.TempDir(), "link.toml")
	must(t, os.Symlink(target, link))
	b := opened(t, link)
	b.draft.Set["name"] = "Linked"
	b.saves("")
	info, err := os.Stat(target)
	must(t, err)
	if to, _ := os.Readlink(link); to != target || info.Mode().Perm() != 0o660 || !strings.Contains(b.content(), "Linked") {
		t.Errorf("the link leads to %q, whose mode is %v", to, info.Mode())
	}
	must(t, os.Chmod(target, 0o440))
	b.draft.Set["name"] = "Locked"
	b.asked("", "read-only")
}

func TestANewFileIsMadeOnlyBySaving(t *testing.T) {
	t.Parallel()
	b := opened(t, filepath.Join(t.TempDir(), "new.toml"))
	if _, err := os.Stat(b.path); err == nil {
		t.Error("opening made the file")
	}
	b.draft.Puzzles[0]["spare_elevators"] = "3"
	b.saves("")
	if set, err := puzzles.Load(t.Context(), "", []byte(b.content()), puzzles.Options{}); err != nil || set.Name != "new" {
		t.Errorf("got %q, %v", set.Name, err)
	}
}

func TestAFileThatCannotBeShownWholeIsNotOpened(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for want, content := range map[string]string{
		"unknown key": plainSet + "clnoes = 4", "unknown glyph": strings.Replace(plainSet, "^", "?", 1),
		"over 1 MiB": plainSet + strings.Repeat("#\n", puzzles.MaxFileSize/2), "a picture": "\x89PNG\r\n\x1a\n",
	} {
		path := filepath.Join(folder, "set.toml")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := OnFile(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, path := range map[string]string{"not a plain file": folder, "folder does not exist": filepath.Join(folder, "no", "set.toml")} {
		if _, err := OnFile(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyItsOwnPageWithTheSecretReadsOrSaves(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	b.draft.Set["name"] = "Taken"
	for name, spoil := range map[string]func(*http.Request){
		"no secret":      func(r *http.Request) { r.Header.Del(passHeader) },
		"a wrong secret": func(r *http.Request) { r.Header.Set(passHeader, b.pass[1:]) },
		"another host":   func(r *http.Request) { r.Host = "editor.example" },
		"another port":   func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:8701") },
		"another site":   func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
	} {
		for action := range actions() {
			req := b.request(action, request{Draft: b.draft, Base: b.base})
			spoil(req)
			if w := b.send(req); w.Code != http.StatusForbidden || strings.Contains(w.Body.String(), "Walls") || b.content() != plainSet {
				t.Errorf("%s with %s: got %d, %.100s", action, name, w.Code, w.Body)
			}
		}
	}
}

func TestADraftPastTheLimitsOfAFileIsNotSaved(t *testing.T) {
	t.Parallel()
	b := editing(t, plainSet)
	for i := range puzzles.MaxPuzzles {
		b.draft.Puzzles = append(b.draft.Puzzles, keys{"title": fmt.Sprint(i), "clones": "2", "map": "XS"})
	}
	if a := b.save(""); a.Saved != nil || len(a.Sheet.Choices) > 0 || b.content() != plainSet {
		t.Errorf("got %+v", a.Sheet)
	}
}
