package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// DrivePicture draws a drive. It is a job for the pool.
func DrivePicture(l *words.Language, d engine.Drive) discord.File {
	alt := render.Words(l.Say).Describe(d)
	if discord.Clip(alt, discord.MaxAlt) != alt {
		alt = l.Say("picture.drive_alt", "Floors", d.Floors, "Width", d.Width, "Generator", d.Generator, "Exit", d.Exit)
	}
	return discord.File{Name: "drive.png", Alt: alt, Data: render.Words(l.Say).PNG(d)}
}

// RunPicture animates a run. It is a job for the pool.
func RunPicture(l *words.Language, run engine.Run) discord.File {
	alt := l.Say("picture.replay_alt", "Verdict", Verdict(l, run)[0], "Moves", run.Moves())
	return discord.File{Name: "replay.gif", Alt: discord.Clip(alt, discord.MaxAlt), Data: render.Words(l.Say).GIF(run)}
}
