package league

import (
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A server has gaps of its own, beside the bot's. One of each cause can be open at a time, and only the end of that cause ends it.
type gapCause bool

const (
	serverDown gapCause = false
	postGone   gapCause = true
)

func (g *game) openGap(cause gapCause) (calendar.Gap, bool) {
	for gap := range gaps(g.Tx).All() {
		if gap.To.IsZero() && gapCause(gap.PostGone) == cause {
			return gap, true
		}
	}
	return calendar.Gap{}, false
}

func (g *game) inGap(cause gapCause) bool {
	_, open := g.openGap(cause)
	return open
}

func (g *game) beginGap(cause gapCause) {
	if g.inGap(cause) {
		return
	}
	gap := calendar.Gap{From: g.now, PostGone: cause == postGone}
	for gaps(g.Tx).Has(gap.From) { // which is its key
		gap.From = gap.From.Add(1)
	}
	gaps(g.Tx).Put(gap)
}

func (g *game) endGap(cause gapCause) {
	for gap, open := g.openGap(cause); open; gap, open = g.openGap(cause) {
		gap.To = g.now
		gaps(g.Tx).Put(gap)
	}
}

// SetOutage records that a server is down at Discord, or up. It turns no day, since that may have to wait for a puzzle.
func (l Servers) SetOutage(guild storage.GuildID, out bool) error {
	news, err := answerOf(l.peek, guild, func(g *game) (bool, error) { return g.server.Channel != 0 && g.inGap(serverDown) != out, nil })
	if err != nil || !news {
		return unlessDamaged(err)
	}
	return l.still(guild, func(g *game) error {
		if out {
			g.beginGap(serverDown)
		} else {
			g.endGap(serverDown)
		}
		return nil
	})
}

// DropChannel records that a channel was deleted. If the open day's post went with it, the day's time stops counting until it is posted again.
func (l Servers) DropChannel(guild storage.GuildID, channel storage.ChannelID) error {
	return l.still(guild, func(g *game) error {
		if g.isOpen() && g.today.Channel == channel {
			g.beginGap(postGone)
		}
		return nil
	})
}
