package localdiscord

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// A Portal has the settings that a host can change in the Developer Portal, and the bot cannot.
type Portal struct {
	Private        bool   // Private says that Public Bot is off.
	NeedsCodeGrant bool   // NeedsCodeGrant says that Requires OAuth2 Code Grant is on.
	Endpoint       string // Endpoint is the Interactions Endpoint URL. Interactions still come by the gateway here.
}

// SetPortal changes those settings.
func (s *Server) SetPortal(p Portal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.portal = p
}

// InstallDefaults are what Add App asks for, in one kind of install.
type InstallDefaults struct {
	Scopes      []string
	Permissions Permissions
}

// SetServerDefaults chooses the defaults of a server's install, as a host can in the Developer Portal.
func (s *Server) SetServerDefaults(d InstallDefaults) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installs[serverInstall] = d.config()
}

func (d InstallDefaults) config() installConfig {
	return installConfig{&installParams{d.Scopes, strconv.FormatUint(uint64(d.Permissions), 10)}}
}

// Installs returns the kinds of install that the application allows, by integration type.
func (s *Server) Installs() map[int]InstallDefaults {
	s.mu.Lock()
	defer s.mu.Unlock()
	installs := map[int]InstallDefaults{}
	for kind, install := range s.installs {
		installs[kind] = InstallDefaults{}
		if p := install.Params; p != nil {
			bits, _ := strconv.ParseUint(p.Permissions, 10, 64) // Only numbers are stored.
			installs[kind] = InstallDefaults{p.Scopes, Permissions(bits)}
		}
	}
	return installs
}

// editApplication replaces all the kinds of install, so a kind or a default that the bot leaves out is lost.
func (s *Server) editApplication(c *call) *response {
	var body map[string]json.RawMessage
	if refusal := c.decode(&body); refusal != nil {
		return refusal
	}
	const field = "integration_types_config"
	var kinds map[int]struct {
		Params *struct {
			Scopes      []string
			Permissions json.Number
		} `json:"oauth2_install_params"`
	}
	if !slices.Equal(slices.Collect(maps.Keys(body)), []string{field}) {
		return invalid("", "The local Discord edits %s, and nothing else.", field)
	}
	if refusal := decode(body[field], field, &kinds); refusal != nil {
		return refusal
	}
	var check checker
	check.count(field, len(kinds), 1, 2)
	installs := map[int]installConfig{}
	for kind, install := range kinds {
		check.between(field, kind, serverInstall, userInstall)
		installs[kind] = installConfig{}
		if p := install.Params; p != nil {
			path := at(field, kind) + ".oauth2_install_params"
			bits, err := strconv.ParseUint(p.Permissions.String(), 10, 54)
			check.require(err == nil, path+".permissions", "Must be a set of permissions.")
			check.require(!s.portal.Private, path, "Private application cannot have a default authorization link.")
			defaults := InstallDefaults{p.Scopes, Permissions(bits)}
			defaults.check(&check, path, kind)
			installs[kind] = defaults.config()
		}
	}
	if check.refusal != nil {
		return check.refusal
	}
	s.installs = installs
	return s.getApplication(c)
}

func (d InstallDefaults) check(check *checker, path string, kind int) {
	check.count(path+".scopes", len(d.Scopes), 1, 2)
	seen := map[string]bool{}
	for _, scope := range d.Scopes {
		check.unique(path+".scopes", scope, seen)
		check.require(scope == "applications.commands" || scope == "bot" && kind == serverInstall, path+".scopes", "%q is no scope of this kind of install.", scope)
	}
	check.require(d.Permissions == 0 || seen["bot"], path+".permissions", "Permissions need the scope bot.")
}
