package bot

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/discord"
	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestTheRecap(t *testing.T) {
	r, c := playing(t, 3)
	for _, name := range []string{"Ada", "Bo"} {
		c.join(name).solve(parMoves)
	}
	c.join("Cy").solve(slowMoves)
	r.pass(day)
	recap := c.recap(1)
	contains(t, recap.Content, "Par was **9 rounds**", "👑 Ada and Bo share the crown, with **100 points**\n**70 points** · Cy", "Server streak: **1 day**")
	contains(t, c.details(), "par │██ 2\n1-2 │0\n3-4 │0\n5-6 │█ 1", "||🛑\u00a00:5||")
	if len(recap.Attachments) != 1 || !strings.HasPrefix(recap.Attachments[0].Filename, "SPOILER_") && !recap.Attachments[0].Spoiler {
		t.Errorf("want a GIF behind a spoiler, got %d files", len(recap.Attachments))
	}
	c.post(2)
	r.restart()
	r.pass(day)
	if quiet := c.recap(2); strings.Contains(quiet.Content, "\n") || len(quiet.Attachments)+len(quiet.Components) > 0 {
		t.Errorf("want one line when nobody played, got:\n%s", quiet.Content)
	}
	c.postedOnce("day 1", "recap of day 1", "day 2", "recap of day 2", "day 3")
}

func TestAWeekHasAMilestoneAndAChampion(t *testing.T) {
	r, c := playing(t, 8)
	ada, bo := c.join("Ada"), c.join("Bo")
	for n := 1; n <= 7; n++ {
		ada.solve(parMoves)
		if n > 1 {
			bo.solve([]string{parMoves, slowMoves}[min(n%3, 1)])
		}
		r.pass(day)
		c.post(n + 1)
	}
	lacks(t, c.recap(6).Content, "Champion", "🎉")
	contains(t, c.recap(7).Content, "Champion of the week of 7 January 2030: Ada, with 500 points", "A streak of **7 days**: Ada\n")

	stats := bo.slash("stats", ld.UserArg("player", ada.Member)).
		says("Ada", "Streak **7**", "2 freezes", "**700 points**", "average 100", "7 days won", "7 perfect scores", "7 crowns")
	if _, err := png.Decode(bytes.NewReader(stats.file("record.png"))); err != nil {
		t.Error(err)
	}
	versus := bo.slash("versus", ld.UserArg("player", ada.Member)).says("0 wins · 4 losses · 2 ties", "day 7     70 < 100\nday 6    100 = 100")
	if versus.Private() {
		t.Error("the channel cannot see /versus")
	}
	for period, want := range map[string]string{"week": "Nobody", "month": "Ada · **700 points**", "all": "Bo · **480 points**", "streak": "`#2` Bo · **6 days**"} {
		bo.slash("leaderboard", ld.Text("period", period)).says(want)
	}
}

func TestTiesShareARankAcrossPages(t *testing.T) {
	_, c := playing(t, 1)
	for i := range 11 {
		c.join(fmt.Sprint("Ace", i)).solve(parMoves)
	}
	last, guest := c.join("Last"), c.join("Guest")
	last.solve(slowMoves)
	first := last.slash("leaderboard").says("`#1` Ace0 ", "`#1` Ace9 ", "⋯\n`#12` Last", "Page 1 of 2").omits("Ace10")
	if first.Private() || first.offers("Previous") {
		t.Errorf("private: %t; offers a page before the first: %t", first.Private(), first.offers("Previous"))
	}
	own := guest.tap(first.Message, "Next").says("`#1` Ace10 · **100 points**\n`#12` Last", "Guest is not here yet")
	if shown, _ := c.discord.Message(first.ID); !own.Private() || shown.Edits > 0 {
		t.Error("a guest turned the page for everyone")
	}
	own.tap("Previous").says("Page 1 of 2")
	if second := first.tap("Next").says("Page 2 of 2"); second.ID != first.ID {
		t.Error("the caller's page is a new message")
	}
}

