package generate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/puzzles"
	"clonedrive/puzzles/ideas"
)

// The sizes of map that [Sharpen] takes.
const (
	MinSharpFloors = 2
	MaxSharpFloors = plotFloors
	MinSharpWidth  = 6
	MaxSharpWidth  = plotWidth
)

// Offers is how many drives [Sharpen] looks for.
const Offers = 3

// The bounds on its search.
const (
	leastClimbs, mostClimbs = 12, 90
	editsAClimb             = 700
	// firstReach is how many of the author's things a climb may move or take away. It grows by one every few climbs, while offers are lacking.
	firstReach, climbsAReach = 2, 6
)

// The reasons why [Sharpen] does not search.
var (
	ErrSharpSize = fmt.Errorf("sharpening takes a map of %d to %d floors, %d to %d cells wide and at most half full", MinSharpFloors, MaxSharpFloors, MinSharpWidth, MaxSharpWidth)
	ErrSharpMap  = errors.New("sharpening can add what a map lacks, but this one breaks a rule, or its pins leave no room")
)

// An Offer is a sharper drive.
type Offer struct {
	puzzles.Puzzle // The puzzle is solved and checked, and has no title.
	Ideas          []ideas.Idea
	// ClosestMiss is how much slower than par the best near miss is.
	ClosestMiss int
	// Changed lists the cells that differ from the draft's. For an empty draft it is nil, and the offer has a size and a budget of its own.
	Changed []engine.Cell

	outline string
	edge    int
}

// Sharpen looks for up to [Offers] drives near a draft that keep its pinned cells, its size and its budget, and
// returns the best first. Each has no warning but of a decoy, and needs more ideas than the draft or has a closer
// near miss, without being worse in ideas.
//
// It calls pause between its steps, with the offers found so far. An error from pause ends the search, and is returned with them.
func Sharpen(d Draft, random *rand.Rand, pause func(found []Offer) error) ([]Offer, error) {
	start, err := d.plot()
	if err != nil {
		return nil, err
	}
	if len(d.Pinned) == 0 && len(start.things()) == start.count('S', 'X') {
		return invent(d.Pieces, random, pause)
	}
	s := sharpener{draft: d, theme: d.theme(&start), drawn: start, random: random, pause: pause}
	if first, ok := s.complete(); !ok {
		return nil, ErrSharpMap
	} else if first == start {
		s.toBeat = s.measure(start)
	}
	for climb := 0; climb < mostClimbs && s.err == nil && (climb < leastClimbs || len(s.offers) < Offers); climb++ {
		s.climb(firstReach + climb/climbsAReach)
	}
	return s.best(), s.err
}

// invent has the miner make drives from nothing. The first may need only one idea, so that there is soon something to show.
func invent(pieces Pieces, random *rand.Rand, pause func(found []Offer) error) (offers []Offer, err error) {
	const mostTries = 200
	spec := Spec{Level: 2, OrHarder: true, Pieces: pieces}
	for tries := 0; tries < mostTries && len(offers) < Offers; tries++ {
		if pieces&^Walls != 0 && len(offers) > 0 {
			spec.Level = crossingLevel
		}
		c, found, err := Small(spec, random, func() error { return pause(offers) })
		if err != nil {
			return offers, err
		}
		if found {
			c.Title, c.Warnings = "", c.Check()
			study := ideas.NewStudy(c.Drive)
			near, _ := study.Others()
			offers = append(offers, Offer{Puzzle: c.Puzzle, Ideas: c.Ideas, ClosestMiss: study.ClosestMiss(near)})
		}
	}
	return offers, nil
}

// A sharpener is one search. It makes the miner's edits, but judges them against the draft, and not against a theme's promises.
type sharpener struct {
	*theme
	draft  Draft
	drawn  plot
	toBeat keenness
	drafts ideas.Drafter
	offers []Offer // The offers are kept in order, the best first.

	random *rand.Rand
	pause  func(found []Offer) error
	err    error
}

// A keenness is how good a drive is. Its zero value is that of one that cannot be won.
type keenness struct {
	won         bool
	faults      int // The faults weigh what the checker would warn of, and a par of very few or many actions.
	ideas       []ideas.Idea
	promise     int // The promise is the time that par's ideas save, which leads the search towards needing them.
	closestMiss int
	nearMisses  int
	outline     string
	route       []engine.Cell
}

// edge sums a keenness up. More is better.
func (k keenness) edge() int {
	if !k.won {
		return -hopeless
	}
	return 12*min(len(k.ideas), 3) + min(k.promise, 9) + 2*min(k.nearMisses, 3) - max(k.closestMiss, 2) - 8*k.faults
}

func (k keenness) beats(draft keenness) bool {
	switch more := len(k.ideas) - len(draft.ideas); {
	case !k.won || k.faults > 0 || k.nearMisses == 0 || more < 0:
		return false
	case more > 0 || !draft.won:
		return true
	}
	return k.closestMiss < draft.closestMiss
}

