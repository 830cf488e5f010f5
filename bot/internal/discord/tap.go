package discord

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// Why a gateway connection ended, besides network errors and closeCode.
var (
	errReconnect      = errors.New("the gateway asked for a new connection")
	errInvalidSession = errors.New("the gateway ended the session")
)

// A closeCode is the reason that the gateway gave for closing.
type closeCode int

func (c closeCode) Error() string { return fmt.Sprintf("the gateway closed with code %d", int(c)) }

// Gateway opcodes.
const (
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	finalFrame     = 0x80     // finalFrame is a flag in a websocket frame's first byte, beside its type.
	maxControlSize = 1024     // The gateway's messages about the connection are smaller.
	maxPeek        = 32 << 10 // An interaction's frame is smaller.
)

// The name of an interaction's event, and that of the stub that discordgo is given for it.
const (
	interactionEvent = "INTERACTION_CREATE"
	stubEvent        = "INTERACTION_HELD"
)

// A tap sits between discordgo and the gateway, inside TLS. It reads the
// websocket frames on their way in, and turns each event that discordgo
// mishandles into a plain drop whose cause the shard can see:
//
//   - op 7 deadlocks Open, and so does op 11, which is held back until then;
//   - op 9 is answered by identifying at once, outside any budget;
//   - close codes are only logged;
//   - silence hangs Open for ever.
//
// It also holds back each interaction, which this package decodes itself, and gives discordgo a stub with its sequence number.
// The stub's event comes back on the same goroutine, before the next frame is read.
//
// The socket is closed before discordgo can send its close code 1000, so the
// session can be resumed. On the way out, the tap changes only the greeting.
type tap struct {
	net.Conn
	in *bufio.Reader

	// ended is cancelled with the first reason that the connection ended.
	ended context.Context
	end   context.CancelCauseFunc
	once  sync.Once

	// greeting, until it is sent, replaces the Identify that Open writes.
	greeting []byte

	// These belong to the reader, which at first is Open.
	upgraded  bool          // upgraded says that the HTTP handshake is over.
	pass      uint64        // pass counts the bytes left of the current header line or frame.
	messages  int           // messages counts the whole messages let through; Open reads two.
	heartbeat time.Duration // heartbeat is the interval from Hello.
	stub      []byte        // stub is what is left to read of a stub's frame.
	held      []byte        // held is the interaction that the last stub stands for.
}

// newTap gives the gateway until the handshake timeout to acknowledge a first heartbeat.
func newTap(conn net.Conn, handshake time.Duration, greeting []byte) *tap {
	t := &tap{Conn: conn, in: bufio.NewReaderSize(conn, 2*maxPeek), greeting: greeting}
	t.ended, t.end = context.WithCancelCause(context.Background())
	_ = conn.SetDeadline(time.Now().Add(handshake)) // This fails only once closed, which Read reports.
	return t
}

// cut ends the connection. Only the first cause counts.
func (t *tap) cut(cause error) {
	t.once.Do(func() {
		t.end(cause)
		_ = t.Conn.Close()
	})
}

func (t *tap) Close() error {
	t.cut(net.ErrClosed)
	return nil
}

// The websocket library clears deadlines; the tap keeps its own.
func (t *tap) SetDeadline(time.Time) error      { return nil }
func (t *tap) SetWriteDeadline(time.Time) error { return nil }

// Write hides failures. The reader soon fails as well, after any close code
// that is still to be read.
func (t *tap) Write(p []byte) (int, error) {
	out := p
	// The websocket library writes a short message as one frame, in one call.
	if t.greeting != nil && t.upgraded && p[0] == finalFrame|websocket.TextMessage {
		out, t.greeting = clientFrame(t.greeting), nil
	}
	_, _ = t.Conn.Write(out)
	return len(p), nil
}

// clientFrame wraps a text of under 64 KiB in a masked frame (RFC 6455, section 5.2).
func clientFrame(text []byte) []byte {
	const masked, twoByteSize = 0x80, 126
	frame := []byte{finalFrame | websocket.TextMessage, masked | byte(min(len(text), twoByteSize))}
	if len(text) >= twoByteSize {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(text)))
	}
	var mask [4]byte
	_, _ = rand.Read(mask[:]) // This never fails.
	frame = append(frame, mask[:]...)
	for i, b := range text {
		frame = append(frame, b^mask[i%len(mask)])
	}
	return frame
}

