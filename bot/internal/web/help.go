package web

import (
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

// explained are the pieces that help shows when a drive has them. Those in one list share a rule.
var explained = [][]string{{"elevator"}, {"wall"}, {"chute"}, {"portal", "landing"}, {"key", "door"}, {"coin"}}

// help has the rules, each beside its piece, and the drive in words.
func help(c *call) (answer, error) {
	d, err := c.drive()
	if err == nil && c.Arg == "describe" {
		return answer{Sheet: &sheet{Title: c.say("board.describe"), Lines: said(render.Words(c.say).Describe(d), c.say("web.keys"))}}, nil
	}
	s := &sheet{Title: c.say("web.help"), Choices: []choice{{Label: c.say("web.lessons"), Do: "lessons"}},
		Lines: said(c.say("web.costs", "Cost", engine.CloneInterval), c.say("web.scrub"))}
	rule := func(text string, sprites ...string) { s.Legend = append(s.Legend, legend{sprites, text}) }
	rule(c.say("web.goal"), "exit")
	rule(c.say("web.generator"), "generator", "clone")
	rule(c.say("web.laser"), "laser")
	if err == nil { // Without a drive there are still the common rules.
		pieces := slices.Concat(floorsOf(d)...)
		for _, kin := range explained {
			if slices.Contains(pieces, kin[0]) {
				rule(c.pieceRule(kin[0]), kin...)
			}
		}
		s.Choices = append(s.Choices, choice{Label: c.say("board.describe"), Do: "help", Arg: "describe"})
	}
	if _, sabotaging := c.workbenchDay(); sabotaging {
		s.Lines = said(c.say("web.sabotage_tip", "Cells", sabotage.MaxCells))
	} else {
		rule(c.say("web.block_tip"), string(engine.Block))
		rule(c.say("web.build_tip"), string(engine.Elevator))
	}
	return answer{Sheet: s}, nil
}

// drive returns the one that the page is on, before any sabotage.
func (c *call) drive() (engine.Drive, error) {
	if day, sabotaging := c.workbenchDay(); sabotaging {
		w, err := c.Session.Workbench(c.caller, day)
		return w.Drive, err
	}
	s, err := c.sit()
	return s.Drive, err
}
