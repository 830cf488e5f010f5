package league

import (
	"maps"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// recentWeeks is how far back a player's calendar goes.
const recentWeeks = 6

// Stats are a player's record.
type Stats struct {
	Player        storage.Player
	Today         storage.Result // Today is the player's result on the open day.
	Rank, Players int            // These are from the standings of all time.
	Recent        []Played       // Recent has the server's last weeks, oldest first.
	OverPar       map[int]int    // OverPar counts the days by the rounds that the best run was over par.
}

// Played is a day and what one player made of it, if anything.
type Played struct {
	Day    storage.Day
	Result storage.Result
	Rest   bool // It was a rest day, for everyone or for this player.
	Frozen bool // Frozen says that it was missed, and a freeze carried the streak over it.
}

// ForOthers leaves out the rounds of the open day, which would tell of its par.
func (s Stats) ForOthers() Stats {
	if over := scoring.OverPar(s.Today.Best, s.Today.Par); s.Today.Won() {
		s.OverPar = maps.Clone(s.OverPar)
		s.OverPar[over]--
		if s.OverPar[over] == 0 {
			delete(s.OverPar, over)
		}
	}
	return s
}

// Stats returns the record of a player, who need not have played.
func (l *League) Stats(of Caller) (Stats, error) {
	return Answer(l.view, of.Guild, func(g *Game) (Stats, error) {
		all := g.tx.Standings(storage.Period{Span: storage.AllTime})
		row, _ := all.Of(of.Player)
		s := Stats{Player: g.Player(of), Rank: row.Rank, Players: all.Len(), OverPar: map[int]int{}}
		if g.IsOpen() {
			s.Today = g.TodaysResult(of)
		}
		joined := g.today.Number
		for r := range g.tx.Results().Of(of.Player).All() {
			if r.Won() {
				joined = min(joined, r.Day)
			}
			if r.Points > 0 {
				s.OverPar[scoring.OverPar(r.Best, r.Par)]++
			}
		}
		since := calendar.FirstDate(storage.OneWeek, g.today.Date) - 7*(recentWeeks-1)
		ruling := rulingOn(g.tx, of.Player)
		carried := s.Player.Streak > 0 // This says whether the streak ran through the day at hand.
		for day := range g.tx.Days().Backward() {
			if day.Date < since || day.Number < joined {
				break
			}
			r := g.ResultOn(day.Number, of.Player)
			rest := day.Rest || ruling.Excuses(day.Number)
			s.Recent = append(s.Recent, Played{day, r, rest, carried && day.Closed && !rest && !r.Won()})
			if r.Won() {
				carried = r.Streak > 1
			}
		}
		slices.Reverse(s.Recent)
		return s, nil
	})
}

// comparedDays is how many days a comparison lists.
const comparedDays = 7

// A Comparison compares two players' points on the days that both have scored. A day
// with only lost runs is left out, since those cost nothing.
type Comparison struct {
	Unranked           bool // One of the two players is unranked.
	Wins, Losses, Ties int
	Last               [][2]storage.Result // Last has the latest first.
}

// Versus compares the caller with a rival.
func (l *League) Versus(c Caller, rival storage.PlayerID) (Comparison, error) {
	return Answer(l.view, c.Guild, func(g *Game) (Comparison, error) {
		d := Comparison{Unranked: g.IsUnranked(c.Player) || g.IsUnranked(rival)}
		for ours := range g.tx.Results().Of(c.Player).Backward() {
			theirs := g.ResultOn(ours.Day, rival)
			switch {
			case ours.Points == 0 || theirs.Points == 0:
				continue
			case ours.Points > theirs.Points:
				d.Wins++
			case ours.Points < theirs.Points:
				d.Losses++
			default:
				d.Ties++
			}
			if len(d.Last) < comparedDays {
				d.Last = append(d.Last, [2]storage.Result{ours, theirs})
			}
		}
		return d, nil
	})
}
