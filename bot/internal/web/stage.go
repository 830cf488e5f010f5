package web

import (
	"errors"
	"net/http"
	"net/url"

	"clonedrive/bot/words"
	"clonedrive/engine"
)

// This file is for another page that draws and plays with the board's modules, as the editor does.

type (
	// Board is a drive with a run on it, as the modules are sent it.
	Board = boardView
	// Sheet is shown over the board.
	Sheet = sheet
	// Choice is a button.
	Choice = choice
)

// Protect keeps other sites from using or framing a page, and the page from loading anything of theirs.
func Protect(public *url.URL, page http.Handler) http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	// A proxy may change the Host header, so the public address is named. It was checked with the config.
	_ = sameOrigin.AddTrustedOrigin(public.Scheme + "://" + public.Host)
	protected := sameOrigin.Handler(page)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		protected.ServeHTTP(w, r)
	})
}

// BrowserLanguage returns a function that picks the language which a request asks for.
func BrowserLanguage(catalogue *words.Catalogue) func(*http.Request) *words.Language {
	return languagesOf(catalogue).of
}

// PieceName is what the modules call a character of a map. It is empty for an empty cell.
func PieceName(glyph byte) string { return pieceNames[glyph] }

// A Stage shows runs that belong to no player, in one language.
type Stage struct{ c *call }

// NewStage returns the stage for a language.
func NewStage(l *words.Language) Stage { return Stage{&call{words: l}} }

// Say gives a sentence of the catalogue as plain text.
func (s Stage) Say(key string, args ...any) string { return s.c.say(key, args...) }

// Words are those that the board's modules use.
func (s Stage) Words() map[string]string { return s.c.introduce(answer{}).Words }

// Rule says what a piece does.
func (s Stage) Rule(piece string) string { return s.c.pieceRule(piece) }

// Show returns a board with a run on it, and no heading.
func (s Stage) Show(run engine.Run) *Board {
	d := run.End.Drive()
	v := &Board{Floors: floorsOf(d), Builds: d.Spares > 0, Run: s.c.runView(run), Hinted: []act{}, Framed: []string{}, Offers: []choice{}}
	if moves := run.Moves(); len(moves) > 0 {
		v.Plan = moves.String()
	}
	return v
}

// Replay plays a plan as a board holds it.
func Replay(d engine.Drive, plan string) (engine.Run, error) { return replay(d, plan) }

// Tap uses a tool on a cell, and returns the run that comes of it with what there is to say.
func (s Stage) Tap(before engine.Run, tool, at string, round int) (after engine.Run, note string, err error) {
	action, cell, err := parseTap(tool, at)
	if err != nil {
		return before, "", err
	}
	after, note, err = s.c.tapped(before, action, cell, round)
	if errors.Is(err, errUnchanged) {
		err = nil
	}
	return after, note, err
}
