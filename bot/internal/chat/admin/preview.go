package admin

import (
	"cmp"
	"slices"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

func askToPeek(r chat.Request) (discord.Reply, error) {
	queue, err := r.League.Lineup(r.Caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	l, day := r.Words, queue.Next
	if typed, named := r.Text("puzzle"); named {
		return askToPeekAt(l, queue, strings.TrimSpace(typed))
	}
	err = r.League.MayPreview(r.Caller.Guild)
	return view.Confirm(l, l.Say("preview.ask", "Day", day), verbPeek.Button(l.Say("preview.show", "Day", day), discord.Danger, view.Number(day))), err
}

// queuedPuzzles leaves the whole sets out of what can be removed.
func queuedPuzzles(l *words.Language, queue league.Lineup) []removable {
	return removables(l, queue)[len(queue.Sets):]
}

func suggestPuzzles(r chat.Request) []discord.Choice { return suggest(r, queuedPuzzles) }

func askToPeekAt(l *words.Language, queue league.Lineup, typed string) (discord.Reply, error) {
	switch found := pick(queuedPuzzles(l, queue), typed); {
	case len(found) == 0 && strings.HasPrefix(typed, suggested):
		return discord.Reply{}, league.Refuse("preview_gone")
	case len(found) == 0:
		return view.Private(l.Say("remove.none", "Typed", view.TypedCode(typed))), nil
	case len(found) > 1:
		return view.Private(l.Say("remove.several", "Typed", view.TypedCode(typed))), nil
	default:
		show := verbPeekAt.Button(l.Say("preview.show_queued"), discord.Danger, string(found[0].puzzles[0].Puzzle.Fingerprint))
		return view.Confirm(l, l.Say("preview.ask_queued", "Puzzle", discord.Escape(found[0].choice.Name)), show), nil
	}
}

func peek(r chat.Request) (discord.Reply, error) {
	day := storage.DayNumber(r.Fields.Count(0))
	p, err := r.League.Preview(r.Caller, day)
	if err != nil {
		return discord.Reply{}, err
	}
	return showPreview(r, view.Dotted(r.Words.Say("preview.title", "Day", day), view.PuzzleTitle(r.Words, p.Puzzle)), p), nil
}

func peekAt(r chat.Request) (discord.Reply, error) {
	p, err := r.League.PreviewQueued(r.Caller, storage.Fingerprint(r.Fields.Text(0)))
	if err != nil {
		return discord.Reply{}, err
	}
	return showPreview(r, cmp.Or(view.PuzzleTitle(r.Words, p.Puzzle), r.Words.Say("queue.untitled")), p), nil
}

func showPreview(r chat.Request, title string, preview league.Preview) discord.Reply {
	l, p := r.Words, preview.Puzzle
	text := []string{"### " + title, view.Byline(l, p), view.Quoted(preview.Note), discord.Fence(render.Map(p.Drive)), view.Dotted(view.Budget(l, p.Drive), view.Level(l, p))}
	draw := func() discord.File { return view.DrivePicture(l, p.Drive) }
	if run, err := p.ParRun(); err == nil && preview.WithRoute {
		text = append(text, l.Say("preview.par", "Par", l.Say("count."+words.Unit(p.Drive), "Count", p.Par), "Moves", view.MovesCode(run.Moves())))
		draw = func() discord.File { return view.RunPicture(l, run) }
	} else if p.Set != "" && !preview.WithRoute {
		text = append(text, l.Say("preview.par_held"))
	}
	reply := view.Private(slices.Concat(text, []string{view.Quoted(p.Ending), l.Say("preview.no_crown"), view.When(p.Set == "", l.Say("preview.generated"))})...)
	// The look is paid for, so if the bot is too busy to draw, the map stands alone.
	reply.Files, _ = chat.Work(r, func(*pool.Turn) ([]discord.File, error) { return []discord.File{draw()}, nil })
	return reply
}
