package editor

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A tab sends the editor on a file what the page would, and keeps what it would keep.
type tab struct {
	t    testing.TB
	path string
	page http.Handler
	pass string

	draft draft
	base  version
}

const address = "127.0.0.1:8700"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// editing opens a file with some content.
func editing(t testing.TB, content string) *tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "week #1.toml")
	must(t, os.WriteFile(path, []byte(content), 0o640))
	return opened(t, path)
}

func opened(t testing.TB, path string) *tab {
	t.Helper()
	local, err := OnFile(path)
	must(t, err)
	page, link := local.Serve(address, slog.New(slog.NewTextHandler(t.Output(), nil)))
	_, pass, _ := strings.Cut(link, "#")
	b := &tab{t: t, path: path, page: page, pass: pass}
	o := b.ask("start", request{}).Opening
	b.draft, b.base = o.Draft, o.Base
	return b
}

func (b *tab) request(action string, r request) *http.Request {
	body, err := json.Marshal(r)
	must(b.t, err)
	req := httptest.NewRequestWithContext(b.t.Context(), http.MethodPost, "http://"+address+"/api/"+action, bytes.NewReader(body))
	req.Header.Set(passHeader, b.pass)
	return req
}

func (b *tab) send(req *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	b.page.ServeHTTP(w, req)
	return w
}

func (b *tab) ask(action string, r request) (a answer) {
	b.t.Helper()
	w := b.send(b.request(action, r))
	if w.Code != http.StatusOK {
		b.t.Fatalf("%s: got %d: %s", action, w.Code, w.Body)
	}
	must(b.t, json.Unmarshal(w.Body.Bytes(), &a))
	return a
}

func (b *tab) save(consent string) answer {
	b.t.Helper()
	a := b.ask("save", request{Draft: b.draft, Base: b.base, Arg: consent})
	if a.Saved != nil {
		b.base = *a.Saved
	}
	return a
}

// asked saves, wants a question with some words and the file untouched, and returns the consent.
func (b *tab) asked(consent, about string) string {
	b.t.Helper()
	before := b.content()
	a := b.save(consent)
	if a.Saved != nil || a.Sheet == nil || !strings.Contains(strings.Join(a.Sheet.Lines, "\n"), about) || b.content() != before {
		b.t.Fatalf("want a question about %q and the file as it was, got %+v and:\n%s", about, a.Sheet, b.content())
	}
	return a.Sheet.Choices[0].Arg
}

func (b *tab) saves(consent string) {
	b.t.Helper()
	if a := b.save(consent); a.Saved == nil {
		b.t.Fatalf("nothing was saved: %+v", a.Sheet)
	}
}

func (b *tab) content() string {
	content, err := os.ReadFile(b.path)
	must(b.t, err)
	return string(content)
}

const plainSet = `name = "Walls"

[[puzzle]]
title = "No. #1 // ＃"
clones = 5
map = """
#.X.....#
#...^.S..
"""
`
