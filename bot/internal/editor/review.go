package editor

import (
	"errors"
	"fmt"
	"regexp"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/web"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// review answers a stroke: what the checker makes of one drive.
func review(c *call) (answer, error) {
	v, err := c.reviewOf(c.Puzzle)
	return answer{Review: v}, err
}

func (c *call) reviewOf(puzzle keys) (*reviewView, error) {
	file := draft{Puzzles: []keys{puzzle.drive()}}.text()
	read, err := puzzles.Read("", file)
	if err != nil {
		return refusedReview(c.Say("editor.unfinished"), findingsOf(err)), nil
	}
	var v *reviewView
	d := read.Puzzles[0].Drive
	err = c.desk.work(c, &d, func() error {
		set, err := puzzles.Load(c.ctx, "", file, puzzles.Options{})
		if _, unwinnable := errors.AsType[puzzles.Problems](err); unwinnable {
			v = c.lostReview(d, findingsOf(err))
			return nil
		} else if err != nil {
			return err
		}
		v = c.wonReview(set.Puzzles[0])
		return nil
	})
	if refusal, ok := errors.AsType[*league.Refusal](err); ok {
		// This is no error, since an event that is corrected while it runs holds today's drive.
		return refusedReview(c.Say("editor.withheld"), []finding{{Text: c.refusal(refusal)}}), nil
	}
	return v, err
}

var cellName = regexp.MustCompile(`\b\d+:\d+\b`)

// refusedReview frames the cells that its findings name.
func refusedReview(summary string, findings []finding) *reviewView {
	v := &reviewView{Summary: summary, Ideas: []string{}, Findings: findings, Framed: []string{}}
	for _, f := range findings {
		v.Framed = append(v.Framed, cellName.FindAllString(f.Text, -1)...)
	}
	return v
}

// lostReview shows where the clones go by themselves, on a drive that cannot be won.
func (c *call) lostReview(d engine.Drive, findings []finding) *reviewView {
	if d.Rounds == 0 {
		d.Rounds = engine.MaxRounds
	}
	v := refusedReview(c.Say("editor.unwinnable"), findings)
	v.Board = c.board(engine.Replay(d, nil))
	return v
}

func (c *call) wonReview(p puzzles.Puzzle) *reviewView {
	v := &reviewView{Board: c.board(engine.Replay(p.Drive, p.Solution)), Rounds: p.Drive.Rounds, Ideas: []string{}, Findings: []finding{}, Framed: []string{}}
	for _, idea := range ideas.Of(p.Drive) {
		key := "idea." + string(idea)
		v.Ideas = append(v.Ideas, c.Say("idea.explained", "Name", c.Say(key+".name"), "Text", c.Say(key+".text")))
	}
	v.Par = fmt.Sprint(c.Say("web.par"), " ", p.Par)
	v.Summary = view.Dotted(v.Par, c.Say("drive.level", "Level", p.Level), c.Say("editor.ideas", "Count", len(v.Ideas)))
	for _, warning := range p.Warnings {
		v.Findings = append(v.Findings, finding{Text: warning})
	}
	return v
}

// board names a drive by its whole text, which the page sends back with each tap.
func (c *call) board(run engine.Run) *web.Board {
	b := c.Show(run)
	text, _ := run.End.Drive().MarshalText() // It cannot fail.
	b.Drive, b.Tip = string(text), c.Say("web.block_tip")
	if b.Plan != "" {
		b.Tip = c.Say("web.again_tip")
	}
	return b
}

// aboutTheFile matches what a finding says of lines and comments, which the page does not have.
var aboutTheFile = regexp.MustCompile(` on line \d+|, or move the rest to a # comment`)

// findingsOf lists the checker's errors.
func findingsOf(err error) []finding {
	problems, _ := errors.AsType[puzzles.Problems](err)
	findings := []finding{}
	for _, p := range problems {
		findings = append(findings, finding{Puzzle: p.Puzzle, Text: aboutTheFile.ReplaceAllString(p.Message, ""), Refuses: true})
	}
	return findings
}

// check finds what [review] cannot: each puzzle's date, and what is wrong with the texts, the dates and the set as a whole.
func check(c *call) (answer, error) {
	v := &checkView{Dates: []string{}}
	return answer{Check: v}, c.desk.work(c, nil, func() error {
		set, err := puzzles.Read("", c.Draft.text())
		if err != nil {
			set, err = puzzles.Read("", c.Draft.withStandIns().text())
		}
		v.Findings = findingsOf(err)
		for _, w := range set.Warnings() {
			v.Findings = append(v.Findings, finding{Puzzle: w.Puzzle, Text: w.Message})
		}
		for _, p := range set.Puzzles {
			v.Dates = append(v.Dates, view.When(!p.Date.IsZero(), p.Date.Format(time.DateOnly)))
		}
		return nil
	})
}

// withStandIns gives each puzzle a sound drive of its own, so that a half-made one hides nothing else.
func (d draft) withStandIns() draft {
	whole := draft{Set: d.Set}
	for i, p := range d.Puzzles {
		standIn := budgetOf(engine.Drive{Clones: 1 + i%engine.MaxClones, Spares: i / engine.MaxClones}).with(keys{"map": "SX"})
		whole.Puzzles = append(whole.Puzzles, p.with(standIn))
	}
	return whole
}

// firstErrors names as many of a draft's errors as a phone has room for, each by its puzzle.
func (c *call) firstErrors(err error) (lines []string) {
	for _, f := range findingsOf(err) {
		lines = append(lines, view.When(f.Puzzle > 0, fmt.Sprint(c.Say("editor.puzzle"), " ", f.Puzzle, ": "))+f.Text)
	}
	return firstFew(lines)
}

func firstFew(lines []string) []string {
	const most = 3
	if len(lines) > most {
		return append(lines[:most], "…")
	}
	return lines
}
