package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestTheGameGoesOnWhereUploadsAreLimited(t *testing.T) {
	r, c := playing(t, 3)
	c.guild.LimitUploads(true)
	ada := c.join("Ada")
	ada.solve(parMoves).tap("Watch").says("Won in 9 rounds", "limited file uploads")
	ada.slash("stats").says("100 points", "limited file uploads")
	ada.slash("mydata export").says("limited file uploads").omits("This is everything").tap("Send it as a direct message").says("in your direct messages")
	contains(t, string(ada.DMs()[0].Attachments[0].Data), `"points": 100`)
	c.admin.slash("drive-admin export").says("did not take the file")
	c.admin.slash("drive-admin load").says("[[puzzle]]")
	for n := 2; n <= 3; n++ {
		r.pass(day)
		contains(t, c.post(n).Content, fmt.Sprint("Fork ", n))
	}
	contains(t, c.recap(1).Content, "👑 Ada")
	contains(t, c.details(), "A par route")
}

func TestARestrictionOnlyDelaysAReminder(t *testing.T) {
	for _, restriction := range []ld.Restriction{ld.OpeningDMsTooFast, ld.Quarantined, ld.BlockedAtTheEdge} {
		t.Run(fmt.Sprint(restriction), func(t *testing.T) {
			r, c := playing(t, 1)
			ada := c.join("Ada")
			ada.slash("remind")
			tries := r.discord.Inject(ld.Fault{Path: "/users/@me/channels", After: func(ld.Request) { r.discord.Restrict(ld.Unrestricted) }})
			r.discord.Restrict(restriction)
			r.pass(day - time.Hour)
			discordtest.Eventually(t, "the reminder", func() bool { return len(ada.DMs()) > 0 })
			ada.slash("stats").omits("switched off")
			if tries.Hits() != 2 {
				t.Errorf("%d tries, want 2", tries.Hits())
			}
		})
	}
}

func TestAReminderCanBeStoppedFromOutsideItsServer(t *testing.T) {
	r, c := playing(t, 2)
	ada, bo := c.join("Ada"), c.join("Bo")
	ada.slash("remind")
	bo.slash("remind")
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "the reminders", func() bool { return len(ada.DMs()) > 0 && len(bo.DMs()) > 0 })
	ada.Remove()
	ada.tap(ada.DMs()[0], "Stop reminders").says("no more reminders")
	tries := r.discord.Inject(ld.Fault{Channel: ada.DMChannel().ID, Path: "/messages"})
	r.pass(time.Hour)
	c.post(2)
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "Bo's next, which comes after Ada's", func() bool { return len(bo.DMs()) > 1 })
	if tries.Hits() > 0 {
		t.Error("Ada was reminded again")
	}
}

func TestAServerWithoutTheBotGetsTheInviteLink(t *testing.T) {
	r := newRig(t)
	c := &club{t: t, discord: r.discord, guild: r.discord.AddGuildWithoutBot("Newcomers")}
	c.channel, c.admin = c.guild.AddChannel("daily"), player{c.guild.AddAdmin("Admin"), c}
	c.setup().says("client_id="+r.discord.Bot().ID.String(), "scope=bot").omits("View Channel")
	c.join("Ada").slash("ladder").says("invite link")
	c.admin.slash("mydata export").says("holds nothing")
	c.guild.AddBot()
	c.begin(forks(1))
}

func TestTheBotStartsBesideAnEntryPointCommand(t *testing.T) {
	r := idleRig(t, monday)
	r.discord.EnableActivities()
	r.start()
	newClub(t, r.discord).begin(forks(1))
}

func TestTimeouts(t *testing.T) {
	_, c, _ := withSandbox(t)
	ada := c.join("Ada")
	won := ada.solve(parMoves)
	ada.TimeOut(time.Hour)
	won.tap("Share").says("timed out")
	ada.slash("sandbox propose").says("timed out")
	if !ada.slash("leaderboard").says("Ada").Private() {
		t.Error("a member who is timed out spoke in public")
	}
	ada.TimeOut(0)
	won.tap("Share").says("won day 1")
	c.guild.TimeOutBot(time.Hour)
	c.admin.slash("drive-admin status").says("bot is **timed out**").omits("every permission")
}

func TestAHangingDownloadHoldsUpNothing(t *testing.T) {
	r, c := playing(t, 1)
	hanging := r.discord.Inject(ld.Fault{Download: true, Partial: true, Stall: ld.Forever})
	load := c.admin.Slash(c.channel, "drive-admin load", ld.File("file", "set.toml", []byte(forks(3))))
	discordtest.Eventually(t, "the download", func() bool { return hanging.Hits() > 0 })
	c.admin.solve(parMoves).says("100 points")
	if ack, err := load.WaitAck(t.Context()); err != nil || !ack.Deferred() {
		t.Errorf("the load got %+v, %v", ack, err)
	}
	hanging.Clear()
	c.admin.wait(load).says("could not be downloaded")
	r.discord.Inject(ld.Fault{Download: true, Status: 404})
	c.load(forks(3)).says("could not be downloaded")
	c.admin.slash("drive-admin sets").says("queue is empty")
}

func TestOddFilesInDiscord(t *testing.T) {
	_, c, _ := withSandbox(t)
	propose := func(set string) answer {
		return c.admin.slash("sandbox propose", ld.File("file", "mine.toml", []byte(set)))
	}
	propose("[[puzzle]]\n" + strings.Repeat("a=\"\"\"\n", 100_000)).says("Nothing was proposed")
	russian := "[[puzzle]]\ntitle = '\xcf\xf0\xe8\xe2\xe5\xf2'\nclones = 6\nmap = '''\n" + towerMap + "'''"
	propose(russian).says("Nothing was proposed", "line 2", `save it as UTF\-8`)
	c.load(russian).says("Nothing was queued", "line 2", `save it as UTF\-8`)
}

func TestAHeldReminderIsDroppedAfterAWin(t *testing.T) {
	r, c := playing(t, 1)
	ada, bo := c.join("Ada"), c.join("Bo")
	ada.slash("remind")
	bo.slash("remind")
	tries := r.discord.Inject(ld.Fault{Path: "/users/@me/channels"})
	r.discord.Restrict(ld.OpeningDMsTooFast)
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "a try", func() bool { return tries.Hits() > 0 })
	ada.solve(parMoves)
	r.discord.Restrict(ld.Unrestricted)
	discordtest.Eventually(t, "Bo's reminder, which comes after Ada's", func() bool { return len(bo.DMs()) > 0 })
	if len(ada.DMs()) > 0 {
		t.Error("Ada was reminded after her win")
	}
}
