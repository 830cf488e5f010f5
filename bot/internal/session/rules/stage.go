package rules

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// An Origin is a place that drives come from. Its value is stored in buttons.
type Origin byte

// The origins.
const (
	FromDay      Origin = 'd'
	FromTutorial Origin = 't'
	FromDeal     Origin = 'p'
	FromSandbox  Origin = 's'
	FromSabotage Origin = 'x' // the drive of a closed day's saboteur
	FromLadder   Origin = 'l'
	FromDuel     Origin = 'u'
)

// A Source names a drive that a player can be on.
type Source struct {
	Origin   Origin
	Number   uint64 // of the day (0 for the open one), lesson, deal, proposal, rated drive or duel, from 1
	Revision int    // of a proposal
}

// OnDay names a day's drive, or the open day's for 0.
func OnDay(number storage.DayNumber) Source { return Source{Origin: FromDay, Number: uint64(number)} }

// OnLadder names a rated drive.
func OnLadder(order storage.Order) Source { return Source{Origin: FromLadder, Number: uint64(order)} }

// InDuel names a duel's drive.
func InDuel(order storage.Order) Source { return Source{Origin: FromDuel, Number: uint64(order)} }

// Terms are what a board allows.
type Terms struct {
	Scored    bool // a win counts for the day
	Contested bool // a win is the player's one try at a rated drive or a duel
	Hints     HintTerms
	Review    bool
}

// HintTerms say how hints are had.
type HintTerms int

// The terms of hints.
const (
	NoHints HintTerms = iota
	FreeHints
	SoldHints // for points; the result says how many were bought
)

// A Stage is a drive as one player finds it now.
type Stage struct {
	Source   Source
	Puzzle   storage.Puzzle
	Terms    Terms
	Lessons  int  // in the tutorial, if it is one of them
	Text     bool // the player prefers boards as text
	Newcomer bool // they have won no day
	Sealed   bool // it is rated or in a duel, so nothing may tell of its par
	Refused  bool // it is that of a duel that was declined
	// These are set for a day.
	Day    storage.Day
	Result storage.Result
	storage.Attempt
	Live    bool // the day is open
	Threads bool // the server has a lounge for those at par
	// Forgotten says that the player deleted their result of the open day, which scores no more.
	Forgotten bool
	unplayed  bool     // so its puzzle can be put back in the queue
	runs      []string // that the player has made on the open day
}

// setTerms decides what a player may do on a stage just now.
func (g game) setTerms(s *Stage, player storage.PlayerID) {
	s.Live = g.IsOpenDay(s.Day.Number)
	switch s.Forgotten = s.Live && g.IsBarred(player); {
	case s.Forgotten:
		s.Terms = Terms{}
	case s.Sealed:
		s.Terms = Terms{Contested: s.Terms.Contested}
	case s.Live:
		s.Terms = Terms{Scored: true, Hints: SoldHints}
	default:
		s.Terms = Terms{Hints: FreeHints, Review: true}
	}
}

// Stage finds a drive for the caller.
func (l *Play) Stage(c league.Caller, source Source) (Stage, error) {
	return league.Answer(l.actions.View, c.Guild, func(g game) (Stage, error) { return l.stage(g, c, source) })
}

// Lesson finds the first lesson from a number on that does not give today's drive away. It reports false if none is left.
func (l *Play) Lesson(c league.Caller, from uint64) (s Stage, found bool, err error) {
	err = l.actions.View(c.Guild, func(g game) (err error) {
		lessons := l.tutorial()
		for from >= 1 && from <= uint64(len(lessons)) && g.IsLikeToday(lessons[from-1].Drive) {
			if from++; from > uint64(len(lessons)) {
				return nil
			}
		}
		s, err = l.stage(g, c, Source{Origin: FromTutorial, Number: from})
		found = err == nil
		return err
	})
	return s, found, err
}

