package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// tendMemory suits the garbage collector to a bot that is idle but for short
// rushes. It collects half as often as Go would, and gives memory back as soon
// as a rush is over. A host who sets GOGC keeps Go's own ways.
func tendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(200)
	const quiet, worthIt = 1 << 20, 16 << 20 // These are bytes allocated in one tick, and since the last release.
	ticker := time.NewTicker(5 * time.Second)
	defer ticker.Stop()
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var last, released uint64
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		metrics.Read(sample)
		allocated := sample[0].Value.Uint64()
		if allocated-last < quiet && allocated-released > worthIt {
			debug.FreeOSMemory()
			released = allocated
		}
		last = allocated
	}
}
