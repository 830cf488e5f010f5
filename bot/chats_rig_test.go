package bot

import (
	"fmt"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
)

// A circle is three friends with a group DM, on the day of #11. They share no server with the bot, and only Ada and Ben have installed the app.
type circle struct {
	*rig
	group          *ld.Channel
	ada, ben, cleo player
}

func newCircle(t *testing.T) circle {
	t.Helper()
	r, address := idleRig(t, secondThursday), freeAddress(t)
	r.calendar, r.web = true, Web{Listen: address, PublicURL: "http://" + address + "/"}
	r.start()
	home := &club{t: t, discord: r.discord, guild: r.discord.AddGuildWithoutApp("Book club")}
	c := circle{rig: r, ada: home.join("Ada").installs(), ben: home.join("Ben").installs(), cleo: home.join("Cleo")}
	c.group = r.discord.AddGroupDM("Friends", c.ada.Member, c.ben.Member, c.cleo.Member)
	home.channel = c.group
	return c
}

func (p player) installs() player {
	p.club.t.Helper()
	if err := p.Install(); err != nil {
		p.club.t.Fatal(err)
	}
	return p
}

// in returns the player as they act in another channel, whose server they join if need be.
func (p player) in(c *ld.Channel) player {
	member := p.Member
	if c.Guild != nil && c.Guild.Member(p.ID) == nil {
		c.Guild.Join(p.Member)
	}
	if c.Guild != nil {
		member = c.Guild.Member(p.ID)
	}
	return player{member, &club{t: p.club.t, discord: p.club.discord, guild: c.Guild, channel: c}}
}

// types plays moves on a board, as someone without commands has to.
func (a answer) types(moves string) answer {
	a.player.club.t.Helper()
	return a.tap("Type moves").fill(map[string]string{"moves": moves})
}

// public fails the test unless everyone in the channel sees the reply.
func (a answer) public() answer {
	a.player.club.t.Helper()
	if a.Private() {
		a.player.club.t.Fatalf("want a public reply, got a private one:\n%s", a.Text())
	}
	return a
}

func parOf(n daily.Number) string { return numbered(n).Solution.String() }

// slowWinOf finds a win that acts a little late, and returns it with the points of a first win.
func slowWinOf(t *testing.T, n daily.Number) (moves, points string) {
	t.Helper()
	run, over := slowRun(n)
	if over == 0 {
		t.Fatalf("%v has no slow win near its par", n)
	}
	return run.Moves().String(), fmt.Sprint(100-5*over, " points")
}

// slowRun returns such a win with its rounds over par, or else par's.
func slowRun(n daily.Number) (engine.Run, int) {
	p := numbered(n)
	actions := engine.Replay(p.Drive, p.Solution).Actions()
	for i := range actions {
		for _, waits := range []string{"W", "WW", "WWW"} {
			late := actions[:i] + waits + actions[i:i+1] + waits + actions[i+1:] + "W"
			run := engine.Play(p.Drive, func(g engine.Game) engine.Action { return engine.Action(late[min(g.Played(), len(late)-1)]) })
			if run.Won() && run.Time() > p.Par {
				return run, run.Time() - p.Par
			}
		}
	}
	return engine.Replay(p.Drive, p.Solution), 0
}
