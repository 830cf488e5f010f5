package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
)

// BenchmarkCorrections corrects a server with 1,000,000 results while its players win, and then kills the bot in the middle of one more.
func BenchmarkCorrections(b *testing.B) {
	c := newContender(b, loadDays)
	c.start(loadDay.Add(time.Hour))
	c.warm()
	admin, middle, next := c.club.admin, ld.Int("day", loadDays/2), 0
	var slowest time.Duration
	timed := func(unit, command string, args ...ld.Arg) {
		began, in := time.Now(), admin.Slash(c.club.channel, "drive-admin "+command, args...)
		for ; len(in.Replies()) == 0; next++ {
			slowest = max(slowest, c.won(c.send(c.players[next%loadPlayers])))
			time.Sleep(10 * time.Millisecond)
		}
		admin.wait(in).says("✅")
		b.ReportMetric(time.Since(began).Seconds(), unit)
	}
	timed("void-s", "void", middle)
	timed("undo-s", "void", middle, undo)
	timed("unrank-s", "unrank", who(c.players[0]))
	timed("excuse-s", "excuse", who(c.players[1]), ld.Int("from", 1), ld.Int("to", loadDays))
	b.ReportMetric(milliseconds(slowest), "slowest-reply-ms")

	before := c.run("export")
	admin.Slash(c.club.channel, "drive-admin void", middle)
	time.Sleep(time.Second)
	c.kill()
	killed := c.run("export")
	c.start(loadDay.Add(2 * time.Hour))
	c.players[2].slash("leaderboard").says("A correction is being counted in")
	timed("resume-s", "excuse", who(c.players[1]), ld.Int("from", 1), ld.Int("to", 1))
	if killed == before || lines(killed, `"day":50,`) != lines(c.run("export"), `"day":50,`) {
		b.Error("the export after a kill is not that of the finished correction")
	}
	b.ReportMetric(0, "ns/op")
}

// lines keeps the lines of a text that hold a part.
func lines(text, part string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !strings.Contains(line, part) }), "\n")
}
