package session

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/engine"
)

// An Opening is a board that a player has just come to.
type Opening struct {
	Board
	CameAlong    bool         // CameAlong says that the player has just brought a result or a hint from another place.
	LastToReview Source       // LastToReview is an earlier drive whose review is on offer, or zero.
	Plan         engine.Moves // Plan is what the player last had on it, or else their best win. A lesson begins afresh.
	Skipped      bool         // Skipped says that the lesson that was asked for would give today's drive away.
}

// Open starts a player on a drive, and enters them in their place if that scores its number. It passes over the lessons that would give today's drive away, and after the last opens that drive.
func (sv *Service) Open(c league.Caller, source Source) (Opening, error) {
	if isVisitor(c) {
		b, err := sv.Look(Seat{Source: source})
		return Opening{Board: b}, err
	}
	var opening Opening
	s, err := league.Answer(sv.actions.View, c.Guild, func(g game) (stage, error) {
		s, err := g.stage(c, g.skipSpoilers(source))
		if err == nil {
			opening.LastToReview = g.lastToReview(c, s)
		}
		return s, err
	})
	if err == nil {
		opening.CameAlong, err = sv.enter(c, s)
	}
	if err == nil && s.own.wouldMark && !s.own.warned && !s.live {
		err = sv.warn(c, s)
	}
	if err != nil {
		return Opening{}, err
	}
	opening.Plan, opening.Skipped = s.parse(cmp.Or(s.plan, s.play.Moves)), source.Origin == FromTutorial && s.source != source
	if s.source.Origin == FromTutorial {
		opening.Plan = nil
		sv.noteOpened(c, s)
	}
	opening.Board, err = sv.show(Seat{Caller: c}, s)
	return opening, err
}

// LastToReview is [Opening.LastToReview] for a board that is open already.
func (sv *Service) LastToReview(seat Seat) (Source, error) {
	return league.Answer(sv.actions.View, seat.Guild, func(g game) (Source, error) {
		s, err := g.stage(seat.Caller, seat.Source)
		if err != nil {
			return Source{}, err
		}
		return g.lastToReview(seat.Caller, s), nil
	})
}

// skipSpoilers returns the first lesson from a source on that is not like today's drive, or else that drive. Any other source stays as it is.
func (g game) skipSpoilers(source Source) Source {
	lessons := lessonsFrom(source)
	if len(lessons) == 0 {
		return source
	}
	for _, lesson := range lessons {
		if d := g.service.tutorial()[lesson.Number-1].Drive; !g.IsLikeToday(d) && g.RefuseLikeLive(d, 0) == nil {
			return lesson
		}
	}
	return OnDay(0)
}
