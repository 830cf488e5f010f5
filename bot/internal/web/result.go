package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func submit(c *call) (answer, error) {
	s, err := c.sit()
	if err != nil {
		return answer{}, err
	}
	out, err := c.Session.Submit(c.caller, s.Source, s.run.Moves())
	if err != nil {
		return answer{}, err
	}
	return c.result(out)
}

func submitUnsent(c *call) (answer, error) {
	source, err := c.source()
	if err != nil {
		return answer{}, err
	}
	out, err := c.Session.SubmitUnsent(c.caller, source)
	if errors.Is(err, session.ErrNoRun) {
		return c.open(source)
	} else if err != nil {
		return answer{}, err
	}
	return c.result(out)
}

// result celebrates a win, says what it came to, and offers what follows.
func (c *call) result(out session.Outcome) (answer, error) {
	a := c.show(out.Board, out.Run)
	if !out.Run.Won() {
		return a, nil
	}
	s := &sheet{Title: c.say("web.escaped"), Celebrate: true, Figures: []figure{{c.say("web.time"), strconv.Itoa(out.Run.Time())}}}
	if out.Par != nil {
		s.Figures = append(s.Figures, figure{c.say("web.par"), strconv.Itoa(out.Par.Par)})
		a.Par = fmt.Sprint(c.say("web.par"), " ", out.Par.Par)
	}
	if out.Par != nil && out.Par.Over == 0 {
		s.Title = "🎯 " + c.say("solve.par")
	}
	if out.Improvable && out.Finish == (session.Finish{}) {
		s.Choices = append(s.Choices, choice{Label: c.say("web.try_for_par"), Do: "stay"})
	}
	switch {
	case out.Score != nil:
		if err := c.addScore(s, out); err != nil {
			return answer{}, err
		}
	case out.Finish != (session.Finish{}):
		c.addFinish(s, out.Finish)
	case out.Barred:
		s.Lines = said(c.say("solve.forgotten"))
	case out.Source.IsContest():
		s.Lines = said(c.say("refusal.contest_over"))
	case out.Source.Origin == session.FromSandbox:
		s.Lines = said(c.say("web.vote"))
	case out.Source.Origin == session.FromCalendar && c.isVisitor():
		icon := cmp.Or(view.When(out.Improvable, "✅"), "🎯")
		s.Share = view.Lines(view.Spaced(view.Masthead(out.Number), icon), c.PublicURL.String())
		if out.Live {
			s.Command = fmt.Sprint("/solve moves:", out.Number, " ", out.Run.Moves())
		}
	}
	if out.Ending != "" {
		s.Lines = slices.Insert(s.Lines, 0, out.Ending)
	}
	s.Choices = append(s.Choices, c.nextSteps(out.Board)...)
	s.Choices[len(s.Choices)-1].Primary = s.Share == ""
	a.Sheet = s
	return a, nil
}

func (c *call) addScore(s *sheet, out session.Outcome) error {
	score, best := out.Score, out.Best
	s.Figures = append(s.Figures, figure{c.say("web.points"), strconv.Itoa(best.Points)}, figure{c.say("web.streak"), fmt.Sprint("🔥", score.Streak)})
	reach := best.PointsAt(best.Par)
	s.Lines = said(view.When(score.Ace, c.say("solve.ace")), markup.Replace(view.Everyone(c.words, score.Everyone)),
		view.When(out.Run.Time() > best.Time, c.say("board.best_stands", "Time", best.Time, "Unit", words.Unit(out.Drive))),
		view.When(best.Insider, c.say("solve.insider")), view.When(score.Frozen > 0, c.say("solve.frozen", "Count", score.Frozen, "Left", score.Freezes)),
		view.When(score.EarnedFreeze, c.say("solve.freeze")), view.When(reach > best.Points, c.say("solve.earn_back", "Reach", reach)))
	day := storage.DayNumber(out.Source.Number)
	friends, err := c.Session.Friends(c.caller, day)
	if err != nil {
		return err
	}
	s.Friends = each(friends, func(f session.Friend) friend { return friend{f.Rank, f.Name, f.Points, f.Own} })
	story, err := c.Session.Story(c.caller, day)
	heading := view.Dotted("Clonedrive", c.say("drive.day", "Day", day))
	if out.Number > 0 {
		heading = view.Masthead(out.Number)
	}
	s.Share = view.Lines(heading+view.When(story.Insider, " 👀"), view.Spaced(story.Icons(), view.When(story.Gain > 0, view.Gain(c.words, story.Gain))),
		c.say("share.score", "Points", story.Points, "Streak", story.Streak), c.PublicURL.String())
	return err
}

// nextSteps are never none: the last is another drive.
func (c *call) nextSteps(b session.Board) (steps []choice) {
	if b.May.Sabotage && b.Live {
		steps = append(steps, c.opensWorkbench(storage.DayNumber(b.Source.Number)))
	}
	today := choice{Label: c.say("web.today"), Do: "open", Drive: new("")}
	next, follows := b.Source.NextLesson()
	switch origin := b.Source.Origin; {
	case follows && next.WarmUpStep() > 0:
		return append(steps, opens(c.say("solve.next_lesson"), next), today)
	case follows:
		return append(steps, today, opens(c.say("solve.next_lesson"), next))
	case origin == session.FromTutorial:
		return append(steps, today)
	case origin == session.FromLadder:
		return append(steps, choice{Label: c.say("ladder.next"), Do: "ladder"})
	case origin == session.FromCalendar && c.isVisitor():
		return append(steps, choice{Label: c.say("solve.another"), Do: "days"})
	}
	return append(steps, choice{Label: c.say("solve.another"), Do: "practice", Arg: strconv.Itoa(b.Level)})
}
