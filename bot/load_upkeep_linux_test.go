package bot

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"clonedrive/bot/internal/localdiscord/discordtest"
)

// BenchmarkUpkeep takes 1,000,000 results of format 1 through an upgrade, with kills on the way, a repair and the admins' export.
func BenchmarkUpkeep(b *testing.B) {
	c := newContender(b, loadDays)
	want := sha256.Sum256([]byte(c.run("export")))
	same := func(when string) {
		if sha256.Sum256([]byte(c.run("export"))) != want {
			b.Fatal("the export differs ", when)
		}
	}
	downgrade(b, c.database)
	same("in format 1")
	progress := func() int { return strings.Count(c.log.String(), "upgrading the database") }
	for _, lines := range []int{0, 1, 2} {
		lines += progress()
		c.launch(loadDay)
		discordtest.Eventually(b, "the upgrade to get on", func() bool { return progress() >= lines })
		time.Sleep(200 * time.Millisecond)
		c.kill()
		same("after a kill")
	}
	if _, err := os.Stat(c.database + ".format1"); err == nil {
		b.Fatal("the upgrade ended before the last kill")
	}
	began := time.Now()
	c.launch(loadDay)
	b.ReportMetric(c.peak(func() bool { return c.discord.Stats().Online > 0 }), "upgrade-MB")
	b.ReportMetric(time.Since(began).Seconds(), "upgrade-s")
	c.terminate()
	same("after the upgrade")
	info, err := os.Stat(c.database)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(info.Size())/megabyte, "file-MB")

	began = time.Now()
	c.run("doctor", "--offline", "--repair") // a seeded history has no aces or freezes until then
	b.ReportMetric(time.Since(began).Seconds(), "repair-s")
	began = time.Now()
	c.run("doctor", "--offline")
	b.ReportMetric(time.Since(began).Seconds(), "doctor-s")
	began = time.Now()
	c.start(loadDay.Add(time.Hour))
	b.ReportMetric(time.Since(began).Seconds(), "start-s")
	time.Sleep(15 * time.Second) // for the stock, and for its garbage to be returned
	b.ReportMetric(c.privateMemory(), "before-export-MB")
	began = time.Now()
	in := c.club.admin.Slash(c.club.channel, "drive-admin export")
	b.ReportMetric(c.peak(func() bool { return len(in.Replies()) > 0 }), "export-MB")
	b.ReportMetric(time.Since(began).Seconds(), "export-s")
	packed := c.club.admin.wait(in).says("1,000,000").Attachments[0].Data
	b.ReportMetric(float64(len(packed))/megabyte, "zip-MB")
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		b.Fatal(err)
	}
	if table, err := fs.ReadFile(files, "results.csv"); bytes.Count(table, []byte("\n")) != 1+loadPlayers*loadDays {
		b.Errorf("the export lacks results (%v)", err)
	}
	b.ReportMetric(0, "ns/op")
}

// peak returns the most private memory that the process has until something is done.
func (p *process) peak(done func() bool) (most float64) {
	for ; !done(); time.Sleep(10 * time.Millisecond) {
		most = max(most, p.privateMemory())
	}
	return most
}

// downgrade makes a file format 1, which has no checksums and counts orders in each server's sequence number.
func downgrade(b *testing.B, path string) {
	b.Helper()
	file, err := bolt.Open(path, 0o600, nil)
	if err != nil {
		b.Fatal(err)
	}
	err = file.Update(func(tx *bolt.Tx) error {
		servers := tx.Bucket([]byte("servers"))
		return errors.Join(tx.Bucket([]byte("clonedrive")).Put([]byte("format"), []byte{0, 0, 0, 1}), servers.SetSequence(0),
			servers.ForEachBucket(func(guild []byte) error { return unseal(servers.Bucket(guild)) }))
	})
	if err := errors.Join(err, file.Close()); err != nil {
		b.Fatal(err)
	}
}

func unseal(server *bolt.Bucket) error {
	var order uint64
	if counters := server.Bucket([]byte("counters")); counters != nil {
		order = binary.BigEndian.Uint64(counters.Get([]byte("order")))
		if err := server.DeleteBucket([]byte("counters")); err != nil {
			return err
		}
	}
	return errors.Join(server.SetSequence(order), server.ForEachBucket(func(name []byte) error {
		table := server.Bucket(name)
		return errors.Join(table.SetSequence(0), table.ForEach(func(k, v []byte) error { return table.Put(k, v[:len(v)-4]) }))
	}))
}
