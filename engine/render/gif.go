package render

import (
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
func GIF(run engine.Run) []byte {
	r := newReplay(run)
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
	start              engine.Game
	clones, leaders    map[engine.Direction]sprite
	elevator, built    fixture
	generator, doorway sprite // These are drawn with something in front.
	blocker            fixture
	spark              sprite
	loads              map[engine.Clone]sprite // loads is keyed by heading and load alone, and filled as they come up.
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

func newReplay(run engine.Run) *replay {
	return onScene(newScene(run.End.Drive(), replayZoom(run), filmMap))
}

// onScene makes the sprites of a game.
func onScene(s *scene) *replay {
	z := s.zoom
	return &replay{
		scene: s, start: engine.Start(s.drive),
		clones:   map[engine.Direction]sprite{engine.Left: z.clone(engine.Left), engine.Right: z.clone(engine.Right)},
		leaders:  map[engine.Direction]sprite{engine.Left: z.leader(engine.Left), engine.Right: z.leader(engine.Right)},
		elevator: z.elevator(), built: z.built(), generator: z.generator().blank(), doorway: z.doorway(),
		blocker: z.blocker(), spark: s.page.spark(), loads: map[engine.Clone]sprite{},
	}
}

func (r *replay) drawGame(g engine.Game) { r.drawStanding(g, g.Walking()) }

// drawStanding draws what has been made in a game, and some of its clones.
func (r *replay) drawStanding(g engine.Game, walking []engine.Clone) {
	var crowd, drawn [engine.MaxFloors][engine.MaxWidth]uint8
	for _, c := range walking {
		crowd[c.Floor][c.Pos]++
	}
	for floor := range r.drive.Floors {
		for pos := range r.drive.Width {
			c := engine.Cell{Floor: floor, Pos: pos}
			blocked, occupied := g.HasBlocker(c), crowd[floor][pos] > 0
			r.backdrop(g, c, blocked || occupied).draw(r.Canvas, r.foot(c))
			if blocked && occupied {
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
		// Clones that share a cell stand side by side across half of it.
		at := r.foot(c.Cell)
		if gaps := int(crowd[c.Floor][c.Pos]) - 1; gaps > 0 {
			at.X += r.cell.X * (2*int(drawn[c.Floor][c.Pos]) - gaps) / (4 * gaps)
		}
		drawn[c.Floor][c.Pos]++
		look[c.Heading].draw(r.Canvas, at)
		r.carried(c).draw(r.Canvas, at)
	}
}

func (r *replay) carried(c engine.Clone) sprite {
	key := engine.Clone{Heading: c.Heading, Load: c.Load}
	if _, made := r.loads[key]; !made {
		r.loads[key] = r.zoom.load(c.Load, c.Heading)
	}
	return r.loads[key]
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
