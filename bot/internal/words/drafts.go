package words

import (
	"embed"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

//go:embed drafts
var drafts embed.FS

// withDrafts lays the sentences in drafts/ over a language's own. A draft's keys begin with the language, and the text "-" removes a sentence.
func withDrafts(name string, messages []*i18n.Message) []*i18n.Message {
	entries, _ := drafts.ReadDir("drafts")
	for _, entry := range entries {
		data, _ := drafts.ReadFile("drafts/" + entry.Name())
		file, err := i18n.ParseMessageFileBytes(data, "en.toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic(entry.Name() + ": " + err.Error())
		}
		for _, m := range file.Messages {
			id, ours := strings.CutPrefix(m.ID, name+".")
			if !ours {
				continue
			}
			m.ID = id
			messages = slices.DeleteFunc(messages, func(old *i18n.Message) bool { return old.ID == id })
			if m.Other != "-" {
				messages = append(messages, m)
			}
		}
	}
	return messages
}
