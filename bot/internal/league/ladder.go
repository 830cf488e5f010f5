package league

import (
	"context"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/rating"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// How many of a player's rated drives keep working, and how many of their ratings are kept.
const keptClimbs, keptRatings = 10, 100

// An Ending is how a rated drive, a duel or one side of a duel ended. It is empty until then.
type Ending string

// The endings.
const (
	Submitted   Ending = "won"
	Unsubmitted Ending = "won_unsent" // by a win that was still on the board at the deadline
	GaveUp      Ending = "gave_up"
	Left        Ending = "left" // begun, and not won in time

	Decided   Ending = "decided" // a duel that both began
	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn"
	Lapsed    Ending = "lapsed"
)

// A Climb is one rated drive.
type Climb struct {
	storage.KeptID
	Fresh
	Watch calendar.Stopwatch `json:"open_for"`
	Due   time.Time          `json:"due"`
	Try
	Change int `json:"change,omitzero"` // in the rating
}

func (c Climb) deadline() deadline { return deadline{c.Due, c.Order, c.Player} }

// Source names the climb's drive.
func (c Climb) Source() Source { return Source{Origin: FromLadder, Number: uint64(c.Order)} }

// Found reports whether the win shows the drive's ideas, without which every route is slower.
func (c Climb) Found() bool { return c.Won() && c.Time < c.Puzzle.Par+ideas.Margin }

func climbs(tx *storage.Tx) storage.PlayerTable[storage.KeptID, Climb] {
	return storage.PlayerTable[storage.KeptID, Climb]{Table: storage.TableIn(tx, "climbs", keptKey, func(c Climb) storage.KeptID { return c.KeptID })}
}

func keptKey(id storage.KeptID) []byte { return append(numberKey(id.Player), numberKey(id.Order)...) }

// A Climber is a player's record on the ladder.
type Climber struct {
	Player storage.PlayerID `json:"player"`
	rating.Rating
	Drives  int           `json:"drives"`
	At      time.Time     `json:"at"` // of the last
	Order   storage.Order `json:"order"`
	History []int         `json:"ratings"` // oldest first, and the present one last
	Ideas   []IdeaCount   `json:"ideas_met,omitzero"`
	Settled bool          `json:"settled,omitzero"` // the rating was not provisional when the standings last looked at it
}

// An IdeaCount is how a player has done on the drives that need an idea.
type IdeaCount struct {
	Idea  ideas.Idea `json:"idea"`
	Met   int        `json:"met"`
	Found int        `json:"found"`
}

func climbers(tx *storage.Tx) storage.Table[storage.PlayerID, Climber] {
	return storage.TableIn(tx, "climbers", numberKey, func(c Climber) storage.PlayerID { return c.Player })
}

// climber returns a newcomer's record for a player who has finished no rated drive.
func (g *game) climber(id storage.PlayerID) Climber {
	c, ok := climbers(g.Tx).Get(id)
	if first := rating.First(); !ok {
		c = Climber{Player: id, Rating: first, History: []int{first.Rounded()}}
	}
	return c
}

// A Rung is where a player stands on the ladder.
type Rung struct {
	Climb   Climb
	Climber Climber
	Left    *Climb // the drive before, if its deadline ended it and this one is new
}

func (g *game) rung(id storage.PlayerID) Rung {
	last, _ := climbs(g.Tx).Of(id).Last()
	return Rung{Climb: last, Climber: g.climberToday(id)}
}

func (r Rung) open() bool { return r.Climb.Order != 0 && r.Climb.Ending == "" }

// Climb returns the caller's rated drive, and deals one near their strength if none is open.
func (l Contests) Climb(ctx context.Context, c Caller) (Rung, error) {
	var style Style
	rung, err := ask(l.core, c.Guild, func(g *game) (Rung, error) { style = g.options().style(); return g.rung(c.Player), nil })
	if err != nil || rung.open() {
		return rung, err
	}
	level := rung.Climber.Level()
	fresh, err := l.takeFresh(ctx, c, style, level, max(level-1, puzzles.MinLevel), min(level+1, puzzles.MaxLevel))
	if err != nil {
		return Rung{}, err
	}
	return act(l.core, c.Guild, func(g *game) (Rung, error) {
		rung := g.rung(c.Player)
		if rung.open() {
			return rung, nil
		} else if rung.Climb.Ending == Left || rung.Climb.Ending == Unsubmitted {
			rung.Left = new(rung.Climb)
		}
		rung.Climb = Climb{KeptID: storage.KeptID{Player: c.Player, Order: g.NextOrder()}, Fresh: fresh, Watch: calendar.Stopwatch{Since: g.now}}
		rung.Climb.Due = g.putOff(rung.Climb.deadline(), g.now.Add(contestLife))
		climbs(g.Tx).Put(rung.Climb)
		climbs(g.Tx).Of(c.Player).Trim(keptClimbs)
		g.Players().Put(g.player(c)) // for their name in the standings
		return rung, nil
	})
}

func (g *game) reviewClimb(id storage.KeptID, away []calendar.Gap) {
	climb, ok := climbs(g.Tx).Get(id)
	switch climb.Watch = climb.Watch.At(g.now, away); {
	case !ok || climb.Ending != "":
	case climb.Watch.Up >= contestLife:
		climb.expire(climb.Puzzle)
		g.endClimb(climb)
	default:
		climb.Due = g.putOff(climb.deadline(), climb.Watch.Reaches(contestLife))
		climbs(g.Tx).Put(climb)
	}
}

// endClimb rates a drive whose try has just ended.
func (g *game) endClimb(climb Climb) Rung {
	c, score := g.climber(climb.Player), 0.0
	if climb.Won() {
		score = rating.Score(scoring.OverPar(climb.Time, climb.Puzzle.Par))
	}
	before := c.Rounded()
	c.Rating = c.Climb(puzzles.Level(climb.Puzzle.Level), score, int(g.now.Sub(c.At)/contestLife))
	c.Drives, c.At, c.Order, climb.Change = c.Drives+1, g.now, g.NextOrder(), c.Rounded()-before
	c.History = append(c.History[max(len(c.History)+1-keptRatings, 0):], c.Rounded())
	for _, idea := range climb.Ideas {
		i := slices.IndexFunc(c.Ideas, func(n IdeaCount) bool { return n.Idea == idea })
		if i < 0 {
			i, c.Ideas = len(c.Ideas), append(c.Ideas, IdeaCount{Idea: idea})
		}
		if c.Ideas[i].Met++; climb.Found() {
			c.Ideas[i].Found++
		}
	}
	deadlines(g.Tx).Delete(climb.deadline())
	climbs(g.Tx).Put(climb)
	g.putClimber(c, !c.Provisional())
	return Rung{Climb: climb, Climber: c}
}

// exportClimbs withholds what would help with the open drive.
func (g *game) exportClimbs(id storage.PlayerID, d Dossier) {
	all := slices.Collect(climbs(g.Tx).Of(id).All())
	for i := range all {
		if all[i].Ending == "" {
			all[i].Fresh = all[i].sealed()
		}
	}
	file(d, "rated_drives", all)
}

func (f Fresh) sealed() Fresh {
	f.Puzzle.Par, f.Puzzle.Solution, f.Ideas = 0, "", nil
	return f
}

func (g *game) forgetClimbs(id storage.PlayerID) {
	if rung := g.rung(id); rung.open() {
		deadlines(g.Tx).Delete(rung.Climb.deadline())
	}
	climbs(g.Tx).Of(id).Trim(0)
}
