package localdiscord_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
)

const (
	hello  = `{"content":"hello"}`
	button = `{"type":2,"style":1,"label":"Go","custom_id":"id#"}`
	option = `{"label":"a","value":"v#"}`
)

func embed(fields string) string { return `{"embeds":[{` + fields + `}]}` }
func row(controls string) string {
	return `{"components":[{"type":1,"components":[` + controls + `]}]}`
}
func menu(fields string) string    { return row(`{"type":3,"custom_id":"m",` + fields + `}`) }
func mentions(rules string) string { return `{"content":"a","allowed_mentions":{` + rules + `}}` }

func TestMessageBodies(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	w.checkBodies(func(body string) answer { return w.post(body) }, []limit{
		long(2000, `{"content":"$"}`),
		long(25, `{"content":"a","nonce":"$"}`),
		many(10, `{"embeds":[$]}`, `{"title":"a"}`),
		long(256, embed(`"title":"$"`)),
		long(4096, embed(`"description":"$"`)),
		long(2048, embed(`"footer":{"text":"$"}`)),
		long(256, embed(`"author":{"name":"$"}`)),
		many(25, embed(`"fields":[$]`), `{"name":"a","value":"b"}`),
		long(256, embed(`"fields":[{"name":"$","value":"b"}]`)),
		long(1024, embed(`"fields":[{"name":"a","value":"$"}]`)),
		long(2000, `{"embeds":[{"description":"`+strings.Repeat("a", 4000)+`"},{"description":"$"}]}`),
		many(5, `{"components":[$]}`, `{"type":1,"components":[`+button+`]}`),
		many(5, row("$"), button),
		long(100, row(`{"type":2,"style":1,"label":"a","custom_id":"$"}`)),
		long(80, row(`{"type":2,"style":1,"label":"$","custom_id":"a","emoji":{"name":"✅"}}`)),
		long(512-len("https://a.invalid/"), row(`{"type":2,"style":5,"label":"a","url":"https://a.invalid/$"}`)),
		many(25, menu(`"options":[$]`), option),
		long(150, menu(`"placeholder":"$","options":[`+option+`]`)),
		long(100, menu(`"options":[{"label":"$","value":"a"}]`)),
		long(100, menu(`"options":[{"label":"a","value":"$"}]`)),
		long(100, menu(`"options":[{"label":"a","value":"a","description":"$"}]`)),
	}, []string{
		`{"content":1}`,
		`{"content":"a","flags":64}`,
		`{"content":"a","nonce":1.5}`,
		`{"content":"a","attachments":[{"id":"0","filename":"never-sent.png"}]}`,
		embed(``),
		embed(`"fields":[{"name":"a","value":" "}]`),
		embed(`"image":{"url":"attachment://missing.png"}`),
		row(``),
		row(button + "," + button),
		`{"components":[` + items(2, `{"type":1,"components":[{"type":2,"style":1,"label":"a","custom_id":"same"}]}`) + `]}`,
		`{"components":[` + button + `]}`,
		row(`{"type":2,"style":1,"label":"a"}`),
		row(`{"type":2,"style":1,"custom_id":"a"}`),
		row(`{"type":2,"style":0,"label":"a","custom_id":"a"}`),
		row(`{"type":2,"style":1,"label":"a","custom_id":"a","url":"https://a.invalid"}`),
		row(`{"type":2,"style":5,"label":"a","custom_id":"a","url":"https://a.invalid"}`),
		row(`{"type":2,"style":5,"label":"a"}`),
		row(`{"type":2,"style":1,"label":"a","custom_id":"a","emoji":{}}`),
		row(`{"type":2,"style":1,"label":"a","custom_id":"a","emoji":{"name":"smile"}}`),
		row(button + `,{"type":3,"custom_id":"m","options":[` + option + `]}`),
		row(`{"type":4,"style":1,"label":"a","custom_id":"a"}`),
		menu(`"options":[]`),
		menu(`"options":[` + option + "," + option + `]`),
		mentions(`"parse":["users"],"users":["1"]`),
		mentions(`"parse":["roles"],"roles":["1"]`),
	})
	before := len(w.general.Posts())
	w.blamed(w.post(`{}`), 400, 50006)
	w.blamed(w.post(`{"content":" \n"}`), 400, 50006)
	w.blamed(w.post(`{"content":`), 400, 50109)
	w.blamed(w.call("GET", "/nowhere", ""), 404, 0)
	if n := len(w.general.Posts()); n != before {
		t.Errorf("refused posts left %d messages", n-before)
	}
}