func (l *Play) stage(g game, c league.Caller, source Source) (s Stage, err error) {
	player := g.Player(c)
	s.Source, s.Text, s.Newcomer = source, g.Preferences(c.Player).Text, player.BestStreak == 0
	switch source.Origin {
	case FromDay:
		if s.Day, err = g.Day(storage.DayNumber(source.Number)); err != nil {
			return Stage{}, err
		}
		s.Source, s.Puzzle, s.Threads = OnDay(s.Day.Number), s.Day.Puzzle, g.Server().Threads
		s.Result, s.Attempt = g.ResultOn(s.Day.Number, c.Player), g.AttemptOn(s.Day.Number, c.Player)
		if g.IsOpenDay(s.Day.Number) {
			s.runs = g.Progress(c).Runs
		}
		if s.unplayed = g.IsUnplayed(s.Day); s.Day.Closed && g.IsWaiting(s.Puzzle.Fingerprint) {
			return Stage{}, league.Refuse("drive_queued_again", "Day", s.Day.Number)
		}
	case FromTutorial:
		if s.Lessons = len(l.tutorial()); source.Number < 1 || source.Number > uint64(s.Lessons) {
			return Stage{}, league.Refuse("lesson_gone")
		}
		s.Puzzle = l.tutorial()[source.Number-1]
	case FromSabotage:
		day := g.DayAt(storage.DayNumber(source.Number))
		top, ok := g.TopSabotage(day.Number)
		if !ok || !day.Closed {
			return Stage{}, league.Refuse("sabotage_gone")
		}
		s.Puzzle = top.Puzzle(day.Puzzle)
	case FromLadder, FromDuel:
		if err := g.contestStage(c, &s); err != nil {
			return Stage{}, err
		}
	case FromSandbox:
		s.Puzzle, err = l.sandbox.Tested(g.Game, c.Player, storage.ProposalNumber(source.Number), source.Revision)
		if err != nil {
			return Stage{}, err
		}
	default:
		deal, ok := g.Deals().Get(storage.EntryID{Player: c.Player, Order: storage.Order(source.Number)})
		if !ok {
			return Stage{}, league.Refuse("deal_gone")
		}
		s.Puzzle = deal.Value
	}
	if g.setTerms(&s, c.Player); !s.Sealed && g.spoilsToday(s) {
		return Stage{}, league.Refuse("drive_like_today", "Day", g.Today().Number)
	}
	return s, nil
}

// PreferText records whether the caller likes boards as text.
func (l *Play) PreferText(c league.Caller, text bool) error {
	return l.actions.Update(c.Guild, func(g game) error {
		g.Prefer(c.Player, func(p *storage.Preferences) { p.Text = text })
		return nil
	})
}

// Studied records that the caller has had help on a stage. That marks them only if its puzzle can yet be put back in the queue.
func (l *Play) Studied(c league.Caller, s Stage) error {
	if !s.unplayed {
		return nil
	}
	return l.actions.Update(c.Guild, func(g game) error {
		g.See(c.Player, s.Puzzle)
		return nil
	})
}

// spoilsToday reports whether free hints on a practice drive would give the open
// day away. A closed day's recap has shown its route, so only the very same map does.
func (g game) spoilsToday(s Stage) bool {
	if s.Source.Origin == FromDay {
		return !s.Live && g.IsOpen() && slices.Equal(s.Puzzle.Drive.Rows(), g.Today().Puzzle.Drive.Rows())
	}
	return g.IsLikeToday(s.Puzzle.Drive)
}

// AtPar reports whether the player has reached the par of the open day.
func (s Stage) AtPar() bool { return s.Terms.Scored && s.Result.Won() && s.Result.Best <= s.Puzzle.Par }

func records(set puzzles.Set) []storage.Puzzle {
	list := make([]storage.Puzzle, len(set.Puzzles))
	for i, p := range set.Puzzles {
		list[i] = league.StoredPuzzle(set.Name, p)
	}
	return list
}
