package social

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/storage"
)

func exportOwn(r chat.Request) (discord.Reply, error) {
	dossier, err := r.League.Privacy.Dossier(r.Caller)
	if err != nil {
		return discord.Reply{}, err
	}
	return dossierFile(r.Words, dossier)
}

func dossierFile(l *words.Language, dossier league.Dossier) (discord.Reply, error) {
	if len(dossier) == 0 {
		return view.Private(l.Say("mydata.nothing")), nil
	}
	changes, _ := dossier[league.ChangesSection].([]league.Change)
	for i := range changes {
		changes[i].What = view.Change(l, changes[i])
	}
	data, err := json.MarshalIndent(dossier, "", "  ")
	if err != nil {
		return discord.Reply{}, err
	}
	return view.Attach(l, view.Private(l.Say("mydata.everything")),
		discord.File{Name: "mydata.json", Alt: l.Say("mydata.alt"), Data: append(readable(data), '\n')})
}

var idOrDate = regexp.MustCompile(`(?m)^( *"(id|player|by|author|channel|message|date)": )(\d+)`)

// readable rewrites indented records for a person: dates as dates, and ids as
// strings, since many JSON readers round such long numbers.
func readable(records []byte) []byte {
	return idOrDate.ReplaceAllFunc(records, func(field []byte) []byte {
		parts := idOrDate.FindSubmatch(field)
		value := string(parts[3])
		if days, err := strconv.Atoi(value); err == nil && string(parts[2]) == "date" {
			value = storage.Date(days).String()
		}
		return fmt.Appendf(nil, "%s%q", parts[1], value)
	})
}

func askToForget(r chat.Request) (discord.Reply, error) {
	l := r.Words
	return view.Confirm(l, l.Say("mydata.ask"), verbForget.Button(l.Say("mydata.delete"), discord.Danger, view.Number(r.Caller.Player))), nil
}

func forget(r chat.Request) (discord.Reply, error) {
	if !r.Owned() {
		return discord.Reply{}, chat.ErrStale
	}
	unscored, err := r.League.Privacy.Forget(r.Caller)
	return view.Private(r.Words.Say("mydata.deleted"), view.When(unscored, r.Words.Say("mydata.unscored"))), err
}
