package solver

import (
	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

// A Slip is the decision that put par out of reach.
type Slip struct {
	Round  int
	Leader engine.Clone  // Leader is as the player saw it in that round.
	Played engine.Action // Played is the action asked for; one that did nothing counted as a wait.
	Better engine.Action // Better is an action in that round from which par has been replayed.
	// Par is a win at par, a letter a round, which leaves the run at the slip.
	Par string
	// Cost is how much time over par the best play after the slip wins, or 0
	// if no win was left. Later decisions may have given up more.
	Cost int
	// Proven is false if the search reached its limit of work. Par was still
	// within reach before Round, but Cost is only that of the best play found
	// after it: a better one may exist, and 0 means that no win was found.
	Proven bool
}

// The most work for one look at whether par is in reach, for the search that
// settles a slip's cost, and for a whole review.
const (
	glanceWork = 400_000
	proofWork  = 2_000_000
	reviewWork = 8_000_000
)

// Review finds the first decision of a finished run that gave up rounds, or
// after which it could no longer win. It returns false for a run at par, and
// on a drive with no win. The same run always gives the same Slip.
func Review(run engine.Run) (Slip, bool) {
	d := run.End.Drive()
	best := Solve(d)
	result := d.Rounds + 1 + engine.CoinValue*len(d.Find(engine.Coin))
	if run.Won() {
		result = run.Time()
	}
	if best.Par == 0 || result <= best.Par {
		return Slip{}, false
	}
	r := review{forecast: &outlook{drive: d}, par: best.Par, line: positions(run)}
	if len(d.Pieces) > 0 {
		r.forecast = scout{walker.New(d)}
	}
	r.follow([]engine.Action(engine.Replay(d, best.Moves).Actions()))
	for {
		r.bisect()
		win, proven := r.finish(r.line[r.safe+1], goal{r.par, result, true, proofWork})
		if win != nil && win.game.Time() <= r.par {
			r.follow(win.actions())
			continue
		}
		round := run.Rounds[r.safe]
		slip := Slip{Round: r.safe + 1, Played: round.Action, Better: r.plan[r.safe], Par: string(r.plan), Proven: proven}
		slip.Leader, _ = round.Game.Leader()
		if win != nil {
			slip.Cost = win.game.Time() - r.par
		} else if run.Won() {
			slip.Cost = result - r.par
		}
		return slip, true
	}
}

// positions returns the game after each number of rounds. Actions that did nothing become waits.
func positions(run engine.Run) []*position {
	line := []*position{{game: run.Rounds[0].Game}}
	if d := run.End.Drive(); len(d.Pieces) == 0 {
		line[0].tower = newTower(d)
	}
	for i, round := range run.Rounds {
		line = append(line, line[i].step(ifEffective(round.Game, round.Action)))
	}
	return line
}

type review struct {
	forecast
	par  int
	line []*position     // line is the run.
	plan []engine.Action // plan is a win at par.
	safe int             // safe is how many rounds plan and line have in common.
}

func (r *review) follow(plan []engine.Action) {
	for r.plan = plan; plan[r.safe] == r.line[r.safe+1].action; {
		r.safe++
	}
}

// bisect moves safe on, to a round after which a quick search finds no par.
func (r *review) bisect() {
	for late := min(r.par, len(r.line)-1); r.safe+1 < late; {
		middle := (r.safe + late + 1) / 2
		if win, _ := r.finish(r.line[middle], goal{r.par, r.par + 1, false, glanceWork}); win != nil {
			r.follow(win.actions())
		} else {
			late = middle
		}
	}
}
