package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// How long frames are held. A long run plays faster, to fit in about playTime.
const (
	slowestRound = 240 * time.Millisecond
	fastestRound = 60 * time.Millisecond
	playTime     = 15 * time.Second
	firstHold    = 900 * time.Millisecond
	lastHold     = 4 * time.Second
)

// GIF animates a run, in a loop: a frame for each round as the player saw it,
// then a held frame that tells how it ended and marks where. It is 600 pixels
// wide for a drive of up to 26 positions. It is safe for concurrent use.
func GIF(run engine.Run) []byte {
	r := newReplay(run.End.Drive())
	film := paint.NewFilm(r.Canvas)
	blank := r.Save()
	pace := min(max(playTime/time.Duration(len(run.Rounds)), fastestRound), slowestRound)
	var last engine.Round
	for i, round := range run.Rounds {
		hold := pace
		if i == 0 {
			hold = firstHold
		} else if round.Acted() || last.Acted() {
			hold = 2 * pace
		}
		r.drawCounters(round.Game)
		r.drawGame(round.Game)
		r.drawSparks(last, round.Game)
		film.Shoot(hold)
		blank()
		last = round
	}
	r.drawEnding(run)
	film.Shoot(lastHold)
	return film.GIF()
}

// A replay is a scene with the sprites that its frames share.
type replay struct {
	*scene
	clones, leaders       map[engine.Direction]sprite
	built, blocker, spark sprite
	cloneIcon, spareIcon  sprite
}

// replayZoom is smaller for wide drives, to bound the file.
func replayZoom(d engine.Drive) zoom {
	if d.Width > 50 {
		return 14.0 / cellWidth
	}
	return 20.0 / cellWidth
}

func newReplay(d engine.Drive) *replay {
	s := newScene(d, replayZoom(d))
	legend, z := s.legend(), s.zoom
	s.drawStrip(legend,
		caption{legend.icons.leader(engine.Right), "leader"},
		caption{legend.icons.clone(engine.Right), "clone"},
		caption{legend.icons.blocker(), "blocker"},
		caption{legend.icons.built(), "built"},
		caption{legend.icons.exit(), "exit"})
	return &replay{
		scene:   s,
		clones:  map[engine.Direction]sprite{engine.Left: z.clone(engine.Left), engine.Right: z.clone(engine.Right)},
		leaders: map[engine.Direction]sprite{engine.Left: z.leader(engine.Left), engine.Right: z.leader(engine.Right)},
		built:   z.built(), blocker: z.blocker(), spark: z.spark(),
		cloneIcon: s.page.clone(engine.Right), spareIcon: s.page.built(),
	}
}

// drawCounters keeps each counter in one place, so that only its digits change.
func (r *replay) drawCounters(g engine.Game) {
	line := r.heading()
	x := func(units int) int { return (r.size.X-r.page.px(pageWidth))/2 + r.page.px(units) }
	digits := len(strconv.Itoa(r.drive.Rounds))
	round := fmt.Sprint("Round ", g.Played()+1)
	r.Write(round, line.size, image.Pt(x(36), line.y), paint.White)
	r.Write(fmt.Sprint("of ", r.drive.Rounds), line.size, image.Pt(x(168+20*digits), line.y), paint.Grey)
	r.drawCaption(line, x(470), caption{r.cloneIcon, fmt.Sprint(g.ClonesLeft(), " left")})
	r.drawCaption(line, x(720), caption{r.spareIcon, fmt.Sprint(g.SparesLeft(), " spare")})
}

func (r *replay) drawGame(g engine.Game) {
	start := engine.Start(r.drive)
	for floor := range r.drive.Floors {
		for pos := range r.drive.Width {
			c := engine.Cell{Floor: floor, Pos: pos}
			if g.HasElevator(c) && !start.HasElevator(c) {
				r.built.draw(r.Canvas, r.foot(c))
			}
			if g.HasBlocker(c) {
				r.blocker.draw(r.Canvas, r.foot(c))
			}
		}
	}
	for i, c := range slices.Backward(g.Walking()) {
		look := r.clones
		if i == 0 {
			look = r.leaders
		}
		look[c.Heading].draw(r.Canvas, r.foot(c.Cell))
	}
}

// drawSparks marks the lasers that took a clone between the last round and g.
func (r *replay) drawSparks(last engine.Round, g engine.Game) {
	before, after := last.Game.Walking(), g.Walking()
	if last.Acted() {
		before = before[1:]
	}
	for _, c := range before {
		if len(after) > 0 && after[0].Number == c.Number {
			after = after[1:]
		} else {
			r.spark.draw(r.Canvas, r.foot(laserBeside(c.Cell)))
		}
	}
}

// laserBeside takes the first or the last cell of a floor.
func laserBeside(c engine.Cell) engine.Cell {
	if c.Pos == 0 {
		return engine.Cell{Floor: c.Floor, Pos: -1}
	}
	return engine.Cell{Floor: c.Floor, Pos: c.Pos + 1}
}
