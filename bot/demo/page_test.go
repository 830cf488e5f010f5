package demo

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

// TestPage is one visit, since a browser is slow to start. Each part builds on those before.
func TestPage(t *testing.T) {
	b, d := visit(t)
	d.cast[1].Rename(markedName)
	for _, part := range []struct {
		name string
		run  func(*browser)
	}{
		{"an admin uploads a set", uploadASet},
		{"two players win, and a day later see streaks and standings", playTwoDays},
		{"markup shows as text", readMarkup},
		{"a reminder comes in the last hour", getReminded},
		{"a proposal gets a thread", proposeAPuzzle},
		{"the command box", useTheCommandBox},
		{"it fits a phone", fitAPhone},
		{"markdown", drawMarkdown},
		{"embeds", drawAnEmbed},
	} {
		if !t.Run(part.name, func(t *testing.T) { part.run(&browser{t, b.ctx}) }) {
			break
		}
	}
}

func uploadASet(b *browser) {
	file := filepath.Join(b.t.TempDir(), "set.toml")
	if err := os.WriteFile(file, []byte(twoDrives), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.press("#upload", "")
	b.has(".chosen", "/drive-admin load")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{file}))
	b.keys("\r")
	b.sees("Queued 2 puzzles", "Only you can see this")
	b.press("#next-day", "")
	b.sees("Day 2", markedTitle)
}

func playTwoDays(b *browser) {
	b.playAs("Ada")
	b.lacks("Queued 2 puzzles")
	b.press(".button", "Play")
	b.press(".select", "Block at")
	b.has(":focus", "0:4")
	b.keys(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp + "\r")
	b.sees("Won in 7 rounds")
	b.has(".select:focus", "Block at") // The board was drawn anew, and kept the focus.
	b.press(".button", "Submit")
	b.sees("100 points", "streak 1")

	b.playAs(markedName)
	b.lacks("100 points")
	b.command("/solve moves: B 0:6")
	b.sees("90 points", "rank 2 of 2")

	b.press("#next-day", "")
	b.sees("Recap of day 2", "2 winners", "Server streak: 1 day")
	b.sees("Day 3")
	b.press(".button", "Details")
	b.sees("A par route:")
	b.lacks("route: 🛑")
	b.press("article:last-child span.spoiler", "")
	b.sees("route: 🛑")
	b.until(`() => document.querySelector("div.spoiler img").naturalWidth > 0`)

	b.command("/solve B 0:7")
	b.sees("Day 3", "streak 2")
	b.command("/leaderboard all")
	b.sees("#1 "+markedName+" · 190 points", "#2 Ada · 100 points")
	b.command("/leaderboard period: streak")
	b.sees("#1 "+markedName+" · 2 days", "#2 Ada · 1 day")
}

func readMarkup(b *browser) {
	b.has("h5", "Day 2 · "+markedTitle)
	b.has(".used", markedName)
	b.command("<i>hi</i> **there**")
	b.sees("<i>hi</i> there")
	if n := eval[int](b, `() => document.querySelectorAll("b, i, em, img[src=x], h5 *").length`); n > 0 {
		b.t.Errorf("markup became %d elements", n)
	}
}

func getReminded(b *browser) {
	b.playAs("Cleo")
	b.command("/remind")
	b.sees("/remind")
	b.press("#last-hour", "")
	b.until(`() => document.querySelector(".in-direct .unread") !== null`)
	b.press(".place", "Direct messages")
	b.has(".place[aria-current]", "Direct messages")
	b.sees("Going up")
	b.press("#last-hour", "")
	b.has("#problem", "last hour already")
	b.playAs("Ada")
	b.has(".empty", "No direct messages")
}

func proposeAPuzzle(b *browser) {
	b.press(".place", "sandbox")
	b.has(".place[aria-current]", "sandbox")
	b.command("/sandbox propose")
	b.press(".button", "Type it")
	b.has("dialog", "Propose a puzzle")
	b.keys("Stairs\t..X.......\r.......^..\r..^..S..^.\t9\r")
	b.sees("Proposed!")
	b.press(".plain", "Dismiss")
	b.lacks("Proposed!")
	b.press(".thread", "Stairs")
	b.has(".empty", "thread")
	b.press(".place", "daily-drive")
	b.sees("Day 3")
}

func useTheCommandBox(b *browser) {
	b.command("/drive-admin")
	b.has("#problem", "no such command")
	b.playAs("Admin")
	b.command("/practice 9")
	b.has("#problem", "at most 7")
	b.keys(kb.Escape)
	b.command("/leaderboard year")
	b.has("#problem", "pick one of: today, week")
	b.keys(kb.Escape + "/setu\tsand\t timezone:paris")
	b.has("#suggestions [aria-selected=true]", "Europe/Paris")
	b.keys("\r\r")
	b.sees("#sandbox every day", "Europe/Paris")
	b.command("/drive-admin load")
	b.has("a[download]", "template.toml")
	b.until(`() => !document.querySelector("#box").ariaBusy`)
	b.keys("/vers")
	b.do(chromedp.Click(chromedp.CSS("#suggestion-0")))
	b.has("#suggestion-0", "Ada")
	b.do(chromedp.Click(chromedp.CSS("#suggestion-0")), chromedp.Click(chromedp.CSS("#box > button")))
	b.sees("/versus", "Ada")
}

