// Package chat routes a member's request to its handler, checks who may make it,
// and words what goes wrong. The handlers are in the packages below it, a feature
// each, which register their own commands, buttons and forms.
package chat

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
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
	direct   map[view.Verb]bool // direct has the controls that work in direct messages too.
}

// New returns a router with some features.
func New(services Services, features ...func(*Router)) *Router {
	services.Catalogue = cmp.Or(services.Catalogue, words.Builtin())
	rt := &Router{services: services, routes: map[string]Command{}, controls: map[view.Verb]Handler{}, direct: map[view.Verb]bool{}}
	rt.Control(view.Cancel, InPlace(func(r Request) (discord.Reply, error) { return view.Private(r.Words.Say("confirm.cancelled")), nil }))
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

// Handle answers one request.
func (rt *Router) Handle(ctx context.Context, req *discord.Request) discord.Reply {
	r := Request{Request: req, Services: &rt.services, Ctx: ctx, Words: rt.services.Catalogue.For(words.Locale(req.Locale)),
		Caller: league.Caller{Guild: storage.GuildID(req.Guild), Player: storage.PlayerID(req.From.ID), Name: req.From.Name, Request: storage.RequestID(req.ID), Locale: storage.Locale(req.Locale)}}
	command := rt.routes[req.Name]
	handle := command.Handle
	if req.Kind == discord.KindComponent || req.Kind == discord.KindForm {
		var verb view.Verb
		verb, r.Fields = view.ParseID(req.Name)
		handle = rt.controls[verb]
		if req.Guild == 0 && rt.direct[verb] && r.Fields.Number(0) != 0 {
			r.Caller.Guild = storage.GuildID(r.Fields.Number(0))
			return r.answer(handle)
		}
	}
	switch {
	case req.Kind == discord.KindAutocomplete:
		if req.Guild == 0 || command.Suggest == nil || command.Admin && !req.From.Manager {
			return discord.Reply{}
		}
		return discord.Reply{Choices: command.Suggest(r)}
	case req.Guild == 0:
		return r.Explain(league.Refuse("not_in_server"))
	case handle == nil:
		return r.Explain(ErrStale)
	}
	if !command.WithoutBot && req.Kind == discord.KindCommand {
		if link := r.Discord.Invitation(ctx, req); link != "" {
			return r.Explain(league.Refuse("no_bot", "Link", link))
		}
	}
	server, err := r.League.NoteRequest(r.Caller, storage.Locale(req.GuildLocale))
	if err != nil {
		r.Log.Error("cannot update a name", "guild", req.Guild, "error", err)
	}
	r.channelLanguage = server.Language
	if server.Champion != 0 {
		holder, has := storage.RoleHolder{Player: r.Caller.Player, Role: server.Champion}, slices.Contains(req.Roles, discord.RoleID(server.Champion))
		if err := r.League.SeeRole(r.Caller.Guild, holder, has); err != nil {
			r.Log.Error("cannot check the champions' role", "guild", req.Guild, "error", err)
		}
	}
	bounced, err := r.Reminders.NoteRequest(r.Caller)
	if err != nil {
		r.Log.Error("cannot update a reminder's language", "guild", req.Guild, "error", err)
	}
	reply := r.answer(handle)
	if bounced {
		r.tellOfBounce(&reply)
	}
	return reply
}

// Excuse words what package discord has to say on its own.
func (rt *Router) Excuse(req *discord.Request, excuse discord.Excuse) string {
	return rt.services.Catalogue.For(words.Locale(req.Locale)).Say("excuse." + string(excuse))
}
