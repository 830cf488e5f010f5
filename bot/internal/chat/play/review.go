package play

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/solver"
)

// reviewDay reviews the run that the player made on a day or in a contest.
func reviewDay(r chat.Request) (discord.Reply, error) {
	stage, err := stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	l := r.Words
	run, played := stage.OwnRun()
	if !played && stage.Terms.Review {
		key := "review.no_run"
		if stage.Source.Origin != league.FromDay {
			key = "review.no_run_contest"
		}
		return view.With(view.Private(l.Say(key)), view.Play.Button(l.Say("recap.practise"), discord.Primary, view.SourceField(stage.Source))), nil
	}
	var note string
	if _, unsent := stage.UnsentRun(); unsent && stage.Source.Origin == league.FromDay {
		note = l.Say("review.unsent")
		if stage.Result.Won() {
			note = l.Say("review.unsent_faster", "Time", stage.Result.Best, "Unit", view.Unit(stage.Puzzle.Drive))
		}
	}
	return review(r, stage, run, note)
}

func reviewBoard(r chat.Request, s view.Seat) (discord.Reply, error) {
	return review(r, s.Stage, engine.Replay(s.Puzzle.Drive, s.Board.Run().Moves()), "")
}

func review(r chat.Request, stage league.Stage, run engine.Run, note string) (discord.Reply, error) {
	r.Yield()
	slip, err := r.League.Play.Review(r.Ctx, r.Caller, stage, run)
	if err != nil {
		return discord.Reply{}, err
	}
	text, err := reviewOf(r.Words, stage, run, slip)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := view.Private(append([]string{view.Title(r.Words, stage), note}, text...)...)
	seat := view.NewSeat(r.Caller.Player, stage)
	seat.State, err = shortState(r, board.StateAfter(run))
	return view.With(reply, view.Watch.Button(r.Words.Say("review.watch"), discord.Secondary, seat.Fields()...)), err
}

func reviewOf(l *words.Language, stage league.Stage, run engine.Run, slip *solver.Slip) ([]string, error) {
	if slip != nil {
		best := engine.Play(stage.Puzzle.Drive, func(g engine.Game) engine.Action { return engine.Action(slip.Par[g.Played()]) })
		return append([]string{advice(l, run, *slip, best.Time())}, compare(l, run, best)...), nil
	}
	best, err := league.ParRun(stage.Puzzle)
	if err != nil {
		return nil, err
	}
	praise := l.Say("review.perfect")
	if !stage.Puzzle.Proven { // a faster win may exist
		praise = l.Say("solve.par")
	}
	return append([]string{praise}, compare(l, run, best)...), nil
}

// slipKeys go by the action that was played, and the better one.
var slipKeys = map[[2]engine.Action]string{
	{engine.Wait, engine.Block}:     "review.missed_turn",
	{engine.Wait, engine.Elevator}:  "review.missed_build",
	{engine.Block, engine.Wait}:     "review.turned_not_carried",
	{engine.Block, engine.Elevator}: "review.turned_not_built",
	{engine.Elevator, engine.Wait}:  "review.built_not_carried",
	{engine.Elevator, engine.Block}: "review.built_not_turned",
}

// advice names the first decision that put par out of reach.
func advice(l *words.Language, run engine.Run, slip solver.Slip, par int) string {
	praise := l.Say("review.from_start")
	if slip.Round > 1 {
		praise = l.Say("review.on_course", "Round", slip.Round)
	}
	over := run.Time() - par
	return view.Lines(praise,
		view.Spaced(l.Say(slipKeys[[2]engine.Action{slip.Played, slip.Better}], "Cell", slip.Leader.Cell),
			l.Say(costKey(run, slip, over), "Cost", slip.Cost, "Over", over)),
		view.When(!run.Won(), "-# "+view.Verdict(l, run)[0]))
}

func costKey(run engine.Run, slip solver.Slip, over int) string {
	switch {
	case slip.Cost == 0 && slip.Proven:
		return "review.no_win_left"
	case slip.Cost == 0:
		return "review.no_win_found"
	case !run.Won():
		return "review.could_have_won"
	case over > slip.Cost && slip.Proven:
		return "review.part_of_cost"
	case over > slip.Cost:
		return "review.part_of_cost_unproven"
	case slip.Proven:
		return "review.cost"
	}
	return "review.cost_unproven"
}

// compare draws two routes side by side where a phone has room, or else one above the other.
func compare(l *words.Language, own, best engine.Run) []string {
	const phone = 30
	yoursKey, parKey := "review.yours_won", "review.par"
	if best.End.Drive().Find(engine.Coin) != nil {
		yoursKey, parKey = "review.yours_timed", "review.par_timed"
	}
	yours := l.Say("review.yours_lost", "Moves", view.RouteCode(l, own))
	if own.Won() {
		yours = l.Say(yoursKey, "Time", own.Time(), "Moves", view.RouteCode(l, own))
	}
	par := l.Say(parKey, "Time", best.Time(), "Moves", view.RouteCode(l, best))
	left, right := strings.Split(render.Route(own), "\n"), strings.Split(render.Route(best), "\n")
	width := len(left[0])
	if 2*width+1 > phone || view.Columns(l.Say("review.yours_column")) > width {
		return []string{yours, discord.Fence(view.Lines(left...)), par, discord.Fence(view.Lines(right...))}
	}
	both := []string{view.Padded(l.Say("review.yours_column"), width) + " " + l.Say("review.par_column")}
	for i := range left {
		both = append(both, fmt.Sprintf("%-*s %s", width, left[i], right[i]))
	}
	return []string{discord.Fence(view.Lines(both...)), yours, par}
}
