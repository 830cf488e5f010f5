package discord

import (
	"context"
	"encoding/json"
)

// An Application is the bot's entry in Discord's Developer Portal.
type Application struct {
	ID, Name string
	// ServerInstalls and UserInstalls say who may install it.
	ServerInstalls, UserInstalls bool
}

// Application asks Discord about the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var w struct {
		ID, Name string
		Installs map[int]json.RawMessage `json:"integration_types_config"`
	}
	if err := c.get(ctx, "/applications/@me", &w); err != nil {
		return Application{}, err
	}
	_, servers := w.Installs[serverInstall]
	_, users := w.Installs[userInstall]
	// An application from before user installs may have no such setting.
	return Application{ID: w.ID, Name: w.Name, ServerInstalls: servers || !users, UserInstalls: users}, nil
}

// Discord's integration types, which say who has installed the application.
const (
	serverInstall = 0
	userInstall   = 1
)

// Discord's interaction contexts.
const (
	serverContext  = 0
	botDMContext   = 1
	otherDMContext = 2
)
