// Package saboteur is the feature of a day's second goal: changing its drive so that par is as slow as can be.
package saboteur

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// The verbs of the sabotage board, whose fields are a bench's.
const (
	verbFloor   view.Verb = "sab-floor"
	verbCell    view.Verb = "sab-cell"
	verbUndo    view.Verb = "sab-undo"
	verbReset   view.Verb = "sab-reset"
	verbBest    view.Verb = "sab-best"
	verbType    view.Verb = "sab-type"
	verbTyped   view.Verb = "sab-typed"
	verbText    view.Verb = "sab-text"
	verbPicture view.Verb = "sab-picture"
)

type feature struct {
	typos chat.Drafts[string] // typos has the texts that could not be read, by their board.
}

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	f := new(feature)
	rt.Commands(chat.Command{Name: "sabotage", Anywhere: true, Handle: f.command, Options: []discord.Option{{Name: "cells", Max: sabotage.MaxText}}})
	rt.ControlAnywhere(view.Sabotage, chat.OnSource(f.open))
	rt.ControlAnywhere(verbType, f.openForm)
	for verb, change := range map[view.Verb]change{
		verbFloor: pickFloor, verbCell: pickCell, verbTyped: f.readTyped, verbText: prefer(true), verbPicture: prefer(false),
		verbUndo:  func(_ chat.Request, b *bench) error { b.cells = b.cells[:max(len(b.cells)-1, 0)]; return nil },
		verbReset: func(_ chat.Request, b *bench) error { b.cells = nil; return nil },
		verbBest:  func(_ chat.Request, b *bench) error { b.cells = b.Best; return nil },
	} {
		rt.ControlAnywhere(verb, chat.InPlace(func(r chat.Request) (discord.Reply, error) {
			b, err := benchOf(r)
			if err == nil {
				err = change(r, &b)
			}
			if err != nil {
				return discord.Reply{}, err
			}
			return show(r, b)
		}))
	}
}

// A bench is one player at a sabotage board. It lives in the ids of the board's controls.
type bench struct {
	session.Workbench
	owner storage.PlayerID
	cells sabotage.Cells
	from  engine.Cell // from is the first cell that the menu may offer.
	note  string      // note says why the last change was not made.
}

type change func(chat.Request, *bench) error

func (b bench) fields() []string {
	return []string{view.Number(b.owner), b.Source.String(), strings.ReplaceAll(b.cells.String(), ":", "."), view.Number(b.from.Floor), view.Number(b.from.Pos)}
}

func benchOf(r chat.Request) (b bench, err error) {
	source, ok := r.Fields.Source(1)
	switch {
	case !r.Owned():
		return b, league.Refuse("borrowed_board")
	case !ok:
		return b, chat.ErrStale
	}
	if b.Workbench, err = r.Session.Workbench(r.Caller, storage.DayNumber(source.Number)); err != nil {
		return b, err
	}
	b.owner, b.from = r.Caller.Player, engine.Cell{Floor: r.Fields.Count(3), Pos: r.Fields.Count(4)}
	b.cells, _ = sabotage.Parse(r.Fields.Text(2), b.Drive)
	if !b.Drive.Contains(b.from) {
		return b, chat.ErrStale
	}
	return b, nil
}

func (f *feature) command(r chat.Request) (discord.Reply, error) { return f.begin(r, 0) }

func (f *feature) open(r chat.Request, source session.Source) (discord.Reply, error) {
	return f.begin(r, storage.DayNumber(source.Number))
}

// begin opens the board with the cells that were typed, or else with the player's best.
func (f *feature) begin(r chat.Request, day storage.DayNumber) (discord.Reply, error) {
	w, err := r.Session.Workbench(r.Caller, day)
	if refusal, ok := errors.AsType[*league.Refusal](err); ok && refusal.Kind == "sabotage_locked" {
		today, err := r.Session.Look(session.Seat{Caller: r.Caller, Source: session.OnDay(0)})
		return locked(r.Words, r.Explain(refusal), today.Source), err
	} else if err != nil {
		return discord.Reply{}, err
	}
	b := bench{Workbench: w, owner: r.Caller.Player, cells: w.Best}
	if _, typed := r.Text("cells"); typed {
		_ = f.readTyped(r, &b) // A mistake goes into the note.
	}
	return show(r, b)
}

