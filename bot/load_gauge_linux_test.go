package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const megabyte = 1e6

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// syncTime is the median time to write and sync a page in a folder, which must be on a real disk.
func syncTime(b *testing.B, folder string) time.Duration {
	b.Helper()
	var disk unix.Statfs_t
	if err := unix.Statfs(folder, &disk); err != nil || disk.Type == unix.TMPFS_MAGIC {
		b.Fatalf("%s is not on a disk (%v); point TMPDIR at one", folder, err)
	}
	file, err := os.Create(filepath.Join(folder, "sync"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // It is a scratch file.
	times := make([]time.Duration, 200)
	for i := range times {
		began := time.Now()
		if _, err = file.WriteAt(make([]byte, 4096), 0); err == nil {
			err = unix.Fdatasync(int(file.Fd()))
		}
		if err != nil {
			b.Fatal(err)
		}
		times[i] = time.Since(began)
	}
	return median(times)
}

// figure returns the number that a pattern's one group finds in a text.
func figure(t testing.TB, pattern string, text []byte, err error) float64 {
	t.Helper()
	found := regexp.MustCompile(pattern).FindSubmatch(text)
	if err != nil || found == nil {
		t.Fatalf("no %s (%v)", pattern, err)
	}
	n, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// privateMemory leaves out the program and the database, whose pages the system can drop.
func (p *process) privateMemory() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	return figure(p.t, `RssAnon:\s+(\d+) kB`, status, err) * 1024 / megabyte
}

// peakMemoryDuring samples the private memory for as long as wait blocks.
func (p *process) peakMemoryDuring(wait func()) (most float64) {
	done := make(chan struct{})
	go func() {
		wait()
		close(done)
	}()
	for {
		most = max(most, p.privateMemory())
		select {
		case <-done:
			return most
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// cpuTime is what the process has used so far, in the system and outside it.
func (p *process) cpuTime() time.Duration {
	const tick = 10 * time.Millisecond
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	return tick * time.Duration(figure(p.t, `\) (?:\S+ ){11}(\d+)`, stat, err)+figure(p.t, `\) (?:\S+ ){12}(\d+)`, stat, err))
}

// settle waits for a second in which the process has next to no work.
func (p *process) settle() {
	for last := -time.Second; p.cpuTime()-last > 30*time.Millisecond; time.Sleep(time.Second) {
		last = p.cpuTime()
	}
}
