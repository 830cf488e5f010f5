package league

import (
	"context"
	"errors"
	"slices"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A restore takes a game back, but it cannot take back what has happened outside the database: players were told
// that their data is gone, recaps have given answers away, and roles have been handed out. A later copy of the
// database is a witness to those things, and they are carried over from it.

// A Witness is the [storage.Testimony] of a copy of a database that may be later than the backup.
type Witness struct {
	*storage.Salvage
	Replaced bool // Replaced says that it is the file that the restore replaces, so nothing has happened since.
}

// Carried is what a restore has carried over from its witnesses.
type Carried struct {
	Deleted    int               // Deleted counts the players whose data was deleted again.
	Erased     []storage.GuildID // Erased has the servers that were erased again.
	Own        int               // Own counts the players whose own records were deleted again.
	OwnUnknown bool              // OwnUnknown says that more of those may have been deleted, since the replaced file could not tell.
	Days       int               // Days counts those that have had their recap, and stay closed.
	Unknown    []storage.GuildID // Unknown has the servers in which more may have been deleted, since the replaced file could not tell.
}

// CarryOver brings some servers of a database that has just been restored up to what the witnesses know. One of them may be the [storage.PersonalScope].
func (l *League) CarryOver(ctx context.Context, guilds []storage.GuildID, witnesses []Witness) (c Carried, err error) {
	var erased []storage.Hash
	for _, w := range witnesses {
		err := w.View(storage.BotScope, func(tx *storage.Tx) error { erased = slices.AppendSeq(erased, tx.Erasures().All()); return nil })
		if err != nil {
			return c, err
		}
	}
	for _, guild := range guilds {
		if err := l.carryServer(ctx, guild, witnesses, erased, &c); err != nil && !errors.Is(err, storage.ErrDamaged) {
			return c, err
		}
	}
	return c, recordErasures(l.opts.DB, erased...)
}

func (l *League) carryServer(ctx context.Context, guild storage.GuildID, witnesses []Witness, erased []storage.Hash, c *Carried) error {
	server, err := Answer(l.peek, guild, func(g *Game) (storage.Server, error) { return g.server, nil })
	if err != nil {
		return err
	}
	if guild == storage.PersonalScope {
		return l.carryOwnRecords(ctx, witnesses, c)
	}
	if slices.Contains(erased, erasureHash(guild, server)) && (server.Secret != "" || !server.Removed.IsZero()) {
		c.Erased = append(c.Erased, guild)
		return l.opts.DB.Update(guild, func(tx *storage.Tx) error { tx.Erase(); return nil })
	}
	return l.carryGame(ctx, guild, server, witnesses, c)
}

// carryOwnRecords deletes the players' own records again, and keeps their bars.
func (l *League) carryOwnRecords(ctx context.Context, witnesses []Witness, c *Carried) (err error) {
	const own = storage.PersonalScope
	c.OwnUnknown, err = Answer(l.peek, own, func(g *Game) (bool, error) { return !g.tx.Personal().Activities().Empty(), nil })
	for _, w := range witnesses {
		if err != nil {
			return err
		}
		c.OwnUnknown = c.OwnUnknown && (!w.Replaced || w.Incomplete[own])
		err = w.View(own, func(later *storage.Tx) error {
			theirs := later.Server().Secret
			ours, err := Answer(l.peek, own, func(g *Game) (string, error) { return g.server.Secret, nil })
			if err != nil || theirs == "" || !w.Replaced && ours != "" && ours != theirs {
				return err
			}
			err = l.amend(own, func(g *Game) error {
				g.makeSecret(theirs)
				if g.server.Secret == theirs {
					for bar := range later.Bars().All() {
						g.tx.Bars().Put(bar)
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			deleted, err := l.carryDeletions(ctx, own, later)
			c.Own += deleted
			return err
		})
	}
	return err
}

// carryGame hears each witness on a server that is not erased.
func (l *League) carryGame(ctx context.Context, guild storage.GuildID, server storage.Server, witnesses []Witness, c *Carried) error {
	known, daysKnown := false, false
	for _, w := range witnesses {
		err := w.View(guild, func(later *storage.Tx) error {
			sameGame := server.Secret == "" || server.Secret == later.Server().Secret
			if later.Server().Secret == "" || !sameGame && !w.Replaced {
				known = known || w.Replaced && !later.Empty() && sameGame && !w.Incomplete[guild]
				return nil
			}
			deleted, err := l.carryDeletions(ctx, guild, later)
			c.Deleted += deleted
			if err != nil || !sameGame {
				return err
			}
			server.Secret = later.Server().Secret
			days, err := Answer(l.amend, guild, func(g *Game) (int, error) { return g.carryDays(later) })
			c.Days += days
			if err == nil && w.Replaced {
				known = !w.Incomplete[guild]
				daysKnown = known && !later.Server().Restored
				err = l.amend(guild, func(g *Game) error { g.carryRoleHolders(later); return nil })
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if !known {
		c.Unknown = append(c.Unknown, guild)
	}
	return l.amend(guild, func(g *Game) error {
		g.server.Restored = !daysKnown && g.today.Number > 0
		if g.server.Restored {
			g.doubtRoleHolders()
		}
		return nil
	})
}

// carryDeletions forgets each player who has deleted their data since the backup, and counts those of whom it held any.
func (l *League) carryDeletions(ctx context.Context, guild storage.GuildID, later *storage.Tx) (forgotten int, err error) {
	theirs, since := later.Server(), map[storage.Hash]storage.Deletion{}
	var players []storage.PlayerID
	err = l.amend(guild, func(g *Game) error {
		g.keepSecret(theirs.Secret)
		for d := range later.Deletions().All() {
			if had, _ := g.tx.Deletions().Get(d.Hash); d.Count > had.Count {
				since[d.Hash] = d
			}
		}
		return nil
	})
	if err != nil || len(since) == 0 {
		return 0, err
	}
	err = l.peek(guild, func(g *Game) error {
		for id := range g.tx.PossiblePlayers() {
			if _, deleted := since[deletionHash(theirs, id)]; deleted && g.dossier(id).personal() {
				players = append(players, id)
			}
		}
		return nil
	})
	for _, id := range players {
		if err == nil {
			_, err = l.forget(ctx, guild, id, l.amend)
		}
	}
	if err != nil {
		return 0, err
	}
	return len(players), l.amend(guild, func(g *Game) error {
		if g.server.Secret != theirs.Secret { // Hashes that another secret has keyed mean nothing here.
			return nil
		}
		for _, d := range since {
			g.tx.Deletions().Put(d)
		}
		return nil
	})
}

// carryDays follows the later copy's days, as rest days without their results, and counts those that it closes.
func (g *Game) carryDays(later *storage.Tx) (closed int, err error) {
	theirs := later.Server()
	day, ok := later.Days().Get(max(g.today.Number, 1))
	if !ok || g.today.Number > 0 && day.Puzzle.Fingerprint != g.today.Puzzle.Fingerprint {
		return 0, nil
	}
	g.server.Generated = max(g.server.Generated, theirs.Generated)
	for post := range g.tx.Outbox().All() {
		if had, _ := later.Days().Get(post.Day); post.Kind == storage.RecapPost && had.Closed && !later.Outbox().Has(post.PostID) {
			g.tx.Outbox().Delete(post.PostID)
		}
	}
	if g.server.Channel == 0 {
		g.server.Channel, g.server.PostTime, g.server.Zone = theirs.Channel, theirs.PostTime, theirs.Zone
	}
	for ; ok; day, ok = later.Days().Get(day.Number + 1) {
		if day.Number > g.today.Number {
			g.takeDay(day, later)
		}
		if !g.IsOpen() {
			continue
		}
		if day.Message != 0 {
			g.today.Posted, g.today.Channel, g.today.Message = day.Posted, day.Channel, day.Message
			g.tx.Outbox().Delete(puzzlePost(day.Number))
		}
		g.today.Tried = g.today.Tried || day.Tried
		g.putToday(g.today)
		if !day.Closed {
			for hash := range later.Forgotten().All() {
				g.tx.Forgotten().Put(hash)
			}
			break
		}
		next, _ := later.Days().Get(day.Number + 1)
		g.today.Closes, g.today.CutShort = day.Closes, day.CutShort
		if err := g.closeAgain(calendar.Later(day.Closes, next.Opened)); err != nil {
			return 0, err
		}
		if recap, due := later.Outbox().Get(recapPost(day.Number)); due {
			g.tx.Outbox().Put(recap)
		}
		g.server.Paused = theirs.Paused
		closed++
	}
	return closed, nil
}

// takeDay opens a day of the later copy, and takes its drive from wherever it still waits. What was won on it is gone, so it is a rest day.
func (g *Game) takeDay(theirs storage.Day, later *storage.Tx) {
	day := storage.Day{Number: theirs.Number, Puzzle: theirs.Puzzle, DriveNumber: theirs.DriveNumber, Date: theirs.Date, Opened: theirs.Opened, Closes: theirs.Closes,
		Posted: theirs.Posted, Channel: theirs.Channel, Message: theirs.Message, Edited: theirs.Edited,
		Tried: theirs.Tried, Returned: theirs.Returned, Rest: true}
	if drive := day.Puzzle.Fingerprint; !day.Returned {
		for q := range g.tx.Queue().All() {
			if q.Puzzle.Fingerprint == drive {
				g.bill(&day, q)
				g.tx.Queue().Delete(q.Position)
			}
		}
		g.dropStock(func(p storage.Puzzle) bool { return p.Fingerprint == drive })
		g.tx.KnownDrives().Put(storage.Known{Fingerprint: drive, Day: day.Number})
	}
	if day.Puzzle.Proposal != 0 && !g.anyFeature(func(f Hooks) bool { return f.KnowsAuthor(day.Puzzle) }) {
		day.Puzzle.Proposal, day.Puzzle.Author = 0, "" // With the proposal gone, a deletion could not find its author's name.
	}
	g.putToday(day)
	g.findAlike()
	g.callFeatures(Hooks.OnDay)
	if post, due := later.Outbox().Get(puzzlePost(day.Number)); due {
		g.tx.Outbox().Put(post)
	}
}

// dropStock takes some generated puzzles out of the stock.
func (g *Game) dropStock(unwanted func(storage.Puzzle) bool) {
	for s := range g.tx.Stock().All() {
		if unwanted(s.Puzzle) {
			g.tx.Stock().Delete(s.Recipe)
			g.tx.KnownDrives().Delete(s.Puzzle.Fingerprint)
			g.tx.Previewed().Delete()
		}
	}
}

func recapPost(day storage.DayNumber) storage.PostID {
	return storage.PostID{Day: day, Kind: storage.RecapPost}
}

// closeAgain closes, as a rest day, one whose posts are in the channel already.
func (g *Game) closeAgain(next time.Time) error {
	err := g.closeDay(next, true)
	g.tx.Outbox().Delete(recapPost(g.today.Number))
	g.tx.Edits().Delete(storage.EditID{Day: g.today.Number})
	return err
}

// carryRoleHolders has the champions' role taken from those who have it now, unless it is theirs in the restored game too.
func (g *Game) carryRoleHolders(later *storage.Tx) {
	for held := range g.tx.RoleHolders().All() {
		if !later.RoleHolders().Has(held) || later.RoleChanges().Has(held) {
			g.tx.RoleChanges().Put(storage.RoleChange{RoleHolder: held, Give: true})
		}
	}
	holders := slices.Collect(later.RoleHolders().All())
	for e := range later.RoleChanges().All() {
		holders = append(holders, e.RoleHolder)
	}
	for _, held := range holders {
		if !g.tx.RoleHolders().Has(held) {
			g.takeRole(held)
		}
	}
}

// PassOver follows a restore that had no witness. It is told the last day whose recap is in the channel, and closes
// every day up to that one as a rest day, each with the queued drive that it will have had. Then days open again.
func (l *League) PassOver(guild storage.GuildID, last storage.DayNumber) error {
	err := l.amend(guild, func(g *Game) error {
		// Nobody can tell which seeds were drawn since the backup, so the next are drawn from far beyond them.
		if g.server.Restored && last > g.today.Number {
			g.server.Generated += uint64(g.now.UnixMilli())
			g.dropStock(func(storage.Puzzle) bool { return true })
		}
		return nil
	})
	for more := true; more && err == nil; {
		more, err = Answer(l.update, guild, func(g *Game) (bool, error) { return g.passOver(last) })
	}
	return err
}

// LatestPost returns the number of a server's latest day, and the message of the latest that was posted, or 0.
func (l *League) LatestPost(guild storage.GuildID) (day storage.DayNumber, message storage.MessageID, err error) {
	err = l.peek(guild, func(g *Game) error {
		day = g.today.Number
		for d := range g.tx.Days().Backward() {
			message = d.Message
			if message != 0 {
				break
			}
		}
		return nil
	})
	return day, message, err
}

// passOver takes one step, since the stock has only one drive of each kind. It reports whether there are more.
func (g *Game) passOver(last storage.DayNumber) (more bool, err error) {
	switch {
	case !g.server.Restored:
		return false, nil
	case g.today.Number > last || g.today.Number == last && !g.IsOpen():
		g.tx.Outbox().Delete(recapPost(last))
		g.server.Restored = false
		return false, nil
	case !g.IsOpen():
		g.tx.Outbox().Delete(recapPost(g.today.Number))
		if err := g.openDay(g.today.Closes); err != nil {
			return false, err
		}
	}
	if g.today.Closes.After(g.now) {
		g.today.Closes = g.now
	}
	return true, g.closeAgain(g.today.Closes)
}
