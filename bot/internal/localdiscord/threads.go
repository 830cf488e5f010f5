package localdiscord

import (
	"cmp"
	"net/http"
	"slices"
)

// A threadDraft is the body of a request to start a thread.
type threadDraft struct {
	Name      string
	Minutes   *int `json:"auto_archive_duration"`
	Type      *int
	Invitable *bool
}

func (c *Channel) readThread(k *call) (d threadDraft, _ *response) {
	check := checker{k.decode(&d)}
	check.text("name", d.Name, 1, 100)
	check.require(slices.Contains([]int{60, 1440, 4320, 10080}, valueOr(d.Minutes, 60)),
		"auto_archive_duration", "Must be one of 60, 1440, 4320 and 10080.")
	check.between("type", valueOr(d.Type, privateThread), publicThread, privateThread)
	if check.refusal == nil && c.kind != textChannel {
		return d, refuse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type").blaming("only a text channel has threads")
	}
	if check.refusal == nil && c.Guild.threadsLimited {
		return d, refuse(http.StatusBadRequest, 160006, "Maximum number of active threads reached")
	}
	return d, check.refusal
}

func (c *Channel) addThread(id ID, name string, kind int) *response {
	thread := &Channel{ID: id, Name: name, Guild: c.Guild, s: c.s, kind: kind, parent: c}
	c.threads, c.s.channels[thread.ID] = append(c.threads, thread), thread
	c.Guild.announce("THREAD_CREATE", thread.wire())
	return &response{status: http.StatusCreated, body: thread.wire()}
}

func startThread(m *message, k *call) *response {
	d, refusal := m.channel.readThread(k)
	switch {
	case refusal != nil:
		return refusal
	case !m.channel.botMay(CreatePublicThreads | ReadMessageHistory):
		return missingPermissions()
	case m.Thread != "":
		return refuse(http.StatusBadRequest, 160004, "A thread has already been created for this message")
	}
	m.Thread = d.Name
	return m.channel.addThread(m.ID, d.Name, publicThread)
}

// startBareThread starts a thread on no message, which is private unless it says otherwise.
func (c *Channel) startBareThread(k *call) *response {
	d, refusal := c.readThread(k)
	kind, needed := valueOr(d.Type, privateThread), CreatePublicThreads
	if kind == privateThread {
		needed = CreatePrivateThreads
	}
	if refusal != nil || !c.botMay(needed) {
		return cmp.Or(refusal, missingPermissions())
	}
	return c.addThread(c.s.newID(), d.Name, kind)
}

func (c *Channel) addThreadMember(k *call) *response {
	if c.parent == nil {
		return missingPermissions().blaming("not a thread")
	}
	id := k.id("user_id")
	switch refusal := c.mayWrite(SendMessagesInThreads, 0, 0); {
	case refusal != nil:
		return refusal
	case c.Guild.members[id] == nil:
		return unknownMember()
	case !c.join(id):
		return refuse(http.StatusBadRequest, 30033, "Maximum number of thread participants has been reached")
	}
	c.s.notify()
	return noContent()
}

// join adds someone to a thread, unless it is full.
func (c *Channel) join(id ID) bool {
	const most = 1000
	if !slices.Contains(c.members, id) && len(c.members) < most {
		c.members = append(c.members, id)
	}
	return slices.Contains(c.members, id)
}

// LimitThreads puts the guild at its limit of active threads, or below it.
func (g *Guild) LimitThreads(reached bool) { g.s.change(func() { g.threadsLimited = reached }) }

// RemoveBot takes the bot out of a private thread, which it then cannot reach.
func (c *Channel) RemoveBot() { c.s.change(func() { c.botRemoved = c.kind == privateThread }) }

// ThreadMembers lists whom the bot has added to a thread, or has mentioned there, even without a ping.
func (c *Channel) ThreadMembers() []ID {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return slices.Clone(c.members)
}

// Sees is false for a private thread that the member is not in.
func (m *Member) Sees(c *Channel) bool {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	return m.sees(c)
}

func (m *Member) sees(c *Channel) bool {
	return c.kind != privateThread || slices.Contains(c.members, m.ID)
}

// archive is the one change to a channel that is served. Whoever started a thread may make it, unless it is locked.
func (c *Channel) archive(k *call) *response {
	var body struct{ Archived bool }
	if refusal := k.decode(&body); refusal != nil || c.parent == nil {
		return cmp.Or(refusal, missingPermissions().blaming("not a thread"))
	}
	if c.locked && !c.botMay(ManageThreads) {
		return c.mayWrite(0, 0, 0)
	}
	c.archived = body.Archived
	return ok(c.wire())
}

// deleteThread needs Manage Threads, even from whoever started the thread.
func (c *Channel) deleteThread(*call) *response {
	switch {
	case c.parent == nil:
		return missingPermissions().blaming("not a thread")
	case !c.botMay(ManageThreads):
		return missingPermissions()
	}
	c.deleted, c.parent.threads = true, slices.DeleteFunc(c.parent.threads, func(t *Channel) bool { return t == c })
	delete(c.s.channels, c.ID)
	return ok(c.wire())
}
