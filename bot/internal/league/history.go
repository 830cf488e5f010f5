package league

import (
	"fmt"

	"clonedrive/storage"
)

// keptChanges is how many changes a server's admins can look back on. The host's log has them all.
const keptChanges = 10

// note records what an admin did.
func (g *game) note(c Caller, format string, args ...any) {
	change := storage.Change{Order: g.NextOrder(), At: g.now, By: c.Player, What: fmt.Sprintf(format, args...)}
	g.Changes().Put(change)
	g.Changes().Trim(keptChanges)
	g.made = append(g.made, change)
}
