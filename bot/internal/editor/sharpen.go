package editor

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// A search has so long, with any wait for the pool, and says so often how far it is.
const searchTime, progressPace = 9 * time.Second, 200 * time.Millisecond

// A kind is a piece that a search can add, by the page's name for it.
type kind struct {
	name   string
	pieces generate.Pieces
}

var kinds = []kind{{"wall", generate.Walls}, {"chute", generate.Chutes}, {"portal", generate.Portal}, {"key", generate.Key}, {"coin", generate.Coins}}

// sharpen sends a line of JSON now and then, with the offers so far, so that an author who stops it keeps them.
// An offer is only a map and a budget. The page asks for its review, as for any drive.
func sharpen(c *call) (answer, error) {
	if !drawable(c.Puzzle["map"]) {
		return answer{}, errMalformed
	}
	budget, err := puzzles.Read("", draft{Puzzles: []keys{c.Puzzle.drive().with(keys{"map": "SX"})}}.text())
	if err != nil {
		return answer{Note: c.Say("editor.unplayable")}, nil
	}
	wish := c.wish(budget.Puzzles[0].Drive)
	ctx, cancel := context.WithTimeout(c.ctx, searchTime)
	defer cancel()
	var offers []generate.Offer
	err = c.desk.search(ctx, drawnDrive(wish.Map), func(pause func() error) (err error) {
		report := c.reporter(ctx)
		offers, err = generate.Sharpen(wish, rand.New(rand.NewPCG(c.Seed, 0)), func(found []generate.Offer) error {
			report(found)
			return pause()
		})
		return err
	})
	switch {
	case errors.Is(err, generate.ErrSharpSize):
		return answer{Note: c.Say("editor.sharpen_size", "LeastFloors", generate.MinSharpFloors, "MostFloors", generate.MaxSharpFloors,
			"LeastWidth", generate.MinSharpWidth, "MostWidth", generate.MaxSharpWidth)}, nil
	case errors.Is(err, generate.ErrSharpMap):
		return answer{Note: c.Say("editor.sharpen_map")}, nil
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		return answer{}, err
	}
	return answer{Offers: c.offerViews(offers)}, nil
}

// wish reads what the author asks of a search.
func (c *call) wish(budget engine.Drive) generate.Draft {
	wish := generate.Draft{Map: strings.Split(c.Puzzle["map"], "\n"), Clones: budget.Clones, Spares: budget.Spares, Rounds: budget.Rounds}
	for floor, row := range wish.Map {
		for pos := range row {
			if cell := (engine.Cell{Floor: floor, Pos: pos}); slices.Contains(c.Pins, cell.String()) {
				wish.Pinned = append(wish.Pinned, cell)
			}
		}
	}
	for _, k := range kinds {
		if slices.Contains(c.Kinds, k.name) {
			wish.Pieces |= k.pieces
		}
	}
	return wish
}

// drawnDrive holds a map's pieces, whatever rules it breaks. It serves to tell what the map is like.
func drawnDrive(rows []string) engine.Drive {
	d := engine.Drive{Floors: len(rows), Width: len(rows[0])}
	for i, row := range rows {
		for pos, glyph := range []byte(row) {
			if glyph != '.' {
				d.Place(glyph, engine.Cell{Floor: len(rows) - 1 - i, Pos: pos})
			}
		}
	}
	return d
}

// reporter returns a function that tells the page how far a search is, unless it has just been told.
func (c *call) reporter(search context.Context) func(found []generate.Offer) {
	c.out.Header().Set("X-Accel-Buffering", "no") // Some proxies would hold the lines back.
	end, _ := search.Deadline()
	var told time.Time
	return func(found []generate.Offer) {
		if time.Since(told) < progressPace {
			return
		}
		told = time.Now()
		// A search ends when its time does, or soon after its last offer.
		left := end.Sub(told).Seconds() / searchTime.Seconds() * (1 - float64(len(found))/(generate.Offers+1))
		// These fail only if the browser has gone, which ends the search.
		_ = json.NewEncoder(c.out).Encode(answer{Progress: 1 - left, Offers: c.offerViews(found)})
		_ = http.NewResponseController(c.out).Flush()
		c.begun = true
	}
}

func (c *call) offerViews(offers []generate.Offer) []offerView {
	views := []offerView{}
	for _, o := range offers {
		v := offerView{Puzzle: c.Puzzle.drive().with(keys{"map": strings.Join(o.Drive.Rows(), "\n")}), Changed: []string{}}
		if o.Changed == nil {
			v.Puzzle = v.Puzzle.with(budgetOf(o.Drive))
		}
		for _, cell := range o.Changed {
			v.Changed = append(v.Changed, cell.String())
		}
		views = append(views, v)
	}
	return views
}
