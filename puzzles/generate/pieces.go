package generate

import (
	"math/bits"

	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
)

// Pieces is a set of kinds of piece.
type Pieces uint8

// The kinds. A portal comes with its landing, and a key with its doors.
const (
	Walls Pieces = 1 << iota
	Chutes
	Portal
	Key
	Coins
	allPieces = Walls | Chutes | Portal | Key | Coins
)

// Count is the number of kinds.
func (p Pieces) Count() int { return bits.OnesCount8(uint8(p)) }

// A kind is what the search knows of one kind of piece.
type kind struct {
	Pieces
	glyph   engine.Glyph // glyph is what a route must meet to make use of the kind.
	singles string       // singles has the characters that a map has one of.
	varying engine.Glyph // varying is the glyph that a map has one or more of, if any.
	most    int          // most bounds how many of the varying glyph a map has.
	leads   []ideas.Idea // leads has what the kind suggests, the likelier more often.
}

var kinds = []kind{
	{Walls, engine.Wall, "", engine.Wall, 3, []ideas.Idea{ideas.FreeTurn, ideas.FreeTurn, ideas.Shortcut}},
	{Chutes, engine.Chute, "", engine.Chute, 3, []ideas.Idea{ideas.GoingDown, ideas.GoingDown, ideas.Shortcut}},
	{Portal, engine.Portal, "O+", 0, 0, []ideas.Idea{ideas.BackDoor, ideas.BackDoor, ideas.BackDoor, ideas.GoingDown}},
	{Key, engine.Key, "K", engine.Door, 2, []ideas.Idea{ideas.WrongWay}},
	{Coins, engine.Coin, "", engine.Coin, 2, []ideas.Idea{ideas.WrongWay}},
}
