package storage

import (
	"strings"
	"testing"
)

func TestEveryTableOfRecordsIsCheckedInEveryScope(t *testing.T) {
	db, names := openTemp(t), map[string]bool{}
	db.bolt.NoSync = true
	for i, d := range schema {
		if names[d.name] {
			t.Errorf("two tables are called %s", d.name)
		}
		names[d.name] = true
		if d.read == nil {
			continue
		}
		scope := []GuildID{guild, BotScope, PersonalScope}[i%3]
		must(t, db.Update(scope, func(tx *Tx) error { tx.put(d.name, []byte("key"), []byte("0.5")); return nil }))
		flaws, err := db.audit(t.Context(), nil)
		if err != nil || len(flaws) != 1 || !strings.Contains(flaws[0].Error(), "of "+d.name+" is damaged") {
			t.Errorf("got %v, %v; want the damage in %s", flaws, err, d.name)
		}
		must(t, db.Update(scope, func(tx *Tx) error { tx.Erase(); return nil }))
	}
}
