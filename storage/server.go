package storage

import (
	"cmp"
	"time"
)

// A Server is one Discord server's settings and the state of its game.
type Server struct {
	Channel  ChannelID `json:"channel,omitzero"`  // Channel is 0 until the first setup.
	PostTime int       `json:"post_time"`         // PostTime is in minutes after midnight.
	Zone     string    `json:"zone,omitzero"`     // Zone is an IANA name.
	Role     RoleID    `json:"role,omitzero"`     // Role is pinged by the daily post.
	Champion RoleID    `json:"champion,omitzero"` // Champion is given to the week's champions.
	Sandbox  ChannelID `json:"sandbox,omitzero"`  // Sandbox is 0 while the sandbox is off.
	Style    Style     `json:"style,omitzero"`    // Style is empty until an admin changes it; see DriveStyle.
	Threads  bool      `json:"threads,omitzero"`
	Language Locale    `json:"language,omitzero"` // Language is the locale that an admin chose.
	Locale   Locale    `json:"locale,omitzero"`   // Locale is the one that Discord has for the server.
	Paused   bool      `json:"paused,omitzero"`

	Secret    string `json:"secret,omitzero"`    // Secret keys its generated puzzles and its hashes.
	Generated uint64 `json:"generated,omitzero"` // Generated says how many seeds were drawn from Secret.

	Fault   Fault     `json:"fault,omitzero"`
	Removed time.Time `json:"removed,omitzero"` // Removed says when the bot was removed from the server.
	// Restored keeps days from opening until the channel has shown which have had their recap since the backup.
	Restored bool `json:"restored,omitzero"`
	// UntrackedRole is the champions' role, if a restore has lost track of who has it.
	UntrackedRole RoleID `json:"strays,omitzero"`

	Streak     int `json:"streak,omitzero"` // The streak is as of the last closed day.
	BestStreak int `json:"best_streak,omitzero"`

	// NamedWeek and NamedMonth are the first dates of the last week and month whose champions were named.
	NamedWeek  Date `json:"named_week,omitzero"`
	NamedMonth Date `json:"named_month,omitzero"`
}

// DriveStyle says which drives are generated for the server.
func (s Server) DriveStyle() Style { return cmp.Or(s.Style, Varied) }

// ChannelLanguage is the language of what the whole channel sees.
func (s Server) ChannelLanguage() Locale { return cmp.Or(s.Language, s.Locale) }

// A Locale is a language as Discord names it.
type Locale string

// A Fault is why a server's channel is known to be unusable.
type Fault string

// The faults of a channel. The zero Fault is none.
const (
	ChannelForbidden Fault = "forbidden"
	ChannelDeleted   Fault = "deleted"
	ChannelRefusing  Fault = "refusing" // Discord refuses even the plainest post
)

var serverTable = declareSingle[Server]("server", Testimony|Roster)

// Server returns the zero Server until one is put.
func (t GameTables) Server() Server {
	s, _ := serverTable.in(t.scope).First()
	return s
}

// PutServer stores s.
func (t GameTables) PutServer(s Server) { serverTable.in(t.scope).Put(s) }

// A Change is something that an admin or the bot did: a kind, and those arguments that it has.
type Change struct {
	Order Order     `json:"order"`
	At    time.Time `json:"at"`
	By    PlayerID  `json:"by,omitzero"` // By is 0 once they have deleted their data.
	// What is the change in words. It is stored only in an entry that is too old to have a Kind.
	What     string         `json:"what,omitzero"`
	Kind     string         `json:"kind,omitzero"`
	Day      DayNumber      `json:"day,omitzero"`
	Count    int            `json:"count,omitzero"`
	Set      string         `json:"set,omitzero"` // The set has the name that its file gave it.
	Proposal ProposalNumber `json:"proposal,omitzero"`
	ByBot    bool           `json:"by_bot,omitzero"`
	Player   PlayerID       `json:"ruled_on,omitzero"` // Player is 0 once they have deleted their data.
	Until    DayNumber      `json:"to,omitzero"`
	Diffs    []Diff         `json:"changed,omitzero"`
}

// A Diff is a value that a change replaced. An id is in decimal, and none is 0.
type Diff struct {
	Name string `json:"setting"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

var changesTable = declare("changes", Fact, func(c Change) Order { return c.Order }, key64)

// Changes holds the latest changes, oldest first.
func (t GameTables) Changes() Table[Order, Change] { return changesTable.in(t.scope) }

var requestsTable = declare("requests", Spare, itself[RequestID], key64)

// Requests holds the latest requests by which admins changed something.
func (t GameTables) Requests() Table[RequestID, RequestID] { return requestsTable.in(t.scope) }

// A Gap is a time in which nobody could play. Its To is zero until it ends.
type Gap struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to,omitzero"`
	// PostGone says that the day's post went with its channel. Otherwise the bot or the server was down.
	PostGone bool `json:"post_gone,omitzero"`
	// Duelling says that a duel's clock had lately been started when the gap began.
	Duelling bool `json:"duelling,omitzero"`
}

var gapsTable = declare("gaps", Spare, func(g Gap) time.Time { return g.From }, keyTime)

// Gaps holds a server's own gaps since its last close or, in the [BotScope], those that all servers share.
func (t GameTables) Gaps() Table[time.Time, Gap] { return gapsTable.in(t.scope) }

func keyTime(t time.Time) []byte { return key64(t.UnixNano()) }
