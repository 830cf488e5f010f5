package discord

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// wireCommand has the fields that discordgo's command lacks. Without them a
// user could install the bot for themselves and call it from any server.
type wireCommand struct {
	Name             string       `json:"name"`
	Description      string       `json:"description"`
	Options          []wireOption `json:"options,omitempty"`
	Permissions      string       `json:"default_member_permissions,omitempty"`
	Contexts         [1]int       `json:"contexts"`          // 0: in servers
	IntegrationTypes [1]int       `json:"integration_types"` // 0: installed by a server
}

type wireOption struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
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

// register replaces all of the application's global commands.
func (c *Client) register(ctx context.Context, application string, commands []Command) error {
	body := make([]wireCommand, len(commands))
	for i, cmd := range commands {
		body[i] = wireCommand{Name: cmd.Name, Description: cmd.Description, Options: cmd.wireOptions()}
		if cmd.Admin {
			body[i].Permissions = decimal(manageServer)
		}
	}
	return c.paced(ctx, call{method: http.MethodPut, path: "/applications/" + application + "/commands", body: body})
}

func (c Command) wireOptions() []wireOption {
	var options []wireOption
	for _, sub := range c.Subcommands {
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.Subcommands) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		options = append(options, wireOption{Type: kind, Name: sub.Name, Description: sub.Description, Options: sub.wireOptions()})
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
