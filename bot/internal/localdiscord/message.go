package localdiscord

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// A User is a person or the bot, under the name shown at the time.
type User struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

// Flags are a message's flags.
type Flags int

// The flags that the Server knows.
const (
	FlagSuppressEmbeds Flags = 1 << 2
	FlagPrivate        Flags = 1 << 6 // Discord calls this "ephemeral".
	FlagLoading        Flags = 1 << 7 // FlagLoading marks the placeholder of a deferred reply.
	FlagSilent         Flags = 1 << 12
	FlagComponentsV2   Flags = 1 << 15
)

// A Message is a message as its readers see it.
type Message struct {
	ID          ID           `json:"id"`
	Channel     ID           `json:"channel"`
	Author      User         `json:"author"`
	Time        time.Time    `json:"time"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds,omitempty"`
	Components  []Component  `json:"components,omitempty"` // Components are the rows.
	Attachments []Attachment `json:"attachments,omitempty"`
	Flags       Flags        `json:"flags"`
	// Invoker is whose interaction the message answers, and Command the command
	// if it was one, such as "drive-admin setup". Both are zero for a post.
	Invoker User   `json:"invoker,omitzero"`
	Command string `json:"command,omitempty"`
	// Pinged is who was mentioned for real, by this or an earlier version.
	Pinged Pings `json:"pinged,omitzero"`
	// Highlights are the roles that this version mentions for real. Every edit decides that anew.
	Highlights []ID `json:"-"`
	// Edits does not count the filling of a placeholder.
	Edits   int    `json:"edits,omitempty"`
	Nonce   string `json:"nonce,omitempty"`
	ReplyTo ID     `json:"reply_to,omitempty"`
	Thread  string `json:"thread,omitempty"` // Thread is the name of its thread, which shares its id.
}

// Pings are the mentions that allowed_mentions and permissions let through.
type Pings struct {
	Everyone bool `json:"everyone,omitempty"`
	Users    []ID `json:"users,omitempty"`
	Roles    []ID `json:"roles,omitempty"`
}

// IsZero reports whether nobody was pinged.
func (p Pings) IsZero() bool { return !p.Everyone && len(p.Users)+len(p.Roles) == 0 }

// Private reports whether only the Invoker sees the message.
func (m Message) Private() bool { return m.Flags&FlagPrivate != 0 }

// Text is the content followed by all the text of the embeds, a part a line.
func (m Message) Text() string {
	parts := []string{m.Content}
	for _, e := range m.Embeds {
		parts = append(parts, e.texts()...)
	}
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), "\n")
}

// Controls lists the buttons and select menus of all rows.
func (m Message) Controls() []Component {
	var all []Component
	for _, row := range m.Components {
		all = append(all, row.Components...)
	}
	return all
}

// Control finds a button or menu by its custom id, or else by its label or placeholder.
func (m Message) Control(name string) (Component, bool) {
	all := m.Controls()
	i := slices.IndexFunc(all, func(c Component) bool { return c.CustomID == name })
	if i < 0 {
		i = slices.IndexFunc(all, func(c Component) bool { return c.Label == name || c.Placeholder == name })
	}
	if i < 0 || name == "" {
		return Component{}, false
	}
	return all[i], true
}

// Attachment finds a file by its name, or by an embed's "attachment://name".
func (m Message) Attachment(name string) (Attachment, bool) {
	name = strings.TrimPrefix(name, attachmentScheme)
	i := slices.IndexFunc(m.Attachments, func(a Attachment) bool { return a.Filename == name })
	if i < 0 {
		return Attachment{}, false
	}
	return m.Attachments[i], true
}

const attachmentScheme = "attachment://"

// An Attachment is an uploaded file.
type Attachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Size        int    `json:"size"`
	URL         string `json:"url"` // URL is signed, and good for a day of real time.
	Spoiler     bool   `json:"is_spoiler,omitempty"`
	Data        []byte `json:"-"`
}

// An Embed has Discord's own shape. An uploaded image keeps its
// "attachment://" address; Message.Attachment resolves it.
type Embed struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Color       int          `json:"color,omitempty"`
	Timestamp   time.Time    `json:"timestamp,omitzero"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
}

// MarshalJSON leaves out the parts that are zero, which [encode] alone would not.
func (e Embed) MarshalJSON() ([]byte, error) {
	type plain Embed
	return json.Marshal(plain(e))
}

// An EmbedAuthor heads an embed.
type EmbedAuthor struct {
	Name string `json:"name"`
}

// An EmbedField is a heading with its text.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// An EmbedImage is an embed's image or thumbnail.
type EmbedImage struct {
	URL string `json:"url"`
}

// An EmbedFooter ends an embed.
type EmbedFooter struct {
	Text string `json:"text"`
}

func (e Embed) texts() []string {
	texts := []string{e.Author.Name, e.Title, e.Description}
	for _, f := range e.Fields {
		texts = append(texts, f.Name, f.Value)
	}
	return append(texts, e.Footer.Text)
}

// A ComponentType is Discord's number for a kind of component.
type ComponentType int

// The components that the bot may send.
const (
	Row        ComponentType = 1
	Button     ComponentType = 2
	SelectMenu ComponentType = 3
	TextInput  ComponentType = 4

	textDisplay ComponentType = 10
	label       ComponentType = 18
)

// A Component is a row, a button, a select menu or a text input, in Discord's own shape.
type Component struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components,omitempty"` // Only a row has Components.
	Component  *Component    `json:"component,omitempty"`  // Only a label has a Component.
	CustomID   string        `json:"custom_id,omitempty"`
	// Style is 1 to 5 for a button (primary, secondary, success, danger, link),
	// and 1 or 2 for an input (one line, several).
	Style       int    `json:"style,omitempty"`
	Label       string `json:"label,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	URL         string `json:"url,omitempty"`
	Disabled    bool   `json:"disabled,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`

	Options   []SelectOption `json:"options,omitempty"`
	MinValues *int           `json:"min_values,omitempty"` // Nil means 1.
	MaxValues *int           `json:"max_values,omitempty"` // Nil means 1.

	Value     string `json:"value,omitempty"`
	Required  *bool  `json:"required,omitempty"` // Nil means true.
	MinLength int    `json:"min_length,omitempty"`
	MaxLength *int   `json:"max_length,omitempty"` // Nil means 4000.
}

// An Emoji is a Unicode emoji in Name, or a custom one with an ID.
type Emoji struct {
	ID   ID     `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

// A SelectOption is one entry of a select menu.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// A Form is a modal that the bot opened.
type Form struct {
	Interaction ID          `json:"interaction"` // Interaction is the one that it answers.
	CustomID    string      `json:"custom_id"`
	Title       string      `json:"title"`
	Inputs      []Component `json:"inputs"`
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
