package storage

import "time"

// A PostKind is one of the messages that a day puts in the channel.
type PostKind uint8

// The kinds, in the order in which a day's posts are sent.
const (
	PuzzlePost PostKind = iota + 1
	RecapPost
)

// A PostID names one post of one server.
type PostID struct {
	Day  DayNumber `json:"day"`
	Kind PostKind  `json:"kind"`
}

// A Post is a message that is not yet known to have arrived.
type Post struct {
	PostID
	// Channel, FirstTry and LastTry are recorded before each send, and are zero before the first.
	Channel  ChannelID `json:"channel,omitzero"`
	FirstTry time.Time `json:"first_try,omitzero"` // FirstTry is in real time, and a search of the channel starts there.
	LastTry  time.Time `json:"last_try,omitzero"`  // This time is on the game's clock.
}

var outboxTable = declare("outbox", Testimony, func(p Post) PostID { return p.PostID },
	func(id PostID) []byte { return append(key32(id.Day), byte(id.Kind)) })

// Outbox holds the server's posts in the order in which to send them.
func (t GameTables) Outbox() Table[PostID, Post] { return outboxTable.in(t.scope) }

// An EditID names a message that the bot keeps up to date. One of its fields is set.
type EditID struct {
	Day      DayNumber      `json:"day,omitzero"`      // A day names its post.
	Proposal ProposalNumber `json:"proposal,omitzero"` // A proposal names its card.
}

// An Edit is a message that is behind the records.
type Edit struct {
	EditID
	Sending bool `json:"sending,omitzero"` // Sending says that nothing has changed since the last try began.
}

var editsTable = declare("edits", Spare, func(e Edit) EditID { return e.EditID },
	func(id EditID) []byte { return join(key32(id.Day), key32(id.Proposal)) })

// Edits holds the messages that need editing.
func (t GameTables) Edits() Table[EditID, Edit] { return editsTable.in(t.scope) }

// A DueThread is a recap that is not yet known to have its thread.
type DueThread struct {
	Day     DayNumber `json:"day"`
	Channel ChannelID `json:"channel"`
	Message MessageID `json:"message"`
}

var dueThreadsTable = declare("due_threads", Fact, func(d DueThread) DayNumber { return d.Day }, key64)

// DueThreads holds the threads that are to be started.
func (t GameTables) DueThreads() Table[DayNumber, DueThread] { return dueThreadsTable.in(t.scope) }

// A RoleHolder is a player to whom the bot has given the champions' role, or is about to.
type RoleHolder struct {
	Player PlayerID `json:"player"`
	Role   RoleID   `json:"role"`
}

func (h RoleHolder) key() []byte { return join(key64(h.Player), key64(h.Role)) }

var roleHoldersTable = declare("role_holders", Testimony, itself, RoleHolder.key).ofPlayers("champion_roles")

// RoleHolders holds those who have the champions' role.
func (t GameTables) RoleHolders() PlayerTable[RoleHolder, RoleHolder] {
	return roleHoldersTable.byPlayer(t.scope)
}

// A RoleChange is a role that Discord has yet to give or take.
type RoleChange struct {
	RoleHolder
	Give   bool `json:"give,omitzero"`
	Failed bool `json:"failed,omitzero"` // Failed says that the last try failed.
}

var roleChangesTable = declare("role_changes", Testimony, func(c RoleChange) RoleHolder { return c.RoleHolder }, RoleHolder.key)

// RoleChanges holds the roles that are to be given or taken. One outlasts its player's deletion, until it is made.
func (t GameTables) RoleChanges() PlayerTable[RoleHolder, RoleChange] {
	return roleChangesTable.byPlayer(t.scope)
}
