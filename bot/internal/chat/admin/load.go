package admin

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// loadTimeout ends a load well inside the 15 minutes that Discord allows its reply.
const loadTimeout = 8 * time.Minute

func load(r chat.Request) (discord.Reply, error) {
	file, ok := r.Attachment("file")
	if !ok {
		return startASet(r)
	}
	r.Yield()
	data, err := r.Download(file)
	if err != nil {
		return discord.Reply{}, err
	}
	next, _ := r.Bool("next")
	return loadFile(r, file.Name, data, next)
}

// startASet sends the template and, where there is one, a link to the editor.
func startASet(r chat.Request) (reply discord.Reply, err error) {
	l := r.Words
	reply = view.Private(l.Say("load.template"))
	if r.Host.WebURL != "" {
		reply, err = r.OfferEditor(view.Private(l.Say("editor.draw_or_write")), session.ForASet, verbFetchDraft)
	}
	instead := view.Private(reply.Content, discord.Fence(string(puzzles.Template()))).Message
	instead.Rows = reply.Rows
	reply.Files, reply.Instead = []discord.File{{Name: "template.toml", Alt: l.Say("load.template_alt"), Data: puzzles.Template()}}, &instead
	return reply, err
}

func loadFile(r chat.Request, name string, data []byte, next bool) (discord.Reply, error) {
	l := r.Words
	set, report, err := solveSet(r, name, data)
	if _, mistaken := errors.AsType[puzzles.Problems](err); mistaken {
		return view.Report(l, l.Say("load.refused"), report), nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return view.Private(l.Say("load.refused"), l.Say("load.too_slow")), nil
	}
	if err != nil {
		return discord.Reply{}, err
	}
	loaded, err := r.League.LoadSet(r.Caller, set, next)
	if err != nil {
		return discord.Reply{}, err
	}
	switch offer := loaded.Offer; {
	case len(loaded.Clashes) > 0:
		return view.Report(l, l.Say("load.refused"), clashes(l, loaded.Clashes)), nil
	case offer == nil:
		return withPutBack(l, view.Report(l, loadSummary(l, loaded), view.Lines(report, repeats(l, loaded))), loaded), nil
	case offer.Queued:
		return withPutBack(l, offerQuestion(l, *offer, loadSummary(l, loaded), view.Lines(report, repeats(l, loaded))), loaded), nil
	}
	return offerQuestion(l, *loaded.Offer, l.Say("offer.waiting"), report), nil
}

// withPutBack offers the puzzles that were left out for a day which nobody played.
func withPutBack(l *words.Language, reply discord.Reply, loaded league.Loaded) discord.Reply {
	var unplayed []storage.DayNumber
	for _, repeat := range loaded.Repeats {
		if repeat.Unplayed {
			unplayed = append(unplayed, repeat.Day)
		}
	}
	return view.With(reply, putBackButtons(l, unplayed...)...)
}

// solveSet gives up its bench after each puzzle, so that a long set holds up nobody.
func solveSet(r chat.Request, name string, data []byte) (set puzzles.Set, report string, err error) {
	ctx, cancel := context.WithTimeout(r.Ctx, loadTimeout)
	defer cancel()
	const quiet = time.Second // A quick load needs no progress.
	began := time.Now()
	err = r.Pool.Do(ctx, r.Caller.Ticket(), func(turn *pool.Turn) (err error) {
		if read, err := puzzles.Read(name, data); err == nil { // Any mistake comes again below.
			if err := r.Contests.Unsealed(turn, read); err != nil {
				return err
			}
		}
		set, err = puzzles.Load(turn, name, data, puzzles.Options{Progress: func(done, total int) {
			if time.Since(began) > quiet {
				r.Progress(discord.Message{Content: r.Words.Say("load.progress", "Done", done, "Puzzles", total)})
			}
			_ = turn.Pass() // Load looks at the context itself
		}})
		report = puzzles.Report(set, err)
		return err
	})
	return set, report, err
}

func loadSummary(l *words.Language, loaded league.Loaded) string {
	var head string
	switch {
	case loaded.Added == 0:
		head = l.Say("load.nothing_new")
	case loaded.First:
		head = l.Say("load.queued_first", "Puzzles", loaded.Added)
	default:
		head = l.Say("load.queued", "Puzzles", loaded.Added)
	}
	known := inServer(loaded)
	if n := len(known); n > 0 {
		head = view.Spaced(head, l.Say("load.left_out", "Count", n))
	}
	if n := len(loaded.Repeats) - len(known); n > 0 {
		head = view.Spaced(head, l.Say("load.twice", "Count", n))
	}
	return view.Lines(head, queueStatus(l, loaded.Queue, loaded.Calendar), view.When(!loaded.SetUp, l.Say("load.set_up")))
}

// inServer leaves out the repeats within the file, which its own report has.
func inServer(loaded league.Loaded) []league.Repeat {
	return slices.DeleteFunc(slices.Clone(loaded.Repeats), func(r league.Repeat) bool { return r.InSet })
}

func repeats(l *words.Language, loaded league.Loaded) string {
	known := inServer(loaded)
	if len(known) == 0 {
		return ""
	}
	text := []string{"\n" + l.Say("load.repeats", "Count", len(known))}
	for _, repeat := range known {
		key := "load.repeat_queued"
		switch {
		case repeat.Unplayed:
			key = "load.repeat_unplayed"
		case repeat.ByDate:
			key = "load.repeat_date"
		case repeat.Day > 0:
			key = "load.repeat_played"
		}
		text = append(text, l.Say(key, "Number", repeat.Index+1, "Line", strconv.Itoa(repeat.Line), "Day", repeat.Day))
	}
	return view.Lines(text...)
}

var clashKeys = map[league.ClashKind]string{
	league.DatePast: "load.date_past", league.DateFar: "load.date_far", league.DateTaken: "load.date_taken", league.DriveKnown: "load.date_repeat",
}

func clashes(l *words.Language, list []league.Clash) string {
	var text []string
	for _, c := range list {
		why := l.Say(clashKeys[c.Kind], "Date", c.Date, "Limit", c.Limit, "Set", c.Set)
		if c.DateLine > c.Line {
			text = append(text, l.Say("load.clash", "Number", c.Index+1, "Line", strconv.Itoa(c.DateLine), "Why", why))
		} else {
			text = append(text, l.Say("load.clash_follows", "Number", c.Index+1, "Line", strconv.Itoa(c.Line), "Why", why, "From", strconv.Itoa(c.DateLine)))
		}
	}
	return view.Lines(text...)
}
