package discord

import (
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// wireMessage stands in for discordgo's four message types, which have no
// nonce, leave files unlisted, and send null where an empty list must clear.
type wireMessage struct {
	Content      string                    `json:"content"`
	Embeds       []*discordgo.MessageEmbed `json:"embeds"`
	Components   []wireComponent           `json:"components"`
	Attachments  []wireAttachment          `json:"attachments,omitzero"` // Nil keeps a message's files, and an empty list removes them.
	Mentions     wireMentions              `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags    `json:"flags,omitempty"`
	Nonce        string                    `json:"nonce,omitempty"`
	EnforceNonce bool                      `json:"enforce_nonce,omitempty"`
}

// A wireComponent is a row, a button or a menu. discordgo's own are encoded again for each level that they are nested in.
type wireComponent struct {
	Type        discordgo.ComponentType      `json:"type"`
	Components  []wireComponent              `json:"components,omitempty"`
	CustomID    string                       `json:"custom_id,omitempty"`
	Label       string                       `json:"label,omitempty"`
	Emoji       *discordgo.ComponentEmoji    `json:"emoji,omitempty"`
	Style       discordgo.ButtonStyle        `json:"style,omitempty"`
	URL         string                       `json:"url,omitempty"`
	Disabled    bool                         `json:"disabled,omitempty"`
	Placeholder string                       `json:"placeholder,omitempty"`
	Options     []discordgo.SelectMenuOption `json:"options,omitempty"`
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type wireMentions struct {
	Parse [0]string `json:"parse"`
	Roles []string  `json:"roles,omitempty"`
	Users []string  `json:"users,omitempty"`
}

func (m Message) wire() wireMessage {
	w := wireMessage{
		Content:     m.Content,
		Embeds:      []*discordgo.MessageEmbed{},
		Components:  []wireComponent{},
		Attachments: []wireAttachment{},
	}
	for _, e := range m.Embeds {
		w.Embeds = append(w.Embeds, &discordgo.MessageEmbed{Description: e.Description, Color: e.Color})
	}
	for _, r := range m.Rows {
		if row := r.wire(); len(row.Components) > 0 {
			w.Components = append(w.Components, row)
		}
	}
	for i, f := range m.Files {
		w.Attachments = append(w.Attachments, wireAttachment{strconv.Itoa(i), f.uploadName(), Clip(f.Alt, MaxAlt)})
	}
	if m.PingUser != 0 {
		w.Mentions.Users = []string{m.PingUser.String()}
	}
	if m.PingRole != 0 {
		w.Mentions.Roles = []string{m.PingRole.String()}
	}
	return w
}

func (f File) uploadName() string {
	if f.Spoiler {
		return "SPOILER_" + f.Name
	}
	return f.Name
}

func (r Row) wire() wireComponent {
	row := wireComponent{Type: discordgo.ActionsRowComponent}
	for _, b := range r.Buttons {
		button := wireComponent{Type: discordgo.ButtonComponent, CustomID: b.ID, Label: b.Label, Emoji: wireEmoji(b.Icon), Style: b.Style.wire(), Disabled: b.Disabled}
		if b.URL != "" {
			button.Style, button.URL = discordgo.LinkButton, b.URL
		}
		row.Components = append(row.Components, button)
	}
	if r.Select != nil {
		menu := wireComponent{Type: discordgo.SelectMenuComponent, CustomID: r.Select.ID, Placeholder: r.Select.Placeholder}
		for _, c := range r.Select.Choices {
			menu.Options = append(menu.Options, discordgo.SelectMenuOption{
				Label:       Clip(c.Name, MaxChoiceText),
				Value:       c.Value,
				Emoji:       wireEmoji(c.Icon),
				Description: Clip(c.Description, MaxChoiceText),
			})
		}
		row.Components = append(row.Components, menu)
	}
	return row
}

func wireEmoji(icon string) *discordgo.ComponentEmoji {
	if icon == "" {
		return nil
	}
	return &discordgo.ComponentEmoji{Name: icon}
}

func (s ButtonStyle) wire() discordgo.ButtonStyle {
	switch s {
	case Primary:
		return discordgo.PrimaryButton
	case Success:
		return discordgo.SuccessButton
	case Danger:
		return discordgo.DangerButton
	default:
		return discordgo.SecondaryButton
	}
}

// formMark starts the part of a form's id that differs each time. A phone
// that has seen an id before shows the text that it held then.
const formMark = "#"

type wireForm struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []wireLabel `json:"components"`
}

// A wireLabel is newer than discordgo, whose input has a label of its own that is forbidden here.
type wireLabel struct {
	Type  int           `json:"type"`
	Label string        `json:"label"`
	Input wireTextInput `json:"component"`
}

type wireTextInput struct {
	Type        discordgo.ComponentType  `json:"type"`
	CustomID    string                   `json:"custom_id"`
	Style       discordgo.TextInputStyle `json:"style"`
	Placeholder string                   `json:"placeholder,omitempty"`
	Value       string                   `json:"value,omitempty"`
	Required    bool                     `json:"required"`
	MaxLength   int                      `json:"max_length,omitempty"`
}

func (f Form) wire(opener InteractionID) wireForm {
	const labelComponent = 18
	w := wireForm{CustomID: f.ID + formMark + strconv.FormatUint(uint64(opener), 36), Title: Clip(f.Title, MaxFormTitle)}
	for _, in := range f.Inputs {
		input := wireTextInput{discordgo.TextInputComponent, in.ID, discordgo.TextInputShort, in.Placeholder, in.Value, in.Required, in.MaxLength}
		if in.Long {
			input.Style = discordgo.TextInputParagraph
		}
		w.Components = append(w.Components, wireLabel{labelComponent, in.Label, input})
	}
	return w
}

type wireChoice struct {
	Name  string `json:"name"`
	Value any    `json:"value"`

	Translations Translations `json:"name_localizations,omitempty"`
}

// wireChoices never returns nil. An integer option takes its values as numbers.
func wireChoices(choices []Choice, kind OptionType) []wireChoice {
	w := make([]wireChoice, len(choices))
	for i, c := range choices {
		w[i] = wireChoice{Name: Clip(c.Name, MaxChoiceText), Value: c.Value, Translations: c.Translations}
		if n, err := strconv.Atoi(c.Value); err == nil && kind == IntegerOption {
			w[i].Value = n
		}
	}
	return w
}
