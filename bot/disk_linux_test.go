package bot

import (
	"testing"

	"golang.org/x/sys/unix"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

func TestAFullDiskIsAnHonestNotSaved(t *testing.T) {
	t.Parallel()
	discord := discordtest.Start(t, ld.Options{})
	p, c := newProcess(t, discord, t.TempDir()), newClub(t, discord)
	p.start(monday)
	c.begin(forks(1))
	limitWrites := func(size uint64) {
		if err := unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Skipf("cannot limit the bot's writes: %v", err)
		}
	}
	ada := c.join("Ada")
	limitWrites(0)
	ada.solve(parMoves).says("not saved").omits("points", "Par")
	ada.solve(lostMoves).says("Lost")
	ada.slash("stats").says("has not won")
	limitWrites(unix.RLIM_INFINITY)
	ada.solve(parMoves).says("perfect first try", "streak 1")
	p.terminate()
	p.run("doctor")
}
