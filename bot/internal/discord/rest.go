package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A call is one REST request.
type call struct {
	method, path string
	body         any
	files        []File
	into         any    // into receives the answer, if not nil.
	secret       string // secret is an interaction token in path.
	spare        bool   // A spare call goes over another connection than the other calls, which may have stalled.
}

func (c *Client) get(ctx context.Context, path string, into any) error {
	return c.paced(ctx, call{method: http.MethodGet, path: path, into: into})
}

// paced makes one attempt at a call that counts towards Discord's rate limits.
func (c *Client) paced(ctx context.Context, k call) error {
	route := k.route()
	if err := c.pace.wait(ctx, route); err != nil {
		return err
	}
	header, err := c.attempt(ctx, k)
	c.pace.learn(route, header, err)
	return err
}

// route names a call's rate limit bucket. Discord keeps one for each channel
// or server, shared by the messages in it.
func (k call) route() string {
	p, _, _ := strings.Cut(k.path, "?")
	parts := strings.Split(p, "/") // The parts are "", "channels", the channel, "messages" and the message.
	if len(parts) > 4 {
		parts[4] = ""
	}
	return k.method + strings.Join(parts, "/")
}

// attempt sends a call once. It builds the address itself, because discordgo's
// endpoints always name the real Discord.
func (c *Client) attempt(ctx context.Context, k call) (http.Header, error) {
	contentType, body, err := k.encode()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	ctx, cancel := context.WithTimeout(ctx, c.times.request)
	defer cancel()
	seen := &recorder{next: c.transport}
	if k.spare {
		seen.next = c.spare
	}
	// A shared limiter would never free its buckets, would sleep through
	// cancellation, and would queue all players' edits behind one lock.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	answer, err := c.rest.RequestWithLockedBucket(k.method, c.api.String()+k.path, contentType, body, bucket, 0,
		discordgo.WithContext(ctx),
		discordgo.WithClient(&http.Client{Transport: seen, CheckRedirect: stayPut}))
	// An error page may come from a proxy, with a clock of its own.
	if c.heard != nil && seen.status/100 == 2 {
		date, _ := http.ParseTime(seen.header.Get("Date"))
		c.heard(date)
	}
	switch {
	case seen.status >= http.StatusMultipleChoices:
		return seen.header, c.refusal(k, seen, answer)
	case err != nil:
		return nil, fmt.Errorf("no answer from Discord: %w", withoutURL(err))
	case k.into != nil:
		if err := json.Unmarshal(answer, k.into); err != nil {
			return seen.header, fmt.Errorf("read Discord's answer: %w", err)
		}
	}
	return seen.header, nil
}

func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// withoutURL drops the address, which may hold a token or a signature, from a transport error.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func (k call) encode() (contentType string, body []byte, err error) {
	if k.body == nil {
		return "", nil, nil
	}
	if len(k.files) == 0 {
		body, err = json.Marshal(k.body)
		return "application/json", body, err
	}
	files := make([]*discordgo.File, len(k.files))
	for i, f := range k.files {
		files[i] = &discordgo.File{
			Name:        f.uploadName(),
			ContentType: mime.TypeByExtension(path.Ext(f.Name)),
			Reader:      bytes.NewReader(f.Data),
		}
	}
	return discordgo.MultipartBodyWithJSON(k.body, files)
}

// A recorder keeps the status and headers of one response, which discordgo
// loses for a 502 and a 429.
type recorder struct {
	next   http.RoundTripper
	status int
	header http.Header
}

func (r *recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := r.next.RoundTrip(req)
	if err == nil {
		r.status, r.header = resp.StatusCode, resp.Header
	}
	return resp, err
}

// An apiError is an answer other than success. It wraps its meaning, if it has one for callers.
type apiError struct {
	status, code int
	text         string
	meaning      error
	temporary    bool // temporary says that the same call may work later.
}

