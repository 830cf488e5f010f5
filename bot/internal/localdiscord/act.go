package localdiscord

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Slash runs a command, such as "solve" or "drive-admin setup". Like every
// action it returns at once, so that many can be under way. If Discord's own
// client would not send it, the Interaction has an Err, which Wait returns too.
func (m *Member) Slash(c *Channel, command string, args ...Arg) *Interaction {
	return m.act(commandInteraction, func(in *Interaction) (object, error) {
		if err := in.enter(c, m.installer()); err != nil {
			return nil, err
		}
		return in.commandData(command, args, nil)
	})
}

// Autocomplete asks for suggestions for an option in which typed stands so far.
func (m *Member) Autocomplete(c *Channel, command, option, typed string, others ...Arg) *Interaction {
	return m.act(autocompleteInteraction, func(in *Interaction) (object, error) {
		if err := in.enter(c, m.installer()); err != nil {
			return nil, err
		}
		return in.commandData(command, others, &Arg{name: option, value: typed})
	})
}

// Click presses a button, named as for Message.Control, on a message as it is now.
func (m *Member) Click(message ID, button string) *Interaction {
	return m.act(componentInteraction, func(in *Interaction) (object, error) {
		control, err := in.use(message, button, Button)
		return object{"component_type": Button, "custom_id": control.CustomID}, err
	})
}

// Select picks values in a menu, named as for Message.Control.
func (m *Member) Select(message ID, menu string, values ...string) *Interaction {
	return m.act(componentInteraction, func(in *Interaction) (object, error) {
		control, err := in.use(message, menu, SelectMenu)
		if err != nil {
			return nil, err
		}
		if least, most := valueOr(control.MinValues, 1), valueOr(control.MaxValues, 1); len(values) < least || len(values) > most {
			return nil, fmt.Errorf("menu %q takes %d to %d values, not %d", menu, least, most, len(values))
		}
		for i, value := range values {
			if slices.Contains(values[:i], value) || !slices.ContainsFunc(control.Options, func(o SelectOption) bool { return o.Value == value }) {
				return nil, fmt.Errorf("menu %q does not offer %q", menu, value)
			}
		}
		return object{"component_type": SelectMenu, "custom_id": control.CustomID, "values": list(values)}, nil
	})
}

// Submit sends a form that the bot opened for this member, once. Values go by
// an input's custom id or label; an input left out keeps what the bot put in it.
// Of the form, only the Interaction field is read.
func (m *Member) Submit(form *Form, values map[string]string) *Interaction {
	return m.act(formInteraction, func(in *Interaction) (object, error) {
		opener := m.s.interactions[valueOr(form, Form{}).Interaction]
		if opener == nil || opener.form == nil || opener.member.ID != m.ID {
			return nil, fmt.Errorf("%s has no such form open", m.shown().Name)
		}
		if err := in.enter(opener.channel, opener.owners.user); err != nil {
			return nil, err
		}
		rows, err := opener.form.fill(values)
		if err != nil {
			return nil, err
		}
		data := object{"custom_id": opener.form.CustomID, "components": rows}
		in.source, opener.form = opener.source, nil
		return data, nil
	})
}

func (f *Form) fill(values map[string]string) ([]object, error) {
	var rows []object
	unused := maps.Clone(values)
	for _, input := range f.Inputs {
		value := input.Value
		for _, key := range []string{input.Label, input.CustomID} {
			if typed, given := values[key]; given {
				value = typed
				delete(unused, key)
			}
		}
		if value != "" || valueOr(input.Required, true) {
			if err := checkLength(value, max(input.MinLength, 1), valueOr(input.MaxLength, maxInput)); err != nil {
				return nil, fmt.Errorf("input %q %w", input.Label, err)
			}
		}
		if input.Style == 1 && strings.Contains(value, "\n") {
			return nil, fmt.Errorf("input %q takes one line", input.Label)
		}
		rows = append(rows, labelled(input.CustomID, value))
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("the form has no input %q", slices.Min(slices.Collect(maps.Keys(unused))))
	}
	return rows, nil
}

func labelled(customID, value string) object {
	return object{"type": label, "component": object{"type": TextInput, "custom_id": customID, "value": value}}
}

