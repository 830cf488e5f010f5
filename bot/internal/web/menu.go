package web

import (
	"fmt"
	"strconv"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

func menu(c *call) (answer, error) {
	s := &sheet{Title: "Clonedrive", Choices: []choice{
		{Label: c.say("web.today"), Do: "open", Drive: new(""), Primary: true},
		{Label: c.say("web.earlier"), Do: "days"}, {Label: c.say("web.lessons"), Do: "lessons"},
	}}
	if c.isVisitor() {
		s.Lines = said(c.say("web.visitor"), c.say("web.new_link"))
		return answer{Sheet: s}, nil
	}
	s.Title = c.caller.Name
	s.Choices = append(s.Choices, choice{Label: c.say("drive.practice"), Do: "levels"})
	if at, err := c.sit(); err == nil && at.May.Sabotage {
		s.Choices = append(s.Choices, c.opensWorkbench(storage.DayNumber(at.Source.Number)))
	}
	contests, err := c.contests()
	s.Choices = append(append(s.Choices, contests...), choice{Label: c.say("web.sign_out"), Do: "leave"})
	return answer{Sheet: s}, err
}

// contests offers the ladder and the caller's open duels, which only a server has.
func (c *call) contests() ([]choice, error) {
	if c.caller.Outside() {
		return nil, nil
	}
	choices := []choice{{Label: c.say("drive.ladder"), Do: "ladder"}}
	duels, err := c.Session.Duels(c.caller, nil)
	for _, d := range duels.Open {
		rival, err := c.Session.RivalIn(c.caller, d)
		if err != nil {
			return nil, err
		}
		label := view.Dotted("⚔️ "+c.say("drive.duel"), rival, c.say("drive.level", "Level", d.Level))
		choices = append(choices, choice{Label: label, Do: "duel", Arg: fmt.Sprint(d.Order)})
	}
	return choices, err
}

// days lists the drives before today's, a page at a time and the latest first.
func days(c *call) (answer, error) {
	const aPage = 24
	latest := c.today()
	if !c.isVisitor() {
		day, err := c.Session.LatestDay(c.caller)
		if err != nil {
			return answer{}, err
		}
		latest = session.OnDay(day)
	}
	if from, err := strconv.ParseUint(c.Arg, 10, 32); err == nil {
		latest.Number = min(latest.Number, from)
	}
	s := &sheet{Title: c.say("web.earlier")}
	for ; latest.Number > 0 && len(s.Grid) < aPage; latest.Number-- {
		s.Grid = append(s.Grid, opens(c.dayName(latest.Number), latest))
	}
	if latest.Number > 0 {
		s.Choices = []choice{{Label: c.say("web.older"), Do: "days", Arg: fmt.Sprint(latest.Number)}}
	}
	return answer{Sheet: s}, nil
}

// dayName goes by the server's days, and without a server by the drives' numbers.
func (c *call) dayName(n uint64) string {
	if c.isVisitor() || c.caller.Outside() {
		return daily.Number(n).String()
	}
	return c.say("drive.day", "Day", n)
}

func lessons(c *call) (answer, error) {
	s := &sheet{Title: c.say("web.lessons")}
	for n, lesson := range session.Lessons() {
		s.Choices = append(s.Choices, opens(fmt.Sprint(n+1, " · ", c.lesson(lesson, "title")), lesson))
	}
	return answer{Sheet: s}, nil
}

func levels(c *call) (answer, error) {
	s := &sheet{Title: c.say("drive.practice")}
	for level := puzzles.MinLevel; level <= puzzles.MaxLevel; level++ {
		s.Grid = append(s.Grid, choice{Label: c.say("drive.level", "Level", level), Do: "practice", Arg: strconv.Itoa(level)})
	}
	return answer{Sheet: s}, nil
}

func practice(c *call) (answer, error) {
	level, _ := strconv.Atoi(c.Arg) // One out of range counts as the nearest.
	source, err := c.Session.Deal(c.ctx, c.caller, puzzles.Level(level))
	if err != nil {
		return answer{}, err
	}
	return c.open(source)
}
