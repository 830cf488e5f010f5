package league

import "clonedrive/storage"

// A DueThread is a recap that is not yet known to have its thread.
type DueThread struct {
	Day     storage.DayNumber `json:"day"`
	Channel storage.ChannelID `json:"channel"`
	Message storage.MessageID `json:"message"`
}

func dueThreads(tx *storage.Tx) storage.Table[storage.DayNumber, DueThread] {
	return storage.TableIn(tx, "threads", numberKey, func(t DueThread) storage.DayNumber { return t.Day })
}

// ThreadDone records that nothing more is to be tried for a recap's thread.
func (l Outbox) ThreadDone(guild storage.GuildID, day storage.DayNumber) error {
	return l.update(guild, func(g *game) error {
		dueThreads(g.Tx).Delete(day)
		return nil
	})
}

// A Lounge is the private thread of those who have reached an open day's par.
type Lounge struct {
	Day     storage.DayNumber
	Channel storage.ChannelID
	Thread  storage.ChannelID // 0 until somebody asks for it
}

// AtPar reports whether the player has reached the par of the open day.
func (s Stage) AtPar() bool { return s.Terms.Scored && s.Result.Won() && s.Result.Best <= s.Puzzle.Par }

// Lounge finds a day's lounge, if the caller may enter it.
func (l Play) Lounge(c Caller, day storage.DayNumber) (Lounge, error) {
	return ask(l.core, c.Guild, func(g *game) (Lounge, error) {
		s, err := l.stage(g, c, OnDay(day))
		switch {
		case !g.options().Threads:
			return Lounge{}, Refuse("threads_off")
		case !g.isOpenDay(day):
			return Lounge{}, Refuse("lounge_closed", "Day", day)
		case err != nil:
			return Lounge{}, err
		case !s.AtPar():
			return Lounge{}, Refuse("lounge_locked")
		}
		return Lounge{s.Day.Number, g.server.Channel, g.footnote(s.Day.Number).Lounge}, nil
	})
}

// KeepLounge records the thread that a lounge has got.
func (l Play) KeepLounge(guild storage.GuildID, lounge Lounge) error {
	return l.update(guild, func(g *game) error {
		note := g.footnote(lounge.Day)
		note.Lounge = lounge.Thread
		footnotes(g.Tx).Put(note)
		return nil
	})
}