func TestNamesStayText(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	c.channel.Allow(ld.MentionEveryone)
	role := c.guild.AddRole("Puzzlers")
	mention := fmt.Sprintf("<@&%s>", role.ID)
	c.begin(fork("@everyone "+mention, 8), ld.RoleArg("role", role))
	names := []string{"_a_b_", "```", "||a||", "[a](https://b.c)", "\u202eevil\u200f שלום", strings.Repeat("😀", 32), "@everyone", mention}
	var last player
	for _, name := range names {
		last = c.join(name)
		last.solve(parMoves).tap("Share")
		last.solve("@everyone " + mention).says("cost you nothing")
	}
	rows := strings.Split(last.slash("leaderboard").Text(), "\n")[1:]
	for i, name := range names {
		if want := "`#1` " + discord.Escape(name) + " · **100 points**"; rows[i] != want {
			t.Errorf("row %d is %q, want %q", i, rows[i], want)
		}
	}
	r.pass(day)
	lacks(t, c.recap(1).Content, "```", "||")
	if details := c.details(); strings.Count(details, "```") != 2 || strings.Count(details, "||") != 2 {
		t.Errorf("a name broke the recap:\n%s", details)
	}
	contains(t, c.marked("day 1")[0].Content, discord.Escape("@everyone "+mention))
	for _, m := range last.View(c.channel) {
		if daily := strings.Contains(m.Content, "Clonedrive · day"); m.Pinged.Everyone || !daily && !m.Pinged.IsZero() {
			t.Errorf("this pinged %+v:\n%s", m.Pinged, m.Content)
		}
	}
}

func TestRowsStayReadableAndApart(t *testing.T) {
	_, c := playing(t, 1)
	leader, sam, twin := c.join("Old name"), c.join("Sam"), c.join("Sam")
	leader.solve(parMoves)
	leader.Rename("Leader")
	leader.slash("help")
	leader.Remove()
	sam.solve(slowMoves)
	twin.solve(slowMoves)
	rows := strings.Split(sam.slash("leaderboard").says("`#1` Leader").Text(), "\n")
	if rows[2] == rows[3] || !strings.Contains(rows[3], "Sam") {
		t.Errorf("the namesakes are not apart: %q", rows)
	}
}

func TestReminders(t *testing.T) {
	r, c := playing(t, 2)
	ada, winner, shy, quitter := c.join("Ada"), c.join("Winner"), c.join("Shy"), c.join("Quitter")
	for _, p := range []player{winner, shy, ada} {
		p.slash("remind", ld.Int("hours", 3)).says("3 hours", fmt.Sprintf("<t:%d:f>", monday.Add(21*time.Hour).Unix()))
	}
	quitter.slash("remind", ld.Int("hours", 3)).tap("Turn it off").says("is off")
	winner.solve(parMoves)
	shy.CloseDMs()
	r.pass(21 * time.Hour)
	discordtest.Eventually(t, "the reminder", func() bool { return len(ada.DMs()) > 0 })
	contains(t, ada.DMs()[0].Content, "Day 1", fmt.Sprintf("<#%s>", c.channel.ID))
	discordtest.Eventually(t, "the notice", func() bool { return strings.Contains(shy.slash("help").Text(), "reminder was switched off") })
	shy.slash("help").omits("reminder was")
	shy.OpenDMs()

	r.restart()
	r.pass(3 * time.Hour)
	c.post(2)
	r.pass(21 * time.Hour)
	discordtest.Eventually(t, "the next reminders", func() bool { return len(ada.DMs()) > 1 && len(winner.DMs()) > 0 })
	r.stop()
	for p, want := range map[player]int{ada: 2, winner: 1, shy: 0, quitter: 0} {
		if got := len(p.DMs()); got != want {
			t.Errorf("%s got %d reminders, want %d", p.Name(), got, want)
		}
	}
	contains(t, ada.DMs()[1].Content, "Day 2")
}

func TestARateLimitOnlyDelaysReminders(t *testing.T) {
	r, c := playing(t, 1)
	var players []player
	for range 12 {
		players = append(players, c.join("Player"))
		players[len(players)-1].slash("remind")
	}
	r.discord.Inject(ld.Fault{Method: "POST", Path: "/users/@me/channels", Times: 3, RetryAfter: 200 * time.Millisecond})
	r.pass(22 * time.Hour)
	for _, p := range players {
		discordtest.Eventually(t, "a reminder", func() bool { return len(p.DMs()) == 1 })
	}
}

