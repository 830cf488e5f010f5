package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/storage"
)

// inTwoServers has Ada win in the group DM, and bring that to two servers. It returns her in each.
func (c circle) inTwoServers() (here, there player) {
	c.t.Helper()
	c.ada.solve(parOf(11))
	enter := func() player {
		server := newClub(c.t, c.discord)
		server.setup()
		server.post(1)
		ada := c.ada.in(server.channel)
		ada.club = server
		ada.slash("puzzle").says("100 points")
		return ada
	}
	return enter(), enter()
}

func TestMyDataHasTheOwnRecordInEveryPlace(t *testing.T) {
	c := newCircle(t)
	here, _ := c.inTwoServers()
	c.ada.slash("practice")
	for _, p := range []player{c.ada, c.ada.in(c.ada.DMChannel()), here} {
		var data struct {
			Results  []any
			Own      map[string]any    `json:"own_record"`
			Glossary map[string]string `json:"what_the_keys_mean"`
		}
		file := p.slash("mydata export").file("mydata.json")
		hostMust(t, json.Unmarshal(file, &data))
		contains(t, string(file), `"chat": "`+c.group.ID.String(), `"`+here.Guild.ID.String()+`"`, parOf(11))
		for _, section := range []string{"personal_results", "career", "tables", "practice_drives", "last_played"} {
			if data.Own[section] == nil || data.Glossary[section] == "" {
				t.Errorf("the own record lacks %s, or its meaning", section)
			}
		}
		if inServer := p.club.channel == here.club.channel; (data.Results != nil) != inServer {
			t.Errorf("in a server: %v; got the server's results %v", inServer, data.Results)
		}
	}
}

func TestSomeoneWithoutCommandsTakesAndDeletesTheirData(t *testing.T) {
	c := newCircle(t)
	table := c.ada.solve(parOf(11)).tap("Share").Message
	page := c.follow(c.cleo.tap(table, "Play"))
	page.ask("plan", "arg", parOf(11)).ask("submit").says("100 points")
	menu := c.cleo.tap(table, "Play").tap("My data")
	contains(t, string(menu.tap("Get a copy").file("mydata.json")), "Cleo", "logins", "plans")
	menu.tap("Delete my data").says("Delete your own record?").tap("Delete my data").says("Your own record is deleted", "stays unscored").omits("server")
	page.ask("submit").says("signed out")
	c.ada.slash("leaderboard").says("Ada").omits("Cleo")
	lacks(t, bytesOf(t, c.backUp()), "Cleo", c.cleo.ID.String())
}

func TestADeletionInAServerTakesTheOwnRecordAndOneEverywhereTakesAll(t *testing.T) {
	c := newCircle(t)
	here, there := c.inTwoServers()
	here.deleteData().says("this server", "own record")
	c.ben.slash("leaderboard").omits("Ada")
	c.ada.solve(parOf(11)).omits("100 points")
	there.club.admin.slash("leaderboard").says("Ada", "100 points")

	c.ada.slash("mydata delete").tap("Delete everywhere").says("deleted everywhere")
	there.club.admin.slash("leaderboard").omits("Ada")
	there.club.admin.slash("drive-admin log").omits("deleted")
	lacks(t, bytesOf(t, c.backUp()), "Ada", c.ada.ID.String())
}

func TestSigningOutInAServerAndARestoreEndAChatsLogin(t *testing.T) {
	c := newCircle(t)
	here, _ := c.inTwoServers()
	page := c.follow(c.ada.slash("puzzle"))
	here.slash("mydata export").tap("Sign out of the web board")
	page.ask("submit").says("signed out")

	page = c.follow(c.ada.slash("puzzle"))
	backup := c.backUp()
	page.ask("submit").omits("signed out")
	c.restore(backup, 0)
	c.start()
	page.ask("submit").says("signed out")
}

func TestAnOwnRecordStaysDeletedAfterARestore(t *testing.T) {
	c := newCircle(t)
	here, _ := c.inTwoServers()
	before := c.backUp()
	c.ben.solve(parOf(11)) // The backup has never heard of him.
	c.ada.deleteData()
	c.ben.deleteData()

	contains(t, c.restore(before, 0), "own records since the backup, and stay deleted: 1")
	lacks(t, hostExport(t, c.database), `"personal"`)
	c.start()
	c.ben.solve(parOf(11)).omits("100 points")
	c.ada.solve(parOf(11)).omits("100 points")

	c.cleo.installs().solve(parOf(11)).says("100 points")
	lacks(t, c.restore(before, storage.GuildID(here.Guild.ID)), "own record")
	contains(t, hostExport(t, c.database), `{"type":"personal","player":"`+c.cleo.ID.String())

	c.database += ".lost"
	hostMust(t, os.WriteFile(c.database, []byte("past reading"), 0o600))
	contains(t, c.restore(before, 0), "cannot tell which players have deleted their own records")
}

