package league_test

import (
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// played returns a server with two closed days, an open one and a proposal.
func played(t *testing.T) *rig {
	r := started(t)
	for range 2 {
		r.win(ada, 0)
		r.win(bob, 2)
		r.nextDay()
	}
	r.win(ada, 0)
	r.vote(bob, r.propose(ada, 1), +1)
	r.verify()
	return r
}

func alter[K, V any](table storage.Table[K, V], key K, change func(*V)) {
	v, _ := table.Get(key)
	change(&v)
	table.Put(v)
}

func TestVerifyFindsPlantedDamage(t *testing.T) {
	result := func(c league.Caller, day storage.DayNumber, change func(*storage.Result)) func(*storage.Tx) {
		return func(tx *storage.Tx) { alter(tx.Results(), storage.ResultID{Player: c.Player, Day: day}, change) }
	}
	player := func(change func(*storage.Player)) func(*storage.Tx) {
		return func(tx *storage.Tx) { alter(tx.Players(), ada.Player, change) }
	}
	// crown keeps the player's total in step, so that only the rule is broken.
	crown := func(c league.Caller, day storage.DayNumber) func(*storage.Tx) {
		return func(tx *storage.Tx) {
			result(c, day, func(r *storage.Result) { r.Crown = true })(tx)
			alter(tx.Players(), c.Player, func(p *storage.Player) { p.Crowns++ })
		}
	}
	standing := func(span storage.Span, number uint32, c league.Caller, score int) func(*storage.Tx) {
		return func(tx *storage.Tx) {
			tx.Standings(storage.Period{Span: span, Number: number}).Set(c.Player, score, 99)
		}
	}
	for name, c := range map[string]struct {
		plant  func(*storage.Tx)
		saying string
	}{
		"a streak":                {player(func(p *storage.Player) { p.Streak++ }), "totals"},
		"a freeze":                {player(func(p *storage.Player) { p.Freezes++ }), "totals"},
		"a count of crowns":       {player(func(p *storage.Player) { p.Crowns-- }), "totals"},
		"a hint not paid for":     {result(bob, 1, func(r *storage.Result) { r.Hints++ }), "does not fit"},
		"another par":             {result(bob, 1, func(r *storage.Result) { r.Par++ }), "does not fit"},
		"a crown for the second":  {crown(bob, 1), "crowns of day 1"},
		"a crown on the open day": {crown(ada, 3), "crowns of day 3"},
		"a crown for an insider":  {result(ada, 2, func(r *storage.Result) { r.Insider = true }), "crowns of day 2"},
		"a missing row":           {standing(storage.OneDay, 1, bob, 0), "standings"},
		"a wrong score":           {standing(storage.AllTime, 0, bob, 181), "standings"},
		"a row with no result":    {standing(storage.OneWeek, 7, cy, 50), "standings"},
		"a missing player":        {func(tx *storage.Tx) { tx.Players().Delete(bob.Player) }, "no player"},
		"a missing day":           {func(tx *storage.Tx) { tx.Days().Delete(2) }, "does not follow"},
		"an unknown drive":        {func(tx *storage.Tx) { tx.KnownDrives().Trim(2) }, "index of drives"},
		"a vote":                  {func(tx *storage.Tx) { alter(tx.Sandbox().Proposals(), 1, func(p *storage.Proposal) { p.Up++ }) }, "proposal 1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := played(t)
			check(r.db.Update(guild, func(tx *storage.Tx) error { c.plant(tx); return nil }))
			r.finds(c.saying)
		})
	}
}

func TestVerifyFindsDamageBelowTheRecords(t *testing.T) {
	for bucket, saying := range map[string]string{"counts": "damaged in counts", "results": "damaged in results"} {
		r := played(t)
		r.raw(func(server *bolt.Bucket) error {
			b := server.Bucket([]byte(bucket))
			key, _ := b.Cursor().First()
			return b.Put(key, []byte{0, 0, 0, 9})
		})
		r.finds(saying)
	}
}

func (r *rig) finds(saying string) {
	r.t.Helper()
	if problems := must(r.Audit.Verify()); !strings.Contains(strings.Join(problems, "\n"), saying) {
		r.t.Fatalf("got the problems %q; want one that says %q", problems, saying)
	}
}
