package localdiscord_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// A bot is a connection that has registered the command /c.
type bot struct {
	*world
	link link
}

func (w *world) bot() bot {
	w.t.Helper()
	w.accepted(w.register(text(`"autocomplete":true`)))
	l, _ := w.connect()
	return bot{w, l}
}

// A request is an interaction as the bot received it.
type request struct {
	*Interaction
	w     *world
	token string
}

func (b bot) receive(in *Interaction) request {
	b.t.Helper()
	must(b.t, in.Err())
	var data struct{ Token string }
	must(b.t, json.Unmarshal(b.link.want(0, "INTERACTION_CREATE").D, &data))
	return request{in, b.world, data.Token}
}

func (b bot) slash() request  { return b.receive(b.ada.Slash(b.general, "c")) }
func (b bot) typing() request { return b.receive(b.ada.Autocomplete(b.general, "c", "o", "")) }

func (r request) callback(kind int, data string) answer {
	return r.w.call("POST", fmt.Sprintf("/interactions/%s/%s/callback", r.ID, r.token), fmt.Sprintf(`{"type":%d,"data":%s}`, kind, data))
}

func (r request) webhook() string             { return fmt.Sprintf("/webhooks/%s/%s", r.w.Bot().ID, r.token) }
func (r request) followUp(body string) answer { return r.w.call("POST", r.webhook(), body) }
func (r request) edit(body string) answer {
	return r.w.call("PATCH", r.webhook()+"/messages/@original", body)
}

const input = `{"type":4,"custom_id":"i#","style":1}`

func form(labels string) string   { return `{"custom_id":"f","title":"t","components":[` + labels + `]}` }
func inLabel(input string) string { return `{"type":18,"label":"a","component":` + input + `}` }

// anew gives a form the id of the interaction that opens it.
func (r request) anew(form string) string {
	return strings.Replace(form, `"f"`, `"`+r.token[:19]+`"`, 1)
}

func TestFormsAndRepliesThatLookWrongAreViolations(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	for _, want := range []int{0, 1} {
		b.slash().callback(9, form(inLabel(input)))
		if got := b.TakeViolations(); len(got) != want {
			t.Errorf("a form with the same id gave %v, want %d violations", got, want)
		}
	}
	b.accepted(b.slash().callback(4, `{"flags":64,`+row(button)[1:]))
	b.receive(b.ada.Click(b.ada.View(b.general)[0].ID, "Go")).callback(4, hello)
	if got := b.TakeViolations(); len(got) != 1 {
		t.Errorf("a public reply to a private message gave %v", got)
	}
}

func TestCallbackMustFitTheInteraction(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	post := b.post(row(button)).ID
	data := map[int]string{1: `{}`, 4: hello, 5: `{}`, 6: `{}`, 7: hello, 8: `{"choices":[]}`, 9: form(inLabel(input))}
	for name, c := range map[string]struct {
		send  func() request
		valid []int
	}{
		"command":               {b.slash, []int{4, 5, 9}},
		"autocomplete":          {b.typing, []int{8}},
		"component":             {func() request { return b.receive(b.ada.Click(post, "Go")) }, []int{4, 5, 6, 7, 9}},
		"form from a command":   {func() request { return b.receive(b.ada.ForgeForm(b.general, 0, "f", nil)) }, []int{4, 5}},
		"form from a component": {func() request { return b.receive(b.ada.ForgeForm(b.general, post, "f", nil)) }, []int{4, 5, 6, 7}},
	} {
		for kind, body := range data {
			in := c.send()
			a, valid := in.callback(kind, in.anew(body)), slices.Contains(c.valid, kind)
			if violations := b.TakeViolations(); (a.status == 204) != valid || (len(violations) == 0) != valid {
				t.Errorf("callback %d to a %s gave %d %s", kind, name, a.status, a.body)
			}
		}
	}
}

