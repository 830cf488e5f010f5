package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strconv"
)

// The scopes that an install asks for.
const botScope, commandsScope = "bot", "applications.commands"

// An install is one kind that is turned on. Its defaults are what Add App asks for.
type install struct {
	Defaults struct {
		Scopes []string `json:"scopes"`
		// Discord sends the permissions as a string, and its OpenAPI spec takes them as a number.
		Permissions json.Number `json:"permissions"`
	} `json:"oauth2_install_params,omitzero"`
}

// ServerLink adds the bot to a server.
func (a Application) ServerLink() string { return inviteURL(a.ID) }

// UserLink adds the commands to the account of whoever opens it.
func (a Application) UserLink() string {
	return "https://discord.com/oauth2/authorize?client_id=" + a.ID + "&scope=" + commandsScope + "&integration_type=" + strconv.Itoa(userInstall)
}

// AllowInstalls turns on both kinds of install, and adds what the game needs to the defaults that they have.
func (c *Client) AllowInstalls(ctx context.Context, app Application) error {
	server, user := app.installs[serverInstall], app.installs[userInstall]
	// Discord refuses defaults for a private application. The links name their own scopes.
	if app.Public {
		server = server.asking(toPost|createThreads, commandsScope, botScope)
		user = user.asking(0, commandsScope)
	}
	wanted := map[int]install{serverInstall: server, userInstall: user}
	if reflect.DeepEqual(wanted, app.installs) {
		return nil
	}
	body := struct {
		Installs map[int]install `json:"integration_types_config"`
	}{wanted}
	return c.paced(ctx, call{method: http.MethodPatch, path: "/applications/@me", body: body})
}

func (i install) asking(needed permissions, scopes ...string) install {
	i.Defaults.Permissions = json.Number(decimal(needed | parseID[permissions](i.Defaults.Permissions.String())))
	for _, scope := range scopes {
		if !slices.Contains(i.Defaults.Scopes, scope) {
			i.Defaults.Scopes = append(slices.Clip(i.Defaults.Scopes), scope)
		}
	}
	return i
}
