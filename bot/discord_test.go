package bot

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

func TestASecondBotOnTheTokenIsNamed(t *testing.T) {
	h := hostNew(t, ld.Options{IdentifyGap: ld.Off})
	first := h.opts
	h.opts.Listen = "127.0.0.1:0"
	h.play()
	if status, body := h.get("/healthz"); status != http.StatusOK {
		t.Fatalf("alone, health is %d %s", status, body)
	}
	first.Database = filepath.Join(t.TempDir(), "other.db")
	second := make(chan error, 1)
	go func() { second <- Serve(t.Context(), first) }()
	t.Cleanup(func() { hostMust(t, <-second) })
	h.logged(`(?s)invite.*"invite":(.)`)
	// Either may be the one that answers second.
	discordtest.Eventually(t, "health to fail", func() bool {
		h.slash(h.channel.Guild.AddMember("Bob"), "solve", ld.Text("moves", parMoves))
		status, body := h.get("/healthz")
		return status == http.StatusServiceUnavailable && strings.Contains(body, "same token")
	})
	h.logged(`(a second bot is probably running with the same token)`)
}

func TestAWinWaitsForNoOtherServersDrive(t *testing.T) {
	r, c := playing(t, 1)
	r.stop()
	r.pass(20 * time.Hour) // to Tuesday, since Monday's drives are plain too
	db, err := storage.Open(r.database)
	hostMust(t, err)
	var closed storage.Day // past a server's first days, whose drives are plain
	hostMust(t, db.View(storage.GuildID(c.guild.ID), func(tx *storage.Tx) error {
		closed, _ = tx.Days().Last()
		return nil
	}))
	closed.Number, closed.Closed, closed.Closes = 10, true, closed.Opened
	var others []*club
	for range 300 {
		other := newClub(t, r.discord)
		others = append(others, other)
		hostMust(t, db.Update(storage.GuildID(other.guild.ID), func(tx *storage.Tx) error {
			tx.PutServer(storage.Server{Channel: storage.ChannelID(other.channel.ID), Zone: "UTC"})
			tx.Days().Put(closed)
			return nil
		}))
	}
	hostMust(t, db.Close())
	release := make(chan struct{})
	defer close(release)
	r.compose = func(w generate.Wish, pause func() error) (puzzles.Puzzle, error) {
		<-release
		return plainInstead(w, pause)
	}
	r.start()
	var waiting []*ld.Interaction
	for _, other := range others {
		waiting = append(waiting, other.admin.Slash(other.channel, "solve", ld.Text("moves", parMoves)))
	}
	c.join("Ada").solve(parMoves).says("100 points")
	if slices.ContainsFunc(waiting, func(in *ld.Interaction) bool { return len(in.Replies()) > 0 }) {
		t.Error("a server did not wait for its drive")
	}
}

func TestTheGapOfADeletedChannelEndsWithTheNewPost(t *testing.T) {
	for gap, want := range map[time.Duration]string{5 * time.Minute: "0 freezes", 7 * time.Hour: "1 freeze"} {
		t.Run(fmt.Sprint(gap), func(t *testing.T) {
			r, c, ada := onAStreak(t)
			r.pass(12 * time.Hour)
			c.channel.Delete()
			r.settle()
			r.pass(gap)
			c.channel = c.guild.AddChannel("new")
			c.setup()
			c.post(2)
			r.pass(12*time.Hour - gap)
			ada.slash("stats").says("Streak **1**", want)
		})
	}
}

func TestTheGapOfAnOutageEndsAcrossARestart(t *testing.T) {
	for name, ends := range map[string]func(*rig, *club){
		"while the bot is stopped": func(r *rig, c *club) { c.guild.SetOutage(false); r.start() },
		"after the start":          func(r *rig, c *club) { r.start(); c.guild.SetOutage(false) },
	} {
		t.Run(name, func(t *testing.T) {
			r, c, ada := onAStreak(t)
			c.guild.SetOutage(true)
			r.settle()
			r.stop()
			r.pass(5 * time.Minute)
			ends(r, c)
			r.settle()
			r.pass(day - 5*time.Minute)
			ada.slash("stats").says("Streak **1**", "0 freezes")
		})
	}
}

// withAChampion returns a club on a Monday, whose role Ada has just got.
func withAChampion(t *testing.T) (*rig, *club, player, *ld.Role) {
	r := idleRig(t, monday.Add(-day))
	r.start()
	c := newClub(t, r.discord)
	c.guild.AllowRoles(true)
	ada, role := c.join("Ada"), c.guild.AddRole("Champion")
	c.begin(forks(10), ld.RoleArg("champion", role))
	ada.solve(parMoves)
	r.turn(c, 2)
	c.awaitHolders(role, ada)
	return r, c, ada, role
}

func TestAChampionWhoRejoinsGetsTheRoleBack(t *testing.T) {
	r, c, ada, role := withAChampion(t)
	guest := c.join("Guest")
	guest.GiveRole(role)
	guest.slash("stats")
	ada.Remove()
	ada.Rejoin()
	ada.solve(parMoves)
	c.awaitHolders(role, ada, guest) // a moderator's gift stays

	ada.Remove()
	ada.Rejoin()
	r.pass(7 * day) // In two steps, a day could open between them and be kept open for its late post.
	c.post(3)
	c.awaitHolders(role, ada, guest)
}

func TestARoleWithAnyModeratorsPermissionIsRefused(t *testing.T) {
	_, c := playing(t, 1)
	c.guild.AllowRoles(true)
	for _, p := range []ld.Permissions{ld.BypassSlowmode, 1 << 8, 1 << 60} {
		role := c.guild.AddRole("Mods")
		role.Permit(p)
		c.setup(ld.RoleArg("champion", role)).says("moderator's permissions")
	}
	role := c.guild.AddRole("Champion")
	lounge := c.guild.AddChannel("champions")
	lounge.AllowRole(role, ld.ManageThreads)
	c.setup(ld.RoleArg("champion", role)).says("moderator's permissions")
	lounge.AllowRole(role, ld.ViewChannel|ld.SendMessages)
	c.setup(ld.RoleArg("champion", role)).says("champions get <@&")
}

func TestTroubleWithTheDaysThreadIsNamedOrMended(t *testing.T) {
	_, c := playing(t, 1)
	c.setup(ld.Bool("thread", true))
	ada := c.join("Ada")
	won := ada.solve(parMoves)
	c.guild.LimitThreads(true)
	won.tap("Talk at par").says("as many active threads").omits("status")
	c.guild.LimitThreads(false)
	c.discord.Inject(ld.Fault{Path: "/thread-members", Status: 500, Times: 1})
	won.tap("Talk at par").says("Try again in a moment").omits("status")
	c.channel.Threads()[0].RemoveBot()
	won.tap("Talk at par").says("You are in <#")
	if threads := c.channel.Threads(); len(threads) != 2 || !slices.Contains(threads[1].ThreadMembers(), ada.ID) {
		t.Errorf("there are %d threads, and Ada should be in a second", len(threads))
	}
}

func TestAReminderThatWaitsOutlivesAStop(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	ada.slash("remind")
	limited := r.discord.Inject(ld.Fault{Path: "/users/@me/channels", RetryAfter: time.Hour, Times: 1})
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "a try", func() bool { return limited.Hits() > 0 })
	r.restart()
	discordtest.Eventually(t, "the reminder", func() bool { return len(ada.DMs()) == 1 })
}
