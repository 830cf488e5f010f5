package bot

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// BenchmarkWeb has logged-in players tap out Thursday's par on the built bot: one tap alone, and then all at once.
func BenchmarkWeb(b *testing.B) {
	const players, lone = 1000, 200
	discord, address := discordtest.StartWithoutSpec(b, ld.Options{IdentifyGap: ld.Off}), freeAddress(b)
	url := "http://" + address + "/"
	p := newProcess(b, discord, b.TempDir(), fmt.Sprintf("[backup]\nkeep = 0\n[web]\nlisten = %q\npublic_url = %q", address, url))
	p.start(secondThursday)
	c := newClub(b, discord)
	c.setup()
	c.post(1)
	par := numbered(11).Solution
	tabs := make([]*tab, players)
	for i := range tabs {
		tabs[i] = newTab(b, url)
		tabs[i].client.Transport = new(http.Transport) // Each keeps a connection, as a browser does.
		tabs[i].ask("enter", "arg", c.join(fmt.Sprint("Player ", i)).slash("puzzle").link())
	}
	var times []time.Duration
	for _, page := range tabs[:lone] {
		began := time.Now()
		page.taps(par[0].String())
		times = append(times, time.Since(began))
		page.taps(par[0].String())
	}
	cpu, began := p.cpuTime(), time.Now()
	peak := p.peakMemoryDuring(func() {
		var tapping sync.WaitGroup
		for _, page := range tabs {
			tapping.Go(func() {
				page.taps(par.String())
				if page.board.Plan != par.String() {
					b.Errorf("the taps of %s gave %s", par, page.raw)
				}
			})
		}
		tapping.Wait()
	})
	taps := float64(players * len(par))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(taps/time.Since(began).Seconds(), "taps/s")
	b.ReportMetric(milliseconds(p.cpuTime()-cpu)/taps, "cpu-ms/tap")
	b.ReportMetric(milliseconds(median(times)), "lone-tap-ms")
	b.ReportMetric(peak, "peak-MB")
}
