package rules

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// A Workbench is a day's drive as one saboteur finds it.
type Workbench struct {
	Stage
	Best            storage.Sabotage // theirs; the zero Sabotage if they have none
	Rank, Saboteurs int
	Top             int // the gain of the day's saboteur
}

// Workbench finds a day for the caller to sabotage; for 0, the latest.
func (l *Play) Workbench(c league.Caller, day storage.DayNumber) (Workbench, error) {
	return league.Answer(l.actions.View, c.Guild, func(g game) (Workbench, error) { return l.workbench(g, c, cmp.Or(day, g.Today().Number)) })
}

func (l *Play) workbench(g game, c league.Caller, day storage.DayNumber) (Workbench, error) {
	s, err := l.stage(g, c, OnDay(day))
	if err != nil {
		return Workbench{}, err
	}
	w, table := Workbench{Stage: s}, g.Saboteurs(day)
	if s.Puzzle.Drive.Floors == 1 {
		return w, league.Refuse("sabotage_one_floor")
	}
	if !s.MaySabotage() {
		return w, league.Refuse("sabotage_locked")
	}
	w.Best = g.SabotageOn(day, c.Player)
	own, _ := table.Of(c.Player)
	w.Rank, w.Saboteurs = own.Rank, table.Len()
	for top := range g.TopSaboteurs(day) {
		w.Top = top.Score
		break
	}
	return w, nil
}

// MaySabotage reports whether the stage is a closed day, or the open one with par reached; and has a floor for an elevator.
func (s Stage) MaySabotage() bool {
	return s.Source.Origin == FromDay && s.Puzzle.Drive.Floors > 1 && (!s.Live || s.AtPar())
}

// Sabotage keeps a try if its day is still open and it is the caller's best. It returns the workbench as that leaves it.
// A closed day's is refused if the solver's route would give the open day away.
func (l *Play) Sabotage(c league.Caller, w Workbench, try sabotage.Try) (Workbench, error) {
	if !w.Live {
		err := l.actions.View(c.Guild, func(g game) error {
			if len(try.Cells) > 0 && g.IsLikeToday(try.Drive) {
				return league.Refuse("drive_like_today", "Day", g.Today().Number)
			}
			return nil
		})
		return w, cmp.Or(err, l.Studied(c, w.Stage))
	}
	if try.Gain <= w.Best.Gain {
		return w, nil
	}
	return league.Answer(l.actions.Update, c.Guild, func(g game) (Workbench, error) {
		now, err := l.workbench(g, c, w.Day.Number)
		if err != nil || !now.Live || try.Gain <= now.Best.Gain {
			return now, err
		}
		g.RecordSabotage(c.Player, try)
		return l.workbench(g, c, now.Day.Number)
	})
}
