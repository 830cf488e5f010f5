package chat

import (
	"fmt"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"clonedrive/bot/internal/discord"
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

func typedDraft(r request) draft {
	text := func(name string) string {
		typed, _ := r.Text(name)
		return strings.TrimSpace(typed)
	}
	grid, _ := r.Text("map")
	return draft{text("title"), text("clones"), text("spare_elevators"), text("rounds"), grid}
}

func (d draft) file() ([]byte, error) { return toml.Marshal(map[string][]draft{"puzzle": {d}}) }

// form asks for a new proposal, or for a revision of the one with a number.
func (d draft) form(proposal storage.ProposalNumber) discord.Reply {
	const mostDigits = 6
	title := "Propose a puzzle"
	if proposal != 0 {
		title = fmt.Sprint("Revise proposal ", proposal)
	}
	return discord.Reply{Form: &discord.Form{ID: verbDraft.id(number(proposal)), Title: title, Inputs: []discord.Input{
		{ID: "title", Label: "Title", Value: d.Title, Required: true, MaxLength: puzzles.MaxNameLength},
		{ID: "map", Label: "Map: S start, X exit, ^ elevator, . floor", Placeholder: "..X.......\n.......^..\n..^..S..^.", Value: d.Map, Long: true, Required: true, MaxLength: discord.MaxInput},
		{ID: "clones", Label: "Clones", Placeholder: "Like 10", Value: d.Clones, Required: true, MaxLength: mostDigits},
		{ID: "spare_elevators", Label: "Spare elevators", Placeholder: "None if empty", Value: d.Spares, MaxLength: mostDigits},
		{ID: "rounds", Label: "Round limit", Placeholder: "Chosen for you if empty", Value: d.Rounds, MaxLength: mostDigits},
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

func (r request) draftKey() draftKey {
	return draftKey{r.caller.Guild, r.caller.Player, r.proposal()}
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
