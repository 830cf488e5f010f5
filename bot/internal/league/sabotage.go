package league

import (
	"cmp"
	"iter"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine/sabotage"
	"clonedrive/storage"
)

// A Sabotage is a player's best change to the drive of a day that was open.
type Sabotage struct {
	storage.ResultID
	Gain  int    `json:"gain"`
	Cells string `json:"cells"`
	// The changed drive's par, and moves that reach it, so that it can be played without solving.
	Par      int    `json:"changed_par"`
	Solution string `json:"changed_route"`

	Order storage.Order `json:"order,omitzero"`
}

func sabotages(tx *storage.Tx) storage.PlayerTable[storage.ResultID, Sabotage] {
	return storage.PlayerTable[storage.ResultID, Sabotage]{Table: storage.TableIn(tx, "sabotages", resultKey, func(s Sabotage) storage.ResultID { return s.ResultID })}
}

func (g *game) saboteurs(day storage.DayNumber) storage.Standings {
	return g.Standings(scoring.SabotageOf(calendar.PeriodOf(storage.OneDay, day, 0)))
}

// topSaboteurs yields those with a day's highest gain, the earliest first. As with its crown, having seen the drive ahead rules a player out.
func (g *game) topSaboteurs(day storage.DayNumber) iter.Seq[storage.Standing] {
	return scoring.Crowned(g.saboteurs(day).Rows(0), func(id storage.PlayerID) bool { return g.resultOn(day, id).Insider })
}

// topSabotage returns the change of the first of them.
func (g *game) topSabotage(day storage.DayNumber) (Sabotage, bool) {
	for row := range g.topSaboteurs(day) {
		return sabotages(g.Tx).Get(storage.ResultID{Player: row.Player, Day: day})
	}
	return Sabotage{}, false
}

// Changed returns the cells that a sabotage names on its day's puzzle.
func (s Sabotage) Changed(p storage.Puzzle) sabotage.Cells {
	cells, _ := sabotage.Parse(s.Cells, p.Drive) // checked before they were stored
	return cells
}

// Puzzle returns the drive that a sabotage makes of its day's.
func (s Sabotage) Puzzle(p storage.Puzzle) storage.Puzzle {
	return storage.Puzzle{Title: p.Title, Set: p.Set, Drive: sabotage.Apply(p.Drive, s.Changed(p)), Par: s.Par, Solution: s.Solution}
}

// A Workbench is a day's drive as one saboteur finds it.
type Workbench struct {
	Stage
	Best            Sabotage // theirs; the zero Sabotage if they have none
	Rank, Saboteurs int
	Top             int // the gain of the day's saboteur
}

// Workbench finds a day for the caller to sabotage; for 0, the latest.
func (l Play) Workbench(c Caller, day storage.DayNumber) (Workbench, error) {
	return ask(l.core, c.Guild, func(g *game) (Workbench, error) { return l.workbench(g, c, cmp.Or(day, g.today.Number)) })
}

func (l *core) workbench(g *game, c Caller, day storage.DayNumber) (Workbench, error) {
	s, err := l.stage(g, c, OnDay(day))
	if err != nil {
		return Workbench{}, err
	}
	w, table := Workbench{Stage: s}, g.saboteurs(day)
	if s.Puzzle.Drive.Floors == 1 {
		return w, Refuse("sabotage_one_floor")
	}
	if !s.MaySabotage() {
		return w, Refuse("sabotage_locked")
	}
	w.Best, _ = sabotages(g.Tx).Get(storage.ResultID{Player: c.Player, Day: day})
	own, _ := table.Of(c.Player)
	w.Rank, w.Saboteurs = own.Rank, table.Len()
	for top := range g.topSaboteurs(day) {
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
func (l Play) Sabotage(c Caller, w Workbench, try sabotage.Try) (Workbench, error) {
	if !w.Live {
		err := l.view(c.Guild, func(g *game) error {
			if len(try.Cells) > 0 && g.likeToday(try.Drive) {
				return Refuse("drive_like_today", "Day", g.today.Number)
			}
			return nil
		})
		return w, cmp.Or(err, l.Studied(c, w.Stage))
	}
	if try.Gain <= w.Best.Gain {
		return w, nil
	}
	return act(l.core, c.Guild, func(g *game) (Workbench, error) {
		now, err := l.workbench(g, c, w.Day.Number)
		if err != nil || !now.Live || try.Gain <= now.Best.Gain {
			return now, err
		}
		best := Sabotage{now.Result.ResultID, try.Gain, try.Cells.String(), try.Par, try.Moves.String(), g.NextOrder()}
		if sabotages(g.Tx).Put(best); !g.unranked(c.Player) {
			for _, period := range scoring.SabotagePeriods(best.Day, now.Day.Date, now.Result.Insider) {
				table := g.Standings(period)
				table.Set(c.Player, table.Score(c.Player)+best.Gain-now.Best.Gain, best.Order)
			}
			g.outdate(storage.EditID{Day: best.Day})
		}
		return l.workbench(g, c, now.Day.Number)
	})
}

func (a *audit) checkSabotages() {
	for s := range sabotages(a.Tx).All() {
		r, _ := a.Results().Get(s.ResultID)
		if p := a.day(s.Day).Puzzle; !r.Won() || r.Best > p.Par || s.Changed(p) == nil || s.Gain < 1 || s.Gain > s.Par-p.Par {
			a.report("the sabotage of player %v on day %d does not fit that day", s.Player, s.Day)
		}
	}
}
