package session

import (
	"cmp"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// What a player does on a numbered drive goes in their own record, and a drive is played once in all places together.

// An ownPart is what the player's own record adds to the stage of a live number.
type ownPart struct {
	entered bool // The player has entered this place for the number.
	// overtime says that the next number has opened outside servers, so a review of this one is on offer.
	overtime bool
	// Free help would mark an unmarked player who can still score the number somewhere, once they are warned.
	wouldMark, warned bool
}

func (s stage) numbered() personal.Drive { return personal.Drive{Number: s.number, Puzzle: s.puzzle} }

// withOwn returns the place and, if that is a server, the players' own records too, unless they are damaged.
func (g game) withOwn() []game {
	if g.Guild() != storage.PersonalScope {
		if own, reached := g.Other(storage.PersonalScope); reached {
			return []game{g, g.service.actions.In(own)}
		}
	}
	return []game{g}
}

// career returns the caller's streak and totals in their server, or outside one their own.
func (g game) career(c league.Caller) storage.Player {
	if c.Outside() {
		return g.service.records.Career(g.Game, c.Player)
	}
	return g.Player(c)
}

// readNumber is [game.readDay] outside a server.
func (g game) readNumber(c league.Caller, s *stage) (err error) {
	today := personal.Today(g.Now())
	n := cmp.Or(daily.Number(s.source.Number), today)
	if n < 1 || n > today {
		return league.Refuse("no_such_drive")
	}
	s.source, s.number, s.closes = Numbered(n), n, (n + 1).Date()
	s.puzzle, err = g.Numbered(n)
	if err != nil {
		return err
	}
	own := g.service.records.Find(g.Game, c, s.numbered())
	s.play, s.live = own.Play, g.Now().Before(personal.Closes(n)) && !own.Reviewed
	if n < today {
		s.closes, s.own.overtime = personal.Closes(n), s.live
	}
	return nil
}

// isBarred reports whether a deletion keeps the drive that is open in the caller's place from scoring for them.
func (g game) isBarred(c league.Caller, n daily.Number) bool {
	if c.Outside() {
		return g.IsBarredEverywhere(c.Player, n)
	}
	return g.IsBarred(c.Player)
}

// readOwn reads the caller's own record, if the stage has a live number. That has the play wherever the number is scored.
func (g game) readOwn(c league.Caller, s *stage) {
	if s.number < 1 || s.barred || !s.live && (!s.number.Live(g.Now()) || g.IsBarredEverywhere(c.Player, s.number)) {
		return
	}
	own := g.service.records.Find(g.Game, c, s.numbered())
	s.own.wouldMark = (!s.live || s.own.overtime) && !own.Won() && !own.Insider && !s.play.Won()
	s.own.entered, s.own.warned = own.Entered, own.Warned
	if s.live {
		s.play = own.Play
	}
}

// mustEnter reports whether playing a stage would enter its player in their place.
func (s stage) mustEnter() bool { return s.terms.Scored && s.number > 0 && !s.own.entered }

// enter enters the caller in their place if need be, and reports whether a result came along.
func (g game) enter(c league.Caller, s stage) bool {
	return s.mustEnter() && g.service.records.Enter(g.Game, c, s.numbered())
}

// enter is [game.enter] in an action of its own.
func (sv *Service) enter(c league.Caller, s stage) (cameAlong bool, err error) {
	if !s.mustEnter() {
		return false, nil
	}
	return league.Answer(sv.actions.Update, c.Guild, func(g game) (bool, error) {
		now, err := g.stage(c, s.source)
		return err == nil && g.enter(c, now), err
	})
}

// keepFromBoard is [game.keep] for what is done on a board. A board that has outlived its player's entry in a server,
// as after a restore, enters them again, or their win would count everywhere but there.
func (g game) keepFromBoard(c league.Caller, s stage) {
	if !c.Outside() {
		g.enter(c, s)
	}
	g.keep(c, s)
}

// markStudied records that the caller has had free help on a stage. That marks them if its puzzle can yet be put back in the
// queue, or if they can yet score its number. For a number the first request is refused with a warning, unless the board had one.
func (sv *Service) markStudied(c league.Caller, s stage) error {
	if s.own.wouldMark && !s.own.warned {
		return cmp.Or(sv.warn(c, s), league.Refuse("would_mark", "Number", s.number))
	}
	changesOwn := s.own.wouldMark || s.own.overtime
	if !s.unplayed && !changesOwn {
		return nil
	}
	return sv.actions.Update(c.Guild, func(g game) error {
		if s.unplayed {
			g.See(c.Player, s.puzzle)
		}
		if changesOwn {
			sv.records.Study(g.Game, c, s.numbered())
		}
		return nil
	})
}

func (sv *Service) warn(c league.Caller, s stage) error {
	return sv.actions.Update(c.Guild, func(g game) error {
		sv.records.Warn(g.Game, c, s.numbered())
		return nil
	})
}

// lastToReview returns the drive whose review a player outside a server is offered with today's: the last that they played, if not at par.
func (g game) lastToReview(c league.Caller, s stage) Source {
	if !c.Outside() || s.number != personal.Today(g.Now()) || s.play.Won() {
		return Source{}
	}
	n, play := g.service.records.LastPlayed(g.Game, c.Player, s.number)
	if n == 0 || play.AtPar() {
		return Source{}
	}
	return Numbered(n)
}

// Everyone is how a first win compares with those of all who have won its number on this bot.
type Everyone struct {
	Players int
	Faster  int // The win was faster than this percentage of the others' first wins.
	AtPar   int // This percentage found par with their first win.
}

// everyone returns nil unless the stage has a number whose tally is large enough, and counts the player.
func (g game) everyone(s stage) *Everyone {
	if s.number < 1 || s.play.Insider {
		return nil
	}
	tally, shown := g.service.records.Tally(g.Game, s.number)
	if !shown {
		return nil
	}
	slower := 0
	for over, players := range tally.OverPar {
		if over > scoring.OverPar(s.play.First, s.puzzle.Par) {
			slower += players
		}
	}
	return &Everyone{tally.Players, 100 * slower / (tally.Players - 1), tally.ParShare()}
}
