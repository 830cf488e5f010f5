package contest

import (
	"context"
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// How many of a player's rated drives keep working, and how many of their ratings are kept.
const keptClimbs, keptRatings = 10, 100

// climber returns a newcomer's record for a player who has finished no rated drive.
func (g game) climber(id storage.PlayerID) storage.Climber {
	c, ok := g.Climbers().Get(id)
	if first := rating.First(); !ok {
		c = storage.Climber{Player: id, Rating: storage.Rating(first), History: []int{first.Rounded()}}
	}
	return c
}

// A Rung is where a player stands on the ladder.
type Rung struct {
	Climb   storage.Climb
	Climber storage.Climber
	Left    *storage.Climb // Left is the drive before, if its deadline ended it and this one is new.
}

func (g game) rung(id storage.PlayerID) Rung {
	last, _ := g.Climbs().Of(id).Last()
	return Rung{Climb: last, Climber: g.climberToday(id)}
}

func (r Rung) open() bool { return r.Climb.Order != 0 && r.Climb.Ending == "" }

// Climb returns the caller's rated drive, and deals one near their strength if none is open.
func (cs *Contests) Climb(ctx context.Context, c league.Caller) (Rung, error) {
	var style storage.Style
	rung, err := league.Answer(cs.actions.View, c.Guild, func(g game) (Rung, error) { style = g.Server().DriveStyle(); return g.rung(c.Player), nil })
	if err != nil || rung.open() {
		return rung, err
	}
	level := rating.Of(rung.Climber).Level()
	fresh, err := cs.takeFresh(ctx, c, style, level, max(level-1, puzzles.MinLevel), min(level+1, puzzles.MaxLevel))
	if err != nil {
		return Rung{}, err
	}
	return league.Answer(cs.actions.Update, c.Guild, func(g game) (Rung, error) {
		rung := g.rung(c.Player)
		if rung.open() {
			return rung, nil
		} else if rung.Climb.Ending == storage.Left || rung.Climb.Ending == storage.Unsubmitted {
			rung.Left = new(rung.Climb)
		}
		rung.Climb = storage.Climb{EntryID: storage.EntryID{Player: c.Player, Order: g.NextOrder()}, Fresh: fresh, Watch: storage.Stopwatch{Since: g.Now()}}
		rung.Climb.Due = g.putOff(rung.Climb.Deadline(), g.Now().Add(contestLife))
		g.Climbs().Put(rung.Climb)
		g.Climbs().Of(c.Player).Trim(keptClimbs)
		g.Enrol(c)
		return rung, nil
	})
}

func (g game) reviewClimb(id storage.EntryID, away []storage.Gap) {
	climb, ok := g.Climbs().Get(id)
	climb.Watch = calendar.Advance(climb.Watch, g.Now(), away)
	switch {
	case !ok || climb.Ending != "":
	case climb.Watch.Up >= contestLife:
		expire(&climb.Try, climb.Puzzle)
		g.endClimb(climb)
	default:
		climb.Due = g.putOff(climb.Deadline(), climb.Watch.Reaches(contestLife))
		g.Climbs().Put(climb)
	}
}

// endClimb rates a drive whose try has just ended.
func (g game) endClimb(climb storage.Climb) Rung {
	c, score := g.climber(climb.Player), 0.0
	if climb.Won() {
		score = rating.Score(scoring.OverPar(climb.Time, climb.Puzzle.Par))
	}
	before := rating.Of(c).Rounded()
	c.Rating = storage.Rating(rating.Of(c).Climb(puzzles.Level(climb.Puzzle.Level), score, int(g.Now().Sub(c.At)/contestLife)))
	c.Drives, c.At, c.Order, climb.Change = c.Drives+1, g.Now(), g.NextOrder(), rating.Of(c).Rounded()-before
	c.History = append(c.History[max(len(c.History)+1-keptRatings, 0):], rating.Of(c).Rounded())
	for _, idea := range climb.Ideas {
		i := slices.IndexFunc(c.Ideas, func(n storage.IdeaCount) bool { return n.Idea == idea })
		if i < 0 {
			i, c.Ideas = len(c.Ideas), append(c.Ideas, storage.IdeaCount{Idea: idea})
		}
		c.Ideas[i].Met++
		if climb.Found() {
			c.Ideas[i].Found++
		}
	}
	g.Deadlines().Delete(climb.Deadline())
	g.Climbs().Put(climb)
	g.putClimber(c, !rating.Of(c).Provisional())
	return Rung{Climb: climb, Climber: c}
}

// exportClimbs withholds what would help with the open drive.
func (g game) exportClimbs(id storage.PlayerID, d league.Dossier) {
	all := slices.Collect(g.Climbs().Of(id).All())
	for i := range all {
		if all[i].Ending == "" {
			all[i].Puzzle.Par, all[i].Puzzle.Solution, all[i].Ideas = 0, "", nil
		}
	}
	league.AddSection(d, "rated_drives", all)
}
