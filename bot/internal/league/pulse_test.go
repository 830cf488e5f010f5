package league

import (
	"testing"
	"time"

	"clonedrive/storage"
)

func TestKillsInTheMiddleOfADuelTakeOffOnlyTheirOwnTime(t *testing.T) {
	r := started(t)
	online := func() { check(r.Uptime.Start(false)); r.Uptime.SetOnline(true) }
	play := func(seconds int) {
		for range seconds {
			r.pass(QuickPulse)
			if r.Uptime.PulseDue() {
				check(r.Uptime.Pulse())
			}
		}
	}
	online()
	check(r.Uptime.Pulse())
	equal(t, "a pulse is due with no duel", r.Uptime.PulseDue(), false)
	d := must(r.challenge(ada, bob))
	must(r.Contests.Begin(r.stamped(bob), d.Order))
	for _, seconds := range []int{13, 10} {
		play(seconds)
		r.restart()
		r.pass(40 * time.Second)
		online()
	}
	play(3)
	equal(t, "the clock", must(r.Play.Submit(r.stamped(bob), d.Source(), route(0))).Duel.Sides[1].Took, 26*time.Second)
}

func TestADuelsClockRunsWithoutTheDailyChannel(t *testing.T) {
	r := started(t)
	d := must(r.challenge(ada, bob))
	check(r.Servers.DropChannel(guild, channel))
	r.fight(ada, d, 0, time.Minute)
	must(r.Contests.Begin(r.stamped(bob), d.Order))
	r.pass(20 * time.Second)
	equal(t, "the clock", must(r.Play.Submit(r.stamped(bob), d.Source(), route(0))).Duel.Sides[1].Took, 20*time.Second)
}

func TestAfterABlindRestoreTheRoleIsTakenFromStrays(t *testing.T) {
	const role = 77
	r := started(t)
	check(r.Servers.Setup(admin, Settings{Channel: channel, Champion: new(storage.RoleID(role))}))
	r.win(ada, 0)
	stray := Laurel{bob.Player, role}
	check(r.Servers.SeeLaurel(guild, stray, true))
	equal(t, "errands for a moderator's gift", len(must(r.Outbox.Errands(guild))), 0)
	must(CarryOver(t.Context(), r.Servers.opts.DB, []storage.GuildID{guild}, nil))
	check(r.Servers.SeeLaurel(guild, stray, true))
	equal(t, "errands", must(r.Outbox.Errands(guild)), []Errand{{Laurel: Laurel{ada.Player, role}}, {Laurel: stray}})
}
