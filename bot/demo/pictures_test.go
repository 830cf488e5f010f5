package demo

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/engine"
	"clonedrive/engine/sabotage"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/puzzles/ideas"
)

// These tests take screenshots, for people to look at. They run only if
// CLONEDRIVE_PICTURES names a folder to put them in.

type camera struct {
	*browser
	dir string
}

func photograph(t *testing.T) (camera, *running) {
	dir := os.Getenv("CLONEDRIVE_PICTURES")
	if dir == "" {
		t.Skip("set CLONEDRIVE_PICTURES to a folder for the screenshots")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	b, d := visit(t)
	return camera{b, dir}, d
}

func (c camera) picturesLoad() {
	c.t.Helper()
	c.until(`() => [...document.images].every((image) => image.complete) && !document.querySelector("[aria-busy=true]")`)
}

func (c camera) save(name string) {
	c.t.Helper()
	c.picturesLoad()
	eval[bool](c.browser, `() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	if eval[bool](c.browser, `() => [document.documentElement, document.querySelector("#scroller")].some((n) => n && n.scrollWidth > n.clientWidth)`) {
		c.t.Errorf("%s is wider than its window", name)
	}
	picture, err := chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(c.dir, name+".png"), picture, 0o644)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

// both saves the page on a phone and on a desktop.
func (c camera) both(name string) {
	c.t.Helper()
	c.resize(390, 844)
	c.save(name + "-390")
	c.resize(1280, 800)
	c.save(name + "-1280")
}

// pieceDay opens day 5, which is past a server's first days, with a generated drive.
func pieceDay(t *testing.T, d *running, pieces generate.Pieces, level puzzles.Level) puzzles.Puzzle {
	p, err := generate.Puzzle(generate.Wish{Level: level, Seed: 1, Pieces: pieces, Crossing: true}, t.Context().Err)
	if err != nil {
		t.Fatal(err)
	}
	for range 3 {
		d.turnDay()
	}
	d.load(string(puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML()))
	d.turnDay()
	return p
}

func TestPicturesOfTheTop(t *testing.T) {
	c, d := photograph(t)
	p := pieceDay(t, d, generate.Walls|generate.Portal|generate.Coins, 7)
	study := ideas.NewStudy(p.Drive)
	near, _ := study.Others()
	slow := func(i int) string { return near[i].Run(p.Drive).Moves().String() }
	c.resize(390, 844)
	c.sees("Day 5")
	c.save("1-post")
	c.command("/puzzle")
	c.sees("leader")
	c.save("2-board")
	c.press(".button", "Left")
	c.sees("blocked at")
	c.save("3-midway")
	c.command("/solve " + slow(0))
	c.sees("streak 1")
	c.press(".button", "Nudge")
	c.sees("first loses time")
	c.save("4-nudge")
	c.command("/solve " + p.Solution.String())
	c.sees("You came back")
	c.save("5-par")
	c.command("/sabotage")
	c.sees("as slow as you can")
	c.save("6-sabotage")
	best := sabotage.Try{}
	for _, cell := range p.Drive.Elevators {
		if try := sabotage.Score(p.Drive, p.Par, sabotage.Cells{cell, {Floor: 3}}); try.Gain > best.Gain && sabotage.Check(p.Drive, try.Cells[1]) == nil {
			best = try
		}
	}
	c.command("/sabotage " + best.Cells.String())
	c.sees("Your best yet")
	c.save("7-gain")
	c.press(".button", "Share")
	c.sees("won day 5")
	c.command("/leaderboard sabotage")
	c.sees("Sabotage of the week")
	c.save("8-share")
	d.slash(d.cast[1], "streak 1", "solve", localdiscord.Text("moves", slow(1)))
	d.slash(d.cast[2], "streak 1", "solve", localdiscord.Text("moves", slow(1)))
	d.turnDay()
	c.sees("Day 6")
	c.picturesLoad()
	eval[bool](c.browser, `() => ([...document.querySelectorAll("article")].at(-2).scrollIntoView(), true)`)
	c.save("9-recap")
	c.press(".button", "Details")
	c.press(".button", "How everyone played")
	c.sees("Most first lost time")
	eval[bool](c.browser, `() => (document.querySelector("article:last-child").scrollIntoView(), true)`)
	c.save("10-crowd")
}

func TestPictureForReadme(t *testing.T) {
	c, d := photograph(t)
	p := pieceDay(t, d, generate.Portal|generate.Coins, 4)
	d.slash(d.cast[1], "streak 1", "solve", localdiscord.Text("moves", p.Solution.String()))
	c.sees("Day 5", "in the lead")
	c.picturesLoad()
	// The window is as tall as the post needs.
	c.resize(1280, eval[int64](c.browser, `() => innerHeight - document.querySelector("#scroller").clientHeight + document.querySelector("article:last-child").offsetHeight + 12`))
	c.save("demo")
}

func TestPicturesOfPlay(t *testing.T) {
	c, d := photograph(t)
	c.both("post")
	c.press(".button", "Play")
	c.sees("leader")
	c.both("board")
	c.press(".select", "")
	c.save("menu-1280")
	c.keys(kb.Escape + "/")
	c.both("commands")
	c.keys("help\r")
	c.sees("/help")
	c.both("help")
	d.load(twoDrives)
	d.turnDay()
	c.command("/solve B 0:5")
	c.sees("streak 1")
	c.both("win")
	c.command("/stats")
	c.sees("/stats")
	c.both("stats")
	c.press(".place", "sandbox")
	c.has(".empty", "No messages")
	c.command("/sandbox propose")
	c.press(".button", "Type it")
	c.has("dialog", "Propose")
	c.keys("Stairs\t..X.......\r.......^..\r..^..S..^.\t9")
	c.both("form")
	c.keys("\r")
	c.sees("Proposed!")
	c.both("sandbox")
	c.press(".place", "Upload a set")
	c.has(".chosen", "load")
	c.both("upload")
	c.keys(kb.Escape)
	c.command("/drive-admin status")
	c.sees("Latest changes")
	c.keys("/drive-admin setup \t\tpar")
	c.has("#suggestions", "Paris")
	c.both("setup")
}

func TestPicturesOfRecaps(t *testing.T) {
	names := []string{"Noor", "quietfox", "Mateo", "Ирина", "Priya_S", "xX_clone_Xx", "Sam", "Olúwadámilọ́lá the Unhurried", "ليلى", "Jo 🚀", "Tomasz"}
	for _, players := range []int{1, 8, 500} {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			c, d := photograph(t)
			d.load("[[puzzle]]\ntitle = \"Short way back\"\nclones = 8\nrounds = 40\nmap = \".X..S........\"")
			d.turnDay()
			for i := range players {
				name := names[i%len(names)]
				if i >= len(names) {
					name += fmt.Sprint(" ", i)
				}
				late := []int{0, 1, 0, 2, 1, 4, 0, 1, 3, 2, 7, 1, 5}[i%13] // steps walked before turning round
				d.slash(d.guild.AddMember(name), "streak 1", "solve", localdiscord.Text("moves", fmt.Sprint("B 0:", 5+late)))
			}
			c.press("#next-day", "")
			c.sees("Day 3")
			c.press("article", "Recap of day 2") // to bring it into view
			c.both(fmt.Sprint("recap-of-", players))
			c.command("/leaderboard period: all")
			c.sees("/leaderboard")
			c.both(fmt.Sprint("standings-of-", players))
		})
	}
}

func TestPicturesOfAnEvent(t *testing.T) {
	c, d := photograph(t)
	c.resize(390, 844)
	d.load("name = 'Frost week'\ndescription = 'The drive has frozen over. Two days to thaw it.'\nstart = " + d.clock.now().UTC().AddDate(0, 0, 1).Format(time.DateOnly) + "\n" +
		strings.Replace(twoDrives, "clones", "note = 'The lifts creak.'\nclones", 1))
	c.playAs("Admin")
	c.command("/drive-admin setup channel: daily-drive champion: Champion thread: true")
	c.sees("champions get", "Frost week")
	c.save("event-1-setup")
	d.turnDay()
	c.sees("1 of 2")
	c.save("event-2-post")
	d.slash(d.cast[1], "streak 1", "solve", localdiscord.Text("moves", "B 0:5"))
	c.playAs("Ada")
	c.command("/solve B 0:5")
	c.press(".button", "Talk at par")
	c.sees("You are in")
	c.save("event-3-par")
	for range 8 {
		d.turnDay()
	}
	c.has(".person", "Champion")
	c.playAs("Admin")
	c.command("/drive-admin unrank player: Ben")
	c.sees("outside all standings")
	c.command("/drive-admin excuse player: Ada from: 3 to: 9")
	c.command("/drive-admin void day: 2")
	c.sees("Day 2 is void")
	c.save("event-4-corrections")
	c.command("/drive-admin log")
	c.sees("Changes")
	c.save("event-5-log")
}

func TestPicturesOfContests(t *testing.T) {
	c, d := photograph(t)
	c.resize(390, 844)
	// A player can read the drive, but not its par, in their own data.
	par := func(as *localdiscord.Member) string {
		file, _ := discordtest.Reply(t, as.Slash(d.sandbox, "mydata export")).Attachment("mydata.json")
		var data struct {
			Drives []struct{ Puzzle struct{ Drive engine.Drive } } `json:"rated_drives"`
		}
		if err := json.Unmarshal(file.Data, &data); err != nil {
			t.Fatal(err)
		}
		return solver.Solve(data.Drives[len(data.Drives)-1].Puzzle.Drive).Moves.String()
	}
	for i := range 6 {
		c.command("/ladder")
		c.has("article:last-child", "Your rating:")
		c.save("contest-1-board")
		if i%3 == 1 {
			c.press("article:last-child .button", "More")
			c.press("article:last-child .button", "Give up")
			c.has("article:last-child", "Give up?")
			c.press("article:last-child .button", "Give up")
		} else {
			c.press("article:last-child .button", "More")
			c.press("article:last-child .button", "Type moves")
			c.has("dialog", "Type your moves")
			c.keys(par(d.cast[0]))
			c.press("dialog button", "Submit")
			c.press("article:last-child .button", "Submit")
		}
		c.has("article:last-child", "Rating")
	}
	c.save("contest-2-rated")
	c.command("/stats")
	c.sees("rated drives")
	c.save("contest-3-stats")
	c.command("/duel player: Ben")
	c.sees("challenges")
	c.save("contest-4-card")
	for _, name := range []string{"Ada", "Ben"} {
		c.playAs(name)
		c.press(".button", "Play")
		c.press("article:last-child .button", "More")
		c.press("article:last-child .button", "Give up")
		c.has("article:last-child", "Give up?")
		c.press("article:last-child .button", "Give up")
		c.has("article:last-child", "gave up")
	}
	c.playAs("Cleo")
	c.sees("The drive beat both")
	c.command("/leaderboard rating")
	c.sees("Ratings on the ladder")
	c.save("contest-5-result")
}