func pickFloor(r chat.Request, b *bench) error {
	floor, _ := strconv.Atoi(strings.Join(r.Values, ""))
	b.from = engine.Cell{Floor: min(max(floor, 0), b.Drive.Floors-1)}
	return nil
}

// moreMark starts the value of the choice that only shows more cells, where a menu cannot hold a whole floor.
const moreMark = "m"

// pickCell changes a cell, or changes it back.
func pickCell(r chat.Request, b *bench) error {
	value, more := strings.CutPrefix(strings.Join(r.Values, ""), moreMark)
	pos, _ := strconv.Atoi(value)
	var bad *sabotage.Mistake
	switch c := (engine.Cell{Floor: b.from.Floor, Pos: pos}); {
	case more && b.Drive.Contains(c):
		b.from = c
	case slices.Contains(b.cells, c):
		b.cells = slices.DeleteFunc(b.cells, func(other engine.Cell) bool { return other == c })
	default:
		b.cells, bad = b.cells.Add(b.Drive, c)
	}
	b.note = mistake(r.Words, bad)
	return nil
}

func (b bench) typoSubject() string {
	return b.Source.String() + ":" + b.cells.String()
}

// openForm opens the form, with the board's cells or else the text that had a typo.
func (f *feature) openForm(r chat.Request) (discord.Reply, error) {
	b, err := benchOf(r)
	l, typed := r.Words, cmp.Or(f.typos.Get(r, b.typoSubject()), b.cells.String())
	return discord.Reply{Form: &discord.Form{ID: verbTyped.ID(b.fields()...), Title: l.Say("sabotage.form"), Inputs: []discord.Input{{
		ID: "cells", Label: l.Say("sabotage.form_label", "Cells", sabotage.MaxCells), Placeholder: "2:7 3:1", Value: discord.Clip(typed, sabotage.MaxText), Required: true, MaxLength: sabotage.MaxText,
	}}}}, err
}

func (f *feature) readTyped(r chat.Request, b *bench) error {
	typed, _ := r.Text("cells")
	cells, bad := sabotage.Parse(typed, b.Drive)
	if bad == nil {
		f.typos.Drop(r, b.typoSubject())
		b.cells, b.from.Floor, b.from.Pos = cells, cells[len(cells)-1].Floor, 0
	} else {
		f.typos.Put(r, b.typoSubject(), typed)
		b.note = view.Lines(mistake(r.Words, bad), r.Words.Say("sabotage.typed", "Typed", discord.Code(discord.Clip(typed, sabotage.MaxText))))
	}
	return nil
}

func prefer(text bool) change {
	return func(r chat.Request, b *bench) error {
		b.PrefersText = text
		return r.Session.PreferText(r.Caller, text)
	}
}

// show tries the bench's cells, and says what came of it.
func show(r chat.Request, b bench) (discord.Reply, error) {
	r.Yield()
	tried, err := r.Session.Sabotage(r.Ctx, r.Caller, b.Day, b.cells)
	if err != nil {
		return discord.Reply{}, err
	}
	b.Workbench = tried.Workbench
	text := b.reply(r.Words, tried, nil)
	if b.PrefersText {
		return text, nil
	}
	picture, err := chat.Work(r, func(*pool.Turn) (discord.File, error) {
		return view.SabotagePicture(r.Words, tried.Try.Drive, b.cells, engine.Replay(tried.Try.Drive, tried.Try.Moves)), nil
	})
	reply := text
	if err == nil { // The try has been kept, so a busy pool costs only its picture.
		reply = b.reply(r.Words, tried, &picture)
		reply.Instead = &text.Message
	}
	return reply, nil
}
