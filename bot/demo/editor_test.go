package demo

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clonedrive/bot"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// These tests draw in the editor: the one that the demo's bot hosts, and the one on a file.

// drag moves a finger from the middle of one element to that of another.
func (b *browser) drag(from, to string) {
	b.t.Helper()
	middle := func(selector string) []*input.TouchPoint {
		at := eval[[2]float64](b, `(selector) => { const r = document.querySelector(selector).getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; }`, selector)
		return []*input.TouchPoint{{X: at[0], Y: at[1]}}
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: middle(from)})
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: middle(to)})
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// shows waits until the stage has a map, as a screen reader is told it.
func (b *browser) shows(rows ...string) {
	b.t.Helper()
	b.until(`(map) => {
		const glyphs = {generator: "S", exit: "X", elevator: "^", wall: "#", portal: "O", landing: "+", coin: "$"};
		return map === [...document.querySelectorAll("[role=row]")].map((row) => [...row.children].map((c) => glyphs[c.ariaLabel.split(", ")[1]] ?? ".").join("")).join(" ");
	}`, strings.Join(rows, " "))
}

func (b *browser) focus(selector string) {
	b.t.Helper()
	b.until(`(selector) => { document.querySelector(selector)?.focus(); return document.activeElement.matches(selector); }`, selector)
}

func at(name string) string { return `[data-cell="` + name + `"]` }

func TestAnAdminDrawsByTouchOnAPhoneAndQueuesInDiscord(t *testing.T) {
	b, d := visit(t)
	offer := discordtest.Reply(t, d.admin.Slash(d.daily, "drive-admin load"))
	link, _ := offer.Control("Open the editor")
	b.do(chromedp.EmulateViewport(390, 664, chromedp.EmulateTouch, chromedp.EmulateMobile), chromedp.Navigate(link.URL))
	b.press("dialog button", "Open the editor")
	b.has("#status", "No way to win yet")
	if fits := eval[bool](b, `() => document.documentElement.scrollWidth <= 390 && document.querySelector("#findings li").getBoundingClientRect().top < 620`); !fits {
		t.Error("the drive, the palette and the first finding do not fit the phone")
	}
	b.passesAxe("an error")
	b.touch("#save")
	b.has("dialog", "Puzzle 1: there is no way to win")
	b.press("#close", "")

	for _, name := range []string{"0:8", "1:9", "2:4", "2:7", "2:7"} {
		b.touch(at(name))
	}
	b.shows("..X.........", "....^.......", ".........^..", "......S.^...")
	b.has("#status", "Par 17")
	b.drag(at("2:4"), at("2:5"))
	b.touch(`[data-glyph="#"]`)
	b.drag(at("0:0"), at("0:3"))
	b.touch(at("3:2"))
	b.touch(at("3:1"))
	b.shows(".X..........", ".....^......", ".........^..", "####..S.^...")
	b.has("#findings", "par does not use the walls")
	b.touch("#revert")
	b.touch("#revert")
	b.shows("..X.........", ".....^......", ".........^..", "......S.^...")

	b.touch(`button[data-mode="play"]`)
	b.has("#status", "Reach the green door")
	b.touch(at("1:9"))
	b.has("#status", "Into the laser")
	b.press("#offers button", "Show par")
	b.has("#status.won", "17 rounds")
	b.passesAxe("playing")

	b.touch(`button[data-mode="sharpen"]`)
	b.touch(at("0:8"))
	b.until(`(cell) => document.querySelector(cell).ariaLabel.includes("pinned")`, at("0:8"))
	b.passesAxe("pinning")
	b.touch("#search")
	b.has("#take", "Take this one")
	b.has("#status.won:not(.warned)", "Par ")
	b.passesAxe("an offer")
	b.touch(`button[data-mode="play"]`)
	b.press("#offers button", "Show par")
	b.touch(`button[data-mode="sharpen"]`)
	b.touch("#take")
	b.has("#findings", "No warnings")
	b.touch("#revert")
	// A search may be over before a second touch could come.
	if stopped := eval[bool](b, `() => { search.click(); const shown = progress.checkVisibility() && search.innerText === "Stop"; search.click(); return shown; }`); !stopped {
		t.Error("a search shows no progress, or no way to stop it")
	}
	b.has("#search", "Find sharper")

	b.do(chromedp.Reload())
	b.shows("..X.........", ".....^......", ".........^..", "......S.^...")
	b.focus(`[data-key="name"]`)
	b.keys(markedTitle)
	b.has("h1", markedTitle)
	b.touch("#save")
	b.has("dialog", "confirm it in Discord")
	for _, label := range []string{"Get my draft", "Queue it"} {
		button, _ := offer.Control(label)
		offer = discordtest.Reply(t, d.admin.Click(offer.ID, button.CustomID))
	}
	if got := offer.Text(); !strings.Contains(got, "Queued 1 puzzle") {
		t.Errorf("got %q", got)
	}
}

// edit runs the editor on a file until stop or the test's end.
func edit(t *testing.T, path, address string) (link string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- bot.Edit(ctx, bot.EditOptions{File: path, Listen: address, Ready: func(link string) { ready <- link }, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	}()
	select {
	case link = <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() { cancel(); must(t, <-ended) })
	t.Cleanup(stop)
	return link, stop
}

func TestAnAuthorEditsAFileByKeysAndLosesNothingToARestart(t *testing.T) {
	b, _ := visit(t)
	path := filepath.Join(t.TempDir(), "week.toml")
	must(t, os.WriteFile(path, []byte("# mine\nstart = 2031-04-26\n"+twoDrives), 0o600))
	link, stop := edit(t, path, "127.0.0.1:0")
	b.do(chromedp.Navigate(link))
	b.has("#status", "Par ")
	b.keys("]")
	b.has("#puzzle-heading", "April 27")
	b.focus(at("0:7"))
	b.keys(kb.ArrowRight + "o")
	b.has("#findings", "needs a landing")
	b.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	b.shows(".X.........", "....^..SO..")

	stop()
	b.keys(kb.ArrowUp + "8\r")
	b.has("#trouble", "Your draft is safe")
	address, _, _ := strings.Cut(strings.TrimPrefix(link, "http://"), "/")
	link, _ = edit(t, path, address)
	b.do(chromedp.Reload())
	b.has("dialog", "Open the link")
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	b.shows(".X......$..", "....^..SO..")
	b.focus(at("1:8"))
	b.keys("zy" + kb.Delete + kb.Home + "+")
	b.shows("+X.........", "....^..SO..")
	b.has("#findings", "won with no action")
	b.passesAxe("a warning")
	b.keys("t")
	b.has("#tools", "Block")
	b.keys("t")
	b.has("#palette", "Erase")
	b.press("#earlier", "")
	b.has("#puzzle-heading", "April 26")

	b.do(chromedp.KeyEvent("s", chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.has("dialog", "The file has comments")
	b.passesAxe("a question")
	b.press("dialog button", "Save anyway")
	b.has("#tip", "Saved")
	saved, err := os.ReadFile(path)
	must(t, err)
	if first, _, _ := strings.Cut(string(saved), markedTitle); !strings.Contains(first, "+X.........\n....^..SO..\n") || first == string(saved) {
		t.Errorf("the file holds:\n%s", saved)
	}
}
