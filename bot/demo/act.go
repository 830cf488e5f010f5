package demo

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/words"
)

// mostBody holds Discord's largest upload, in base64.
const mostBody = 16 << 20

// An act is something that a visitor did. Each action reads the fields that it needs.
type act struct {
	As, In localdiscord.ID

	Command string
	Options []option
	Focus   option // the option that wants suggestions

	Message localdiscord.ID
	Control string
	Values  []string

	Form   *localdiscord.Form
	Inputs map[string]string

	Text string

	world   *world
	member  *localdiscord.Member
	channel *localdiscord.Channel
}

// An option is one value of a command. For a file, Value is its name.
type option struct {
	Name, Value string
	File        *[]byte
}

// An outcome is the part of the bot's answer that is no message.
type outcome struct {
	Form    *localdiscord.Form    `json:"form,omitempty"`
	Choices []localdiscord.Choice `json:"choices,omitempty"`
}

type action func(context.Context, act) (outcome, error)

var actions = map[string]action{
	"command": func(ctx context.Context, a act) (outcome, error) {
		return answer(ctx, a.member.Slash(a.channel, a.Command, a.args()...))
	},
	"suggest": func(ctx context.Context, a act) (outcome, error) {
		return answer(ctx, a.member.Autocomplete(a.channel, a.Command, a.Focus.Name, a.Focus.Value))
	},
	"click": func(ctx context.Context, a act) (outcome, error) {
		return answer(ctx, a.member.Click(a.Message, a.Control))
	},
	"select": func(ctx context.Context, a act) (outcome, error) {
		return answer(ctx, a.member.Select(a.Message, a.Control, a.Values...))
	},
	"submit": func(ctx context.Context, a act) (outcome, error) {
		return answer(ctx, a.member.Submit(a.Form, a.Inputs))
	},
	"say": func(_ context.Context, a act) (outcome, error) {
		_, err := a.member.Say(a.channel, a.Text)
		return outcome{}, err
	},
	"dismiss": func(_ context.Context, a act) (outcome, error) {
		if m, _ := a.world.discord.Message(a.Message); !m.Private() || m.Invoker.ID != a.As {
			return outcome{}, errors.New("only your own private messages can be dismissed")
		}
		a.world.discord.DeleteMessage(a.Message)
		return outcome{}, nil
	},
	"language": func(_ context.Context, a act) (outcome, error) {
		if !slices.Contains(words.Locales(), words.Locale(a.Text)) {
			return outcome{}, errors.New("that is not one of Discord's locales")
		}
		a.world.speak(a.Text)
		return outcome{}, nil
	},
	"next-day": func(ctx context.Context, a act) (outcome, error) {
		return outcome{}, a.world.nextDay(ctx)
	},
	"last-hour": func(ctx context.Context, a act) (outcome, error) {
		return outcome{}, a.world.lastHour(ctx)
	},
}

func (a act) args() []localdiscord.Arg {
	var args []localdiscord.Arg
	for _, o := range a.Options {
		if o.File != nil {
			args = append(args, localdiscord.File(o.Name, o.Value, *o.File))
		} else {
			args = append(args, localdiscord.Typed(o.Name, o.Value))
		}
	}
	return args
}

// answer waits until the bot has something to show, if only that it is thinking.
func answer(ctx context.Context, in *localdiscord.Interaction) (outcome, error) {
	ack, err := in.WaitAck(ctx)
	if err != nil || ack.Callback == localdiscord.CallbackDefer {
		return outcome{}, err
	}
	reply, err := in.Wait(ctx)
	return outcome{reply.Form, reply.Choices}, err
}

// acting answers with an action's outcome as JSON, or with its error as a line for the visitor.
func (w *world) acting(do action) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		a := act{world: w}
		if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, mostBody)).Decode(&a); err != nil {
			http.Error(out, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		if a.member, a.channel = w.person(a.As), w.discord.Channel(a.In); a.member == nil {
			http.Error(out, "there is no such player; reload the page", http.StatusBadRequest)
			return
		}
		result, err := do(r.Context(), a)
		if err != nil {
			http.Error(out, strings.TrimPrefix(err.Error(), localdiscord.ErrNotSent.Error()+": "), http.StatusUnprocessableEntity)
			return
		}
		out.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(out).Encode(result) // fails only if the page has gone
	}
}
