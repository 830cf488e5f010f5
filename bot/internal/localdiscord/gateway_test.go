package localdiscord_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
)

func (w *world) wantViolation(code int) {
	w.t.Helper()
	if got := w.TakeViolations(); len(got) != 1 || got[0].Code != code {
		w.t.Errorf("got the violations %v; want one with code %d", got, code)
	}
}

func (w *world) resume(path, session string, seq int) link {
	w.t.Helper()
	return w.greet(path, fmt.Sprintf(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, w.Token(), session, seq))
}

func TestGatewayRefusals(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	identify := w.identifyWith(`"intents":0`)
	for _, c := range []struct {
		code int
		sent []string
	}{
		{4001, []string{`{"op":99}`}},
		{4002, []string{`not JSON`}},
		{4002, []string{`{"op":1,"d":"` + strings.Repeat("a", 4096) + `"}`}},
		{4003, []string{`{"op":3,"d":{}}`}},
		{4005, []string{identify, identify}},
		{4008, slices.Repeat([]string{`{"op":1,"d":null}`}, 121)},
		{4010, []string{w.identifyWith(`"intents":0,"shard":[2,2]`)}},
		{4013, []string{w.identifyWith(`"shard":[0,1]`)}},
		{4013, []string{w.identifyWith(`"intents":1073741824`)}},
		{4014, []string{w.identifyWith(`"intents":2`)}},
		{4014, []string{w.identifyWith(`"intents":256`)}},
		{4014, []string{w.identifyWith(`"intents":32768`)}},
	} {
		l := w.greet("/gateway", c.sent[0])
		for _, text := range c.sent[1:] {
			l.send(text)
		}
		l.wantClose(c.code)
		w.wantViolation(c.code)
	}
	w.dial("/gateway?v=6").wantClose(4012)
	w.wantViolation(4012)
	w.greet("/gateway", `{"op":2,"d":{"token":"wrong","intents":0}}`).wantClose(4004)

	for range 2500 - len(w.Guilds()) {
		w.AddGuild("Another")
	}
	w.greet("/gateway", identify).wantClose(4011)
	w.wantViolation(4011)
}

func TestMissedHeartbeatsEndTheSession(t *testing.T) {
	t.Parallel()
	l, _ := newWorld(t, Options{Heartbeat: time.Second}).connect()
	l.wantClose(4009)
}

func TestOverdrawnIdentifiesResetTheToken(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{IdentifyBudget: 2})
	w.connect()
	_, session := w.connect()
	w.resume("/resume", session, 1).want(0, "RESUMED") // resumes are free
	if body := string(w.call("GET", "/gateway/bot", "").body); !strings.Contains(body, `"remaining":0`) {
		t.Errorf("got %s", body)
	}
	w.greet("/gateway", w.identifyWith(`"intents":0`)).wantClose(4004)
	w.wantViolation(4004)
	w.refused(w.post(hello), 401, 0)
}

func TestShardsTakeTurnsAndHearOnlyTheirServers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{Shards: 3, MaxConcurrency: 2, IdentifyGap: time.Hour})
	guilds := []*Guild{w.guild, w.AddGuild("Second")}
	for shard, g := range guilds {
		l := w.greet("/gateway", w.identifyWith(fmt.Sprintf(`"intents":1,"shard":[%d,3]`, shard)))
		l.want(0, "READY")
		if e := l.want(0, "GUILD_CREATE"); !strings.Contains(string(e.D), g.Name) || int(g.ID>>22%3) != shard {
			t.Errorf("shard %d got %s", shard, e.D)
		}
		l.send(`{"op":1,"d":2}`)
		l.want(11, "")
	}
	w.greet("/gateway", w.identifyWith(`"intents":1,"shard":[2,3]`)).want(9, "")
	w.wantViolation(9)
}

func TestResuming(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	w.accepted(w.register(options(``)))
	_, session := w.connect()
	w.Disrupt(Drop())
	must(t, w.ada.Slash(w.general, "c").Err())
	w.resume("/gateway", session, 1).want(9, "") // the wrong address
	w.resume("/resume", "unknown", 1).want(9, "")
	l := w.resume("/resume", session, 1)
	if missed := l.want(0, "INTERACTION_CREATE"); missed.S != 2 {
		t.Errorf("the missed event is number %d", missed.S)
	}
	l.want(0, "RESUMED")

	must(t, l.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")))
	l.wantClose(1000)
	w.resume("/resume", session, 3).want(9, "")

	must(t, w.ada.Slash(w.general, "c").Err()) // lost to a fresh identify
	l, session = w.connect()
	l.send(`{"op":1,"d":1}`)
	l.want(11, "")
	w.resume("/resume", session, 99).wantClose(4007)
	w.wantViolation(4007)
}
