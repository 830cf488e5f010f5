package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// wireCommand has the fields that discordgo's command lacks. Without them
// every command would be offered wherever the application is installed.
type wireCommand struct {
	Name             string       `json:"name"`
	Description      string       `json:"description"`
	Translations     Translations `json:"description_localizations,omitempty"`
	Options          []wireOption `json:"options,omitempty"`
	Permissions      string       `json:"default_member_permissions,omitempty"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
}

type wireOption struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Translations Translations                           `json:"description_localizations,omitempty"`
	Required     bool                                   `json:"required,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	Choices      []wireChoice                           `json:"choices,omitempty"`
	Options      []wireOption                           `json:"options,omitempty"`
	ChannelTypes []discordgo.ChannelType                `json:"channel_types,omitempty"`
	MinValue     *int                                   `json:"min_value,omitempty"`
	MaxValue     int                                    `json:"max_value,omitempty"`
	MinLength    int                                    `json:"min_length,omitempty"`
	MaxLength    int                                    `json:"max_length,omitempty"`
}

// wireOptionTypes is indexed by OptionType.
var wireOptionTypes = [...]discordgo.ApplicationCommandOptionType{
	TextOption:       discordgo.ApplicationCommandOptionString,
	IntegerOption:    discordgo.ApplicationCommandOptionInteger,
	BooleanOption:    discordgo.ApplicationCommandOptionBoolean,
	UserOption:       discordgo.ApplicationCommandOptionUser,
	ChannelOption:    discordgo.ApplicationCommandOptionChannel,
	RoleOption:       discordgo.ApplicationCommandOptionRole,
	AttachmentOption: discordgo.ApplicationCommandOptionAttachment,
}

func commandsPath(application string) string { return "/applications/" + application + "/commands" }

// register replaces all of the application's global commands, but for an Entry Point.
func (c *Client) register(ctx context.Context, application string, commands []Command) error {
	app, err := c.Application(ctx)
	if err != nil {
		return err
	}
	body := []any{}
	for _, cmd := range app.wire(commands) {
		body = append(body, cmd)
	}
	put := func() error {
		return c.paced(ctx, call{method: http.MethodPut, path: commandsPath(application), body: body})
	}
	if err := put(); !hasCode(err, codeEntryPoint) {
		return err
	}
	// Enabling Activities makes that command, and it has to be sent back as it is.
	var registered []map[string]json.RawMessage
	if err := c.get(ctx, commandsPath(application)+"?with_localizations=true", &registered); err != nil {
		return err
	}
	for _, cmd := range registered {
		if string(cmd["type"]) == "4" {
			body = append(body, cmd)
		}
	}
	return put()
}

// wire encodes the commands that the application's installs can offer.
func (app Application) wire(commands []Command) (offered []wireCommand) {
	for _, cmd := range commands {
		if w := cmd.wire(app); len(w.IntegrationTypes) > 0 {
			offered = append(offered, w)
		}
	}
	return offered
}

func (c Command) wire(app Application) wireCommand {
	w := wireCommand{Name: c.Name, Description: c.Description, Translations: c.Translations, Options: c.wireOptions(), Contexts: []int{serverContext}}
	if app.ServerInstalls {
		w.IntegrationTypes = []int{serverInstall}
	}
	if c.Anywhere {
		w.Contexts = append(w.Contexts, botDMContext)
	}
	if c.Anywhere && app.UserInstalls {
		w.Contexts, w.IntegrationTypes = append(w.Contexts, otherDMContext), append(w.IntegrationTypes, userInstall)
	}
	if c.Admin {
		w.Permissions = decimal(manageServer)
	}
	return w
}

// Unregistered names the commands that Discord lacks, or has with other options or installs.
func (c *Client) Unregistered(ctx context.Context, application string, commands []Command) (names []string, err error) {
	var registered []wireCommand
	if err := c.get(ctx, commandsPath(application), &registered); err != nil {
		return nil, err
	}
	app, err := c.Application(ctx)
	if err != nil {
		return nil, err
	}
	for _, cmd := range app.wire(commands) {
		if !slices.ContainsFunc(registered, cmd.same) {
			names = append(names, "/"+cmd.Name)
		}
	}
	return names, nil
}

func (w wireCommand) same(other wireCommand) bool {
	return w.Name == other.Name && len(w.IntegrationTypes) == len(other.IntegrationTypes) && sameOptions(w.Options, other.Options)
}

func sameOptions(a, b []wireOption) bool {
	return slices.EqualFunc(a, b, func(a, b wireOption) bool {
		return a.Name == b.Name && a.Type == b.Type && a.Required == b.Required && len(a.Choices) == len(b.Choices) && sameOptions(a.Options, b.Options)
	})
}

func (c Command) wireOptions() []wireOption {
	var options []wireOption
	for _, sub := range c.Subcommands {
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.Subcommands) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		options = append(options, wireOption{Type: kind, Name: sub.Name, Description: sub.Description, Translations: sub.Translations, Options: sub.wireOptions()})
	}
	for _, o := range c.Options {
		options = append(options, o.wire())
	}
	return options
}

func (o Option) wire() wireOption {
	w := wireOption{
		Type:         wireOptionTypes[o.Type],
		Name:         o.Name,
		Description:  o.Description,
		Translations: o.Translations,
		Required:     o.Required,
		Autocomplete: o.Autocomplete,
		Choices:      wireChoices(o.Choices, o.Type),
	}
	switch {
	case o.Type == TextOption:
		w.MinLength, w.MaxLength = o.Min, o.Max
	case o.Type == IntegerOption && (o.Min != 0 || o.Max != 0):
		w.MinValue, w.MaxValue = &o.Min, o.Max
	case o.Type == ChannelOption:
		w.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
	}
	return w
}

// isPublic reports whether the command at path, or a parent of it, is Public.
func isPublic(commands []Command, path string) bool {
	name, rest, _ := strings.Cut(path, " ")
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name })
	return i >= 0 && (commands[i].Public || isPublic(commands[i].Subcommands, rest))
}
