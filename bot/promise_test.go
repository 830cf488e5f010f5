package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/discord"
	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/storage"
)

func TestReleasedCommandsAreStillRegistered(t *testing.T) {
	r := newRig(t)
	now := r.discord.Commands()
	for _, old := range readRelease[[]ld.Command](t, "commands.json") {
		i := slices.IndexFunc(now, func(c ld.Command) bool { return c.Name == old.Name })
		if i < 0 {
			t.Errorf("/%s is gone", old.Name)
			continue
		}
		if was, is := orZero(old.Permissions), orZero(now[i].Permissions); is != "" && is != was {
			t.Errorf("/%s needs the permissions %q, and needed %q", old.Name, is, was)
		}
		if !within(old.Contexts, now[i].Contexts) || !within(old.IntegrationTypes, now[i].IntegrationTypes) {
			t.Errorf("/%s is offered in fewer places", old.Name)
		}
		for _, broken := range brokenOptions("/"+old.Name, old.Options, now[i].Options) {
			t.Error(broken)
		}
	}
}

// brokenOptions lists the ways in which something that fitted the old options does not fit the new.
func brokenOptions(path string, old, now []ld.Option) (broken []string) {
	find := func(list []ld.Option, name string) (ld.Option, bool) {
		if i := slices.IndexFunc(list, func(o ld.Option) bool { return o.Name == name }); i >= 0 {
			return list[i], true
		}
		return ld.Option{}, false
	}
	for _, is := range now {
		was, known := find(old, is.Name)
		if is.Required && !was.Required || !known && is.Type <= ld.SubcommandGroup && len(old) == 0 {
			broken = append(broken, fmt.Sprintf("%s now requires %s", path, is.Name))
		}
	}
	for _, was := range old {
		switch is, ok := find(now, was.Name); {
		case !ok:
			broken = append(broken, fmt.Sprintf("%s %s is gone", path, was.Name))
		case narrower(was, is):
			broken = append(broken, fmt.Sprintf("%s %s takes less than it did", path, was.Name))
		default:
			broken = append(broken, brokenOptions(path+" "+was.Name, was.Options, is.Options)...)
		}
	}
	return broken
}

func narrower(was, is ld.Option) bool {
	values := func(o ld.Option) (list []string) {
		for _, c := range o.Choices {
			list = append(list, c.Value)
		}
		return list
	}
	return is.Type != was.Type || was.Autocomplete && !is.Autocomplete || is.MinLength > was.MinLength ||
		len(is.Choices) > 0 && (len(was.Choices) == 0 || !within(values(was), values(is))) ||
		len(is.ChannelTypes) > 0 && (len(was.ChannelTypes) == 0 || !within(was.ChannelTypes, is.ChannelTypes)) ||
		is.MinValue != nil && (was.MinValue == nil || *is.MinValue > *was.MinValue) ||
		is.MaxValue != nil && (was.MaxValue == nil || *is.MaxValue < *was.MaxValue) ||
		is.MaxLength != nil && (was.MaxLength == nil || *is.MaxLength < *was.MaxLength)
}

func within[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(v T) bool { return !slices.Contains(all, v) })
}

func orZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func TestANarrowerOptionCountsAsBroken(t *testing.T) {
	old := ld.Option{Name: "level", Type: ld.IntOption, MinValue: new(1.0), MaxValue: new(7.0)}
	for name, change := range map[string]func(*ld.Option){
		"renamed":  func(o *ld.Option) { o.Name = "grade" },
		"retyped":  func(o *ld.Option) { o.Type = ld.TextOption },
		"required": func(o *ld.Option) { o.Required = true },
		"lower":    func(o *ld.Option) { o.MaxValue = new(6.0) },
		"choices":  func(o *ld.Option) { o.Choices = []ld.Choice{{Value: "1"}} },
	} {
		now := old
		if change(&now); len(brokenOptions("/practice", []ld.Option{old}, []ld.Option{now})) == 0 {
			t.Errorf("%s: no break was found", name)
		}
	}
}

// A usedControl is a button, menu or form of the release, and a part of the answer that it gave.
type usedControl struct {
	By, Label, ID, Pick, Says string
	Form                      map[string]string
}

// The controls are used in the order of the file, and each may rest on those before it.
func TestReleasedControlsStillWork(t *testing.T) {
	r, c, members := sampleClub(t)
	r.start()
	post := c.post(9)
	for _, used := range readRelease[[]usedControl](t, "controls.json") {
		p := members[used.By]
		var a answer
		if used.Form != nil {
			a = p.wait(p.ForgeForm(c.channel, post.ID, used.ID, used.Form))
		} else {
			a = p.wait(p.ForgeClick(post.ID, used.ID, strings.Fields(used.Pick)...))
		}
		if a.offers("Buy hint") { // the release sold it without asking
			a = a.tap("Buy hint")
		}
		if said := a.Text() + orZero(a.Form).Title; !strings.Contains(said, used.Says) {
			t.Errorf("%s (%s) no longer says %q, but:\n%s", used.Label, used.ID, used.Says, said)
		}
	}
	r.stop()
	contains(t, hostSay(CheckDatabase(t.Context(), r.database)...), "ok database", "ok totals")
}

// The release sent a recap and a post, and was stopped before it could record either.
func TestReleasedMarkersAreStillFound(t *testing.T) {
	r, c, _ := sampleClub(t)
	client, err := discord.New(discord.Options{Token: r.discord.Token(), APIURL: r.discord.URL()})
	hostMust(t, err)
	sent := readRelease[[]string](t, "posts.json")
	for _, text := range sent {
		_, err := client.Post(t.Context(), discord.ChannelID(c.channel.ID), discord.Message{Content: text}, "")
		hostMust(t, err)
	}
	db, err := storage.Open(r.database)
	hostMust(t, err)
	hostMust(t, db.Update(storage.GuildID(c.guild.ID), func(tx *storage.Tx) error {
		for post := range tx.Outbox().All() {
			post.Channel, post.FirstTry, post.LastTry = storage.ChannelID(c.channel.ID), time.Now(), r.now()
			tx.Outbox().Put(post)
		}
		return nil
	}))
	hostMust(t, db.Close())

	r.start()
	c.post(9)
	if posts := c.channel.Posts(); len(posts) != len(sent) {
		t.Errorf("the channel has %d posts, want only the release's %d", len(posts), len(sent))
	}
}