func TestTheHostExportsAndForgetsOwnRecords(t *testing.T) {
	c := newCircle(t)
	here, there := c.inTwoServers()
	c.stop()
	contains(t, hostExport(t, c.database), `{"type":"tally","number":11,"players":1,"at_par_first":1}`,
		fmt.Sprintf(`{"type":"personal","player":"%v","number":11,"first":%d,"best":%[2]d,"hints":0,"points":100,"gain":0}`, c.ada.ID, numbered(11).Par))

	forget := func(guild storage.GuildID, want ...storage.GuildID) {
		t.Helper()
		if held, err := Forget(t.Context(), c.database, guild, storage.PlayerID(c.ada.ID)); err != nil || !slices.Equal(held, want) {
			t.Fatalf("her data was held in %v (%v); want %v", held, err, want)
		}
	}
	forget(storage.GuildID(here.Guild.ID), storage.GuildID(here.Guild.ID))
	forget(0, storage.PersonalScope, storage.GuildID(there.Guild.ID))
	forget(0)
	lacks(t, bytesOf(t, c.database), c.ada.ID.String())
	contains(t, hostSay(CheckDatabase(t.Context(), c.database)...), "ok totals")
}

func TestTheRunningBotErasesAnIdleRecord(t *testing.T) {
	c := newCircle(t)
	c.ada.solve(parOf(11))
	c.pass(401 * day)
	discordtest.Eventually(t, "the record to go", func() bool { return strings.Contains(c.ada.slash("mydata export").Text(), "holds nothing") })
}

func TestTheRunningBotDropsAChatsLinkWithinADayOfItsEnd(t *testing.T) {
	c := newCircle(t)
	c.ada.slash("puzzle")
	const section = `"` + storage.LoginsSection + `"`
	export := func() string { return string(c.ada.slash("mydata export").file("mydata.json")) }
	contains(t, export(), section)
	c.pass(day)
	discordtest.Eventually(t, "the link to go", func() bool { return !strings.Contains(export(), section) })
}

func TestTheRecapSaysWhoFoundParFirst(t *testing.T) {
	c := newCircle(t)
	server := newClub(t, c.discord)
	server.setup()
	server.post(1)
	slow, _ := slowWinOf(t, 11)
	for i := range 20 {
		server.join("Player").solve([]string{parOf(11), slow, slow, slow}[i%4])
	}
	c.pass(day)
	contains(t, server.recap(1).Content, "Of 20 winners everywhere so far, 25% found par with their first win")
}

func TestPlayBringsAWinBackToARestoredServer(t *testing.T) {
	c := newCircle(t)
	server := newClub(t, c.discord)
	server.setup()
	post, ada := server.post(1), c.ada.in(server.channel)
	ada.tap(post, "Play")
	before := c.backUp()
	ada.solve(parOf(11))
	c.restore(before, storage.GuildID(ada.Guild.ID))
	c.start()
	server.admin.slash("leaderboard").omits("Ada")
	ada.tap(post, "Play").says("100 points")
	server.admin.slash("leaderboard").says("Ada", "100 points")
}

func TestAWinThatARestoreLosesCostsNoOwnStreak(t *testing.T) {
	c := newCircle(t)
	c.ada.solve(parOf(11))
	c.pass(secondThursday.Truncate(day).Add(47 * time.Hour).Sub(secondThursday)) // #12 has had its fair day.
	c.restart()
	before := c.backUp()
	c.ada.solve(parOf(12))
	c.restore(before, 0)
	c.pass(day)
	c.start()
	c.ada.slash("stats").says("Streak **1**", "1 freeze")
}

func TestMyDataStoresNothingOfAServerWithoutTheGame(t *testing.T) {
	c := newCircle(t)
	ada := c.ada.in(c.ada.Guild.AddChannel("general"))
	ada.solve(parOf(11))
	contains(t, string(ada.slash("mydata export").file("mydata.json")), "personal_results")
	ada.deleteData().says("own record")
	c.stop()
	db, err := storage.Open(c.database)
	hostMust(t, err)
	guilds, err := db.Guilds()
	hostMust(t, errors.Join(err, db.Close()))
	if len(guilds) > 0 {
		t.Errorf("the database has the servers %v", guilds)
	}
}
