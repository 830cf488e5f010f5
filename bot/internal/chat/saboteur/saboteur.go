// Package saboteur is the feature of a day's second goal: changing its drive so that par is as slow as can be.
package saboteur

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/time/rate"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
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

// A player may try so many times a second, after a burst.
const triesASecond, burst = 2, 60

type feature struct {
	limits chat.Drafts[*rate.Limiter] // of those who tried last
	typos  chat.Drafts[string]        // by the board that they were typed on
}

// Register adds the feature to a router.
func Register(rt *chat.Router) {
	f := new(feature)
	rt.Commands(chat.Command{Name: "sabotage", Handle: f.command, Options: []discord.Option{{Name: "cells", Max: sabotage.MaxText}}})
	rt.Control(view.Sabotage, f.open)
	rt.Control(verbType, f.ask)
	for verb, change := range map[view.Verb]change{
		verbFloor: pickFloor, verbCell: pickCell, verbTyped: f.readTyped, verbText: prefer(true), verbPicture: prefer(false),
		verbUndo:  func(_ chat.Request, b *bench) error { b.cells = b.cells[:max(len(b.cells)-1, 0)]; return nil },
		verbReset: func(_ chat.Request, b *bench) error { b.cells = nil; return nil },
		verbBest:  func(_ chat.Request, b *bench) error { b.cells = b.Best.Changed(b.Puzzle); return nil },
	} {
		rt.Control(verb, chat.InPlace(func(r chat.Request) (discord.Reply, error) {
			b, err := benchOf(r)
			if err == nil {
				err = change(r, &b)
			}
			if err != nil {
				return discord.Reply{}, err
			}
			return f.show(r, b)
		}))
	}
}

// A bench is one player at a sabotage board. It lives in the ids of the board's controls, as a seat does.
type bench struct {
	league.Workbench
	owner storage.PlayerID
	cells sabotage.Cells
	from  engine.Cell // the first that the menu of cells may offer
	note  string      // why the last change was not made
}

type change func(chat.Request, *bench) error

func (b bench) fields() []string {
	return []string{view.Number(b.owner), view.SourceField(b.Source), strings.ReplaceAll(b.cells.String(), ":", "."), view.Number(b.from.Floor), view.Number(b.from.Pos)}
}

func benchOf(r chat.Request) (b bench, err error) {
	source, ok := r.Fields.Source(1)
	switch {
	case !r.Owned():
		return b, league.Refuse("borrowed_board")
	case !ok:
		return b, chat.ErrStale
	}
	if b.Workbench, err = r.League.Play.Workbench(r.Caller, storage.DayNumber(source.Number)); err != nil {
		return b, err
	}
	b.owner, b.from = r.Caller.Player, engine.Cell{Floor: r.Fields.Count(3), Pos: r.Fields.Count(4)}
	if b.cells, _ = sabotage.Parse(r.Fields.Text(2), b.Puzzle.Drive); !b.Puzzle.Drive.Contains(b.from) {
		return b, chat.ErrStale
	}
	return b, nil
}

func (f *feature) command(r chat.Request) (discord.Reply, error) { return f.begin(r, 0) }

func (f *feature) open(r chat.Request) (discord.Reply, error) {
	source, ok := r.Fields.Source(0)
	if !ok {
		return discord.Reply{}, chat.ErrStale
	}
	return f.begin(r, storage.DayNumber(source.Number))
}

// begin opens the board with the cells that were typed, or else with the player's best.
func (f *feature) begin(r chat.Request, day storage.DayNumber) (discord.Reply, error) {
	w, err := r.League.Play.Workbench(r.Caller, day)
	if refusal, ok := errors.AsType[*league.Refusal](err); ok && refusal.Kind == "sabotage_locked" {
		today, err := r.League.Play.Stage(r.Caller, league.OnDay(0))
		return locked(r.Words, r.Explain(refusal), today.Day.Number), err
	} else if err != nil {
		return discord.Reply{}, err
	}
	b := bench{Workbench: w, owner: r.Caller.Player, cells: w.Best.Changed(w.Puzzle)}
	if _, typed := r.Text("cells"); typed {
		_ = f.readTyped(r, &b) // a mistake is in the note
	}
	return f.show(r, b)
}

func pickFloor(r chat.Request, b *bench) error {
	floor, _ := strconv.Atoi(strings.Join(r.Values, ""))
	b.from = engine.Cell{Floor: min(max(floor, 0), b.Puzzle.Drive.Floors-1)}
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
	case more && b.Puzzle.Drive.Contains(c):
		b.from = c
	case slices.Contains(b.cells, c):
		b.cells = slices.DeleteFunc(b.cells, func(other engine.Cell) bool { return other == c })
	default:
		b.cells, bad = b.cells.Add(b.Puzzle.Drive, c)
	}
	b.note = mistake(r.Words, bad)
	return nil
}

func (b bench) typoSubject() string { return view.SourceField(b.Source) + ":" + b.cells.String() }

// ask opens the form, with the board's cells or else the text that had a typo.
func (f *feature) ask(r chat.Request) (discord.Reply, error) {
	b, err := benchOf(r)
	l, typed := r.Words, cmp.Or(f.typos.Get(r, b.typoSubject()), b.cells.String())
	return discord.Reply{Form: &discord.Form{ID: verbTyped.ID(b.fields()...), Title: l.Say("sabotage.form"), Inputs: []discord.Input{{
		ID: "cells", Label: l.Say("sabotage.form_label", "Cells", sabotage.MaxCells), Placeholder: "2:7 3:1", Value: discord.Clip(typed, sabotage.MaxText), Required: true, MaxLength: sabotage.MaxText,
	}}}}, err
}

func (f *feature) readTyped(r chat.Request, b *bench) error {
	typed, _ := r.Text("cells")
	cells, bad := sabotage.Parse(typed, b.Puzzle.Drive)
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
		b.Text = text
		return r.League.Play.PreferText(r.Caller, text)
	}
}

// show solves the bench's drive and keeps a best try, before it says so.
func (f *feature) show(r chat.Request, b bench) (_ discord.Reply, err error) {
	limit := f.limits.Get(r, "")
	if limit == nil {
		limit = rate.NewLimiter(triesASecond, burst)
		f.limits.Put(r, "", limit)
	}
	if !limit.AllowN(r.Now(), 1) {
		return discord.Reply{}, league.Refuse("too_fast")
	}
	var picture *discord.File
	try, err := chat.Work(r, func(*pool.Turn) (sabotage.Try, error) {
		try := sabotage.Score(b.Puzzle.Drive, b.Puzzle.Par, b.cells)
		if !b.Text {
			picture = new(view.SabotagePicture(r.Words, try.Drive, b.cells, engine.Replay(try.Drive, try.Moves)))
		}
		return try, nil
	})
	if err != nil {
		return discord.Reply{}, err
	}
	before := b.Best.Gain
	if b.Workbench, err = r.League.Play.Sabotage(r.Caller, b.Workbench, try); err != nil {
		return discord.Reply{}, err
	}
	text := b.reply(r.Words, try, before, nil)
	if picture == nil {
		return text, nil
	}
	reply := b.reply(r.Words, try, before, picture)
	reply.Instead = &text.Message
	return reply, nil
}
