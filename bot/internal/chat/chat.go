// Package chat is what the bot says: a request comes in and a reply goes out.
// It asks the league, and leaves sending to package discord.
package chat

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/storage"
)

// Options are what a Chat needs from outside.
type Options struct {
	League  *league.League
	Discord *discord.Client  // to look at channels and fetch files
	Now     func() time.Time // the game's clock
	Log     *slog.Logger
}

// A Chat answers members. It is safe for concurrent use.
type Chat struct {
	league  *league.League
	discord *discord.Client
	now     func() time.Time
	log     *slog.Logger

	commands map[string]route
	controls map[verb]route

	loading  chan struct{} // held while a set is solved
	workshop *workshop
	drafts   drafts
}

// A request is what a member asked for.
type request struct {
	*discord.Request
	ctx    context.Context
	caller league.Caller
	fields []string // of a control's id
}

// A handler's error is shown to the member if it is a refusal, and logged otherwise.
type handler func(*Chat, request) (discord.Reply, error)

type route struct {
	handle  handler
	suggest func(*Chat, request) []discord.Choice
	admin   bool
}

// New returns a Chat that answers [Commands].
func New(opts Options) *Chat {
	return &Chat{league: opts.League, discord: opts.Discord, now: opts.Now, log: opts.Log,
		commands: routes(), controls: controls(), loading: make(chan struct{}, 1), workshop: newWorkshop()}
}

// Handle answers one request.
func (c *Chat) Handle(ctx context.Context, req *discord.Request) discord.Reply {
	r := request{Request: req, ctx: ctx,
		caller: league.Caller{Guild: storage.GuildID(req.Guild), Player: storage.PlayerID(req.From.ID), Name: req.From.Name}}
	route, known := c.commands[req.Name]
	if req.Kind == discord.KindComponent || req.Kind == discord.KindForm {
		parts := strings.Split(req.Name, ":")
		route, known = c.controls[verb(parts[0])]
		r.fields = parts[1:]
	}
	switch {
	case req.Guild == 0:
		return say("Clonedrive is played in a server. Use this command there.")
	case !known:
		return say(string(errStale))
	case route.admin && !req.From.Manager:
		return say("Only members with the **Manage Server** permission can run the game.")
	case req.Kind == discord.KindAutocomplete:
		if route.suggest == nil {
			return discord.Reply{}
		}
		return discord.Reply{Choices: route.suggest(c, r)}
	}
	bounced, err := c.league.Privacy.Meet(r.caller)
	if err != nil {
		c.log.Error("cannot update a name", "guild", req.Guild, "error", err)
	}
	reply, err := route.handle(c, r)
	if err != nil {
		reply = c.explain(r, err)
	}
	if bounced {
		c.tellOfBounce(r, &reply)
	}
	return reply
}

// explain turns an error into the reply that the member should get.
func (c *Chat) explain(r request, err error) discord.Reply {
	if refusal, ok := errors.AsType[league.Refusal](err); ok {
		return say(string(refusal))
	}
	if bad, ok := errors.AsType[*engine.MoveError](err); ok {
		return say(moveProblem(bad), "-# That cost you nothing.")
	}
	c.log.Error("request failed", "request", r.Name, "guild", r.Guild, "error", err)
	if errors.Is(err, storage.ErrNotSaved) {
		return say("That was **not saved**: the bot cannot write to its disk. Try again later, and tell whoever hosts it.")
	}
	return say("Something went wrong on the bot's side. Try again, and if it goes on, tell whoever hosts it.")
}

func moveProblem(bad *engine.MoveError) string {
	return lines(when(bad.Text != "", discord.Code(bad.Text)+" ")+bad.Problem+".", bad.Fix)
}

func (c *Chat) cancel(request) (discord.Reply, error) { return say("Nothing was changed."), nil }

// confirming asks before a step that cannot be taken back.
func confirming(yes discord.Button, question ...string) discord.Reply {
	reply := say(question...)
	reply.Rows = []discord.Row{row(yes, verbCancel.button("Cancel", discord.Secondary))}
	return reply
}
