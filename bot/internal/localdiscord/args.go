package localdiscord

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An Arg is the value of one option of a slash command.
type Arg struct {
	name  string
	kind  OptionType // A kind of 0 takes the option's own.
	value string
	file  []byte
	size  int
}

// Text fills a text option. For one with choices, give the choice's value.
func Text(name, value string) Arg { return Arg{name: name, kind: TextOption, value: value} }

// Int fills an integer option.
func Int(name string, value int) Arg {
	return Arg{name: name, kind: IntOption, value: strconv.Itoa(value)}
}

// Bool fills a boolean option.
func Bool(name string, value bool) Arg {
	return Arg{name: name, kind: BoolOption, value: strconv.FormatBool(value)}
}

// UserArg fills a user option. The member may have left, or be of another guild.
func UserArg(name string, m *Member) Arg {
	return Arg{name: name, kind: UserOption, value: m.ID.String()}
}

// ChannelArg fills a channel option.
func ChannelArg(name string, c *Channel) Arg {
	return Arg{name: name, kind: ChannelOption, value: c.ID.String()}
}

// RoleArg fills a role option.
func RoleArg(name string, r *Role) Arg {
	return Arg{name: name, kind: RoleOption, value: r.ID.String()}
}

// File fills an attachment option.
func File(name, filename string, data []byte) Arg {
	return FileOfSize(name, filename, data, len(data))
}

// FileOfSize is File, but tells the bot a size that need not be the true one.
func FileOfSize(name, filename string, data []byte, size int) Arg {
	return Arg{name: name, kind: AttachmentOption, value: filename, file: data, size: size}
}

// Typed fills any option but an attachment from text, read by the option's
// type: a number, true or false, or the id of a user, channel or role.
func Typed(name, value string) Arg { return Arg{name: name, value: value} }

// An invocation turns a member's arguments into an interaction's data.
type invocation struct {
	*Interaction
	resolved map[string]object
}

// commandData builds the data of a command, or with a focus, of an autocomplete.
func (in *Interaction) commandData(path string, args []Arg, focus *Arg) (object, error) {
	names := strings.Fields(strings.TrimPrefix(path, "/"))
	in.command = strings.Join(names, " ")
	i := slices.IndexFunc(in.s.commands, func(c Command) bool { return len(names) > 0 && c.Name == names[0] })
	if i >= 0 {
		in.owners = in.member.offer(in.s.commands[i], in.channel)
	}
	if i < 0 || in.owners == (owners{}) {
		return nil, fmt.Errorf("%s is offered no command /%s here", in.member.shown().Name, in.command)
	}
	command := in.s.commands[i]
	data := object{"id": command.ID, "name": command.Name, "type": 1}
	leaf, options := data, command.Options
	for _, name := range names[1:] {
		sub, found := findOption(options, name)
		if !found || !sub.Type.nests() {
			return nil, fmt.Errorf("there is no command /%s", in.command)
		}
		inner := object{"name": name, "type": sub.Type, "options": []object{}}
		leaf["options"] = []object{inner}
		leaf, options = inner, sub.Options
	}
	if len(options) > 0 && options[0].Type.nests() {
		return nil, fmt.Errorf("/%s needs a subcommand, such as %s", in.command, options[0].Name)
	}
	v := invocation{Interaction: in, resolved: map[string]object{}}
	values, err := v.fill(options, args, focus)
	if err != nil {
		return nil, fmt.Errorf("/%s: %w", in.command, err)
	}
	if len(values) > 0 {
		leaf["options"] = values
	}
	if len(v.resolved) > 0 {
		data["resolved"] = v.resolved
	}
	return data, nil
}

func findOption(options []Option, name string) (Option, bool) {
	if i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return options[i], true
	}
	return Option{}, false
}

