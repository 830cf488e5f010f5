package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// The garbage collector works harder rather than pass memoryBudget, unless over half of that is in use.
	memoryBudget = 96 << 20
	// Memory goes back to the system after a tick that allocated less than quietTick, once worthReleasing has been allocated.
	quietTick, worthReleasing = 256 << 10, 16 << 20
)

// tendMemory suits the garbage collector to a bot that is idle but for short rushes. It collects half as often as Go would,
// within a budget, and gives memory back as soon as a rush is over. A host who sets GOGC or GOMEMLIMIT keeps Go's own ways.
func tendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(200)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	var last, released uint64
	for {
		metrics.Read(samples)
		allocated, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		debug.SetMemoryLimit(int64(max(memoryBudget, live*7/4)))
		if allocated-last < quietTick && allocated-released > worthReleasing {
			debug.FreeOSMemory()
			released = allocated
		}
		last = allocated
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
