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
	After   time.Time // The edit waits until this real time.
}

// Outdate notes that a message needs editing. In a rush only the first call writes.
func (g *Game) Outdate(id storage.EditID) {
	if edit, ok := g.tx.Edits().Get(id); !ok || edit.Sending {
		g.tx.Edits().Put(storage.Edit{EditID: id})
		g.Wake()
	}
}

// dueEdits knows the messages of days' posts, and leaves any other to its feature.
func (g *Game) dueEdits() []DueEdit {
	var due []DueEdit
	for edit := range g.tx.Edits().All() {
		e := DueEdit{EditID: edit.EditID}
		if day, ok := g.tx.Days().Get(edit.Day); ok {
			e.Channel, e.Message, e.After = day.Channel, day.Message, day.Edited.Add(editGap)
		}
		due = append(due, e)
	}
	return due
}

// Editing records that a message is about to be written anew from the records, at a real time.
func (l *League) Editing(guild storage.GuildID, id storage.EditID, at time.Time) error {
	return l.update(guild, func(g *Game) error {
		g.tx.Edits().Put(storage.Edit{EditID: id, Sending: true})
		g.stampEdit(id, at)
		return nil
	})
}

// Edited records that the edit ended at a real time, and needs no further try.
// A change since [League.Editing] is still due.
func (l *League) Edited(guild storage.GuildID, id storage.EditID, at time.Time) error {
	return l.update(guild, func(g *Game) error {
		if edit, _ := g.tx.Edits().Get(id); edit.Sending {
			g.tx.Edits().Delete(id)
		}
		g.stampEdit(id, at)
		return nil
	})
}

func (g *Game) stampEdit(id storage.EditID, at time.Time) {
	if day, ok := g.tx.Days().Get(id.Day); ok {
		day.Edited = at.UTC()
		g.putDay(day)
	}
}
