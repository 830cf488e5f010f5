package discord

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Errors that callers can tell apart. After one of these, a *PermissionError
// or a rate limit, the call had no effect; after any other it may have.
var (
	ErrToken     = errors.New("the bot token was refused by Discord")
	ErrNoChannel = errors.New("the channel no longer exists")
	ErrNoMessage = errors.New("the message no longer exists")
	ErrDMClosed  = errors.New("the user does not accept direct messages")
	ErrInvalid   = errors.New("the request was refused as invalid")
	ErrTooLarge  = errors.New("the file is too large")
	ErrNoUploads = errors.New("the server's uploads are limited by Discord")
)

// A PermissionError says that the bot may not do something in a channel.
type PermissionError struct {
	// Missing has the names that Discord's settings show. It is empty when
	// Discord refused without saying which.
	Missing []string
	// TimedOut says that a moderator has timed the bot out, which takes those permissions away.
	TimedOut bool
}

func (e *PermissionError) Error() string {
	if e.TimedOut {
		return "the bot is timed out in that server"
	}
	if len(e.Missing) == 0 {
		return "the bot lacks a permission in that channel"
	}
	return "the bot lacks " + strings.Join(e.Missing, ", ") + " in that channel"
}

type rateLimitError struct {
	wait   time.Duration
	global bool
	cause  error // cause is set if the limit was not an HTTP 429.
}

func (e *rateLimitError) Error() string {
	if e.cause != nil {
		return fmt.Sprintf("held back for %v after %v", e.wait.Round(time.Millisecond), e.cause)
	}
	return fmt.Sprintf("rate limited for %v", e.wait.Round(time.Millisecond))
}

// RetryAfter returns how long Discord asked to wait, or zero if err is not a rate limit.
func RetryAfter(err error) time.Duration {
	if limit, ok := errors.AsType[*rateLimitError](err); ok {
		return limit.wait
	}
	return 0
}
