package localdiscord

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Forever is a Fault.Stall that ends only with Clear, or when the bot gives up.
const Forever = time.Duration(math.MaxInt64)

// A Fault disturbs the REST requests and downloads that it matches. The steps
// run in this order: Before, Stall, the request's effect, After, the answer.
// A fault with only hooks or a Stall lets the request succeed.
//
//	Fault{Method: "POST", Channel: c.ID, Path: "/messages", Times: 2, Status: 502}
//	Fault{Path: "/callback", Times: 1, Lose: true}
//	Fault{Download: true, Partial: true, Stall: Forever}
type Fault struct {
	// A request must match all of these that are set.
	Method  string
	Path    string // Path matches any part of Request.Path.
	Channel ID     // Channel is as in Request.
	Match   func(Request) bool
	// Download matches downloads of attachments, instead of REST requests.
	Download bool
	// Times is how many requests to disturb; 0 means all until cleared.
	Times int

	// Status answers in the request's place, with Discord's JSON for error Code,
	// or with Body if that is set, which need not be JSON.
	Status, Code int
	Body         string
	// RetryAfter answers 429, for the route or the Global limit.
	RetryAfter time.Duration
	Global     bool
	// Cut closes the connection with no effect and no answer.
	Cut bool
	// Lose carries the request out but loses its answer: the bot gets Status if
	// that is set, and otherwise a closed connection.
	Lose bool
	// Stall holds the request for this long, or until the fault is cleared. If the
	// bot gives up meanwhile, the request has no effect unless Lose is set.
	Stall time.Duration
	// Partial sends half of the answer, then Stalls, then closes the connection.
	Partial bool
	// Before and After may block, and may call the Server.
	Before, After func(Request)
}

// An Injection is a Fault in force.
type Injection struct {
	fault   Fault
	s       *Server
	hits    int
	cleared context.Context
	clear   context.CancelFunc
}

// Inject puts a fault in force. Where several match a request, the oldest applies.
func (s *Server) Inject(f Fault) *Injection {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := &Injection{fault: f, s: s}
	in.cleared, in.clear = context.WithCancel(context.Background())
	s.faults = append(slices.Clip(s.faults), in)
	return in
}

// Clear ends the fault, and releases the requests that it stalls.
func (in *Injection) Clear() {
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	in.clear()
	in.s.faults = slices.DeleteFunc(slices.Clone(in.s.faults), func(other *Injection) bool { return other == in })
}

// Hits is how many requests the fault has caught.
func (in *Injection) Hits() int {
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	return in.hits
}

// catch counts a request that the fault applies to. It takes the lock.
func (in *Injection) catch(r Request, download bool) bool {
	f := &in.fault
	if f.Download != download || f.Method != "" && f.Method != r.Method || !strings.Contains(r.Path, f.Path) ||
		f.Channel != 0 && f.Channel != r.Channel || f.Match != nil && !f.Match(r) {
		return false
	}
	in.s.mu.Lock()
	defer in.s.mu.Unlock()
	if in.cleared.Err() != nil || f.Times > 0 && in.hits >= f.Times {
		return false
	}
	in.hits++
	in.s.disturbed = time.Now()
	in.s.notify()
	return true
}

// An effect carries out a request, and returns the answer's status and body.
type effect func(http.Header) (int, []byte)

// intercept serves a request through the hook and the faults. It takes the lock.
func (s *Server) intercept(w http.ResponseWriter, c *call, serve effect) {
	c.Method, c.Channel, c.Time = c.http.Method, c.id("channel_id"), time.Now()
	s.mu.Lock()
	s.stats.Requests++
	if in := s.interactionOf(c.token()); in != nil {
		c.Channel = in.channel.ID
	}
	faults, latency := s.faults, s.latency // The list of faults is replaced on a change, and never edited.
	s.mu.Unlock()
	time.Sleep(latency)
	if s.opts.OnRequest != nil {
		s.opts.OnRequest(c.Request)
	}
	for _, in := range faults {
		if in.catch(c.Request, c.http.PathValue("file_id") != "") {
			in.disturb(w, c, serve)
			return
		}
	}
	status, body := serve(w.Header())
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func (in *Injection) disturb(w http.ResponseWriter, c *call, serve effect) {
	f := &in.fault
	if f.Before != nil {
		f.Before(c.Request)
	}
	if !f.Partial && !in.stall(c.http.Context()) && !f.Lose {
		panic(http.ErrAbortHandler)
	}
	var status int
	var body []byte
	replaced := f.Status != 0 || f.RetryAfter != 0
	if f.Lose || !replaced && !f.Cut {
		status, body = serve(w.Header())
	}
	if f.After != nil {
		f.After(c.Request)
	}
	if replaced {
		clear(w.Header())
		status, body = f.answer(w.Header())
	} else if f.Cut || f.Lose {
		panic(http.ErrAbortHandler)
	}
	if f.Partial {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.WriteHeader(status)
		_, _ = w.Write(body[:len(body)/2])
		_ = http.NewResponseController(w).Flush()
		in.stall(c.http.Context())
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

// stall reports whether the bot is still waiting at the end.
func (in *Injection) stall(request context.Context) bool {
	if in.fault.Stall > 0 {
		select {
		case <-time.After(in.fault.Stall):
		case <-in.cleared.Done():
		case <-request.Done():
		}
	}
	return request.Err() == nil
}

func (f *Fault) answer(header http.Header) (int, []byte) {
	res := refuse(f.Status, f.Code, http.StatusText(f.Status))
	if f.RetryAfter != 0 || f.Status == http.StatusTooManyRequests {
		res = rateLimited(header, cmp.Or(f.RetryAfter, time.Second), f.Global)
	}
	if f.Body != "" {
		return res.status, []byte(f.Body)
	}
	return res.encode(header)
}
