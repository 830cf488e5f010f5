package discord

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"
)

type wireGuild struct {
	ID          GuildID `json:"id,string"`
	Unavailable bool
	Locale      string `json:"preferred_locale"`
}

// guilds knows which servers have the bot, so that it can tell a join from
// the GUILD_CREATE that every server sends after each identify.
type guilds struct {
	app     App
	arrival time.Duration
	news    chan struct{} // news signals that pending is not empty.

	mu      sync.Mutex
	byShard map[int]map[GuildID]bool
	pending []func()
	changed map[GuildID]bool // changed holds the servers with a Changed call pending.
	out     map[GuildID]bool // out says whether each server is in an outage, as last told.
	early   []func()         // early holds the news of locales and outages, until the start.
	awaited map[GuildID]bool // awaited holds the servers listed in READY, and not heard of since.
	started bool
}

func newGuilds(app App, arrival time.Duration) *guilds {
	return &guilds{
		app:     app,
		arrival: arrival,
		awaited: map[GuildID]bool{},
		news:    make(chan struct{}, 1),
		byShard: map[int]map[GuildID]bool{},
		changed: map[GuildID]bool{},
		out:     map[GuildID]bool{},
	}
}

// reset takes a shard's list from READY, and reports whether it is that
// shard's first. Later lists reveal what happened while the shard was away.
func (g *guilds) reset(shard int, list []wireGuild) (first bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	before, now := g.byShard[shard], map[GuildID]bool{}
	for _, guild := range list {
		now[guild.ID], g.awaited[guild.ID] = true, true
		if !before[guild.ID] {
			g.tell(g.app.Joined, guild.ID)
		}
	}
	for id := range before {
		if !now[id] {
			g.tell(g.app.Removed, id)
		}
	}
	g.byShard[shard] = now
	// Nothing but its absence need tell of a server that is down already.
	time.AfterFunc(g.arrival, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, guild := range list {
			if g.awaited[guild.ID] {
				g.noteOutage(guild.ID, true)
			}
		}
	})
	return before == nil
}

func (g *guilds) onEvent(shard int, kind string, raw []byte) error {
	switch kind {
	case "GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE":
		var guild wireGuild
		if err := json.Unmarshal(raw, &guild); err != nil {
			return err
		}
		g.tellLocale(guild)
		if kind == "GUILD_UPDATE" {
			return nil
		}
		g.set(shard, guild.ID, kind == "GUILD_CREATE" || guild.Unavailable)
		g.setOutage(guild.ID, guild.Unavailable)
	case "CHANNEL_CREATE", "CHANNEL_UPDATE", "CHANNEL_DELETE",
		"GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE", "GUILD_ROLE_DELETE",
		"GUILD_MEMBER_UPDATE": // Without the members intent, only the bot's own updates come.
		var event struct {
			Guild   GuildID   `json:"guild_id,string"`
			Deleted RoleID    `json:"role_id,string"`
			ID      ChannelID `json:"id,string"`
		}
		if err := json.Unmarshal(raw, &event); err != nil {
			return err
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		if event.Deleted != 0 && g.app.RoleDeleted != nil {
			g.tell(func(id GuildID) { g.app.RoleDeleted(id, event.Deleted) }, event.Guild)
		}
		if kind == "CHANNEL_DELETE" && event.Guild != 0 && g.app.ChannelDeleted != nil {
			g.tell(func(id GuildID) { g.app.ChannelDeleted(id, event.ID) }, event.Guild)
		}
		if event.Guild != 0 && !g.changed[event.Guild] {
			g.changed[event.Guild] = true
			g.tell(g.app.Changed, event.Guild)
		}
	}
	return nil
}

func (g *guilds) set(shard int, id GuildID, present bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch known := g.byShard[shard]; {
	case known == nil || known[id] == present:
	case present:
		known[id] = true
		g.tell(g.app.Joined, id)
	default:
		delete(known, id)
		g.tell(g.app.Removed, id)
	}
}

func (g *guilds) setOutage(id GuildID, out bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.noteOutage(id, out)
}

// noteOutage is called with mu held.
func (g *guilds) noteOutage(id GuildID, out bool) {
	delete(g.awaited, id)
	// The first news is always told: the outage may have begun or ended while the bot was stopped.
	if was, told := g.out[id]; (!told || was != out) && g.app.Outage != nil {
		g.tellState(func(id GuildID) { g.app.Outage(id, out) }, id)
	}
	g.out[id] = out
}

func (g *guilds) tellLocale(guild wireGuild) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if guild.Locale != "" && g.app.Locale != nil {
		g.tellState(func(id GuildID) { g.app.Locale(id, guild.Locale) }, guild.ID)
	}
}

// tellState is tell for what the list at the start does not cover. It is called with mu held.
func (g *guilds) tellState(f func(GuildID), id GuildID) {
	if g.started {
		g.tell(f, id)
	} else {
		g.early = append(g.early, func() { f(id) })
	}
}

func (g *guilds) has(shard int, id GuildID) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.byShard[shard][id]
}

// tell is called with mu held.
func (g *guilds) tell(f func(GuildID), id GuildID) {
	if f != nil {
		g.pending = append(g.pending, func() { f(id) })
		signal(g.news)
	}
}

// start returns every server, and drops the news so far that the list covers.
func (g *guilds) start() []GuildID {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pending, g.early, g.started = g.early, nil, true
	signal(g.news)
	clear(g.changed)
	var all []GuildID
	for _, known := range g.byShard {
		all = slices.AppendSeq(all, maps.Keys(known))
	}
	slices.Sort(all)
	return all
}

func (g *guilds) take() []func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	pending := g.pending
	g.pending = nil
	clear(g.changed)
	return pending
}
