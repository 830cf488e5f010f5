package herald

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"clonedrive/storage"
)

// A stockroom generates puzzles ahead of their days, for one server at a time and in turn.
type stockroom struct {
	opts    Options
	ordered chan struct{}

	mu   sync.Mutex
	line []storage.GuildID
}

func newStockroom(opts Options) *stockroom {
	return &stockroom{opts: opts, ordered: make(chan struct{}, 1)}
}

// order puts a server in line. It does not block.
func (s *stockroom) order(guild storage.GuildID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.line, guild) {
		s.line = append(s.line, guild)
	}
	select {
	case s.ordered <- struct{}{}:
	default:
	}
}

func (s *stockroom) take() (storage.GuildID, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.line) == 0 {
		return 0, false
	}
	guild := s.line[0]
	s.line = s.line[1:]
	return guild, true
}

func (s *stockroom) run(ctx context.Context) {
	const restPerWork = 3 // so it takes at most a quarter of a core
	for ctx.Err() == nil {
		guild, ok := s.take()
		if !ok {
			select {
			case <-s.ordered:
			case <-ctx.Done():
			}
			continue
		}
		began := time.Now()
		if more, err := s.prepare(guild); err != nil {
			s.opts.Log.Warn("cannot prepare a puzzle", "guild", guild, "error", err)
		} else if more {
			s.order(guild)
		}
		select {
		case <-time.After(restPerWork * time.Since(began)):
		case <-ctx.Done():
		}
	}
}

func (s *stockroom) prepare(guild storage.GuildID) (more bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return s.opts.League.Days.Prepare(guild)
}
