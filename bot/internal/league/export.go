package league

import (
	"cmp"
	"encoding/json"
	"io"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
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
		Number *daily.Number     `json:"number"`
	}
)

// Export writes every server's days, players, wins and sabotages as JSON, one object a line. It holds a transaction
// for as long as w takes, so the database must not be in use. It leaves damaged servers out, and then fails.
func (l *League) Export(w io.Writer) error {
	db := l.opts.DB
	guilds, err := db.Guilds()
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	var damage error
	for _, guild := range guilds {
		err := l.peek(guild, func(g *Game) (err error) {
			g.exportLines(guild, func(line any) {
				if err == nil {
					err = out.Encode(line)
				}
			})
			return err
		})
		damage = cmp.Or(damage, err)
		if unlessDamaged(err) != nil {
			return err
		}
	}
	return cmp.Or(err, db.Health(), damage)
}

func (g *Game) exportLines(guild storage.GuildID, write func(line any)) {
	tx := g.tx
	for d := range tx.Days().All() {
		var number *daily.Number
		if NumberOf(d) > 0 {
			number = new(NumberOf(d))
		}
		write(dayLine{"day", guild, d.Number, d.Date.String(), d.Puzzle.Title, d.Puzzle.Par, d.Closed, d.Rest, d.Void, number})
	}
	c := g.counter()
	sure, _ := staleAfter(tx)
	for p := range tx.Players().All() {
		if p.ID > sure {
			p, _ = c.figures(p)
		}
		var rated *int
		if rating, has := g.rating(p.ID); has {
			rated = new(rating.Score % scoring.SettledBonus)
		}
		write(playerLine{"player", guild, p.ID, p.Name, p.Streak, p.BestStreak, p.Freezes, p.Wins, p.Points, p.Crowns, g.IsUnranked(p.ID), rated})
	}
	var recounted []storage.Result // recounted has the rest of one player's wins.
	for r := range tx.Results().All() {
		if !r.Won() {
			continue
		}
		if r.Player > sure {
			if len(recounted) == 0 {
				_, recounted = c.figures(storage.Player{ID: r.Player})
			}
			r, recounted = recounted[0], recounted[1:]
		}
		write(resultLine{"result", guild, r.Day, r.Date.String(), r.Player, r.First, r.Best, r.Hints, r.Points, r.Crown, r.Moves})
	}
	for s := range tx.Sabotages().All() {
		write(sabotageLine{"sabotage", guild, s.Day, s.Player, s.Gain, s.Cells})
	}
}
