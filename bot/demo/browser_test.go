package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A browser is a visitor's: it sees only what the page shows.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// visit starts a demo and opens its page in headless Chromium, or skips the test if there is none.
// An exception in the page, or a breach of its security policy, fails the test.
func visit(t *testing.T) (*browser, *running) {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "google-chrome"} {
		path, _ = exec.LookPath(name)
		if path != "" {
			break
		}
	}
	if path == "" {
		t.Skip("needs chromium or google-chrome on the PATH")
	}
	d := start(t, Options{})
	flags := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("lang", "en-US")}
	for _, flag := range []string{"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		flags = append(flags, chromedp.Flag(flag, true))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), flags...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &browser{t, ctx}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start %s: %v", path, err)
	}
	b.watchConsole()
	b.resize(1280, 800)
	b.do(chromedp.Navigate(d.url))
	b.sees("Day 1")
	return b, d
}

func (b *browser) watchConsole() {
	ctx, stop := context.WithCancel(b.ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				b.t.Errorf("the page threw: %v", m)
			}
		}
	}()
	b.t.Cleanup(func() { stop(); <-done })
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, discordtest.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
}

// eval calls a JavaScript function with arguments.
func eval[T any](b *browser, function string, args ...any) T {
	b.t.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		b.t.Fatal(err)
	}
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", function, err)
	}
	return value
}

func (b *browser) text() string {
	return eval[string](b, `() => document.querySelector("main").innerText.slice(-1500)`)
}

// until waits for a JavaScript function to hold.
func (b *browser) until(function string, args ...any) {
	b.t.Helper()
	for deadline := time.Now().Add(discordtest.Patience); !eval[bool](b, function, args...); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s of %q. The page ends with:\n%s", function, args, b.text())
		}
	}
}

// sees waits until one message has all the texts.
func (b *browser) sees(texts ...string) {
	b.t.Helper()
	b.until(`(texts) => [...document.querySelectorAll("article")].some((m) => texts.every((t) => m.innerText.includes(t)))`, texts)
}

// lacks waits until no message shows a text.
func (b *browser) lacks(text string) {
	b.t.Helper()
	b.until(`(text) => !document.querySelector("#messages").innerText.includes(text)`, text)
}

// has waits until an element that fits a selector has the text.
func (b *browser) has(selector, text string) {
	b.t.Helper()
	b.until(`(selector, text) => [...document.querySelectorAll(selector)].some((n) => n.checkVisibility() && n.innerText.includes(text))`, selector, text)
}

// press clicks the last element that fits a selector and has the text. It does
// so from within the page, where no new message can move the target meanwhile.
func (b *browser) press(selector, text string) {
	b.t.Helper()
	b.until(`(selector, text) => {
		const node = [...document.querySelectorAll(selector)].findLast((n) => n.checkVisibility() && n.innerText.includes(text));
		if (!node || node.disabled || node.ariaBusy) return false;
		node.scrollIntoView({block: "nearest"});
		node.focus();
		node.click();
		return true;
	}`, selector, text)
}

func (b *browser) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// command types a line, once the box is free, and presses Enter.
func (b *browser) command(line string) {
	b.t.Helper()
	b.until(`() => !document.querySelector("#box").ariaBusy`)
	b.keys(line + "\r")
}

func (b *browser) playAs(name string) {
	b.t.Helper()
	b.press(".person", name)
	b.has(".person[aria-pressed=true]", name)
}
