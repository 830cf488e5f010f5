package localdiscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

const (
	maxRequestSize = 25 << 20
	maxFileSize    = 10 << 20
)

// A Request is a REST request or a download, as hooks and faults see it.
type Request struct {
	Method string
	// Path follows /api/vN, and has no query. Route is its template in Discord's
	// OpenAPI spec, such as "/channels/{channel_id}/messages", and is empty for a download.
	Path, Route string
	// Channel is the channel in the path, or that of the interaction being answered.
	Channel ID
	// Body is the JSON body, or the payload_json of a multipart one.
	Body  []byte
	Files []Upload
	Time  time.Time // Time is that of arrival, in real time.
}

// An Upload is one file of a multipart request.
type Upload struct {
	Field, Filename string
	Data            []byte
}

// A call is a Request being served.
type call struct {
	Request
	http *http.Request
}

// id reads a part of the path; nothing has the id 0 that a bad one gives.
func (c *call) id(name string) ID {
	id, _ := ParseID(c.http.PathValue(name))
	return id
}

func (c *call) token() string {
	return c.http.PathValue("interaction_token") + c.http.PathValue("webhook_token")
}

func (c *call) decode(into any) *response { return decode(c.Body, "", into) }

func decode(data []byte, path string, into any) *response {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return refuse(http.StatusBadRequest, 50109, "The request body contains invalid JSON.").blaming("%v", err)
	}
	return invalid(path, "%v", err)
}

// An endpoint serves a route, with the lock held.
type endpoint func(*Server, *call) *response

func endpoints() map[string]endpoint {
	const (
		messages = "/channels/{channel_id}/messages"
		webhook  = "/webhooks/{webhook_id}/{webhook_token}"
	)
	return map[string]endpoint{
		"GET /gateway":     (*Server).getGateway,
		"GET /gateway/bot": (*Server).getGatewayBot,

		"GET /users/@me":                                              (*Server).getSelf,
		"POST /users/@me/channels":                                    (*Server).createDM,
		"GET /guilds/{guild_id}":                                      inGuild(getGuild),
		"GET /guilds/{guild_id}/channels":                             inGuild(getChannels),
		"GET /guilds/{guild_id}/roles":                                inGuild(getRoles),
		"GET /guilds/{guild_id}/members/{user_id}":                    inGuild(getMember),
		"PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}":    inGuild(setRole),
		"DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}": inGuild(setRole),

		"GET /applications/@me":                       (*Server).getApplication,
		"PATCH /applications/@me":                     (*Server).editApplication,
		"PUT /applications/{application_id}/commands": (*Server).putCommands,
		"GET /applications/{application_id}/commands": (*Server).getCommands,

		"GET /channels/{channel_id}":                          inChannel((*Channel).get),
		"PATCH /channels/{channel_id}":                        inChannel((*Channel).archive),
		"DELETE /channels/{channel_id}":                       inChannel((*Channel).deleteThread),
		"POST /channels/{channel_id}/threads":                 inChannel((*Channel).startBareThread),
		"PUT /channels/{channel_id}/thread-members/{user_id}": inChannel((*Channel).addThreadMember),
		"GET " + messages:                                     inChannel((*Channel).history),
		"POST " + messages:                                    inChannel((*Channel).post),
		"GET " + messages + "/{message_id}":                   onMessage(getMessage),
		"DELETE " + messages + "/{message_id}":                onMessage(deleteMessage),
		"PATCH " + messages + "/{message_id}":                 onMessage(editMessage),
		"POST " + messages + "/{message_id}/threads":          onMessage(startThread),

		"POST /interactions/{interaction_id}/{interaction_token}/callback": (*Server).callback,

		"POST " + webhook:                              onWebhook((*Interaction).followUp),
		"GET " + webhook + "/messages/@original":       onReply((*Interaction).getReply),
		"PATCH " + webhook + "/messages/@original":     onReply((*Interaction).editReply),
		"DELETE " + webhook + "/messages/@original":    onReply((*Interaction).deleteReply),
		"PATCH " + webhook + "/messages/{message_id}":  onReply((*Interaction).editReply),
		"DELETE " + webhook + "/messages/{message_id}": onReply((*Interaction).deleteReply),
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, prefix := range []string{"/api/v9", "/api/v10"} {
		for pattern, serve := range endpoints() {
			method, route, _ := strings.Cut(pattern, " ")
			mux.HandleFunc(method+" "+prefix+route, func(w http.ResponseWriter, r *http.Request) {
				s.serveREST(w, r, Request{Path: strings.TrimPrefix(r.URL.Path, prefix), Route: route}, serve)
			})
		}
	}
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc("GET "+path, s.serveGateway)
		mux.HandleFunc("GET "+path+"/{$}", s.serveGateway)
	}
	mux.HandleFunc("GET /attachments/{channel_id}/{file_id}/{name}", s.serveFile)
	mux.HandleFunc("GET /ephemeral-attachments/{channel_id}/{file_id}/{name}", s.serveFile)
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		s.serveREST(w, r, Request{Path: r.URL.Path}, func(*Server, *call) *response {
			return refuse(http.StatusNotFound, 0, "404: Not Found").blaming("the local Discord has no route %s", r.URL.Path)
		})
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		if s.closed {
			s.mu.Unlock()
			panic(http.ErrAbortHandler)
		}
		s.running.Add(1)
		s.mu.Unlock()
		defer s.running.Done()
		w.Header().Set("Date", s.opts.Now().UTC().Format(http.TimeFormat))
		mux.ServeHTTP(w, r)
	})
}

