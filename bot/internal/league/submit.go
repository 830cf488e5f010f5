package league

import (
	"clonedrive/engine"
	"clonedrive/storage"
)

// An Outcome is what came of a submission.
type Outcome struct {
	Day   storage.Day
	Moves engine.Moves
	Run   engine.Run
	// Scored says that the run won the open day. The rest is set only then.
	Scored         bool
	Before, Result storage.Result
	Player         storage.Player
	EarnedFreeze   bool
	Rank, Winners  int
}

// Submit replays typed moves on a day, or on the open day for 0, and scores a
// win. A day that has closed plays as practice. Moves that cannot be read give
// an [*engine.MoveError]; neither they nor a lost run cost anything.
func (l *League) Submit(c Caller, number storage.DayNumber, typed string) (Outcome, error) {
	day, err := l.Day(c.Guild, number)
	if err != nil {
		return Outcome{}, err
	}
	moves, err := engine.ParseMoves(typed, day.Puzzle.Drive)
	if err != nil {
		return Outcome{}, err
	}
	played := Outcome{Day: day, Moves: moves, Run: engine.Replay(day.Puzzle.Drive, moves)}
	if !played.Run.Won() || day.Closed {
		return played, nil
	}
	solution := played.Run.Moves().String()
	out, err := act(l, c.Guild, func(g *game) (Outcome, error) { return g.win(c, played, solution), nil })
	if err != nil {
		return Outcome{}, err
	}
	if rounds := len(out.Run.Rounds); rounds < day.Puzzle.Par {
		l.opts.Log.Warn("a win under par counts as par", "guild", c.Guild, "day", day.Number, "rounds", rounds, "par", day.Puzzle.Par)
	}
	return out, nil
}

// win scores a winning run, unless its day has closed meanwhile.
func (g *game) win(c Caller, out Outcome, moves string) Outcome {
	if !g.isOpen() || g.today.Number != out.Day.Number {
		out.Day.Closed = true
		return out
	}
	player, result := g.player(c), g.result(c)
	out.Scored, out.Before = true, result
	if rounds := len(out.Run.Rounds); !result.Won() || rounds < result.Best {
		result.Best, result.Moves = rounds, moves
		if !out.Before.Won() {
			result.First = rounds
		}
		g.score(&player, &result)
		if !out.Before.Won() {
			freezes := player.Freezes
			g.countWin(&player, result)
			out.EarnedFreeze = player.Freezes > freezes
		}
		g.Players().Put(player)
	}
	row, _ := g.winners(result.Day).Of(c.Player)
	out.Result, out.Player, out.Rank, out.Winners = result, player, row.Rank, g.winners(result.Day).Len()
	return out
}

// countWin credits a player's first win of the open day.
func (g *game) countWin(player *storage.Player, r storage.Result) {
	player.Wins++
	if r.Points == MaxPoints {
		player.Aces++
	}
	g.extendStreak(player, r.Order)
}

// player returns the caller's record, which is new if they have never played.
func (g *game) player(c Caller) storage.Player {
	p, ok := g.Players().Get(c.Player)
	if !ok {
		p = storage.Player{ID: c.Player, Freezes: firstFreezes}
	}
	p.Name = c.Name
	return p
}

// result returns the caller's result on the latest day, which may be new.
func (g *game) result(c Caller) storage.Result {
	id := storage.ResultID{Player: c.Player, Day: g.today.Number}
	r, _ := g.Results().Get(id)
	r.ResultID, r.Date = id, g.today.Date
	return r
}