func TestMyData(t *testing.T) {
	r, c := playing(t, 2)
	ada, bo := c.join("Ada"), c.join("Bo")
	ada.slash("mydata export").says("holds nothing")
	ada.solve(parMoves)
	bo.solve(slowMoves)
	data := string(ada.slash("mydata export").file("mydata.json"))
	contains(t, data, `"name": "Ada"`, `"moves": "B 0:5"`, `"date": "2030-01-07"`, `"id": "`+ada.ID.String()+`"`)
	lacks(t, data, "Bo", bo.ID.String())

	ada.slash("mydata delete").tap("Cancel").says("Nothing was changed")
	bo.slash("leaderboard").says("`#1` Ada")
	ada.slash("mydata delete").tap("Delete my data").says("deleted", "unscored")
	bo.slash("leaderboard", ld.Text("period", "all")).says("`#1` Bo").omits("Ada")
	ada.solve(parMoves).says("unscored").omits("points")
	r.pass(day)
	lacks(t, c.recap(1).Content, "Ada")
	ada.slash("mydata export").says("holds nothing")
	ada.solve(parMoves).says("100 points", "streak 1")
}

func TestNamesThatLookBlankOrAlikeStayApart(t *testing.T) {
	_, c := playing(t, 1)
	names := []string{"Ada", "Ada\u200b", "A\u00adda\ufe0f", "\u0410da", "Ada 👀", "\u3164", "\u2800\u2800", "\u200d \u0301", "a player"}
	for _, name := range names {
		c.join(name).solve(parMoves)
	}
	if text := c.admin.slash("leaderboard").Text(); strings.Count(text, "(…") != len(names) || strings.Count(text, "a player (…") != 4 {
		t.Errorf("the rows are\n%s", text)
	}
}

func TestAFriendsStatsHideTodaysRounds(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve(slowMoves)
	contains(t, ada.slash("stats").Attachments[0].Description, "6 over")
	lacks(t, c.admin.slash("stats", ld.UserArg("player", ada.Member)).Attachments[0].Description, "over")
}

func TestDeleteMyDataExpires(t *testing.T) {
	r, c := playing(t, 1)
	ada := c.join("Ada")
	ada.solve(parMoves)
	question := ada.slash("mydata delete").says("If you have won today").omits("played today")
	r.pass(time.Hour)
	question = question.tap("Delete my data").says("expired")
	ada.slash("stats").says("100 points")
	question.tap("Delete my data").says("is deleted")
}

func TestMyDataHasItsZerosAndExplainsEveryKey(t *testing.T) {
	_, c, sandbox := withSandbox(t)
	ada, cy := c.join("Ada"), c.join("Cy")
	members := []player{c.admin, ada, cy}
	c.load("name = 'Sample'\n" + fork("One", 20) + fork("Two", 21)).says("Queued")
	c.load("name = 'Sample'\n" + fork("One", 20) + fork("Two", 22)).says("corrects")
	cy.slash("sandbox propose").fill(tower("Tower", 6)).says("Proposed")
	ada.tap(cardSays(t, sandbox, "Tower"), "Playtest")
	ada.solve(parMoves)
	ada.slash("remind")
	cy.slash("puzzle").tap(hintLabel).tap("Buy hint")
	// A board with more decisions than a button can hold is stored.
	board := cy.slash("practice")
	more, _ := board.Control("More")
	fields := strings.Split(more.CustomID, ":")
	fields[3] = strings.Repeat("AAAA", 12)
	cy.tapID(board.Message, strings.Join(fields, ":"))
	var all string
	for _, p := range members {
		all += string(p.slash("mydata export").file("mydata.json"))
	}
	ada.slash("mydata delete").tap("Delete my data")
	all += string(ada.slash("mydata export").file("mydata.json"))
	contains(t, all, `"hints": 0`, `"crown": false`, `"crowns": 0`, `"date": "2030-`, fmt.Sprintf(`"player": "%v"`, ada.ID))
	for key, meaning := range map[string]string{"results": "Each day", "attempts": "What your", "reminder": "Your reminder", "practice_drives": "The latest",
		"boards": "Your latest", "seen_ahead": "The drives", "proposals": "The puzzles", "playtests_and_votes": "The proposals", "queued_sets": "The sets",
		"set_offered_as_a_correction": "The set", "admin_changes": "Your latest", "hash_kept_until_the_close": "You deleted", "hashes_of_drives_seen_ahead": "How many"} {
		contains(t, all, fmt.Sprintf("%q: \"%s", key, meaning))
	}
}
