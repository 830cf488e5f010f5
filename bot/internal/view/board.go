package view

import (
	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

// A Seat is one player at a board. It lives in the ids of the board's
// controls, so it survives a restart, and a double tap does the same thing twice.
type Seat struct {
	league.Stage
	Owner storage.PlayerID
	Board board.Board
	State string // stands for Board in an id
	Hints int    // shown
	// Picture stands in place of the map, unless it is nil.
	Picture *discord.File
	Offers  []uint64 // lessons
}

// NewSeat returns a seat before any decision.
func NewSeat(owner storage.PlayerID, stage league.Stage) Seat {
	return Seat{Stage: stage, Owner: owner, Board: board.New(stage.Puzzle.Drive), Hints: stage.Result.Hints}
}

// Fields are those of the seat's controls.
func (s Seat) Fields() []string {
	return []string{Number(s.Owner), SourceField(s.Source), s.State, Number(s.Hints)}
}

// Board writes a board. Notes go under its map.
func Board(l *words.Language, s Seat, notes ...string) (discord.Reply, error) {
	hints, all, err := league.Hints(s.Puzzle, s.Hints)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Terms.Hints != league.FreeHints {
		hints = s.Bought()
	}
	var advice, drawing, status string
	if s.Source.Origin == league.FromTutorial {
		advice = "💡 " + lesson(l, s.Stage, "text")
	}
	var rows []discord.Row
	if run := s.Board.Run(); run.End.Over() {
		drawing, status, rows = render.Route(run), ending(l, s, run), []discord.Row{endRow(l, s, run)}
	} else {
		drawing, status, rows = render.Progress(run), position(l, s, run), decisionRows(l, s)
	}
	reply := Private(Title(l, s.Stage), advice, When(s.Picture == nil, discord.Fence(drawing)), status, hintLine(l, hints),
		When(s.Terms.Hints == league.SoldHints && s.HasAllHints(), l.Say("hint.rest")),
		When(len(s.Offers) > 0, l.Say("board.new_here")), Lines(notes...), unsentLine(l, s))
	if s.Picture != nil {
		reply.Files = []discord.File{*s.Picture}
	}
	rows = append(rows, toolRow(l, s, all), asideRow(l, s))
	reply.Rows = rows
	return reply, nil
}

// Best tells a player who has won a day what they have.
func Best(l *words.Language, s league.Stage) string {
	r := s.Result
	if !r.Won() {
		return ""
	}
	return l.Say("board.best", "Time", r.Best, "Unit", Unit(s.Puzzle.Drive), "Points", r.Points, "Par", r.Par)
}

// unsentElsewhere returns a win that the player has yet to submit, if their board is fresh or has ended worse.
func (s Seat) unsentElsewhere() (engine.Run, bool) {
	g := s.Board.Game()
	if !s.Terms.Scored && !s.Terms.Contested || !s.Board.Fresh() && !g.Over() {
		return engine.Run{}, false
	}
	run, some := s.UnsentRun()
	return run, some && (!g.Won() || run.Time() < g.Time())
}

func unsentLine(l *words.Language, s Seat) string {
	run, some := s.unsentElsewhere()
	if !some {
		return ""
	}
	return Lines(l.Say("board.unsent", "Moves", MovesCode(run.Moves()), "Time", run.Time(), "Unit", Unit(s.Puzzle.Drive)),
		When(s.Terms.Scored && !s.Result.Won() && !s.Board.Game().Won(), l.Say("board.counts_at_close")))
}

// leaderKeys go by what the leader stands on, and hides; then by whether it heads right.
var leaderKeys = map[engine.Glyph][2]string{
	'^':           {"board.leader_left_on_elevator", "board.leader_right_on_elevator"},
	engine.Chute:  {"board.leader_left_on_chute", "board.leader_right_on_chute"},
	engine.Portal: {"board.leader_left_on_portal", "board.leader_right_on_portal"},
}

// leaderLine says which mark is the leader's, on a map in text.
func leaderLine(l *words.Language, g engine.Game, pictured bool) string {
	leader, _ := g.Leader()
	terrain := g.Terrain()
	under := terrain.PieceOn(leader.Cell)
	if g.HasElevator(leader.Cell) {
		under = '^'
	}
	keys, ok := leaderKeys[under]
	if !ok {
		keys = [2]string{"board.leader_left", "board.leader_right"}
	}
	return l.Say(keys[(leader.Heading+1)/2], "Cell", leader.Cell, "Mark", When(!pictured, " `@`"))
}

// position tells where a game stands, and to a player who has not begun, what it is about.
func position(l *words.Language, s Seat, run engine.Run) string {
	g, moves := run.End, run.Moves()
	left, rules := "board.left", "board.rules"
	if g.Drive().Spares > 0 {
		left, rules = "board.left_with_spares", "board.rules_with_spares"
	}
	explained := pieceRules(l, g.Drive(), "-# ")
	if s.Picture != nil {
		rules, explained = "board.rules_pictured", pictureRules(l, g.Drive())
	}
	return Lines(
		leaderLine(l, g, s.Picture != nil),
		When(!s.Board.Fresh(), carrying(l, g)),
		l.Say(left, "Clones", g.ClonesLeft(), "Spares", g.SparesLeft(), "Rounds", g.Drive().Rounds-g.Played()),
		When(len(moves) > 0, l.Say("board.so_far", "Moves", MovesCode(moves))),
		When(s.Board.Fresh() && (s.Newcomer || s.Picture == nil), l.Say(rules, "Cost", engine.CloneInterval)),
		When(s.Board.Fresh(), explained),
		When(s.Board.Fresh() && s.Live && (s.Newcomer || s.Picture == nil), l.Say("board.closes", "When", discord.Timestamp(s.Day.Closes, 'R'))),
	)
}

func ending(l *words.Language, s Seat, run engine.Run) string {
	var next string
	switch {
	case !run.Won():
		next = l.Say("board.lost")
	case s.Terms.Contested:
		next = l.Say("board.won_contest")
	case s.Sealed:
		next = l.Say("duel.one_win")
	case !s.Terms.Scored:
		next = l.Say("board.won_unscored")
	case !s.Result.Won():
		next = Lines(l.Say("board.won_first"), l.Say("board.counts_at_close"))
	case run.Time() < s.Result.Best && !pays(s.Stage, run.Time()):
		next = l.Say("board.won_faster_no_points", "Time", s.Result.Best, "Unit", Unit(s.Puzzle.Drive))
	case run.Time() < s.Result.Best:
		next = l.Say("board.won_faster", "Time", s.Result.Best, "Unit", Unit(s.Puzzle.Drive))
	default:
		next = l.Say("board.best_stands", "Time", s.Result.Best, "Unit", Unit(s.Puzzle.Drive))
	}
	return Lines(MarkedVerdict(l, run), l.Say("board.moves", "Moves", RouteCode(l, run)), next)
}

// pays reports whether a faster win would raise the player's points.
func pays(s league.Stage, time int) bool {
	faster := scoring.WinOf(s.Result)
	faster.Best = time
	return faster.Points(s.Puzzle.Par) > s.Result.Points
}

// HintQuestion writes a board that offers a hint in place of its controls.
func HintQuestion(l *words.Language, s Seat, offer league.HintOffer) (discord.Reply, error) {
	reply, err := Board(l, s, l.Say("hint.ask", "Price", scoring.HintPrice, "Reach", offer.Reach),
		When(s.Result.Won(), l.Say("hint.ask_won", "Points", s.Result.Points, "Then", offer.Points)))
	// Buy hint is not where Hint was, which a thumb may still be tapping.
	reply.Rows = []discord.Row{Row(BuyHint.Button(l.Say("hint.buy"), discord.Danger, append(s.Fields(), Number(s.Result.Points))...),
		Return.Button(l.Say("confirm.cancel"), discord.Secondary, s.Fields()...))}
	return reply, err
}

// hintLine shows the start of a par route. A wait in it stands before a cell that the leader passes more than once.
func hintLine(l *words.Language, hints engine.Moves) string {
	var steps []string
	for _, m := range hints {
		key := map[engine.Action]string{engine.Wait: "hint.wait", engine.Block: "hint.turn", engine.Elevator: "hint.build"}[m.Action]
		steps = append(steps, l.Say(key, "Move", m, "Icon", icons[m.Action]))
	}
	return When(len(steps) > 0, l.Say("hint.route", "Steps", steps))
}
