package discord

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	// steadyAfter is how long a connection must last to clear the backoff.
	steadyAfter = time.Minute
	// maxFailedResumes in a row give the session up, in case its address is dead.
	maxFailedResumes = 4
	goodbyeTimeout   = 250 * time.Millisecond
)

// A shard keeps one gateway connection up. Each connection has a discordgo
// session of its own: one that has lost its connection stays locked for a
// second, and its old heartbeat can close the next connection.
type shard struct {
	*gateway
	id int

	mu        sync.Mutex
	listening *discordgo.Session // Events from any session but this one are stale.
	tap       *tap               // tap belongs to the listening session.
	up        bool
	mark      bookmark
}

// A bookmark says where to resume. With the zero value, a shard must identify.
type bookmark struct {
	address, session string
	sequence         int64
}

// run returns only when ctx ends, or with an error that retrying cannot cure.
func (s *shard) run(ctx context.Context) error {
	failures, failedResumes := 0, 0
	for {
		start := time.Now()
		err := s.connect(ctx)
		s.listen(nil)
		wasUp := s.setUp(false)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if fatal := fatalError(err); fatal != nil {
			return fatal
		}
		failedResumes++
		if wasUp {
			failedResumes = 0
		}
		if endsSession(err) || failedResumes >= maxFailedResumes {
			s.setBookmark(bookmark{})
			failedResumes = 0
		}
		if wasUp && time.Since(start) > steadyAfter {
			failures = 0
		}
		// A first drop is mended at once, as interactions live only 3 s.
		var wait time.Duration
		if failures > 0 {
			wait = max(s.client.backoff(failures-1), RetryAfter(err))
		}
		failures++
		s.client.log.Warn("lost the gateway", "shard", s.id, "resume", s.bookmark().address != "", "wait", wait, "error", err)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// connect makes one connection and returns why it ended.
func (s *shard) connect(ctx context.Context) error {
	session, err := s.client.newSession()
	if err != nil {
		return err
	}
	session.Identify.Intents = discordgo.IntentsGuilds
	session.Identify.Token = s.client.token
	session.Identify.Shard = &[2]int{s.id, s.shards}
	session.Identify.Compress, session.Compress = false, false // The tap must be able to read the frames.
	session.SyncEvents = true                                  // This keeps events in order; the handler only enqueues.
	session.AddHandler(s.onEvent)
	s.listen(session)

	greet := s.resume
	if s.bookmark().address == "" {
		greet = s.identify
	}
	conn, err := greet(ctx, session)
	if err != nil {
		return err
	}
	select {
	case <-conn.ended.Done():
	case <-ctx.Done():
		// Close shows the bot offline at once, but then sleeps for a second.
		go func() { _ = session.Close() }()
		_ = sleep(conn.ended, goodbyeTimeout)
		conn.cut(ctx.Err())
	}
	return context.Cause(conn.ended)
}

func (s *shard) identify(ctx context.Context, session *discordgo.Session) (*tap, error) {
	address, release, err := s.admit(ctx, s.id)
	if err != nil {
		return nil, err
	}
	defer release()
	return s.open(ctx, session, address, nil)
}

// resume has the tap speak for the session, as a new one knows only how to identify.
func (s *shard) resume(ctx context.Context, session *discordgo.Session) (*tap, error) {
	mark := s.bookmark()
	greeting, err := json.Marshal(map[string]any{
		"op": opResume,
		"d":  map[string]any{"token": s.client.token, "session_id": mark.session, "seq": mark.sequence},
	})
	if err != nil {
		return nil, err
	}
	return s.open(ctx, session, mark.address, greeting)
}

// open connects the session to address through a tap. A greeting replaces its Identify.
func (s *shard) open(ctx context.Context, session *discordgo.Session, address string, greeting []byte) (*tap, error) {
	var conn *tap
	stop := func() bool { return false }
	through := func(dial dialFunc) dialFunc {
		return func(_ context.Context, network, host string) (net.Conn, error) {
			raw, err := dial(ctx, network, host)
			if err != nil {
				return nil, err
			}
			conn = newTap(raw, s.client.times.handshake, greeting)
			s.mu.Lock()
			s.tap = conn
			s.mu.Unlock()
			stop = context.AfterFunc(ctx, func() { conn.cut(ctx.Err()) })
			return conn, nil
		}
	}
	plain := &net.Dialer{Timeout: s.client.times.handshake}
	secure := &tls.Dialer{NetDialer: plain, Config: &tls.Config{RootCAs: s.client.roots}}
	session.Dialer = &websocket.Dialer{
		NetDialContext:    through(plain.DialContext),
		NetDialTLSContext: through(secure.DialContext),
	}
	session.Client = &http.Client{Transport: fixedGateway(s.client.gatewayAddress(address))}
	err := session.Open()
	stop()
	if err != nil {
		if conn != nil && !errors.Is(context.Cause(conn.ended), net.ErrClosed) {
			err = cmp.Or(context.Cause(conn.ended), err)
		}
		return nil, err
	}
	return conn, nil
}

type dialFunc = func(ctx context.Context, network, host string) (net.Conn, error)

// gatewayAddress keeps the gateway on a stand-in's host, whatever that announces.
func (c *Client) gatewayAddress(announced string) string {
	u, err := url.Parse(announced)
	if err != nil {
		u = &url.URL{}
	}
	if c.standIn {
		u.Scheme, u.Host = strings.Replace(c.api.Scheme, "http", "ws", 1), c.api.Host
	}
	u.RawQuery = "" // The query is discordgo's to add.
	return u.String()
}

// fixedGateway answers the request for the gateway's address that Open makes,
// which would otherwise go to the real Discord, unpaced.
type fixedGateway string

func (address fixedGateway) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(map[string]fixedGateway{"url": address})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// onEvent runs on discordgo's reader, at times under the session's lock. It must not block.
func (s *shard) onEvent(from *discordgo.Session, e *discordgo.Event) {
	s.mu.Lock()
	stale, conn := from != s.listening, s.tap
	if !stale {
		s.mark.sequence = e.Sequence
	}
	s.mu.Unlock()
	if stale {
		return
	}
	var err error
	switch e.Type {
	case stubEvent:
		e.RawData = conn.held
		fallthrough
	case interactionEvent: // This one was too long for the tap, or in fragments.
		var in *interaction
		if in, err = decodeInteraction(e.RawData); err == nil && s.dispatcher != nil {
			in.unlisted = in.Guild != 0 && !s.guilds.has(s.id, in.Guild)
			s.dispatcher.accept(in)
		}
	case "READY":
		err = s.onReady(e)
	case "RESUMED":
		s.setUp(true)
	default:
		err = s.guilds.onEvent(s.id, e.Type, e.RawData)
	}
	if err != nil {
		s.client.log.Warn("ignored an unreadable event", "type", e.Type, "error", err)
	}
}

type wireReady struct {
	User        wireUser
	Application struct{ ID string }
	SessionID   string `json:"session_id"`
	ResumeURL   string `json:"resume_gateway_url"`
	Guilds      []wireGuild
}

func (s *shard) onReady(e *discordgo.Event) error {
	var ready wireReady
	if err := json.Unmarshal(e.RawData, &ready); err != nil {
		return err
	}
	s.setBookmark(bookmark{address: ready.ResumeURL, session: ready.SessionID, sequence: e.Sequence})
	s.client.self.Store(parseID[uint64](ready.User.ID))
	first := s.guilds.reset(s.id, ready.Guilds)
	s.setUp(true)
	if first {
		s.firstReady <- ready
	}
	return nil
}

func (s *shard) listen(to *discordgo.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listening = to
}

func (s *shard) bookmark() bookmark {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mark
}

func (s *shard) setBookmark(mark bookmark) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mark = mark
}

// setUp records whether the shard is up, and returns whether it was.
func (s *shard) setUp(up bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.up
	s.up = up
	switch {
	case up && !was:
		s.countDown(-1)
		s.client.log.Info("connected to the gateway", "shard", s.id)
	case was && !up:
		s.countDown(1)
	}
	return was
}

func endsSession(err error) bool {
	const notAuthenticated, badSequence, timedOut = 4003, 4007, 4009
	code, _ := errors.AsType[closeCode](err)
	return errors.Is(err, errInvalidSession) || code == notAuthenticated || code == badSequence || code == timedOut
}

// fatalError explains err if connecting again would fail the same way, and is nil otherwise.
func fatalError(err error) error {
	code, _ := errors.AsType[closeCode](err)
	if code == 4004 || errors.Is(err, ErrToken) {
		return fmt.Errorf("%w: reset it on the Bot page of the Discord Developer Portal", ErrToken)
	}
	meaning, fatal := map[closeCode]string{
		4010: "the shard is invalid; restart the bot",
		4011: "the bot needs more shards; restart it",
		4012: "this gateway version is no longer served; update the bot",
		4013: "the intents are invalid; update the bot",
		4014: "an intent is not allowed; check the Bot page of the Discord Developer Portal",
	}[code]
	if !fatal {
		return nil
	}
	return fmt.Errorf("%w: %s", code, meaning)
}

// signal fills a channel of one place, unless it is full.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
