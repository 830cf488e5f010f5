package chat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"clonedrive/bot/internal/chart"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

func drivePicture(d engine.Drive) discord.File {
	alt := render.Describe(d)
	if discord.Clip(alt, discord.MaxAlt) != alt {
		alt = fmt.Sprintf("A drive of %s, %d wide, with the generator at %v and the exit at %v. The Describe button lists every elevator.",
			count(d.Floors, "floor"), d.Width, d.Generator, d.Exit)
	}
	return discord.File{Name: "drive.png", Alt: alt, Data: render.PNG(d)}
}

func runPicture(run engine.Run) discord.File {
	alt := fmt.Sprintf("A replay of the clones. %s The moves: %v", render.Verdict(run)[0], run.Moves())
	return discord.File{Name: "replay.gif", Alt: discord.Clip(alt, discord.MaxAlt), Data: render.GIF(run)}
}

func recordPicture(s league.Stats) discord.File {
	var days []chart.Day
	won := 0
	for _, played := range s.Recent {
		day := chart.Day{Date: played.Day.Date.Time(), State: chart.Missed, Points: played.Result.Points, Crown: played.Result.Crown}
		switch {
		case played.Result.Won():
			day.State = chart.Won
			won++
		case !played.Day.Closed:
			day.State = chart.Open
		case played.Day.Rest:
			day.State = chart.Rest
		}
		days = append(days, day)
	}
	var spread []string
	for _, over := range slices.Sorted(maps.Keys(s.OverPar)) {
		spread = append(spread, fmt.Sprintf("%d over on %s", over, count(s.OverPar[over], "day")))
	}
	alt := fmt.Sprintf("A calendar with %d won of the last %s, and a chart of rounds over par: %s.", won, count(len(days), "day"), strings.Join(spread, ", "))
	return discord.File{Name: "record.png", Alt: discord.Clip(alt, discord.MaxAlt), Data: chart.Record(days, s.OverPar)}
}
