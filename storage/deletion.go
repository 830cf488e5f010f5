package storage

import "time"

// A Hash stands for a player or a server whose data is gone.
type Hash string

var forgottenTable = declare("forgotten", Testimony, itself[Hash], keyText)

// Forgotten holds those who deleted their data after playing the open day.
func (t GameTables) Forgotten() Table[Hash, Hash] { return forgottenTable.in(t.scope) }

// A HashedSighting stands for the [Sighting] of a player who has deleted their data.
type HashedSighting struct {
	Hash        Hash        `json:"hash"` // The hash is that of the drive and the player.
	Fingerprint Fingerprint `json:"fingerprint"`
	Since       time.Time   `json:"since"`
}

var hashedSightingsTable = declare("hashed_sightings", Fact, func(s HashedSighting) Hash { return s.Hash }, keyText)

// HashedSightings holds each such sighting until its drive has had its day.
func (t GameTables) HashedSightings() Table[Hash, HashedSighting] {
	return hashedSightingsTable.in(t.scope)
}

// A Deletion is all that stays of a player who has deleted their data, for as long as the server's data does.
// It keeps a backup from bringing them back, and keeps deleting from being a way back into the standings.
type Deletion struct {
	Hash     Hash `json:"hash"`
	Count    int  `json:"count"` // A backup with a lower count holds data that was deleted since.
	Unranked bool `json:"unranked,omitzero"`
}

var deletionsTable = declare("deletions", Spare|Testimony, func(d Deletion) Hash { return d.Hash }, keyText)

// Deletions holds a record for each player who has ever deleted their data.
func (t GameTables) Deletions() Table[Hash, Deletion] { return deletionsTable.in(t.scope) }

var erasuresTable = declare("erasures", Spare|Testimony, itself[Hash], keyText)

// Erasures holds, in the [BotScope], a hash for the game of each server that was erased.
func (t GameTables) Erasures() Table[Hash, Hash] { return erasuresTable.in(t.scope) }

// A Bar keeps a number from scoring for a player who has deleted their own record of it.
type Bar struct {
	Number DriveNumber `json:"number"`
	Hash   Hash        `json:"hash"` // The hash is that of the number and the player.
}

var barsTable = declare("bars", Spare|Testimony, itself[Bar], func(b Bar) []byte { return join(key64(b.Number), keyText(b.Hash)) })

// Bars holds, in the [PersonalScope], those of the numbers that are live, the lowest first.
func (t GameTables) Bars() Table[Bar, Bar] { return barsTable.in(t.scope) }

// PersonalBars is [GameTables.Bars] from any scope.
func (t PersonalTables) PersonalBars() Table[Bar, Bar] { return barsTable.in(t.scope()) }
