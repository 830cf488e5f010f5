package league_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/storage"
)

// traces lists the buckets in which a key or a value holds a member's id or name.
func (r *rig) traces(c league.Caller) (buckets []string) {
	signs := [][]byte{[]byte(c.Name), []byte(c.Player.String()), binary.BigEndian.AppendUint64(nil, uint64(c.Player))}
	r.raw(func(server *bolt.Bucket) error {
		return server.ForEach(func(name, _ []byte) error {
			return server.Bucket(name).ForEach(func(k, v []byte) error {
				if slices.ContainsFunc(signs, func(sign []byte) bool { return bytes.Contains(k, sign) || bytes.Contains(v, sign) }) {
					buckets = append(buckets, string(name))
				}
				return nil
			})
		})
	})
	return slices.Compact(buckets)
}

func TestForgetLeavesNoTrace(t *testing.T) {
	r := newRig(t, "2026-05-30T09:00:00Z") // a week and a month end tomorrow
	r.setup(league.Settings{Sandbox: new(sandboxChannel)})
	must(r.Sandbox.Decide(ada, r.propose(ada, 1), 1, storage.Promoted))
	for range 3 {
		r.win(ada, 0)
		r.win(bob, 2)
		r.nextDay()
	}
	must(r.hint(ada, 1))
	r.win(ada, 0)
	must(r.Sandbox.Decide(admin, r.propose(ada, 2), 1, storage.Promoted))
	declined, open, bobs := r.propose(ada, 3), r.propose(ada, 4), r.propose(bob, 5)
	must(r.Sandbox.Decide(admin, declined, 1, storage.Declined))
	r.vote(bob, open, +1)
	r.vote(ada, bobs, +1)
	r.vote(cy, bobs, -1)
	must(r.League.LoadSet(ada, setOf("Pack", 6), true))
	must(r.League.LoadSet(ada, setOf("Pack", 7), true))
	must(r.League.Preview(ada, 5))
	must(r.Reminders.Set(ada, nil))
	must(r.Session.Deal(t.Context(), ada, 1))
	must(r.Session.SaveState(ada, "WWB"))
	must(r.sabotage(ada, 2))
	check(r.Session.PreferText(ada, true))
	must(r.Session.GiveUp(ada, session.OnLadder(r.climb(ada).Climb.Order)))
	r.climb(ada)
	duel := must(r.challenge(bob, ada))
	r.fight(ada, duel, 0, 0)
	r.fight(bob, duel, 2, 0)
	must(r.challenge(ada, cy))
	must(r.excuse(ada, 1, 2, false))
	must(r.Session.Open(ada, session.Lesson(9)))

	equal(t, "traces before", r.traces(ada), []string{"attempts", "boards", "changes", "climbers", "climbs", "days", "deadlines", "deals", "duel_index", "duels", "lessons_met", "players", "playtests",
		"preferences", "proposals", "queue", "reminders", "replacements", "results", "rivalries", "rows", "rulings", "sabotages", "scores", "sightings"})
	equal(t, "the sections of the export", slices.Sorted(maps.Keys(must(r.League.Dossier(ada)))), []string{"admin_changes", "attempts", "boards", "duel_tallies", "duels", "ladder", "own_record", "pieces_met", "player",
		"playtests_and_votes", "practice_drives", "preferences", "proposals", "queued_sets", "rated_drives", "reminder", "results", "rulings", "sabotages", "seen_ahead", "set_offered_as_a_correction"})
	others := must(r.League.Dossier(bob))["results"].([]storage.Result)

	equal(t, "unscored", must(r.League.Forget(context.Background(), ada)).Unscored, true)
	equal(t, "traces", r.traces(ada), nil)
	equal(t, "the export", must(r.League.Dossier(ada)), league.Dossier{league.DeletionSection: true, "hash_kept_until_the_close": true, "hashes_of_drives_seen_ahead": 5})
	for i := range others {
		others[i].Crown = true
	}
	equal(t, "the results of others, but for the crowns that passed on", must(r.League.Dossier(bob))["results"].([]storage.Result), others)
	equal(t, "tallies", r.tallies(bobs), [3]int{1, 0, 1})
	equal(t, "queued", must(r.League.Lineup(guild)).Len, 3)
	equal(t, "decisions", []storage.Decision{must(r.Sandbox.Card(guild, declined)).Decision, must(r.Sandbox.Card(guild, open)).Decision},
		[]storage.Decision{storage.Declined, storage.Withdrawn})
	equal(t, "the crown of day 1", names(must(r.League.Bulletin(guild, league.PuzzlePost(1))).Leaders), []string{bob.Name})
	r.verify()

	r.nextDay()
	equal(t, "the export after the close", must(r.League.Dossier(ada)), league.Dossier{league.DeletionSection: true, "hashes_of_drives_seen_ahead": 5})
	for range 3 { // the queue's
		r.win(bob, 0)
		r.nextDay()
	}
	equal(t, "the export with only the proposals that had no day", must(r.League.Dossier(ada)), league.Dossier{league.DeletionSection: true, "hashes_of_drives_seen_ahead": 3})
	r.pass(league.KeptSighting)
	equal(t, "the export in the end", must(r.League.Dossier(ada)), league.Dossier{league.DeletionSection: true})
	r.raw(func(server *bolt.Bucket) error {
		equal(t, "hashes", server.Bucket([]byte("forgotten")).Stats().KeyN, 0)
		return nil
	})
}

