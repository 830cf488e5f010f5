package render

import (
	"image"
	"slices"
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
// then a held frame that tells how it ended and marks where. It is 420 to 600
// pixels wide for a drive of up to 26 positions. It is safe for concurrent use.
func (say Words) GIF(run engine.Run) []byte {
	r := newReplay(run, say)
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

// A replay is a scene with what its frames share.
type replay struct {
	*scene
	say                  Words
	start                engine.Game
	clones, leaders      map[engine.Direction]sprite
	elevator, built      fixture
	generator, doorway   sprite // These are drawn with something in front.
	shade                sprite // shade goes between a piece and what is in front.
	terrain              engine.Terrain
	blocker              fixture
	spark, key           sprite
	cloneIcon, spareIcon sprite
}

// replayZoom is smaller for a wide drive or a busy run, to bound the file,
// which grows with the zoom, the frames and the clones in each.
func replayZoom(run engine.Run) zoom {
	const (
		smallest, largest = 14, 20 // These are pixels to a cell.
		perFrame          = 9      // An empty frame weighs as much as so many clones.
		allowance         = 30_000 // This much load times pixels makes about 250 KB.
	)
	load := 0
	for _, round := range run.Rounds {
		load += perFrame + len(round.Game.Walking())
	}
	if run.End.Drive().Width > 50 {
		return zoom(smallest) / cellWidth
	}
	return zoom(min(max(allowance/load, smallest), largest)) / cellWidth
}

func newReplay(run engine.Run, say Words) *replay {
	d := run.End.Drive()
	s := newScene(d, replayZoom(run), 0)
	legend := s.legend()
	s.drawStrip(legend,
		caption{legend.icons.leader(engine.Right), say("picture.leader")},
		caption{legend.icons.clone(engine.Right), say("picture.clone")},
		caption{legend.icons.blocker().sprite, say("picture.blocker")},
		caption{legend.icons.built().sprite, say("picture.built")},
		caption{legend.icons.exit().sprite, say("picture.exit")})
	s.drawPieceLegend(say)
	return onScene(s, say)
}

// onScene makes the sprites of a game.
func onScene(s *scene, say Words) *replay {
	d, z := s.drive, s.zoom
	return &replay{
		scene: s, say: say, start: engine.Start(d),
		clones:   map[engine.Direction]sprite{engine.Left: z.clone(engine.Left), engine.Right: z.clone(engine.Right)},
		leaders:  map[engine.Direction]sprite{engine.Left: z.leader(engine.Left), engine.Right: z.leader(engine.Right)},
		elevator: z.elevator(), built: z.built(), generator: z.generator().blank(), doorway: z.doorway(),
		shade: sprite{z.coat(paint.Night, paint.Box(-12, -42, 12, -1, 5))}, terrain: engine.NewTerrain(d),
		blocker: z.blocker(), spark: s.page.spark(), key: z.carriedKey(),
		cloneIcon: s.page.clone(engine.Right), spareIcon: s.page.built().sprite,
	}
}

func (r *replay) drawCounters(g engine.Game) {
	line := r.heading()
	x := func(units int) int { return (r.size.X-r.page.px(pageWidth))/2 + r.page.px(units) }
	round := r.say("picture.round", "Round", g.Played()+1)
	limit := r.say("picture.round_limit", "Rounds", r.drive.Rounds)
	r.Write(round, line.size, image.Pt(x(40), line.y), paint.White)
	r.Write(" "+limit, line.size, image.Pt(x(40)+r.Measure(round, line.size), line.y), paint.Grey)
	clones := caption{r.cloneIcon, r.say("picture.clones_left", "Count", g.ClonesLeft())}
	if r.drive.Spares == 0 {
		r.drawCaption(line, x(720), clones)
		return
	}
	r.drawCaption(line, x(470), clones)
	r.drawCaption(line, x(720), caption{r.spareIcon, r.say("picture.spares_left", "Count", g.SparesLeft())})
}

func (r *replay) drawGame(g engine.Game) { r.drawStanding(g, g.Walking()) }

// drawStanding draws what has been made in a game, and some of its clones.
func (r *replay) drawStanding(g engine.Game, walking []engine.Clone) {
	var occupied [engine.MaxFloors][engine.MaxWidth]bool
	for _, c := range walking {
		occupied[c.Floor][c.Pos] = true
	}
	for floor := range r.drive.Floors {
		for pos := range r.drive.Width {
			c := engine.Cell{Floor: floor, Pos: pos}
			blocked := g.HasBlocker(c)
			r.backdrop(g, c, blocked || occupied[floor][pos]).draw(r.Canvas, r.foot(c))
			if blocked && occupied[floor][pos] {
				r.blocker.blank().draw(r.Canvas, r.foot(c))
			} else if blocked {
				r.blocker.draw(r.Canvas, r.foot(c))
			}
		}
	}
	for i, c := range slices.Backward(walking) {
		look := r.clones
		if i == 0 {
			look = r.leaders
		}
		look[c.Heading].draw(r.Canvas, r.foot(c.Cell))
		if c.Load.HasKey() {
			r.key.draw(r.Canvas, r.foot(c.Cell))
		}
	}
}

// backdrop is what must be drawn over the scene on c, behind whatever stands there.
func (r *replay) backdrop(g engine.Game, c engine.Cell, occupied bool) sprite {
	built := g.HasElevator(c) && !r.start.HasElevator(c)
	switch {
	case built && occupied:
		return r.built.blank()
	case built:
		return r.built.sprite
	case !occupied:
		return nil
	case g.HasElevator(c):
		return r.elevator.blank()
	case c == r.drive.Generator:
		return r.generator
	case c == r.drive.Exit:
		return r.doorway
	case r.terrain.PieceOn(c) != 0:
		return r.shade
	}
	return nil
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
			r.spark.draw(r.Canvas, r.above(laserBeside(c.Cell), waist))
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
