package storage

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

// BenchmarkUpgrade reports the time and the peak private memory of an upgrade from format 2.
func BenchmarkUpgrade(b *testing.B) {
	const days = 20
	for _, results := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(results), func(b *testing.B) {
			path := largeFormat2(b, results/days, days)
			debug.FreeOSMemory()
			peak := 0
			for b.Loop() {
				done := make(chan error, 1)
				go func() {
					kept, err := Upgrade(b.Context(), path, nil)
					if err == nil {
						err = os.Rename(kept, path)
					}
					done <- err
				}()
				for ; len(done) == 0; time.Sleep(5 * time.Millisecond) {
					peak = max(peak, privateKilobytes(b))
				}
				must(b, <-done)
			}
			info, err := os.Stat(path)
			must(b, err)
			b.ReportMetric(float64(info.Size())/1e6, "file-MB")
			b.ReportMetric(float64(peak)*1024/1e6, "peak-MB")
		})
	}
}

// privateKilobytes leaves out the pages of mapped files, which the system can take back.
func privateKilobytes(b *testing.B) (kilobytes int) {
	status, err := os.ReadFile("/proc/self/status")
	must(b, err)
	_, figure, _ := strings.Cut(string(status), "RssAnon:")
	_, err = fmt.Sscan(figure, &kilobytes)
	must(b, err)
	return kilobytes
}
