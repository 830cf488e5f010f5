package session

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
	// keptSurveys are the surveys that stay in memory, at a few kilobytes each.
	keptSurveys = 1024
	// mostSlips bounds the reviews in a survey. One review serves every route that begins with the same slip.
	mostSlips = 200
	// listedRoutes are the commonest, which a survey names.
	listedRoutes = 3
)

// A Survey is how the ranked winners of a closed day played it. It is shared, and must not be changed.
type Survey struct {
	Winners, Routes int
	OverPar         int           // OverPar counts the winners who were over par.
	Commonest       []CommonRoute // The commonest comes first.
	Steps           []Step
	// Slip is the cell at which most left par, and Slipped is how many did, or 0.
	Slip    engine.Cell
	Slipped int
	Partial bool // Partial says that some routes were not reviewed, so more may have slipped there or elsewhere.
}

// A CommonRoute is a route, and how many won with it.
type CommonRoute struct {
	Moves         engine.Moves
	Time, Players int
}

// A Step is a step between two cells, and how many winners took it in either direction.
type Step struct {
	From, To engine.Cell
	Players  int
}

// A surveyKey changes when a correction or a deletion changes who won. A closed day's runs never change.
type surveyKey struct {
	guild   storage.GuildID
	day     storage.DayNumber
	opened  int64
	winners uint64 // winners is a hash of their ids.
}

// survey studies a closed day, once for all who ask. It may wait for the pool.
func (sv *Service) survey(ctx context.Context, c league.Caller, s stage) (Survey, error) {
	day := s.day.Number
	key, err := league.Answer(sv.actions.View, c.Guild, func(g game) (surveyKey, error) {
		if g.IsOpenDay(day) {
			return surveyKey{}, league.Refuse("review_too_early")
		}
		hash := fnv.New64a()
		var id [8]byte
		for row := range g.Winners(day).Rows(0) {
			binary.BigEndian.PutUint64(id[:], uint64(row.Player))
			hash.Write(id[:])
		}
		return surveyKey{c.Guild, day, s.day.Opened.UnixNano(), hash.Sum64()}, nil
	})
	if err != nil {
		return Survey{}, err
	}
	return sv.surveys.Get(key, func() (survey Survey, err error) {
		err = sv.league.Pool().Do(ctx, c.Ticket(), func(turn *pool.Turn) error {
			routes, err := league.Answer(sv.actions.Peek, c.Guild, func(g game) (map[string]int, error) { return g.routes(day), nil })
			if err == nil {
				survey, err = s.surveyRoutes(routes, turn.Pass)
			}
			return err
		})
		return survey, err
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
	actions string // actions has a letter a round, up to and with the slip.
	cell    engine.Cell
}

// surveyRoutes calls pass after each route.
func (s stage) surveyRoutes(routes map[string]int, pass func() error) (Survey, error) {
	survey := Survey{Routes: len(routes)}
	steps, slipped := map[Step]int{}, map[engine.Cell]int{}
	var slips []knownSlip
	reviews := 0
	for _, text := range slices.SortedFunc(maps.Keys(routes), func(a, b string) int { return cmp.Or(routes[b]-routes[a], cmp.Compare(a, b)) }) {
		run, players := s.puzzle.Replay(text), routes[text]
		survey.Winners += players
		if len(survey.Commonest) < listedRoutes {
			survey.Commonest = append(survey.Commonest, CommonRoute{run.Moves(), run.Time(), players})
		}
		for step := range stepsOf(run) {
			steps[step] += players
		}
		if run.Time() > s.puzzle.Par {
			survey.OverPar += players
			actions := run.Actions()
			switch i := slices.IndexFunc(slips, func(known knownSlip) bool { return strings.HasPrefix(actions, known.actions) }); {
			case i >= 0:
				slipped[slips[i].cell] += players
			case reviews == mostSlips:
				survey.Partial = true
			default:
				reviews++
				if slip, found := solver.Review(run); found {
					slips = append(slips, knownSlip{actions[:slip.Round], slip.Leader.Cell})
					slipped[slip.Leader.Cell] += players
				}
			}
		}
		if err := pass(); err != nil {
			return Survey{}, err
		}
	}
	for step, players := range steps {
		survey.Steps = append(survey.Steps, Step{step.From, step.To, players})
	}
	slices.SortFunc(survey.Steps, func(a, b Step) int { return cmp.Or(compareCells(a.From, b.From), compareCells(a.To, b.To)) })
	for _, cell := range slices.SortedFunc(maps.Keys(slipped), compareCells) {
		if slipped[cell] > survey.Slipped {
			survey.Slip, survey.Slipped = cell, slipped[cell]
		}
	}
	return survey, nil
}

// stepsOf returns the set of a run's steps, each from its lower cell.
func stepsOf(run engine.Run) map[Step]bool {
	route := run.Route()
	taken := make(map[Step]bool, len(route))
	for i := 1; i < len(route); i++ {
		from, to := route[i-1].Cell, route[i].Cell
		if compareCells(from, to) > 0 {
			from, to = to, from
		}
		taken[Step{From: from, To: to}] = true
	}
	return taken
}

func compareCells(a, b engine.Cell) int { return cmp.Or(a.Floor-b.Floor, a.Pos-b.Pos) }
