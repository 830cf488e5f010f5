package chat

import (
	"sync"

	"clonedrive/storage"
)

// Drafts remember the latest forms that were refused, so that their authors can mend them.
// They are in memory only. The zero value is ready, and safe for concurrent use.
type Drafts[V any] struct {
	mu     sync.Mutex
	latest [256]draft[V]
	next   int
}

type draft[V any] struct {
	draftKey
	typed V
}

type draftKey struct {
	guild   storage.GuildID
	player  storage.PlayerID
	subject string
}

// Put keeps what the caller typed about some subject.
func (ds *Drafts[V]) Put(r Request, subject string, typed V) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	key := draftKey{r.Caller.Guild, r.Caller.Player, subject}
	kept := ds.find(key)
	if kept == nil {
		kept, ds.next = &ds.latest[ds.next], (ds.next+1)%len(ds.latest)
	}
	*kept = draft[V]{key, typed}
}

// Get returns the zero value if nothing is kept.
func (ds *Drafts[V]) Get(r Request, subject string) (typed V) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if kept := ds.find(draftKey{r.Caller.Guild, r.Caller.Player, subject}); kept != nil {
		return kept.typed
	}
	return typed
}

// Drop forgets a draft that has been mended.
func (ds *Drafts[V]) Drop(r Request, subject string) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if kept := ds.find(draftKey{r.Caller.Guild, r.Caller.Player, subject}); kept != nil {
		*kept = draft[V]{}
	}
}

func (ds *Drafts[V]) find(key draftKey) *draft[V] {
	for i := range ds.latest {
		if ds.latest[i].draftKey == key {
			return &ds.latest[i]
		}
	}
	return nil
}
