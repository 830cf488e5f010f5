package localdiscord

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

// Gateway opcodes.
const (
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opVoiceState     = 4
	opResume         = 6
	opReconnect      = 7
	opRequestMembers = 8
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	guildsIntent      = 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	knownIntents      = 1<<26 - 1
	mustShardFrom     = 2500 // mustShardFrom is a number of guilds.
	// maxReplay is how many events a session can miss and still be resumed.
	maxReplay = 4096
)

type gatewayState struct {
	sessions        []*session   // A shard may have several sessions, and each gets its events.
	turns           map[int]turn // turns is keyed by shard % MaxConcurrency.
	budget          window
	tokenReset      bool
	handshakeFault  GatewayFault
	handshakeFaults int
}

// A turn is the last identify in a concurrency bucket.
type turn struct {
	at      time.Time
	session *session
}

func newGatewayState() gatewayState {
	return gatewayState{turns: map[int]turn{}}
}

func (g *gatewayState) sessionsOf(guild ID) iter.Seq[*session] {
	return func(yield func(*session) bool) {
		for _, s := range g.sessions {
			if guild.shard(s.shards) == s.shard && !yield(s) {
				return
			}
		}
	}
}

// allOnline reports whether as many shards are connected as the bot last said that it has.
func (g *gatewayState) allOnline() bool {
	return len(g.sessions) > 0 && g.online() >= g.sessions[len(g.sessions)-1].shards
}

func (g *gatewayState) online() (n int) {
	for _, session := range g.sessions {
		if session.listening() {
			n++
		}
	}
	return n
}

// A session is a shard's numbered events, which outlive a connection.
type session struct {
	id            string
	shard, shards int
	wantsGuilds   bool
	socket        *socket // socket is nil between connections.
	paused        bool    // A paused session has been told to reconnect.
	seq           int
	latest        [][]byte // latest holds the events up to seq.
}

func (s *session) listening() bool { return s.socket != nil && !s.socket.mute && !s.paused }

// dispatch numbers an event, and reports whether it could be sent now.
func (s *session) dispatch(event string, data []byte) bool {
	s.seq++
	payload := fmt.Appendf(make([]byte, 0, len(data)+64), `{"t":%q,"s":%d,"op":0,"d":%s}`, event, s.seq, data)
	s.latest = append(s.latest, payload)
	if len(s.latest) > maxReplay {
		s.latest[0], s.latest = nil, s.latest[1:]
	}
	if s.listening() {
		s.socket.push(frame{data: payload})
	}
	return s.listening()
}

func (s *Server) getGateway(*call) *response {
	return ok(object{"url": "ws://" + s.host + gatewayPath})
}

func (s *Server) getGatewayBot(*call) *response {
	remaining, reset := s.opts.IdentifyBudget, 24*time.Hour
	if left := time.Until(s.gateway.budget.ends); left > 0 {
		remaining, reset = remaining-s.gateway.budget.used, left
	}
	return ok(object{"url": "ws://" + s.host + gatewayPath, "shards": s.opts.Shards, "session_start_limit": object{
		"total": s.opts.IdentifyBudget, "remaining": remaining, "reset_after": reset.Milliseconds(), "max_concurrency": s.opts.MaxConcurrency,
	}})
}

func (k *socket) receive(data []byte) {
	var event struct {
		Op int
		D  json.RawMessage
	}
	if len(data) > maxEventSize || json.Unmarshal(data, &event) != nil {
		k.reject(4002, "Error while decoding payload")
		return
	}
	// Heartbeats that a test has sped up would use the whole allowance.
	exempt := event.Op == opHeartbeat && k.s.opts.Heartbeat < time.Second
	if !exempt && !k.events.take(time.Now(), 120, time.Minute) {
		k.reject(4008, "Rate limited")
		return
	}
	switch event.Op {
	case opHeartbeat:
		k.beat = time.Now()
		k.s.stats.Heartbeats++
		k.send(opHeartbeatAck, nil)
	case opIdentify, opResume:
		k.handshake(event.Op, event.D)
	case opPresence, opVoiceState, opRequestMembers:
		if k.session == nil {
			k.reject(4003, "Not authenticated")
		}
	default:
		k.reject(4001, "Unknown opcode")
	}
}

// A greeting is the data of an identify or a resume.
type greeting struct {
	Token     string
	Intents   *int
	Shard     *[2]int
	SessionID string `json:"session_id"`
	Seq       int
}

