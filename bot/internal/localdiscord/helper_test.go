package localdiscord_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A world is a local Discord with one server, which the tests call as a bare
// HTTP and websocket client, so that they can send what the bot never would.
type world struct {
	*Server
	t       *testing.T
	guild   *Guild
	general *Channel
	ada     *Member
	posts   string // the path of general's messages
}

// newWorld lifts the limits on speed, unless opts sets them.
func newWorld(t *testing.T, opts Options) *world {
	t.Helper()
	if opts.GlobalLimit == 0 {
		opts.GlobalLimit = Off
	}
	if opts.IdentifyGap == 0 {
		opts.IdentifyGap = Off
	}
	if opts.AckLimit == 0 {
		opts.AckLimit = discordtest.Patience
	}
	w := &world{Server: discordtest.StartWithoutSpec(t, opts), t: t}
	w.guild = w.AddGuild("Puzzlers")
	w.general, w.ada = w.guild.AddChannel("general"), w.guild.AddMember("Ada")
	w.posts = "/channels/" + w.general.ID.String() + "/messages"
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An answer is a response, with the fields that the tests read.
type answer struct {
	status int
	header http.Header
	body   []byte

	Code int
	ID   ID
}

func (w *world) do(method, address string, header http.Header, body []byte) answer {
	w.t.Helper()
	req, err := http.NewRequestWithContext(w.t.Context(), method, address, bytes.NewReader(body))
	must(w.t, err)
	req.Header = header
	resp, err := new(http.Transport).RoundTrip(req)
	must(w.t, err)
	defer func() { _ = resp.Body.Close() }()
	a := answer{status: resp.StatusCode, header: resp.Header}
	a.body, err = io.ReadAll(resp.Body)
	must(w.t, err)
	_ = json.Unmarshal(a.body, &a) // not every body is an object
	return a
}

// call sends a request as the bot, with a file of each size given.
func (w *world) call(method, path, body string, files ...int) answer {
	w.t.Helper()
	kind, data := "application/json", bytes.NewBufferString(body)
	if len(files) > 0 {
		data.Reset()
		parts := multipart.NewWriter(data)
		must(w.t, parts.WriteField("payload_json", body))
		for i, size := range files {
			file, err := parts.CreateFormFile(fmt.Sprintf("files[%d]", i), "map.png")
			must(w.t, err)
			_, err = file.Write(make([]byte, size))
			must(w.t, err)
		}
		must(w.t, parts.Close())
		kind = parts.FormDataContentType()
	}
	return w.do(method, w.URL()+"/api/v10"+path, http.Header{"Authorization": {"Bot " + w.Token()}, "Content-Type": {kind}}, data.Bytes())
}

func (w *world) post(body string, files ...int) answer {
	w.t.Helper()
	return w.call("POST", w.posts, body, files...)
}

func (w *world) accepted(a answer) answer {
	w.t.Helper()
	if a.status >= http.StatusMultipleChoices {
		w.t.Errorf("refused with %d %.300s", a.status, a.body)
	}
	return a
}

// refused expects a refusal that is not the bot's fault.
func (w *world) refused(a answer, status, code int) {
	w.t.Helper()
	w.wantRefusal(a, status, code, 0)
}

// blamed expects a refusal that counts as a violation.
func (w *world) blamed(a answer, status, code int) {
	w.t.Helper()
	w.wantRefusal(a, status, code, 1)
}

func (w *world) wantRefusal(a answer, status, code, violations int) {
	w.t.Helper()
	if got := w.TakeViolations(); a.status != status || a.Code != code || len(got) != violations {
		w.t.Errorf("got %d %.300s and violations %v; want %d, code %d and %d violations", a.status, a.body, got, status, code, violations)
	}
}

// A limit is a body that is accepted at a size of most, and refused at one more.
type limit struct {
	most int
	body func(n int) string
}

// long puts a text of n code points, each of four bytes, in place of $.
func long(most int, template string) limit {
	return limit{most, func(n int) string { return strings.Replace(template, "$", strings.Repeat("𝐚", n), 1) }}
}

// many puts n items in place of $. In an item, # becomes its number.
func many(most int, template, item string) limit {
	return limit{most, func(n int) string { return strings.Replace(template, "$", items(n, item), 1) }}
}

func items(n int, item string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(all, ",")
}

func (w *world) checkBodies(send func(body string) answer, limits []limit, invalid []string) {
	w.t.Helper()
	for _, l := range limits {
		w.accepted(send(l.body(l.most)))
		invalid = append(invalid, l.body(l.most+1))
	}
	for _, body := range invalid {
		a := send(body)
		if len(w.TakeViolations()) != 1 || a.status != http.StatusBadRequest || a.Code != 50035 || !bytes.Contains(a.body, []byte(`"_errors"`)) {
			w.t.Errorf("%.200s\ngot %d %.200s; want 50035", body, a.status, a.body)
		}
	}
}

// A link is a gateway connection.
type link struct {
	t  *testing.T
	ws *websocket.Conn
}

type event struct {
	Op, S int
	T     string
	D     json.RawMessage
}

func (w *world) dial(path string) link {
	w.t.Helper()
	ws, resp, err := new(websocket.Dialer).Dial(strings.Replace(w.URL(), "http", "ws", 1)+path, nil)
	must(w.t, err)
	_ = resp.Body.Close()
	w.t.Cleanup(func() { _ = ws.Close() })
	must(w.t, ws.SetReadDeadline(time.Now().Add(discordtest.Patience)))
	return link{w.t, ws}
}

func (l link) send(text string) {
	l.t.Helper()
	must(l.t, l.ws.WriteMessage(websocket.TextMessage, []byte(text)))
}

// want reads the next event, which must have this opcode and name.
func (l link) want(op int, name string) event {
	l.t.Helper()
	var e event
	must(l.t, l.ws.ReadJSON(&e))
	if e.Op != op || e.T != name {
		l.t.Fatalf("got op %d %s; want op %d %s", e.Op, e.T, op, name)
	}
	return e
}

// wantClose reads up to the end of the connection.
func (l link) wantClose(code int) {
	l.t.Helper()
	var err error
	for err == nil {
		_, _, err = l.ws.ReadMessage()
	}
	if !websocket.IsCloseError(err, code) {
		l.t.Errorf("got %v; want close code %d", err, code)
	}
}

func (w *world) identifyWith(fields string) string {
	return `{"op":2,"d":{"token":"` + w.Token() + `",` + fields + `}}`
}

// greet dials, reads Hello and sends a first message.
func (w *world) greet(path, first string) link {
	w.t.Helper()
	l := w.dial(path + "?v=10&encoding=json")
	l.want(10, "")
	l.send(first)
	return l
}

// connect identifies with no intents, and returns the session's id.
func (w *world) connect() (link, string) {
	w.t.Helper()
	l := w.greet("/gateway", w.identifyWith(`"intents":0`))
	var ready struct {
		Session string `json:"session_id"`
	}
	must(w.t, json.Unmarshal(l.want(0, "READY").D, &ready))
	return l, ready.Session
}

func (w *world) register(body string) answer {
	w.t.Helper()
	return w.call("PUT", "/applications/"+w.Bot().ID.String()+"/commands", body)
}
