package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// upload gives the bot a file of one size that claims another.
func (r *rig) upload(size, claimed int) Attachment {
	r.t.Helper()
	files := make(chan Attachment, 1)
	r.start(App{
		Commands: []Command{{Name: "load", Description: "Load", Options: []Option{{Name: "file", Description: "File", Type: AttachmentOption}}}},
		Handle: func(_ context.Context, req *Request) Reply {
			file, _ := req.Attachment("file")
			files <- file
			return say("taken")
		},
	})
	r.online()
	r.wantReply(r.ada.Slash(r.general, "load", localdiscord.FileOfSize("file", "set.txt", make([]byte, size), claimed)), "taken")
	return receive(r.t, files)
}

func TestDownloadLimit(t *testing.T) {
	t.Parallel()
	const limit = 1 << 20
	for _, c := range []struct {
		size, claimed, requests int
		want                    error
	}{
		{0, 0, 1, nil}, {limit, limit, 1, nil}, {limit, 1, 1, nil},
		{limit + 1, limit + 1, 0, ErrTooLarge}, {limit + 1, 10, 1, ErrTooLarge}, {4 * limit, -1, 1, ErrTooLarge},
	} {
		r := newRig(t, localdiscord.Options{})
		file, watch := r.upload(c.size, c.claimed), r.discord.Inject(localdiscord.Fault{Download: true})
		data, err := r.Download(t.Context(), file, limit)
		if !errors.Is(err, c.want) || (len(data) == c.size) != (c.want == nil) || watch.Hits() != c.requests {
			t.Errorf("%+v: got %d bytes and %v in %d requests", c, len(data), err, watch.Hits())
		}
	}
}

func TestFailedDownloadGivesNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault localdiscord.Fault
		want  string
	}{
		"expired":         {localdiscord.Fault{Status: 404}, "HTTP 404"},
		"500":             {localdiscord.Fault{Status: 500}, "HTTP 500"},
		"cut":             {localdiscord.Fault{Cut: true}, "download the attachment"},
		"half":            {localdiscord.Fault{Partial: true}, "download the attachment"},
		"never starts":    {localdiscord.Fault{Stall: localdiscord.Forever}, "stalled"},
		"stalls half way": {localdiscord.Fault{Partial: true, Stall: localdiscord.Forever}, "stalled"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, localdiscord.Options{})
			c.fault.Download = true
			if c.fault.Stall != 0 {
				r.times.stall = 100 * time.Millisecond
			}
			r.discord.Inject(c.fault)
			data, err := r.Download(t.Context(), r.upload(100, 100), 100)
			if text := fmt.Sprint(err); data != nil || !strings.Contains(text, c.want) || strings.Contains(text, "hm=") {
				t.Errorf("got %d bytes and %v; want %q without the signature", len(data), err, c.want)
			}
		})
	}
}

func TestDownloadStaysOnItsHost(t *testing.T) {
	t.Parallel()
	foreign := discordtest.Start(t, localdiscord.Options{})
	elsewhere := foreign.URL() + "/attachments/1/2/set.txt"
	home := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/away":
			http.Redirect(w, req, elsewhere, http.StatusFound)
		case "/loop":
			http.Redirect(w, req, "/loop", http.StatusFound)
		default:
			for req.Context().Err() == nil {
				_, _ = w.Write(make([]byte, 1024))
			}
		}
	}))
	defer home.Close()
	c, err := New(Options{Token: "token", APIURL: home.URL})
	must(t, err)
	for address, want := range map[string]string{
		elsewhere:             errForeignHost.Error(),
		"":                    errForeignHost.Error(),
		home.URL + "/away":    errForeignHost.Error(),
		home.URL + "/loop":    "too many redirects",
		home.URL + "/endless": ErrTooLarge.Error(),
	} {
		if _, err := c.Download(t.Context(), Attachment{URL: address}, 4096); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v; want %s", address, err, want)
		}
	}
	if n := foreign.Stats().Requests; n != 0 {
		t.Errorf("the foreign host got %d requests", n)
	}
}

// This only compares addresses: the client has no transport.
func TestDiscordsFileHosts(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/ephemeral-attachments/1/2/a": true,
		"http://cdn.discordapp.com/attachments/1/2/a":            false,
		"https://cdn.discordapp.com.invalid/a":                   false,
		"https://cdn.discordapp.com@files.invalid/a":             false,
	} {
		u, err := url.Parse(address)
		must(t, err)
		if got := new(Client).servesFiles(u); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}
