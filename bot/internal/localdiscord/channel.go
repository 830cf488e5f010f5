package localdiscord

import (
	"cmp"
	"slices"
)

// Discord's channel types.
const (
	textChannel   = 0
	dmChannel     = 1
	groupDM       = 3
	publicThread  = 11
	privateThread = 12
)

// A Channel is a text channel, a thread, a user's direct messages with the bot, or people's own DM or group DM.
type Channel struct {
	ID    ID
	Name  string
	Guild *Guild // Guild is nil for direct messages.

	s                *Server
	kind             int
	recipient        *user    // Only the bot's DM has a recipient.
	people           []*user  // Only a DM without the bot has people.
	parent           *Channel // Only a thread has a parent.
	threads          []*Channel
	members          []ID // Only a thread has members.
	archived, locked bool
	deleted          bool
	botRemoved       bool               // botRemoved applies to a private thread.
	roleAllows       map[ID]Permissions // roleAllows are the roles' overwrites, which the bot can read, and which have no effect here.
	allow, deny      Permissions        // These are the bot's overwrite.
	public           []*message         // public is sorted by id.
	private          map[ID][]*message  // private has each user's messages, sorted by id.
}

// AddChannel creates a text channel that the bot and all members can use.
func (g *Guild) AddChannel(name string) *Channel {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	c := &Channel{ID: g.s.ids.fixed(channelID), Name: name, Guild: g, s: g.s, kind: textChannel}
	g.channels, g.s.channels[c.ID] = append(g.channels, c), c
	g.announce("CHANNEL_CREATE", c.wire())
	return c
}

// Channels lists the guild's text channels, oldest first.
func (g *Guild) Channels() []*Channel {
	g.s.mu.Lock()
	defer g.s.mu.Unlock()
	return slices.Clone(g.channels)
}

// Channel finds a channel or thread by id, or returns nil.
func (s *Server) Channel(id ID) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channels[id]
}

// Deny takes permissions from the bot in a guild's text channel and its threads.
func (c *Channel) Deny(p Permissions) {
	c.update("CHANNEL_UPDATE", func() { c.allow, c.deny = c.allow&^p, c.deny|p })
}

// Allow gives the bot permissions there, such as MentionEveryone, which it lacks at first.
func (c *Channel) Allow(p Permissions) {
	c.update("CHANNEL_UPDATE", func() { c.allow, c.deny = c.allow|p, c.deny&^p })
}

// AllowRole gives a role permissions in a guild's text channel.
func (c *Channel) AllowRole(r *Role, p Permissions) {
	c.update("CHANNEL_UPDATE", func() {
		if c.roleAllows == nil {
			c.roleAllows = map[ID]Permissions{}
		}
		c.roleAllows[r.ID] = p
	})
}

// Restore undoes every Deny and Allow.
func (c *Channel) Restore() { c.update("CHANNEL_UPDATE", func() { c.allow, c.deny = 0, 0 }) }

// Archive archives a thread, and locks it if asked.
func (c *Channel) Archive(lock bool) {
	c.update("THREAD_UPDATE", func() { c.archived, c.locked = true, lock })
}

// Delete deletes a guild's channel and its threads. Messages still lists what it held.
func (c *Channel) Delete() {
	c.update("CHANNEL_DELETE", func() {
		for _, gone := range append([]*Channel{c}, c.threads...) {
			gone.deleted = true
			delete(c.s.channels, gone.ID)
		}
		c.Guild.channels = slices.DeleteFunc(c.Guild.channels, func(other *Channel) bool { return other == c })
	})
}

// update takes the lock.
func (c *Channel) update(event string, edit func()) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	edit()
	c.Guild.announce(event, c.wire())
}

func (c *Channel) botPermissions() Permissions {
	c = cmp.Or(c.parent, c)
	p := everyoneMay&^c.deny | c.allow
	if p&ViewChannel == 0 {
		return 0
	}
	if c.Guild != nil {
		return c.Guild.bot.unlessTimedOut(p)
	}
	return p
}

// Messages lists the public messages, oldest first.
func (c *Channel) Messages() []Message {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return snapshots(c.public)
}

// Posts is Messages without members' messages and replies to interactions.
func (c *Channel) Posts() []Message {
	return slices.DeleteFunc(c.Messages(), func(m Message) bool { return !m.Author.Bot || m.Invoker.ID != 0 })
}

// Threads lists the threads started in the channel, oldest first.
func (c *Channel) Threads() []*Channel {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return slices.Clone(c.threads)
}

// A message is a stored Message. Edits replace its slices, so snapshots may share them.
type message struct {
	Message
	channel   *Channel
	origin    ID // origin is the interaction that it answers.
	installer ID // installer is the user whose install authorized that interaction, if any.
}

func snapshots(stored []*message) []Message {
	list := make([]Message, len(stored))
	for i, m := range stored {
		list[i] = m.Message
	}
	return list
}

// search finds where id is, or would be, in a list ordered by id.
func search(list []*message, id ID) (int, bool) {
	return slices.BinarySearchFunc(list, id, func(m *message, id ID) int { return cmp.Compare(m.ID, id) })
}

func without(list []*message, id ID) []*message {
	if i, found := search(list, id); found {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// add gives a message its id and time, and stores it.
func (c *Channel) add(m Message) *message {
	now := c.s.opts.Now()
	m.ID, m.Channel, m.Time = c.s.ids.at(now), c.ID, now.UTC()
	stored := &message{Message: m, channel: c}
	c.s.messages[m.ID] = stored
	c.s.replaceFiles(nil, m.Attachments)
	switch {
	case !m.Private():
		c.public = append(c.public, stored)
	case !c.s.opts.Forget:
		if c.private == nil {
			c.private = map[ID][]*message{}
		}
		c.private[m.Invoker.ID] = append(c.private[m.Invoker.ID], stored)
	}
	c.s.notify()
	return stored
}

func (s *Server) remove(m *message) {
	delete(s.messages, m.ID)
	s.replaceFiles(m.Attachments, nil)
	if c := m.channel; !m.Private() {
		c.public = without(c.public, m.ID)
	} else if c.private != nil {
		c.private[m.Invoker.ID] = without(c.private[m.Invoker.ID], m.ID)
	}
	s.notify()
}

// Message returns the present state of a message, public or private, unless it was deleted.
func (s *Server) Message(id ID) (Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.messages[id]; m != nil {
		return m.Message, true
	}
	return Message{}, false
}

// DeleteMessage removes a message, as a moderator would, or dismisses a private one.
func (s *Server) DeleteMessage(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.messages[id]; m != nil {
		s.remove(m)
	}
}
