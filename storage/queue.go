package storage

// A Place orders the queue, lowest first. It may be negative.
type Place int64

// Queued is a puzzle that waits for its day.
type Queued struct {
	Place  Place  `json:"place"`
	Puzzle Puzzle `json:"puzzle"`
}

// Queue holds the loaded puzzles, the next one first.
func (tx *Tx) Queue() Table[Place, Queued] {
	return Table[Place, Queued]{tx: tx, name: "queue",
		encode: func(p Place) []byte { return key64(uint64(p) ^ 1<<63) },
		keyOf:  func(q Queued) Place { return q.Place }}
}

// A Fingerprint identifies a drive.
type Fingerprint string

// Known is a drive that is queued in a server or was played there.
type Known struct {
	Fingerprint Fingerprint `json:"fingerprint"`
	Day         DayNumber   `json:"day,omitzero"` // 0 while it is queued
}

// KnownDrives indexes the queue and the days by drive.
func (tx *Tx) KnownDrives() Table[Fingerprint, Known] {
	return Table[Fingerprint, Known]{tx: tx, name: "known",
		encode: func(f Fingerprint) []byte { return []byte(f) },
		keyOf:  func(k Known) Fingerprint { return k.Fingerprint }}
}
