package localdiscord

import (
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"strconv"
	"time"
)

type limits struct {
	global   window
	routes   map[string]*window
	creation window // creation limits the making of commands.
}

// A window counts uses from the first until it ends, and then starts afresh.
type window struct {
	ends time.Time
	used int
}

func (w *window) take(now time.Time, limit int, span time.Duration) bool {
	if !now.Before(w.ends) {
		*w = window{ends: now.Add(span)}
	}
	if w.used >= limit {
		return false
	}
	w.used++
	return true
}

// limit counts a request and sets its rate limit headers. Only the global
// limit is published, so only breaking that one is a violation.
func (s *Server) limit(c *call, header http.Header) *response {
	now := time.Now()
	if global := &s.limits.global; s.opts.GlobalLimit > 0 && !global.take(now, s.opts.GlobalLimit, time.Second) {
		s.stats.RateLimited++
		return rateLimited(header, global.ends.Sub(now), true).blaming("more than %d requests in a second", s.opts.GlobalLimit)
	}
	if s.opts.RouteLimit < 0 {
		return nil
	}
	bucket := c.Method + c.Route
	key := bucket + c.http.PathValue("channel_id") + c.http.PathValue("guild_id")
	w := s.limits.routes[key]
	if w == nil {
		w = &window{}
		s.limits.routes[key] = w
	}
	allowed := w.take(now, s.opts.RouteLimit, s.opts.RouteWindow)
	header.Set("X-RateLimit-Bucket", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(bucket))))
	header.Set("X-RateLimit-Limit", strconv.Itoa(s.opts.RouteLimit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(s.opts.RouteLimit-w.used))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(w.ends.UnixMilli()+1)/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", seconds(w.ends.Sub(now))))
	if !allowed {
		s.stats.RateLimited++
		return rateLimited(header, w.ends.Sub(now), false)
	}
	return nil
}

// seconds rounds up to a millisecond, so that waiting that long is enough.
func seconds(d time.Duration) float64 { return math.Ceil(d.Seconds()*1000) / 1000 }

func rateLimited(header http.Header, wait time.Duration, global bool) *response {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", "user")
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	}
	return &response{
		status: http.StatusTooManyRequests,
		body:   object{"message": "You are being rate limited.", "retry_after": seconds(wait), "global": global},
	}
}
