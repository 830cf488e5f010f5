package editor

import (
	"errors"

	"clonedrive/bot/internal/web"
	"clonedrive/engine"
	"clonedrive/engine/solver"
)

// These answer the board's modules while the author plays a drive.

func tap(c *call) (answer, error) {
	return c.play(c.Plan, func(before engine.Run) (engine.Run, string, error) { return c.Tap(before, c.Tool, c.Cell, c.Round) })
}

func setPlan(c *call) (answer, error) {
	return c.play(c.Arg, func(run engine.Run) (engine.Run, string, error) { return run, "", nil })
}

func showPar(c *call) (answer, error) {
	return c.play("", func(run engine.Run) (engine.Run, string, error) {
		d := run.End.Drive()
		best := solver.Solve(d)
		if best.Par == 0 {
			return run, c.Say("editor.unwinnable"), nil
		}
		return engine.Replay(d, best.Moves), "", nil
	})
}

func (c *call) play(plan string, change func(engine.Run) (after engine.Run, note string, err error)) (a answer, err error) {
	var d engine.Drive
	if err := d.UnmarshalText([]byte(c.Drive)); err != nil {
		return a, errors.Join(errMalformed, err)
	}
	err = c.desk.work(c, &d, func() error {
		run, err := web.Replay(d, plan)
		if err == nil {
			run, a.Note, err = change(run)
		}
		if err != nil {
			return errors.Join(errMalformed, err)
		}
		a.Board = c.board(run)
		a.Board.Offers = []web.Choice{{Label: c.Say("web.show_par"), Do: "par"}}
		return nil
	})
	return a, err
}
