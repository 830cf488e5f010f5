package web

import (
	"fmt"
	"strconv"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

func ladder(c *call) (answer, error) {
	rated, err := c.Session.Ladder(c.ctx, c.caller)
	if err != nil {
		return answer{}, err
	}
	a, err := c.open(rated.Source)
	if last := rated.Expired; last != nil && last.Won {
		a.Note = c.say("ladder.left_won", "Change", signed(last.Change))
	} else if last != nil {
		a.Note = c.say("ladder.left", "Change", signed(last.Change))
	}
	return a, err
}

func signed(n int) string { return fmt.Sprintf("%+d", n) }

// beginDuel starts the caller's clock, or says how the duel stands to a player who is done with it.
func beginDuel(c *call) (answer, error) {
	order, err := strconv.ParseUint(c.Arg, 10, 64)
	if err != nil {
		return answer{}, errMalformed
	}
	d, err := c.Session.BeginDuel(c.caller, storage.Order(order))
	if err != nil {
		return answer{}, err
	}
	a, err := c.open(d.Source())
	if d.Sides[d.SideOf(c.caller.Player)].Playing {
		a.Note = c.say("web.clock_runs")
		return a, err
	}
	a.Sheet = &sheet{Title: c.say("drive.duel")}
	c.addFinish(a.Sheet, session.Finish{Duel: &d})
	return a, err
}

func askToGiveUp(c *call) (answer, error) {
	return answer{Sheet: &sheet{Title: c.say("contest.ask"), Choices: []choice{{Label: c.say("contest.give_up"), Do: "giveup"}, c.cancel()}}}, nil
}

func giveUp(c *call) (answer, error) {
	source, err := c.source()
	if err != nil {
		return answer{}, err
	}
	finish, err := c.Session.GiveUp(c.caller, source)
	if err != nil {
		return answer{}, err
	}
	s, err := c.sit()
	if err != nil {
		return answer{}, err
	}
	a := c.show(s.Board, s.run)
	a.Sheet = &sheet{Title: c.say("ladder.gave_up"), Choices: c.nextSteps(s.Board)}
	a.Sheet.Choices[len(a.Sheet.Choices)-1].Primary = true
	c.addFinish(a.Sheet, finish)
	return a, nil
}

// addFinish says what the end of a player's part in a contest came to.
func (c *call) addFinish(s *sheet, f session.Finish) {
	if rated := f.Rated; rated != nil {
		s.Figures = append(s.Figures, figure{c.say("web.rating") + " " + signed(rated.Change), strconv.Itoa(rated.Rating) + view.When(rated.Provisional, "?")})
		s.Lines = said(view.When(rated.Provisional, c.say("ladder.provisional")))
		return
	}
	d := f.Duel
	own := d.SideOf(c.caller.Player)
	if rival := d.Sides[1-own].Try; rival != nil && rival.Time > 0 {
		s.Figures = append(s.Figures, figure{c.say("web.rival"), strconv.Itoa(rival.Time)})
	}
	switch result := d.Result; {
	case result == nil:
		s.Lines = said(c.say("web.duel_waits"))
	case !result.Fought:
		s.Lines = said(c.say("web.duel_off"))
	case result.Lost[0] && result.Lost[1]:
		s.Lines = said(c.say("duel.both_lost"))
	case result.Lost[own]:
		s.Lines, s.Celebrate = said(c.say("web.duel_lost")), false
	case result.Lost[1-own]:
		s.Lines = said(c.say("web.duel_won"))
	default:
		s.Lines = said(c.say("duel.tied"))
	}
}
