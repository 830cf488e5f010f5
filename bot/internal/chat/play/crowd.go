package play

import (
	"cmp"
	"maps"
	"slices"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/solver"
)

// mostReviewed are the commonest routes over par, in which the place where most left par is looked for.
const mostReviewed = 100

// A field is how everyone played a closed day.
type field struct {
	league.Stage
	winners int
	routes  []popular // the commonest first
	steps   map[[2]engine.Cell]int
	slips   map[engine.Cell]int
}

// A popular is a route, and how many won with it.
type popular struct {
	moves         engine.Moves
	time, players int
}

func crowd(r chat.Request) (discord.Reply, error) {
	stage, err := stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	return chat.Work(r, func(turn *pool.Turn) (discord.Reply, error) {
		routes, err := r.League.Scores.Routes(r.Caller.Guild, stage.Day.Number)
		if err != nil {
			return discord.Reply{}, err
		}
		f, err := survey(turn, stage, routes)
		return f.reply(r.Words), err
	})
}

func survey(turn *pool.Turn, stage league.Stage, routes map[string]int) (field, error) {
	f := field{Stage: stage, steps: map[[2]engine.Cell]int{}, slips: map[engine.Cell]int{}}
	reviewed := 0
	for _, text := range slices.SortedFunc(maps.Keys(routes), func(a, b string) int { return cmp.Or(routes[b]-routes[a], cmp.Compare(a, b)) }) {
		run, players := f.Replay(text), routes[text]
		f.winners, f.routes = f.winners+players, append(f.routes, popular{run.Moves(), run.Time(), players})
		taken := map[[2]engine.Cell]bool{}
		for _, s := range view.Steps(run.Route(), 0, 0) {
			taken[between(s.From, s.To)] = true
		}
		for step := range taken {
			f.steps[step] += players
		}
		if run.Time() > stage.Puzzle.Par && reviewed < mostReviewed {
			reviewed++
			if slip, slipped := solver.Review(run); slipped {
				f.slips[slip.Leader.Cell] += players
			}
		}
		if err := turn.Pass(); err != nil {
			return f, err
		}
	}
	return f, nil
}

func compareCells(a, b engine.Cell) int { return cmp.Or(a.Floor-b.Floor, a.Pos-b.Pos) }

// between is the same for a step in either direction.
func between(a, b engine.Cell) [2]engine.Cell {
	if compareCells(a, b) > 0 {
		a, b = b, a
	}
	return [2]engine.Cell{a, b}
}

func (f field) reply(l *words.Language) discord.Reply {
	if f.winners == 0 {
		return view.Private(view.Title(l, f.Stage), l.Say("crowd.nobody"))
	}
	const listed, thinnest, thickest = 3, 3, 9
	unit, picture := view.Unit(f.Puzzle.Drive), render.Board{Game: engine.Start(f.Puzzle.Drive)}
	text := []string{l.Say("crowd.title", "Day", f.Day.Number), l.Say("crowd.routes", "Winners", f.winners, "Count", len(f.routes))}
	for _, p := range f.routes[:min(len(f.routes), listed)] {
		text = append(text, l.Say("crowd.route", "Players", p.players, "Moves", view.MovesCode(p.moves), "Time", p.time, "Unit", unit,
			"Mark", view.When(p.time <= f.Puzzle.Par, " 🎯")))
	}
	for step, players := range f.steps {
		picture.Steps = append(picture.Steps, render.Step{From: step[0], To: step[1], Tone: render.Good, Width: thinnest + (thickest-thinnest)*players/f.winners})
	}
	if len(f.slips) == 0 {
		text = append(text, l.Say("crowd.all_at_par", "Count", f.winners))
	} else {
		worst := slices.MaxFunc(slices.SortedFunc(maps.Keys(f.slips), compareCells), func(a, b engine.Cell) int { return f.slips[a] - f.slips[b] })
		picture.Framed = []engine.Cell{worst}
		text = append(text, l.Say("crowd.left_par", "Cell", worst, "Players", f.slips[worst]))
	}
	drawing := render.Route(engine.Replay(f.Puzzle.Drive, f.routes[0].moves))
	var buttons []discord.Button
	if f.Result.Moves != "" {
		own := f.Replay(f.Result.Moves)
		picture.Steps = append(picture.Steps, view.Steps(own.Route(), render.Background, 3)...)
		picture.Steps = append(picture.Steps, view.Steps(own.Route(), render.Bright, 2)...)
		text = append(text, l.Say("crowd.own", "Moves", view.RouteCode(l, own)))
		buttons = append(buttons, view.Review.Button(l.Say("recap.review"), discord.Primary, view.SourceField(f.Source)))
	}
	reply := view.With(view.Private(append(text, l.Say("crowd.key"))...), buttons...)
	reply.Files = []discord.File{{Name: "routes.png", Alt: l.Say("picture.crowd_alt", "Winners", f.winners), Data: picture.PNG()}}
	reply.Instead = new(view.With(view.Private(append(text, discord.Fence(drawing))...), buttons...).Message)
	return reply
}
