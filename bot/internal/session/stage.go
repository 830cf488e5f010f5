package session

import (
	"cmp"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// Terms are what a board allows.
type Terms struct {
	Scored    bool // Scored says that a win counts for the day.
	Contested bool // Contested says that a win is the player's one try at a rated drive or a duel.
	Hints     HintTerms
	Review    bool
}

// HintTerms say how hints are had.
type HintTerms int

// The terms of hints.
const (
	NoHints HintTerms = iota
	FreeHints
	SoldHints // They cost points.
)

// A stage is all that is stored of a drive and of one player on it, par and solution included. A [Board] is what they may see of it.
type stage struct {
	source      Source
	puzzle      storage.Puzzle
	number      daily.Number // The number is 0 unless the drive is the calendar's, or a sabotage of one.
	terms       Terms
	plan        string // The player last had these moves on the board.
	prefersText bool
	career      storage.Player // The career is the player's in their server, or outside one their own.

	// For a contest the play has only the player's run, and their unsent win.
	play scoring.Play

	// These are set for a contest.
	sealed   bool // sealed says that the contest is not over, so nothing may tell of its par.
	playing  bool // playing says that the player has yet to use their one try.
	declined bool // declined says that the duel was declined.

	// These are set for a day.
	day       storage.Day // The day is zero outside a server.
	closes    time.Time
	live      bool // The day is open.
	barred    bool // The player deleted their result of the open day, which scores no more.
	hasLounge bool // The server has a thread for those at par.
	unplayed  bool // Nobody played the day, so its puzzle can be put back in the queue.

	own ownPart
}

// find reads the caller's stage in an action of its own.
func (sv *Service) find(c league.Caller, source Source) (stage, error) {
	if isVisitor(c) {
		return sv.visit(source)
	}
	return league.Answer(sv.actions.View, c.Guild, func(g game) (stage, error) { return g.stage(c, source) })
}

// stage finds a drive for the caller, or says why they may not see it.
func (g game) stage(c league.Caller, source Source) (stage, error) {
	s := stage{source: source, prefersText: g.Preferences(c.Player).Text, career: g.career(c)}
	var err error
	switch source.Origin {
	case FromDay, FromCalendar:
		if c.Outside() {
			err = g.readNumber(c, &s)
		} else {
			err = g.readDay(c, &s)
		}
	case FromLadder, FromDuel:
		err = g.readContest(c, &s)
	case FromTutorial:
		s.puzzle, err = g.service.lesson(source.Number)
	case FromSabotage:
		s.number = league.NumberOf(g.DayAt(storage.DayNumber(source.Number)))
		s.puzzle, err = g.sabotagedDrive(storage.DayNumber(source.Number))
	case FromSandbox:
		s.puzzle, err = g.service.sandbox.Tested(g.Game, c.Player, storage.ProposalNumber(source.Number), source.Revision)
	case FromDeal:
		s.puzzle, err = g.dealtDrive(c.Player, storage.Order(source.Number))
	default:
		err = ErrUnknown
	}
	if err != nil {
		return stage{}, err
	}
	s.barred = s.live && g.isBarred(c, s.number)
	g.readOwn(c, &s)
	s.setTerms()
	s.plan = g.lastPlan(c.Player, s.source)
	if !s.sealed && g.spoilsToday(s) {
		return stage{}, league.Refuse("drive_like_today", "Day", g.Today().Number)
	}
	if !s.sealed && !source.IsDaily() {
		err = g.RefuseLikeLive(s.puzzle.Drive, s.number)
	}
	return s, err
}

// refreshed returns a day's stage, which an earlier action found, as it is now. In a server it reads only what a win depends on.
func (g game) refreshed(c league.Caller, s stage) (stage, error) {
	if c.Outside() {
		return g.stage(c, s.source)
	}
	s.live = g.IsOpenDay(s.day.Number)
	if s.live {
		s.play = g.PlayOn(g.Today(), c.Player)
	}
	s.barred = s.live && g.isBarred(c, s.number)
	g.readOwn(c, &s)
	s.setTerms()
	return s, nil
}

// ErrUnknown refuses a request that names nothing in the game.
var ErrUnknown = league.Refuse("stale")

func (g game) readDay(c league.Caller, s *stage) error {
	if s.source.Origin == FromCalendar { // The button is from before the server was set up.
		if !g.Scores(daily.Number(s.source.Number)) {
			return ErrUnknown
		}
		s.source = OnDay(0)
	}
	day, err := g.Day(storage.DayNumber(s.source.Number))
	if err != nil {
		return err
	}
	if day.Closed && g.IsWaiting(day.Puzzle.Fingerprint) {
		return league.Refuse("drive_queued_again", "Day", day.Number)
	}
	if g.Withholds(day) {
		return league.Refuse("number_withheld", "Number", league.NumberOf(day))
	}
	s.source, s.day, s.puzzle, s.number = OnDay(day.Number), day, day.Puzzle, league.NumberOf(day)
	s.hasLounge, s.unplayed = g.Server().Threads, g.IsUnplayed(day)
	s.closes, s.live, s.play = day.Closes, g.IsOpenDay(day.Number), g.PlayOn(day, c.Player)
	return nil
}

func (g game) readContest(c league.Caller, s *stage) error {
	part, err := g.service.contests.Find(g.Game, c, s.source.contest())
	if err != nil {
		return err
	}
	s.puzzle, s.sealed, s.playing, s.declined = part.Puzzle, part.Sealed, part.Playing(), part.Declined
	s.play.Moves, s.play.Unsent = cmp.Or(part.Moves, part.Unsent, part.Last), ""
	if s.playing {
		s.play.Unsent = part.Unsent
	}
	return nil
}

// setTerms decides what a player may do on a stage just now.
func (s *stage) setTerms() {
	switch {
	case s.barred:
		s.terms = Terms{}
	case s.sealed:
		s.terms = Terms{Contested: s.playing}
	case s.live:
		s.terms = Terms{Scored: true, Hints: SoldHints, Review: s.own.overtime}
	default:
		s.terms = Terms{Hints: FreeHints, Review: true}
	}
}

// spoilsToday reports whether free hints on a practice drive would give the open
// day away. A closed day's recap has shown its route, so only the very same map does.
func (g game) spoilsToday(s stage) bool {
	if s.source.Origin == FromDay {
		return !s.live && g.IsOpen() && slices.Equal(s.puzzle.Drive.Rows(), g.Today().Puzzle.Drive.Rows())
	}
	return g.IsLikeToday(s.puzzle.Drive)
}

// atPar reports whether the player has reached the par of the open day.
func (s stage) atPar() bool { return s.terms.Scored && s.play.AtPar() }

// points is what the player's result is worth.
func (s stage) points() int {
	if s.day.Void {
		return 0
	}
	return s.play.Points()
}

// keep stores what the caller has done on a stage that is scored.
func (g game) keep(c league.Caller, s stage) {
	if s.number > 0 {
		g.service.records.Keep(g.Game, c, s.numbered(), s.play.Play)
	} else {
		g.KeepPlay(c, s.play.Play)
	}
}

// parse reads moves that were stored for the stage's drive. For no text there are none.
func (s stage) parse(stored string) engine.Moves {
	moves, _ := engine.ParseMoves(stored, s.puzzle.Drive)
	return moves
}

// isNewcomer reports whether the player has won no day.
func (s stage) isNewcomer() bool { return s.career.BestStreak == 0 }
