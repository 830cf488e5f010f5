package league_test

import (
	"strings"
	"testing"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
)

func TestExportHoldsDaysPlayersAndWins(t *testing.T) {
	r := newRig(t, monday)
	must(r.League.LoadSet(admin, setOf("Pack", 1), false))
	r.setup(league.Settings{})
	must(r.hint(ada, 1))
	r.win(ada, 4)
	r.win(ada, 2)
	must(r.Session.SubmitTyped(bob, session.OnDay(0), losingRoute))
	check(r.League.Pause(admin))
	var out strings.Builder
	check(r.League.Export(&out))
	equal(t, "export", out.String(),
		`{"type":"day","guild":"11","day":1,"date":"2026-06-01","title":"Drive 1","par":19,"closed":true,"rest":true,"void":false,"number":null}
{"type":"player","guild":"11","player":"731900000000000001","name":"Member-001","streak":1,"best_streak":1,"freezes":1,"wins":1,"points":61,"crowns":1,"unranked":false,"rating":null}
{"type":"result","guild":"11","day":1,"date":"2026-06-01","player":"731900000000000001","first":23,"best":21,"hints":1,"points":61,"crown":true,"moves":"E 0:10 E 1:10 B 2:12"}
`)
}
