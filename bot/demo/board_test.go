package demo

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/puzzles/daily"
)

// These tests play the web board, which the demo has on.

// touch puts a finger on the middle of an element, and lifts it.
func (b *browser) touch(selector string) {
	b.t.Helper()
	b.until(`(selector) => document.querySelector(selector)?.checkVisibility()`, selector)
	at := eval[[2]float64](b, `(selector) => { const r = document.querySelector(selector).getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; }`, selector)
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}})
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

func (b *browser) prefers(scheme, motion string) {
	b.t.Helper()
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion}}})
}

// passesAxe runs the copy of axe-core that CLONEDRIVE_AXE names, if it names one, in the light and the dark.
func (b *browser) passesAxe(screen string) {
	b.t.Helper()
	path := os.Getenv("CLONEDRIVE_AXE")
	if path == "" {
		return
	}
	axe, err := os.ReadFile(path)
	if err != nil {
		b.t.Fatal(err)
	}
	eval[bool](b, "() => { if (!window.axe) {"+string(axe)+"\n} return true; }")
	for _, scheme := range []string{"dark", "light"} {
		b.prefers(scheme, "reduce")
		for _, fault := range eval[[]string](b, `async () => (await axe.run({preload: false})).violations.map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary)`) {
			b.t.Errorf("%s, %s: %s", screen, scheme, fault)
		}
	}
}

func cell(at fmt.Stringer) string { return fmt.Sprintf(`[data-cell="%v"]`, at) }

// playSet makes a set's first puzzle today's, and opens it by a personal link.
func (b *browser) playSet(d *running, set string) {
	b.t.Helper()
	d.load(set)
	d.turnDay()
	link, _ := discordtest.Reply(b.t, d.cast[0].Slash(d.daily, "puzzle")).Control("Touch the board")
	b.do(chromedp.Navigate(link.URL))
	b.press("dialog button", "Play")
	b.has("h1", "Day 2")
}

func TestAMemberTouchesOutParOnAPhone(t *testing.T) {
	b, d := visit(t)
	b.press(".button", "Play")
	b.has("a.button", "Touch the board")
	link := eval[string](b, `() => document.querySelector("a.button").href`)
	b.do(chromedp.EmulateViewport(390, 664, chromedp.EmulateTouch, chromedp.EmulateMobile), chromedp.Navigate(link))
	b.has("dialog", "Ada")
	b.until(`(address) => location.href === address`, d.boardURL)
	b.press("dialog button", "Play")
	b.has("h1", "Day 1")
	b.until(`() => !document.querySelector("dialog").open`)

	numbered := eval[string](b, `() => document.querySelector("#title").innerText`)
	var n daily.Number
	if _, err := fmt.Sscanf(numbered, "Clonedrive #%d", &n); err != nil {
		t.Fatalf("the title is %q", numbered)
	}
	drive, shipped := daily.Shipped(n)
	if !shipped {
		t.Skip("today is past the calendar's end")
	}
	if fits := eval[bool](b, `() => { const c = document.querySelector("[data-cell]").getBoundingClientRect(), s = document.querySelector("#stage");
		return c.width >= 24 && c.height >= 24 && s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.clientHeight && document.querySelector("#submit").getBoundingClientRect().bottom <= 664; }`); !fits {
		t.Error("the drive and its controls do not fit the phone")
	}
	b.until(`() => document.querySelectorAll("[data-clone]").length > 1`)
	for i, move := range drive.Puzzle.Solution {
		b.touch(map[byte]string{'B': "#block", 'E': "#build"}[byte(move.Action)])
		b.touch(cell(move.At))
		b.until(`(n) => document.querySelectorAll('#marks [href="#s-B"], #marks [href="#s-E"]').length === n`, i+1)
	}
	b.until(`() => document.querySelector(".route.ghost").getTotalLength() > 0`)
	b.do(chromedp.Reload())
	b.has("#status.won", fmt.Sprint(drive.Puzzle.Par))
	b.touch("#submit")
	b.has("dialog", "That is par")
	b.has("dialog table", "Ada")
	b.passesAxe("a win")
}

func TestAVisitorPlaysByKeyboardAloneAndThroughALostConnection(t *testing.T) {
	b, d := visit(t)
	b.prefers("light", "reduce")
	b.do(chromedp.Navigate(d.boardURL))
	b.has("h1", "Clonedrive #")
	b.passesAxe("the board")
	words := strings.Fields(eval[string](b, `() => [...document.querySelectorAll("h1, #status, #advice, #tools")].map((n) => n.innerText).join(" ").replace(/[^\p{L}\s]/gu, "")`))
	if len(words) >= 22 { // Eight more follow the first tap.
		t.Errorf("a newcomer reads %d words: %s", len(words), words)
	}
	if moving := eval[int](b, `() => document.getAnimations().length + document.querySelectorAll("#play.playing").length`); moving > 0 {
		t.Errorf("%d things move for someone who wants no motion", moving)
	}
	tabTo := func(selector string) {
		for n := 0; !eval[bool](b, `(selector) => document.activeElement.matches(selector)`, selector); n++ {
			if n == 20 {
				t.Fatalf("Tab never reaches %s", selector)
			}
			b.keys("\t")
		}
	}
	tabTo("#offers button")
	b.keys("\r")
	b.has("h1", "About turn")
	tabTo("[data-cell]")
	b.until(`() => document.activeElement.ariaLabel.includes("generator")`)

	eval[bool](b, `() => { window.online = fetch; window.fetch = () => Promise.reject(new TypeError()); return true; }`)
	b.keys(kb.ArrowRight + "b\r")
	b.has("#trouble", "No connection")
	eval[bool](b, `() => { window.fetch = online; return true; }`)
	b.until(`() => document.activeElement.ariaLabel.includes("blocker") && document.querySelector("#spoken").textContent.includes("Won in")`)
	b.keys("z")
	b.has("#status", "Reach the green door")
	b.keys(",,.")
	b.until(`() => document.querySelector("#spoken").textContent.includes("leader")`)
	b.keys("\r")
	b.has("#status.won", "rounds")
	b.do(chromedp.Reload())
	b.has("#status.won", "rounds")
	tabTo("#submit")
	b.keys("\r")
	b.has("dialog", "Next lesson")
	b.keys(kb.Escape)
	tabTo("#menu")
	b.keys("\r")
	b.has("dialog", "visitor")
	b.passesAxe("the menu")
	b.keys(kb.Escape)
	tabTo("#help")
	b.keys("\r")
	b.until(`() => document.querySelector('.legend [href="#s-exit"]')?.getBoundingClientRect().width > 20`)
	b.passesAxe("help")
}

func call[P, R any](b *browser, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

// readmeDrive is in no calendar, so its picture spoils nothing.
const readmeDrive = `
[[puzzle]]
title = "The locked gallery"
clones = 8
rounds = 60
spare_elevators = 1
map = """
.X..D.....#.
.#.....K..v.
...^..$.....
..S......^..
"""
`

func TestPictureForReadmeOfTheBoard(t *testing.T) {
	c, d := photograph(t)
	c.prefers("dark", "reduce")
	c.resize(760, 680)
	c.playSet(d, readmeDrive)
	c.press(`[data-cell="1:10"]`, "")
	c.keys("e")
	c.press(`[data-cell="2:8"]`, "")
	c.has("#status.won", "")
	c.keys(strings.Repeat(",", 7))
	c.has("#counter", "/")
	eval[bool](c.browser, `() => { document.activeElement.blur(); return true; }`)
	c.save("board")
}