func fitAPhone(b *browser) {
	b.resize(390, 844)
	b.press(".place", "daily")
	b.command("/practice level: 4")
	b.sees("Practice ·")
	for tries := 0; tries < 20 && !eval[bool](b, `() => Boolean(document.querySelector("article:last-child .picture"))`); tries++ {
		b.press(".button", "More") // The bot was busy.
		b.press(".button", "Back")
		b.has("article:last-child .button", "More")
	}
	b.until(`() => document.querySelector("article:last-child .picture img")?.naturalWidth > 0`)
	const leastScreen = 560 // of a phone's 667 pixels, less Discord's own bars
	if height := eval[int](b, `() => {
		const board = document.querySelector("article:last-child"), more = [...board.querySelectorAll(".button")].find((b) => b.innerText === "More");
		return Math.round(more.getBoundingClientRect().bottom - board.querySelector(".picture img").getBoundingClientRect().top);
	}`); height > leastScreen {
		b.t.Errorf("a board's picture and its main controls take %d pixels", height)
	}
	sticksOut := eval[[]string](b, `() => [...document.querySelectorAll("#scroller *, #box, .brand, .time, .person")]
		.filter((node) => node.getBoundingClientRect().right > innerWidth || node.matches("pre") && node.scrollWidth > node.clientWidth)
		.map((node) => node.outerHTML)`)
	if len(sticksOut) > 0 {
		b.t.Errorf("these are wider than the window: %q", sticksOut)
	}
	cut := eval[[]string](b, `() => [...document.querySelectorAll(".person bdi")]
		.filter((name) => name.innerText.length < 10 && name.scrollWidth > name.clientWidth).map((name) => name.innerText)`)
	if len(cut) > 0 {
		b.t.Errorf("these names are cut short: %q", cut)
	}
	b.has(".place.in-thread", "Stairs")
	outOfSight := eval[[]string](b, `() => {
		for (const node of document.querySelectorAll(".side, .side *")) node.scrollLeft = 0;
		return [...document.querySelectorAll(".place:not(.in-thread)")]
			.filter((node) => node.getBoundingClientRect().right > innerWidth).map((node) => node.innerText);
	}`)
	if len(outOfSight) > 0 {
		b.t.Errorf("with a thread in the list, these are out of sight: %q", outOfSight)
	}
}

func drawMarkdown(b *browser) {
	for text, want := range map[string]string{
		"a\nb":                      "<p>a\nb</p>",
		"## a\n-# b\n#c":            `<h4>a</h4><p class="subtext">b</p><p>#c</p>`,
		"a\n> b\n> c\nd":            "<p>a\n</p><blockquote><p>b\nc\n</p></blockquote><p>d</p>",
		">>> a\nb":                  "<blockquote><p>a\nb</p></blockquote>",
		"- a\n  - b\n- c":           "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>",
		"3. a\n3. b":                `<ol start="3"><li>a</li><li>b</li></ol>`,
		"a\n```go\n**b**\n```\nc":   "<p>a</p><pre>**b**</pre><p>c</p>",
		"`*a*` `` `b` ``":           "<p><code>*a*</code> <code>`b`</code></p>",
		"***a*** __b__ ~~c~~ _d_":   "<p><strong><em>a</em></strong> <u>b</u> <s>c</s> <em>d</em></p>",
		`**a\*\*** \_b\_ \\ \a`:     `<p><strong>a**</strong> _b_ \ \a</p>`,
		"a_b_c 2 * 3 * 4 **d":       "<p>a_b_c 2 * 3 * 4 **d</p>",
		`\- a` + "\n" + `1\. b`:     "<p>- a\n1. b</p>",
		"<@1> <@&1> <#1>":           `<p><span class="mention">@unknown-user</span> <span class="mention">@unknown-role</span> <span class="mention">#unknown</span></p>`,
		"[a](https://example.com/)": `<p><a href="https://example.com/" target="_blank" rel="noreferrer">a</a></p>`,
		"[a](javascript:b) <br>":    "<p>[a](javascript:b) &lt;br&gt;</p>",
	} {
		got := eval[string](b, `async (text) => {
			const [{el}, {markdown}] = [await import("./dom.js"), await import("./markdown.js")];
			return el("div", {}, markdown(text)).innerHTML;
		}`, text)
		if got != want {
			b.t.Errorf("%q is drawn as\n%s\nwant\n%s", text, got, want)
		}
	}
}

// drawAnEmbed covers what only an oversized message of the bot's would show.
func drawAnEmbed(b *browser) {
	got := eval[[]string](b, `async () => {
		const {message} = await import("./message.js");
		const node = message({id: "1", author: {bot: true, name: "Bot"}, time: "2026-01-01T00:00:00Z", flags: 0,
			attachments: [{id: "7", filename: "a.png", content_type: "image/png"}],
			embeds: [{title: "T", description: "**D**", color: 255, fields: [{name: "N", value: "V"}], footer: {text: "F"},
				image: {url: "attachment://a.png"}, thumbnail: {url: "https://example.com/b.png"}}]});
		const embed = node.querySelector(".embed");
		return [embed.textContent, embed.style.borderLeftColor, ...[...node.querySelectorAll(".body img")].map((i) => i.getAttribute("src"))];
	}`)
	if diff := cmp.Diff([]string{"https://example.com/b.pngTDNVF", "rgb(0, 0, 255)", "files/7"}, got); diff != "" {
		b.t.Errorf("the embed's text, colour and pictures (-want +got):\n%s", diff)
	}
}