func (t *tap) Read(p []byte) (n int, err error) {
	for t.pass == 0 && len(t.stub) == 0 && err == nil {
		if t.upgraded {
			err = t.nextFrame()
		} else {
			err = t.nextHeaderLine()
		}
	}
	if len(t.stub) > 0 {
		n = copy(p, t.stub)
		t.stub = t.stub[n:]
	} else if err == nil {
		n, err = t.in.Read(p[:min(uint64(len(p)), t.pass)])
		t.pass -= uint64(n)
	}
	if err != nil {
		t.cut(err)
	}
	return n, err
}

func (t *tap) nextHeaderLine() error {
	for n := 1; ; n++ {
		line, err := t.in.Peek(n)
		if err != nil {
			return err
		}
		if line[n-1] == '\n' {
			t.pass, t.upgraded = uint64(n), n <= len("\r\n")
			return nil
		}
	}
}

// nextFrame decides on the next frame: it sets pass, skips the frame, or fails.
func (t *tap) nextFrame() error {
	first, headSize, size, err := t.peekHead()
	if err != nil {
		return err
	}
	if size <= maxPeek {
		frame, err := t.in.Peek(headSize + int(size))
		if err != nil {
			return err
		}
		skip, err := t.inspect(first, frame[headSize:])
		if err != nil {
			return err
		}
		if skip {
			_, err := t.in.Discard(len(frame))
			return err
		}
	}
	if first&finalFrame != 0 && first&^finalFrame < websocket.CloseMessage {
		t.messages++
	}
	t.pass = uint64(headSize) + size
	return nil
}

// peekHead reads a frame's header (RFC 6455, section 5.2). Servers do not mask.
func (t *tap) peekHead() (first byte, headSize int, size uint64, err error) {
	head, err := t.in.Peek(2)
	if err != nil {
		return 0, 0, 0, err
	}
	switch head[1] {
	case 126:
		headSize = 4
	case 127:
		headSize = 10
	default:
		return head[0], 2, uint64(head[1]), nil
	}
	if head, err = t.in.Peek(headSize); err != nil {
		return 0, 0, 0, err
	}
	for _, b := range head[2:] {
		size = size<<8 | uint64(b)
	}
	return head[0], headSize, size, nil
}

// hold keeps an event if it is an interaction, and makes its stub.
func (t *tap) hold(event []byte) bool {
	var e struct {
		T string
		S int64
		D json.RawMessage
	}
	if json.Unmarshal(event, &e) != nil || e.T != interactionEvent {
		return false
	}
	t.held = e.D
	t.stub = fmt.Appendf([]byte{finalFrame | websocket.TextMessage, 0}, `{"op":0,"s":%d,"t":"`+stubEvent+`"}`, e.S)
	t.stub[1] = byte(len(t.stub) - 2)
	t.messages++
	return true
}

func (t *tap) inspect(first byte, payload []byte) (skip bool, err error) {
	if first == finalFrame|websocket.CloseMessage {
		if len(payload) < 2 {
			return false, closeCode(websocket.CloseNoStatusReceived)
		}
		return false, closeCode(binary.BigEndian.Uint16(payload))
	}
	if first != finalFrame|websocket.TextMessage {
		return false, nil
	}
	if held := t.hold(payload); held || len(payload) > maxControlSize {
		return held, nil
	}
	var event *struct {
		Op int
		D  json.RawMessage
	}
	if json.Unmarshal(payload, &event) != nil || event == nil { // A null would make discordgo panic.
		return false, errors.New("the gateway sent something other than an event")
	}
	switch event.Op {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if string(event.D) == "true" { // The session may be resumed.
			return false, errReconnect
		}
		return false, errInvalidSession
	case opHello:
		var hello struct {
			Interval int `json:"heartbeat_interval"`
		}
		if json.Unmarshal(event.D, &hello) != nil || hello.Interval <= 0 {
			return false, errors.New("the gateway gave no heartbeat interval") // Without one, discordgo would panic.
		}
		t.heartbeat = time.Duration(hello.Interval) * time.Millisecond
	case opHeartbeatAck:
		if t.messages < 2 {
			return true, nil
		}
		// The next heartbeat has almost until the one after it to be answered.
		// discordgo's own check, after five, would forfeit the session.
		return false, t.Conn.SetDeadline(time.Now().Add(2*t.heartbeat - t.heartbeat/10))
	}
	return false, nil
}
