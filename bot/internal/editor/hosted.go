package editor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/web"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

// Each author may send so many requests a second, after a burst. docs/web.md states it.
const authorRate, authorBurst = 20, 100

// hosted is the editor inside the bot. It reads no queue and changes none: a draft waits for its author's word in Discord.
type hosted struct {
	web.Options
	rates    *pool.Rates
	searches *semaphore.Weighted
}

// Hosted serves the editor beside the web board.
func Hosted(opts web.Options) http.Handler {
	return handler(&hosted{opts, pool.NewRates(authorRate, authorBurst), semaphore.NewWeighted(1)}, opts.PublicURL, opts.Catalogue, opts.Log)
}

func (h *hosted) admit(pass string) (desk, error) {
	author, err := h.Session.AuthorOf(session.Token(pass), false)
	switch {
	case errors.Is(err, session.ErrNoLogin):
		return nil, errNoPass
	case err != nil:
		return nil, err
	case !h.rates.Allow(author.Ticket(), h.Wall()):
		return nil, errTooFast
	}
	return member{h, author}, nil
}

// turnAway lets in whoever has an unused link, but only at a tap, since programs that preview links open them too.
func (h *hosted) turnAway(c *call) (answer, error) {
	link := session.Token(c.pass)
	author, err := h.Session.AuthorOf(link, true)
	if err == nil && c.Arg == "" {
		c.speak(h.Catalogue.For(words.Locale(author.Locale)))
		return c.introduce(answer{Sheet: &web.Sheet{Title: author.Name, Lines: []string{c.Say("editor.link_owner")},
			Choices: []web.Choice{{Label: c.Say("editor.link"), Do: "enter", Arg: "enter", Primary: true}}}}), nil
	}
	var pass session.Token
	if err == nil {
		pass, err = h.Session.EnterEditor(link)
	}
	if errors.Is(err, session.ErrNoLogin) {
		return answer{}, &closedDoor{web.Sheet{Title: c.Say("editor.title"), Lines: []string{c.Say("editor.new_link"), c.Say("editor.draft_kept")}}}
	}
	return answer{Pass: string(pass)}, err
}

// A member is the desk of one author in one server.
type member struct {
	*hosted
	author session.Author
}

func (m member) locale() words.Locale { return words.Locale(m.author.Locale) }

func (m member) single() bool { return m.author.Grant != session.ForASet }

func (m member) open(c *call) (opening, error) {
	return opening{Desk: fmt.Sprint(m.author.Guild, m.author.Player, m.single()), Title: c.Say("editor.title"), Save: c.Say("editor.send"),
		Sends: true, Single: m.single(), Sharpens: m.author.Grant != session.ForAProposal}, nil
}

func (m member) work(c *call, about *engine.Drive, job func() error) error {
	return m.Session.Study(c.ctx, m.author, pool.Asked, about, func(*pool.Turn) error { return job() })
}

func (m member) search(ctx context.Context, d engine.Drive, job func(pause func() error) error) error {
	if m.author.Grant == session.ForAProposal {
		return league.Refuse("not_admin")
	}
	// A search that was just stopped takes a moment to end.
	brief, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if m.searches.Acquire(brief, 1) != nil {
		return league.Refuse("one_search")
	}
	defer m.searches.Release(1)
	return m.Session.Study(ctx, m.author, pool.Spare, &d, func(turn *pool.Turn) error { return job(turn.Pass) })
}

// save hands the draft in. It solves nothing, since confirming it does that, with all the checks of an upload.
func (m member) save(c *call) (answer, error) {
	var set puzzles.Set
	err := m.work(c, nil, func() (err error) {
		set, err = puzzles.Read("", c.Draft.text())
		return err
	})
	if _, refused := errors.AsType[puzzles.Problems](err); refused {
		return c.tell(append([]string{c.Say("editor.not_sent")}, c.firstErrors(err)...)...), nil
	} else if err != nil {
		return answer{}, err
	}
	next := c.Say("editor.confirm_set", "Button", c.Say("editor.fetch"))
	if m.single() {
		next = c.Say("editor.confirm_proposal", "Button", c.Say("editor.fetch"))
		if len(set.Puzzles) > 1 {
			return c.tell(c.Say("sandbox.several", "Puzzles", len(set.Puzzles))), nil
		}
	}
	m.Session.HandIn(m.author, set.TOML())
	return answer{Saved: new(version("")), Sheet: &web.Sheet{Title: c.Say("editor.sent"), Lines: []string{next}}}, nil
}
