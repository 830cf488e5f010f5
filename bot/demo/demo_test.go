package demo

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/storage"
)

func TestTemporaryDataIsRemoved(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, dir)
	}
	d := start(t, Options{})
	if files, _ := filepath.Glob(filepath.Join(dir, "*", "*.db")); len(files) != 1 {
		t.Errorf("the running demo has the databases %q, want one", files)
	}
	d.stop()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the demo left %v behind (%v)", left, err)
	}
}

func TestRestartCarriesOn(t *testing.T) {
	opts := Options{Database: filepath.Join(t.TempDir(), "demo.db")}
	d := start(t, opts)
	d.load(twoDrives)
	d.turnDay()
	d.slash(d.cast[0], "streak 1", "solve", localdiscord.Text("moves", "B 0:5"))
	d.stop()

	d = start(t, opts)
	if posts := d.daily.Posts(); len(posts) != 1 || !strings.Contains(posts[0].Text(), "Day 2") || !strings.Contains(posts[0].Text(), "Ada") {
		t.Errorf("got the posts %+v, want day 2's with its leader", posts)
	}
	if ahead := time.Until(d.clock.now()); ahead < 23*time.Hour {
		t.Errorf("the clock is %v ahead, want a day", ahead)
	}
	d.turnDay()
	if recap := d.daily.Posts()[1].Text(); !strings.Contains(recap, "Recap of day 2") || strings.Contains(recap, "rest day") {
		t.Errorf("got %q, want the recap of a whole day 2", recap)
	}
	d.slash(d.cast[0], "streak 2", "solve", localdiscord.Text("moves", "B 0:7"))
	d.turnDay()
	d.slash(d.admin, "paused", "drive-admin pause")
	d.stop()

	d = start(t, opts)
	if err := d.nextDay(t.Context()); err == nil || !strings.Contains(err.Error(), "/drive-admin resume") {
		t.Errorf("a jump in a pause gave %v, want to be told how to resume", err)
	}
	d.slash(d.admin, "Day 5 is open", "drive-admin resume")
}

func TestResumeTime(t *testing.T) {
	hour := func(n int) time.Time { return time.Date(2026, 3, 1, n, 0, 0, 0, time.UTC) }
	open := storage.Day{Opened: hour(10), Posted: hour(11), Closes: hour(34)}
	paused := storage.Day{Opened: hour(10), Closes: hour(15), Closed: true}
	for name, c := range map[string]struct {
		day               storage.Day
		change, now, want int
	}{
		"within the day":           {open, 0, 20, 20},
		"the game is ahead":        {open, 0, 2, 11},
		"an admin's change is too": {open, 30, 20, 30},
		"days later":               {open, 0, 100, 11},
		"paused, and ahead":        {paused, 0, 12, 15},
		"paused, days later":       {paused, 15, 100, 100},
	} {
		if got := resumeTime(c.day, hour(c.change), hour(c.now)); !got.Equal(hour(c.want)) {
			t.Errorf("%s: got %v, want %v", name, got, hour(c.want))
		}
	}
}

func TestOtherDatabasesAreRefusedUntouched(t *testing.T) {
	for name, guilds := range map[string][]storage.GuildID{"a real server's": {81384788765712384}, "a bot's that has no server yet": nil} {
		path := filepath.Join(t.TempDir(), "clonedrive.db")
		db, err := storage.Open(path)
		must(t, err)
		for _, guild := range guilds {
			must(t, db.Update(guild, func(tx *storage.Tx) error {
				tx.PutServer(storage.Server{Channel: 1})
				return nil
			}))
		}
		must(t, db.Close())
		before, err := os.ReadFile(path)
		must(t, err)

		err = Run(t.Context(), Options{Listen: "127.0.0.1:0", Database: path, Ready: func(string) { t.Fatalf("%s: the demo started", name) }})
		if err == nil || !strings.Contains(err.Error(), "not made by the demo") {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file changed", name)
		}
	}
}

// Every request goes to the demo's own address; only its headers differ.
func TestRequests(t *testing.T) {
	d := start(t, Options{})
	post := d.daily.Posts()[0]
	as := `{"as": "` + d.cast[0].ID.String() + `", "in": "` + d.daily.ID.String() + `", `
	say := as + `"text": "hello"}`
	type headers = map[string]string
	for _, c := range []struct {
		name, path, body string
		headers          headers
		status           int
		want             string
	}{
		{"the page", "/", "", nil, 200, "Local preview"},
		{"a tunnel", "/", "", headers{"Host": "localhost:1"}, 200, "Local preview"},
		{"a link from another site", "/", "", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200, "Local preview"},
		{"its own origin", "/api/say", say, headers{"Origin": d.url, "Sec-Fetch-Site": "same-origin"}, 200, "{}"},
		{"a picture", "/files/" + post.Attachments[0].ID.String(), "", nil, 200, "PNG"},

		{"a foreign host", "/", "", headers{"Host": "demo.example"}, 403, "loopback"},
		{"another origin", "/api/say", say, headers{"Origin": "http://demo.example"}, 403, "own page"},
		{"another port", "/api/say", say, headers{"Origin": "http://127.0.0.1:1"}, 403, "own page"},
		{"a hidden origin", "/api/say", say, headers{"Origin": "null"}, 403, "own page"},
		{"a read from another site", "/api/view", "", headers{"Sec-Fetch-Site": "same-site"}, 403, "own page"},
		{"a frame", "/", "", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403, "own page"},

		{"no such file", "/files/x", "", nil, 404, "not found"},
		{"no JSON", "/api/say", "{", nil, 400, "cannot read"},
		{"nobody", "/api/say", "{}", nil, 400, "no such player"},
		{"no channel", "/api/say", as + `"in": "1", "text": "a"}`, nil, 422, "channel does not exist"},
		{"no form", "/api/submit", as + `"form": null}`, nil, 422, "no such form"},
		{"an admin's command", "/api/command", as + `"command": "drive-admin skip"}`, nil, 422, "drive-admin"},
		{"dismissing a post", "/api/dismiss", as + `"message": "` + post.ID.String() + `"}`, nil, 422, "private"},
	} {
		if status, text := d.fetch(c.path, c.body, c.headers); status != c.status || !strings.Contains(text, c.want) {
			t.Errorf("%s: got %d %.80q, want %d with %q", c.name, status, text, c.status, c.want)
		}
	}
	if n := len(d.daily.Messages()); n != 2 {
		t.Errorf("the channel has %d messages, want the post and the one hello that was let in", n)
	}
}

func (d *running) fetch(path, body string, headers map[string]string) (int, string) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	r, err := http.NewRequestWithContext(d.t.Context(), method, d.url+path, strings.NewReader(body))
	must(d.t, err)
	for key, value := range headers {
		r.Header.Set(key, value)
	}
	r.Host = headers["Host"]
	response, err := (&http.Client{Timeout: patience}).Do(r)
	must(d.t, err)
	text, err := io.ReadAll(response.Body)
	must(d.t, err)
	must(d.t, response.Body.Close())
	return response.StatusCode, string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
