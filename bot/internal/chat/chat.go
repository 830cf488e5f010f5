// Package chat routes a member's request to its handler, checks who may make it,
// and words what goes wrong. The handlers are in the packages below it, a feature
// each, which register their own commands, buttons and forms.
package chat

import (
	"cmp"
	"log/slog"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
)

// Services are what handlers work with.
type Services struct {
	assembly.Parts
	Session   *session.Service
	Discord   *discord.Client
	Pool      *pool.Pool
	Catalogue *words.Catalogue // If Catalogue is nil, the built-in one is used.
	Now       func() time.Time // Now is the game's clock.
	Log       *slog.Logger
	Host      Host
}

// A Host is what players are told of whoever runs the bot. Either field may be empty.
type Host struct {
	Contact    string // Contact says where to report a problem.
	PrivacyURL string

	WebURL string // WebURL is the address of the web board, or empty without one.
}

// A Handler answers a request. Its error is shown to the member if it is a refusal, and logged otherwise.
type Handler func(Request) (discord.Reply, error)

// A Router answers members. Once every feature has registered, it is safe for concurrent use.
type Router struct {
	services Services
	commands []discord.Command
	routes   map[string]Command // routes is keyed by path, such as "drive-admin setup".
	controls map[view.Verb]Handler
	direct   map[view.Verb]bool // direct has the controls in direct messages that are about a server.
	anywhere map[view.Verb]bool // anywhere has the controls that work outside a server too.
}

// New returns a router with some features.
func New(services Services, features ...func(*Router)) *Router {
	services.Catalogue = cmp.Or(services.Catalogue, words.Builtin())
	rt := &Router{services: services, routes: map[string]Command{}, controls: map[view.Verb]Handler{}, direct: map[view.Verb]bool{}, anywhere: map[view.Verb]bool{}}
	rt.ControlAnywhere(view.Cancel, InPlace(func(r Request) (discord.Reply, error) { return view.Private(r.Words.Say("confirm.cancelled")), nil }))
	rt.services.Catalogue = services.Catalogue.Unread() // The commands are described in every language.
	for _, register := range features {
		register(rt)
	}
	rt.services.Catalogue = services.Catalogue
	return rt
}

// Control registers the handler of a button, menu or form.
func (rt *Router) Control(verb view.Verb, handle Handler) {
	if rt.controls[verb] != nil {
		panic("two features register the verb " + verb)
	}
	rt.controls[verb] = handle
}

// ControlAnywhere is [Router.Control] for a handler that works outside a server too.
func (rt *Router) ControlAnywhere(verb view.Verb, handle Handler) {
	rt.Control(verb, handle)
	rt.anywhere[verb] = true
}

// DirectControl registers the handler of a button in a direct message, whose first field names the server.
func (rt *Router) DirectControl(verb view.Verb, handle Handler) {
	rt.Control(verb, handle)
	rt.direct[verb] = true
}

// InPlace has a handler's reply replace the private message that was tapped.
func InPlace(handle Handler) Handler {
	return func(r Request) (discord.Reply, error) {
		reply, err := handle(r)
		reply.Update = true
		return reply, err
	}
}

// OnSource makes a handler for a control whose first field names a drive.
func OnSource(handle func(Request, session.Source) (discord.Reply, error)) Handler {
	return func(r Request) (discord.Reply, error) {
		source, ok := r.Fields.Source(0)
		if !ok {
			return discord.Reply{}, ErrStale
		}
		return handle(r, source)
	}
}

// AdminOnly guards a handler. Discord's own guard on a command can be overridden, and covers no button.
func AdminOnly(handle Handler) Handler {
	return func(r Request) (discord.Reply, error) {
		if !r.From.Manager {
			return discord.Reply{}, league.Refuse("not_admin")
		}
		return handle(r)
	}
}

// ErrStale refuses a control or a command that is not, or no longer, the bot's. The reply offers today's drive instead.
var ErrStale = session.ErrUnknown

// Excuse words what package discord has to say on its own.
func (rt *Router) Excuse(req *discord.Request, excuse discord.Excuse) string {
	return rt.services.Catalogue.For(words.Locale(req.Locale)).Say("excuse." + string(excuse))
}
