package rules

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/engine/solver"
	"clonedrive/storage"
)

const (
	// keptCrowds are the surveys that stay in memory, at a few kilobytes each.
	keptCrowds = 1024
	// mostSlips bounds the reviews in a survey. One review serves every route that begins with the same slip.
	mostSlips = 200
	// listedRoutes are the commonest, which a survey names.
	listedRoutes = 3
)

// A Crowd is how the ranked winners of a closed day played it. It is shared, and must not be changed.
type Crowd struct {
	Winners, Routes int
	OverPar         int       // winners
	Commonest       []Popular // the commonest first
	Steps           []Trodden
	// Slip is the cell at which most left par, and Slipped is how many did, or 0.
	Slip    engine.Cell
	Slipped int
	Partial bool // some routes were not reviewed, so more may have slipped there or elsewhere
}

// A Popular is a route, and how many won with it.
type Popular struct {
	Moves         engine.Moves
	Time, Players int
}

// A Trodden is a step between two cells, and how many winners took it in either direction.
type Trodden struct {
	From, To engine.Cell
	Players  int
}

// A crowdKey changes when a correction or a deletion changes who won. A closed day's runs never change.
type crowdKey struct {
	guild   storage.GuildID
	day     storage.DayNumber
	opened  int64
	winners uint64 // a hash of their ids
}

// Crowd surveys a closed day, once for all who ask. It may wait for the pool.
func (l *Play) Crowd(ctx context.Context, c league.Caller, s Stage) (Crowd, error) {
	day := s.Day.Number
	key, err := league.Answer(l.actions.View, c.Guild, func(g game) (crowdKey, error) {
		if g.IsOpenDay(day) {
			return crowdKey{}, league.Refuse("review_too_early")
		}
		hash := fnv.New64a()
		var id [8]byte
		for row := range g.Winners(day).Rows(0) {
			binary.BigEndian.PutUint64(id[:], uint64(row.Player))
			hash.Write(id[:])
		}
		return crowdKey{c.Guild, day, s.Day.Opened.UnixNano(), hash.Sum64()}, nil
	})
	if err != nil {
		return Crowd{}, err
	}
	return l.crowds.Get(key, func() (crowd Crowd, err error) {
		err = l.league.Pool().Do(ctx, c.Ticket(), func(turn *pool.Turn) error {
			routes, err := league.Answer(l.actions.Peek, c.Guild, func(g game) (map[string]int, error) { return g.routes(day), nil })
			if err == nil {
				crowd, err = s.Survey(routes, turn.Pass)
			}
			return err
		})
		return crowd, err
	})
}

// routes counts a day's winners by the moves of their best runs.
func (g game) routes(day storage.DayNumber) map[string]int {
	routes := map[string]int{}
	for row := range g.Winners(day).Rows(0) {
		routes[g.ResultOn(day, row.Player).Moves]++
	}
	return routes
}

// A knownSlip is where every run that begins with the same actions leaves par.
type knownSlip struct {
	actions string // a letter a round, up to and with the slip
	cell    engine.Cell
}

// Survey calls pass after each route.
func (s Stage) Survey(routes map[string]int, pass func() error) (Crowd, error) {
	crowd := Crowd{Routes: len(routes)}
	steps, slipped := map[Trodden]int{}, map[engine.Cell]int{}
	var slips []knownSlip
	reviews := 0
	for _, text := range slices.SortedFunc(maps.Keys(routes), func(a, b string) int { return cmp.Or(routes[b]-routes[a], cmp.Compare(a, b)) }) {
		run, players := s.Replay(text), routes[text]
		crowd.Winners += players
		if len(crowd.Commonest) < listedRoutes {
			crowd.Commonest = append(crowd.Commonest, Popular{run.Moves(), run.Time(), players})
		}
		for step := range stepsOf(run) {
			steps[step] += players
		}
		if run.Time() > s.Puzzle.Par {
			crowd.OverPar += players
			actions := run.Actions()
			switch i := slices.IndexFunc(slips, func(known knownSlip) bool { return strings.HasPrefix(actions, known.actions) }); {
			case i >= 0:
				slipped[slips[i].cell] += players
			case reviews == mostSlips:
				crowd.Partial = true
			default:
				reviews++
				if slip, found := solver.Review(run); found {
					slips = append(slips, knownSlip{actions[:slip.Round], slip.Leader.Cell})
					slipped[slip.Leader.Cell] += players
				}
			}
		}
		if err := pass(); err != nil {
			return Crowd{}, err
		}
	}
	for step, players := range steps {
		crowd.Steps = append(crowd.Steps, Trodden{step.From, step.To, players})
	}
	slices.SortFunc(crowd.Steps, func(a, b Trodden) int { return cmp.Or(compareCells(a.From, b.From), compareCells(a.To, b.To)) })
	for _, cell := range slices.SortedFunc(maps.Keys(slipped), compareCells) {
		if slipped[cell] > crowd.Slipped {
			crowd.Slip, crowd.Slipped = cell, slipped[cell]
		}
	}
	return crowd, nil
}

// stepsOf returns the set of a run's steps, each from its lower cell.
func stepsOf(run engine.Run) map[Trodden]bool {
	route := run.Route()
	taken := make(map[Trodden]bool, len(route))
	for i := 1; i < len(route); i++ {
		from, to := route[i-1].Cell, route[i].Cell
		if compareCells(from, to) > 0 {
			from, to = to, from
		}
		taken[Trodden{From: from, To: to}] = true
	}
	return taken
}

func compareCells(a, b engine.Cell) int { return cmp.Or(a.Floor-b.Floor, a.Pos-b.Pos) }
