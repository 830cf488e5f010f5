package web

import (
	"errors"
	"strconv"
	"strings"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

func hint(c *call) (answer, error) {
	s, err := c.sit()
	if err != nil {
		return answer{}, err
	}
	hinted, err := c.Session.Hint(s.seat, s.run.Moves())
	if err != nil {
		return answer{}, err
	}
	return c.showHint(hinted, s.run), nil
}

func buyHint(c *call) (answer, error) {
	s, err := c.sit()
	if err != nil {
		return answer{}, err
	}
	points, _ := strconv.Atoi(c.Arg) // Other points than the player's lead to the offer again.
	hinted, err := c.Session.BuyHint(c.ctx, s.seat, s.run.Moves(), points)
	if err != nil {
		return answer{}, err
	}
	return c.showHint(hinted, s.run), nil
}

func (c *call) showHint(h session.Hinted, run engine.Run) answer {
	a, offer := c.show(h.Board, run), h.Offer
	if offer == nil {
		steps := each(a.Board.Hinted, func(hinted act) string {
			if hinted.Tool == string(engine.Block) {
				return c.say("board.turn_at", "Cell", hinted.Cell)
			}
			return c.say("board.build_at", "Cell", hinted.Cell)
		})
		a.Note = "🔎 " + view.Lines(strings.Join(steps, " → "), view.When(h.Hints.Complete, c.say("web.hint_rest")))
		return a
	}
	points := 0
	a.Sheet = &sheet{Title: c.say("web.hint"), Lines: []string{c.say("hint.ask", "Price", offer.Price, "Reach", offer.Reach)}}
	if h.Best != nil {
		points = h.Best.Points
		a.Sheet.Lines = append(a.Sheet.Lines, c.say("hint.ask_won", "Points", points, "Then", offer.Points))
	}
	a.Sheet.Choices = []choice{{Label: c.say("hint.buy"), Do: "buy", Arg: strconv.Itoa(points), Primary: true}, c.cancel()}
	return a
}

func (c *call) cancel() choice { return choice{Label: c.say("web.cancel"), Do: "stay"} }

// stay closes a sheet.
func stay(*call) (answer, error) { return answer{}, nil }

// nudge frames the floor on which the player's best run first loses time.
func nudge(c *call) (answer, error) {
	s, err := c.sit()
	if err != nil {
		return answer{}, err
	}
	n, err := c.Session.Nudge(c.ctx, s.seat)
	if err != nil {
		return answer{}, err
	}
	run := engine.Replay(n.Drive, n.Moves)
	a := c.show(n.Board, run)
	for _, clone := range run.Route() {
		if clone.Floor == n.Floor {
			a.Board.Framed = append(a.Board.Framed, clone.Cell.String())
		}
	}
	a.Note = c.say("web.nudged", "Floor", n.Floor)
	return a, nil
}

// ownRun asks for the review of the run that the player made on a drive, in place of the one on the page.
const ownRun = "own"

func (c *call) reviewed() (session.Review, error) {
	if c.Arg == ownRun {
		c.Plan, c.Hints = "", 0 // They are those of the drive that the page is leaving.
	}
	s, err := c.sit()
	switch {
	case err != nil:
		return session.Review{}, err
	case c.Arg == ownRun:
		return c.Session.ReviewOwn(c.ctx, s.seat)
	}
	return c.Session.Review(c.ctx, s.seat, s.run.Moves())
}

// review frames the first decision that gave up time, and offers the par route.
func review(c *call) (answer, error) {
	if c.isVisitor() && !c.limits.reviews.AllowN(c.Wall(), 1) {
		return answer{}, errTooFast
	}
	r, err := c.reviewed()
	if errors.Is(err, session.ErrNoRun) {
		return openAsked(c)
	} else if err != nil {
		return answer{}, err
	}
	a := c.show(r.Board, r.Run)
	if r.Slip == nil {
		a.Note = c.say("solve.par")
		return a, nil
	}
	cell := r.Slip.Leader.Cell
	a.Board.Framed = []string{cell.String()}
	a.Board.Offers = []choice{{Label: c.say("web.show_par"), Do: "plan", Arg: r.AtPar.Moves().String()}}
	a.Note = c.say(words.SlipKey(r.Slip.Played, r.Slip.Better), "Cell", cell)
	return a, nil
}
