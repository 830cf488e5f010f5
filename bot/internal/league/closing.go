package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// As a day closes, the fastest win on the board counts for each player who has submitted none.
// Those wins arrive after every submitted one, and in the order in which they were played.

// closeBatch is how many players one action counts, since every server waits for the one writer.
const closeBatch = 250

// errUncounted puts a close off until [League.countUnsent] has run.
var errUncounted = errors.New("too many boards for one action")

// countUnsent is the first step of a close.
func (g *Game) countUnsent() error {
	if g.mayPutOff && !g.repeated && g.tx.Progress().Len() > closeBatch {
		return errUncounted
	}
	for _, id := range g.onBoards() {
		g.countBoard(id)
	}
	return nil
}

// countUnsent counts a closing day's boards a batch to an action. What a restart leaves is counted at the next try to close.
func (l *League) countUnsent(guild storage.GuildID) error {
	_, err, _ := l.preparing.Do(fmt.Sprint("close ", guild), func() (any, error) {
		var day storage.DayNumber
		var players []storage.PlayerID
		err := l.peek(guild, func(g *Game) error {
			day = g.today.Number
			if g.tx.Progress().Len() > closeBatch {
				players = g.onBoards()
			}
			return nil
		})
		for batch := range slices.Chunk(players, closeBatch) {
			if err != nil {
				break
			}
			err = l.amend(guild, func(g *Game) error {
				if !g.IsOpenDay(day) {
					return nil
				}
				for _, id := range batch {
					g.countBoard(id)
				}
				return nil
			})
		}
		return nil, err
	})
	return err
}

// onBoards lists those who have played the open day on a board, the earliest winner first.
func (g *Game) onBoards() (players []storage.PlayerID) {
	won := map[storage.PlayerID]storage.Order{}
	for p := range g.tx.Progress().All() {
		players, won[p.Player] = append(players, p.Player), p.Won
	}
	slices.SortStableFunc(players, func(a, b storage.PlayerID) int { return cmp.Compare(won[a], won[b]) })
	return players
}

// countBoard scores a player's unsent win if they have no other, and drops their progress.
func (g *Game) countBoard(id storage.PlayerID) {
	c, _ := g.Entrant(id)
	if play := g.PlayOn(g.today, id); play.Unsent != "" && !play.Won() {
		g.countWin(c, play)
	}
	g.tx.Progress().Delete(id)
}

func (g *Game) countWin(c Caller, play scoring.Play) {
	if run := g.today.Puzzle.Replay(play.Unsent); run.Won() {
		play.Win(run.Time(), play.Unsent)
		g.KeepPlay(c, play.Play)
		g.callFeatures(func(f Hooks) { f.OnUnsentWin(c) })
	}
}
