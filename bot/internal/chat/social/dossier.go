package social

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/storage"
)

// dossierJSON writes a dossier for a person to read, with a glossary of its keys.
func dossierJSON(l *words.Language, dossier league.Dossier) ([]byte, error) {
	changes, _ := dossier[league.ChangesSection].([]storage.Change)
	for i := range changes {
		changes[i].What = view.Change(l, changes[i])
	}
	w := spelling{l, map[string]string{}}
	file := w.sections(dossier)
	file["what_the_keys_mean"] = w.glossary
	data, err := json.MarshalIndent(file, "", "  ")
	return append(data, '\n'), err
}

// A spelling writes records out in full, where the database leaves out what is zero.
type spelling struct {
	l        *words.Language
	glossary map[string]string
}

func (s spelling) set(object map[string]any, key string, v reflect.Value) {
	object[key], s.glossary[key] = s.value(v), s.l.Say("glossary.of_"+key)
}

func (s spelling) sections(dossier league.Dossier) map[string]any {
	object := map[string]any{}
	for section, records := range dossier {
		s.set(object, section, reflect.ValueOf(records))
	}
	return object
}

func (s spelling) value(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case league.Dossier:
		return s.sections(value)
	case engine.Drive:
		if value.Floors == 0 { // The drive is withheld.
			return ""
		}
		return value
	case storage.Date, storage.PlayerID, storage.GuildID, storage.ChannelID, storage.MessageID, storage.RoleID: // Many JSON readers would round an id.
		return fmt.Sprint(value)
	case storage.RequestID, time.Duration:
		return fmt.Sprint(value)
	case encoding.TextMarshaler:
		return value
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = s.value(v.Index(i))
		}
		return list
	case reflect.Struct:
		object := map[string]any{}
		for _, field := range reflect.VisibleFields(v.Type()) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
				s.set(object, key, v.FieldByIndex(field.Index))
			}
		}
		return object
	}
	return v.Interface()
}