func TestUploads(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	const mib = 1 << 20
	w.accepted(w.post(`{}`, make([]int, 10)...))
	w.blamed(w.post(`{}`, make([]int, 11)...), 400, 50035)
	w.accepted(w.post(`{}`, 10*mib))
	w.blamed(w.post(`{}`, 10*mib+1), 413, 40005)
	w.blamed(w.post(`{}`, 9*mib, 9*mib, 7*mib), 413, 40005)
	w.blamed(w.post(`{"attachments":[]}`, 1), 400, 50035)
	w.blamed(w.post(`{"attachments":[{"id":0,"filename":""}]}`, 1), 400, 50035)
	w.blamed(w.post(`{"attachments":[{"id":0,"filename":"a.txt"}],"embeds":[{"image":{"url":"attachment://a.txt"}}]}`, 1), 400, 50035)

	id := w.accepted(w.post(hello, 3)).ID
	first, _ := w.Message(id)
	address := first.Attachments[0].URL
	if got := w.accepted(w.do("GET", address, http.Header{}, nil)); len(got.body) != 3 {
		t.Errorf("downloaded %q", got.body)
	}
	unsigned, _, _ := strings.Cut(address, "?")
	w.blamed(w.do("GET", unsigned, http.Header{}, nil), 404, 0)
	w.blamed(w.do("GET", address, http.Header{"Authorization": {"Bot " + w.Token()}}, nil), 403, 0)

	for _, edit := range []struct {
		body string
		want int
	}{{`{}`, 2}, {`{"attachments":null}`, 3}, {`{"attachments":[{"id":0}]}`, 1}} {
		w.accepted(w.call("PATCH", w.posts+"/"+id.String(), edit.body, 1))
		if m, _ := w.Message(id); len(m.Attachments) != edit.want {
			t.Errorf("an upload with %s left %d files; want %d", edit.body, len(m.Attachments), edit.want)
		}
	}
	w.refused(w.do("GET", address, http.Header{}, nil), 404, 0)
}

func TestNonce(t *testing.T) {
	t.Parallel()
	var minutes atomic.Int64
	w := newWorld(t, Options{Now: func() time.Time { return time.Unix(1.8e9+60*minutes.Load(), 0) }})
	const enforced = `{"content":"a","nonce":"n","enforce_nonce":true}`
	first := w.post(enforced).ID
	minutes.Add(1)
	if again := w.post(enforced).ID; again != first {
		t.Error("a repeat within the window posted again")
	}
	minutes.Add(1)
	second := w.post(enforced).ID
	third := w.post(`{"content":"a","nonce":"n"}`).ID
	if second == first || third == second {
		t.Errorf("got %s, %s after the window, and %s unenforced", first, second, third)
	}
	if history := w.call("GET", w.posts, "").body; strings.Contains(string(history), "nonce") {
		t.Errorf("history tells the nonce: %s", history)
	}
	w.DeleteMessage(third)
	w.refused(w.post(enforced), 404, 10008)
}

func TestPings(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	open, shut := w.guild.AddRole("Open"), w.guild.AddRole("Shut")
	shut.SetMentionable(false)
	check := func(rules string, want Pings) {
		t.Helper()
		m, _ := w.Message(w.accepted(w.post(fmt.Sprintf(`{"content":"@everyone <@%s> <@&%s> <@&%s>"%s}`, w.ada.ID, open.ID, shut.ID, rules))).ID)
		if diff := cmp.Diff(want, m.Pinged); diff != "" {
			t.Errorf("with %s: %s", rules, diff)
		}
	}
	all := Pings{Everyone: true, Users: []ID{w.ada.ID}, Roles: []ID{open.ID}}
	check(``, all)
	check(`,"allowed_mentions":{"parse":null}`, all)
	check(`,"allowed_mentions":{"parse":[]}`, Pings{})
	onlyShut := `,"allowed_mentions":{"parse":[],"roles":["` + shut.ID.String() + `"]}`
	check(onlyShut, Pings{})
	w.general.Allow(MentionEveryone)
	check(onlyShut, Pings{Roles: []ID{shut.ID}})
}

