// Package web is the board that players touch in a browser. It is a face of package session, and has no rule of the game.
//
// The page sends what the player did, and gets back all that it shows: every round's clones, the words and the buttons.
// Its routes are private to it.
package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"strings"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/storage"
)

// Options are what the page needs from outside.
type Options struct {
	Session   *session.Service
	Catalogue *words.Catalogue
	PublicURL *url.URL         // PublicURL is where players reach the page. It ends in a slash.
	Wall      func() time.Time // Wall is the real clock, which times duels and rates.
	Log       *slog.Logger
}

type server struct {
	Options
	languages languages
	limits    *limits
}

// Handler serves the page and its requests.
func Handler(opts Options) http.Handler {
	s := &server{Options: opts, languages: languagesOf(opts.Catalogue), limits: newLimits()}
	mux := http.NewServeMux()
	mux.Handle("GET /", Files())
	for name, a := range actions() {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, a) })
	}
	return Protect(opts.PublicURL, mux)
}

// An action is one of the things that the page can ask for.
type action struct {
	do          func(*call) (answer, error)
	membersOnly bool
	needsServer bool
	// logsIn says that the action takes a personal link. No login and no budget of the visitors' is needed for it.
	logsIn bool
	// slow says that the action waits for the pool, which bounds it. It holds no turn that a tap needs.
	slow bool
}

func actions() map[string]action {
	return map[string]action{
		"start": {do: start}, "open": {do: openAsked}, "tap": {do: tap}, "plan": {do: setPlan}, "submit": {do: submit},
		"hint": {do: hint}, "review": {do: review, slow: true}, "menu": {do: menu}, "help": {do: help}, "days": {do: days}, "lessons": {do: lessons}, "stay": {do: stay},
		"link": {do: offerLink, logsIn: true}, "enter": {do: enter, logsIn: true},
		"leave": {do: leave, membersOnly: true}, "buy": {do: buyHint, membersOnly: true, slow: true}, "nudge": {do: nudge, membersOnly: true, slow: true},
		"unsent": {do: submitUnsent, membersOnly: true}, "levels": {do: levels, membersOnly: true}, "practice": {do: practice, membersOnly: true, slow: true},
		"ladder": {do: ladder, membersOnly: true, needsServer: true, slow: true}, "duel": {do: beginDuel, membersOnly: true, needsServer: true},
		"concede": {do: askToGiveUp, membersOnly: true}, "giveup": {do: giveUp, membersOnly: true},
	}
}

// A request is what the page sends. None of it is trusted.
type request struct {
	Place string // Place names a server or a chat, and is empty for a visitor.
	Drive string
	Plan  string
	Hints int
	Date  string // Date is the browser's today.
	Arg   string // Arg comes from the button that was pressed.

	Cell, Tool string
	Round      int
}

// A call is one request while it is being answered.
type call struct {
	request
	*server
	ctx    context.Context
	http   *http.Request
	out    http.ResponseWriter
	words  *words.Language
	caller league.Caller // The caller is zero for a visitor.
}

func (c *call) isVisitor() bool { return c.caller.Player == 0 }

func (s *server) serve(w http.ResponseWriter, r *http.Request, a action) {
	c := &call{server: s, ctx: r.Context(), http: r, out: w, words: s.languages.of(r)}
	reply, err := c.run(a)
	status := http.StatusOK
	if err != nil {
		reply, status = c.explain(err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // This fails only if the browser has gone.
}

var errMalformed = errors.New("the page sends no such request")

func (c *call) run(a action) (_ answer, err error) {
	defer func() {
		if cause := recover(); cause != nil { // A bug costs one answer, and is logged.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := json.NewDecoder(http.MaxBytesReader(c.out, c.http.Body, mostBody)).Decode(&c.request); err != nil {
		return answer{}, errors.Join(errMalformed, err)
	}
	if a.logsIn {
		return a.do(c)
	}
	if err := c.identify(); err != nil {
		return answer{}, err
	}
	_, sabotaging := c.workbenchDay()
	done, err := c.limits.admit(c.ctx, c.caller, c.Wall(), a.slow || sabotaging)
	if err != nil {
		return answer{}, err
	}
	defer done()
	if c.isVisitor() && (c.Place != "" || a.membersOnly) {
		return c.loggedOut()
	}
	if a.needsServer && c.caller.Outside() {
		return answer{}, league.Refuse("needs_server")
	}
	return a.do(c)
}

// explain turns an error into what the player is told. The page sends a request again after a 429.
func (c *call) explain(err error) (answer, int) {
	tell := func(text string) answer { return answer{Sheet: &sheet{Title: "Clonedrive", Lines: []string{text}}} }
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return tell(c.say("web.too_large")), http.StatusRequestEntityTooLarge
	}
	if _, unreadable := errors.AsType[*engine.MoveError](err); unreadable || errors.Is(err, errMalformed) {
		return tell(c.say("web.reload")), http.StatusBadRequest
	}
	if refusal, ok := errors.AsType[*league.Refusal](err); ok {
		a := tell(c.say("refusal."+refusal.Kind, refusal.Args...))
		if refusal.Kind == "would_mark" { // Once warned, the same request goes through.
			a.Sheet.Choices = []choice{{Label: c.say("confirm.go_on"), Do: path.Base(c.http.URL.Path), Arg: c.Arg, Drive: &c.Drive}, c.cancel()}
		}
		return a, http.StatusOK
	}
	if errors.Is(err, errTooFast) || errors.Is(err, pool.ErrBusy) || c.ctx.Err() != nil {
		return answer{Note: c.say("web.busy")}, http.StatusTooManyRequests
	}
	c.Log.Error("request failed", "request", c.http.URL.Path, "guild", c.caller.Guild, "error", err)
	failure := ""
	switch {
	case errors.Is(err, storage.ErrDamaged):
		failure = c.say("failure.damaged")
	case errors.Is(err, storage.ErrNotSaved):
		failure = c.say("failure.not_saved")
	}
	return tell(cmp.Or(failure, c.say("failure.unknown"))), http.StatusInternalServerError
}

// markup is Discord's, with the icons of the chat board's buttons.
var markup = strings.NewReplacer("**", "", "`", "", "-# ", "", "### ", "",
	"🛑 ", "", "⬆️ ", "", "▶️ ", "", "🛑\u00a0", "", "⬆️\u00a0", "", "▶️\u00a0", "", "❌ ", "")

// say gives a sentence of the catalogue without the markup that it has for Discord. Members' text is never put into one.
func (c *call) say(key string, args ...any) string { return markup.Replace(c.words.Say(key, args...)) }
