package session

import (
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Board is a drive as one player may see it now.
type Board struct {
	Source    Source // A day has its number here, even if it was asked for as the open one.
	Drive     engine.Drive
	Number    daily.Number // Number is 0 unless the drive is the calendar's.
	Title     string
	Generated bool // Generated says that the drive came in no set, so its title is English.
	Level     int

	Terms  Terms
	Sealed bool      // Sealed says that the drive is in a contest that has not ended.
	Live   bool      // Live says that the drive is the open day's.
	Closes time.Time // Closes is zero unless the drive is a day's.

	Outside bool // Outside says that the board is outside a server.
	// WouldMark says that the number is live elsewhere, so that a hint, a review or a win here marks the player 👀. A board that is opened must say so.
	WouldMark bool

	PrefersText bool
	Newcomer    bool // Newcomer says that the player has won no day.

	Best   *DayWin     // Best is nil until the player has won the day.
	Unsent *engine.Run // Unsent is a win that would count, and that the player has not submitted.
	Hints  Hints
	May    Allowed
}

// Allowed are the things beside playing that a board can offer.
type Allowed struct {
	Nudge     bool
	ReviewDay bool // ReviewDay says that the day has closed, and the player made a run on it.
	Sabotage  bool
	Lounge    bool
	Tutorial  bool
}

// A DayWin is how a day stands for a player who has won it, and who therefore knows its par.
type DayWin struct {
	Time, Par, Points int
	First             int // First is the time of their first win.
	Hints             int
	Insider           bool // Insider says that they had seen the drive before its day, or had free help on it.
}

func (s stage) dayWin() *DayWin {
	if !s.play.Won() {
		return nil
	}
	return &DayWin{Time: s.play.Best, Par: s.puzzle.Par, Points: s.points(), First: s.play.First, Hints: s.play.Hints, Insider: s.play.Insider}
}

// PointsAt is what the day would be worth after a faster win in some time.
func (w DayWin) PointsAt(time int) int {
	return scoring.Win{First: w.First, Best: time, Hints: w.Hints}.Points(w.Par)
}

// Look returns a board as it is.
func (sv *Service) Look(seat Seat) (Board, error) {
	s, err := sv.find(seat.Caller, seat.Source)
	if err != nil {
		return Board{}, err
	}
	return sv.show(seat, s)
}

// show is the one place where a stage becomes a board, and so decides what a player sees of it.
func (sv *Service) show(seat Seat, s stage) (Board, error) {
	hints, err := sv.hintsShown(seat, s)
	if err != nil {
		return Board{}, err
	}
	p := s.puzzle
	b := Board{
		Source: s.source, Drive: p.Drive, Number: s.number, Title: p.Title, Generated: p.Set == "", Level: p.Level,
		Terms: s.terms, Sealed: s.sealed, Live: s.live, Closes: s.closes, Outside: seat.Outside(), WouldMark: s.own.wouldMark && !s.live,
		PrefersText: s.prefersText, Newcomer: s.isNewcomer(), Best: s.dayWin(), Hints: hints,
		May: Allowed{
			Nudge:     s.mayNudge(),
			ReviewDay: s.source.IsDaily() && s.terms.Review && (s.play.Moves != "" || s.play.Unsent != ""),
			Sabotage:  s.maySabotage(),
			Lounge:    s.hasLounge && s.atPar(),
			Tutorial:  s.isNewcomer() && s.source.Origin != FromTutorial && !s.sealed,
		},
	}
	if run, some := s.unsentRun(); some && (s.terms.Scored || s.terms.Contested) {
		b.Unsent = &run
	}
	return b, nil
}

// PreferText records whether the caller likes boards as text.
func (sv *Service) PreferText(c league.Caller, text bool) error {
	return sv.actions.Update(c.Guild, func(g game) error {
		g.Prefer(c.Player, func(p *storage.Preferences) { p.Text = text })
		return nil
	})
}
