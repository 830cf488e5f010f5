package bot

import (
	"errors"
	"fmt"
	"io"
	"net/http"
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
	defer file.Close() //nolint:errcheck // a scratch file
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

// warm reads the database into the system's cache, so that every contender starts alike.
func (p *process) warm() {
	file, err := os.Open(p.database)
	if err == nil {
		_, err = io.Copy(io.Discard, file)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// privateMemory leaves out the program and the database, whose pages the system can drop.
func (p *process) privateMemory() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	return figure(p.t, `RssAnon:\s+(\d+) kB`, status, err) * 1024 / megabyte
}

// settle waits for two seconds in which the process has next to no work.
func (p *process) settle() {
	for last := -1.0; ; time.Sleep(2 * time.Second) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
		ticks := figure(p.t, `\) (?:\S+ ){11}(\d+)`, stat, err)
		if last >= 0 && ticks-last < 5 {
			return
		}
		last = ticks
	}
}

// liveHeap is what the last garbage collection kept.
func (p *process) liveHeap() float64 {
	address := regexp.MustCompile(`address=(\S+)`).FindAllStringSubmatch(p.log.String(), -1)
	response, err := http.Get("http://" + address[len(address)-1][1] + "/metrics")
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // only read
	metrics, err := io.ReadAll(response.Body)
	return figure(p.t, `(?m)^go_gc_heap_live_bytes (\S+)`, metrics, err) / megabyte
}
