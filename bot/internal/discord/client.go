package discord

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/bwmarrin/discordgo"
)

// Options configure a Client.
type Options struct {
	Token string
	// APIURL replaces https://discord.com. Every connection then goes to its
	// host: requests, the gateway and downloads.
	APIURL string
	Log    *slog.Logger
	// Heard is told the time by Discord's clock, at each answer that is a success. That is the zero
	// time if the answer has no date. It may be nil, and must not block.
	Heard func(time.Time)
}

// A Client is one bot. Its methods are safe for concurrent use, and those
// that send work with or without Run.
type Client struct {
	token   string
	api     *url.URL
	standIn bool // standIn says that api is not the real Discord.
	log     *slog.Logger
	times   timings
	limits  limits

	rest      *discordgo.Session // rest is never opened.
	transport *http.Transport
	spare     *http.Transport
	dms       dms
	uploads   uploadLimits
	heard     func(time.Time)
	pace      *pacer
	roots     *x509.CertPool // roots are the gateway's certificate authorities; nil means the system's.

	self    atomic.Uint64 // self is the bot's user id, once known.
	offline atomic.Int32  // offline counts the shards that are down, and is 1 outside Run.
	refused atomic.Uint64
	rival   atomic.Pointer[time.Time] // rival is the time of the last sign of a second bot.
}

// timings holds the waits that tests shorten.
type timings struct {
	deferAfter  time.Duration // deferAfter is a part of the 3 s that Discord allows for a first answer.
	resendAfter time.Duration // resendAfter is the wait for Discord to confirm a first answer.
	progressGap time.Duration
	identifyGap time.Duration
	handshake   time.Duration // handshake runs from dialling to READY or RESUMED.
	backoff     time.Duration // backoff is the first wait before connecting again.
	request     time.Duration // request bounds one attempt at a REST call.
	stall       time.Duration // stall bounds a download with no new byte.
	grace       time.Duration // grace is the time for handlers to finish at shutdown.
	arrival     time.Duration // arrival runs from READY until a server that has not come counts as down.
}

// mostReplies are on their way at once, which makes about 3,400 a second with Discord 150 ms away.
const mostReplies = 512

// mostHandlers run at once. In a rush half of them wait for a commit, while the others make the next one ready.
const mostHandlers = 256

var apiSuffix = regexp.MustCompile(`(/api(/v\d+)?)?/*$`)

// New checks the options. It does not contact Discord.
func New(o Options) (*Client, error) {
	token := strings.TrimPrefix(strings.TrimSpace(o.Token), "Bot ")
	if token == "" {
		return nil, errors.New("the bot token is empty: copy it from the Bot page of the Discord Developer Portal")
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, errors.New("the bot token holds a space or a character that no token has: copy it again")
	}
	c := &Client{
		token:   token,
		standIn: o.APIURL != "",
		log:     o.Log,
		pace:    newPacer(),
		limits: limits{
			handlers: capacity{quick: mostHandlers, patience: time.Second, slow: 1024},
			replies:  capacity{quick: mostReplies, patience: time.Second, slow: 256},
			inFlight: 8192,
			refusals: 1024,
		},
		uploads: uploadLimits{until: map[GuildID]time.Time{}},
		heard:   o.Heard,
		times: timings{
			deferAfter:  1500 * time.Millisecond,
			resendAfter: 800 * time.Millisecond,
			progressGap: time.Second,
			identifyGap: 5 * time.Second,
			handshake:   20 * time.Second,
			backoff:     time.Second,
			request:     15 * time.Second,
			stall:       15 * time.Second,
			grace:       20 * time.Second,
			arrival:     30 * time.Second,
		},
		transport: &http.Transport{
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: mostReplies,
			IdleConnTimeout:     time.Minute,
			TLSHandshakeTimeout: 10 * time.Second,
			// Without pings, one dead connection would swallow every reply.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
	c.offline.Store(1)
	c.spare = c.transport.Clone()
	if c.log == nil {
		c.log = slog.New(slog.DiscardHandler)
	}
	if !c.standIn {
		o.APIURL = "https://discord.com"
	}
	api, err := url.Parse(o.APIURL)
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, fmt.Errorf("the API URL %q is not a web address such as http://127.0.0.1:8080", o.APIURL)
	}
	c.api = &url.URL{
		Scheme: api.Scheme,
		Host:   api.Host,
		Path:   apiSuffix.ReplaceAllString(api.Path, "") + "/api/v" + discordgo.APIVersion,
	}
	if c.rest, err = c.newSession(); err != nil {
		return nil, err
	}
	return c, nil
}

// newSession returns a session that never retries, reconnects, caches or logs
// on its own: its retries are unbounded, and its log lines can hold tokens.
func (c *Client) newSession() (*discordgo.Session, error) {
	s, err := discordgo.New("Bot " + c.token)
	if err != nil {
		return nil, fmt.Errorf("create a Discord session: %w", err)
	}
	s.LogLevel = discordgo.LogError - 1
	s.StateEnabled = false
	s.ShouldReconnectOnError = false
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	return s, nil
}

// Connected reports whether every shard is up.
func (c *Client) Connected() bool { return c.offline.Load() == 0 }

// Refused counts the requests that were turned away as busy, with a reply or without.
func (c *Client) Refused() uint64 { return c.refused.Load() }

// CheckToken asks Discord whether it accepts the token. A refusal is ErrToken.
func (c *Client) CheckToken(ctx context.Context) error {
	var me wireUser
	if err := c.get(ctx, "/users/@me", &me); err != nil {
		return err
	}
	c.self.Store(parseID[uint64](me.ID))
	return nil
}

func (c *Client) selfID(ctx context.Context) (string, error) {
	if c.self.Load() == 0 {
		if err := c.CheckToken(ctx); err != nil {
			return "", err
		}
	}
	return decimal(c.self.Load()), nil
}

// sleep waits for d, or returns the error of ctx as soon as that ends.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
