package sandbox

import (
	"fmt"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/internal/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A draft is a puzzle as it was typed into the form. As TOML it is a set file's
// puzzle, so that it goes through the same checks.
type draft struct {
	Title  string `toml:"title,omitempty"`
	Clones string `toml:"clones,omitempty"`
	Spares string `toml:"spare_elevators,omitempty"`
	Rounds string `toml:"rounds,omitempty"`
	Map    string `toml:"map,multiline"`
}

func draftOf(p storage.Puzzle) draft {
	d := p.Drive
	return draft{p.Title, fmt.Sprint(d.Clones), fmt.Sprint(d.Spares), fmt.Sprint(d.Rounds), strings.Join(d.Rows(), "\n")}
}

func typedDraft(r chat.Request) draft {
	text := func(name string) string {
		typed, _ := r.Text(name)
		return strings.TrimSpace(typed)
	}
	grid, _ := r.Text("map")
	return draft{text("title"), text("clones"), text("spare_elevators"), text("rounds"), grid}
}

func (d draft) file() ([]byte, error) { return toml.Marshal(map[string][]draft{"puzzle": {d}}) }

// form asks for a new proposal, or for a revision of the one with a number.
func (d draft) form(l *words.Language, proposal storage.ProposalNumber) discord.Reply {
	const mostDigits = 6
	title := l.Say("draft.propose")
	if proposal != 0 {
		title = l.Say("draft.revise", "Number", proposal)
	}
	return discord.Reply{Form: &discord.Form{ID: verbDraft.ID(view.Number(proposal)), Title: title, Inputs: []discord.Input{
		{ID: "title", Label: l.Say("draft.title"), Value: d.Title, Required: true, MaxLength: puzzles.MaxNameLength},
		{ID: "map", Label: l.Say("draft.map"), Placeholder: "..X.......\n.......^..\n..^..S..^.", Value: d.Map, Long: true, Required: true, MaxLength: discord.MaxInput},
		{ID: "clones", Label: l.Say("draft.clones"), Placeholder: l.Say("draft.clones_example"), Value: d.Clones, Required: true, MaxLength: mostDigits},
		{ID: "spare_elevators", Label: l.Say("draft.spares"), Placeholder: l.Say("draft.spares_example"), Value: d.Spares, MaxLength: mostDigits},
		{ID: "rounds", Label: l.Say("draft.rounds"), Placeholder: l.Say("draft.rounds_example"), Value: d.Rounds, MaxLength: mostDigits},
	}}}
}

// drafts remembers the latest refused forms, so that their authors can mend them.
type drafts struct {
	mu     sync.Mutex
	latest [64]refusedDraft
	next   int
}

type refusedDraft struct {
	author draftKey
	draft  draft
}

type draftKey struct {
	guild    storage.GuildID
	player   storage.PlayerID
	proposal storage.ProposalNumber
}

func keyOf(r chat.Request) draftKey {
	return draftKey{r.Caller.Guild, r.Caller.Player, proposalOf(r)}
}

func (ds *drafts) put(key draftKey, d draft) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if kept := ds.find(key); kept != nil {
		kept.draft = d
		return
	}
	ds.latest[ds.next], ds.next = refusedDraft{key, d}, (ds.next+1)%len(ds.latest)
}

// get returns the empty draft if there is none.
func (ds *drafts) get(key draftKey) draft {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if kept := ds.find(key); kept != nil {
		return kept.draft
	}
	return draft{}
}

func (ds *drafts) find(key draftKey) *refusedDraft {
	for i := range ds.latest {
		if ds.latest[i].author == key {
			return &ds.latest[i]
		}
	}
	return nil
}
