package league

import (
	"cmp"
	"encoding/json"
	"io"

	"clonedrive/storage"
)

// The lines of an export. Their fields are a promise to other programs.
type (
	resultLine struct {
		Type   string            `json:"type"`
		Guild  storage.GuildID   `json:"guild,string"`
		Day    storage.DayNumber `json:"day"`
		Date   string            `json:"date"`
		Player storage.PlayerID  `json:"player,string"`
		First  int               `json:"first"`
		Best   int               `json:"best"`
		Hints  int               `json:"hints"`
		Points int               `json:"points"`
		Crown  bool              `json:"crown"`
		Moves  string            `json:"moves"`
	}
	playerLine struct {
		Type       string           `json:"type"`
		Guild      storage.GuildID  `json:"guild,string"`
		Player     storage.PlayerID `json:"player,string"`
		Name       string           `json:"name"`
		Streak     int              `json:"streak"`
		BestStreak int              `json:"best_streak"`
		Freezes    int              `json:"freezes"`
		Wins       int              `json:"wins"`
		Points     int              `json:"points"`
		Crowns     int              `json:"crowns"`
		Unranked   bool             `json:"unranked"`
		Rating     *int             `json:"rating"`
	}
	sabotageLine struct {
		Type   string            `json:"type"`
		Guild  storage.GuildID   `json:"guild,string"`
		Day    storage.DayNumber `json:"day"`
		Player storage.PlayerID  `json:"player,string"`
		Gain   int               `json:"gain"`
		Cells  string            `json:"cells"`
	}
	dayLine struct {
		Type   string            `json:"type"`
		Guild  storage.GuildID   `json:"guild,string"`
		Day    storage.DayNumber `json:"day"`
		Date   string            `json:"date"`
		Title  string            `json:"title"`
		Par    int               `json:"par"`
		Closed bool              `json:"closed"`
		Rest   bool              `json:"rest"`
		Void   bool              `json:"void"`
	}
)

// Export writes every server's days, players, wins and sabotages as JSON, one object a line.
func Export(db *storage.DB, w io.Writer) error {
	guilds, err := db.Guilds()
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		// The lines are written once the transaction has ended, since w may be a slow pipe.
		var lines []any
		if err := db.View(guild, func(tx *storage.Tx) error { lines = exportLines(guild, tx); return nil }); err != nil {
			return err
		}
		out := json.NewEncoder(w)
		out.SetEscapeHTML(false)
		for _, line := range lines {
			if err := out.Encode(line); err != nil {
				return err
			}
		}
	}
	return nil
}

func exportLines(guild storage.GuildID, tx *storage.Tx) (lines []any) {
	g := &game{Tx: tx}
	for d := range tx.Days().All() {
		lines = append(lines, dayLine{"day", guild, d.Number, d.Date.String(), d.Puzzle.Title, d.Puzzle.Par, d.Closed, d.Rest, g.footnote(d.Number).Void})
	}
	c := g.counter()
	sure, _ := staleAfter(tx)
	recounted := map[storage.ResultID]storage.Result{}
	for p := range tx.Players().All() {
		if p.ID > sure {
			var won []storage.Result
			p, won = c.figures(p)
			for _, r := range won {
				recounted[r.ResultID] = r
			}
		}
		var rated *int
		if c := g.climber(p.ID); c.Drives > 0 {
			rated = new(c.Rounded())
		}
		lines = append(lines, playerLine{"player", guild, p.ID, p.Name, p.Streak, p.BestStreak, p.Freezes, p.Wins, p.Points, p.Crowns, g.unranked(p.ID), rated})
	}
	for r := range tx.Results().All() {
		if r = cmp.Or(recounted[r.ResultID], r); r.Won() {
			lines = append(lines, resultLine{"result", guild, r.Day, r.Date.String(), r.Player, r.First, r.Best, r.Hints, r.Points, r.Crown, r.Moves})
		}
	}
	for s := range sabotages(tx).All() {
		lines = append(lines, sabotageLine{"sabotage", guild, s.Day, s.Player, s.Gain, s.Cells})
	}
	return lines
}
