package league

import (
	"testing"
	"time"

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
	equal(t, "outbox", r.outbox(), []storage.PostID{recapPost(1), puzzlePost(2)})
	late := must(r.Outbox.Sending(guild, puzzlePost(2), r.now))
	r.pass(24 * hour)
	r.restart()
	want := []storage.PostID{recapPost(1), recapPost(2), puzzlePost(3)}
	equal(t, "outbox", r.outbox(), want)
	equal(t, "a post that is no longer wanted", must(r.Outbox.Sending(guild, puzzlePost(2), r.now)), nil)
	check(r.Outbox.Delivered(guild, *late, 77))
	equal(t, "today's message", r.today().Message, 0)
	equal(t, "posted", len(r.deliver()), len(want))
	equal(t, "outbox", r.outbox(), nil)
}

func TestAPostFoundLateCountsFromItsLastTry(t *testing.T) {
	r := newRig(t, monday)
	check(r.Servers.Setup(admin, Settings{Channel: channel}))
	first := must(r.Outbox.Sending(guild, puzzlePost(1), r.now))
	r.pass(hour)
	second := must(r.Outbox.Sending(guild, puzzlePost(1), r.now))
	equal(t, "the first try, which the nonce rests on", second.FirstTry, first.FirstTry)
	r.pass(10 * hour)
	check(r.Outbox.Delivered(guild, r.agenda().Posts[0], 77))
	equal(t, "posted", r.today().Posted, at(monday).Add(hour))
}

func TestANewChannelGetsThePostOnlyIfTheOldIsGone(t *testing.T) {
	for _, gone := range []bool{false, true} {
		r := started(t)
		r.pass(10 * hour)
		check(r.Servers.Setup(admin, Settings{Channel: channel + 5, Repost: gone}))
		equal(t, "posts", len(r.deliver()), count(gone))
		equal(t, "moved", r.today().Channel == channel+5, gone)
		equal(t, "rest, after a post that came late", r.nextDay().Day.Rest, gone)
	}
}

func TestAWinDuringAnEditAsksForAnother(t *testing.T) {
	r := started(t)
	id, when := storage.EditID{Day: 1}, at("2030-01-01T00:00:00Z")
	must(r.Play.Submit(ada, OnDay(0), losingRoute))
	equal(t, "edits after a lost run", r.agenda().Edits, nil)
	wakes := r.wakes.Load()
	r.win(ada, 0)
	r.win(bob, 0)
	equal(t, "wakes for two wins", r.wakes.Load(), wakes+1)

	check(r.Outbox.Editing(guild, id, when))
	r.win(cy, 0)
	check(r.Outbox.Edited(guild, id, when))
	equal(t, "edits", r.agenda().Edits, []DueEdit{{id, channel, 1001, when.Add(30 * time.Second)}})
	check(r.Outbox.Editing(guild, id, when))
	check(r.Outbox.Edited(guild, id, when))
	equal(t, "edits", r.agenda().Edits, nil)
	r.nextDay()
	equal(t, "edits after the close", len(r.agenda().Edits), 1)
}
