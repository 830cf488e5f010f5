package bot

import (
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// postedOnce fails unless the channel holds exactly the posts with these markers, in order.
func (c *club) postedOnce(markers ...string) {
	c.t.Helper()
	c.await(markers[len(markers)-1])
	posts := c.channel.Posts()
	if len(posts) != len(markers) {
		c.t.Fatalf("%d posts, want %q", len(posts), markers)
	}
	for i, marker := range markers {
		contains(c.t, posts[i].Content+"\n", "Clonedrive · "+marker+"\n")
	}
}

func TestAFailingServerHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	var clubs []*club
	for range 50 {
		c := newClub(t, r.discord)
		c.setup()
		clubs = append(clubs, c)
	}
	for _, c := range clubs {
		c.post(1)
	}
	sick, well := clubs[:3], clubs[3:]
	sick[0].channel.Deny(ld.SendMessages)
	faults := []*ld.Injection{
		r.discord.Inject(ld.Fault{Channel: sick[1].channel.ID, Path: "/messages", RetryAfter: time.Second}),
		r.discord.Inject(ld.Fault{Channel: sick[2].channel.ID, Path: "/messages", Status: 500}),
	}
	r.pass(day)
	for _, c := range well {
		c.postedOnce("day 1", "recap of day 1", "day 2")
	}
	for _, c := range sick {
		c.postedOnce("day 1")
	}
	sick[0].admin.slash("drive-admin status").says("missing **Send Messages**")
	sick[0].channel.Restore()
	for _, fault := range faults {
		fault.Clear()
	}
	for _, c := range sick {
		c.postedOnce("day 1", "recap of day 1", "day 2")
	}
	if n := r.discord.Stats().RateLimited; n > 0 {
		t.Errorf("%d requests broke a rate limit", n)
	}
}

func TestALostReplyGivesOnePost(t *testing.T) {
	for name, fault := range map[string]ld.Fault{
		"cut":      {Lose: true},
		"502":      {Lose: true, Status: 502, Body: "<html>Bad gateway</html>"},
		"not sent": {Status: 400, Body: "<html>A proxy objects</html>"},
	} {
		t.Run(name, func(t *testing.T) {
			r, c := playing(t, 2)
			fault.Method, fault.Path, fault.Times = "POST", "/messages", 2
			injected := r.discord.Inject(fault)
			r.pass(day)
			c.post(2)
			c.postedOnce("day 1", "recap of day 1", "day 2")
			contains(t, c.post(2).Content, "Fork 2")
			if injected.Hits() != 2 {
				t.Errorf("the fault hit %d times, want 2", injected.Hits())
			}
		})
	}
}

func TestARefusedPostGoesOutPlain(t *testing.T) {
	r, c := playing(t, 2)
	c.join("Forkbeard").solve(parMoves)
	const blockedByAutoMod = 200000
	r.discord.Inject(ld.Fault{Method: "POST", Path: "/messages", Status: 400, Code: blockedByAutoMod,
		Match: func(q ld.Request) bool { return strings.Contains(string(q.Body), "Fork") }})
	r.pass(day)
	contains(t, c.post(2).Content, "..^..S..^.")
	contains(t, c.recap(1).Content, "9 rounds", "1 winner")
}

func TestNoPuzzleIsUsedUpWhileEveryPostIsRefused(t *testing.T) {
	for name, fault := range map[string]ld.Fault{"403": {Status: 403, Code: 50013}, "400": {Status: 400, Code: 200000}} {
		t.Run(name, func(t *testing.T) {
			r, c := playing(t, 8)
			fault.Method, fault.Path = "POST", "/messages"
			refusing := r.discord.Inject(fault)
			r.pass(day)
			status := func() string { return c.admin.slash("drive-admin status").Text() }
			discordtest.Eventually(t, "the warning", func() bool { return strings.Contains(status(), "refused the bot's last post") })
			r.pass(3 * day)
			hits := refusing.Hits()
			discordtest.Eventually(t, "another try", func() bool { return refusing.Hits() > hits })
			contains(t, status(), "Day 2 has closed", "6 puzzles")
			refusing.Clear()
			c.postedOnce("day 1", "recap of day 1", "recap of day 2", "day 3")
		})
	}
}

func TestSetupWarnsOfARoleThatCannotBePinged(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	role := c.guild.AddRole("Puzzlers")
	role.SetMentionable(false)
	c.setup(ld.RoleArg("role", role)).says("cannot ping")
	c.admin.slash("drive-admin status").says("cannot ping").omits("every permission")
	c.channel.Allow(ld.MentionEveryone)
	c.admin.slash("drive-admin status").says("every permission")
}

func TestADeletedChannel(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve(parMoves)
	gone := c.channel
	c.channel = c.guild.AddChannel("new")
	gone.Delete()
	tries := r.discord.Inject(ld.Fault{Method: "POST", Channel: gone.ID, Path: "/messages"})
	r.pass(day)
	discordtest.Eventually(t, "a try", func() bool { return tries.Hits() > 0 })
	c.admin.slash("drive-admin status").says("channel has been deleted", "/drive-admin setup")
	r.pass(3 * day)
	ada.solve(parMoves).says("No day is open", "Streaks are safe")
	c.setup()
	c.post(3)
	ada.slash("stats").says("Streak **1**", "1 freeze")
	ada.slash("puzzle", ld.Int("number", 1)).says("Fork 1", "Your best is 9 rounds")
	if tries.Hits() > 2 {
		t.Errorf("%d tries at the deleted channel", tries.Hits())
	}
}

func TestSetupChecksAtOnce(t *testing.T) {
	c := newClub(t, newRig(t).discord)
	c.channel.Deny(ld.AttachFiles | ld.ReadMessageHistory)
	c.setup().says("Nothing was changed", "Attach Files", "Read Message History")
	c.channel.Restore()
	c.setup(ld.Text("time", "25:00")).says("`25:00` is not a time", "09:00")
	c.setup(ld.Text("timezone", "Atlantis")).says("Atlantis")
	c.admin.slash("drive-admin status").says("has not started")

	zones := c.admin.wait(c.admin.Autocomplete(c.channel, "drive-admin setup", "timezone", "pari")).Choices
	c.setup(ld.Text("time", "6:30pm"), ld.Text("timezone", zones[0].Value)).says("**18:30** (Europe/Paris)")
	c.setup().says("**18:30** (Europe/Paris)")
	c.postedOnce("day 1")
}

func TestAServerThatRemovedTheBotIsErasedAfter30Days(t *testing.T) {
	r, kept := playing(t, 1)
	erased := newClub(t, r.discord)
	erased.begin(forks(1))
	ada, bo := kept.join("Ada"), erased.join("Bo")
	ada.solve(parMoves)
	bo.solve(parMoves)
	r.stop()
	erased.guild.RemoveBot()
	kept.guild.SetOutage(true)
	r.start()
	r.pass(31 * day)
	discordtest.Eventually(t, "the erasure", func() bool { return strings.Contains(r.log.String(), "erased") })
	kept.guild.SetOutage(false)
	erased.guild.AddBot()
	ada.slash("stats").says("100 points")
	bo.slash("stats").says("has not won")
}
