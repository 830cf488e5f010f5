package localdiscord

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (c *checker) embeds(embeds []Embed) {
	c.count("embeds", len(embeds), 0, 10)
	total := 0
	for i, e := range embeds {
		p := at("embeds", i)
		c.text(p+".title", e.Title, 0, 256)
		c.text(p+".description", e.Description, 0, 4096)
		c.text(p+".footer.text", e.Footer.Text, 0, 2048)
		c.text(p+".author.name", e.Author.Name, 0, 256)
		c.between(p+".color", e.Color, 0, 0xFFFFFF)
		c.require(e.URL == "" || isWebAddress(e.URL), p+".url", "Not a well formed URL.")
		c.count(p+".fields", len(e.Fields), 0, 25)
		for j, f := range e.Fields {
			c.text(at(p+".fields", j)+".name", f.Name, 1, 256)
			c.text(at(p+".fields", j)+".value", f.Value, 1, 1024)
		}
		size := utf8.RuneCountInString(strings.Join(e.texts(), ""))
		c.require(size > 0 || e.Image.URL+e.Thumbnail.URL != "", p+".description", "This field is required.")
		total += size
	}
	c.require(total <= 6000, "embeds", "Embed size %d exceeds maximum size of 6000.", total)
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// images checks that each picture in m's embeds can be shown.
func (c *checker) images(m *Message) {
	for i, e := range m.Embeds {
		for _, address := range []string{e.Image.URL, e.Thumbnail.URL} {
			p := at("embeds", i) + ".image.url"
			if !strings.HasPrefix(address, attachmentScheme) {
				c.require(address == "" || isWebAddress(address), p, "Not a well formed URL.")
				continue
			}
			_, found := m.Attachment(address)
			c.require(found, p, "The message has no file for %s.", address)
			c.require(slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif"}, strings.ToLower(path.Ext(address))),
				p, "%s is not a png, jpg, webp or gif.", address)
		}
	}
}

func (c *checker) rows(rows []Component) {
	c.count("components", len(rows), 0, 5)
	seen := map[string]bool{}
	for i, row := range rows {
		c.require(row.Type == Row, at("components", i)+".type", "Must be an action row.")
		c.count(at("components", i)+".components", len(row.Components), 1, 5)
		for j, control := range row.Components {
			p := at(at("components", i)+".components", j)
			switch control.Type {
			case Button:
				c.button(p, control, seen)
			case SelectMenu:
				c.require(len(row.Components) == 1, p, "A select menu needs a row of its own.")
				c.menu(p, control, seen)
			default:
				c.require(false, p+".type", "Only buttons and string selects are served here, not type %d.", control.Type)
			}
		}
	}
}

func (c *checker) customID(p, id string, seen map[string]bool) {
	c.text(p+".custom_id", id, 1, 100)
	c.unique(p+".custom_id", id, seen)
}

const linkStyle = 5

func (c *checker) button(p string, b Component, seen map[string]bool) {
	c.between(p+".style", b.Style, 1, linkStyle)
	c.text(p+".label", b.Label, 0, 80)
	c.require(strings.TrimSpace(b.Label) != "" || b.Emoji != nil, p+".label", "A label or an emoji is required.")
	c.emoji(p, b.Emoji)
	if b.Style != linkStyle {
		c.customID(p, b.CustomID, seen)
		c.require(b.URL == "", p+".url", "Only a link button has a url.")
		return
	}
	c.text(p+".url", b.URL, 1, 512)
	c.require(isWebAddress(b.URL), p+".url", "Not a well formed URL.")
	c.require(b.CustomID == "", p+".custom_id", "A link button has no custom id.")
}

// emoji only approximates Unicode's list: it wants a symbol or an emoji's mark, and no letter.
func (c *checker) emoji(p string, e *Emoji) {
	if e == nil || e.ID != 0 {
		return
	}
	pictorial := func(r rune) bool { return unicode.Is(unicode.So, r) || r == '\uFE0F' || r >= 0x1F000 }
	plain := func(r rune) bool { return r < utf8.RuneSelf && !strings.ContainsRune("#*0123456789", r) }
	c.require(strings.ContainsFunc(e.Name, pictorial) && !strings.ContainsFunc(e.Name, plain), p+".emoji.name", "Invalid emoji %q.", e.Name)
}

func (c *checker) menu(p string, menu Component, seen map[string]bool) {
	c.customID(p, menu.CustomID, seen)
	c.text(p+".placeholder", menu.Placeholder, 0, 150)
	c.count(p+".options", len(menu.Options), 1, 25)
	most := valueOr(menu.MaxValues, 1)
	c.between(p+".max_values", most, 1, len(menu.Options))
	c.between(p+".min_values", valueOr(menu.MinValues, 1), 0, most)
	values, defaults := map[string]bool{}, 0
	for i, o := range menu.Options {
		p := at(p+".options", i)
		c.text(p+".label", o.Label, 1, 100)
		c.text(p+".value", o.Value, 1, 100)
		c.unique(p+".value", o.Value, values)
		c.text(p+".description", o.Description, 0, 100)
		c.emoji(p, o.Emoji)
		if o.Default {
			defaults++
		}
	}
	c.require(defaults <= most, p+".options", "Too many options are selected by default.")
}

const maxInput = 4000

// form checks a modal's labels, and returns their inputs, each with its label's text.
func (c *checker) form(labels []Component) []Component {
	c.count("data.components", len(labels), 1, 5)
	var inputs []Component
	seen := map[string]bool{}
	for i, l := range labels {
		p := at("data.components", i)
		c.require(l.Type == label, p+".type", "Must be a label: action rows are deprecated in a modal.")
		c.text(p+".label", l.Label, 1, 45)
		in := valueOr(l.Component, Component{})
		p += ".component"
		c.require(in.Type == TextInput, p+".type", "Must be a text input.")
		c.require(in.Label == "", p+".label", "An input inside a label has none of its own.")
		c.customID(p, in.CustomID, seen)
		c.between(p+".style", in.Style, 1, 2)
		c.text(p+".placeholder", in.Placeholder, 0, 100)
		most := valueOr(in.MaxLength, maxInput)
		c.between(p+".max_length", most, 1, maxInput)
		c.between(p+".min_length", in.MinLength, 0, most)
		if in.Value != "" {
			c.count(p+".value", utf8.RuneCountInString(in.Value), in.MinLength, most)
		}
		in.Label = l.Label
		inputs = append(inputs, in)
	}
	return inputs
}

func (c *checker) mentions(m *allowedMentions) {
	if m == nil {
		return
	}
	const p = "allowed_mentions"
	c.count(p+".users", len(m.Users), 0, 100)
	c.count(p+".roles", len(m.Roles), 0, 100)
	for _, kind := range m.Parse.value {
		c.require(kind == "users" || kind == "roles" || kind == "everyone", p+".parse", "%q is not a kind of mention.", kind)
		c.require(kind != "users" || len(m.Users) == 0, p, `parse:["users"] and users are mutually exclusive.`)
		c.require(kind != "roles" || len(m.Roles) == 0, p, `parse:["roles"] and roles are mutually exclusive.`)
	}
}
