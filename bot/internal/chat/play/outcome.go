package play

import (
	"cmp"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
)

// outcome tells how a run ended, and what that did to the player's record and their place among friends.
func outcome(l *words.Language, out session.Outcome, friends string) string {
	return view.Lines(view.MarkedVerdict(l, out.Run), view.Quoted(out.Ending), view.When(out.CameAlong, view.CameAlong(l, out.Outside)), standing(l, out, friends))
}

// nextSteps offers what follows a win.
func nextSteps(l *words.Language, out session.Outcome, reminder bool) (buttons []discord.Button) {
	source, level := out.Source, view.Number(cmp.Or(out.Level, defaultLevel))
	switch {
	case !out.Run.Won():
	case source.IsDaily():
		if out.Score != nil && out.Score.Shareable {
			buttons = append(buttons, view.Share.Button(l.Say("solve.share"), discord.Primary, source.String()))
		}
		if reminder {
			buttons = append(buttons, view.RemindMe.Button(l.Say("solve.remind"), discord.Secondary))
		}
		return append(buttons, verbAnother.Button(l.Say("solve.another"), discord.Secondary, level))
	case source.Origin == session.FromLadder:
		return []discord.Button{view.Climb.Button(l.Say("ladder.next"), discord.Primary)}
	case source.Origin == session.FromDeal:
		return []discord.Button{verbDeal.Button(l.Say("solve.another"), discord.Primary, level)}
	case source.Origin == session.FromSandbox:
		return view.VoteButtons(l, view.Number(source.Number), view.Number(source.Revision))
	case source.Origin == session.FromTutorial:
		return afterLesson(l, source)
	}
	return nil
}

// afterLesson leads through the warm-up, and from anywhere else to today's drive first.
func afterLesson(l *words.Language, lesson session.Source) []discord.Button {
	today := view.TodayButton(l, discord.Success)
	next, some := lesson.NextLesson()
	switch {
	case !some:
		return []discord.Button{today}
	case next.WarmUpStep() > 0:
		return []discord.Button{verbNext.Button(l.Say("solve.next_lesson"), discord.Primary, next.String())}
	}
	return []discord.Button{today, verbNext.Button(l.Say("solve.next_lesson"), discord.Secondary, next.String())}
}

// sameDrive offers what is left to do on the drive itself.
func sameDrive(l *words.Language, out session.Outcome, b view.ChatBoard) (buttons []discord.Button) {
	if out.Improvable {
		buttons = append(buttons, view.Again.Button(l.Say("solve.try_again"), discord.Secondary, b.Fields()...))
	}
	if out.Source.IsDaily() && out.Run.Won() {
		if out.May.Nudge {
			buttons = append(buttons, view.NudgeButton(l, out.Source))
		} else if out.May.Sabotage {
			buttons = append(buttons, view.SabotageButton(l, out.Source))
		}
		buttons = append(buttons, view.LoungeButton(l, out.Board)...)
	}
	if out.Source.Origin == session.FromTutorial && !out.Improvable {
		return buttons
	}
	return append(buttons, view.ReplayButtons(l, b)...)
}

// standing says what a run did to the player's record.
func standing(l *words.Language, out session.Outcome, friends string) string {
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
	case out.Source.Origin == session.FromTutorial:
		return againstPar(l, *out.Par)
	case out.Score == nil:
		return view.Lines(againstPar(l, *out.Par), view.When(out.Source.IsContest(), l.Say("refusal.contest_over")), view.Best(l, out.Board), l.Say("solve.practice"))
	}
	return scored(l, out, friends)
}

// scored says what a win of the open day came to.
func scored(l *words.Language, out session.Outcome, friends string) string {
	score, best, key := out.Score, out.Best, "solve.score"
	if score.Rank == 0 || out.Outside && score.Winners == 1 {
		key = "solve.score_unranked"
	}
	text := []string{
		view.Spaced(againstPar(l, *out.Par), progress(l, out)),
		l.Say(key, "Points", best.Points, "Rank", score.Rank, "Winners", score.Winners, "Streak", score.Streak),
		friends,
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
		text = append(text, l.Say("solve.sabotage"))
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
