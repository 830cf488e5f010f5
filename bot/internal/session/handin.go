package session

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"clonedrive/bot/internal/league"
)

// A draft from the editor waits in memory for its author to confirm it in Discord. Past these bounds the oldest go, and
// their authors send them again.
const (
	handInLife      = time.Hour
	mostHandIns     = 1000
	mostHandInBytes = 32 << 20
)

// A HandIn is a set file that the editor has sent.
type HandIn struct {
	File []byte
	// Seal stands for the file, so that what is confirmed is what was shown.
	Seal string

	author Author
	due    time.Time
}

type handIns struct {
	mu      sync.Mutex
	waiting []HandIn // The oldest is first.
}

func (h HandIn) isOf(c league.Caller, set bool) bool {
	return h.author.Guild == c.Guild && h.author.Player == c.Player && (h.author.Grant == ForASet) == set
}

// HandIn keeps a file in place of the author's last one of its kind. It changes nothing in the server.
func (sv *Service) HandIn(a Author, file []byte) {
	now := sv.league.Now()
	sv.handIns.mu.Lock()
	defer sv.handIns.mu.Unlock()
	waiting := slices.DeleteFunc(sv.handIns.waiting, func(h HandIn) bool { return h.isOf(a.Caller, a.Grant == ForASet) || now.After(h.due) })
	waiting = append(waiting, HandIn{file, fmt.Sprintf("%.12x", sha256.Sum256(file)), a, now.Add(handInLife)})
	size := 0
	for _, h := range waiting {
		size += len(h.File)
	}
	for len(waiting) > mostHandIns || size > mostHandInBytes {
		size -= len(waiting[0].File)
		waiting = slices.Delete(waiting, 0, 1)
	}
	sv.handIns.waiting = waiting
}

// HandedIn returns the caller's set, or else their proposal. A seal that is not empty must be the file's.
func (sv *Service) HandedIn(c league.Caller, set bool, seal string) (HandIn, error) {
	now := sv.league.Now()
	sv.handIns.mu.Lock()
	defer sv.handIns.mu.Unlock()
	sv.handIns.waiting = slices.DeleteFunc(sv.handIns.waiting, func(h HandIn) bool { return now.After(h.due) })
	i := slices.IndexFunc(sv.handIns.waiting, func(h HandIn) bool { return h.isOf(c, set) })
	switch {
	case i < 0:
		return HandIn{}, league.Refuse("no_draft")
	case seal != "" && seal != sv.handIns.waiting[i].Seal:
		return HandIn{}, league.Refuse("draft_changed")
	}
	return sv.handIns.waiting[i], nil
}
