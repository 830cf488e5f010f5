package enginetest

import (
	"flag"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	// The long input is so many times the short one, and may cost slack times more than that.
	factor = 16
	slack  = 4
	// Costs under these are noise.
	leastBytes = 1 << 20
	leastTime  = 20 * time.Millisecond
)

// CheckGrowth calls read on head, a repeated unit and tail, at two lengths up to size, and
// compares what each allocates. Under -fuzz it compares their times too; a plain
// go test is never timed. Nothing else may run in the process meanwhile.
func CheckGrowth(t *testing.T, head, unit, tail string, size int, read func(string)) {
	t.Helper()
	repeats := (size - len(head) - len(tail)) / max(len(unit), 1) / factor
	if unit == "" || repeats < 2 {
		return
	}
	cost := func(repeats int) (bytes uint64, took time.Duration) {
		text := head + strings.Repeat(unit, repeats) + tail
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		began := time.Now()
		read(text)
		took = time.Since(began)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc, took
	}
	timed := flag.Lookup("test.fuzz").Value.String() != ""
	const tries = 4 // With several tries, a busy moment fails nothing.
	for try := 1; ; try++ {
		shortBytes, shortTime := cost(repeats)
		longBytes, longTime := cost(repeats * factor)
		if longBytes <= max(shortBytes*factor*slack, leastBytes) && (!timed || longTime <= max(shortTime*factor*slack, leastTime)) {
			return
		}
		if try == tries {
			t.Fatalf("%d times the input took %v and %d bytes, against %v and %d bytes", factor, longTime, longBytes, shortTime, shortBytes)
		}
	}
}
