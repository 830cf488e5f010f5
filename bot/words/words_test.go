package words

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSentencesTakeArgumentsAndPlurals(t *testing.T) {
	l := English()
	for got, want := range map[string]string{
		l.Say("count.loss", "Count", 1):                                  "1 loss",
		l.Say("count.loss", "Count", 0):                                  "0 losses",
		l.Say("recap.crown", "Count", 2, "Names", "{{.X}}", "Points", 1): "👑 {{.X}} share the crown, with **1 point**",
		l.Say("list.more", "Count", 1):                                   "1 more",
		l.List([]string{"A", "B", "C"}):                                  "A, B and C",
		l.List([]string{"A"}):                                            "A",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// entries gives each key of a language's file its text, in all its forms together.
func entries(name string) map[string]string {
	texts := map[string]string{}
	for _, m := range parse(files, name) {
		texts[m.ID] = m.Zero + m.One + m.Two + m.Few + m.Many + m.Other
	}
	return texts
}

// A use is a key in the source, with the names of its arguments if they stand in the same call.
type use struct {
	at, key string
	args    []string
	called  bool
	most    int // characters that Discord takes where it is said; 0 if that is not known
}

var (
	keyShape = regexp.MustCompile(`^[a-z]+(\.[a-z_]*[a-z])+$`)
	fileName = regexp.MustCompile(`\.(html|svg|png|gif|toml|json|csv|zip|txt|db|com|gg)$`)
	argument = regexp.MustCompile(`[{ (]\.([A-Z]\w*)`)
	noun     = regexp.MustCompile(`{{count "(\w+)"`)
)

// keyPlaces says which argument of a function is a key, and how the catalogue prefixes it.
var keyPlaces = map[string]struct {
	index  int
	prefix string
}{"Say": {0, ""}, "say": {0, ""}, "Refuse": {0, "refusal."}, "mistake": {0, "moves."}}

func usesIn(t *testing.T, folders ...string) (uses []use) {
	t.Helper()
	files := token.NewFileSet()
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && slices.Contains([]string{"localdiscord", "discord", "host", "tour", "enginetest"}, entry.Name()) {
				return fs.SkipDir
			}
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			room := map[ast.Node]int{}
			for node := range ast.Preorder(file) {
				noteRoom(node, room)
				if u, ok := useAt(node); ok {
					u.at, u.most = files.Position(node.Pos()).String(), room[node]
					uses = append(uses, u)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return uses
}

// noteRoom finds the texts that go on a button, a menu or a form, which Discord keeps short.
func noteRoom(node ast.Node, room map[ast.Node]int) {
	switch n := node.(type) {
	case *ast.KeyValueExpr:
		room[n.Value] = map[string]int{"Label": 45, "Title": 45, "Placeholder": 100, "Name": 100}[fmt.Sprint(n.Key)]
	case *ast.CallExpr:
		if method, ok := n.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Button" {
			room[n.Args[0]] = 80
		}
	}
}

func useAt(node ast.Node) (use, bool) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		key := literal(node)
		return use{key: key}, keyShape.MatchString(key) && !fileName.MatchString(key)
	}
	name, _ := call.Fun.(*ast.Ident)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = method.Sel
	}
	place, ok := keyPlaces[name.String()]
	if !ok || literal(call.Args[place.index]) == "" {
		return use{}, false
	}
	u := use{key: place.prefix + literal(call.Args[place.index]), called: name.Name != "mistake"}
	for i := place.index + 1; i < len(call.Args); i += 2 {
		u.args = append(u.args, literal(call.Args[i]))
	}
	return u, true
}

func literal(node ast.Node) (text string) {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ = strconv.Unquote(lit.Value)
	}
	return text
}

// computed are the starts of keys that the code puts together. The tests of their packages say each of them.
var computed = []string{"command.", "change.", "idea.", "setting.", "value.", "lesson.", "permission.", "excuse.", "glossary.", "count.time", "refusal.proposal_withdrawn", "refusal.proposal_declined", "refusal.proposal_promoted"}

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	texts := entries("en")
	unused := maps.Clone(texts)
	for _, u := range usesIn(t, "../internal", ".", "../../engine") {
		text, ok := texts[u.key]
		delete(unused, u.key)
		if !ok {
			t.Errorf("%s: the catalogue lacks %s", u.at, u.key)
		}
		for _, m := range argument.FindAllStringSubmatch(text, -1) {
			if u.called && !slices.Contains(u.args, m[1]) {
				t.Errorf("%s: %s needs the argument %s", u.at, u.key, m[1])
			}
		}
		if u.called && English().plural[u.key] && !slices.Contains(u.args, "Count") {
			t.Errorf("%s: %s needs a Count", u.at, u.key)
		}
	}
	for key, text := range texts {
		if _, err := English().parser.Parse(text, "", ""); err != nil {
			t.Errorf("%s: %v", key, err)
		}
		for _, m := range noun.FindAllStringSubmatch(text, -1) {
			delete(unused, "count."+m[1])
			if texts["count."+m[1]] == "" {
				t.Errorf("%s counts an unknown noun, %s", key, m[1])
			}
		}
	}
	for key := range unused {
		if !slices.ContainsFunc(computed, func(start string) bool { return strings.HasPrefix(key, start) }) {
			t.Errorf("nothing says %s", key)
		}
	}
}
