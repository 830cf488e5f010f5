package localdiscord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/resume"
	// heartbeatGrace spares a bot with a short Options.Heartbeat on a busy machine.
	heartbeatGrace = 2 * time.Second
	maxEventSize   = 4096
)

// A socket is one gateway connection. Frames queue without bound, so that a bot
// that stops reading cannot block the Server.
type socket struct {
	s        *Server
	ws       *websocket.Conn
	version  int
	resuming bool // A resuming socket was dialled at the address for resuming.
	queued   chan struct{}

	session *session
	queue   []frame
	mute    bool // A mute socket is closing or silenced: nothing more is sent or heeded.
	beat    time.Time
	events  window
}

// A frame is a message, or with a close code, the last thing sent.
type frame struct {
	data  []byte
	close int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	ws, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = ws.Close() })
	k := &socket{
		s: s, ws: ws, queued: make(chan struct{}, 1), beat: time.Now(),
		version: map[string]int{"9": 9, "10": 10}[r.URL.Query().Get("v")], resuming: strings.HasPrefix(r.URL.Path, resumePath),
	}
	ws.SetReadLimit(1 << 20)
	// The session must be settled before the bot sees its close frame answered.
	ws.SetCloseHandler(func(int, string) error { return nil })
	s.running.Go(func() { k.write(ctx) })

	s.mu.Lock()
	if k.version == 0 {
		k.reject(4012, "Invalid API version")
	}
	k.send(opHello, object{"heartbeat_interval": s.opts.Heartbeat.Milliseconds()})
	s.mu.Unlock()
	k.read()
}

// read takes the lock for each message.
func (k *socket) read() {
	for {
		k.s.mu.Lock()
		deadline := k.beat.Add(k.s.opts.Heartbeat*3/2 + heartbeatGrace)
		if k.mute {
			deadline = time.Time{}
		}
		k.s.mu.Unlock()
		_ = k.ws.SetReadDeadline(deadline)
		_, data, err := k.ws.ReadMessage()
		if err != nil {
			k.finish(err)
			return
		}
		k.s.mu.Lock()
		if !k.mute {
			k.receive(data)
		} else if k.session != nil {
			k.s.stats.Unanswered++
		}
		k.s.mu.Unlock()
	}
}

// finish settles the session after the last read. It takes the lock.
func (k *socket) finish(err error) {
	code := 0
	if closed, is := errors.AsType[*websocket.CloseError](err); is && closed.Code != websocket.CloseAbnormalClosure {
		code = closed.Code
	}
	if failed, is := errors.AsType[net.Error](err); is && failed.Timeout() {
		code = 4009
	}
	k.s.mu.Lock()
	k.detach(keepsSession(code))
	answer := code != 0 && !k.mute
	k.s.mu.Unlock()
	if answer {
		k.writeClose(code, "")
	}
}

func keepsSession(code int) bool {
	return code != 1000 && code != 1001 && code != 4003 && code != 4004 && code != 4007 && (code < 4009 || code > 4014)
}

// write takes the lock to empty the queue.
func (k *socket) write(ctx context.Context) {
	for {
		select {
		case <-k.queued:
		case <-ctx.Done():
			return
		}
		k.s.mu.Lock()
		frames := k.queue
		k.queue = nil
		k.s.mu.Unlock()
		for _, f := range frames {
			if f.close != 0 {
				k.writeClose(f.close, string(f.data))
			} else if k.ws.WriteMessage(websocket.TextMessage, f.data) != nil {
				return // The reader fails too.
			}
		}
	}
}

func (k *socket) writeClose(code int, text string) {
	_ = k.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, text), time.Now().Add(5*time.Second))
}

func (k *socket) push(f frame) {
	if k.mute {
		return
	}
	k.queue = append(k.queue, f)
	select {
	case k.queued <- struct{}{}:
	default:
	}
}

func (k *socket) send(op int, data any) {
	k.push(frame{data: fmt.Appendf(nil, `{"t":null,"s":null,"op":%d,"d":%s}`, op, encode(data))})
}

// detach parts the socket from its session, which may then be resumed if it is kept.
func (k *socket) detach(keep bool) {
	own := k.session
	if own == nil {
		return
	}
	own.socket, k.session = nil, nil
	if !keep {
		k.s.gateway.sessions = slices.DeleteFunc(k.s.gateway.sessions, func(s *session) bool { return s == own })
	}
	k.s.notify()
}

func (k *socket) close(code int, text string) {
	k.push(frame{close: code, data: []byte(text)})
	k.mute = true
	k.detach(keepsSession(code))
}

// reject closes the connection for something that the bot did wrong.
func (k *socket) reject(code int, text string) {
	k.s.violations = append(k.s.violations, Violation{Where: "gateway", Code: code, Detail: text})
	k.close(code, text)
}

// A GatewayFault is something that goes wrong with a gateway connection.
type GatewayFault func(*socket)

// Drop cuts the connection without a close frame. The session can be resumed.
func Drop() GatewayFault {
	return func(k *socket) {
		k.mute = true
		k.detach(true)
		_ = k.ws.Close()
	}
}

// CloseWith closes with a code. The session can be resumed unless the code rules that out.
func CloseWith(code int) GatewayFault { return func(k *socket) { k.close(code, "") } }

// Reconnect sends op 7. Further events wait for the resume.
func Reconnect() GatewayFault {
	return func(k *socket) {
		k.send(opReconnect, nil)
		if k.session != nil {
			k.session.paused = true
			k.s.notify()
		}
	}
}

// InvalidSession sends op 9, and ends the session unless it is resumable.
func InvalidSession(resumable bool) GatewayFault {
	return func(k *socket) {
		k.send(opInvalidSession, resumable)
		k.detach(resumable)
	}
}

// Silence keeps the connection open but sends nothing more, not even heartbeat
// acks. Events wait for a resume on another connection.
func Silence() GatewayFault {
	return func(k *socket) {
		k.mute = true
		k.s.notify()
	}
}

// StrayAck sends a heartbeat ack that nobody asked for.
func StrayAck() GatewayFault { return func(k *socket) { k.send(opHeartbeatAck, nil) } }

// SendRaw sends any text as one message: a heartbeat request, an odd event or garbage.
func SendRaw(text string) GatewayFault { return func(k *socket) { k.push(frame{data: []byte(text)}) } }

// Disrupt applies a fault to the connections of some shards, or of all if none is named.
// WaitReady then waits for the bot's return.
func (s *Server) Disrupt(fault GatewayFault, shards ...int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.disturbed = time.Now()
	for _, session := range slices.Clone(s.gateway.sessions) {
		if session.socket != nil && (len(shards) == 0 || slices.Contains(shards, session.shard)) {
			fault(session.socket)
		}
	}
}

// DisruptHandshakes answers the next n identifies and resumes with a fault, in
// place of READY or RESUMED. It replaces any earlier call.
func (s *Server) DisruptHandshakes(fault GatewayFault, n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gateway.handshakeFault, s.gateway.handshakeFaults = fault, n
}
