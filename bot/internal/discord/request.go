package discord

import (
	"context"
	"strconv"
)

// Kind is what a user did.
type Kind int

// The kinds of request.
const (
	KindCommand Kind = iota
	KindComponent
	KindForm
	KindAutocomplete
)

// A Place is the kind of place that a request comes from.
type Place int

// The kinds of place. In the last two, only the request's own reply is sure to reach anyone.
const (
	InServer      Place = iota // The server has installed the application, with the bot or without.
	InDM                       // This is a DM with the bot or between two people, or a group DM.
	InOtherServer              // The server has not installed the application; a user has.
)

// A Handler answers a request. Handlers run at the same time for different
// players, and in order for one player, autocomplete excepted.
type Handler func(context.Context, *Request) Reply

// A Member is a user as one server knows them.
type Member struct {
	ID       UserID
	Name     string // Name is as displayed, and not yet escaped.
	Manager  bool   // A Manager has Manage Server or Administrator.
	TimedOut bool   // A member who is timed out may say nothing in public.
	Bot      bool
	Outsider bool // An Outsider is named in an option, but is no member of the server.
}

// An Attachment is a file that a user gave to a command. Size is only a claim.
type Attachment struct {
	Name string
	Size int
	URL  string
}

// A Request is one use of a command, component or form.
type Request struct {
	Kind     Kind
	ID       InteractionID
	Place    Place
	Guild    GuildID // Guild is zero in a DM of any kind.
	Channel  ChannelID
	InThread bool
	// Hushed says that the server shows every reply to the asker alone, even a public one.
	Hushed bool
	// Locale is the user's language, and GuildLocale the server's.
	Locale, GuildLocale string
	From                Member
	Roles               []RoleID // Roles are those that From has.
	// Name is a command's path, such as "drive-admin setup", or a custom id.
	Name    string
	Values  []string // Values were picked in a select menu.
	Focused string   // Focused is the option being typed, for autocomplete.
	// OnPrivateMessage says that the component used, or the one that opened
	// the form, is on a message that only this user sees.
	OnPrivateMessage bool
	// Message is that message.
	Message MessageID

	application string
	permissions permissions // permissions are the bot's, in Channel.
	unlisted    bool        // unlisted says that the gateway has not said that the bot is in Guild.
	args        map[string]argument
	progress    func(Message)
	yield       func()
}

// An argument is the value of an option or a form input.
type argument struct {
	kind OptionType
	text string // text is the value as typed, or an id.
	user Member
	file Attachment
}

// A Reply answers a request. Only the asker sees it unless it is Public.
type Reply struct {
	Message
	// Update replaces the message whose component was used, files included.
	// Where that message is public, the reply must be Public too; otherwise
	// it is sent as a new private message.
	Update bool
	Public bool
	// Form opens a form instead. Discord allows that only as a prompt answer
	// to a command or component, so return it without slow work.
	Form *Form
	// Instead is for a reply that is nothing without its files, and is sent if Discord does not take them.
	Instead *Message
	// Choices answers autocomplete.
	Choices []Choice
	// Sent is given the id of the message that holds the reply, once Discord has taken it, promptly or late.
	// It is not called for a reply that failed. The handler's context has ended by then.
	Sent func(MessageID)
}

func (r *Request) arg(name string, kind OptionType) (argument, bool) {
	a, ok := r.args[name]
	if !ok || a.kind != kind {
		return argument{}, false
	}
	return a, true
}

// Text returns a text option or a form input, untrimmed. The focused option
// of an autocomplete request is text whatever its type.
func (r *Request) Text(name string) (string, bool) {
	a, ok := r.arg(name, TextOption)
	return a.text, ok
}

// Int returns an integer option.
func (r *Request) Int(name string) (int, bool) {
	a, _ := r.arg(name, IntegerOption)
	n, err := strconv.Atoi(a.text)
	if err != nil {
		return 0, false
	}
	return n, true
}

// Bool returns a boolean option.
func (r *Request) Bool(name string) (value, ok bool) {
	a, ok := r.arg(name, BooleanOption)
	return a.text == "true", ok
}

// User returns a user option.
func (r *Request) User(name string) (Member, bool) {
	a, ok := r.arg(name, UserOption)
	return a.user, ok
}

// ChannelOption returns a channel option.
func (r *Request) ChannelOption(name string) (ChannelID, bool) {
	a, ok := r.arg(name, ChannelOption)
	return parseID[ChannelID](a.text), ok
}

// Role returns a role option.
func (r *Request) Role(name string) (RoleID, bool) {
	a, ok := r.arg(name, RoleOption)
	return parseID[RoleID](a.text), ok
}

// Attachment returns an attachment option.
func (r *Request) Attachment(name string) (Attachment, bool) {
	a, ok := r.arg(name, AttachmentOption)
	return a.file, ok
}

// Progress shows m until the handler's reply replaces it. It does not block,
// any goroutine may call it, and calls that come too fast are skipped.
func (r *Request) Progress(m Message) {
	if r.progress != nil {
		r.progress(m)
	}
}

// Yield lets the player's next request start before this one is answered.
// A handler calls it ahead of slow work.
func (r *Request) Yield() {
	if r.yield != nil {
		r.yield()
	}
}
