package league

import (
	"time"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// Keys are what it takes to open a league's tables. Only the code that calls [New] has them.
type Keys struct{ league *League }

// An Access is all that a feature is given: the league, and tables of the type T.
type Access[T any] struct {
	League *League
	open   func(*storage.Tx) T
}

// Grant returns access to the tables that open gives.
func Grant[T any](keys Keys, open func(*storage.Tx) T) Access[T] { return Access[T]{keys.league, open} }

// View runs read on a snapshot of the tables alone, for work that needs no game.
func (a Access[T]) View(guild storage.GuildID, read func(T) error) error {
	return a.League.opts.DB.View(guild, func(tx *storage.Tx) error { return read(a.open(tx)) })
}

// Update is View for an action that writes. It may run more than once.
func (a Access[T]) Update(guild storage.GuildID, action func(T) error) error {
	return a.League.opts.DB.Update(guild, func(tx *storage.Tx) error { return action(a.open(tx)) })
}

// Actions run a feature's code in a server's game. G is the feature's own view of that: the [Game] and its tables.
type Actions[G any] struct {
	league *League
	// In returns the feature's view of an action that another package is running.
	In func(*Game) G
}

// Bind returns the actions of a feature, which makes its view with join.
func Bind[T, G any](a Access[T], join func(*Game, T) G) Actions[G] {
	return Actions[G]{a.League, func(g *Game) G { return join(g, a.open(g.tx)) }}
}

// Update runs action atomically, on the day that is open by now. It may run more than once.
func (a Actions[G]) Update(guild storage.GuildID, action func(G) error) error {
	return a.league.update(guild, func(g *Game) error { return action(a.In(g)) })
}

// Amend is Update that turns no day.
func (a Actions[G]) Amend(guild storage.GuildID, action func(G) error) error {
	return a.league.amend(guild, func(g *Game) error { return action(a.In(g)) })
}

// View runs read on a snapshot, after turning the day if its time has come.
func (a Actions[G]) View(guild storage.GuildID, read func(G) error) error {
	return a.league.view(guild, func(g *Game) error { return read(a.In(g)) })
}

// Peek is View that turns no day. It alone may be called from the pool.
func (a Actions[G]) Peek(guild storage.GuildID, read func(G) error) error {
	return a.league.peek(guild, func(g *Game) error { return read(a.In(g)) })
}

// Hooks are how the kernel calls on a feature, within its own actions. A feature's view embeds [NoHooks], and has the methods that it needs.
type Hooks interface {
	// NextDeadline is when OnDeadline has to run, or zero for never.
	NextDeadline() time.Time
	// OnDeadline runs before any action from then on, and before the day turns.
	OnDeadline()
	// OnGapsEnd runs before the kernel forgets what [Game.Away] returns, and after it has mended a wrong clock.
	OnGapsEnd()
	// OnDay runs after a day has opened or closed, and after its close has moved.
	OnDay()
	// OnUnsentWin runs after the close of a day has counted a win that a player left on the board.
	OnUnsentWin(Caller)
	// OnSetup runs after an admin has changed the server's settings.
	OnSetup(before storage.Server)
	// OnDequeue runs after a puzzle has left the queue without having had its day.
	OnDequeue(storage.Puzzle)
	// OnRecap adds what the feature knows of a closed day.
	OnRecap(storage.Day, *Recap)
	// OnAgenda adds the feature's work for the scheduler.
	OnAgenda(*Agenda)

	// OnExport adds what [storage.Tx.RecordsOf] does not give to a player's data.
	OnExport(storage.PlayerID, Dossier)
	// OnForget runs before a player's records are deleted, and takes the player out of all others.
	OnForget(storage.PlayerID)

	// OnAudit reports whatever in the feature's tables does not follow from the facts.
	OnAudit(Report)
	// OnRepair makes the feature's derived tables and totals again.
	OnRepair()

	// HasSeen reports whether the feature has shown a puzzle to a player before its day.
	HasSeen(storage.PlayerID, storage.Puzzle) bool
	// KnowsAuthor reports whether the feature could find a puzzle again if its author deleted their data.
	KnowsAuthor(storage.Puzzle) bool
	// Rating is a player's place in the standings of [storage.Ratings], if the feature rates them.
	Rating(storage.PlayerID) (scoring.Total, bool)
}

// A Report takes one problem that an audit has found.
type Report func(format string, args ...any)

// Hook has the kernel call a feature's hooks. It must be called before the league's first action.
func Hook[G Hooks](a Actions[G]) {
	a.league.hooks = append(a.league.hooks, func(g *Game) Hooks { return a.In(g) })
}

// features yields each feature's view of the action.
func (g *Game) features(yield func(Hooks) bool) {
	for _, in := range g.league.hooks {
		if !yield(in(g)) {
			return
		}
	}
}

func (g *Game) callFeatures(hook func(Hooks)) {
	for feature := range g.features {
		hook(feature)
	}
}

func (g *Game) anyFeature(says func(Hooks) bool) bool {
	for feature := range g.features {
		if says(feature) {
			return true
		}
	}
	return false
}

// AuditFeatures has each feature check its own tables.
func (g *Game) AuditFeatures(report Report) { g.callFeatures(func(f Hooks) { f.OnAudit(report) }) }

// RepairFeatures has each feature repair its own tables.
func (g *Game) RepairFeatures() { g.callFeatures(Hooks.OnRepair) }

// NoHooks has every method of [Hooks], and does nothing in any.
type NoHooks struct{ noHooks }

type noHooks struct{}

func (noHooks) NextDeadline() time.Time                       { return time.Time{} }
func (noHooks) OnDeadline()                                   {}
func (noHooks) OnGapsEnd()                                    {}
func (noHooks) OnDay()                                        {}
func (noHooks) OnUnsentWin(Caller)                            {}
func (noHooks) OnSetup(storage.Server)                        {}
func (noHooks) OnDequeue(storage.Puzzle)                      {}
func (noHooks) OnRecap(storage.Day, *Recap)                   {}
func (noHooks) OnAgenda(*Agenda)                              {}
func (noHooks) OnExport(storage.PlayerID, Dossier)            {}
func (noHooks) OnForget(storage.PlayerID)                     {}
func (noHooks) OnAudit(Report)                                {}
func (noHooks) OnRepair()                                     {}
func (noHooks) HasSeen(storage.PlayerID, storage.Puzzle) bool { return false }
func (noHooks) KnowsAuthor(storage.Puzzle) bool               { return false }
func (noHooks) Rating(storage.PlayerID) (scoring.Total, bool) { return scoring.Total{}, false }
