package bot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"
	"time"
)

// secondMonday is the date of drive #8.
var secondMonday = time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // It only found a port.
	return listener.Addr().String()
}

// playingOnTheWeb is [playing] with the web board on.
func playingOnTheWeb(t *testing.T, days int) (*rig, *club) {
	r, address := idleRig(t, secondMonday), freeAddress(t)
	r.web = Web{Listen: address, PublicURL: "http://" + address + "/"}
	r.start()
	c := newClub(t, r.discord)
	c.begin(forks(days))
	return r, c
}

// A tab sends what the page would, and keeps what it would keep.
type tab struct {
	t      testing.TB
	url    string
	client *http.Client
	place  string
	board  webBoard

	status int
	raw    string
	sheet  webSheet
}

type webChoice struct {
	Label, Do, Arg string
	Drive          *string
}

type webBoard struct {
	Drive, Title, Plan string
	Hints              int
	Offers             []webChoice
}

type webSheet struct {
	Title, Share, Command string
	Choices, Grid         []webChoice
}

func newTab(t testing.TB, url string) *tab {
	jar, _ := cookiejar.New(nil) // It fails only for bad options.
	return &tab{t: t, url: url, client: &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}}
}

func (r *rig) visitor() *tab { return newTab(r.t, r.web.PublicURL).ask("start") }

// link returns the token of a reply's personal link.
func (a answer) link() string {
	a.player.club.t.Helper()
	button, _ := a.Control("Touch the board")
	_, token, found := strings.Cut(button.URL, "#")
	if !found || !a.Private() {
		a.player.club.t.Fatalf("want a private reply with a personal link, got %q under:\n%s", button.URL, a.Text())
	}
	return token
}

// follow opens a reply's personal link in a new browser.
func (r *rig) follow(a answer) *tab { return r.visitor().ask("link", "arg", a.link()).press("Play") }

func (b *tab) ask(action string, fields ...any) *tab {
	b.t.Helper()
	request := map[string]any{"place": b.place, "drive": b.board.Drive, "plan": b.board.Plan, "hints": b.board.Hints, "date": secondMonday.Format(time.DateOnly)}
	for i := 0; i < len(fields); i += 2 {
		request[fields[i].(string)] = fields[i+1]
	}
	body, _ := json.Marshal(request) // It holds only text and numbers.
	resp, err := b.client.Post(b.url+"api/"+action, "application/json", bytes.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	defer resp.Body.Close() //nolint:errcheck // It is only read.
	raw, err := io.ReadAll(resp.Body)
	var answer struct {
		Place *string
		Board *webBoard
		Sheet webSheet
	}
	if err := cmp.Or(err, json.Unmarshal(raw, &answer)); err != nil {
		b.t.Fatalf("%s: %v in %s", action, err, raw)
	}
	b.status, b.raw, b.sheet = resp.StatusCode, string(raw), answer.Sheet
	b.place, b.board = *cmp.Or(answer.Place, &b.place), *cmp.Or(answer.Board, &b.board)
	return b
}

// taps makes the moves of a plan, such as B 0:5 E 1:2, a tap each.
func (b *tab) taps(moves string) *tab {
	b.t.Helper()
	for words := strings.Fields(moves); len(words) > 1; words = words[2:] {
		b.ask("tap", "tool", words[0], "cell", words[1])
	}
	return b
}

func (b *tab) press(label string) *tab {
	b.t.Helper()
	for _, c := range append(append(b.sheet.Choices, b.sheet.Grid...), b.board.Offers...) {
		if strings.Contains(c.Label, label) {
			return b.ask(c.Do, "arg", c.Arg, "drive", *cmp.Or(c.Drive, &b.board.Drive))
		}
	}
	b.t.Fatalf("no button says %q in %s", label, b.raw)
	return b
}

func (b *tab) says(parts ...string) *tab {
	b.t.Helper()
	contains(b.t, b.raw, parts...)
	return b
}

func (b *tab) omits(parts ...string) *tab {
	b.t.Helper()
	lacks(b.t, b.raw, parts...)
	return b
}
