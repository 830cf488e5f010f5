package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A Duel is a duel as one viewer may see it.
type Duel struct {
	Order   storage.Order
	Level   int
	Due     time.Time
	HasCard bool // HasCard says that the league knows which message is its card.
	// Drive is zero until the viewer has begun, or the duel is over.
	Drive  engine.Drive
	Sides  [2]Side     // The challenger comes first.
	Result *DuelResult // Result is nil until the duel is over.
}

// A Side is one player's part in a duel.
type Side struct {
	Player     storage.PlayerID
	Playing    bool // Playing says that their clock runs.
	Done       bool
	MayDecline bool
	// Try is nil until they are done and, to any other viewer, until the duel is over.
	Try *DuelTry
}

// A DuelTry is how a side's part ended.
type DuelTry struct {
	Ending storage.Ending
	Time   int
	Moves  string
	Took   time.Duration
}

// A DuelResult is how a duel ended.
type DuelResult struct {
	Ending storage.Ending
	Par    int
	Fought bool // Fought says that both players began, without which nobody wins or loses.
	Lost   [2]bool
}

// Source names the duel's drive.
func (d Duel) Source() Source { return InDuel(d.Order) }

// SideOf returns the index of a player's side, or -1.
func (d Duel) SideOf(id storage.PlayerID) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.Player == id })
}

// Public is the viewer of what everyone sees.
const Public storage.PlayerID = 0

// ShowDuel returns what a viewer may see of a duel.
func ShowDuel(d storage.Duel, viewer storage.PlayerID) Duel {
	shown := Duel{Order: d.Order, Level: d.Puzzle.Level, Due: d.Due, HasCard: d.Card != 0}
	over := d.Ending != ""
	if over {
		shown.Result = &DuelResult{Ending: d.Ending, Par: d.Puzzle.Par, Fought: d.Fought(), Lost: [2]bool{d.Lost(0), d.Lost(1)}}
	}
	for i, s := range d.Sides {
		side := Side{Player: s.Player, Playing: !over && s.Playing(), Done: s.Ending != "", MayDecline: d.MayDecline(i)}
		if over || s.Player == viewer && s.Begun() {
			shown.Drive = d.Puzzle.Drive
			if side.Done {
				side.Try = &DuelTry{s.Ending, s.Time, s.Moves, s.Took}
			}
		}
		shown.Sides[i] = side
	}
	return shown
}

// Challenge opens a duel, whose card is to be in a channel. Without a level it is between the two players' strengths.
func (sv *Service) Challenge(ctx context.Context, c league.Caller, rival storage.PlayerID, level puzzles.Level, channel storage.ChannelID) (Duel, error) {
	d, err := sv.contests.Challenge(ctx, c, rival, level, channel)
	return ShowDuel(d, c.Player), err
}

// BeginDuel starts the caller's clock, unless it has started or the duel is over.
func (sv *Service) BeginDuel(c league.Caller, order storage.Order) (Duel, error) {
	d, err := sv.contests.Begin(c, order)
	return ShowDuel(d, c.Player), err
}

// DeclineDuel ends a duel at no cost.
func (sv *Service) DeclineDuel(c league.Caller, order storage.Order) (Duel, error) {
	d, err := sv.contests.Decline(c, order)
	return ShowDuel(d, c.Player), err
}

// Duels are a player's duels, and whether they take new ones.
type Duels struct {
	Open   []Duel // In Open, the duels that the player has yet to play come first.
	Played []Duel // Played has the oldest first.
	Off    bool
}

// Duels lists the caller's. With off it first turns challenges off, or on again.
func (sv *Service) Duels(c league.Caller, off *bool) (Duels, error) {
	all, err := sv.contests.Challenges(c, off)
	slices.SortStableFunc(all.Open, func(a, b storage.Duel) int {
		return cmp.Compare(a.Sides[a.SideOf(c.Player)].Ending, b.Sides[b.SideOf(c.Player)].Ending)
	})
	list := Duels{Off: all.Off}
	for _, d := range all.Open {
		list.Open = append(list.Open, ShowDuel(d, c.Player))
	}
	for _, d := range all.Played {
		list.Played = append(list.Played, ShowDuel(d, c.Player))
	}
	return list, err
}
