package league

import (
	"clonedrive/storage"
)

// A server has gaps of its own, beside the bot's. One of each cause can be open at a time, and only the end of that cause ends it.
type gapCause bool

const (
	serverDown gapCause = false
	postGone   gapCause = true
)

func (g *Game) openGap(cause gapCause) (storage.Gap, bool) {
	for gap := range g.tx.Gaps().All() {
		if gap.To.IsZero() && gapCause(gap.PostGone) == cause {
			return gap, true
		}
	}
	return storage.Gap{}, false
}

func (g *Game) inGap(cause gapCause) bool {
	_, open := g.openGap(cause)
	return open
}

func (g *Game) beginGap(cause gapCause) {
	if g.inGap(cause) {
		return
	}
	gap := storage.Gap{From: g.now, PostGone: cause == postGone}
	for g.tx.Gaps().Has(gap.From) { // Two gaps cannot begin at the same moment, since that is their key.
		gap.From = gap.From.Add(1)
	}
	g.tx.Gaps().Put(gap)
}

func (g *Game) endGap(cause gapCause) {
	for gap, open := g.openGap(cause); open; gap, open = g.openGap(cause) {
		gap.To = g.now
		g.tx.Gaps().Put(gap)
	}
}

// SetOutage records that a server is down at Discord, or up. It turns no day, since that may have to wait for a puzzle.
func (l *League) SetOutage(guild storage.GuildID, out bool) error {
	news, err := Answer(l.peek, guild, func(g *Game) (bool, error) { return g.server.Channel != 0 && g.inGap(serverDown) != out, nil })
	if err != nil || !news {
		return unlessDamaged(err)
	}
	return l.amend(guild, func(g *Game) error {
		if out {
			g.beginGap(serverDown)
		} else {
			g.endGap(serverDown)
		}
		return nil
	})
}

// DropChannel records that a channel was deleted. If the open day's post went with it, the day's time stops counting until it is posted again.
func (l *League) DropChannel(guild storage.GuildID, channel storage.ChannelID) error {
	return l.amend(guild, func(g *Game) error {
		if g.IsOpen() && g.today.Channel == channel {
			g.beginGap(postGone)
		}
		return nil
	})
}
