package league_test

import (
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

func TestKillsInTheMiddleOfADuelTakeOffOnlyTheirOwnTime(t *testing.T) {
	r := started(t)
	online := func() { check(r.League.Uptime.Start(false)); r.League.Uptime.SetOnline(true) }
	play := func(seconds int) {
		for range seconds {
			r.pass(league.QuickPulse)
			if r.League.Uptime.PulseDue() {
				check(r.League.Uptime.Pulse())
			}
		}
	}
	online()
	check(r.League.Uptime.Pulse())
	equal(t, "a pulse is due with no duel", r.League.Uptime.PulseDue(), false)
	d := must(r.challenge(ada, bob))
	must(r.Contests.Begin(r.stamped(bob), d.Order))
	for _, seconds := range []int{13, 10} {
		play(seconds)
		r.restart()
		r.pass(40 * time.Second)
		online()
	}
	play(3)
	equal(t, "the clock", must(r.Session.SubmitTyped(r.stamped(bob), session.InDuel(d.Order), route(0))).Duel.Sides[1].Try.Took, 26*time.Second)
}

func TestADuelsClockRunsWithoutTheDailyChannel(t *testing.T) {
	r := started(t)
	d := must(r.challenge(ada, bob))
	check(r.League.DropChannel(guild, channel))
	r.fight(ada, d, 0, time.Minute)
	must(r.Contests.Begin(r.stamped(bob), d.Order))
	r.pass(20 * time.Second)
	equal(t, "the clock", must(r.Session.SubmitTyped(r.stamped(bob), session.InDuel(d.Order), route(0))).Duel.Sides[1].Try.Took, 20*time.Second)
}

func TestAfterABlindRestoreTheRoleIsTakenFromStrays(t *testing.T) {
	const role = 77
	r := started(t)
	check(r.League.Setup(admin, league.Settings{Channel: channel, Champion: new(storage.RoleID(role))}))
	r.win(ada, 0)
	stray := storage.RoleHolder{Player: bob.Player, Role: role}
	check(r.League.SeeRole(guild, stray, true))
	equal(t, "role changes for a moderator's gift", len(must(r.League.RoleChanges(guild))), 0)
	must(r.League.CarryOver(t.Context(), []storage.GuildID{guild}, nil))
	check(r.League.SeeRole(guild, stray, true))
	equal(t, "role changes", must(r.League.RoleChanges(guild)), []storage.RoleChange{{RoleHolder: storage.RoleHolder{Player: ada.Player, Role: role}}, {RoleHolder: stray}})
}
