package discord

// Discord's limits. Lengths count code points.
const (
	MaxContent     = 2000 // MaxContent bounds a message's text.
	MaxEmbedTotal  = 6000 // MaxEmbedTotal bounds all text in all of a message's embeds.
	MaxDescription = 4096
	MaxChoices     = 25
	MaxChoiceText  = 100 // MaxChoiceText bounds a choice's name, value or description.
	MaxFormTitle   = 45
	MaxInput       = 4000
	MaxAlt         = 1024
	MaxFileSize    = 10 << 20 // MaxFileSize is in bytes.
	MaxNonce       = 25
	MaxThreadName  = 100
)

// A Message is what the bot says. No mention in it pings anyone but PingRole and PingUser.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    []Row
	Files   []File
	// PingRole lets that role's mention in Content ping. The caller writes the mention.
	PingRole RoleID
	PingUser UserID
}

// An Embed is a framed card under a message's text.
type Embed struct {
	Description string
	Color       int // Color is 0xRRGGBB.
}

// A Row holds either buttons or one select menu. An empty row is left out.
type Row struct {
	Buttons []Button
	Select  *Select
}

// ButtonStyle is a button's colour.
type ButtonStyle int

// The button styles.
const (
	Secondary ButtonStyle = iota
	Primary
	Success
	Danger
)

// A Button sends its ID as a request's Name. IDs are unique within a message.
type Button struct {
	ID, Label string
	URL       string // A button with a URL opens it and sends nothing. It has no ID or Style.
	Icon      string // Icon is an emoji, or empty.
	Style     ButtonStyle
	Disabled  bool
}

// A Select is a menu from which the user picks one choice.
type Select struct {
	ID, Placeholder string
	Choices         []Choice
}

// A Choice is an entry of a select menu, an option or a list of suggestions.
// Only select menus show Description and Icon.
type Choice struct {
	Name, Value, Description, Icon string

	Translations Translations // Translations are those of the name, for a command's option.
}

// A File is uploaded with a message.
type File struct {
	Name, Alt string
	Data      []byte
	Spoiler   bool
}

// A Form is a pop-up of text inputs. Submitting it sends its ID as a request's Name.
// The ID has at most 86 characters, and no #.
type Form struct {
	ID, Title string
	Inputs    []Input
}

// An Input is one text box of a form.
type Input struct {
	ID, Label, Placeholder, Value string
	Long, Required                bool
	MaxLength                     int
}
