package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// wireInteraction is read from the raw event. discordgo's own type comes out
// empty when any component in it is newer than the library.
type wireInteraction struct {
	ID            string
	ApplicationID string `json:"application_id"`
	Token         string
	Type          discordgo.InteractionType
	GuildID       string `json:"guild_id"`
	ChannelID     string `json:"channel_id"`
	Channel       struct{ Type discordgo.ChannelType }
	Permissions   string         `json:"app_permissions"`
	Owners        map[int]string `json:"authorizing_integration_owners"`
	Locale        string
	GuildLocale   string `json:"guild_locale"`
	Member        wireMember
	User          wireUser // User stands in place of Member in a direct message.
	Message       *struct {
		ID    string
		Flags discordgo.MessageFlags
	}
	Data struct {
		Name       string
		CustomID   string `json:"custom_id"`
		Values     []string
		Options    []wireArgument
		Components []wireInput
		Resolved   struct {
			Users       map[string]wireUser
			Members     map[string]wireMember
			Attachments map[string]struct {
				Filename, URL string
				Size          int
			}
		}
	}
}

type wireUser struct {
	ID, Username string
	GlobalName   string `json:"global_name"`
	Bot          bool
}

type wireMember struct {
	User              wireUser
	Nick, Permissions string
	Roles             []string
	TimedOutUntil     time.Time `json:"communication_disabled_until"`
}

// timedOut takes the member's permissions, since an administrator is exempt.
func (m wireMember) timedOut(p permissions) bool {
	return p&administrator == 0 && time.Now().Before(m.TimedOutUntil)
}

type wireArgument struct {
	Name    string
	Type    discordgo.ApplicationCommandOptionType
	Value   json.RawMessage
	Focused bool
	Options []wireArgument
}

// A wireInput is a form's input, or the row or label around it.
type wireInput struct {
	CustomID   string `json:"custom_id"`
	Value      string
	Component  *wireInput
	Components []wireInput
}

// An interaction is a request with what answering it takes.
type interaction struct {
	Request
	token       string
	onMessage   bool       // onMessage is true for a component, and for a form that one opened.
	focusedType OptionType // focusedType is set for autocomplete.
}

func decodeInteraction(raw []byte) (*interaction, error) {
	var w wireInteraction
	if err := json.Unmarshal(raw, &w); err != nil {
		return nil, err
	}
	in := &interaction{
		token:     w.Token,
		onMessage: w.Message != nil,
		Request: Request{
			ID:               parseID[InteractionID](w.ID),
			Guild:            parseID[GuildID](w.GuildID),
			Channel:          parseID[ChannelID](w.ChannelID),
			InThread:         (&discordgo.Channel{Type: w.Channel.Type}).IsThread(),
			Locale:           w.Locale,
			GuildLocale:      w.GuildLocale,
			From:             w.Member.member(cmp.Or(w.Member.User, w.User)),
			Name:             cmp.Or(w.Data.CustomID, w.Data.Name),
			Values:           w.Data.Values,
			OnPrivateMessage: w.Message != nil && w.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
			args:             map[string]argument{},
			application:      w.ApplicationID,
			permissions:      parseID[permissions](w.Permissions),
		},
	}
	in.Place = w.place()
	in.Hushed = in.Place == InOtherServer && !parseID[permissions](w.Member.Permissions).letAppsSpeak()
	switch w.Type {
	case discordgo.InteractionApplicationCommand:
		in.Kind = KindCommand
	case discordgo.InteractionApplicationCommandAutocomplete:
		in.Kind = KindAutocomplete
	case discordgo.InteractionMessageComponent:
		in.Kind = KindComponent
	case discordgo.InteractionModalSubmit:
		in.Kind = KindForm
		in.Name, _, _ = strings.Cut(in.Name, formMark)
	default:
		return nil, fmt.Errorf("unknown interaction type %d", w.Type)
	}
	if in.ID == 0 || in.token == "" || in.From.ID == 0 {
		return nil, errors.New("no id, token or user")
	}
	if in.onMessage {
		in.Message = parseID[MessageID](w.Message.ID)
	}
	for _, role := range w.Member.Roles {
		in.Roles = append(in.Roles, parseID[RoleID](role))
	}
	in.readOptions(&w, w.Data.Options)
	in.readInputs(w.Data.Components)
	return in, nil
}

func (w *wireInteraction) place() Place {
	switch {
	case w.GuildID != "" && w.Owners[serverInstall] == "" && w.Owners[userInstall] != "":
		return InOtherServer
	case w.GuildID != "":
		return InServer
	}
	return InDM
}

// letAppsSpeak reports whether a member with these permissions gets public replies from an application that the server lacks.
func (p permissions) letAppsSpeak() bool {
	const useExternalApps = 1 << 50
	return p&administrator != 0 || p&useExternalApps != 0 && p&(sendMessages|sendInThreads) != 0
}

func (m wireMember) member(u wireUser) Member {
	p := parseID[permissions](m.Permissions)
	return Member{
		ID:       parseID[UserID](u.ID),
		Name:     cmp.Or(m.Nick, u.GlobalName, u.Username),
		Manager:  p&(manageServer|administrator) != 0,
		TimedOut: m.timedOut(p),
		Bot:      u.Bot,
	}
}

func (in *interaction) readOptions(w *wireInteraction, options []wireArgument) {
	for _, o := range options {
		if o.Type == discordgo.ApplicationCommandOptionSubCommand || o.Type == discordgo.ApplicationCommandOptionSubCommandGroup {
			in.Name += " " + o.Name
			in.readOptions(w, o.Options)
			continue
		}
		a := argument{kind: OptionType(slices.Index(wireOptionTypes[:], o.Type))}
		if json.Unmarshal(o.Value, &a.text) != nil {
			a.text = string(o.Value) // The value is a number or a boolean.
		}
		switch resolved := w.Data.Resolved; {
		case o.Focused:
			in.Focused, in.focusedType, a.kind = o.Name, a.kind, TextOption
		case a.kind == UserOption:
			user := resolved.Users[a.text]
			user.ID = a.text
			member, inServer := resolved.Members[a.text]
			a.user = member.member(user)
			a.user.Outsider = !inServer
		case a.kind == AttachmentOption:
			file, ok := resolved.Attachments[a.text]
			if !ok {
				continue
			}
			a.file = Attachment{Name: file.Filename, Size: file.Size, URL: file.URL}
		}
		in.args[o.Name] = a
	}
}

func (in *interaction) readInputs(inputs []wireInput) {
	for _, input := range inputs {
		if input.Component != nil {
			input = *input.Component
		}
		if input.CustomID != "" {
			in.args[input.CustomID] = argument{kind: TextOption, text: input.Value}
		}
		in.readInputs(input.Components)
	}
}
