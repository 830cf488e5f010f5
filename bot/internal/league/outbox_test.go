package league_test

import (
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

func (r *rig) outbox() (list []storage.PostID) {
	for _, post := range r.agenda().Posts {
		list = append(list, post.PostID)
	}
	return list
}

func TestARecapGoesFirstAndAClosedDayIsNotPosted(t *testing.T) {
	r := started(t)
	r.pass(24 * hour)
	equal(t, "outbox", r.outbox(), []storage.PostID{league.RecapPost(1), league.PuzzlePost(2)})
	late := must(r.League.Sending(guild, league.PuzzlePost(2), r.now))
	r.pass(24 * hour)
	r.restart()
	want := []storage.PostID{league.RecapPost(1), league.RecapPost(2), league.PuzzlePost(3)}
	equal(t, "outbox", r.outbox(), want)
	equal(t, "a post that is no longer wanted", must(r.League.Sending(guild, league.PuzzlePost(2), r.now)), nil)
	check(r.League.Delivered(guild, *late, 77))
	equal(t, "today's message", r.today().Message, 0)
	equal(t, "posted", len(r.deliver()), len(want))
	equal(t, "outbox", r.outbox(), nil)
}

func TestAPostFoundLateCountsFromItsLastTry(t *testing.T) {
	r := newRig(t, monday)
	check(r.League.Setup(admin, league.Settings{Channel: channel}))
	first := must(r.League.Sending(guild, league.PuzzlePost(1), r.now))
	r.pass(hour)
	second := must(r.League.Sending(guild, league.PuzzlePost(1), r.now))
	equal(t, "the first try, which the nonce rests on", second.FirstTry, first.FirstTry)
	r.pass(10 * hour)
	check(r.League.Delivered(guild, r.agenda().Posts[0], 77))
	equal(t, "posted", r.today().Posted, at(monday).Add(hour))
}

func TestANewChannelGetsThePostOnlyIfTheOldIsGone(t *testing.T) {
	for _, gone := range []bool{false, true} {
		r := started(t)
		r.pass(10 * hour)
		check(r.League.Setup(admin, league.Settings{Channel: channel + 5, Repost: gone}))
		equal(t, "posts", len(r.deliver()), count(gone))
		equal(t, "moved", r.today().Channel == channel+5, gone)
		equal(t, "rest, after a post that came late", r.nextDay().Day.Rest, gone)
	}
}

func TestAWinDuringAnEditAsksForAnother(t *testing.T) {
	r := started(t)
	id, when := storage.EditID{Day: 1}, at("2030-01-01T00:00:00Z")
	must(r.Session.SubmitTyped(ada, session.OnDay(0), losingRoute))
	equal(t, "edits after a lost run", r.agenda().Edits, nil)
	wakes := r.wakes.Load()
	r.win(ada, 0)
	r.win(bob, 0)
	equal(t, "wakes for two wins", r.wakes.Load(), wakes+1)

	check(r.League.Editing(guild, id, when))
	r.win(cy, 0)
	check(r.League.Edited(guild, id, when))
	equal(t, "edits", r.agenda().Edits, []league.DueEdit{{EditID: id, Channel: channel, Message: 1001, After: when.Add(30 * time.Second)}})
	check(r.League.Editing(guild, id, when))
	check(r.League.Edited(guild, id, when))
	equal(t, "edits", r.agenda().Edits, nil)
	r.nextDay()
	equal(t, "edits after the close", len(r.agenda().Edits), 1)
}
