package web

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
)

// today names the drive that the page opens unasked.
func (c *call) today() session.Source {
	if c.isVisitor() {
		date, _ := time.Parse(time.DateOnly, c.Date) // A date that is not live stands for the nearest that is.
		return c.Session.VisitorsToday(date)
	}
	return session.OnDay(0)
}

func (c *call) source() (session.Source, error) {
	if c.Drive == "" {
		return c.today(), nil
	}
	source, ok := session.ParseSource(c.Drive)
	if !ok {
		return source, errMalformed
	}
	return source, nil
}

// A sitting is the caller's board, with the run that the page has on it.
type sitting struct {
	seat session.Seat
	session.Board
	run engine.Run
}

func (c *call) sit() (s sitting, err error) {
	source, err := c.source()
	if err != nil {
		return s, err
	}
	s.seat = session.Seat{Caller: c.caller, Source: source, Hints: c.Hints}
	if s.Board, err = c.Session.Look(s.seat); err != nil {
		return s, err
	}
	s.seat.Source = s.Source
	s.run, err = replay(s.Drive, c.Plan)
	return s, err
}

func replay(d engine.Drive, plan string) (engine.Run, error) {
	if plan == "" {
		return engine.Replay(d, nil), nil
	}
	moves, err := engine.ParseMoves(plan, d)
	return engine.Replay(d, moves), err
}

// start opens the page. A drive that the browser remembers may be gone, and today's then takes its place.
func start(c *call) (answer, error) {
	a, err := openAsked(c)
	if _, refused := errors.AsType[*league.Refusal](err); c.Drive != "" && (refused || errors.Is(err, errMalformed)) {
		c.Drive = ""
		a, err = openAsked(c)
	}
	if err != nil {
		a, _ = c.explain(err)
		if a.Sheet != nil {
			a.Sheet.Choices = []choice{{Label: c.say("web.menu"), Do: "menu"}}
		}
	}
	return c.introduce(a), nil
}

func openAsked(c *call) (answer, error) {
	if day, sabotaging := c.workbenchDay(); sabotaging {
		return c.openWorkbench(day)
	}
	source, err := c.source()
	if err != nil {
		return answer{}, err
	}
	return c.open(source)
}

func (c *call) open(source session.Source) (answer, error) {
	opening, err := c.Session.Open(c.caller, source)
	if err != nil {
		return answer{}, err
	}
	a := c.show(opening.Board, engine.Replay(opening.Drive, opening.Plan))
	if opening.Skipped {
		a.Note = c.say("board.lesson_skipped", "Number", source.Number)
	}
	if opening.CameAlong {
		a.Note = markup.Replace(view.CameAlong(c.words, opening.Outside))
	}
	if last := opening.LastToReview; last.Number > 0 {
		a.Board.Offers = append(a.Board.Offers, choice{Label: c.say("board.review_last", "Number", c.dayName(last.Number)), Do: "review", Arg: ownRun, Drive: new(last.String())})
	}
	lessons := c.Session.Offer(c.caller, opening.Board).Others
	for _, lesson := range lessons[:min(len(lessons), 1)] {
		a.Board.Offers = append(a.Board.Offers, opens(c.say("board.lesson", "Title", c.lesson(lesson, "title")), lesson))
	}
	return a, nil
}

func parseCell(text string) (cell engine.Cell, err error) {
	if _, err := fmt.Sscanf(text, "%d:%d", &cell.Floor, &cell.Pos); err != nil {
		return cell, errMalformed
	}
	return cell, nil
}

func tap(c *call) (answer, error) {
	tool, cell, err := parseTap(c.Tool, c.Cell)
	if err != nil {
		return answer{}, err
	}
	if day, sabotaging := c.workbenchDay(); sabotaging {
		return c.tryPlan(day, c.Plan, &cell)
	}
	var note string
	a, err := c.edit(func(before engine.Run) (after engine.Run, err error) {
		after, note, err = c.tapped(before, tool, cell, c.Round)
		return after, err
	})
	a.Note = note
	if errors.Is(err, errUnchanged) {
		return a, nil
	}
	return a, err
}

func parseTap(tool, at string) (engine.Action, engine.Cell, error) {
	cell, err := parseCell(at)
	if err != nil || tool != "B" && tool != "E" {
		return 0, cell, errMalformed
	}
	return engine.Action(tool[0]), cell, nil
}

// tapped returns the run that a tap makes, with what there is to say of it.
func (c *call) tapped(before engine.Run, tool engine.Action, cell engine.Cell, round int) (after engine.Run, note string, err error) {
	d := before.End.Drive()
	if !d.Contains(cell) {
		return before, "", errMalformed
	}
	piece := floorsOf(d)[cell.Floor][cell.Pos]
	after, why := board.Tap(before, tool, cell, round)
	switch made, dropped := board.Changes(before, after); {
	case why != "":
		return before, c.whyNot(why, piece), errUnchanged
	case dropped > 1 || made > 0 && dropped > 0:
		note = c.say("web.dropped")
	case made > 0 && piece != "generator":
		note = c.pieceRule(piece)
	}
	return after, note, nil
}

var errUnchanged = errors.New("the tap changes nothing")

// whyNot answers a tap that changes nothing. One on a piece is taken for a question about it.
func (c *call) whyNot(why engine.Reason, piece string) string {
	switch {
	case why == engine.NoSpare:
		return c.say("web.no_spares")
	case piece != "":
		return c.pieceRule(piece)
	case why == engine.NeverReached:
		return c.say("web.off_route")
	}
	return c.say("web.cannot_build")
}

var pieceRules = map[string]string{
	"generator": "web.generator", "exit": "web.exit", "elevator": "web.elevator", "wall": "web.wall", "chute": "web.chute",
	"portal": "web.portal", "landing": "web.portal", "key": "web.key", "door": "web.key", "coin": "web.coin",
}

