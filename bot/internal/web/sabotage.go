package web

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// The page names a day's workbench by this and the day's number. Its plan is the changed cells.
const workbench = "sabotage-"

func (c *call) workbenchDay() (storage.DayNumber, bool) {
	number, named := strings.CutPrefix(c.Drive, workbench)
	day, err := strconv.ParseUint(number, 10, 32)
	return storage.DayNumber(day), named && err == nil && !c.isVisitor()
}

func (c *call) opensWorkbench(day storage.DayNumber) choice {
	return choice{Label: "😈 " + c.say("sabotage.open"), Do: "open", Drive: new(fmt.Sprint(workbench, day))}
}

// openWorkbench starts from the player's best try.
func (c *call) openWorkbench(day storage.DayNumber) (answer, error) {
	w, err := c.Session.Workbench(c.caller, day)
	if err != nil {
		return answer{}, err
	}
	return c.tryCells(w.Day, w.Best)
}

// tryPlan scores the page's cells, with one more changed or changed back.
func (c *call) tryPlan(day storage.DayNumber, plan string, tapped *engine.Cell) (answer, error) {
	var cells sabotage.Cells
	for text := range strings.FieldsSeq(plan) {
		cell, err := parseCell(text)
		if err != nil {
			return answer{}, err
		}
		cells = append(cells, cell)
	}
	if tapped != nil {
		if i := slices.Index(cells, *tapped); i >= 0 {
			cells = slices.Delete(cells, i, i+1)
		} else {
			cells = append(cells, *tapped)
		}
	}
	return c.tryCells(day, cells)
}

func (c *call) tryCells(day storage.DayNumber, cells sabotage.Cells) (answer, error) {
	s, err := c.Session.Sabotage(c.ctx, c.caller, day, cells)
	if bad, ok := errors.AsType[*sabotage.Mistake](err); ok {
		return answer{Note: c.say(words.MistakeKey(bad.Kind), "Cell", bad.Cell, "Cells", sabotage.MaxCells)}, nil
	} else if err != nil {
		return answer{}, err
	}
	return c.showSabotage(s), nil
}

func (c *call) showSabotage(s session.Sabotage) answer {
	try := s.Try
	v := &boardView{Drive: fmt.Sprint(workbench, s.Day), Title: markup.Replace(view.SabotageTitle(c.words, s.Source)), Floors: floorsOf(try.Drive), Sabotage: true,
		Plan: try.Cells.String(), Run: c.runView(engine.Replay(try.Drive, try.Moves)), Hinted: []act{}, Framed: each(try.Cells, engine.Cell.String),
		Tip: c.say("web.sabotage_tip", "Cells", sabotage.MaxCells), Offers: []choice{opens("← "+c.dayName(s.Source.Number), s.Source)}}
	v.Run.Open = map[string][]string{"B": {}, "E": {}}
	switch {
	case try.Par == 0 && try.Proven:
		v.Run.Verdict = c.say("web.unwinnable")
	case try.Par == 0:
		v.Run.Verdict = c.say("sabotage.too_hard")
	case try.Gain > 0:
		v.Run.Verdict = c.say("sabotage.gain", "Gain", try.Gain, "Par", s.Par, "Now", try.Counted)
	case len(try.Cells) > 0:
		v.Run.Verdict = c.say("sabotage.no_gain", "Par", s.Par, "Now", try.Counted)
	default:
		v.Run.Verdict = fmt.Sprint(c.say("web.par"), " ", s.Par)
	}
	v.Gains = try.Gain > 0
	v.Run.Detail = v.Run.Verdict
	switch {
	case !s.Live:
		v.Subtitle = c.say("drive.practice")
	case s.Gain > 0 && s.Rank > 0:
		v.Tip = c.say("sabotage.best", "Gain", s.Gain, "Rank", s.Rank, "Saboteurs", s.Saboteurs, "Top", s.Top)
	case s.Gain > 0:
		v.Tip = c.say("sabotage.best_unranked", "Gain", s.Gain)
	}
	return answer{Board: v}
}
