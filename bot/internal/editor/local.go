package editor

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"clonedrive/bot/internal/loopback"
	"clonedrive/bot/internal/web"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

// Local is the editor on one's own machine. It writes one file, or none.
type Local struct {
	file   setFile // file is empty if drafts are only downloaded.
	secret string
	saving sync.Mutex
}

// OnFile returns the editor for a file that opens or is yet to be made, or for none if path is empty.
func OnFile(path string) (*Local, error) {
	l := &Local{secret: rand.Text()}
	if path == "" {
		return l, nil
	}
	var err error
	if l.file, err = locate(path); err != nil {
		return nil, err
	}
	_, _, err = l.file.open()
	return l, err
}

// UsualAddress depends on the file, since a browser keeps an unsaved draft for one address only.
func (l *Local) UsualAddress() string {
	const first, ports = 8700, 100
	return fmt.Sprint("127.0.0.1:", first+crc32.ChecksumIEEE([]byte(l.file))%ports)
}

// Serve returns the page for a loopback address, and the link that opens it.
func (l *Local) Serve(address string, log *slog.Logger) (page http.Handler, link string) {
	public := &url.URL{Scheme: "http", Host: address, Path: "/"}
	return loopback.Guard(handler(l, public, words.Builtin(), log)), public.String() + "#" + l.secret
}

func (l *Local) admit(pass string) (desk, error) {
	if subtle.ConstantTimeCompare([]byte(pass), []byte(l.secret)) != 1 {
		return nil, errNoPass
	}
	return l, nil
}

func (*Local) turnAway(c *call) (answer, error) {
	return answer{}, &closedDoor{web.Sheet{Title: c.Say("editor.title"), Lines: []string{c.Say("editor.printed_link"), c.Say("editor.draft_kept")}}}
}

func (*Local) locale() words.Locale { return "" }

func (l *Local) open(c *call) (o opening, err error) {
	o = opening{Desk: "file " + string(versionOf([]byte(l.file))), Title: c.Say("editor.title"), Sharpens: true}
	if l.file == "" {
		return o, nil
	}
	o.Title, o.Save = filepath.Base(string(l.file)), c.Say("editor.save")
	o.Draft, o.Base, err = l.file.open()
	if err != nil { // The file was spoilt since the start. With no base, saving asks before it replaces it.
		o.Base = ""
	}
	return o, nil
}

func (*Local) work(_ *call, _ *engine.Drive, job func() error) error { return job() }

func (*Local) search(ctx context.Context, _ engine.Drive, job func(pause func() error) error) error {
	return job(ctx.Err)
}

// save writes the draft, unless that would lose something and the author has not agreed to just that.
func (l *Local) save(c *call) (answer, error) {
	if l.file == "" || len(c.Draft.Puzzles) == 0 {
		return answer{}, errMalformed
	}
	text := c.Draft.file(string(l.file))
	if len(text) > puzzles.MaxFileSize || len(c.Draft.Puzzles) > puzzles.MaxPuzzles { // Such a file would never open again.
		_, err := puzzles.Read("", text)
		return c.tell(c.Say("editor.not_saved"), err.Error()), nil
	}
	_, refusal := puzzles.Load(c.ctx, string(l.file), text, puzzles.Options{})
	if _, judged := errors.AsType[puzzles.Problems](refusal); refusal != nil && !judged {
		return answer{}, refusal
	}

	l.saving.Lock()
	defer l.saving.Unlock()
	old, err := l.file.read()
	if err != nil {
		return c.notSaved(err), nil
	}
	if was, err := draftOf(string(l.file), old); err == nil && bytes.Equal(was.file(string(l.file)), text) {
		return answer{Saved: new(versionOf(old)), Note: c.Say("editor.saved")}, nil
	}
	if question := c.questionBefore(old, refusal); question != nil {
		return answer{Sheet: question}, nil
	}
	if err := l.file.replace(text); err != nil {
		return c.notSaved(err), nil
	}
	return answer{Saved: new(versionOf(text)), Note: c.Say("editor.saved")}, nil
}

// questionBefore returns what the author must agree to before a file is replaced, or nil.
// The answer holds only for these very losses, and this very file.
func (c *call) questionBefore(old []byte, refusal error) *web.Sheet {
	var losses []string
	var others []web.Choice
	if !isBlank(old) {
		if versionOf(old) != c.Base {
			losses = append(losses, c.Say("editor.changed"))
			others = []web.Choice{{Label: c.Say("editor.take_file"), Do: "reopen"}, {Label: c.Say("editor.download"), Do: "download"}}
		}
		if hasComments(old) {
			losses = append(losses, c.Say("editor.comments"))
		}
		if _, err := puzzles.Read("", old); err == nil && isClassic(old) {
			losses = append(losses, c.Say("editor.classic"))
		}
	}
	if refusal != nil {
		losses = append(append(losses, c.Say("editor.will_not_load")), c.firstErrors(refusal)...)
	}
	consent := string(versionOf(append([]byte(strings.Join(losses, "\n")), old...)))
	if len(losses) == 0 || c.Arg == consent {
		return nil
	}
	choices := append([]web.Choice{{Label: c.Say("editor.save_anyway"), Do: "save", Arg: consent}}, others...)
	return &web.Sheet{Title: c.Say("editor.ask_save"), Lines: losses, Choices: append(choices, web.Choice{Label: c.Say("web.cancel"), Do: "close"})}
}

func (c *call) notSaved(err error) answer {
	a := c.tell(c.Say("editor.not_saved"), err.Error(), c.Say("editor.draft_kept"))
	a.Sheet.Choices = []web.Choice{{Label: c.Say("editor.download"), Do: "download"}}
	return a
}