func (v invocation) fill(options []Option, args []Arg, focus *Arg) ([]object, error) {
	var values []object
	given := map[string]bool{}
	if focus != nil {
		o, _ := findOption(options, focus.name)
		if !o.Autocomplete {
			return nil, fmt.Errorf("no option %q makes suggestions", focus.name)
		}
		v.focused, given[o.Name] = o.Type, true
		values = append(values, object{"name": o.Name, "type": o.Type, "value": focus.value, "focused": true})
	}
	for _, a := range args {
		o, found := findOption(options, a.name)
		switch {
		case !found:
			return nil, fmt.Errorf("there is no option %q", a.name)
		case given[a.name]:
			return nil, fmt.Errorf("option %q is given twice", a.name)
		case a.kind != o.Type && (a.kind != 0 || o.Type == AttachmentOption):
			return nil, fmt.Errorf("option %q takes another type of value", a.name)
		}
		value, err := v.read(o, a)
		if err != nil {
			return nil, fmt.Errorf("option %q %w", a.name, err)
		}
		given[a.name] = true
		values = append(values, object{"name": o.Name, "type": o.Type, "value": value})
	}
	for _, o := range options {
		if o.Required && !given[o.Name] && focus == nil {
			return nil, fmt.Errorf("option %q is required", o.Name)
		}
	}
	return values, nil
}

func (v invocation) read(o Option, a Arg) (any, error) {
	if len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == a.value }) {
		return nil, fmt.Errorf("has no choice %q", a.value)
	}
	switch o.Type {
	case TextOption:
		return a.value, checkLength(a.value, max(o.MinLength, 1), valueOr(o.MaxLength, maxText))
	case IntOption, NumberOption:
		return readNumber(o, a.value)
	case BoolOption:
		if a.value != "true" && a.value != "false" {
			return nil, errors.New("takes true or false")
		}
		return a.value == "true", nil
	case AttachmentOption:
		if a.size > maxFileSize {
			return nil, fmt.Errorf("takes a file of at most %d MiB", maxFileSize>>20)
		}
		file := v.s.newAttachment("ephemeral-attachments", v.channel.ID, a.value, a.file)
		file.Size = a.size
		v.uploads = append(v.uploads, file)
		v.resolve("attachments", file.ID, file)
		return file.ID, nil
	}
	if id, err := ParseID(a.value); err == nil && v.resolveID(o, id) {
		return id, nil
	}
	return nil, fmt.Errorf("cannot take %q here", a.value)
}

func checkLength(text string, least, most int) error {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return fmt.Errorf("takes %d to %d characters, not %d", least, most, n)
	}
	return nil
}

func readNumber(o Option, text string) (float64, error) {
	const limit = 1<<53 - 1
	n, err := strconv.ParseFloat(text, 64)
	least, most := valueOr(o.MinValue, -limit), valueOr(o.MaxValue, limit)
	switch {
	case err != nil || math.IsNaN(n):
		return 0, fmt.Errorf("takes a number, not %q", text)
	case o.Type == IntOption && n != math.Trunc(n):
		return 0, fmt.Errorf("takes a whole number, not %s", text)
	case n < least:
		return 0, fmt.Errorf("takes at least %v, not %s", least, text)
	case n > most:
		return 0, fmt.Errorf("takes at most %v, not %s", most, text)
	}
	return n, nil
}

func (v invocation) resolve(kind string, id ID, value any) {
	if v.resolved[kind] == nil {
		v.resolved[kind] = object{}
	}
	v.resolved[kind][id.String()] = value
}

// resolveID adds the user, role or channel that an option names, if it may.
func (v invocation) resolveID(o Option, id ID) bool {
	guild := cmp.Or(v.channel.Guild, &Guild{})
	if u := v.s.users[id]; u != nil && (o.Type == UserOption || o.Type == MentionableOption) {
		v.resolve("users", id, u.wire())
		if m := guild.members[id]; m != nil {
			partial := m.wire()
			delete(partial, "user")
			partial["permissions"] = m.permissions().wire()
			v.resolve("members", id, partial)
		}
		return true
	}
	if r := guild.role(id); r != nil && (o.Type == RoleOption || o.Type == MentionableOption) {
		v.resolve("roles", id, r.wire())
		return true
	}
	c := v.s.channels[id]
	if o.Type != ChannelOption || c == nil || c.Guild != guild || o.ChannelTypes != nil && !slices.Contains(o.ChannelTypes, c.kind) {
		return false
	}
	v.resolve("channels", id, object{"id": id, "name": c.Name, "type": c.kind, "permissions": v.member.permissions().wire()})
	return true
}