func (k *socket) handshake(op int, data []byte) {
	s, g := k.s, &k.s.gateway
	defer s.notify()
	if op == opIdentify {
		s.stats.Identifies++
	} else {
		s.stats.Resumes++
	}
	var hello greeting
	switch {
	case json.Unmarshal(data, &hello) != nil:
		k.reject(4002, "Error while decoding payload")
	case k.session != nil:
		k.reject(4005, "Already authenticated")
	case strings.TrimPrefix(hello.Token, "Bot ") != s.opts.Token || g.tokenReset:
		k.close(4004, "Authentication failed")
	case op == opIdentify && !g.budget.take(time.Now(), s.opts.IdentifyBudget, 24*time.Hour):
		g.tokenReset = true
		k.reject(4004, "Too many identifies in a day; the token is reset")
	case g.handshakeFaults > 0:
		g.handshakeFaults--
		s.disturbed = time.Now()
		g.handshakeFault(k)
	case op == opIdentify:
		k.identify(hello)
	default:
		k.resume(hello)
	}
}

func (k *socket) identify(hello greeting) {
	shard, intents := valueOr(hello.Shard, [2]int{0, 1}), valueOr(hello.Intents, -1)
	k.s.stats.Intents |= valueOr(hello.Intents, 0)
	id, count := shard[0], shard[1]
	if id < 0 || id >= count {
		k.reject(4010, "Invalid shard")
		return
	}
	var guilds []*Guild
	for _, g := range k.s.guilds {
		if g.hasBot() && g.ID.shard(count) == id {
			guilds = append(guilds, g)
		}
	}
	switch {
	case intents&^knownIntents != 0:
		k.reject(4013, "Invalid intent(s)")
	case intents&privilegedIntents != 0:
		k.reject(4014, "Disallowed intent(s)")
	case len(guilds) >= mustShardFrom:
		k.reject(4011, "Sharding required")
	default:
		session := &session{id: rand.Text(), shard: id, shards: count, wantsGuilds: intents&guildsIntent != 0, socket: k}
		if k.takeTurn(session) {
			k.begin(session, guilds)
		}
	}
}

// takeTurn answers op 9 to an identify that comes too soon. A restarted bot
// cannot know of the last one, so only crowding a connected shard is a violation.
func (k *socket) takeTurn(session *session) bool {
	s := k.s
	bucket := session.shard % s.opts.MaxConcurrency
	last := s.gateway.turns[bucket]
	if last.session == nil || time.Since(last.at) >= s.opts.IdentifyGap {
		s.gateway.turns[bucket] = turn{at: time.Now(), session: session}
		return true
	}
	if last.session.shard != session.shard && last.session.listening() {
		detail := fmt.Sprintf("shard %d identified within %v of shard %d", session.shard, s.opts.IdentifyGap, last.session.shard)
		s.violations = append(s.violations, Violation{Where: "gateway", Code: opInvalidSession, Detail: detail})
	}
	k.send(opInvalidSession, false)
	return false
}

// add ends the sessions that a new one takes the place of: those of its shard that are not connected.
func (g *gatewayState) add(s *session) {
	g.sessions = append(slices.DeleteFunc(g.sessions, func(old *session) bool {
		return !old.listening() && (old.shard == s.shard || old.shards != s.shards)
	}), s)
}

func (k *socket) begin(session *session, guilds []*Guild) {
	s := k.s
	k.session = session
	s.gateway.add(session)
	session.dispatch("READY", encode(object{
		"v": k.version, "user": s.bot.wire(), "application": object{"id": s.bot.ID, "flags": 0},
		"session_id": session.id, "resume_gateway_url": "ws://" + s.host + resumePath, "shard": []int{session.shard, session.shards},
		"guilds": wireAll(guilds, func(g *Guild) object { return object{"id": g.ID, "unavailable": true} }),
	}))
	for _, g := range guilds {
		if session.wantsGuilds && !g.unavailable {
			session.dispatch("GUILD_CREATE", encode(g.wire()))
		}
	}
}

func (k *socket) resume(hello greeting) {
	var found *session
	for _, session := range k.s.gateway.sessions {
		if session.id == hello.SessionID {
			found = session
		}
	}
	if found == nil || !k.resuming || found.seq-hello.Seq > len(found.latest) {
		k.send(opInvalidSession, false)
		return
	}
	if found.socket != nil {
		Drop()(found.socket)
	}
	k.session, found.socket, found.paused = found, k, false
	missed := found.seq - hello.Seq
	if missed < 0 {
		k.reject(4007, "Invalid seq")
		return
	}
	if missed > 0 {
		k.s.disturbed = time.Now()
	}
	for _, payload := range found.latest[len(found.latest)-missed:] {
		k.push(frame{data: payload})
	}
	found.dispatch("RESUMED", []byte("{}"))
}
