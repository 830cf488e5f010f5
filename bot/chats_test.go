package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
)

func TestFriendsCompareScoresInAGroupDM(t *testing.T) {
	c := newCircle(t)
	slow, points := slowWinOf(t, 11)
	c.ben.slash("leaderboard").public().says("Clonedrive #11", "Nobody has won yet")
	c.ada.slash("puzzle").says("### Clonedrive #11").omits("Day ", "drive-admin")
	c.ada.solve(lostMoves)
	shared := c.ada.solve(parOf(11)).says("100 points", "streak 1").omits("rank").tap("Share").public()
	shared.says("Clonedrive #11", "**Ada** 💥🎯", "`#1` Ada · **100 points** · 🔥 1").omits("Ben", "This week", parOf(11))

	won := c.cleo.tap(shared.Message, "Play").types(slow).tap("Submit").says(points, "rank 2 of 2")
	won.tap("Share").public().says("`#1` Ada", "`#2` Cleo · **"+points)
	c.ben.in(c.ben.DMChannel()).solve(parOf(11)).says("100 points")
	c.ben.slash("leaderboard").says("Ada", "Cleo").omits("Ben")

	c.pass(day)
	c.restart()
	c.cleo.tap(shared.Message, "Play").says("#12").types(parOf(12)).tap("Submit").says("streak 2")
	c.ada.slash("leaderboard", ld.Text("period", "week")).says("#12\n`#1` Cleo · **100 points** · 🔥 2\n**This week**\n`#1` Cleo", "`#2` Ada · **100 points** · 🔥 1")
	c.ada.slash("leaderboard", ld.Int("ago", 1)).says("#11\n`#1` Ada")
}

func TestAPlayerWithoutCommandsLeavesATableAndTakesTheirData(t *testing.T) {
	c := newCircle(t)
	table := c.ada.solve(parOf(11)).tap("Share").Message
	c.cleo.tap(table, "Play").types(parOf(11)).tap("Submit")
	own := c.cleo.tap(table, "Play").tap("My data")
	own.tap("Leave the table").tap("Cancel")
	if c.ada.slash("leaderboard").says("Cleo").offers("Leave the table") {
		t.Error("a table offers everyone to leave it")
	}
	own.tap("Leave the table").tap("Leave the table").says("off this chat's table")
	c.ada.slash("leaderboard").says("Ada").omits("Cleo")

	menu := c.cleo.tap(table, "Play").says("100 points", "streak show on this chat's table", "To leave it").omits("elsewhere").tap("My data")
	c.ada.slash("leaderboard").says("Cleo")
	menu.tap("Delete my data").says("Delete")
}

func TestAResultComesAlongToEachPlaceWhereItsPlayerActs(t *testing.T) {
	c := newCircle(t)
	server := newClub(t, c.discord)
	server.setup()
	post := server.post(1)
	slow, points := slowWinOf(t, 11)
	c.ada.solve(slow).says(points).omits("🧳")
	server.admin.slash("leaderboard").omits("Ada")
	inServer := c.ada.in(server.channel)
	inServer.tap(post, "Play").says("Day 1 · #11", "played this drive elsewhere", points).omits("table", "To leave")
	inServer.slash("puzzle").omits("elsewhere")
	server.admin.slash("leaderboard").says("Ada", points)
	c.ada.in(c.ada.DMChannel()).slash("solve", ld.Text("moves", slow), ld.Bool("preview", true)).says("on this chat's table")
	c.ada.in(c.discord.AddGroupDM("", c.ada.Member, c.ben.Member)).solve(parOf(11)).says("on this chat's table", "You beat your").omits("recap", "perfect")
	c.ben.slash("leaderboard").says("Ada").omits(points, "100 points")
}

func TestTheOtherCommandsWorkOutsideAServerOrSayWhyNot(t *testing.T) {
	c := newCircle(t)
	var offered []string
	for _, command := range c.ada.Commands(c.group) {
		offered = append(offered, command.Name)
	}
	if got := strings.Join(offered, " "); got != "puzzle solve practice help sabotage stats leaderboard mydata" {
		t.Errorf("a group DM is offered: %s", got)
	}
	c.ada.slash("help").says("With friends", "/practice").omits("/duel", "/remind", "drive-admin").tap("Warm-up").says("Warm-up 1").carryOn()
	c.ada.slash("practice").says("Practice").tap("Hint (free)")
	c.ada.slash("puzzle", ld.Int("number", 3)).says("#3 has closed").types(parOf(3)).tap("Submit").says("Practice changes no")
	c.ada.slash("puzzle", ld.Int("number", 12)).says("no such drive")
	if got := c.ada.wait(c.ada.Autocomplete(c.group, "puzzle", "number", "#1")).Choices; len(got) != 3 || got[0].Name != "#11" {
		t.Errorf("suggested %+v", got)
	}

	c.ada.slash("stats").says("has not won")
	c.ada.slash("sabotage").says("once you reach").tap("Play today's drive").says("#11")
	c.ada.solve(parOf(11)).tap("Sabotage").says("Sabotage · #11").tap("Text map").says("```")
	c.ada.slash("stats").says("Streak **1**", "100 points", "🟩").omits("crown", "⬛")
	c.ben.slash("stats", ld.UserArg("player", c.ada.Member)).says("only your own").omits("100")
	if !c.ada.slash("leaderboard", ld.Text("period", "month")).says("need a server").Private() {
		t.Error("a refusal is public")
	}
	c.ada.wait(c.ada.ForgeClick(c.ada.slash("help").ID, "ladder")).says("needs a server")
	c.ada.SetLocale("de")
	c.ada.slash("leaderboard").says("100 Punkte")
}

