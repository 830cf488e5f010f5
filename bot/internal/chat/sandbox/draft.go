package sandbox

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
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

// draftOf leaves the round limit empty if it is the one that would be chosen. It is a job for the pool.
func draftOf(p storage.Puzzle) draft {
	d, open := p.Drive, puzzles.Puzzle{Drive: p.Drive}
	open.Drive.Rounds = 0
	rounds := view.When(open.Solved().Drive.Rounds != d.Rounds, fmt.Sprint(d.Rounds))
	return draft{p.Title, fmt.Sprint(d.Clones), fmt.Sprint(d.Spares), rounds, strings.Join(d.Rows(), "\n")}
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

// drafts are the refused forms, by the proposal that they revise.
type drafts struct{ chat.Drafts[draft] }
