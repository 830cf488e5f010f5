package localdiscord_test

import (
	"errors"
	"strings"
	"testing"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
)

func command(fields string) string { return `[{"name":"c","description":"d",` + fields + `}]` }
func options(list string) string   { return command(`"options":[` + list + `]`) }
func text(fields string) string {
	return options(`{"type":3,"name":"o","description":"d",` + fields + `}`)
}

func TestCommandBodies(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	const (
		plain = `{"type":3,"name":"o#","description":"d"}`
		sub   = `{"type":1,"name":"s","description":"d"}`
		group = `{"type":2,"name":"g","description":"d","options":[` + sub + `]}`
	)
	hundred := strings.Repeat("a", 100)
	bulky := `{"type":3,"name":"o#","description":"d","choices":[` + items(20, `{"name":"`+hundred+`","value":"#"}`) + `]}`
	w.accepted(w.register(options(group + "," + sub)))
	w.checkBodies(w.register, []limit{
		many(100, `[$]`, `{"name":"c#","description":"d"}`),
		long(32, `[{"name":"$","description":"d"}]`),
		long(100, `[{"name":"a-b_c'1","description":"$"}]`),
		many(25, options("$"), plain),
		many(3, options("$"), bulky), // 8,000 characters in all
		many(25, text(`"choices":[$]`), `{"name":"a","value":"v#"}`),
		long(100, text(`"choices":[{"name":"$","value":"a"}]`)),
		long(100, text(`"choices":[{"name":"a","value":"$"}]`)),
	}, []string{
		`[{"name":"Solve","description":"d"}]`,
		`[{"name":"two words","description":"d"}]`,
		`[{"name":"","description":"d"}]`,
		`[{"name":"c"}]`,
		`[` + items(2, `{"name":"c","description":"d"}`) + `]`,
		command(`"contexts":[3]`),
		command(`"integration_types":[2]`),
		command(`"default_member_permissions":"admin"`),
		options(sub + "," + strings.ReplaceAll(plain, "#", "")),
		options(`{"type":2,"name":"g","description":"d","options":[` + group + `]}`),
		options(`{"type":1,"name":"s","description":"d","options":[` + sub + `]}`),
		options(`{"type":3,"name":"a","description":"d"},{"type":3,"name":"a","description":"d"}`),
		options(`{"type":3,"name":"a","description":"d"},{"type":3,"name":"b","description":"d","required":true}`),
		text(`"autocomplete":true,"choices":[{"name":"a","value":"a"}]`),
		text(`"choices":[{"name":"a","value":1}]`),
		text(`"max_length":0`),
		text(`"max_length":6001`),
	})
}

func TestOnlyNewCommandsCountTowardsTheDailyLimit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	for _, prefix := range []string{"a", "a", "b", "b"} {
		w.accepted(w.register(`[` + items(100, `{"name":"`+prefix+`#","description":"d"}`) + `]`))
	}
	w.blamed(w.register(options(``)), 400, 30034)
	if all := w.Commands(); len(all) != 100 || all[0].Name != "b0" {
		t.Errorf("got %d commands", len(all))
	}
}

func TestMembersSendOnlyWhatDiscordsAppWould(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{})
	w.accepted(w.register(`[
		{"name":"admin","description":"d","default_member_permissions":"32","options":[{"type":1,"name":"status","description":"d"}]},
		{"name":"solve","description":"d","contexts":[0],"options":[
			{"type":3,"name":"moves","description":"d","required":true,"max_length":3},
			{"type":4,"name":"day","description":"d","min_value":1}]}]`))
	boss, moves := w.guild.AddAdmin("Boss"), Text("moves", "B")
	id := w.accepted(w.post(row(button + `,{"type":2,"style":1,"label":"Off","custom_id":"off","disabled":true}`))).ID
	for name, in := range map[string]*Interaction{
		"unknown command":   w.ada.Slash(w.general, "nothing"),
		"admin command":     w.ada.Slash(w.general, "admin status"),
		"parent command":    boss.Slash(w.general, "admin"),
		"in a DM":           w.ada.Slash(w.ada.DMChannel(), "solve", moves),
		"missing option":    w.ada.Slash(w.general, "solve"),
		"long text":         w.ada.Slash(w.general, "solve", Text("moves", "BBBB")),
		"small number":      w.ada.Slash(w.general, "solve", moves, Int("day", 0)),
		"wrong type":        w.ada.Slash(w.general, "solve", moves, Bool("day", true)),
		"no suggestions":    w.ada.Autocomplete(w.general, "solve", "moves", "B"),
		"disabled button":   w.ada.Click(id, "Off"),
		"missing button":    w.ada.Click(id, "Other"),
		"form never opened": w.ada.Submit(nil, nil),
	} {
		if _, err := in.Wait(t.Context()); !errors.Is(err, ErrNotSent) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	w.ada.Grant("admin")
	must(t, errors.Join(w.ada.Slash(w.general, "admin status").Err(), w.ada.Slash(w.general, "solve", moves).Err(), w.ada.Click(id, "Go").Err()))
}
