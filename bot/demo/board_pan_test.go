package demo

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clonedrive/engine"
)

// largestSet has a drive of the greatest size, whose clones cross the ground floor and ride to the top.
func largestSet() string {
	plain := strings.Repeat(".", engine.MaxWidth-4)
	rows := "." + plain + ".X.\n" + strings.Repeat("."+plain+".^.\n", engine.MaxFloors-2) + "S" + plain + ".^.\n"
	return fmt.Sprintf("[[puzzle]]\nclones = 10\nrounds = 200\nmap = '''\n%s'''\n", rows)
}

// inView waits until all of an element is on the stage, and the page around the stage fits the screen.
func (b *browser) inView(selector string) {
	b.t.Helper()
	b.until(`(selector) => {
		const r = document.querySelector(selector)?.getBoundingClientRect(), s = document.querySelector("#stage").getBoundingClientRect(), page = document.documentElement;
		return !!r && r.left >= s.left && r.right <= s.right && r.top >= s.top && r.bottom <= s.bottom && page.scrollWidth <= page.clientWidth && page.scrollHeight <= page.clientHeight;
	}`, selector)
}

func TestTheLargestDrivePansByTouchMouseAndKeyboard(t *testing.T) {
	b, d := visit(t)
	b.prefers("light", "reduce")
	b.playSet(d, largestSet())
	const panned = `(x, y) => { const s = document.querySelector("#stage"); return s.scrollLeft >= x && s.scrollHeight - s.clientHeight - s.scrollTop >= y; }`
	for _, width := range []int64{320, 390} {
		b.do(chromedp.EmulateViewport(width, 568, chromedp.EmulateTouch, chromedp.EmulateMobile), chromedp.Reload())
		b.inView(`[data-cell="0:0"]`)

		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: 250, Y: 150}}})
		for _, by := range []float64{40, 80, 120} {
			call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: 250 - by, Y: 150 + by}}})
		}
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
		b.until(panned, 60, 60)

		b.do(chromedp.Reload())
		b.inView(`[data-cell="0:0"]`)
		y := eval[float64](b, `() => document.querySelector('[data-cell="0:0"]').getBoundingClientRect().y + 10`)
		for _, mouse := range []input.DispatchMouseEventParams{{Type: "mousePressed", X: 250}, {Type: "mouseMoved", X: 150}, {Type: "mouseMoved", X: 50}, {Type: "mouseReleased", X: 50}} {
			mouse.Y, mouse.Button, mouse.ClickCount = y, "left", 1
			call(b, input.DispatchMouseEvent, mouse)
		}
		b.until(panned, 200, 0)

		for _, press := range [][2]string{{kb.End, "0:99"}, {strings.Repeat(kb.ArrowUp, 14), "14:99"}, {kb.Home, "14:0"}} {
			b.keys(press[0])
			b.inView(fmt.Sprintf(`[data-cell=%q]:focus`, press[1]))
		}

		b.keys(",") // The leader is at the far corner, a step before the exit.
		b.inView("#clones .leader")
		b.touch(`[data-cell="13:98"]`)
		b.until(`() => document.querySelectorAll('#marks [href="#s-B"]').length === 1`) // No drag has tapped a cell.
		b.keys("z")
		b.until(`() => !document.querySelector('#marks [href="#s-B"]')`)
	}
	b.prefers("light", "no-preference")
	b.do(chromedp.Reload())
	b.inView("#clones .leader")
	b.until(panned, 20, 0)
	b.inView("#clones .leader")
}