func TestForgetGivesNoSecondTry(t *testing.T) {
	r := started(t)
	r.win(ada, 8)
	must(r.hint(bob, 1))
	for _, c := range []league.Caller{ada, bob} {
		must(r.League.Forget(context.Background(), c))
		equal(t, "unscored after a second deletion", must(r.League.Forget(context.Background(), c)).Unscored, true)
		r.restart()
		must(r.Session.SubmitTyped(c, session.OnDay(0), losingRoute))
		refused(t, errOf(r.hint(c, 1)), "unscored")
		out := r.win(c, 0)
		equal(t, "forgotten and scored", []bool{out.Barred, out.Scored}, []bool{true, false})
		equal(t, "traces besides the board that they have played since", r.traces(c), []string{"plans"})
	}
	must(r.Session.SubmitTyped(cy, session.OnDay(0), losingRoute))
	equal(t, "unscored after only a lost run", must(r.League.Forget(context.Background(), cy)).Unscored, false)
	equal(t, "points", r.win(cy, 0).Result.Points, 100)
	r.nextDay()
	equal(t, "points on the next day", r.win(ada, 0).Player.Points, 100)
}

func TestAServerIsErased30DaysAfterRemovingTheBot(t *testing.T) {
	r := started(t)
	r.win(ada, 0)
	check(r.League.Setup(league.Caller{Guild: guild + 1}, league.Settings{Channel: channel}))
	check(r.League.SetPresent(guild, false))
	due := r.now.Add(30 * 24 * hour)

	r.now = due.Add(-time.Second)
	check(r.League.SetPresent(guild, false)) // as after each restart
	check(r.League.Purge(guild))
	equal(t, "purge and next look", []any{r.agenda().Purge, r.agenda().Next}, []any{false, due})
	equal(t, "the latest day", r.today().Number, 1)

	r.now = due
	equal(t, "purge", r.agenda().Purge, true)
	check(r.League.Purge(guild))
	check(r.League.SetPresent(guild, false))
	equal(t, "agenda", r.agenda(), league.Agenda{})
	equal(t, "servers", must(r.League.Guilds()), []storage.GuildID{guild + 1})
}

func TestNoOutageOrReturnErasesAServer(t *testing.T) {
	for _, removed := range []bool{false, true} {
		r := started(t)
		r.win(ada, 0)
		check(r.League.SetPresent(guild, !removed))
		r.pass(400 * 24 * hour)
		r.restart()
		check(r.League.SetPresent(guild, true))
		equal(t, "purge", r.agenda().Purge, false)
		check(r.League.Purge(guild))
		equal(t, "streak", r.win(ada, 0).Player.Streak, 2)
	}
}
