package play

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

func outcome(l *words.Language, out league.Outcome, finish string) discord.Reply {
	return view.Private(view.Title(l, out.Stage), l.Say("solve.read", "Moves", view.MovesCode(out.Moves)),
		discord.Fence(render.Route(out.Run)), view.MarkedVerdict(l, out.Run), score(l, out), finish)
}

func outcomeButtons(l *words.Language, out league.Outcome, s view.Seat) []discord.Button {
	buttons := append(nextSteps(l, out), view.ReplayButtons(l, s)...)
	if !out.Run.Won() || !out.Sealed && out.Run.Time() > out.Puzzle.Par {
		buttons = append(buttons, view.Reset.Button(l.Say("solve.try_again"), discord.Secondary, s.Fields()...))
	}
	return buttons
}

// nextSteps offers what follows a win.
func nextSteps(l *words.Language, out league.Outcome) []discord.Button {
	source := out.Source
	switch {
	case !out.Run.Won():
	case source.Origin == league.FromDay:
		return daySteps(l, out)
	case source.Origin == league.FromLadder:
		return []discord.Button{view.Climb.Button(l.Say("ladder.next"), discord.Primary)}
	case source.Origin == league.FromDeal:
		return []discord.Button{verbDeal.Button(l.Say("solve.another"), discord.Primary, view.Number(out.Puzzle.Level))}
	case source.Origin == league.FromSandbox:
		return view.VoteButtons(l, view.Number(source.Number), view.Number(source.Revision))
	case source.Origin == league.FromTutorial && source.Number < uint64(out.Lessons):
		source.Number++
		next := verbNext.Button(l.Say("solve.next_lesson"), discord.Primary, view.SourceField(source))
		if source.Number <= league.BasicLessons {
			return []discord.Button{next}
		}
		return []discord.Button{verbToday.Button(l.Say("help.today"), discord.Success), next}
	case source.Origin == league.FromTutorial:
		return []discord.Button{verbToday.Button(l.Say("help.today"), discord.Success)}
	}
	return nil
}

func daySteps(l *words.Language, out league.Outcome) (buttons []discord.Button) {
	if out.Scored && !league.Shared(out.Result) {
		buttons = append(buttons, view.Share.Button(l.Say("solve.share"), discord.Primary, view.SourceField(out.Source)))
	}
	if out.MayNudge() {
		buttons = append(buttons, view.NudgeButton(l, out.Source))
	} else if out.MaySabotage() {
		buttons = append(buttons, view.SabotageButton(l, out.Source))
	}
	return append(buttons, view.LoungeButton(l, out.Stage)...)
}

// score says what a run did to the player's record.
func score(l *words.Language, out league.Outcome) string {
	switch {
	case !out.Run.Won():
		return l.Say("solve.lost")
	case out.Duel != nil:
		return ""
	case out.Rung != nil:
		return againstPar(l, out)
	case out.Sealed:
		return l.Say("duel.one_win")
	case out.Refused:
		return view.Lines(againstPar(l, out), l.Say("duel.declined"))
	case out.Forgotten:
		return l.Say("solve.forgotten")
	case !out.Scored:
		contest := out.Source.Origin == league.FromLadder || out.Source.Origin == league.FromDuel
		return view.Lines(againstPar(l, out), view.When(contest, l.Say("refusal.contest_over")), view.Best(l, out.Stage), l.Say("solve.practice"))
	}
	r, key := out.Result, "solve.score"
	if out.Rank == 0 {
		key = "solve.score_unranked"
	}
	text := []string{
		view.Spaced(againstPar(l, out), progress(l, out)),
		l.Say(key, "Points", r.Points, "Rank", out.Rank, "Winners", out.Winners, "Streak", out.Player.Streak),
	}
	if r.Hints > 0 {
		text = append(text, l.Say("solve.hints", "Hints", r.Hints, "Price", scoring.HintPrice))
	}
	if r.Insider {
		text = append(text, l.Say("solve.insider"))
	}
	if out.Frozen > 0 {
		text = append(text, l.Say("solve.frozen", "Count", out.Frozen, "Left", out.Player.Freezes))
	}
	if out.EarnedFreeze {
		text = append(text, l.Say("solve.freeze"))
	}
	if out.MaySabotage() && out.Before.Best != r.Best {
		text = append(text, l.Say("solve.sabotage", "Cells", sabotage.MaxCells))
	}
	if reach := scoring.WinOf(r).Reach(r.Par); reach > r.Points {
		text = append(text, l.Say("solve.earn_back", "Reach", reach))
	} else if r.Best > r.Par {
		text = append(text, l.Say("solve.at_floor", "Points", r.Points))
	}
	return view.Lines(text...)
}

func againstPar(l *words.Language, out league.Outcome) string {
	if over := scoring.OverPar(out.Run.Time(), out.Puzzle.Par); over > 0 {
		return l.Say("solve.over_par", "Par", out.Puzzle.Par, "Over", over)
	}
	return l.Say("solve.par")
}

func progress(l *words.Language, out league.Outcome) string {
	before, now, unit := out.Before, out.Result, view.Unit(out.Puzzle.Drive)
	switch {
	case !before.Won():
		return view.When(out.Ace(), l.Say("solve.ace"))
	case now.Best == before.Best:
		return l.Say("board.best_stands", "Time", now.Best, "Unit", unit)
	case now.Best <= now.Par && before.Best > now.Par:
		return l.Say("solve.came_back", "Time", before.Best, "Unit", unit, "Points", now.Points-before.Points)
	case now.Points == before.Points:
		return l.Say("solve.improved_no_points", "Time", before.Best, "Unit", unit, "Points", now.Points)
	}
	return l.Say("solve.improved", "Time", before.Best, "Unit", unit, "Points", now.Points-before.Points)
}
