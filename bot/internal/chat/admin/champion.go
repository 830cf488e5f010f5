package admin

import (
	"errors"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/storage"
)

// roleProblem says why the bot cannot give a role, if it cannot, and whether that rules the role out.
func roleProblem(r chat.Request, role storage.RoleID) (why string, refused bool) {
	l, name := r.Words, view.RoleMention(role)
	a, err := r.Discord.RoleObstacles(r.Ctx, r.Guild, discord.RoleID(role))
	switch {
	case errors.Is(err, discord.ErrNoRole):
		return l.Say("champion.deleted"), true
	case err != nil:
		r.Log.Warn("cannot check a role", "guild", r.Guild, "error", err)
		return l.Say("champion.unknown", "Role", name), true
	case a.Powerful:
		return l.Say("champion.powerful", "Role", name), true
	case a.Managed:
		return l.Say("champion.managed", "Role", name), true
	}
	return view.Spaced(view.When(a.Forbidden, l.Say("champion.forbidden", "Role", name)), view.When(a.TooHigh, l.Say("champion.too_high", "Role", name))), false
}

func championWarning(r chat.Request, s league.Status) string {
	var why string
	if s.Server.Champion != 0 {
		why, _ = roleProblem(r, s.Server.Champion)
	}
	if why == "" && s.RolesStuck {
		why = r.Words.Say("champion.stuck")
	}
	return view.When(why != "", r.Words.Say("status.champion", "Problem", why))
}
