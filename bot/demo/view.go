package demo

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/words"
)

const (
	mostMessages = 200
	// frame is the least time between two views, so that a burst of changes makes one.
	frame = 30 * time.Millisecond
)

// A view is all that the page draws: one channel, as one member sees it.
type view struct {
	Ahead     int64                  `json:"ahead"` // Ahead is the game's clock less the real one, in milliseconds.
	Server    string                 `json:"server"`
	Locale    string                 `json:"locale"`
	Languages [][2]string            `json:"languages"` // Languages has pairs of a locale and its name.
	Me        localdiscord.ID        `json:"me"`
	Here      localdiscord.ID        `json:"here"`
	People    []person               `json:"people"`
	Bot       localdiscord.User      `json:"bot"`
	Roles     []named                `json:"roles"`
	Places    []place                `json:"places"`
	Commands  []localdiscord.Command `json:"commands"`
	Messages  []localdiscord.Message `json:"messages,omitempty"`
}

type named struct {
	ID   localdiscord.ID `json:"id"`
	Name string          `json:"name"`
}

type person struct {
	named
	Admin    bool              `json:"admin"`
	Playable bool              `json:"playable"`
	Roles    []localdiscord.ID `json:"roles,omitempty"`
}

// A place is where a member can read messages.
type place struct {
	named
	Kind   string          `json:"kind"`            // "channel", "thread", "group", "away" or "direct"
	Latest localdiscord.ID `json:"latest,omitzero"` // Latest is its last public message.
}

// view falls back to the first player and the daily channel, so that a page can start with neither.
func (w *world) view(as, in localdiscord.ID) view {
	me := cmp.Or(w.person(as), w.cast[0])
	v := view{Ahead: time.Duration(w.clock.ahead.Load()).Milliseconds(), Server: w.guild.Name,
		Me: me.ID, Here: w.daily.ID, Bot: w.discord.Bot(), Places: w.places(me)}
	if slices.ContainsFunc(v.Places, func(p place) bool { return p.ID == in }) {
		v.Here = in
	} else if c := w.discord.Channel(in); c != nil && c.Guild == nil {
		v.Here = me.DMChannel().ID // The visitor was reading another member's direct messages.
	}
	here := w.discord.Channel(v.Here)
	v.Messages = me.View(here)
	v.Messages = v.Messages[max(0, len(v.Messages)-mostMessages):]
	v.Commands = memberIn(here, me).Commands(here)
	for _, m := range w.guild.Members() {
		if m != w.timekeeper {
			v.People = append(v.People, person{named{m.ID, m.Name()}, m.Admin(), slices.Contains(w.cast, m), m.Roles()})
		}
	}
	v.Locale = me.Locale()
	for _, l := range words.Builtin().All() {
		v.Languages = append(v.Languages, [2]string{string(l.Locale), l.Say("language.name")})
	}
	for _, r := range w.guild.Roles() {
		v.Roles = append(v.Roles, named{r.ID, r.Name})
	}
	return v
}

func (w *world) places(me *localdiscord.Member) []place {
	var list []place
	add := func(c *localdiscord.Channel, name, kind string) {
		p := place{named: named{c.ID, name}, Kind: kind}
		if messages := c.Messages(); len(messages) > 0 {
			p.Latest = messages[len(messages)-1].ID
		}
		list = append(list, p)
	}
	for _, c := range w.guild.Channels() {
		add(c, c.Name, "channel")
		for _, thread := range c.Threads() {
			if me.Sees(thread) {
				add(thread, thread.Name, "thread")
			}
		}
	}
	add(w.friends, w.friends.Name, "group")
	add(w.away, w.away.Guild.Name, "away")
	add(me.DMChannel(), "Direct messages", "direct")
	return list
}

// streamView sends a view as a server-sent event, and again whenever it changes.
func (w *world) streamView(out http.ResponseWriter, r *http.Request) {
	as, _ := localdiscord.ParseID(r.FormValue("as"))
	in, _ := localdiscord.ParseID(r.FormValue("in"))
	out.Header().Set("Content-Type", "text/event-stream")
	var sent []byte
	for {
		changed := w.discord.Changed()
		data, err := json.Marshal(w.view(as, in))
		if err != nil {
			return
		}
		if !bytes.Equal(data, sent) {
			fmt.Fprintf(out, "retry: 1000\ndata: %s\n\n", data)
			sent = data
			if http.NewResponseController(out).Flush() != nil {
				return
			}
		}
		select {
		case <-changed:
			time.Sleep(frame)
		case <-r.Context().Done():
			return
		}
	}
}
