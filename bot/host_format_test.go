package bot

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// Each released format has a sample there, NAME.db.gz, and its export, NAME.jsonl.
// Package storage tests that every record of a sample is read without loss.
const hostSamples = "../storage/testdata"

// hostSampleEnd is when the last day of a sample opened.
var hostSampleEnd = time.Date(2030, time.February, 4, 12, 0, 0, 0, time.UTC)

type hostGame struct {
	assembly.Parts
	Session *session.Service
}

func hostLeague(db *storage.DB, now *time.Time) hostGame {
	parts := assembly.New(league.Options{DB: db, Now: func() time.Time { return *now }, Log: slog.New(slog.DiscardHandler),
		Rand: rand.NewChaCha8([32]byte{}), Pool: pool.New(context.Background(), 1), Generate: plainInstead, Changed: func(storage.GuildID) {}})
	return hostGame{parts, session.New(parts)}
}

func hostMember(player storage.PlayerID, name string) league.Caller {
	return league.Caller{Guild: 1, Player: player, Name: name}
}

func hostUnpack(t *testing.T, sample, path string) {
	t.Helper()
	packed, err := os.ReadFile(sample)
	hostMust(t, err)
	unpacking, err := gzip.NewReader(bytes.NewReader(packed))
	hostMust(t, err)
	data, err := io.ReadAll(unpacking)
	hostMust(t, err)
	hostMust(t, os.WriteFile(path, data, 0o600))
}

func TestHostPlaysOnFromEveryReleasedFormat(t *testing.T) {
	t.Parallel()
	samples, _ := filepath.Glob(filepath.Join(hostSamples, "format*.db.gz"))
	if len(samples) == 0 {
		t.Fatal("there is no sample")
	}
	for _, sample := range samples {
		path := filepath.Join(t.TempDir(), "old.db")
		hostUnpack(t, sample, path)
		_, err := hostRestore(t.Context(), path+".restored", path, false)
		hostMust(t, err)
		db, err := storage.Open(path)
		hostMust(t, err)
		hostMust(t, db.Close())
		hostSameExport(t, path, strings.TrimSuffix(sample, ".db.gz")+".jsonl")

		db, err = storage.Open(path)
		hostMust(t, err)
		now, ada := hostSampleEnd, hostMember(11, "Ada")
		game := hostLeague(db, &now)
		before, err := game.League.Stats(ada)
		hostMust(t, err)
		now = now.Add(24 * time.Hour)
		hostWin(t, game, ada)
		after, err := game.League.Stats(ada)
		hostMust(t, err)
		if b, a := before.Player, after.Player; b.Streak == 0 || a.Streak != b.Streak+1 || a.Points != b.Points+100 {
			t.Errorf("%s: a win on the next day took %+v to %+v", sample, b, a)
		}
		hostMust(t, db.Close())
		contains(t, hostSay(CheckDatabase(t.Context(), path)...), "ok database", "ok totals")
	}
}

func TestAnUpgradeInTheMiddleOfADayCostsNobodyThatDay(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "old.db")
	hostUnpack(t, filepath.Join(hostSamples, "format2-pads.db.gz"), path)
	db, err := storage.Open(path)
	hostMust(t, err)
	now := hostSampleEnd
	game := hostLeague(db, &now)
	member := func(id storage.PlayerID) league.Caller { return league.Caller{Guild: 4, Player: id} }
	duels, err := game.Contests.Challenges(member(12), nil)
	if err != nil || len(duels.Open) != 1 {
		t.Errorf("got the open duels %v, %v; want one", duels.Open, err)
	}
	hostWin(t, game, member(12)) // This win improves on one that was only on the pad.
	inChat := league.Caller{Guild: storage.PersonalScope, Chat: 31, Player: 12}
	own, err := game.Personal.Stats(inChat)
	if err != nil || own.Wins != 0 {
		t.Errorf("a day from before the numbers gave the own record %+v, %v", own, err)
	}
	now = now.Add(24 * time.Hour)
	got := map[storage.PlayerID]int{}
	all, err := game.League.Standings(member(11), storage.Period{Span: storage.AllTime}, 0)
	hostMust(t, errors.Join(err, db.Close()))
	for _, row := range all.Rows {
		got[row.Player] = row.Score
	}
	// Players 13 and 16 had left a win of 90 points on their boards.
	if want := map[storage.PlayerID]int{11: 292, 12: 296, 13: 290, 14: 225, 15: 100, 16: 90}; !maps.Equal(got, want) {
		t.Errorf("got the points %v, want %v", got, want)
	}
	contains(t, hostSay(CheckDatabase(t.Context(), path)...), "ok database", "ok totals")
}

// hostSameExport allows the further types and fields that an export may gain.
func hostSameExport(t *testing.T, database, golden string) {
	t.Helper()
	old, err := os.ReadFile(golden)
	hostMust(t, err)
	byType := func(export string) map[any][]map[string]any {
		lines := map[any][]map[string]any{}
		for text := range strings.Lines(export) {
			var line map[string]any
			hostMust(t, json.Unmarshal([]byte(text), &line))
			lines[line["type"]] = append(lines[line["type"]], line)
		}
		return lines
	}
	got := byType(hostExport(t, database))
	for kind, want := range byType(string(old)) {
		for _, line := range got[kind] {
			maps.DeleteFunc(line, func(field string, _ any) bool { _, had := want[0][field]; return !had })
		}
		if diff := cmp.Diff(want, got[kind]); diff != "" {
			t.Errorf("the export differs from %s (-want +got):\n%s", golden, diff)
		}
	}
}

func hostWin(t *testing.T, game hostGame, c league.Caller) {
	t.Helper()
	status, err := game.League.Status(c.Guild)
	hostMust(t, err)
	_, err = game.Session.SubmitTyped(c, session.OnDay(0), status.Today.Puzzle.Solution)
	hostMust(t, err)
}

// TestHostMakesAFormatSample plays a game that leaves every kind of record. With
// CLONEDRIVE_SAMPLE=NAME it keeps the file, as the sample of the current format.
func TestHostMakesAFormatSample(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "sample.db")
	db, err := storage.Open(path)
	hostMust(t, err)
	hostPlaySample(t, db)
	hostPlayRivals(t, db)
	hostMust(t, db.Close())
	contains(t, hostSay(CheckDatabase(t.Context(), path)...), "ok database", "ok totals")
	name := os.Getenv("CLONEDRIVE_SAMPLE")
	if name == "" {
		return
	}
	data, err := os.ReadFile(path)
	hostMust(t, err)
	var packed bytes.Buffer
	packing := gzip.NewWriter(&packed)
	_, err = packing.Write(data)
	hostMust(t, errors.Join(err, packing.Close()))
	for ending, data := range map[string][]byte{".db.gz": packed.Bytes(), ".jsonl": []byte(hostExport(t, path))} {
		f, err := os.OpenFile(filepath.Join(hostSamples, name+ending), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		hostMust(t, err)
		_, err = f.Write(data)
		hostMust(t, errors.Join(err, f.Close()))
	}
}
