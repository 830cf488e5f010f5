package view

import (
	"slices"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

// DrivePicture draws a drive. It is a job for the pool.
func DrivePicture(l *words.Language, d engine.Drive) discord.File {
	alt := render.Words(l.Say).Describe(d)
	if discord.Clip(alt, discord.MaxAlt) != alt {
		alt = l.Say("picture.drive_alt", "Floors", d.Floors, "Width", d.Width, "Generator", d.Generator, "Exit", d.Exit)
	}
	return discord.File{Name: "drive.png", Alt: alt, Data: render.Words(l.Drawn().Say).PNG(d)}
}

// RunPicture animates a run. It is a job for the pool.
func RunPicture(l *words.Language, run engine.Run) discord.File {
	alt := l.Say("picture.replay_alt", "Verdict", Verdict(l, run)[0], "Moves", run.Moves())
	return discord.File{Name: "replay.gif", Alt: discord.Clip(alt, discord.MaxAlt), Data: render.Words(l.Drawn().Say).GIF(run)}
}

// Steps draws a route in one tone and width.
func Steps(route []engine.Clone, tone render.Tone, width int) (steps []render.Step) {
	for i := 1; i < len(route); i++ {
		steps = append(steps, render.Step{From: route[i-1].Cell, To: route[i].Cell, Tone: tone, Width: width})
	}
	return steps
}

const routeWidth = 3

// BoardPicture draws a board: the route so far, the leader, and the cells that its controls offer. It is a job for the pool.
func BoardPicture(l *words.Language, b board.Decisions) discord.File {
	run := b.Run()
	var picture render.Board
	var alt string
	if leader, _ := run.End.Leader(); run.End.Over() {
		picture, alt = finished(run), l.Say("picture.ended_board_alt", "Verdict", Verdict(l, run)[0])
	} else {
		alt = l.Say("picture.board_alt", "Cell", leader.Cell)
		picture = render.Board{Game: run.End, Leader: true, Steps: Steps(b.Route(), render.Prize, routeWidth)}
		for _, a := range []engine.Action{engine.Block, engine.Elevator} {
			for _, spot := range offered(b.Ahead(a)) {
				if !slices.Contains(picture.Labels, spot.Cell) {
					picture.Labels = append(picture.Labels, spot.Cell)
				}
			}
		}
	}
	return discord.File{Name: "board.png", Alt: alt, Data: picture.PNG()}
}

// finished draws a run that is over, with the route of the clone that tells its story.
func finished(run engine.Run) render.Board {
	route, tone := run.Route(), render.Prize
	if lost := run.Loss.Clone; run.Loss.Cause == engine.Laser {
		lost.Pos += int(lost.Heading)
		route = append(route, lost)
	} else if run.Won() {
		tone = render.Good
	}
	return render.Board{Game: run.End, Steps: Steps(route, tone, routeWidth)}
}

// SabotagePicture draws a changed drive with its changes marked, and with a run if that won. It is a job for the pool.
func SabotagePicture(l *words.Language, changed engine.Drive, cells sabotage.Cells, run engine.Run) discord.File {
	picture := render.Board{Game: engine.Start(changed)}
	if run.Won() {
		picture = finished(run)
	}
	for _, c := range cells {
		picture.Framed = append(picture.Framed, c)
		if !slices.Contains(changed.Elevators, c) {
			picture.Crossed = append(picture.Crossed, c)
		}
	}
	return discord.File{Name: "sabotage.png", Alt: discord.Clip(render.Words(l.Say).Describe(changed), discord.MaxAlt), Data: picture.PNG()}
}
