package league

import "clonedrive/storage"

// ThreadDone records that nothing more is to be tried for a recap's thread.
func (l *League) ThreadDone(guild storage.GuildID, day storage.DayNumber) error {
	return l.update(guild, func(g *Game) error {
		g.tx.DueThreads().Delete(day)
		return nil
	})
}

// A Lounge is the private thread of those who have reached an open day's par.
type Lounge struct {
	Day     storage.DayNumber
	Channel storage.ChannelID
	Thread  storage.ChannelID // Thread is 0 until somebody asks for it.
}

// Lounge finds a day's lounge, if the caller may enter it.
func (l *League) Lounge(c Caller, day storage.DayNumber) (Lounge, error) {
	return Answer(l.view, c.Guild, func(g *Game) (Lounge, error) {
		r := g.ResultOn(day, c.Player)
		switch {
		case !g.server.Threads:
			return Lounge{}, Refuse("threads_off")
		case !g.IsOpenDay(day):
			return Lounge{}, Refuse("lounge_closed", "Day", day)
		case !r.Won() || r.Best > r.Par:
			return Lounge{}, Refuse("lounge_locked")
		}
		return Lounge{day, g.server.Channel, g.today.Lounge}, nil
	})
}

// KeepLounge records the thread that a lounge has got.
func (l *League) KeepLounge(guild storage.GuildID, lounge Lounge) error {
	return l.update(guild, func(g *Game) error {
		if day := g.DayAt(lounge.Day); day.Number != 0 {
			day.Lounge = lounge.Thread
			g.putDay(day)
		}
		return nil
	})
}
