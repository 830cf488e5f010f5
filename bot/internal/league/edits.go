package league

import (
	"time"

	"clonedrive/storage"
)

// editGap is the least real time between two edits of a day's post.
const editGap = 30 * time.Second

// A DueEdit is a message that has fallen behind the game.
type DueEdit struct {
	storage.EditID
	Channel storage.ChannelID
	Message storage.MessageID
	After   time.Time // not before this, in real time
}

// outdate notes that a message needs editing. In a rush only the first call writes.
func (g *game) outdate(id storage.EditID) {
	if edit, ok := g.Edits().Get(id); !ok || edit.Sending {
		g.Edits().Put(storage.Edit{EditID: id})
		g.changed = true
	}
}

// dueEdits leaves out the messages that have not arrived yet.
func (g *game) dueEdits() []DueEdit {
	var due []DueEdit
	for edit := range g.Edits().All() {
		e := DueEdit{EditID: edit.EditID}
		if day, ok := g.Days().Get(edit.Day); ok {
			e.Channel, e.Message, e.After = day.Channel, day.Message, day.Edited.Add(editGap)
		} else if p, ok := g.Proposals().Get(edit.Proposal); ok {
			e.Channel, e.Message = p.Channel, p.Message
		}
		if e.Message != 0 {
			due = append(due, e)
		}
	}
	return due
}

// Editing records that a message is about to be written anew from the records, at a real time.
func (l Outbox) Editing(guild storage.GuildID, id storage.EditID, at time.Time) error {
	return l.update(guild, func(g *game) error {
		g.Edits().Put(storage.Edit{EditID: id, Sending: true})
		g.stampEdit(id, at)
		return nil
	})
}

// Edited records that the edit ended at a real time, and needs no further try.
// A change since [Outbox.Editing] is still due.
func (l Outbox) Edited(guild storage.GuildID, id storage.EditID, at time.Time) error {
	return l.update(guild, func(g *game) error {
		if edit, _ := g.Edits().Get(id); edit.Sending {
			g.Edits().Delete(id)
		}
		g.stampEdit(id, at)
		return nil
	})
}

func (g *game) stampEdit(id storage.EditID, at time.Time) {
	if day, ok := g.Days().Get(id.Day); ok {
		day.Edited = at.UTC()
		g.putDay(day)
	}
}
