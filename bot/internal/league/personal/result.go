package personal

import (
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A Drive is a numbered one.
type Drive struct {
	Number daily.Number
	Puzzle storage.Puzzle
}

// A Result is what a player has done on a numbered drive, as one place finds it.
type Result struct {
	scoring.Play
	Entered  bool // Entered says that the player has entered this place for the number.
	Warned   bool // Warned says that they were told what help on it would cost.
	Reviewed bool // Reviewed says that they have had it reviewed outside a server, after a win.
}

// Find returns the caller's result. While the players' own records are damaged, a server plays on by itself.
func (rs *Records) Find(in *league.Game, c league.Caller, d Drive) Result {
	g := rs.actions.In(in)
	if g.playsAlone() {
		return Result{Play: g.localPlay(c.Player, d), Entered: true, Warned: true}
	}
	here := g.localPlay(c.Player, d)
	r := g.merged(c.Player, d, here)
	return Result{Play: playOf(r), Entered: g.hasEntered(c, r, here), Warned: r.Warned, Reviewed: r.Reviewed}
}

func (g game) playsAlone() bool { return !g.outside() && g.Damaged() }

func playOf(r storage.PersonalResult) scoring.Play { return scoring.Play{Play: r.Play, Par: r.Par} }

func (g game) hasOpen(n daily.Number) bool { return g.IsOpen() && league.NumberOf(g.Today()) == n }

// localPlay is the server's own copy, if it has the number open.
func (g game) localPlay(player storage.PlayerID, d Drive) scoring.Play {
	if !g.hasOpen(d.Number) {
		return scoring.Play{Par: d.Puzzle.Par}
	}
	return g.PlayOn(g.Today(), player)
}

// read returns a player's result, which may be new, with whatever they did in this server while it played alone.
func (g game) read(player storage.PlayerID, d Drive) storage.PersonalResult {
	return g.merged(player, d, g.localPlay(player, d))
}

func (g game) merged(player storage.PlayerID, d Drive, here scoring.Play) storage.PersonalResult {
	r := g.stored(player, d.Number)
	r.Par = d.Puzzle.Par
	play := playOf(r)
	play.CatchUp(here.Play)
	r.Play = play.Play
	return r
}

func (g game) stored(player storage.PlayerID, n daily.Number) storage.PersonalResult {
	id := storage.PersonalResultID{Player: player, Number: storage.DriveNumber(n)}
	r, _ := g.Results().Get(id)
	r.PersonalResultID = id
	return g.asOfNow(r)
}

// asOfNow counts a win that was left on the board, once the number has closed in the chats that the player entered.
func (g game) asOfNow(r storage.PersonalResult) storage.PersonalResult {
	if r.InChat && !r.Won() && r.UnsentTime > 0 && !g.Now().Before(Closes(daily.Number(r.Number))) {
		play := playOf(r)
		play.Win(r.UnsentTime, r.Unsent)
		r.Play, r.ChatPoints = play.Play, play.Points()
	}
	return r
}

// hasEntered reports false for a server whose copy has fallen behind, as after a restore, so that entering mends it.
func (g game) hasEntered(c league.Caller, r storage.PersonalResult, here scoring.Play) bool {
	if g.outside() {
		seat, _ := g.Seats().Get(seatOf(c))
		return slices.Contains(seat.Numbers, r.Number)
	}
	_, entered := g.Entrant(c.Player)
	return entered && slices.Contains(r.Servers, g.Guild()) && !isAhead(r, here)
}

func isAhead(r storage.PersonalResult, here scoring.Play) bool {
	return r.Best != here.Best || r.Hints != here.Hints || r.Sabotage.Gain != here.Sabotage.Gain
}

// Enter enters the caller in their place, which must be scoring the drive, and brings their result along.
// It reports whether that is news to them: they had won elsewhere, or bought a hint.
func (rs *Records) Enter(in *league.Game, c league.Caller, d Drive) (cameAlong bool) {
	g := rs.actions.In(in)
	if g.playsAlone() {
		return false
	}
	here := g.localPlay(c.Player, d)
	r := g.merged(c.Player, d, here)
	if g.hasEntered(c, r, here) {
		return false
	}
	if g.outside() {
		r.InChat = true
		g.seat(c, d.Number)
	} else {
		g.Enter(c)
		r.Servers = append(slices.DeleteFunc(r.Servers, func(guild storage.GuildID) bool { return guild == g.Guild() }), g.Guild())
	}
	g.store(r, d)
	return isAhead(r, here)
}

// Keep stores what the caller has done on a drive that their place is scoring, and carries it to the servers that they have entered.
func (rs *Records) Keep(in *league.Game, c league.Caller, d Drive, play storage.Play) {
	g := rs.actions.In(in)
	if g.playsAlone() {
		g.KeepPlay(c, play)
		return
	}
	r := g.read(c.Player, d)
	r.Play = play
	g.store(r, d)
}

// Warn notes that the caller has been told what help on a live number would cost them.
func (rs *Records) Warn(in *league.Game, c league.Caller, d Drive) {
	rs.actions.In(in).change(c.Player, d, func(r *storage.PersonalResult) { r.Warned = true })
}

// Study notes that the caller has had free help on a live number. Before a scored win that marks them in every place.
func (rs *Records) Study(in *league.Game, c league.Caller, d Drive) {
	rs.actions.In(in).change(c.Player, d, func(r *storage.PersonalResult) {
		if r.Won() {
			r.Reviewed = r.Reviewed || c.Outside()
		} else {
			r.Insider = true
		}
	})
}

// OnUnsentWin makes the win that a server has counted at its close the player's first, unless they have one.
func (g game) OnUnsentWin(c league.Caller) {
	if n := league.NumberOf(g.Today()); n > 0 {
		g.change(c.Player, Drive{n, g.Today().Puzzle}, func(*storage.PersonalResult) {}) // Reading the result takes the win up.
	}
}

func (g game) change(player storage.PlayerID, d Drive, change func(*storage.PersonalResult)) {
	if !g.playsAlone() && !g.IsBarredEverywhere(player, d.Number) {
		r := g.read(player, d)
		change(&r)
		g.store(r, d)
	}
}

// store is the one way in which a live number's result changes.
func (g game) store(r storage.PersonalResult, d Drive) {
	if !g.Results().Has(r.PersonalResultID) {
		g.settle(r.Player)
	}
	if g.Now().Before(Closes(d.Number)) { // What a server scores after that is nothing to the chats.
		if r.Unsent != "" && !r.Won() {
			r.UnsentTime = d.Puzzle.Replay(r.Unsent).Time()
		}
		r.ChatPoints, r.ChatGain = playOf(r).Points(), r.Sabotage.Gain
	}
	for _, guild := range r.Servers {
		g.carry(r, guild)
	}
	g.put(r)
	if r.Number <= g.storedCareer(r.Player).Until { // A server has closed its day late, as after an outage.
		g.PersonalCareers().Delete(r.Player)
	}
}

// put stores a result, and counts a first win in its number's tally.
func (g game) put(r storage.PersonalResult) {
	if r.Won() && !r.Tallied {
		r.Tallied = true
		g.tally(r)
	}
	g.Results().Put(r)
}

// carry copies a result to a server, if that is still scoring the number and has not forgotten the player since they entered.
func (g game) carry(r storage.PersonalResult, guild storage.GuildID) {
	server, reached := g.Game, true
	if guild != g.Guild() {
		server, reached = g.Other(guild)
	}
	if !reached || !server.Scores(daily.Number(r.Number)) || server.IsBarred(r.Player) {
		return
	}
	if c, entered := server.Entrant(r.Player); entered {
		play := playOf(r)
		play.CatchUp(server.PlayOn(server.Today(), r.Player).Play)
		play.Runs = nil // Only hints need them, which read the player's own record.
		server.KeepPlay(c, play.Play)
	}
}
