// Package session holds the rules of playing a board: opening it, deciding, hints, reviews,
// submitting, and what its player may be shown. It has no Discord, no HTTP and no wording.
//
// A face, such as the chat, keeps only a [Seat] and the player's moves between requests, and neither is trusted.
// The stored puzzle never leaves this package. What is handed out is built from it field by field, so a par or
// a solution that the player may not know is absent, and there is nothing that a face has to hide.
package session

import (
	"log/slog"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/league/contest"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session/rules"
	"clonedrive/storage"
)

// Options are what a Service needs from outside.
type Options struct {
	assembly.Parts
	Pool *pool.Pool
	Now  func() time.Time // the game's clock
	Log  *slog.Logger
}

// A Service plays every player's boards. It is safe for concurrent use. The methods that take a context may wait for the pool.
type Service struct {
	play     *rules.Play
	contests *contest.Contests
	pool     *pool.Pool
	now      func() time.Time
	log      *slog.Logger
	tries    tryLimits
}

// New returns the service for a league.
func New(opts Options) *Service {
	return &Service{play: rules.New(opts.Parts), contests: opts.Contests, pool: opts.Pool, now: opts.Now, log: opts.Log}
}

// A Seat is a player at a drive.
type Seat struct {
	league.Caller
	Source Source
	// Hints is how many their board was showing, so that a request which comes twice gets one more and not two.
	Hints int
}

type (
	Source = rules.Source
	Terms  = rules.Terms
	stage  = rules.Stage
	RunKey = rules.RunKey
)

const (
	FromDay      = rules.FromDay
	FromTutorial = rules.FromTutorial
	FromDeal     = rules.FromDeal
	FromSandbox  = rules.FromSandbox
	FromSabotage = rules.FromSabotage
	FromLadder   = rules.FromLadder
	FromDuel     = rules.FromDuel
	FreeHints    = rules.FreeHints
	SoldHints    = rules.SoldHints
	BasicLessons = rules.BasicLessons
)

type Origin = rules.Origin

var KeyOf = rules.KeyOf

// OnDay names a day's drive, or the open day's for 0.
func OnDay(number storage.DayNumber) Source { return Source{Origin: FromDay, Number: uint64(number)} }

// Lesson names a drive of the tutorial, from 1.
func Lesson(number uint64) Source { return Source{Origin: FromTutorial, Number: number} }

func (sv *Service) find(seat Seat) (stage, error) {
	return sv.play.Stage(seat.Caller, seat.Source)
}