// ForgeClick sends any custom id from any message, even another member's private
// one. With values it is a select. It tests the bot's checks for stale and borrowed controls.
func (m *Member) ForgeClick(message ID, customID string, values ...string) *Interaction {
	return m.act(componentInteraction, func(in *Interaction) (object, error) {
		data := object{"component_type": Button, "custom_id": customID}
		if len(values) > 0 {
			data["component_type"], data["values"] = SelectMenu, values
		}
		return data, in.enterAt(message)
	})
}

// ForgeForm submits a form that was never opened, with any values by custom id:
// as if from a control on a message, or if message is 0, from a command in c.
func (m *Member) ForgeForm(c *Channel, message ID, customID string, values map[string]string) *Interaction {
	return m.act(formInteraction, func(in *Interaction) (object, error) {
		rows := wireAll(slices.Sorted(maps.Keys(values)), func(id string) object { return labelled(id, values[id]) })
		data := object{"custom_id": customID, "components": rows}
		if message == 0 {
			return data, in.enter(c, m.installer())
		}
		return data, in.enterAt(message)
	})
}

// Say sends a plain message. A bot without the message intents is not told.
func (m *Member) Say(c *Channel, text string) (Message, error) {
	if err := checkLength(strings.TrimSpace(text), 1, 2000); err != nil {
		return Message{}, fmt.Errorf("%w: a message %w", ErrNotSent, err)
	}
	return m.say(c, Message{Content: text})
}

// SayV2 sends a message of components newer than discordgo, as another app's might be.
func (m *Member) SayV2(c *Channel) (Message, error) {
	return m.say(c, Message{Flags: FlagComponentsV2, Components: []Component{{Type: textDisplay}}})
}

// say takes the lock.
func (m *Member) say(c *Channel, said Message) (Message, error) {
	m.s.mu.Lock()
	defer m.s.mu.Unlock()
	if err := m.reach(c); err != nil {
		return Message{}, fmt.Errorf("%w: %w", ErrNotSent, err)
	}
	said.Author = m.shown()
	c.ping(&said, nil, false)
	return c.add(said).Message, nil
}

func (m *Member) reach(c *Channel) error {
	switch {
	case c == nil || c.deleted:
		return errors.New("the channel does not exist")
	case c.recipient == m.user || slices.Contains(c.people, m.user):
		return nil
	case c.Guild != m.Guild || !m.present() || !m.sees(c):
		return fmt.Errorf("%s cannot see the channel", m.shown().Name)
	case c.Guild.unavailable:
		return errors.New("the server is unavailable")
	}
	return nil
}

// enter places the interaction in a channel. The installer is 0 unless a user's install authorizes it.
func (in *Interaction) enter(c *Channel, installer ID) error {
	if err := in.member.reach(c); err != nil {
		return err
	}
	in.owners = owners{server: in.member.ownersIn(c).server || c.recipient != nil && installer == 0, user: installer}
	if in.owners == (owners{}) {
		return errors.New("the application is not installed here")
	}
	in.channel = c
	return nil
}

// enterAt places the interaction on a message.
func (in *Interaction) enterAt(id ID) error {
	in.source = in.s.messages[id]
	if in.source == nil {
		return fmt.Errorf("there is no message %s", id)
	}
	return in.enter(in.source.channel, in.source.installer)
}

// use finds a control that the member can see and work.
func (in *Interaction) use(id ID, name string, kind ComponentType) (Component, error) {
	if err := in.enterAt(id); err != nil {
		return Component{}, err
	}
	switch control, found := in.source.Control(name); {
	case in.source.Private() && in.source.Invoker.ID != in.member.ID:
		return control, fmt.Errorf("only %s can see that message", in.source.Invoker.Name)
	case !found || control.Type != kind:
		var names []string
		for _, c := range in.source.Controls() {
			names = append(names, cmp.Or(c.Label, c.CustomID))
		}
		return control, fmt.Errorf("the message has no such control as %q; it has %q", name, names)
	case control.Disabled:
		return control, fmt.Errorf("%q is disabled", name)
	case control.URL != "":
		return control, fmt.Errorf("%q is a link", name)
	default:
		return control, nil
	}
}
