package discord

import "context"

// An Application is the bot's entry in Discord's Developer Portal.
type Application struct {
	ID, Name string
	// ServerInstalls and UserInstalls say who may install it.
	ServerInstalls, UserInstalls bool
	Public                       bool   // Public says that others than its owner may.
	NeedsCodeGrant               bool   // NeedsCodeGrant says that a link alone does not add the bot to a server.
	Endpoint                     string // An endpoint is sent every interaction, in place of the gateway.

	installs map[int]install
}

// Application asks Discord about the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var w struct {
		ID, Name       string
		Installs       map[int]install `json:"integration_types_config"`
		Public         bool            `json:"bot_public"`
		NeedsCodeGrant bool            `json:"bot_require_code_grant"`
		Endpoint       string          `json:"interactions_endpoint_url"`
	}
	if err := c.get(ctx, "/applications/@me", &w); err != nil {
		return Application{}, err
	}
	_, servers := w.Installs[serverInstall]
	_, users := w.Installs[userInstall]
	// An application from before user installs may have no such setting.
	return Application{ID: w.ID, Name: w.Name, ServerInstalls: servers || !users, UserInstalls: users,
		Public: w.Public, NeedsCodeGrant: w.NeedsCodeGrant, Endpoint: w.Endpoint, installs: w.Installs}, nil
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
