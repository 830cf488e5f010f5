package bot

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

var flips = flag.Int("flips", 60, "how many bits TestNoFlippedBitGoesUnseen flips")

// A stretch is the bytes of a file from one offset up to another.
type stretch struct{ from, to int }

// liveBytes returns the used part of each page in use, and the part of it that says where its records are.
func liveBytes(t *testing.T, path string, data []byte) (heads, pages []stretch) {
	t.Helper()
	file, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	hostMust(t, err)
	size := file.Info().PageSize
	err = file.View(func(tx *bolt.Tx) error {
		for id := 0; ; id++ {
			info, err := tx.Page(id)
			if info == nil {
				return err
			}
			if from := id * size; info.Type != "free" {
				id += info.OverflowCount
				used := len(bytes.TrimRight(data[from:(id+1)*size], "\x00"))
				heads = append(heads, stretch{from, from + min(used, 16+16*int(binary.NativeEndian.Uint16(data[from+10:])))})
				pages = append(pages, stretch{from, from + used})
			}
		}
	})
	hostMust(t, errors.Join(err, file.Close()))
	return heads, pages
}

// A witness has two servers whose answers it knows.
type witness struct {
	*testing.T
	discord *ld.Server
	players []player // one of each server
}

// serve runs a bot on a file for the length of play, unless it refuses to start.
func (w witness) serve(path string, play func()) (log string, err error) {
	var lines lockedBuffer
	ctx, stop := context.WithCancel(w.Context())
	done := make(chan error, 1)
	go func() {
		done <- Serve(ctx, Options{Token: w.discord.Token(), APIURL: w.discord.URL(), Database: path, Now: monday.UTC,
			Log: slog.New(slog.NewTextHandler(&lines, nil)), generate: plainInstead, ownDrives: true})
	}()
	discordtest.Eventually(w, "the bot to start or refuse to", func() bool { return len(done) > 0 || strings.Contains(lines.String(), "invite=") })
	if len(done) == 0 {
		play()
	}
	stop()
	err = <-done
	discordtest.Eventually(w, "the bot to go offline", func() bool { return w.discord.Stats().Online == 0 })
	return lines.String(), err
}

// answers has each server's player win and look at the standings.
func (w witness) answers(path string) (said []string, log string, err error) {
	log, err = w.serve(path, func() {
		for _, p := range w.players {
			said = append(said, p.solve(parMoves).Text()+p.slash("leaderboard", ld.Text("period", "all")).Text())
		}
	})
	return said, log, err
}

func TestNoFlippedBitGoesUnseen(t *testing.T) {
	t.Parallel()
	w := witness{T: t, discord: discordtest.StartWithoutSpec(t, ld.Options{IdentifyGap: ld.Off, GlobalLimit: ld.Off, RouteLimit: ld.Off})}
	clean := filepath.Join(t.TempDir(), "clean.db")
	_, err := w.serve(clean, func() {
		for range 2 {
			c := newClub(t, w.discord)
			c.begin(forks(3))
			for i := range 60 { // enough for branch pages
				c.join(fmt.Sprint("Player ", i)).solve([]string{parMoves, slowMoves}[i%2])
			}
			w.players = append(w.players, c.join("Ada"))
		}
	})
	hostMust(t, err)
	whole, err := os.ReadFile(clean)
	hostMust(t, err)
	heads, pages := liveBytes(t, clean, whole)
	export := hostExport(t, clean)
	answers, _, err := w.answers(clean)
	hostMust(t, err)

	random, seen := rand.New(rand.NewPCG(18, 18)), map[string]int{}
	for flip := range *flips {
		from := [][]stretch{heads, pages}[flip%2]
		within := from[random.IntN(len(from))]
		at, bit := within.from+random.IntN(within.to-within.from), random.IntN(8)
		folder, data := t.TempDir(), bytes.Clone(whole)
		path := filepath.Join(folder, "flipped.db")
		data[at] ^= 1 << bit
		hostMust(t, os.WriteFile(path, data, 0o600))
		noticed := w.tools(path, export)
		outcome := w.outcome(path, answers)
		if outcome != "harmless" && !noticed {
			t.Errorf("doctor found nothing, but the bot's outcome was %q", outcome)
		}
		seen[fmt.Sprintf("%s, doctor noticed: %v", outcome, noticed)]++
		if t.Failed() {
			t.Fatalf("flip %d was of bit %d at %d", flip, bit, at)
		}
		hostMust(t, os.RemoveAll(folder))
	}
	t.Log(seen)
	if seen["one server shut off, doctor noticed: true"] < *flips/2 {
		t.Errorf("most flips should cost one server, and only one: %v", seen)
	}
}

// tools requires each command either to fail or to give what the clean file gives, and returns whether doctor saw damage.
func (w witness) tools(path, export string) (noticed bool) {
	report := hostSay(CheckDatabase(w.Context(), path)...)
	noticed = strings.Contains(report, "FAIL")
	lacks(w, report, "n/a")
	judge := func(command, file string, err error) {
		var out strings.Builder
		if err == nil {
			if err = Export(w.Context(), file, &out); err != nil && file != path {
				w.Errorf("%s made a file that is not whole: %v", command, err)
			}
		}
		if err == nil && out.String() != export || err != nil && !noticed {
			w.Errorf("%s gave other data in silence, or failed with %v where doctor says:\n%s", command, err, report)
		}
	}
	judge("export", path, nil)
	backup, err := Backup(w.Context(), Options{Database: path}, path+".backup")
	judge("backup", backup, err)
	_, err = hostRestore(w.Context(), path+".restored", path, false)
	judge("restore", path+".restored", err)
	if _, err = hostRestore(w.Context(), path+".forced", path, true); noticed && err == nil {
		w.Error("restore --force took a damaged file")
	}
	return noticed
}

// outcome serves a damaged file, and says what became of the servers.
func (w witness) outcome(path string, want []string) string {
	got, log, err := w.answers(path)
	if err != nil {
		return "refused at the start"
	}
	if strings.Contains(log, "its last commit is lost") {
		return "fell back, and said so"
	}
	shut := 0
	for i, said := range got {
		if strings.Contains(said, "records are damaged") {
			shut++
		} else if said != want[i] {
			w.Errorf("the bot says:\n%s\nin place of:\n%s", said, want[i])
		}
	}
	if shut > 1 || shut > 0 && !strings.Contains(log, "is damaged") {
		w.Errorf("%d servers are shut off, and the log is:\n%s", shut, log)
	}
	return map[bool]string{true: "harmless", false: "one server shut off"}[slices.Equal(got, want)]
}
