package storage

// A KeptID names something that is kept for a player's buttons to refer to.
type KeptID struct {
	Player PlayerID `json:"player"`
	Order  Order    `json:"order"`
}

// Kept is a value that a player's buttons refer to.
type Kept[V any] struct {
	KeptID
	Value V `json:"value"`
}

// Deals holds the practice drives that were dealt to each player.
func (tx *Tx) Deals() PlayerTable[KeptID, Kept[Puzzle]] { return keptTable[Puzzle](tx, "deals") }

// Boards holds the boards that are too long for a button's id, as a letter a round.
func (tx *Tx) Boards() PlayerTable[KeptID, Kept[string]] { return keptTable[string](tx, "boards") }

func keptTable[V any](tx *Tx, name string) PlayerTable[KeptID, Kept[V]] {
	return PlayerTable[KeptID, Kept[V]]{Table[KeptID, Kept[V]]{tx: tx, name: name,
		encode: func(id KeptID) []byte { return join(key64(id.Player), key64(id.Order)) },
		keyOf:  func(k Kept[V]) KeptID { return k.KeptID }}}
}
