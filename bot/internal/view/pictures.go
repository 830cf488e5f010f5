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
	return discord.File{Name: "drive.png", Alt: DriveAlt(l, d), Data: render.PNG(d)}
}

// DriveAlt is the alt text of a [DrivePicture].
func DriveAlt(l *words.Language, d engine.Drive) string {
	if alt := render.Words(l.Say).Describe(d); discord.Clip(alt, discord.MaxAlt) == alt {
		return alt
	}
	return l.Say("picture.drive_alt", "Floors", d.Floors, "Width", d.Width, "Generator", d.Generator, "Exit", d.Exit)
}

// RunPicture animates a run. It is a job for the pool.
func RunPicture(l *words.Language, run engine.Run) discord.File {
	alt := l.Say("picture.replay_alt", "Verdict", Verdict(l, run)[0], "Moves", run.Moves())
	return discord.File{Name: "replay.gif", Alt: discord.Clip(alt, discord.MaxAlt), Data: render.GIF(run)}
}

// Steps draws a route in one tone and width.
func Steps(route []engine.Clone, tone render.Tone, width int) (steps []render.Step) {
	for i := 1; i < len(route); i++ {
		steps = append(steps, render.Step{From: route[i-1].Cell, To: route[i].Cell, Tone: tone, Width: width})
	}
	return steps
}

const routeWidth = 3

// BoardPicture draws a board: the route so far and ahead, the clones, the cells that its menus offer, and those of any hints. It is a job for the pool.
func BoardPicture(l *words.Language, b board.Decisions, hints engine.Moves) discord.File {
	run := b.Run()
	var picture render.Board
	var alt string
	if leader, _ := run.End.Leader(); run.End.Over() {
		picture, alt = finished(run), l.Say("picture.ended_board_alt", "Verdict", Verdict(l, run)[0])
	} else {
		alt = l.Say("picture.board_alt", "Cell", leader.Cell)
		picture = render.Board{Game: run.End, Playing: true, Steps: append(Steps(b.Ahead(), render.Faint, routeWidth-1), Steps(b.Route(), render.Prize, routeWidth)...)}
	}
	for _, spot := range b.Spots(engine.Block) {
		if !slices.Contains(picture.Labels, spot.Cell) {
			picture.Labels = append(picture.Labels, spot.Cell)
		}
	}
	for _, m := range hints {
		if m.Placed {
			picture.Framed = append(picture.Framed, m.At)
		}
	}
	return discord.File{Name: "board.png", Alt: alt, Data: picture.PNG()}
}

// RoutePicture draws a run that is over. It is a job for the pool.
func RoutePicture(l *words.Language, run engine.Run) discord.File {
	return discord.File{Name: "route.png", Alt: l.Say("picture.ended_board_alt", "Verdict", Verdict(l, run)[0]), Data: finished(run).PNG()}
}

// ReviewPicture draws a par route with what it made, the player's own route over it, and a frame about some cells. It is a job for the pool.
func ReviewPicture(l *words.Language, own, par engine.Run, framed ...engine.Cell) discord.File {
	steps := slices.Concat(Steps(par.Route(), render.Good, 2*routeWidth), Steps(own.Route(), render.Background, routeWidth), Steps(own.Route(), render.Bright, routeWidth-1))
	return discord.File{Name: "review.png", Alt: l.Say("picture.review_alt"), Data: render.Board{Game: par.End, Steps: steps, Framed: framed}.PNG()}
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
	return render.Board{Game: run.End, Ended: &run, Steps: Steps(route, tone, routeWidth)}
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