func TestAccess(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	w.refused(w.do("GET", w.URL()+"/api/v9/users/@me", http.Header{"Authorization": {w.Token()}}, nil), 401, 0)
	w.refused(w.call("GET", "/guilds/1", ""), 404, 10004)
	w.refused(w.call("PATCH", w.posts+"/1", hello), 404, 10008)
	said, err := w.ada.Say(w.general, "mine")
	must(t, err)
	w.blamed(w.call("PATCH", w.posts+"/"+said.ID.String(), hello), 403, 50005)
	for denied, code := range map[Permissions]int{ViewChannel: 50001, SendMessages: 50013, EmbedLinks: 50013, AttachFiles: 50013} {
		w.general.Deny(denied)
		w.refused(w.post(embed(`"title":"a"`), 1), 403, code)
		w.general.Restore()
	}
	dm := "/channels/" + w.accepted(w.call("POST", "/users/@me/channels", `{"recipient_id":"`+w.ada.ID.String()+`"}`)).ID.String() + "/messages"
	w.accepted(w.call("POST", dm, hello))
	w.ada.CloseDMs()
	w.refused(w.call("POST", dm, hello), 403, 50007)
	w.guild.SetOutage(true)
	w.refused(w.post(hello), 503, 0)
	w.guild.RemoveBot()
	w.refused(w.post(hello), 403, 50001)
	w.general.Delete()
	w.refused(w.post(hello), 404, 10003)
}

func TestHistory(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	var ids []ID
	for range 4 {
		ids = append(ids, w.post(hello).ID)
	}
	want := func(query string, want ...ID) {
		t.Helper()
		var page []answer
		must(t, json.Unmarshal(w.accepted(w.call("GET", w.posts+query, "")).body, &page))
		if !slices.EqualFunc(page, want, func(a answer, id ID) bool { return a.ID == id }) {
			t.Errorf("%s gave %v; want %v", query, page, want)
		}
	}
	want("?limit=2", ids[3], ids[2])
	want("?limit=100&before="+ids[2].String(), ids[1], ids[0])
	want("?limit=2&after="+ids[0].String(), ids[2], ids[1])
	w.blamed(w.call("GET", w.posts+"?limit=0", ""), 400, 50035)
	w.blamed(w.call("GET", w.posts+"?limit=101", ""), 400, 50035)
	w.general.Deny(ReadMessageHistory)
	want("")
}

func TestThreads(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	start := func(id ID, body string) answer { return w.call("POST", w.posts+"/"+id.String()+"/threads", body) }
	w.checkBodies(func(body string) answer { return start(w.post(hello).ID, body) },
		[]limit{long(100, `{"name":"$"}`)}, []string{`{}`, `{"name":"a","auto_archive_duration":61}`})
	const named = `{"name":"Day 1"}`
	id := w.post(hello).ID
	w.general.Deny(CreatePublicThreads)
	w.refused(start(id, named), 403, 50013)
	w.general.Restore()
	thread := "/channels/" + w.accepted(start(id, named)).ID.String() + "/messages"
	w.refused(start(id, named), 400, 160004)
	w.accepted(w.call("POST", thread, hello))
	w.Channel(id).Archive(false)
	w.refused(w.call("POST", thread, hello), 400, 50083)
	w.Channel(id).Archive(true)
	w.refused(w.call("POST", thread, hello), 403, 160005)
}

func TestRouteLimit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{RouteLimit: 2, RouteWindow: time.Hour})
	for _, left := range []string{"1", "0"} {
		if h := w.accepted(w.post(hello)).header; h.Get("X-RateLimit-Remaining") != left || h.Get("X-RateLimit-Limit") != "2" {
			t.Errorf("got %v; want %s left of 2", h, left)
		}
	}
	a := w.post(hello)
	w.refused(a, 429, 0)
	if a.header.Get("Retry-After") == "" || a.header.Get("X-RateLimit-Scope") != "user" || !strings.Contains(string(a.body), `"retry_after":3`) {
		t.Errorf("got %v %s", a.header, a.body)
	}
	w.accepted(w.call("POST", "/channels/"+w.guild.AddChannel("other").ID.String()+"/messages", hello))
}

func TestGlobalLimitSparesInteractions(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{GlobalLimit: 1, RouteLimit: Off})
	b := w.bot()
	a := w.post(hello)
	for try := 0; a.status == http.StatusOK && try < 20; try++ { // a slow machine may cross into the next second
		a = w.post(hello)
	}
	w.blamed(a, 429, 0)
	if a.header.Get("X-RateLimit-Global") != "true" || !strings.Contains(string(a.body), `"global":true`) {
		t.Errorf("got %v %s", a.header, a.body)
	}
	in := b.slash()
	w.accepted(in.callback(4, hello))
	w.accepted(in.followUp(hello))
}
