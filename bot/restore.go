package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"clonedrive/bot/internal/host"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/storage"
)

// A Restoring says what [Restore] is to take.
type Restoring struct {
	Backup string
	Guild  storage.GuildID // Guild is the one server to take, or 0 for all.
	// Force overlooks [ErrTotals], and [storage.ErrNotInBackup], with which the server starts afresh. It overlooks no damage.
	Force bool
}

// Restored is what came of a restore.
type Restored struct {
	Kept  string   // Kept is the new name of the file that was replaced, or "" if there was none.
	Notes []string // Notes are sentences for the host.
}

// Restore verifies a backup and puts it, or one server of it, in the place of opts.Database, on which no bot may be running.
// What was deleted since the backup stays deleted, and a day that has had its recap stays closed.
func Restore(ctx context.Context, opts Options, r Restoring) (done Restored, err error) {
	shelf := opts.shelf()
	restore := storage.Restore{Database: opts.Database, Backup: r.Backup, Guild: r.Guild, Afresh: r.Force,
		Mend: func(db *storage.DB) (err error) {
			done.Notes, err = carryOver(ctx, opts, r, db)
			return err
		}}
	if !r.Force {
		restore.Audit = checkTotals
	}
	done.Kept, err = host.Restore(ctx, restore)
	if errors.Is(err, storage.ErrNotInBackup) {
		if whole := shelf.LastWhole(r.Guild); whole != "" {
			return Restored{}, fmt.Errorf("%w; the newest that has one is %s", err, whole)
		}
		return Restored{}, fmt.Errorf("%w, and no backup in %s has one; check the id, or erase that server's game with --force", err, shelf.Folder)
	}
	if err != nil {
		return Restored{}, err
	}
	if r.Guild == 0 {
		err = shelf.Retire(r.Backup)
	}
	return done, err
}

// carryOver brings the restored database up to what its later copies know, and says what it did and what it could not.
func carryOver(ctx context.Context, opts Options, r Restoring, db *storage.DB) (notes []string, err error) {
	guilds, err := db.Guilds()
	if err != nil {
		return nil, err
	}
	if r.Guild != 0 && !slices.Contains(guilds, r.Guild) {
		return []string{fmt.Sprintf("The backup has no whole copy of server %v, so its game is erased, and can be set up anew.", r.Guild)}, nil
	} else if r.Guild != 0 {
		guilds = []storage.GuildID{r.Guild}
	}
	var witnesses []league.Witness
	for i, path := range append([]string{opts.Database}, opts.shelf().Witnesses(r.Backup)...) {
		salvage, err := storage.OpenSalvage(ctx, path, opts.Database, storage.Testimony)
		if errors.Is(err, storage.ErrUnreadable) {
			continue
		} else if err != nil {
			return nil, err
		}
		defer salvage.Close() //nolint:errcheck // a leftover draft is swept
		witnesses = append(witnesses, league.Witness{Salvage: salvage, Replaced: i == 0})
	}
	backup, err := host.Copy{Path: r.Backup}.Contents()
	if err != nil {
		return nil, err
	}
	unrecorded := backup.ID == "" // The version that made such a backup kept no record of deletions.
	scopes := guilds
	if r.Guild == 0 {
		scopes = append(slices.Clip(guilds), storage.PersonalScope)
	}
	c, err := assembly.Offline(db).League.CarryOver(ctx, scopes, witnesses)
	if err == nil && unrecorded && opts.shelf().Untouched() {
		var absent int
		absent, err = forgetAbsent(ctx, opts.Database, db, guilds)
		c.Deleted += absent
	}
	if err == nil && r.Guild == 0 {
		err = restLiveNumbers(db)
	}
	say := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	const remedy = "Tell the players, so that they can delete it again."
	say(c.Deleted > 0, "Players who have deleted their data since the backup, and stay deleted: %d.", c.Deleted)
	say(c.Own > 0, "Players who have deleted their own records since the backup, and stay deleted: %d.", c.Own)
	say(c.OwnUnknown, "The file that was replaced is missing, or cannot tell which players have deleted their own records. Those are back, unless a newer backup knew of the deletion. %s", remedy)
	say(len(c.Erased) > 0, "Servers that were erased since the backup, and stay erased: %v.", c.Erased)
	say(c.Days > 0, "Days that have closed since the backup, and stay closed as rest days: %d.", c.Days)
	say(len(c.Unknown) > 0, "The file that was replaced is missing, cannot be read, or has another game for the servers %v. Data that was deleted there is back, unless a newer backup knew of the deletion. %s", c.Unknown, remedy)
	say(unrecorded && len(c.Unknown) < len(guilds), "An older version made this backup, and kept no record of deletions. Some data that was deleted between the backup and the upgrade may be back. %s", remedy)
	for _, guild := range db.Damaged() {
		notes = append(notes, "This database is partial: "+mending(opts, guild)+".")
	}
	return notes, err
}

func restLiveNumbers(db *storage.DB) error {
	made, err := league.LastSeen(db)
	if errors.Is(err, storage.ErrDamaged) { // The restore's notes tell of the damage.
		return nil
	} else if err != nil {
		return err
	}
	return assembly.Offline(db).Personal.NoteRestore(made)
}

func forgetAbsent(ctx context.Context, replaced string, db *storage.DB, guilds []storage.GuildID) (forgotten int, err error) {
	later, err := storage.OpenSalvage(ctx, replaced, replaced, storage.Roster)
	if errors.Is(err, storage.ErrUnreadable) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer later.Close() //nolint:errcheck // a leftover draft is swept
	for _, guild := range guilds {
		n, err := assembly.Offline(db).League.ForgetAbsent(ctx, guild, later)
		if err != nil {
			return 0, err
		}
		forgotten += n
	}
	return forgotten, nil
}

// mending says how to get a damaged server back.
func mending(opts Options, guild storage.GuildID) string {
	switch guild {
	case storage.BotScope:
		return "the bot's own records are damaged; stop the bot and run `clonedrive doctor --repair`"
	case storage.PersonalScope:
		return "the players' own records are damaged; stop the bot and run `clonedrive doctor --repair` or, if that cannot mend it, restore a whole backup"
	}
	way := "restore a backup from elsewhere with `clonedrive restore --guild " + guild.String() + " BACKUP`"
	if whole := opts.shelf().LastWhole(guild); whole != "" {
		way = fmt.Sprintf("run `clonedrive restore --guild %v %s`", guild, whole)
	}
	return fmt.Sprintf("server %v is shut off; stop the bot and run `clonedrive doctor --repair` or, if that cannot mend it, %s", guild, way)
}
