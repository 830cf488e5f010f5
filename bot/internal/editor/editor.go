// Package editor is the page on which authors draw a set. It runs on a file, or inside the bot.
//
// The page holds the draft, and no rule of the game: it sends the draft's keys, and gets back what the checker finds.
// Its files are laid over the web board's, whose modules draw and play for it. Its routes are private to it.
package editor

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/web"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

//go:embed page
var page embed.FS

// passHeader carries the secret that lets a browser edit. No cookie does, since ports of one machine share theirs.
const passHeader = "Clonedrive-Pass"

// The most bytes in a request. A whole set is larger as JSON than as a file.
const mostForADrive, mostForASet = 32 << 10, 3 * puzzles.MaxFileSize

// A home is where the editor runs.
type home interface {
	// admit returns the desk to which a pass leads, or errNoPass.
	admit(pass string) (desk, error)
	// turnAway tells a browser that has no desk how to get one.
	turnAway(c *call) (answer, error)
}

// A desk is one author's place in a home.
type desk interface {
	// locale is the author's, or empty for the browser's.
	locale() words.Locale
	open(c *call) (opening, error)
	// work runs a job, unless it is about a drive that may not be looked at.
	work(c *call, about *engine.Drive, job func() error) error
	// search is work for a long job, which calls pause between its steps and ends if that fails.
	search(ctx context.Context, d engine.Drive, job func(pause func() error) error) error
	save(c *call) (answer, error)
}

var (
	errNoPass    = errors.New("no such pass")
	errMalformed = errors.New("the page sends no such request")
	errTooFast   = errors.New("too many requests")
)

type server struct {
	home      home
	catalogue *words.Catalogue
	language  func(*http.Request) *words.Language
	log       *slog.Logger
}

// An action is one of the things that the page can ask for.
type action struct {
	do       func(*call) (answer, error)
	mostBody int64
}

func actions() map[string]action {
	return map[string]action{
		"start": {start, mostForADrive}, "review": {review, mostForADrive}, "tap": {tap, mostForADrive}, "plan": {setPlan, mostForADrive}, "par": {showPar, mostForADrive},
		"sharpen": {sharpen, mostForADrive}, "check": {check, mostForASet}, "read": {read, mostForASet}, "write": {write, mostForASet},
		"save": {func(c *call) (answer, error) { return c.desk.save(c) }, mostForASet},
	}
}

func handler(h home, public *url.URL, catalogue *words.Catalogue, log *slog.Logger) http.Handler {
	s := &server{h, catalogue, web.BrowserLanguage(catalogue), log}
	mux := http.NewServeMux()
	mux.Handle("GET /", web.Files(page))
	for name, a := range actions() {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, a) })
	}
	return web.Protect(public, mux)
}

// A request is what the page sends. None of it is trusted.
type request struct {
	Arg string // Arg comes from the button that was pressed.

	Draft  draft
	Base   version // Base is that of the file from which the draft was made.
	Puzzle keys

	// A search keeps the pinned cells, and may add these kinds of piece.
	Pins, Kinds []string
	Seed        uint64

	FileName string
	File     []byte

	// The board's modules send these while a drive is played.
	Drive, Plan, Cell, Tool string
	Round                   int
}

// A call is one request while it is being answered.
type call struct {
	request
	web.Stage
	ctx   context.Context
	out   http.ResponseWriter
	words *words.Language
	pass  string
	desk  desk
	begun bool // Some lines of the answer have gone, and its status with them.
}

func (c *call) speak(l *words.Language) { c.words, c.Stage = l, web.NewStage(l) }

func (s *server) serve(w http.ResponseWriter, r *http.Request, a action) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	c := &call{ctx: r.Context(), out: w, pass: r.Header.Get(passHeader)}
	c.speak(s.language(r))
	reply, err := s.run(c, r, a)
	if err != nil {
		var status int
		reply, status = c.explain(err)
		if status == http.StatusInternalServerError {
			s.log.Error("request failed", "request", "editor"+r.URL.Path, "error", err)
		}
		if !c.begun {
			w.WriteHeader(status)
		}
	}
	_ = json.NewEncoder(w).Encode(reply) // This fails only if the browser has gone.
}

func (s *server) run(c *call, r *http.Request, a action) (_ answer, err error) {
	defer func() {
		if cause := recover(); cause != nil { // A bug costs one answer, and is logged.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	c.desk, err = s.home.admit(c.pass)
	switch {
	case errors.Is(err, errNoPass):
		a = action{s.home.turnAway, mostForADrive}
	case err != nil:
		return answer{}, err
	case c.desk.locale() != "":
		c.speak(s.catalogue.For(c.desk.locale()))
	}
	err = json.NewDecoder(http.MaxBytesReader(c.out, r.Body, a.mostBody)).Decode(&c.request)
	if err != nil && c.desk != nil { // Whatever a browser without a pass sent, it needs to hear of the pass.
		return answer{}, errors.Join(errMalformed, err)
	}
	return a.do(c)
}

// A closedDoor refuses a browser that has no pass, with what it can do about that.
type closedDoor struct{ web.Sheet }

func (*closedDoor) Error() string { return errNoPass.Error() }

// explain turns an error into what the author is told. The page sends a request again after a 429.
func (c *call) explain(err error) (answer, int) {
	if door, ok := errors.AsType[*closedDoor](err); ok {
		return c.introduce(answer{Sheet: &door.Sheet}), http.StatusForbidden
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return c.tell(c.Say("refusal.file_too_large")), http.StatusRequestEntityTooLarge
	}
	if _, unreadable := errors.AsType[*engine.MoveError](err); unreadable || errors.Is(err, errMalformed) {
		return c.tell(c.Say("web.reload")), http.StatusBadRequest
	}
	if refusal, ok := errors.AsType[*league.Refusal](err); ok {
		return c.tell(c.refusal(refusal)), http.StatusOK
	}
	if errors.Is(err, errTooFast) || errors.Is(err, pool.ErrBusy) || c.ctx.Err() != nil {
		return answer{Note: c.Say("web.busy")}, http.StatusTooManyRequests
	}
	return c.tell(c.Say("failure.unknown")), http.StatusInternalServerError
}

func (c *call) refusal(r *league.Refusal) string { return c.Say("refusal."+r.Kind, r.Args...) }

func (c *call) tell(lines ...string) answer {
	return answer{Sheet: &web.Sheet{Title: c.Say("editor.title"), Lines: lines}}
}
