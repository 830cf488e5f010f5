package localdiscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// A field tells a value that was left out from one that is null or empty.
type field[T any] struct {
	value         T
	present, null bool
}

func (f *field[T]) UnmarshalJSON(data []byte) error {
	f.present, f.null = true, string(data) == "null"
	return json.Unmarshal(data, &f.value)
}

// A draft is a new message, or an edit of one.
type draft struct {
	Content     field[string]
	Embeds      field[[]Embed]
	Components  field[[]Component]
	Attachments field[[]listedFile]
	Flags       field[Flags]
	Mentions    *allowedMentions `json:"allowed_mentions"`
	files       []Upload
}

// A listedFile is a file to keep, or by its index, one being uploaded.
type listedFile struct {
	ID                    *ID
	Filename, Description *string
	Spoiler               bool `json:"is_spoiler"`
}

type allowedMentions struct {
	Parse        field[[]string]
	Users, Roles []ID
}

func readDraft(body []byte, files []Upload) (*draft, *response) {
	d := &draft{files: files}
	check := checker{decode(body, "", d)}
	check.text("content", d.Content.value, 0, 2000)
	check.embeds(d.Embeds.value)
	check.rows(d.Components.value)
	check.mentions(d.Mentions)
	check.require(d.Flags.value&^(FlagSuppressEmbeds|FlagPrivate|FlagSilent) == 0, "flags", "Only 4, 64 and 4096 are served here.")
	return d, check.refusal
}

// compose applies a draft to m, which is of no use after a refusal. Nothing is stored.
func (c *Channel) compose(m *Message, d *draft, isReply bool) *response {
	if c.Guild != nil && c.Guild.uploadsLimited && len(d.files) > 0 {
		return refuse(http.StatusForbidden, 400001, "Access to file uploads has been limited for this guild")
	}
	if d.Content.present {
		m.Content = strings.TrimSpace(d.Content.value)
	}
	if d.Embeds.present {
		m.Embeds = d.Embeds.value
	}
	if d.Components.present && !d.Components.null { // A null is not known to clear them.
		m.Components = d.Components.value
	}
	if m.ID == 0 {
		m.Flags = d.Flags.value
	} else if d.Flags.present {
		m.Flags = m.Flags&^FlagSuppressEmbeds | d.Flags.value&FlagSuppressEmbeds
	}
	var check checker
	m.Attachments = c.attach(&check, m.Attachments, d)
	check.images(m)
	if m.Content == "" && len(m.Embeds)+len(m.Components)+len(m.Attachments) == 0 {
		empty := refuse(http.StatusBadRequest, 50006, "Cannot send an empty message").blaming("the message is empty")
		return cmp.Or(check.refusal, empty)
	}
	c.ping(m, d.Mentions, isReply)
	return check.refusal
}

func (m *message) edit(d *draft) *response {
	edited := m.Message
	if refusal := m.channel.compose(&edited, d, m.origin != 0); refusal != nil {
		return refusal
	}
	if edited.Flags&FlagLoading == 0 {
		edited.Edits++
	}
	edited.Flags &^= FlagLoading
	m.channel.s.replaceFiles(m.Attachments, edited.Attachments)
	m.Message = edited
	m.channel.s.notify()
	return nil
}

// attach returns a message's files after a draft: the uploads are added to the
// old files, unless the draft lists what is to remain.
func (c *Channel) attach(check *checker, old []Attachment, d *draft) []Attachment {
	var files []Attachment
	if !d.Attachments.present || d.Attachments.null {
		files = slices.Clone(old)
		for _, f := range d.files {
			files = append(files, c.s.newAttachment("attachments", c.ID, f.Filename, f.Data))
		}
	} else {
		files = c.attachListed(check, old, d)
	}
	check.count("attachments", len(files), 0, 10)
	for i, f := range files {
		check.text(at("attachments", i)+".filename", f.Filename, 1, 1024)
		check.text(at("attachments", i)+".description", f.Description, 0, 1024)
	}
	return files
}

func (c *Channel) attachListed(check *checker, old []Attachment, d *draft) []Attachment {
	var files []Attachment
	uploads, seen := 0, map[string]bool{}
	for i, listed := range d.Attachments.value {
		path, id := at("attachments", i)+".id", valueOr(listed.ID, 0)
		check.require(listed.ID != nil, path, "This field is required.")
		check.unique(path, id.String(), seen)
		var a Attachment
		if j := slices.IndexFunc(d.files, func(f Upload) bool { return f.Field == "files["+id.String()+"]" }); j >= 0 {
			a = c.s.newAttachment("attachments", c.ID, valueOr(listed.Filename, d.files[j].Filename), d.files[j].Data)
			uploads++
		} else if j := slices.IndexFunc(old, func(a Attachment) bool { return a.ID == id }); j >= 0 {
			a = old[j]
		}
		check.require(a.ID != 0, path, "Attachment data not found.")
		a.Description, a.Spoiler = valueOr(listed.Description, a.Description), a.Spoiler || listed.Spoiler
		files = append(files, a)
	}
	check.require(uploads == len(d.files), "attachments", "Every uploaded file must be listed.")
	return files
}

var mention = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

// ping adds those whom m's content mentions for real.
func (c *Channel) ping(m *Message, allowed *allowedMentions, isReply bool) {
	m.Highlights = nil
	if !strings.Contains(m.Content, "@") {
		return
	}
	allowed = cmp.Or(allowed, &allowedMentions{Parse: field[[]string]{null: true}})
	parses := func(kind string) bool {
		if allowed.Parse.null { // This is undocumented, so taken as no restriction.
			return !isReply || kind == "users"
		}
		return slices.Contains(allowed.Parse.value, kind)
	}
	add := func(ids []ID, id ID) []ID {
		if slices.Contains(ids, id) {
			return ids
		}
		return append(slices.Clip(ids), id)
	}
	for _, match := range mention.FindAllStringSubmatch(m.Content, -1) {
		id, _ := ParseID(match[2])
		switch {
		case match[2] == "":
			// Counted even without Mention Everyone, which most real guilds give to all.
			m.Pinged.Everyone = m.Pinged.Everyone || parses("everyone")
		case match[1] != "&":
			if c.parent != nil && m.Author.Bot && !isReply {
				c.join(id)
			}
			if c.s.users[id] != nil && (parses("users") || slices.Contains(allowed.Users, id)) {
				m.Pinged.Users = add(m.Pinged.Users, id)
			}
		case c.mayPingRole(id) && (parses("roles") || slices.Contains(allowed.Roles, id)):
			m.Pinged.Roles, m.Highlights = add(m.Pinged.Roles, id), add(m.Highlights, id)
		}
	}
}

func (c *Channel) mayPingRole(id ID) bool {
	if c.Guild == nil {
		return false
	}
	role := c.Guild.role(id)
	return role != nil && (role.mentionable || c.botMay(MentionEveryone))
}
