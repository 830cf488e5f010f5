package chat

import (
	"context"
	"slices"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// Handle answers one request: for its server, or else for the player's own record.
func (rt *Router) Handle(ctx context.Context, req *discord.Request) discord.Reply {
	r := Request{Request: req, Services: &rt.services, Ctx: ctx, Words: rt.services.Catalogue.For(words.Locale(req.Locale)),
		Caller: league.Caller{Guild: storage.GuildID(req.Guild), Player: storage.PlayerID(req.From.ID), Name: req.From.Name, Request: storage.RequestID(req.ID), Locale: storage.Locale(req.Locale)}}
	if req.Kind == discord.KindComponent || req.Kind == discord.KindForm {
		return rt.handleControl(r)
	}
	return rt.handleCommand(r, rt.routes[req.Name])
}

func (rt *Router) handleCommand(r Request, command Command) discord.Reply {
	server, hasGame := r.readServer()
	outside := r.Guild == 0 || command.Anywhere && !command.WithoutBot && !hasGame
	if outside {
		r = r.outside()
	}
	switch {
	case r.Kind == discord.KindAutocomplete:
		if command.Suggest == nil || outside && !command.Anywhere || command.Admin && !r.From.Manager {
			return discord.Reply{}
		}
		return discord.Reply{Choices: command.Suggest(r)}
	case outside:
		return r.answerOutside(command.Handle, command.Anywhere)
	case !command.WithoutBot:
		if link := r.Discord.Invitation(r.Ctx, r.Request); link != "" {
			return r.Explain(league.Refuse("no_bot", "Link", link))
		}
	}
	return r.answerInServer(command.Handle, server)
}

func (rt *Router) handleControl(r Request) discord.Reply {
	id, marked := strings.CutPrefix(r.Name, outsideMark)
	verb, fields := view.ParseID(id)
	r.Verb, r.Fields = verb, fields
	handle := rt.controls[verb]
	if r.Guild == 0 && rt.direct[verb] && fields.Number(0) != 0 {
		r.Caller.Guild = storage.GuildID(fields.Number(0))
		return r.answer(handle)
	}
	server, hasGame := r.readServer()
	if verb == view.Today { // It names no drive, so it follows the server as that is now.
		marked = !hasGame
	}
	if marked || r.Guild == 0 {
		return r.outside().answerOutside(handle, rt.anywhere[verb])
	}
	return r.answerInServer(handle, server)
}

// readServer returns the settings of the request's server, and reports whether the game is set up there.
// One that cannot be read counts as set up, so that its members are told of the fault.
func (r Request) readServer() (server storage.Server, hasGame bool) {
	if r.Guild == 0 || r.Place == discord.InOtherServer {
		return server, false
	}
	server, err := r.League.NoteRequest(r.Caller, storage.Locale(r.GuildLocale))
	if err != nil {
		r.Log.Error("cannot update a name", "guild", r.Guild, "error", err)
	}
	// The record of a removal can be behind a bot that has just come back.
	return server, err != nil || server.Channel != 0 && (server.Removed.IsZero() || r.Discord.Invitation(r.Ctx, r.Request) == "")
}

func (r Request) answerInServer(handle Handler, server storage.Server) discord.Reply {
	if handle == nil {
		return r.Explain(ErrStale)
	}
	r.channelLanguage = server.Language
	if server.Champion != 0 {
		holder, has := storage.RoleHolder{Player: r.Caller.Player, Role: server.Champion}, slices.Contains(r.Roles, discord.RoleID(server.Champion))
		if err := r.League.SeeRole(r.Caller.Guild, holder, has); err != nil {
			r.Log.Error("cannot check the champions' role", "guild", r.Guild, "error", err)
		}
	}
	bounced, err := r.Reminders.NoteRequest(r.Caller)
	if err != nil {
		r.Log.Error("cannot update a reminder's language", "guild", r.Guild, "error", err)
	}
	reply := r.answer(handle)
	if bounced {
		r.tellOfBounce(&reply)
	}
	return reply
}

// outside returns the request as one about the player's own record, and the table of its channel.
func (r Request) outside() Request {
	r.Caller.Guild, r.Caller.Chat = storage.PersonalScope, storage.ChannelID(r.Channel)
	return r
}

// ErrNeedsServer refuses what only a server with the game has.
var ErrNeedsServer = league.Refuse("needs_server")

func (r Request) answerOutside(handle Handler, worksAnywhere bool) (reply discord.Reply) {
	if err := r.Personal.NoteName(r.Caller); err != nil {
		r.Log.Error("cannot update a name at a chat's table", "error", err)
	}
	switch {
	case handle == nil:
		reply = r.Explain(ErrStale)
	case !worksAnywhere:
		reply = r.Explain(ErrNeedsServer)
	default:
		reply = r.answer(handle)
	}
	if reply.Public && r.Hushed {
		reply.Public, reply.Embeds = false, append(reply.Embeds, view.Embed(r.Words.Say("share.hushed"))...)
	}
	if r.Guild != 0 {
		markOutside(&reply)
	}
	return reply
}

// outsideMark starts the id of a control in a server's channel that is not about that server.
// A board thus stays on its drive when the game is set up there, and an admin's controls work before that.
const outsideMark = "."

func markOutside(reply *discord.Reply) {
	reply.Rows = markedRows(reply.Rows)
	if reply.Instead != nil {
		instead := *reply.Instead
		instead.Rows = markedRows(instead.Rows)
		reply.Instead = &instead
	}
	if reply.Form != nil {
		reply.Form.ID = outsideMark + reply.Form.ID
	}
}

// markedRows makes a copy, since a reply may share its rows with the message that stands in for it.
func markedRows(rows []discord.Row) (marked []discord.Row) {
	for _, row := range rows {
		row.Buttons = slices.Clone(row.Buttons)
		for i, button := range row.Buttons {
			if button.URL == "" {
				row.Buttons[i].ID = outsideMark + button.ID
			}
		}
		if row.Select != nil {
			row.Select = new(*row.Select)
			row.Select.ID = outsideMark + row.Select.ID
		}
		marked = append(marked, row)
	}
	return marked
}
