package chat

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
)

// loadTimeout ends a load well inside the 15 minutes that Discord allows its reply.
const loadTimeout = 8 * time.Minute

func (c *Chat) load(r request) (discord.Reply, error) {
	file, ok := r.Attachment("file")
	if !ok {
		reply := say("Here is a set to start from. Edit it in any text editor, then send it with `/drive-admin load file`.")
		reply.Files = []discord.File{{Name: "template.toml", Alt: "A commented set file", Data: puzzles.Template()}}
		return reply, nil
	}
	r.Yield()
	data, err := c.download(r, file)
	if err != nil {
		return discord.Reply{}, err
	}
	set, err := c.solveSet(r, file.Name, data)
	if err != nil {
		return withReport("❌ Nothing was queued.", puzzles.Report(set, err)), nil
	}
	next, _ := r.Bool("next")
	loaded, err := c.league.Queue.Load(r.caller, set, next)
	if err != nil {
		return discord.Reply{}, err
	}
	return withReport(loadSummary(loaded, next), lines(puzzles.Report(set, nil), repeats(set, loaded))), nil
}

func (c *Chat) download(r request, file discord.Attachment) ([]byte, error) {
	data, err := c.discord.Download(r.ctx, file, puzzles.MaxFileSize)
	switch {
	case errors.Is(err, discord.ErrTooLarge):
		return nil, league.Refusal("That file is over 1 MiB, the most that a set may take. Split it into smaller sets. Nothing was changed.")
	case err != nil:
		c.log.Warn("cannot download a set", "guild", r.Guild, "error", err)
		return nil, league.Refusal("The file could not be downloaded from Discord. Send it again. Nothing was changed.")
	}
	return data, nil
}

// solveSet solves one set at a time, so that loading never takes every core from the players.
func (c *Chat) solveSet(r request, name string, data []byte) (puzzles.Set, error) {
	ctx, cancel := context.WithTimeout(r.ctx, loadTimeout)
	defer cancel()
	select {
	case c.loading <- struct{}{}:
		defer func() { <-c.loading }()
	case <-ctx.Done():
		return puzzles.Set{}, errors.New("the bot is busy with other sets; try again in a few minutes")
	}
	const quiet = time.Second // a quick load needs no progress
	began := time.Now()
	set, err := puzzles.Load(ctx, name, data, puzzles.Options{Progress: func(done, total int) {
		if time.Since(began) > quiet {
			r.Progress(discord.Message{Content: fmt.Sprintf("Solved %d of %d puzzles…", done, total)})
		}
	}})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w; split it into smaller sets", err)
	}
	return set, err
}

func loadSummary(loaded league.Loaded, next bool) string {
	head := "✅ Queued " + count(loaded.Added, "puzzle") + when(next, ", first in line") + "."
	if loaded.Added == 0 {
		head = "Nothing new was queued."
	}
	if n := len(loaded.Repeats); n > 0 {
		head += fmt.Sprintf(" Left out %d that this server has already.", n) + when(next, " To move a queued set up, `/drive-admin remove` it first.")
	}
	return lines(head, queueStatus(loaded.Queue), when(!loaded.SetUp, "`/drive-admin setup` picks a channel and opens day 1."))
}

func repeats(set puzzles.Set, loaded league.Loaded) string {
	var warnings []string
	for _, repeat := range loaded.Repeats {
		why := "already queued here"
		if repeat.Day > 0 {
			why = fmt.Sprint("already played here, on day ", repeat.Day)
		}
		warnings = append(warnings, fmt.Sprintf("warning: puzzle %d, line %d: %s, so it is left out", repeat.Index+1, set.Puzzles[repeat.Index].Line, why))
	}
	return when(len(warnings) > 0, lines("\nIn this server, "+count(len(warnings), "more warning")+":", lines(warnings...)))
}

// withReport shows a report under a summary. Of a long one it shows the start, and attaches the whole.
func withReport(summary, report string) discord.Reply {
	const mostLines, mostText = 20, 1200
	all := strings.Split(report, "\n")
	shown := discord.Clip(strings.Join(all[:min(len(all), mostLines)], "\n"), mostText)
	if shown == report {
		return say(summary, discord.Fence(report))
	}
	reply := say(summary, discord.Fence(shown), "The whole report is attached.")
	reply.Files = []discord.File{{Name: "report.txt", Alt: "The whole report", Data: []byte(report + "\n")}}
	return reply
}
