package league

import (
	"context"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Corrections are how admins put right what the game got wrong. Each is stored as a fact, and can be undone.
type Corrections struct{ *core }

const (
	// excuseAhead is how many days that are still to come can be excused.
	excuseAhead = 366
	mostExcuses = 100
)

// Voided is what came of voiding a day, or of undoing that.
type Voided struct {
	Effects
	Closed   bool              // it was the open day
	Unplayed storage.DayNumber // the day, if [Queue.PutBack] would take its puzzle
}

// Void makes a day a rest day that scores for nobody. The open day closes, and undo does not open it again.
func (l Corrections) Void(ctx context.Context, c Caller, number storage.DayNumber, undo bool) (v Voided, err error) {
	v.Effects, err = l.correct(ctx, c.Guild, l.update, func(g *game) (Effects, error) {
		_, err := g.day(number)
		note := g.footnote(number)
		switch {
		case err != nil:
			return Effects{}, err
		case note.Void && !undo:
			return Effects{}, Refuse("void_already", "Day", number)
		case !note.Void && undo:
			return Effects{}, Refuse("not_void", "Day", number)
		}
		g.note(c, Change{Kind: undone("voided", undo), Day: number, Diffs: []Diff{flip("day", "scored", "void", undo)}})
		note.Void = !undo
		if v.Closed = g.isOpenDay(number); v.Closed {
			footnotes(g.Tx).Put(note) // so that the close crowns nobody
			err = g.closeEarly()
		}
		day, _ := g.Days().Get(number)
		if undo {
			day.Rest, note.WasRest = note.WasRest, false
		} else {
			day.Rest, note.WasRest = true, day.Rest
		}
		footnotes(g.Tx).Put(note)
		g.putDay(day)
		if !undo && g.unplayed(day) {
			v.Unplayed = number
		}
		g.recountServerStreak()
		g.outdateDay(number)
		g.startRecount()
		return Effects{}, err
	})
	return v, err
}

// recountServerStreak follows a change in which days are rest days. That a day had a winner is
// read from the streak having grown, since the winner may have deleted their data since.
func (g *game) recountServerStreak() {
	g.server.Streak, g.server.BestStreak = 0, 0
	was := 0
	for day := range g.Days().All() {
		if !day.Closed {
			break
		}
		g.countServerStreak(day.ServerStreak > was, day.Rest)
		if was = day.ServerStreak; was != g.server.Streak {
			day.ServerStreak = g.server.Streak
			g.putDay(day)
		}
	}
}

// Unrank takes a player out of all standings, past and future.
func (l Corrections) Unrank(ctx context.Context, c Caller, player storage.PlayerID, undo bool) (Effects, error) {
	return l.correct(ctx, c.Guild, l.update, func(g *game) (Effects, error) {
		ruling := rulingOn(g.Tx, player)
		switch {
		case ruling.Unranked && !undo:
			return Effects{}, Refuse("unranked_already")
		case !ruling.Unranked && undo:
			return Effects{}, Refuse("not_unranked")
		}
		ruling.Unranked = !undo
		g.note(c, Change{Kind: undone("unranked", undo), Player: player, Diffs: []Diff{flip("player", "ranked", "unranked", undo)}})
		effects := g.rule(ruling)
		for r := range g.Results().Of(player).Backward() {
			if g.today.Number-r.Day >= editedDays {
				break
			}
			g.outdateDay(r.Day)
		}
		return effects, nil
	})
}

// Excuse makes some days rest days for one player.
func (l Corrections) Excuse(ctx context.Context, c Caller, player storage.PlayerID, days scoring.Stretch, undo bool) (Effects, error) {
	return l.correct(ctx, c.Guild, l.update, func(g *game) (Effects, error) {
		ruling := rulingOn(g.Tx, player)
		excused := append(slices.Clip(ruling.Excused), days)
		if undo {
			excused = ruling.Without(days)
		}
		switch latest := g.today.Number; {
		case latest == 0:
			return Effects{}, g.openOrRefuse()
		case days.From < 1 || days.From > days.To:
			return Effects{}, Refuse("excuse_backwards", "Latest", latest)
		case days.To > latest+excuseAhead:
			return Effects{}, Refuse("excuse_too_far", "Latest", latest, "Most", latest+excuseAhead)
		case undo && slices.Equal(excused, ruling.Excused):
			return Effects{}, Refuse("not_excused")
		case !undo && slices.Contains(ruling.Excused, days):
			return Effects{}, Refuse("excused_already")
		case !undo && len(excused) > mostExcuses:
			return Effects{}, Refuse("most_excuses", "Most", mostExcuses)
		}
		ruling.Excused = excused
		effects := g.rule(ruling)
		g.note(c, Change{Kind: undone("excused", undo), Player: player, Day: days.From, Until: days.To, Diffs: []Diff{
			diff("streak", effects.Before.Streak, effects.After.Streak), diff("freezes", effects.Before.Freezes, effects.After.Freezes)}})
		return effects, nil
	})
}

// rule stores a ruling and recounts its player. Only a crown can matter to anyone else's figures.
func (g *game) rule(ruling scoring.Ruling) Effects {
	g.putRuling(ruling)
	c := g.counter()
	if c.recount(ruling.Player); c.effects.Before.Crowns != c.effects.After.Crowns {
		g.startRecount()
	}
	return c.effects
}

func (g *game) unranked(id storage.PlayerID) bool { return rulingOn(g.Tx, id).Unranked }

// unrankedPlayers are those whom no index of standings has.
func (g *game) unrankedPlayers() (ids []storage.PlayerID) {
	for ruling := range rulings(g.Tx).All() {
		if ruling.Unranked {
			ids = append(ids, ruling.Player)
		}
	}
	return ids
}
