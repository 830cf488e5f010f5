package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"clonedrive/storage"
)

// As a day closes, the fastest win on the board counts for each player who has submitted none.
// Those wins arrive after every submitted one, and in the order in which they were played.

// closeBatch is how many players one action counts, since every server waits for the one writer.
const closeBatch = 250

// errUncounted puts a close off until [core.countUnsent] has run.
var errUncounted = errors.New("too many boards for one action")

// countUnsent is the first step of a close.
func (g *game) countUnsent() error {
	if g.mayPutOff && !g.repeated && progresses(g.Tx).Len() > closeBatch {
		return errUncounted
	}
	for _, id := range g.onBoards() {
		g.countBoard(id)
	}
	if g.today.Noted {
		return nil
	}
	for a := range attempts(g.Tx).All() { // The day was open during an upgrade, so only these tell of its earlier wins.
		if a.Day == g.today.Number {
			g.countBoard(a.Player)
		}
	}
	return nil
}

// countUnsent counts a closing day's boards a batch to an action. What a restart leaves is counted at the next try to close.
func (l *core) countUnsent(guild storage.GuildID) error {
	_, err, _ := l.preparing.Do(fmt.Sprint("close ", guild), func() (any, error) {
		var day storage.DayNumber
		var players []storage.PlayerID
		err := l.peek(guild, func(g *game) error {
			if day = g.today.Number; progresses(g.Tx).Len() > closeBatch {
				players = g.onBoards()
			}
			return nil
		})
		for batch := range slices.Chunk(players, closeBatch) {
			if err != nil {
				break
			}
			err = l.still(guild, func(g *game) error {
				if !g.isOpenDay(day) {
					return nil
				}
				for _, id := range batch {
					g.countBoard(id)
				}
				g.foldAll()
				return nil
			})
		}
		return nil, err
	})
	return err
}

// onBoards lists those who have played the open day on a board, the earliest winner first.
func (g *game) onBoards() (players []storage.PlayerID) {
	won := map[storage.PlayerID]storage.Order{}
	for p := range progresses(g.Tx).All() {
		players, won[p.Player] = append(players, p.Player), p.Won
	}
	slices.SortStableFunc(players, func(a, b storage.PlayerID) int { return cmp.Compare(won[a], won[b]) })
	return players
}

// countBoard scores a player's unsent win if they have no other, and drops their progress.
func (g *game) countBoard(id storage.PlayerID) {
	p, _ := progresses(g.Tx).Get(id)
	progresses(g.Tx).Delete(id)
	s := Stage{Puzzle: g.today.Puzzle, Attempt: g.attemptOn(g.today.Number, id)}
	if s.Unsent == "" || g.won(g.today.Number, id) {
		return
	}
	known, _ := g.Players().Get(id)
	if run := s.Replay(s.Unsent); run.Won() {
		g.recordWin(Caller{Player: id, Name: cmp.Or(known.Name, p.Name)}, run.Time(), s.Unsent)
	}
}
