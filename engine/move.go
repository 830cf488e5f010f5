package engine

import (
	"strconv"
	"strings"
)

// A Move is one thing that a player asks for: some waits, an action in the
// next round, or an action once the leader stands on a cell.
type Move struct {
	Action Action
	Count  int // Count is the rounds to wait, and 0 means one. Only waits have a count.
	Placed bool
	At     Cell // At is where to act, if Placed.
}

// String writes the move as W, 5W, B or B 2:7.
func (m Move) String() string {
	switch {
	case m.Placed:
		return string(m.Action) + " " + m.At.String()
	case m.Count > 1:
		return strconv.Itoa(m.Count) + string(m.Action)
	}
	return string(m.Action)
}

// Moves are played in order; after the last, the player waits until the game ends.
type Moves []Move

// String writes moves that [ParseMoves] reads back to the same run.
// No moves at all are written W.
func (ms Moves) String() string {
	if len(ms) == 0 {
		return string(Wait)
	}
	words := make([]string, len(ms))
	for i, m := range ms {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}

// add appends m, folding it into a wait before it where the count allows.
func (ms Moves) add(m Move) Moves {
	if last := len(ms) - 1; m.Action == Wait && last >= 0 && ms[last].Action == Wait {
		if sum := max(ms[last].Count, 1) + max(m.Count, 1); sum <= MaxRounds {
			ms[last].Count = sum
			return ms
		}
	}
	return append(ms, m)
}