func TestAServerWithoutTheGameIsAChatUntilItIsSetUp(t *testing.T) {
	c := newCircle(t)
	general := c.ada.Guild.AddChannel("general")
	ada, cleo := c.ada.in(general), c.cleo.in(general)
	ada.slash("help").says("scope=bot", "/drive-admin setup")
	table := ada.solve(parOf(11)).tap("Share").public().says("`#1` Ada").Message
	board := cleo.tap(table, "Play").says("### Clonedrive #11")

	general.Guild.AddBot()
	server := &club{t: t, discord: c.discord, guild: general.Guild, channel: general}
	server.admin = player{general.Guild.AddAdmin("Admin"), server}
	server.admin.slash("puzzle").says("Clonedrive #11", "/drive-admin setup").omits("scope=bot")
	cleo.slash("puzzle").omits("drive-admin")
	server.setup()
	server.post(1)
	board.types(parOf(11)).tap("Submit").says("Clonedrive #11", "rank 1 of 2")
	cleo.tap(table, "Play").says("Day 1 · #11", "played this drive elsewhere")
	ada.slash("leaderboard").says("Standings of day 1", "Cleo").omits("`#1` Ada")

	general.Guild.RemoveBot()
	ada.slash("leaderboard").says("### Clonedrive #11", "Ada", "Cleo")
}

func TestAServerThatHushesAppsSaysWhyAShareIsPrivate(t *testing.T) {
	c := newCircle(t)
	c.ada.Guild.DenyExternalApps()
	ada := c.ada.in(c.ada.Guild.AddChannel("general"))
	ada.solve(parOf(11)).tap("Share").says("100 points", "Only you see this")
	ada.slash("leaderboard").says("100 points", "Only you see this")
}

func TestTheNextPlayOffersAReviewAndHelpOnALiveNumberWarnsFirst(t *testing.T) {
	c := newCircle(t)
	slow, _ := slowWinOf(t, 11)
	c.ada.solve(slow)
	c.ben.solve(lostMoves)
	c.pass(day)
	c.ada.slash("puzzle").says("#12").tap("Review #11").says("Yours", "Par")
	warning := c.ben.slash("puzzle").tap("Review #11").says("👀", "#11 can still be scored").omits(parOf(11))
	warning.tap("Go ahead").says("Yours, lost", "Par")
	c.ben.solve("#11 "+parOf(11)).says("👀", "no crown").tap("Share").says("Clonedrive #11", "Ben 👀")

	c.pass(4 * time.Hour)
	c.cleo.installs().slash("puzzle", ld.Int("number", 11)).says("#11 has closed", "still scores elsewhere")
}

func TestAWinStandsAgainstEveryoneFromTwentyPlayers(t *testing.T) {
	c := newCircle(t)
	server := newClub(t, c.discord)
	server.setup()
	server.post(1)
	slow, _ := slowWinOf(t, 11)
	for i := range 19 {
		server.join(fmt.Sprint("Player ", i)).solve(slow).omits("🌍")
	}
	c.ada.solve(parOf(11)).says("Of 20 winners everywhere, 5% found par", "Yours beat 100%")
	server.join("Late").solve(slow).says("Of 21 winners everywhere, 4%").omits("Yours beat")
}

func TestThePagePlaysForAChat(t *testing.T) {
	c := newCircle(t)
	slow, _ := slowWinOf(t, 11)
	table := c.ada.solve(slow).tap("Share").Message
	c.ben.solve(lostMoves)
	page := c.follow(c.cleo.tap(table, "Play")).says("Clonedrive #11")
	page.ask("plan", "arg", parOf(11)).ask("submit").says(`"Ada"`, `"Cleo"`, "100 points")
	contains(t, page.sheet.Share, "Clonedrive #11", "streak 1")
	c.ada.slash("leaderboard").says("`#1` Cleo")
	page.press("Sabotage").says("Sabotage · #11").press("← #11")
	page.ask("menu").omits("Ladder").press("Earlier").says("#10").omits("Day ")
	page.ask("ladder").says("needs a server")
	page.ask("submit").press("Another drive").says("Practice")

	other := c.discord.AddGroupDM("Others", c.ada.Member)
	page.ask("submit", "place", fmt.Sprint("c", other.ID)).says("signed out")

	c.pass(day)
	page = c.follow(c.ben.slash("puzzle")).press("Review #11").says("can still be scored").omits("Show par")
	page.press("Go ahead").says("Clonedrive #11", "Show par")
	page.ask("menu").press("Sign out").ask("menu").says("You are a visitor")
}