func TestFormAndSuggestionBodies(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	one := func(fields string) string { return form(inLabel(`{"type":4,"custom_id":"i",` + fields + `}`)) }
	b.checkBodies(func(body string) answer { in := b.slash(); return in.callback(9, in.anew(body)) }, []limit{
		long(45, `{"custom_id":"f","title":"$","components":[`+inLabel(input)+`]}`),
		long(100, `{"custom_id":"$","title":"t","components":[`+inLabel(input)+`]}`),
		many(5, form("$"), inLabel(input)),
		long(45, form(`{"type":18,"label":"$","component":`+input+`}`)),
		long(100, one(`"style":1,"placeholder":"$"`)),
		long(4000, one(`"style":1,"value":"$"`)),
	}, []string{
		form(``), form(inLabel(button)), form(inLabel(input) + "," + inLabel(input)),
		form(`{"type":1,"components":[` + input + `]}`), one(`"style":1,"label":"a"`), one(`"style":0`), one(`"style":1,"max_length":4001`),
	})
	b.checkBodies(func(body string) answer { return b.typing().callback(8, body) },
		[]limit{many(25, `{"choices":[$]}`, `{"name":"a","value":"v#"}`)}, []string{`{}`, `{"choices":null}`})
}

func TestInteractionIsAnsweredOnceAndInOrder(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	in := b.slash()
	b.blamed(in.edit(hello), 404, 10015)
	b.blamed(in.callback(5, `{"flags":4096}`), 400, 50035)
	b.blamed(in.callback(4, `{}`), 400, 50006)
	b.accepted(in.callback(5, `{}`))
	b.blamed(in.callback(9, form(inLabel(input))), 400, 40060)
	in.token += "x"
	b.blamed(in.callback(4, hello), 404, 10062)
}

func TestDeadlines(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{AckLimit: time.Millisecond}).bot()
	late := b.slash()
	if _, err := late.Wait(t.Context()); !errors.Is(err, ErrNoAnswer) {
		t.Errorf("got %v", err)
	}
	b.blamed(late.callback(4, hello), 404, 10062)

	b = newWorld(t, Options{TokenLife: time.Nanosecond}).bot()
	expired := b.slash()
	b.accepted(expired.callback(5, `{}`))
	b.blamed(expired.edit(hello), 401, 50027)
}

func TestAudienceIsFixedAtCreation(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	const private = `{"content":"secret","flags":64}`
	wantPrivate := func(a answer, want bool) {
		t.Helper()
		if m, found := b.Message(b.accepted(a).ID); !found || m.Private() != want {
			t.Errorf("got %+v; want private to be %v", m, want)
		}
	}
	public := b.slash()
	b.accepted(public.callback(5, `{}`))
	wantPrivate(public.followUp(private), false) // it fills the placeholder
	wantPrivate(public.edit(private), false)
	wantPrivate(public.followUp(private), true)

	hidden := b.slash()
	b.accepted(hidden.callback(5, `{"flags":64}`))
	filled := hidden.followUp(row(button))
	wantPrivate(filled, true)
	b.blamed(b.call("PATCH", b.posts+"/"+filled.ID.String(), hello), 404, 10008)
	bo := b.guild.AddMember("Bo")
	if err := bo.Click(filled.ID, "Go").Err(); err == nil || len(bo.View(b.general)) != 1 || len(b.ada.View(b.general)) != 3 {
		t.Errorf("Bo sees %+v, and his click gave %v", bo.View(b.general), err)
	}
}

func TestDeferredUpdateEditsTheComponentsMessage(t *testing.T) {
	t.Parallel()
	b := newWorld(t, Options{}).bot()
	post := b.post(row(button)).ID
	b.general.Deny(SendMessages) // replies need no permission
	in := b.receive(b.ada.Click(post, "Go"))
	b.accepted(in.callback(6, `null`))
	b.accepted(in.edit(`{"content":"edited","components":null}`))
	if got := discordtest.Reply(t, in.Interaction); got.ID != post || got.Kind != ReplyUpdate || len(got.Controls()) != 1 {
		t.Errorf("got %+v", got)
	}
}
