package play

import (
	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// crowd shows how everyone played a closed day.
func crowd(r chat.Request, seat session.Seat) (discord.Reply, error) {
	r.Yield()
	all, err := r.Session.Crowd(r.Ctx, seat)
	if err != nil {
		return discord.Reply{}, err
	}
	if all.Winners == 0 {
		return view.Private(view.Title(r.Words, all.Board), r.Words.Say("crowd.nobody")), nil
	}
	return chat.Work(r, func(*pool.Turn) (discord.Reply, error) { return crowdReply(r.Words, all), nil })
}

func crowdReply(l *words.Language, all session.Crowd) discord.Reply {
	const thinnest, thickest = 3, 9
	unit, picture := words.Unit(all.Drive), render.Board{Game: engine.Start(all.Drive)}
	text := []string{l.Say("crowd.title", "Day", all.Source.Number), l.Say("crowd.routes", "Winners", all.Winners, "Count", all.Routes)}
	for _, p := range all.Commonest {
		text = append(text, l.Say("crowd.route", "Players", p.Players, "Moves", view.MovesFor(l, p.Moves, all.PrefersText), "Time", p.Time, "Unit", unit,
			"Mark", view.When(p.Time <= all.Par, " 🎯")))
	}
	for _, step := range all.Steps {
		picture.Steps = append(picture.Steps, render.Step{From: step.From, To: step.To, Tone: render.Good, Width: thinnest + (thickest-thinnest)*step.Players/all.Winners})
	}
	if all.OverPar == 0 {
		text = append(text, l.Say("crowd.all_at_par", "Count", all.Winners))
	}
	if all.Slipped > 0 {
		key := "crowd.left_par"
		if all.Partial {
			key = "crowd.left_par_at_least"
		}
		picture.Framed = []engine.Cell{all.Slip}
		text = append(text, l.Say(key, "Cell", all.Slip, "Players", all.Slipped))
	}
	if own := all.Own; own != nil {
		picture.Steps = append(picture.Steps, view.Steps(own.Route(), render.Background, 3)...)
		picture.Steps = append(picture.Steps, view.Steps(own.Route(), render.Bright, 2)...)
		text = append(text, l.Say("crowd.own", "Moves", view.MovesFor(l, own.Moves(), all.PrefersText)))
	}
	var buttons []discord.Button
	if all.Played {
		buttons = append(buttons, view.Review.Button(l.Say("recap.review"), discord.Primary, all.Source.String()))
	}
	drawing := render.Route(engine.Replay(all.Drive, all.Commonest[0].Moves))
	reply := view.With(view.Private(append(text, l.Say("crowd.key"))...), buttons...)
	reply.Files = []discord.File{{Name: "routes.png", Alt: l.Say("picture.crowd_alt", "Winners", all.Winners), Data: picture.PNG()}}
	reply.Instead = new(view.With(view.Private(append(text, discord.Fence(drawing))...), buttons...).Message)
	return reply
}