func (c *call) pieceRule(piece string) string {
	if piece == "" {
		return ""
	}
	return c.say(pieceRules[piece], "Value", engine.CoinValue)
}

// setPlan puts a whole plan on the board, as Undo does.
func setPlan(c *call) (answer, error) {
	if day, sabotaging := c.workbenchDay(); sabotaging {
		return c.tryPlan(day, c.Arg, nil)
	}
	return c.edit(func(before engine.Run) (engine.Run, error) { return replay(before.End.Drive(), c.Arg) })
}

// edit changes the run that the page has on the caller's board.
func (c *call) edit(change func(before engine.Run) (engine.Run, error)) (answer, error) {
	source, err := c.source()
	if err != nil {
		return answer{}, err
	}
	var edit session.Edit
	b, err := c.Session.Edit(session.Seat{Caller: c.caller, Source: source, Hints: c.Hints}, func(d engine.Drive) (_ session.Edit, err error) {
		edit.Before, err = replay(d, c.Plan)
		if err == nil {
			edit.After, err = change(edit.Before)
		}
		return edit, err
	})
	if err != nil {
		return answer{}, err
	}
	return c.show(b, edit.After), nil
}

func (c *call) show(b session.Board, run engine.Run) answer {
	v := &boardView{Drive: b.Source.String(), Floors: floorsOf(b.Drive), Builds: b.Drive.Spares > 0, Run: c.runView(run),
		Hints: b.Hints.Count, Hinted: actsOf(engine.Replay(b.Drive, b.Hints.Moves)), Framed: []string{}, Tip: c.tip(b, run), Offers: c.offers(b, run)}
	v.Title, v.Subtitle = c.heading(b)
	if moves := run.Moves(); len(moves) > 0 {
		v.Plan = moves.String()
	}
	return answer{Board: v}
}

func (c *call) lesson(source session.Source, part string) string {
	return c.say(fmt.Sprint("lesson.", source.Number, ".", part))
}

func (c *call) heading(b session.Board) (title, subtitle string) {
	name := b.Title
	if b.Generated && !c.words.IsEnglish() {
		name = ""
	}
	level := c.say("drive.level", "Level", b.Level)
	switch n := b.Source.Number; b.Source.Origin {
	case session.FromCalendar:
		return view.Masthead(b.Number), view.Dotted(c.say("queue.date", "Date", b.Number.Date()), view.When(b.Outside && !b.Live, c.say("drive.practice")))
	case session.FromTutorial:
		return c.lesson(b.Source, "title"), view.LessonKind(c.words, b.Source)
	case session.FromDeal:
		return c.say("drive.practice"), level
	case session.FromLadder:
		return c.say("drive.ladder"), level
	case session.FromDuel:
		return c.say("drive.duel"), level
	case session.FromSandbox:
		return c.say("drive.playtest"), name
	case session.FromSabotage:
		return c.say("drive.sabotaged", "Day", n), name
	}
	day, practice := c.say("drive.day", "Day", b.Source.Number), ""
	if !b.Live {
		practice = c.say("drive.practice")
	}
	if b.Number > 0 {
		return view.Masthead(b.Number), view.Dotted(day, practice)
	}
	return day, view.Dotted(name, practice)
}

// tip says the one thing that the player most needs next.
func (c *call) tip(b session.Board, run engine.Run) string {
	acts := len(board.Acts(run))
	switch {
	case b.WouldMark:
		return c.say("board.would_mark", "Number", b.Number)
	case run.Won() && b.Terms.Contested:
		return c.say("web.one_win")
	case run.Won() && b.Terms.Scored && b.Best == nil:
		return c.say("web.first_counts")
	case b.Best != nil && b.Live:
		return c.say("board.best", "Time", b.Best.Time, "Unit", words.Unit(b.Drive), "Points", b.Best.Points, "Par", b.Best.Par)
	case run.Won():
		return c.say("web.won_tip")
	case b.Source.Origin == session.FromTutorial && b.Source.Number > 1:
		return c.lesson(b.Source, "text")
	case acts == 0 && b.Terms.Contested && b.Source.Origin == session.FromDuel:
		return c.say("web.clock_runs")
	case acts == 0 && b.Terms.Contested:
		return view.Spaced(c.say("web.block_tip"), c.say("web.one_win"))
	case acts > 0:
		return c.say("web.again_tip")
	}
	return c.say("web.block_tip")
}

func (c *call) offers(b session.Board, run engine.Run) []choice {
	offers, fresh := []choice{}, len(board.Acts(run)) == 0
	offer := func(wanted bool, ch choice) {
		if wanted {
			offers = append(offers, ch)
		}
	}
	offer(b.Unsent != nil && (!run.Won() || b.Unsent.Time() < run.Time()), choice{Label: c.say("board.submit_unsent"), Do: "unsent"})
	offer(b.May.Tutorial && !run.Won(), opens(c.say("web.warm_up"), session.Lesson(1)))
	offer(b.Hints.Offered && !b.Hints.Complete && b.Unsent == nil && (!fresh || b.Terms.Hints == session.FreeHints && !b.May.Tutorial), choice{Label: c.say("web.hint"), Do: "hint"})
	offer(b.May.Nudge, choice{Label: c.say("solve.nudge"), Do: "nudge"})
	offer(b.Terms.Review && !fresh, choice{Label: c.say("board.review"), Do: "review"})
	offer(b.Terms.Contested, choice{Label: c.say("contest.give_up"), Do: "concede"})
	return offers
}

func opens(label string, source session.Source) choice {
	return choice{Label: label, Do: "open", Drive: new(source.String())}
}

// said leaves out the lines that are empty.
func said(lines ...string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
