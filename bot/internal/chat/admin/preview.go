package admin

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

func askToPeek(r chat.Request) (discord.Reply, error) {
	if err := r.League.MayPreview(r.Caller.Guild); err != nil {
		return discord.Reply{}, err
	}
	queue, err := r.League.Lineup(r.Caller.Guild)
	l, day := r.Words, queue.Next
	return view.Confirm(l, l.Say("preview.ask", "Day", day), verbPeek.Button(l.Say("preview.show", "Day", day), discord.Danger, view.Number(day))), err
}

func peek(r chat.Request) (discord.Reply, error) {
	l, day := r.Words, storage.DayNumber(r.Fields.Count(0))
	p, err := r.League.Preview(r.Caller, day)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := view.Private("### "+view.Dotted(l.Say("preview.title", "Day", day), view.PuzzleTitle(l, p)), view.Byline(l, p),
		discord.Fence(render.Map(p.Drive)), view.Dotted(view.Budget(l, p.Drive), view.Level(l, p)), l.Say("preview.no_crown"),
		view.When(p.Set == "", l.Say("preview.generated")))
	// The look is paid for, so if the bot is too busy to draw, the map stands alone.
	reply.Files, _ = chat.Work(r, func(*pool.Turn) ([]discord.File, error) { return []discord.File{view.DrivePicture(l, p.Drive)}, nil })
	return reply, nil
}