func keennessOf(study *ideas.Study) keenness {
	d, par := study.Drive, study.Par
	if par.Time == 0 {
		return keenness{}
	}
	near, ties := study.Others()
	k := keenness{won: true, ideas: study.Needed(), closestMiss: study.ClosestMiss(near), nearMisses: len(near), outline: study.Outline(par), route: study.Met(par)}
	for _, idea := range ideas.All() {
		k.promise += study.Gain(idea)
	}
	run := par.Run(d)
	k.faults = min(len(ties), 1) + span{2, max(5, d.Floors)}.miss(len(run.Moves()))
	if obvious := solver.Obvious(d); run.Time() != par.Time || !puzzles.Tappable(run.Moves()) || obvious.Won() && obvious.Time() <= par.Time {
		k.faults++
	}
	if engine.Replay(d, nil).Won() {
		k.faults += 2
	}
	for _, unused := range study.Unused() {
		if unused.Tempts == 0 {
			k.faults += 2
		} else {
			k.promise -= 6 // A decoy will do, but the author more likely wants the piece used.
		}
	}
	return k
}

func (s *sharpener) best() []Offer { return s.offers[:min(len(s.offers), Offers)] }

func (s *sharpener) driveOf(p plot) engine.Drive {
	const ample = 120
	d := s.drive(&p, p.things())
	d.Rounds = cmp.Or(s.draft.Rounds, ample)
	return d
}

func (s *sharpener) measure(p plot) keenness { return keennessOf(ideas.NewStudy(s.driveOf(p))) }

// distance counts the author's things that a plot has moved or taken away, and the things that it has more of.
func (s *sharpener) distance(p *plot) (moved, added int) {
	drawn := s.drawn.things()
	for _, c := range drawn {
		if *p.at(c) != *s.drawn.at(c) {
			moved++
		}
	}
	return moved, max(len(p.things())-max(len(drawn), 2*s.floors), 0)
}

// climb edits the draft within some reach of it, and offers the best that it comes by.
func (s *sharpener) climb(reach int) {
	const priceOfAChange, shake = 3, 5
	p, _ := s.complete()
	var best plot
	edge, bestEdge, route := -2*hopeless, -hopeless, []engine.Cell(nil)
	for i := 0; i < editsAClimb && s.err == nil; i++ {
		edited := s.edit(p, route, s.random)
		moved, added := s.distance(&edited)
		if moved+added > reach || !s.draft.keepsPins(&s.drawn, &edited) {
			continue
		}
		s.err = s.pause(s.best())
		k := keennessOf(s.drafts.Study(s.driveOf(edited)))
		editedEdge := k.edge() - priceOfAChange*(moved+added+edited.twins())
		if editedEdge > bestEdge && k.beats(s.toBeat) && !s.isOffered(k, editedEdge) {
			best, bestEdge = edited, editedEdge
		}
		if editedEdge >= edge-s.random.IntN(shake) {
			p, edge, route = edited, editedEdge, k.route
		}
	}
	if bestEdge > -hopeless && s.err == nil {
		s.offer(best, bestEdge)
	}
}

// isOffered reports whether an offer has the same par, as a player would tell it, and is no worse.
func (s *sharpener) isOffered(k keenness, edge int) bool {
	return slices.ContainsFunc(s.offers, func(o Offer) bool { return o.outline == k.outline && o.edge >= edge })
}

// offer has the solver and a full study confirm a plot, since a draft's study may miss a route.
func (s *sharpener) offer(p plot, edge int) {
	d := s.driveOf(p)
	d.Rounds = s.draft.Rounds
	if s.driveOf(p).Validate() != nil {
		return
	}
	solved := puzzles.Puzzle{Drive: d}.Solved()
	if solved.Par == 0 || !solved.Proven || !puzzles.Tappable(solved.Solution) {
		return
	}
	study := ideas.NewStudy(solved.Drive)
	k := keennessOf(study)
	if study.Par.Time != solved.Par || !study.Complete() || !k.beats(s.toBeat) || s.isOffered(k, edge) {
		return
	}
	solved.Warnings = solved.Check()
	made := Offer{Puzzle: solved, Ideas: k.ideas, ClosestMiss: k.closestMiss, outline: k.outline, edge: edge}
	for floor := range s.floors {
		for pos := range s.width {
			if p[floor][pos] != s.drawn[floor][pos] {
				made.Changed = append(made.Changed, engine.Cell{Floor: floor, Pos: pos})
			}
		}
	}
	s.offers = append(slices.DeleteFunc(s.offers, func(o Offer) bool { return o.outline == k.outline }), made)
	slices.SortStableFunc(s.offers, func(a, b Offer) int { return b.edge - a.edge })
}

// complete adds, by lot, what the draft lacks to be a drive with the chosen pieces. It reports false if it cannot.
func (s *sharpener) complete() (plot, bool) {
	const mostTries = 1000
	p := s.drawn
	for _, character := range s.draft.lacks(&p) {
		for tries := 0; ; tries++ {
			if tries == mostTries {
				return s.drawn, false
			}
			if c := s.anywhere(s.random); !slices.Contains(s.draft.Pinned, c) && s.put(&p, character, c) {
				break
			}
		}
	}
	return p, p.count('S') == 1 && p.count('X') == 1 && s.driveOf(p).Validate() == nil
}
