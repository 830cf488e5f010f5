package localdiscord

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A Command is a registered slash command, in Discord's own shape.
type Command struct {
	ID           ID           `json:"id,omitempty"`
	Type         int          `json:"type,omitempty"`
	Name         string       `json:"name"`
	Description  string       `json:"description"`
	Translations Translations `json:"description_localizations,omitempty"`
	Options      []Option     `json:"options,omitempty"`
	// Permissions are those needed by default, in decimal: "0" means administrators only, nil anyone.
	Permissions      *string `json:"default_member_permissions"`
	Contexts         []int   `json:"contexts"`
	IntegrationTypes []int   `json:"integration_types"`
	Handler          int     `json:"handler,omitempty"` // Only an Entry Point command has a Handler.
}

// An OptionType is Discord's number for a kind of option.
type OptionType int

// The kinds of option.
const (
	Subcommand OptionType = iota + 1
	SubcommandGroup
	TextOption
	IntOption
	BoolOption
	UserOption
	ChannelOption
	RoleOption
	MentionableOption
	NumberOption
	AttachmentOption
)

func (t OptionType) nests() bool { return t == Subcommand || t == SubcommandGroup }

// An Option is a command's option, subcommand or group of subcommands.
type Option struct {
	Type         OptionType   `json:"type"`
	Name         string       `json:"name"`
	Description  string       `json:"description"`
	Translations Translations `json:"description_localizations,omitempty"`
	Required     bool         `json:"required,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	Choices      []Choice     `json:"choices,omitempty"`
	Options      []Option     `json:"options,omitempty"`
	ChannelTypes []int        `json:"channel_types,omitempty"`
	MinValue     *float64     `json:"min_value,omitempty"`
	MaxValue     *float64     `json:"max_value,omitempty"`
	MinLength    int          `json:"min_length,omitempty"`
	MaxLength    *int         `json:"max_length,omitempty"`
}

// A Choice is a fixed or suggested value. A number is held as its decimal text.
type Choice struct {
	Name    string
	Value   string
	Numeric bool

	Translations Translations // Translations are those of its name.
}

// MarshalJSON writes Discord's shape: a name, and a string or a number as the value.
func (c Choice) MarshalJSON() ([]byte, error) {
	w := object{"name": c.Name, "value": c.Value}
	if c.Numeric {
		w["value"] = json.Number(c.Value)
	}
	if len(c.Translations) > 0 {
		w["name_localizations"] = c.Translations
	}
	return json.Marshal(w)
}

// UnmarshalJSON reads Discord's shape.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var w struct {
		Name         string
		Value        json.RawMessage
		Translations Translations `json:"name_localizations"`
	}
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	*c = Choice{Name: w.Name, Translations: w.Translations}
	if _, err := strconv.ParseFloat(string(w.Value), 64); err == nil || w.Value == nil {
		c.Value, c.Numeric = string(w.Value), w.Value != nil
		return nil
	}
	return json.Unmarshal(w.Value, &c.Value)
}

// Commands lists the bot's global commands.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands)
}

func (s *Server) getCommands(*call) *response { return ok(list(slices.Clone(s.commands))) }

func (s *Server) putCommands(c *call) *response {
	if c.id("application_id") != s.bot.ID {
		return missingAccess().blaming("not the bot's application")
	}
	var commands []Command
	check := checker{c.decode(&commands)}
	check.count("", len(commands), 0, 100)
	names := map[string]bool{}
	for i, cmd := range commands {
		check.command(strconv.Itoa(i), cmd, names)
		s.checkInstalls(&check, strconv.Itoa(i), cmd)
	}
	if check.refusal != nil {
		return check.refusal
	}
	isEntryPoint := func(c Command) bool { return c.Type == entryPoint }
	if slices.ContainsFunc(s.commands, isEntryPoint) && !slices.ContainsFunc(commands, isEntryPoint) {
		return refuse(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation")
	}
	for i := range commands {
		cmd := &commands[i]
		cmd.Type = max(cmd.Type, 1)
		switch old := slices.IndexFunc(s.commands, func(old Command) bool { return old.Name == cmd.Name }); {
		case old >= 0:
			cmd.ID = s.commands[old].ID
		case s.limits.creation.take(time.Now(), 200, 24*time.Hour):
			cmd.ID = s.newID()
		default:
			return refuse(http.StatusBadRequest, 30034, "Max number of daily application command creates has been reached (200)").
				blaming("more than 200 new commands in a day")
		}
	}
	s.commands = commands
	s.stats.Registrations++
	s.notify()
	return ok(list(commands))
}

// checkInstalls holds a command against the installs that the application allows, which are also its default.
func (s *Server) checkInstalls(c *checker, p string, cmd Command) {
	for _, kind := range cmd.IntegrationTypes {
		c.require(s.allows(kind), p+".integration_types", "The application does not support integration type %d.", kind)
	}
	forUsers := slices.Contains(cmd.IntegrationTypes, userInstall) || cmd.IntegrationTypes == nil && s.allows(userInstall)
	c.require(forUsers || !slices.Contains(cmd.Contexts, inOtherDM), p+".contexts", "Context 2 needs integration type 1.")
}

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}]{1,32}$`)

