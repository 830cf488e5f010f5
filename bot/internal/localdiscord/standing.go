package localdiscord

import (
	"net/http"
	"time"
)

// A Restriction is one of Discord's measures against a bot. It is the code of the 403 that it causes.
type Restriction int

// The restrictions.
const (
	Unrestricted      Restriction = 0
	OpeningDMsTooFast Restriction = 40003 // Channels that are open still work.
	Quarantined       Restriction = 20026 // No direct message gets through.
	BlockedAtTheEdge  Restriction = 40333 // No request with the bot's token gets through.
)

// Restrict puts a restriction in force, in place of any other.
func (s *Server) Restrict(r Restriction) { s.change(func() { s.restriction = r }) }

// restricted refuses a request if one of the restrictions is in force.
func (s *Server) restricted(by ...Restriction) *response {
	for _, r := range by {
		if r == s.restriction {
			return refuse(http.StatusForbidden, int(r), map[Restriction]string{
				OpeningDMsTooFast: "You are opening direct messages too fast",
				Quarantined:       "Your bot has been flagged by our anti-spam system",
				BlockedAtTheEdge:  "internal network error",
			}[r])
		}
	}
	return nil
}

// LimitUploads makes every post, reply and edit in the guild fail that brings a file.
func (g *Guild) LimitUploads(limited bool) { g.s.change(func() { g.uploadsLimited = limited }) }

// TimeOut leaves the member only reading for some real time. They can still tap, which is the harsher reading.
func (m *Member) TimeOut(d time.Duration) { m.s.change(func() { m.timedOut = time.Now().Add(d) }) }

// TimeOutBot is TimeOut for the bot.
func (g *Guild) TimeOutBot(d time.Duration) { g.bot.TimeOut(d) }

// unlessTimedOut returns what is left of some permissions.
func (m *Member) unlessTimedOut(p Permissions) Permissions {
	if time.Now().Before(m.timedOut) {
		return p & (ViewChannel | ReadMessageHistory)
	}
	return p
}

// AddGuildWithoutBot creates a guild that added the application from its profile: it has the commands, and no bot.
func (s *Server) AddGuildWithoutBot(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.addGuild(name)
	g.commandsOnly = true
	delete(g.members, g.bot.ID)
	return g
}

// entryPoint is the type of the command that enabling Activities makes.
const entryPoint = 4

// EnableActivities gives the application an Entry Point command, which no overwrite of the commands may leave out.
func (s *Server) EnableActivities() {
	s.change(func() {
		s.commands = append(s.commands, Command{ID: s.newID(), Type: entryPoint, Name: "launch", Description: "Launch an activity", Handler: 2})
	})
}
