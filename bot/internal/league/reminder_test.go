package league_test

import (
	"encoding/binary"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// reminded does the scheduler's part for reminders, and lists whom it wrote to.
func (r *rig) reminded() (players []storage.PlayerID) {
	for r.agenda().Remind {
		for _, n := range must(r.Reminders.Take(guild)) {
			players = append(players, n.Player)
		}
	}
	return players
}

func ids(members ...league.Caller) (list []storage.PlayerID) {
	for _, c := range members {
		list = append(list, c.Player)
	}
	return list
}

func TestAReminderComesOnceADayToThoseWhoHaveNotWon(t *testing.T) {
	r := started(t)
	equal(t, "the default", must(r.Reminders.Set(ada, nil)), reminder.Setting{Hours: 2, Next: at("2026-06-02T07:00:00Z")})
	must(r.Reminders.Set(bob, new(5)))
	equal(t, "hours are kept", must(r.Reminders.Set(bob, nil)).Hours, 5)
	must(r.Reminders.Set(cy, nil))
	refused(t, errOf(r.Reminders.Set(dee, new(24))), "from 1 to 23")
	for range 2 {
		r.win(cy, 0)
		must(r.Session.SubmitTyped(ada, session.OnDay(0), losingRoute))
		closes := r.today().Closes
		for _, c := range []struct {
			who   league.Caller
			hours time.Duration
		}{{bob, 5}, {ada, 2}} {
			equal(t, "reminded early", r.reminded(), nil)
			r.now = r.agenda().Next
			equal(t, "the scheduler's next look", r.now, closes.Add(-c.hours*hour))
			equal(t, "reminded", r.reminded(), ids(c.who))
			r.restart()
			equal(t, "reminded after a restart", must(r.Reminders.Take(guild)), nil)
		}
		equal(t, "the scheduler's next look", r.agenda().Next, closes)
		r.nextDay()
	}
}

func TestChangingAReminderSendsNoSecond(t *testing.T) {
	r := started(t)
	must(r.Reminders.Set(ada, new(5)))
	must(r.Reminders.Set(bob, new(5)))
	r.pass(19 * hour)
	equal(t, "reminded", r.reminded(), ids(ada, bob))
	for _, c := range []league.Caller{ada, bob} {
		equal(t, "switched off", must(r.Reminders.Set(c, new(0))), reminder.Setting{})
	}
	equal(t, "the next", must(r.Reminders.Set(ada, new(1))).Next, at("2026-06-03T08:00:00Z"))
	r.pass(4 * hour)
	equal(t, "reminded", r.reminded(), nil)
	r.nextDay()
	r.pass(23 * hour)
	equal(t, "reminded on the next day", r.reminded(), ids(ada))
	equal(t, "what is held after switching off", must(r.League.Dossier(bob)), league.Dossier{})
}

func TestAReminderWhoseTimeHasPassedWaitsForTomorrow(t *testing.T) {
	r := started(t)
	r.pass(23 * hour)
	equal(t, "the next", must(r.Reminders.Set(ada, nil)).Next, at("2026-06-03T07:00:00Z"))
	equal(t, "reminded", r.reminded(), nil)
}

func TestALaterHourMendsOneThatHasPassed(t *testing.T) {
	r := started(t)
	r.now = r.today().Closes.Add(-3 * hour)
	must(r.Reminders.Set(ada, new(5)))
	r.now = must(r.Reminders.Set(ada, new(1))).Next
	equal(t, "when it is due", r.now, r.today().Closes.Add(-hour))
	equal(t, "reminded", r.reminded(), ids(ada))
}

func TestRemindersFollowTheClose(t *testing.T) {
	r := started(t)
	must(r.Reminders.Set(ada, nil))
	r.reminded()
	r.pass(10 * hour)
	r.setup(league.Settings{PostTime: new(18 * 60)})
	r.pass(12 * hour)
	equal(t, "reminded of the old close", r.reminded(), nil)
	r.pass(9 * hour)
	equal(t, "reminded of the later close", r.reminded(), ids(ada))
	r.nextDay()
	r.pass(50 * hour)
	equal(t, "reminded of a day that closed in an outage", r.reminded(), nil)
	check(r.League.Pause(admin))
	r.pass(50 * hour)
	equal(t, "reminded in a pause", must(r.Reminders.Take(guild)), nil)
}

func TestRemindersComeInBatches(t *testing.T) {
	r := started(t)
	const reminderBatch = 10
	var all []league.Caller
	for n := range 2*reminderBatch + 1 {
		all = append(all, member(n))
		must(r.Reminders.Set(member(n), nil))
	}
	r.pass(22 * hour)
	equal(t, "the first batch", len(must(r.Reminders.Take(guild))), reminderBatch)
	equal(t, "the rest", r.reminded(), ids(all[reminderBatch:]...))
}

func TestAReminderThatIsNotRecordedIsNotHandedOut(t *testing.T) {
	r := started(t)
	must(r.Reminders.Set(ada, nil))
	r.raw(func(server *bolt.Bucket) error {
		return server.Bucket([]byte("reminders")).Put(binary.BigEndian.AppendUint64(nil, uint64(bob.Player)), []byte("damaged"))
	})
	r.pass(22 * hour)
	if nudges, err := r.Reminders.Take(guild); err == nil || len(nudges) > 0 {
		t.Errorf("got %d reminders and the error %v; want only an error", len(nudges), err)
	}
}

func TestClosedDMsSwitchAReminderOff(t *testing.T) {
	r := started(t)
	must(r.Reminders.Set(ada, nil))
	r.pass(22 * hour)
	r.reminded()
	check(r.Reminders.Bounced(guild, ada.Player))
	check(r.Reminders.Bounced(guild, bob.Player))
	r.nextDay()
	r.pass(22 * hour)
	equal(t, "reminded", r.reminded(), nil)
	equal(t, "to be told", []bool{must(r.Reminders.NoteRequest(ada)), must(r.Reminders.NoteRequest(bob))}, []bool{true, false})
	check(r.Reminders.ToldOfBounce(ada))
	equal(t, "to be told again", must(r.Reminders.NoteRequest(ada)), false)
}