// named checks a name and its description, and returns their length.
func (c *checker) named(p, name, description string, t Translations, siblings map[string]bool) int {
	c.require(commandName.MatchString(name) && name == strings.ToLower(name), p+".name", "Command name %q is invalid.", name)
	c.unique(p+".name", name, siblings)
	return utf8.RuneCountInString(name) + c.translated(p+".description", description, t)
}

func (c *checker) command(p string, cmd Command, siblings map[string]bool) {
	c.require(cmd.Type <= 1 || cmd.Type == entryPoint, p+".type", "Only slash commands and an Entry Point are served here.")
	_, err := strconv.ParseUint(valueOr(cmd.Permissions, "0"), 10, 64)
	c.require(err == nil, p+".default_member_permissions", "Must be a set of permissions in decimal.")
	c.require(cmd.Contexts == nil || len(cmd.Contexts) > 0, p+".contexts", "Must not be empty.")
	for _, context := range cmd.Contexts {
		c.between(p+".contexts", context, 0, 2)
	}
	size := c.named(p, cmd.Name, cmd.Description, cmd.Translations, siblings) + c.options(p+".options", cmd.Options, 0)
	c.require(size <= 8000, p, "Command size %d exceeds maximum size of 8000.", size)
}

// options checks the children of a command (parent 0) or an option, and returns their length.
func (c *checker) options(path string, options []Option, parent OptionType) (size int) {
	c.count(path, len(options), 0, 25)
	siblings := map[string]bool{}
	for i, o := range options {
		p := at(path, i)
		c.between(p+".type", int(o.Type), int(Subcommand), int(AttachmentOption))
		fits := parent == 0 && o.Type.nests() == options[0].Type.nests() ||
			parent == SubcommandGroup && o.Type == Subcommand || parent == Subcommand && !o.Type.nests()
		c.require(fits, p+".type", "An option of type %d cannot stand here.", o.Type)
		c.require(!o.Required || i == 0 || options[i-1].Required, p+".required", "Required options must be placed before non-required options.")
		c.require(!o.Required || !o.Type.nests(), p+".required", "A subcommand cannot be required.")
		c.bounds(p, o)
		size += c.named(p, o.Name, o.Description, o.Translations, siblings) + c.choices(p+".choices", o.Choices, o.Type) + c.options(p+".options", o.Options, o.Type)
	}
	return size
}

const maxText = 6000

func (c *checker) bounds(p string, o Option) {
	numeric := o.Type == IntOption || o.Type == NumberOption
	c.require(numeric || o.Type == TextOption || !o.Autocomplete && o.Choices == nil, p, "Only text and numbers have choices.")
	c.require(!o.Autocomplete || len(o.Choices) == 0, p+".autocomplete", "Cannot be used with choices.")
	c.require(numeric || o.MinValue == nil && o.MaxValue == nil, p, "Only numbers have min_value and max_value.")
	c.require(o.MinValue == nil || o.MaxValue == nil || *o.MinValue <= *o.MaxValue, p+".min_value", "Must not exceed max_value.")
	c.require(o.Type == TextOption || o.MinLength == 0 && o.MaxLength == nil, p, "Only text has min_length and max_length.")
	c.require(o.Type == ChannelOption || o.ChannelTypes == nil, p, "Only channels have channel_types.")
	c.between(p+".max_length", valueOr(o.MaxLength, maxText), 1, maxText)
	c.between(p+".min_length", o.MinLength, 0, valueOr(o.MaxLength, maxText))
}

func (c *checker) choices(path string, choices []Choice, kind OptionType) (size int) {
	c.count(path, len(choices), 0, 25)
	for i, choice := range choices {
		p := at(path, i)
		c.text(p+".value", choice.Value, 1, 100)
		_, err := strconv.ParseInt(choice.Value, 10, 64)
		c.require(choice.Numeric == (kind != TextOption) && (kind != IntOption || err == nil), p+".value", "Does not match the option's type.")
		size += c.translated(p+".name", choice.Name, choice.Translations) + utf8.RuneCountInString(choice.Value)
	}
	return size
}
