package personal

import (
	"encoding/json"
	"io"

	"clonedrive/storage"
)

// The lines of an export. Their fields are a promise to other programs.
type (
	personalLine struct {
		Type   string              `json:"type"`
		Player storage.PlayerID    `json:"player,string"`
		Number storage.DriveNumber `json:"number"`
		First  int                 `json:"first"`
		Best   int                 `json:"best"`
		Hints  int                 `json:"hints"`
		Points int                 `json:"points"`
		Gain   int                 `json:"gain"`
	}
	tallyLine struct {
		Type       string              `json:"type"`
		Number     storage.DriveNumber `json:"number"`
		Players    int                 `json:"players"`
		AtParFirst int                 `json:"at_par_first"`
	}
)

// Export writes every player's own wins, and every tally, as JSON, one object a line.
// It holds a transaction for as long as w takes, so the database must not be in use.
func (rs *Records) Export(w io.Writer) error {
	out := json.NewEncoder(w)
	return rs.actions.Peek(storage.PersonalScope, func(g game) error {
		for stored := range g.Results().All() {
			r := g.asOfNow(stored)
			if !r.Won() {
				continue
			}
			if err := out.Encode(personalLine{"personal", r.Player, r.Number, r.First, r.Best, r.Hints, playOf(r).Points(), r.Sabotage.Gain}); err != nil {
				return err
			}
		}
		for tally := range g.Tallies().All() {
			if err := out.Encode(tallyLine{"tally", tally.Number, tally.Players, tally.AtParFirst}); err != nil {
				return err
			}
		}
		return nil
	})
}
