package pool

import (
	"slices"

	"clonedrive/storage"
)

// A line serves each server in turn, and a server's jobs in order.
type line struct {
	servers []storage.GuildID // servers are those that have a job waiting, the next first.
	waiting map[storage.GuildID][]*Turn
}

func (l *line) join(t *Turn) {
	guild := t.ticket.Guild
	if l.waiting == nil {
		l.waiting = map[storage.GuildID][]*Turn{}
	}
	l.waiting[guild] = append(l.waiting[guild], t)
	if len(l.waiting[guild]) == 1 {
		l.servers = append(l.servers, guild)
	}
}

// next takes the job whose turn it is, if any.
func (l *line) next() *Turn {
	if len(l.servers) == 0 {
		return nil
	}
	guild := l.servers[0]
	t := l.waiting[guild][0]
	l.servers, l.waiting[guild] = l.servers[1:], l.waiting[guild][1:]
	if len(l.waiting[guild]) > 0 {
		l.servers = append(l.servers, guild)
	} else {
		delete(l.waiting, guild)
	}
	return t
}

// drop takes a job out of the line, and reports whether it was in it.
func (l *line) drop(t *Turn) bool {
	guild := t.ticket.Guild
	i := slices.Index(l.waiting[guild], t)
	if i < 0 {
		return false
	}
	l.waiting[guild] = slices.Delete(l.waiting[guild], i, i+1)
	if len(l.waiting[guild]) == 0 {
		delete(l.waiting, guild)
		l.servers = slices.DeleteFunc(l.servers, func(g storage.GuildID) bool { return g == guild })
	}
	return true
}
