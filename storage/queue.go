package storage

// A Place orders the queue, lowest first. It may be negative.
type Place int64

// Queued is a puzzle that waits for its day.
type Queued struct {
	Place  Place    `json:"place"`
	Batch  Order    `json:"batch"`       // shared by the puzzles that were queued together
	By     PlayerID `json:"by,omitzero"` // who loaded its file
	Puzzle Puzzle   `json:"puzzle"`
}

// Queue holds the loaded puzzles, the next one first.
func (tx *Tx) Queue() Table[Place, Queued] {
	return Table[Place, Queued]{tx: tx, name: "queue",
		encode: func(p Place) []byte { return key64(uint64(p) ^ 1<<63) },
		keyOf:  func(q Queued) Place { return q.Place }}
}

// A Fingerprint identifies a drive.
type Fingerprint string

// Known is a drive that waits in a server or was played there.
type Known struct {
	Fingerprint Fingerprint `json:"fingerprint"`
	Day         DayNumber   `json:"day,omitzero"` // 0 while it waits
}

// KnownDrives indexes the queue, the stock and the days by drive.
func (tx *Tx) KnownDrives() Table[Fingerprint, Known] {
	return Table[Fingerprint, Known]{tx: tx, name: "known",
		encode: keyText[Fingerprint],
		keyOf:  func(k Known) Fingerprint { return k.Fingerprint }}
}

// Stock holds a generated puzzle of each level, ready for a day with an empty queue.
func (tx *Tx) Stock() Table[int, Puzzle] {
	return Table[int, Puzzle]{tx: tx, name: "stock",
		encode: func(level int) []byte { return []byte{byte(level)} },
		keyOf:  func(p Puzzle) int { return p.Level }}
}

// A Sighting says that a player saw a drive before its day.
type Sighting struct {
	Player      PlayerID    `json:"player"`
	Fingerprint Fingerprint `json:"fingerprint"`
}

// Sightings holds what each player has seen ahead.
func (tx *Tx) Sightings() PlayerTable[Sighting, Sighting] {
	return PlayerTable[Sighting, Sighting]{Table[Sighting, Sighting]{tx: tx, name: "sightings",
		encode: func(s Sighting) []byte { return join(key64(s.Player), keyText(s.Fingerprint)) },
		keyOf:  func(s Sighting) Sighting { return s }}}
}
