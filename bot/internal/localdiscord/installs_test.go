package localdiscord_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	. "clonedrive/bot/internal/localdiscord" //nolint:revive // the package under test
)

const (
	anywhere     = `{"name":"any","description":"d","contexts":[0,1,2],"integration_types":[0,1]}`
	inServers    = `{"name":"server","description":"d","contexts":[0],"integration_types":[0]}`
	forUsers     = `{"name":"user","description":"d","integration_types":[1]}`
	withAButton  = `{"content":"hi","components":[{"type":1,"components":[{"type":2,"style":1,"label":"Play","custom_id":"p"}]}]}`
	permissionDM = "180224" // These are Embed Links, Attach Files and Mention Everyone.
)

// Friends are Ada, who has installed the application, and Ben, who has not. They
// share the world's server, a group DM, and a server without the application.
type friends struct {
	bot
	ben, adaAway, benAway *Member
	group, away           *Channel
}

func newFriends(t *testing.T) friends {
	t.Helper()
	w := newWorld(t, Options{})
	w.accepted(w.register("[" + anywhere + "," + inServers + "," + forUsers + "]"))
	l, _ := w.connect()
	f := friends{bot: bot{w, l}, ben: w.guild.AddMember("Ben")}
	other := w.AddGuildWithoutApp("Book club")
	f.adaAway, f.benAway = other.Join(w.ada), other.Join(f.ben)
	f.group, f.away = w.AddGroupDM("Friends", w.ada, f.ben), other.AddChannel("general")
	must(t, w.ada.Install())
	return f
}

type payload struct {
	Context     int
	Guild       ID                `json:"guild_id"`
	Owners      map[string]string `json:"authorizing_integration_owners"`
	Permissions string            `json:"app_permissions"`
	Channel     struct{ Type int }
	User        struct{ ID ID }
	Member      struct{ User struct{ ID ID } }
}

func (f friends) payload(in *Interaction) (p payload) {
	f.t.Helper()
	must(f.t, in.Err())
	must(f.t, json.Unmarshal(f.link.want(0, "INTERACTION_CREATE").D, &p))
	return p
}

func TestAnApplicationTakesOnlyTheInstallsThatItAllows(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Options{ServerInstallsOnly: true})
	if body := w.accepted(w.call("GET", "/applications/@me", "")).body; !strings.Contains(string(body), `"integration_types_config":{"0":{}}`) {
		t.Errorf("the application is %s", body)
	}
	w.accepted(w.register(command(`"contexts":[0,1],"integration_types":[0]`)))
	for _, fields := range []string{`"integration_types":[0,1]`, `"contexts":[2]`, `"contexts":[2],"integration_types":[0]`} {
		w.blamed(w.register(command(fields)), http.StatusBadRequest, 50035)
	}
	if w.ada.Install() == nil {
		t.Error("Ada could install the application")
	}
}

func TestCommandsAreOfferedByContextAndInstall(t *testing.T) {
	t.Parallel()
	f := newFriends(t)
	stranger := f.away.Guild.AddMember("Cleo")
	for _, c := range []struct {
		who   *Member
		where *Channel
		want  string
	}{
		{f.ada, f.general, "[any server user]"},
		{f.ben, f.general, "[any server]"},
		{f.ada, f.ada.DMChannel(), "[any user]"},
		{f.ben, f.ben.DMChannel(), "[any]"},
		{stranger, stranger.DMChannel(), "[]"},
		{f.ada, f.group, "[any user]"},
		{f.ben, f.group, "[]"},
		{f.adaAway, f.away, "[any user]"},
		{f.benAway, f.away, "[]"},
	} {
		var names []string
		for _, command := range c.who.Commands(c.where) {
			names = append(names, command.Name)
		}
		if got := fmt.Sprint(names); got != c.want {
			t.Errorf("%s is offered %s in %q; want %s", c.who.Name(), got, c.where.Name, c.want)
		}
	}
	must(t, stranger.Install())
	outsider, serverOnly := stranger.Slash(f.group, "any"), f.ada.Slash(f.group, "server")
	f.ada.Uninstall()
	for i, in := range []*Interaction{outsider, serverOnly, f.ben.Slash(f.group, "any"), f.ada.Slash(f.group, "any")} {
		if !errors.Is(in.Err(), ErrNotSent) {
			t.Errorf("command %d was sent", i)
		}
	}
}

