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

// A request says what a visitor did. Each action reads the fields that it needs.
type request struct {
	As, In localdiscord.ID

	Command string
	Options []option
	Focus   option // Focus is the option that wants suggestions.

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

type action func(context.Context, request) (outcome, error)

var actions = map[string]action{
	"command": func(ctx context.Context, req request) (outcome, error) {
		return answer(ctx, req.member.Slash(req.channel, req.Command, req.args()...))
	},
	"suggest": func(ctx context.Context, req request) (outcome, error) {
		return answer(ctx, req.member.Autocomplete(req.channel, req.Command, req.Focus.Name, req.Focus.Value))
	},
	"click": func(ctx context.Context, req request) (outcome, error) {
		return answer(ctx, req.member.Click(req.Message, req.Control))
	},
	"select": func(ctx context.Context, req request) (outcome, error) {
		return answer(ctx, req.member.Select(req.Message, req.Control, req.Values...))
	},
	"submit": func(ctx context.Context, req request) (outcome, error) {
		return answer(ctx, req.member.Submit(req.Form, req.Inputs))
	},
	"say": func(_ context.Context, req request) (outcome, error) {
		_, err := req.member.Say(req.channel, req.Text)
		return outcome{}, err
	},
	"dismiss": func(_ context.Context, req request) (outcome, error) {
		if m, _ := req.world.discord.Message(req.Message); !m.Private() || m.Invoker.ID != req.As {
			return outcome{}, errors.New("only your own private messages can be dismissed")
		}
		req.world.discord.DeleteMessage(req.Message)
		return outcome{}, nil
	},
	"language": func(_ context.Context, req request) (outcome, error) {
		if !slices.Contains(words.Locales(), words.Locale(req.Text)) {
			return outcome{}, errors.New("that is not one of Discord's locales")
		}
		req.world.speak(req.Text)
		return outcome{}, nil
	},
	"next-day": func(ctx context.Context, req request) (outcome, error) {
		return outcome{}, req.world.nextDay(ctx)
	},
	"last-hour": func(ctx context.Context, req request) (outcome, error) {
		return outcome{}, req.world.lastHour(ctx)
	},
}

func (req request) args() []localdiscord.Arg {
	var args []localdiscord.Arg
	for _, o := range req.Options {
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

// serveAction answers with an action's outcome as JSON, or with its error as a line for the visitor.
func (w *world) serveAction(do action) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		req := request{world: w}
		if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, mostBody)).Decode(&req); err != nil {
			http.Error(out, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		req.channel = w.discord.Channel(req.In)
		req.member = memberIn(req.channel, w.person(req.As))
		if req.member == nil {
			http.Error(out, "there is no such player; reload the page", http.StatusBadRequest)
			return
		}
		result, err := do(r.Context(), req)
		if err != nil {
			http.Error(out, strings.TrimPrefix(err.Error(), localdiscord.ErrNotSent.Error()+": "), http.StatusUnprocessableEntity)
			return
		}
		out.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(out).Encode(result) // This fails only if the page has gone.
	}
}
