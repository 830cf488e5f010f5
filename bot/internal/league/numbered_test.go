package league_test

import (
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// onCalendar has a rig's servers follow the calendar. A drive outside it is a stand-in, which differs with each making.
func onCalendar(t *testing.T, now string) (r *rig, made *int) {
	r, made = newRig(t, now), new(int)
	r.calendar = func(daily.Number, func() error) (puzzles.Puzzle, error) {
		*made++
		return standIn(1, uint64(*made)), nil
	}
	r.restart()
	return r, made
}

// turnAll sets some servers up or else turns their day, fills their stock, and returns their drives.
func (r *rig) turnAll(t *testing.T, servers int) map[storage.Fingerprint]int {
	drives := map[storage.Fingerprint]int{}
	for n := range servers {
		c := league.Caller{Guild: guild + storage.GuildID(n), Player: admin.Player}
		if must(r.League.Status(c.Guild)).Today.Number == 0 {
			check(r.League.Setup(c, league.Settings{Channel: channel}))
		}
		for more := true; more; {
			more = must(r.League.PrepareStock(t.Context(), c.Guild))
		}
		drives[must(r.League.Status(c.Guild)).Today.Puzzle.Fingerprint]++
	}
	return drives
}

func TestAThousandServersTurnADayWithNoGenerating(t *testing.T) {
	t.Parallel()
	const servers = 1000
	r, made := onCalendar(t, "2027-01-04T09:00:00Z")
	for n := range daily.Number(2) {
		want, _ := daily.Shipped(8 + n)
		equal(t, "drives", r.turnAll(t, servers), map[storage.Fingerprint]int{league.StoredPuzzle("", want.Puzzle).Fingerprint: servers})
		r.pass(24 * hour)
	}
	equal(t, "generated", int64(*made)+r.generated.Load(), 0)
}

func TestADriveOutsideTheCalendarIsMadeOnceAndOutlivesAnUpgrade(t *testing.T) {
	for _, now := range []string{monday, "2090-01-02T09:00:00Z"} {
		r, made := onCalendar(t, now)
		first := r.turnAll(t, 1)
		r.restart()
		for drive := range first {
			equal(t, "drives", r.turnAll(t, 3), map[storage.Fingerprint]int{drive: 3})
		}
		equal(t, "made, with tomorrow's", *made, 2)
		equal(t, "has a number", r.today().DriveNumber > 0, now != monday)
		r.verify()
	}
}
