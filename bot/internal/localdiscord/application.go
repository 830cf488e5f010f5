package localdiscord

import "strconv"

// Discord's integration types, which say who has installed the application.
const (
	serverInstall = 0
	userInstall   = 1
)

// An installConfig is the application's setting for one integration type.
type installConfig struct {
	Params *installParams `json:"oauth2_install_params,omitempty"` // Params is nil until defaults are chosen.
}

// installParams are what an install link without parameters asks for.
type installParams struct {
	Scopes      []string `json:"scopes"`
	Permissions string   `json:"permissions"`
}

// newInstalls returns the settings of a new application, by integration type.
func newInstalls(opts Options) map[int]installConfig {
	if opts.ServerInstallsOnly {
		return map[int]installConfig{serverInstall: {}}
	}
	return map[int]installConfig{serverInstall: {}, userInstall: {}}
}

func (s *Server) allows(integrationType int) bool {
	_, allowed := s.installs[integrationType]
	return allowed
}

func (s *Server) getApplication(*call) *response {
	config := object{}
	for kind, install := range s.installs {
		config[strconv.Itoa(kind)] = install
	}
	return ok(object{"id": s.bot.ID, "name": s.bot.Name, "bot": s.bot.wire(), "integration_types_config": config,
		"bot_public": !s.portal.Private, "bot_require_code_grant": s.portal.NeedsCodeGrant, "interactions_endpoint_url": s.portal.Endpoint})
}
