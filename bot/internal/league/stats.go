package league

import "clonedrive/storage"

// Stats are a player's record.
type Stats struct {
	Player        storage.Player
	Today         storage.Result // on the open day
	Rank, Players int            // of all time
}

// Stats returns the record of a player, who need not have played.
func (l *League) Stats(of Caller) (Stats, error) {
	return ask(l, of.Guild, func(g *game) (Stats, error) {
		all := g.Standings(storage.Period{Span: storage.AllTime})
		row, _ := all.Of(of.Player)
		s := Stats{Player: g.player(of), Rank: row.Rank, Players: all.Len()}
		if g.isOpen() {
			s.Today = g.result(of)
		}
		return s, nil
	})
}

// Meet keeps the stored name of a player who has a record up to date.
func (l *League) Meet(c Caller) error {
	renamed := false
	err := l.opts.DB.View(c.Guild, func(tx *storage.Tx) error {
		p, ok := tx.Players().Get(c.Player)
		renamed = ok && p.Name != c.Name
		return nil
	})
	if err != nil || !renamed {
		return err
	}
	return l.update(c.Guild, func(g *game) error {
		g.Players().Put(g.player(c))
		return nil
	})
}
