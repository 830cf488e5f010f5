package play

import (
	"fmt"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/solver"
)

// reviewDay reviews the run that the player sent on a day.
func reviewDay(r chat.Request) (discord.Reply, error) {
	stage, err := stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	if run, ok := stage.UnsentRun(); ok {
		key := "review.unsent"
		if stage.Result.Won() {
			key = "review.unsent_faster"
		}
		return review(r, stage, run.Moves(), r.Words.Say(key, "Time", stage.Result.Best, "Unit", view.Unit(stage.Puzzle.Drive)))
	}
	if stage.Result.Moves == "" && stage.Terms.Review && stage.Source.Origin == league.FromDay {
		return view.With(view.Private(r.Words.Say("review.no_run")),
			view.Play.Button(r.Words.Say("recap.practise"), discord.Primary, view.SourceField(stage.Source))), nil
	}
	moves, _ := engine.ParseMoves(stage.Result.Moves, stage.Puzzle.Drive) // stored as the engine wrote them
	return review(r, stage, moves, "")
}

func reviewBoard(r chat.Request, s view.Seat) (discord.Reply, error) {
	return review(r, s.Stage, s.Board.Run().Moves(), "")
}

func review(r chat.Request, stage league.Stage, moves engine.Moves, note string) (discord.Reply, error) {
	if stage.Sealed {
		return discord.Reply{}, league.Refuse("sealed")
	} else if !stage.Terms.Review {
		return discord.Reply{}, league.Refuse("review_too_early")
	}
	if err := r.League.Play.Studied(r.Caller, stage); err != nil {
		return discord.Reply{}, err
	}
	reply, err := chat.Work(r, func(*pool.Turn) (discord.Reply, error) { return reviewOf(r.Words, stage, moves, note) })
	if err != nil {
		return reply, err
	}
	seat := view.NewSeat(r.Caller.Player, stage)
	seat.State, err = shortState(r, board.StateAfter(engine.Replay(stage.Puzzle.Drive, moves)))
	return view.With(reply, view.Watch.Button(r.Words.Say("review.watch"), discord.Secondary, seat.Fields()...)), err
}

func reviewOf(l *words.Language, stage league.Stage, moves engine.Moves, note string) (discord.Reply, error) {
	d := stage.Puzzle.Drive
	run := engine.Replay(d, moves)
	slip, slipped := solver.Review(run)
	if !slipped {
		best, err := league.ParRun(stage.Puzzle)
		if err != nil {
			return discord.Reply{}, err
		}
		return view.Private(append([]string{view.Title(l, stage), note, l.Say("review.perfect")}, compare(l, run, best)...)...), nil
	}
	best := engine.Play(d, func(g engine.Game) engine.Action { return engine.Action(slip.Par[g.Played()]) })
	return view.Private(append([]string{view.Title(l, stage), note, advice(l, run, slip, best.Time())}, compare(l, run, best)...)...), nil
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
