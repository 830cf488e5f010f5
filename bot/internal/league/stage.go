package league

import (
	"clonedrive/storage"
)

// Play is what a player does on a drive.
type Play struct{ *core }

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
	Attempt
	Live    bool // the day is open
	Threads bool // the server has a lounge for those at par
	// Forgotten says that the player deleted their result of the open day, which scores no more.
	Forgotten bool
	unplayed  bool     // so its puzzle can be put back in the queue
	runs      []string // that the player has made on the open day
}

// setTerms decides what a player may do on a stage just now.
func (g *game) setTerms(s *Stage, player storage.PlayerID) {
	s.Live = g.isOpenDay(s.Day.Number)
	switch s.Forgotten = s.Live && g.forgotten(player); {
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
func (l Play) Stage(c Caller, source Source) (Stage, error) {
	return ask(l.core, c.Guild, func(g *game) (Stage, error) { return l.stage(g, c, source) })
}

// Lesson finds the first lesson from a number on that does not give today's drive away. It reports false if none is left.
func (l Play) Lesson(c Caller, from uint64) (s Stage, found bool, err error) {
	err = l.view(c.Guild, func(g *game) (err error) {
		lessons := l.tutorial()
		for from >= 1 && from <= uint64(len(lessons)) && g.likeToday(lessons[from-1].Drive) {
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

func (l *core) stage(g *game, c Caller, source Source) (s Stage, err error) {
	player, _ := g.Players().Get(c.Player)
	s.Source, s.Text, s.Newcomer = source, g.preference(c.Player).Text, player.BestStreak == 0
	switch source.Origin {
	case FromDay:
		if s.Day, err = g.day(storage.DayNumber(source.Number)); err != nil {
			return Stage{}, err
		}
		s.Source, s.Puzzle, s.Threads = OnDay(s.Day.Number), s.Day.Puzzle, g.options().Threads
		s.Result, s.Attempt = g.resultOn(s.Day.Number, c.Player), g.attemptOn(s.Day.Number, c.Player)
		if g.isOpenDay(s.Day.Number) {
			s.runs = g.progress(c).Runs
		}
		if s.unplayed = g.unplayed(s.Day); s.Day.Closed && g.waits(s.Puzzle.Fingerprint) {
			return Stage{}, Refuse("drive_queued_again", "Day", s.Day.Number)
		}
	case FromTutorial:
		if s.Lessons = len(l.tutorial()); source.Number < 1 || source.Number > uint64(s.Lessons) {
			return Stage{}, Refuse("lesson_gone")
		}
		s.Puzzle = l.tutorial()[source.Number-1]
	case FromSabotage:
		day, _ := g.Days().Get(storage.DayNumber(source.Number))
		top, ok := g.topSabotage(day.Number)
		if !ok || !day.Closed {
			return Stage{}, Refuse("sabotage_gone")
		}
		s.Puzzle = top.Puzzle(day.Puzzle)
	case FromLadder, FromDuel:
		if err := g.contestStage(c, &s); err != nil {
			return Stage{}, err
		}
	case FromSandbox:
		p, err := g.proposal(storage.ProposalNumber(source.Number), source.Revision)
		if err != nil {
			return Stage{}, err
		}
		if !g.Playtests().Has(storage.PlaytestID{Player: c.Player, Proposal: p.Number}) {
			return Stage{}, Refuse("playtest_gone")
		}
		s.Puzzle = p.Puzzle
	default:
		deal, ok := g.Deals().Get(storage.KeptID{Player: c.Player, Order: storage.Order(source.Number)})
		if !ok {
			return Stage{}, Refuse("deal_gone")
		}
		s.Puzzle = deal.Value
	}
	if g.setTerms(&s, c.Player); !s.Sealed && g.spoilsToday(s) {
		return Stage{}, Refuse("drive_like_today", "Day", g.today.Number)
	}
	return s, nil
}

// PreferText records whether the caller likes boards as text.
func (l Play) PreferText(c Caller, text bool) error {
	return l.update(c.Guild, func(g *game) error {
		g.prefer(c.Player, func(p *preference) { p.Text = text })
		return nil
	})
}
