package discord

// A Command is a slash command. It has options or subcommands, not both.
type Command struct {
	Name, Description string
	Translations      Translations // Translations are those of the description.
	Options           []Option
	Subcommands       []Command
	// Admin offers a top-level command only to members with Manage Server.
	// Servers can override that, so handlers still check Member.Manager.
	Admin bool
	// Anywhere offers a top-level command outside servers too, and to users who have
	// installed the application for themselves, as far as the application allows.
	Anywhere bool
	// Public shows the placeholder of a slow reply to everyone. Subcommands inherit it.
	Public bool
}

// OptionType is the kind of value an option takes.
type OptionType int

// The option types.
const (
	TextOption OptionType = iota
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption // ChannelOption offers text channels only.
	RoleOption
	AttachmentOption
)

// An Option is an argument of a command. Required options come first.
type Option struct {
	Name, Description      string
	Translations           Translations // Translations are those of the description.
	Type                   OptionType
	Required, Autocomplete bool
	Choices                []Choice
	// Min and Max bound an integer's value or a text's length. Zero means no
	// bound, except that an integer with a Max always has its Min too.
	Min, Max int
}

// Translations are a text by locale.
type Translations map[string]string
