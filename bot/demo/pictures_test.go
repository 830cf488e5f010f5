package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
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
	if eval[bool](c.browser, `() => [document.documentElement, document.querySelector("#scroller")].some((n) => n.scrollWidth > n.clientWidth)`) {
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

func TestPictureForReadme(t *testing.T) {
	c, d := photograph(t)
	p := generate.Puzzle(2, 1)
	d.load(string(puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML()))
	d.turnDay()
	d.slash(d.cast[1], "streak 1", "solve", localdiscord.Text("moves", p.Solution.String()))
	c.sees("Day 2", "in the lead")
	c.picturesLoad()
	// The window is as tall as the post needs.
	c.resize(1280, eval[int64](c.browser, `() => innerHeight - document.querySelector("#scroller").clientHeight + document.querySelector("article:last-child").offsetHeight + 12`))
	c.save("demo")
}

func TestPicturesOfPlay(t *testing.T) {
	c, d := photograph(t)
	c.both("post")
	c.press(".button", "Play")
	c.sees("The leader")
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