func (s *Server) serveREST(w http.ResponseWriter, r *http.Request, req Request, serve endpoint) {
	c := &call{Request: req, http: r}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestSize+1))
	if err != nil {
		return // The bot hung up, or was killed.
	}
	malformed := c.unpack(body)
	s.intercept(w, c, func(header http.Header) (int, []byte) {
		s.mu.Lock()
		res := s.admit(c, header)
		if res == nil {
			res = malformed
		}
		if res == nil {
			res = serve(s, c)
		}
		if res.blame != "" {
			s.violations = append(s.violations, res.violation(c.Method+" "+c.Route))
		}
		s.mu.Unlock()
		return res.encode(header)
	})
}

func (r *response) encode(header http.Header) (int, []byte) {
	if r.body == nil {
		return r.status, nil
	}
	header.Set("Content-Type", "application/json")
	return r.status, encode(r.body)
}

// admit checks the bot's token and the rate limits. Answers to interactions need neither.
func (s *Server) admit(c *call, header http.Header) *response {
	if c.token() != "" || c.Route == "/gateway" {
		return nil
	}
	if c.http.Header.Get("Authorization") != "Bot "+s.opts.Token || s.gateway.tokenReset {
		return refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	return cmp.Or(s.restricted(BlockedAtTheEdge), s.limit(c, header))
}

// unpack fills in Body and Files.
func (c *call) unpack(body []byte) *response {
	kind, params, _ := mime.ParseMediaType(c.http.Header.Get("Content-Type"))
	switch {
	case len(body) > maxRequestSize:
		return tooLarge("the request")
	case len(body) == 0:
		return nil
	case kind == "application/json":
		c.Body = body
		return nil
	case kind != "multipart/form-data":
		return invalid("", "Expected Content-Type to be application/json or multipart/form-data.")
	}
	c.Body = []byte("{}")
	for parts := multipart.NewReader(bytes.NewReader(body), params["boundary"]); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a body cut short.
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return invalid("", "%v", err)
		case part.FormName() == "payload_json":
			c.Body = data
		case len(data) > maxFileSize:
			return tooLarge(part.FileName())
		default:
			c.Files = append(c.Files, Upload{Field: part.FormName(), Filename: part.FileName(), Data: data})
		}
	}
}
