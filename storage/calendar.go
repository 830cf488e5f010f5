package storage

// A DriveNumber is that of a drive in the calendar, which is the same for every server. Those of dates before the first are 0 or less.
type DriveNumber int

// A DatedDrive is the drive of a date outside the shipped calendar. It is stored so that no upgrade changes it.
type DatedDrive struct {
	Number DriveNumber `json:"number"`
	Puzzle Puzzle      `json:"puzzle"`
}

var datedDrivesTable = declare("dated_drives", Spare, func(d DatedDrive) DriveNumber { return d.Number },
	func(n DriveNumber) []byte { return key64(uint64(n)) })

// DatedDrives is a table of [BotScope].
func (tx *Tx) DatedDrives() Table[DriveNumber, DatedDrive] { return datedDrivesTable.in(tx.scope) }
