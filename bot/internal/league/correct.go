package league

import (
	"context"
	"slices"

	"clonedrive/storage"
)

const (
	// excuseAhead is how many days that are still to come can be excused.
	excuseAhead = 366
	mostExcuses = 100
)

// Voided is what came of voiding a day, or of undoing that.
type Voided struct {
	Effects
	Closed   bool              // The day was the open one.
	Unplayed storage.DayNumber // Unplayed is the day, if [League.PutBack] would take its puzzle.
}

// Void makes a day a rest day that scores for nobody. The open day closes, and undo does not open it again.
func (l *League) Void(ctx context.Context, c Caller, number storage.DayNumber, undo bool) (v Voided, err error) {
	v.Effects, err = l.correct(ctx, c.Guild, l.update, func(g *Game) (Effects, error) {
		day, err := g.Day(number)
		switch {
		case err != nil:
			return Effects{}, err
		case day.Void && !undo:
			return Effects{}, Refuse("void_already", "Day", number)
		case !day.Void && undo:
			return Effects{}, Refuse("not_void", "Day", number)
		}
		g.LogChange(c, storage.Change{Kind: undone("voided", undo), Day: number, Diffs: []storage.Diff{flip("day", "scored", "void", undo)}})
		day.Void = !undo
		g.putDay(day) // The void is stored before the close, so that the close crowns nobody.
		v.Closed = g.IsOpenDay(number)
		if v.Closed {
			err = g.closeEarly()
		}
		day = g.DayAt(number)
		if undo {
			day.Rest, day.WasRest = day.WasRest, false
		} else {
			day.Rest, day.WasRest = true, day.Rest
		}
		g.putDay(day)
		if !undo && g.IsUnplayed(day) {
			v.Unplayed = number
		}
		g.recountServerStreak()
		g.outdateDay(number)
		g.StartRecount()
		return Effects{}, err
	})
	return v, err
}

// recountServerStreak follows a change in which days are rest days. That a day had a winner is
// read from the streak having grown, since the winner may have deleted their data since.
func (g *Game) recountServerStreak() {
	g.server.Streak, g.server.BestStreak = 0, 0
	was := 0
	for day := range g.tx.Days().All() {
		if !day.Closed {
			break
		}
		g.countServerStreak(day.ServerStreak > was, day.Rest)
		was = day.ServerStreak
		if was != g.server.Streak {
			day.ServerStreak = g.server.Streak
			g.putDay(day)
		}
	}
}

// Unrank takes a player out of all standings, past and future.
func (l *League) Unrank(ctx context.Context, c Caller, player storage.PlayerID, undo bool) (Effects, error) {
	return l.correct(ctx, c.Guild, l.update, func(g *Game) (Effects, error) {
		ruling := rulingOn(g.tx, player)
		switch {
		case ruling.Unranked && !undo:
			return Effects{}, Refuse("unranked_already")
		case !ruling.Unranked && undo:
			return Effects{}, Refuse("not_unranked")
		}
		ruling.Unranked = !undo
		g.LogChange(c, storage.Change{Kind: undone("unranked", undo), Player: player, Diffs: []storage.Diff{flip("player", "ranked", "unranked", undo)}})
		effects := g.rule(ruling)
		for r := range g.tx.Results().Of(player).Backward() {
			if g.today.Number-r.Day >= editedDays {
				break
			}
			g.outdateDay(r.Day)
		}
		return effects, nil
	})
}

// Excuse makes some days rest days for one player.
func (l *League) Excuse(ctx context.Context, c Caller, player storage.PlayerID, days storage.Stretch, undo bool) (Effects, error) {
	return l.correct(ctx, c.Guild, l.update, func(g *Game) (Effects, error) {
		ruling := rulingOn(g.tx, player)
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
		g.LogChange(c, storage.Change{Kind: undone("excused", undo), Player: player, Day: days.From, Until: days.To, Diffs: []storage.Diff{
			diff("streak", effects.Before.Streak, effects.After.Streak), diff("freezes", effects.Before.Freezes, effects.After.Freezes)}})
		return effects, nil
	})
}

// rule stores a ruling and recounts its player. Only a crown can matter to anyone else's figures.
func (g *Game) rule(ruling storage.Ruling) Effects {
	g.putRuling(ruling)
	c := g.counter()
	c.recount(ruling.Player)
	if c.effects.Before.Crowns != c.effects.After.Crowns {
		g.StartRecount()
	}
	return c.effects
}

// IsUnranked reports whether admins have taken a player out of the standings.
func (g *Game) IsUnranked(id storage.PlayerID) bool { return rulingOn(g.tx, id).Unranked }

// unrankedPlayers are those whom no index of standings has.
func (g *Game) unrankedPlayers() (ids []storage.PlayerID) {
	for ruling := range g.tx.Rulings().All() {
		if ruling.Unranked {
			ids = append(ids, ruling.Player)
		}
	}
	return ids
}