func TestAnInteractionSaysWhereItIsFrom(t *testing.T) {
	t.Parallel()
	f := newFriends(t)
	ada := f.ada.ID.String()
	for _, c := range []struct {
		in            *Interaction
		context, kind int
		owners        map[string]string
	}{
		{f.ada.Slash(f.general, "any"), 0, 0, map[string]string{"0": f.guild.ID.String(), "1": ada}},
		{f.ada.Slash(f.general, "user"), 0, 0, map[string]string{"1": ada}},
		{f.adaAway.Slash(f.away, "any"), 0, 0, map[string]string{"1": ada}},
		{f.ada.Slash(f.ada.DMChannel(), "any"), 1, 1, map[string]string{"0": "0", "1": ada}},
		{f.ada.Slash(f.AddGroupDM("", f.ada, f.ben), "any"), 2, 1, map[string]string{"1": ada}},
		{f.ada.Slash(f.group, "any"), 2, 3, map[string]string{"1": ada}},
	} {
		p, inServer := f.payload(c.in), c.context == 0
		if p.Context != c.context || p.Channel.Type != c.kind || !maps.Equal(p.Owners, c.owners) || (p.Permissions == permissionDM) != (c.context == 2) ||
			(p.Guild != 0) != inServer || (p.Member.User.ID == f.ada.ID) != inServer || (p.User.ID == f.ada.ID) == inServer {
			t.Errorf("got %+v; want context %d, channel type %d and owners %v", p, c.context, c.kind, c.owners)
		}
	}
}

func TestAnyoneTapsAButtonThroughItsInstaller(t *testing.T) {
	t.Parallel()
	f := newFriends(t)
	f.accepted(f.receive(f.ada.Slash(f.group, "any")).callback(4, withAButton))
	p := f.payload(f.ben.Click(f.group.Messages()[0].ID, "Play"))
	if p.User.ID != f.ben.ID || !maps.Equal(p.Owners, map[string]string{"1": f.ada.ID.String()}) {
		t.Errorf("got %+v; want Ben's tap through Ada's install", p)
	}
}

func TestOnlyTheTokenWorksWithoutTheBot(t *testing.T) {
	t.Parallel()
	f := newFriends(t)
	for who, where := range map[*Member]*Channel{f.ada: f.group, f.adaAway: f.away} {
		messages := "/channels/" + where.ID.String() + "/messages"
		f.blamed(f.call("POST", messages, `{"content":"hi"}`), http.StatusForbidden, 50001)
		f.blamed(f.call("GET", messages, ""), http.StatusForbidden, 50001)
		r := f.receive(who.Slash(where, "any"))
		f.accepted(r.callback(4, withAButton))
		for range 5 {
			f.accepted(r.followUp(`{"content":"more"}`))
		}
		f.blamed(r.followUp(`{"content":"more"}`), http.StatusBadRequest, 40094)
		f.accepted(r.edit(`{"content":"edits do not count"}`))
	}
	f.blamed(f.call("GET", "/guilds/"+f.away.Guild.ID.String()+"/roles", ""), http.StatusNotFound, 10004)

	r := f.receive(f.ada.Slash(f.general, "any"))
	f.accepted(r.callback(4, withAButton))
	for range 6 {
		f.accepted(r.followUp(`{"content":"a server's install has no such limit"}`))
	}
}

func TestRepliesTurnPrivateWithoutUseExternalApps(t *testing.T) {
	t.Parallel()
	f := newFriends(t)
	f.guild.DenyExternalApps()
	f.away.Guild.DenyExternalApps()
	for who, where := range map[*Member]*Channel{f.ada: f.general, f.adaAway: f.away} {
		r := f.receive(who.Slash(where, "any"))
		f.accepted(r.callback(4, withAButton))
		f.accepted(r.followUp(`{"content":"more"}`))
	}
	if own, away, seen := len(f.general.Messages()), len(f.away.Messages()), len(f.adaAway.View(f.away)); own != 2 || away != 0 || seen != 2 {
		t.Errorf("%d are public where the application is installed and %d where it is not, and Ada sees %d; want 2, 0 and 2", own, away, seen)
	}
}
