package play

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine/render"
	"clonedrive/engine/sabotage"
)

func outcome(l *words.Language, out session.Outcome, finish string) discord.Reply {
	return view.Private(view.Title(l, out.Board), l.Say("solve.read", "Moves", view.MovesCode(out.Moves)),
		discord.Fence(render.Route(out.Run)), view.MarkedVerdict(l, out.Run), view.When(out.CameAlong, l.Say("board.came_along")), standing(l, out), finish)
}

func outcomeButtons(l *words.Language, out session.Outcome, b view.ChatBoard) []discord.Button {
	buttons := append(nextSteps(l, out), view.ReplayButtons(l, b)...)
	if out.Improvable {
		buttons = append(buttons, view.Reset.Button(l.Say("solve.try_again"), discord.Secondary, b.Fields()...))
	}
	return buttons
}

// nextSteps offers what follows a win.
func nextSteps(l *words.Language, out session.Outcome) []discord.Button {
	source := out.Source
	switch {
	case !out.Run.Won():
	case source.IsDaily():
		return daySteps(l, out)
	case source.Origin == session.FromLadder:
		return []discord.Button{view.Climb.Button(l.Say("ladder.next"), discord.Primary)}
	case source.Origin == session.FromDeal:
		return []discord.Button{verbDeal.Button(l.Say("solve.another"), discord.Primary, view.Number(out.Level))}
	case source.Origin == session.FromSandbox:
		return view.VoteButtons(l, view.Number(source.Number), view.Number(source.Revision))
	case source.Origin == session.FromTutorial && source.Number < uint64(out.Lessons):
		source.Number++
		next := verbNext.Button(l.Say("solve.next_lesson"), discord.Primary, source.String())
		if source.Number <= session.BasicLessons {
			return []discord.Button{next}
		}
		return []discord.Button{view.TodayButton(l, discord.Success), next}
	case source.Origin == session.FromTutorial:
		return []discord.Button{view.TodayButton(l, discord.Success)}
	}
	return nil
}

func daySteps(l *words.Language, out session.Outcome) (buttons []discord.Button) {
	if out.Score != nil && out.Score.Shareable {
		buttons = append(buttons, view.Share.Button(l.Say("solve.share"), discord.Primary, out.Source.String()))
	}
	if out.May.Nudge {
		buttons = append(buttons, view.NudgeButton(l, out.Source))
	} else if out.May.Sabotage {
		buttons = append(buttons, view.SabotageButton(l, out.Source))
	}
	return append(buttons, view.LoungeButton(l, out.Board)...)
}

// standing says what a run did to the player's record.
func standing(l *words.Language, out session.Outcome) string {
	switch {
	case !out.Run.Won():
		return l.Say("solve.lost")
	case out.Duel != nil:
		return ""
	case out.Barred:
		return l.Say("solve.forgotten")
	case out.Par == nil:
		return l.Say("duel.one_win")
	case out.Rated != nil:
		return againstPar(l, *out.Par)
	case out.Declined:
		return view.Lines(againstPar(l, *out.Par), l.Say("duel.declined"))
	case out.Score == nil:
		return view.Lines(againstPar(l, *out.Par), view.When(out.Source.IsContest(), l.Say("refusal.contest_over")), view.Best(l, out.Board), l.Say("solve.practice"))
	}
	return scored(l, out)
}

// scored says what a win of the open day came to.
func scored(l *words.Language, out session.Outcome) string {
	score, best, key := out.Score, out.Best, "solve.score"
	if score.Rank == 0 || out.Outside && score.Winners == 1 {
		key = "solve.score_unranked"
	}
	text := []string{
		view.Spaced(againstPar(l, *out.Par), progress(l, out)),
		l.Say(key, "Points", best.Points, "Rank", score.Rank, "Winners", score.Winners, "Streak", score.Streak),
		view.Everyone(l, score.Everyone),
	}
	if best.Hints > 0 {
		text = append(text, l.Say("solve.hints", "Hints", best.Hints, "Price", scoring.HintPrice))
	}
	if best.Insider {
		text = append(text, l.Say("solve.insider"))
	}
	if score.Frozen > 0 {
		text = append(text, l.Say("solve.frozen", "Count", score.Frozen, "Left", score.Freezes))
	}
	if score.EarnedFreeze {
		text = append(text, l.Say("solve.freeze"))
	}
	if out.May.Sabotage && (score.Before == nil || score.Before.Time != best.Time) {
		text = append(text, l.Say("solve.sabotage", "Cells", sabotage.MaxCells))
	}
	if reach := best.PointsAt(best.Par); reach > best.Points {
		text = append(text, l.Say("solve.earn_back", "Reach", reach))
	} else if best.Time > best.Par {
		text = append(text, l.Say("solve.at_floor", "Points", best.Points))
	}
	return view.Lines(text...)
}

func againstPar(l *words.Language, win session.AgainstPar) string {
	if win.Over > 0 {
		return l.Say("solve.over_par", "Par", win.Par, "Over", win.Over)
	}
	return l.Say("solve.par")
}

func progress(l *words.Language, out session.Outcome) string {
	before, now, unit := out.Score.Before, out.Best, words.Unit(out.Drive)
	switch {
	case before == nil:
		return view.When(out.Score.Ace, l.Say("solve.ace"))
	case now.Time == before.Time:
		return l.Say("board.best_stands", "Time", now.Time, "Unit", unit)
	case now.Time <= now.Par && before.Time > now.Par && !out.Outside: // The sentence promises a recap.
		return l.Say("solve.came_back", "Time", before.Time, "Unit", unit, "Points", now.Points-before.Points)
	case now.Points == before.Points:
		return l.Say("solve.improved_no_points", "Time", before.Time, "Unit", unit, "Points", now.Points)
	}
	return l.Say("solve.improved", "Time", before.Time, "Unit", unit, "Points", now.Points-before.Points)
}
