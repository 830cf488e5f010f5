package view

import (
	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/words"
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
	reply := Private(Title(l, s.Stage), advice, discord.Fence(drawing), status, hintLine(l, hints), Lines(notes...))
	rows = append(rows, toolRow(l, s, all))
	reply.Rows = rows
	return reply, nil
}

var leaderKeys = map[engine.Direction]map[bool]string{
	engine.Left:  {false: "board.leader_left", true: "board.leader_left_on_elevator"},
	engine.Right: {false: "board.leader_right", true: "board.leader_right_on_elevator"},
}

// position tells where a game stands, and to a player who has not begun, what it is about.
func position(l *words.Language, s Seat, run engine.Run) string {
	g, moves := run.End, run.Moves()
	leader, _ := g.Leader()
	left, rules := "board.left", "board.rules"
	if g.Drive().Spares > 0 {
		left, rules = "board.left_with_spares", "board.rules_with_spares"
	}
	return Lines(
		l.Say(leaderKeys[leader.Heading][g.HasElevator(leader.Cell)], "Cell", leader.Cell),
		l.Say(left, "Clones", g.ClonesLeft(), "Spares", g.SparesLeft(), "Rounds", g.Drive().Rounds-g.Played()),
		When(len(moves) > 0, l.Say("board.so_far", "Moves", MovesCode(moves))),
		When(s.Board.Fresh(), l.Say(rules, "Cost", engine.CloneInterval)),
		When(s.Board.Fresh() && s.Live, l.Say("board.closes", "When", discord.Timestamp(s.Day.Closes, 'R'))),
	)
}

func ending(l *words.Language, s Seat, run engine.Run) string {
	var next string
	switch {
	case !run.Won():
		next = l.Say("board.lost")
	case !s.Terms.Scored:
		next = l.Say("board.won_unscored")
	case !s.Result.Won():
		next = l.Say("board.won_first")
	case len(run.Rounds) < s.Result.Best && !pays(s.Stage, len(run.Rounds)):
		next = l.Say("board.won_faster_no_points", "Rounds", s.Result.Best)
	case len(run.Rounds) < s.Result.Best:
		next = l.Say("board.won_faster", "Rounds", s.Result.Best)
	default:
		next = l.Say("board.best_stands", "Rounds", s.Result.Best)
	}
	return Lines(MarkedVerdict(l, run), l.Say("board.moves", "Moves", RouteCode(l, run)), next)
}

// pays reports whether a faster win would raise the player's points.
func pays(s league.Stage, rounds int) bool {
	faster := scoring.WinOf(s.Result)
	faster.Best = rounds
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
		steps = append(steps, l.Say(key, "Move", m))
	}
	return When(len(steps) > 0, l.Say("hint.route", "Steps", steps))
}
