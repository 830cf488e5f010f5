package host

import (
	"errors"
	"slices"
	"time"

	"clonedrive/storage"
)

// A Rotation says how long copies are kept.
type Rotation struct {
	Every time.Duration
	Keep  int
}

// A Fate is what rotation does with a copy.
type Fate int

// The fates of a copy.
const (
	Rotates    Fate = iota // The backup goes when there are enough newer ones.
	Expires                // The file is no scheduled backup, and goes in its time.
	Expired                // The file's time has come.
	LastWhole              // The backup stays while a server that it has whole is damaged.
	Foreign                // The file is another database's, and stays.
	HostsOwn               // The file is a manual backup or was rescued, and stays.
	Unreadable             // The file stays, since nobody can tell whose it is.
)

// A Judged copy is one that has been read, unless it is the host's own.
type Judged struct {
	Copy
	Holds Contents
	Fate  Fate
	Err   error // Err is why the copy could not be read.
}

// Judge reads the copies of a database, and decides what becomes of each. It returns them newest first,
// but for those that are dated after now. A wrong clock made those, so they count as the oldest.
func (r Rotation) Judge(copies []Copy, database Contents, now time.Time) []Judged {
	future := len(copies)
	if i := slices.IndexFunc(copies, func(c Copy) bool { return !c.Made.After(now) }); i >= 0 {
		future = i
	}
	var all []Judged
	for _, c := range slices.Concat(copies[future:], copies[:future]) {
		all = append(all, classify(c, database))
	}

	var backups []*Judged
	for i := range all {
		if all[i].Fate == Rotates {
			backups = append(backups, &all[i])
		}
	}
	if len(backups) == 0 || backups[0].Made.After(now) || r.Keep == 0 {
		return all
	}
	r.rotate(backups, database, now)
	if newest := backups[0]; len(newest.Holds.Damaged) == 0 && len(database.Damaged) == 0 {
		for i, c := range all {
			if c.Fate == Expires && r.outlived(c.Made, backups, now) {
				all[i].Fate = Expired
			}
		}
	}
	return all
}

func classify(c Copy, database Contents) Judged {
	j := Judged{Copy: c, Fate: HostsOwn}
	if c.Kind == Manual || c.Kind == Rescued {
		return j
	}
	j.Holds, j.Err = c.Contents()
	// Whatever took this database's name since it was made is its own doing.
	sinceMade := !c.Made.Before(database.Made.Truncate(time.Second))
	switch ours := j.Err == nil && j.Holds.CopyOf(database); {
	case c.Kind == Scheduled && ours:
		j.Fate = Rotates
	case c.Kind == SetAside && (ours || sinceMade), errors.Is(j.Err, storage.ErrDamaged) && (sinceMade || c.Kind == SetAside):
		j.Fate = Expires
	case j.Err != nil:
		j.Fate = Unreadable
	default:
		j.Fate = Foreign
	}
	return j
}

// rotate ends all but the newest backups. While there is damage it spares, for each server, the newest that has it whole.
func (r Rotation) rotate(backups []*Judged, database Contents, now time.Time) {
	damage := len(database.Damaged) > 0 || len(backups[0].Holds.Damaged) > 0
	safe := map[storage.GuildID]bool{}
	for i, b := range backups {
		last := false
		for guild := range b.Holds.Servers {
			// A backup with a wrong date may be the newest, whatever the others have.
			lacking := !backups[0].Holds.Has(guild) || !database.Has(guild)
			last = last || damage && lacking && (!safe[guild] || b.Made.After(now))
			safe[guild] = true
		}
		if last {
			b.Fate = LastWhole
		} else if i >= r.Keep {
			b.Fate = Expired
		}
	}
}

// outlived reports whether a backup made at that time would be gone. With a date in the future, it would once the shelf is full.
func (r Rotation) outlived(made time.Time, backups []*Judged, now time.Time) bool {
	newer := 0
	for _, b := range backups {
		if !b.Made.After(now) && (b.Made.After(made) || made.After(now)) {
			newer++
		}
	}
	return newer >= r.Keep || newer > 0 && now.Sub(made)/r.Every >= time.Duration(r.Keep)
}