func (e *apiError) Error() string {
	detail := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.status, e.text))
	if e.code != 0 {
		detail += fmt.Sprint(", code ", e.code)
	}
	if e.meaning == nil {
		return "an error from Discord: " + detail
	}
	return fmt.Sprintf("%v (%s)", e.meaning, detail)
}

func (e *apiError) Unwrap() error { return e.meaning }

func hasCode(err error, codes ...int) bool {
	refused, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, refused.code)
}

func (c *Client) refusal(k call, seen *recorder, answer []byte) error {
	var body struct {
		Code       int
		Message    string
		Errors     json.RawMessage
		RetryAfter float64 `json:"retry_after"`
		Global     bool
	}
	_ = json.Unmarshal(answer, &body) // A proxy's error page is not JSON; the status must do.
	if seen.status == http.StatusTooManyRequests {
		wait := time.Duration(body.RetryAfter * float64(time.Second))
		if wait <= 0 {
			wait = max(headerSeconds(seen.header, "Retry-After"), time.Second)
		}
		// A 429 that is not Discord's own JSON comes from its edge, and covers every route.
		return &rateLimitError{wait: wait, global: body.Global || body.Message == "" && body.RetryAfter == 0}
	}
	text := strings.ReplaceAll(body.Message+" "+string(body.Errors), c.token, "[token]")
	if k.secret != "" {
		text = strings.ReplaceAll(text, k.secret, "[token]")
	}
	refused := &apiError{status: seen.status, code: body.Code, text: Clip(oneLine(text), 500)}
	// A block page from Discord's edge or a proxy says nothing of the request, the token or permissions.
	// Nor does a measure against the bot as a whole.
	blockPage := body.Message == "" && body.Code == 0 && slices.Contains([]int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden}, seen.status)
	if blockPage || hasCode(refused, restrictions...) {
		refused.temporary = true
		return refused
	}
	refused.temporary, refused.meaning = seen.status >= http.StatusInternalServerError, meaning(seen.status, body.Code)
	return refused
}

func meaning(status, code int) error {
	switch code {
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		return ErrNoChannel
	case discordgo.ErrCodeUnknownMessage:
		return ErrNoMessage
	case discordgo.ErrCodeCannotSendMessagesToThisUser, codeNoMutualGuilds:
		return ErrDMClosed
	case codeUploadsLimited:
		return ErrNoUploads
	case codeTooManyThreads, codeTooManyNewsThreads:
		return ErrThreadLimit
	case codeAcknowledged, codeTokenExpired:
		return nil
	}
	switch status {
	case http.StatusUnauthorized:
		return ErrToken
	case http.StatusForbidden:
		return &PermissionError{}
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge:
		return ErrInvalid
	}
	return nil
}

// Error codes in Discord's answers.
const (
	codeAcknowledged       = 40060
	codeTokenExpired       = 50027 // This is about an interaction's token, not the bot's.
	codeNoMutualGuilds     = 50278
	codeThreadExists       = 160004
	codeThreadLocked       = 160005
	codeTooManyThreads     = 160006
	codeTooManyNewsThreads = 160007
	codeThreadFull         = 30033
	codeArchived           = 50083
	codeEntryPoint         = 50240 // An overwrite of the commands left that one out.
	codeUploadsLimited     = 400001
	codeQuarantined        = 20026
	codeDMsTooFast         = 40003
	codeEdgeBlock          = 40333
)

// restrictions are the codes of Discord's measures against a bot.
var restrictions = []int{codeQuarantined, codeDMsTooFast, codeEdgeBlock}

// Temporary reports whether a call that failed may work later.
func Temporary(err error) bool {
	if refused, ok := errors.AsType[*apiError](err); ok {
		return refused.temporary
	}
	return !errors.Is(err, ErrInvalid)
}

func headerSeconds(h http.Header, name string) time.Duration {
	seconds, err := strconv.ParseFloat(h.Get(name), 64)
	if err != nil {
		return 0
	}
	return time.Duration(seconds * float64(time.Second))
}
