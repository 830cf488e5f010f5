package play

import (
	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
)

func solve(r chat.Request) (discord.Reply, error) {
	if wanted, _ := r.Bool("preview"); wanted {
		return previewToday(r)
	}
	typed, _ := r.Text("moves")
	var out league.Outcome
	err := r.Typed(typed, func(typed string) (err error) {
		out, err = r.League.Play.Submit(r.Caller, league.OnDay(0), typed)
		return err
	})
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(r, out), nil
}

func previewToday(r chat.Request) (discord.Reply, error) {
	stage, err := r.League.Play.Stage(r.Caller, league.OnDay(0))
	if err != nil {
		return discord.Reply{}, err
	}
	return preview(r, view.NewSeat(r.Caller.Player, stage))
}

func submitBoard(r chat.Request, s view.Seat) (discord.Reply, error) {
	return submit(r, s.Stage, s.Board.Run().Moves())
}

// submitUnsent submits a win that the player left on an earlier board. On a second tap that is their own run by now.
func submitUnsent(r chat.Request, s view.Seat) (discord.Reply, error) {
	run, some := s.UnsentRun()
	if !some {
		run, _ = s.OwnRun()
	}
	if !run.Won() {
		return showBoard(r, s)
	}
	return submit(r, s.Stage, run.Moves())
}

func submit(r chat.Request, stage league.Stage, moves engine.Moves) (discord.Reply, error) {
	out, err := r.League.Play.SubmitBoard(r.Caller, stage, moves)
	if err != nil {
		return discord.Reply{}, err
	}
	return verdict(r, out), nil
}

func verdict(r chat.Request, out league.Outcome) discord.Reply {
	var finish string
	var follows []discord.Button
	if out.Finish != (league.Finish{}) {
		finish, follows = view.Finish(r.Words, out.Finish, r.Caller.Player)
	}
	reply := outcome(r.Words, out, finish)
	seat := view.Seat{Stage: out.Stage, Owner: r.Caller.Player, Hints: out.Result.Hints}
	var err error
	if seat.State, err = shortState(r, board.StateAfter(out.Run)); err != nil { // the verdict stands without its buttons
		r.Log.Warn("cannot keep a board", "guild", r.Guild, "error", err)
		return reply
	}
	if finish != "" {
		return view.With(reply, append(follows, view.ReplayButtons(r.Words, seat)[0])...)
	}
	return view.With(reply, outcomeButtons(r.Words, out, seat)...)
}
