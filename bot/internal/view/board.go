package view

import (
	"slices"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/storage"
)

// A ChatBoard is a board that is played by decisions. It lives in the ids of its
// controls, so it survives a restart, and a double tap does the same thing twice.
type ChatBoard struct {
	session.Board
	Owner     storage.PlayerID
	Decisions board.Decisions
	State     string // State stands for Decisions in an id.
	// Picture stands in place of the map, unless it is nil.
	Picture   *discord.File
	Suggested []session.Source // Suggested has the lessons to offer.
	// LastToReview is an earlier drive whose review is on offer, or zero.
	LastToReview session.Source
	// Web says that the host has a web board. Link opens this board there, if one has just been made.
	Web  bool
	Link string
}

// FreshBoard returns a board before any decision.
func FreshBoard(owner storage.PlayerID, b session.Board) ChatBoard {
	return ChatBoard{Board: b, Owner: owner, Decisions: board.New(b.Drive)}
}

// Fields are those of the board's controls.
func (b ChatBoard) Fields() []string {
	return []string{Number(b.Owner), b.Source.String(), b.State, Number(b.Hints.Count)}
}

// Board writes a board. Notes go under its map.
func Board(l *words.Language, b ChatBoard, notes ...string) discord.Reply {
	var advice, drawing, status string
	if b.Source.Origin == session.FromTutorial {
		advice = "💡 " + lesson(l, b.Source, "text")
	}
	var rows []discord.Row
	if run := b.Decisions.Run(); run.End.Over() {
		drawing, status, rows = render.Route(run), ending(l, b, run), []discord.Row{endRow(l, b, run)}
	} else {
		drawing, status, rows = render.Progress(run), position(l, b, run), decisionRows(l, b)
	}
	reply := Private(Title(l, b.Board), advice, When(b.Picture == nil, discord.Fence(drawing)), status, hintLine(l, b.Hints.Moves),
		When(b.Hints.Complete, l.Say("hint.rest")),
		When(len(b.Suggested) > 0, l.Say("board.new_here")), Lines(notes...), unsentLine(l, b),
		When(b.WouldMark, l.Say("board.would_mark", "Number", b.Number)))
	if b.Picture != nil {
		reply.Files = []discord.File{*b.Picture}
	}
	if b.Link != "" {
		rows[0].Buttons = slices.Insert(rows[0].Buttons, 0, LinkButton(l, b.Link))
	}
	rows = append(rows, toolRow(l, b), asideRow(l, b))
	reply.Rows = rows
	return reply
}

// Best tells a player who has won a day what they have.
func Best(l *words.Language, b session.Board) string {
	if b.Best == nil {
		return ""
	}
	return l.Say("board.best", "Time", b.Best.Time, "Unit", words.Unit(b.Drive), "Points", b.Best.Points, "Par", b.Best.Par)
}

// offersUnsent reports whether the player has a win to submit, and this board is fresh or has ended worse.
func (b ChatBoard) offersUnsent() bool {
	g := b.Decisions.Game()
	return b.Unsent != nil && (b.Decisions.Fresh() || g.Over()) && (!g.Won() || b.Unsent.Time() < g.Time())
}

func unsentLine(l *words.Language, b ChatBoard) string {
	if !b.offersUnsent() {
		return ""
	}
	return Lines(l.Say("board.unsent", "Moves", MovesCode(b.Unsent.Moves()), "Time", b.Unsent.Time(), "Unit", words.Unit(b.Drive)),
		When(b.Terms.Scored && b.Best == nil && !b.Decisions.Game().Won(), l.Say("board.counts_at_close")))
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
func position(l *words.Language, b ChatBoard, run engine.Run) string {
	g, moves := run.End, run.Moves()
	left, rules := "board.left", "board.rules"
	if g.Drive().Spares > 0 {
		left, rules = "board.left_with_spares", "board.rules_with_spares"
	}
	explained := pieceRules(l, g.Drive(), "-# ")
	if b.Picture != nil {
		rules, explained = "board.rules_pictured", pictureRules(l, g.Drive())
	}
	return Lines(
		leaderLine(l, g, b.Picture != nil),
		When(!b.Decisions.Fresh(), carrying(l, g)),
		l.Say(left, "Clones", g.ClonesLeft(), "Spares", g.SparesLeft(), "Rounds", g.Drive().Rounds-g.Played()),
		When(len(moves) > 0, l.Say("board.so_far", "Moves", MovesCode(moves))),
		When(b.Decisions.Fresh() && (b.Newcomer || b.Picture == nil), l.Say(rules, "Cost", engine.CloneInterval)),
		When(b.Decisions.Fresh(), explained),
		When(b.Decisions.Fresh() && b.Live && (b.Newcomer || b.Picture == nil), l.Say("board.closes", "When", discord.Timestamp(b.Closes, 'R'))),
	)
}

func ending(l *words.Language, b ChatBoard, run engine.Run) string {
	var next string
	switch {
	case !run.Won():
		next = l.Say("board.lost")
	case b.Terms.Contested:
		next = l.Say("board.won_contest")
	case b.Sealed:
		next = l.Say("duel.one_win")
	case !b.Terms.Scored:
		next = l.Say("board.won_unscored")
	case b.Best == nil:
		next = Lines(l.Say("board.won_first"), l.Say("board.counts_at_close"))
	case run.Time() < b.Best.Time && b.Best.PointsAt(run.Time()) <= b.Best.Points:
		next = l.Say("board.won_faster_no_points", "Time", b.Best.Time, "Unit", words.Unit(b.Drive))
	case run.Time() < b.Best.Time:
		next = l.Say("board.won_faster", "Time", b.Best.Time, "Unit", words.Unit(b.Drive))
	default:
		next = l.Say("board.best_stands", "Time", b.Best.Time, "Unit", words.Unit(b.Drive))
	}
	return Lines(MarkedVerdict(l, run), l.Say("board.moves", "Moves", RouteCode(l, run)), next)
}

// HintQuestion writes a board that offers a hint in place of its controls.
func HintQuestion(l *words.Language, b ChatBoard, offer session.HintOffer) discord.Reply {
	points := 0
	if b.Best != nil {
		points = b.Best.Points
	}
	reply := Board(l, b, l.Say("hint.ask", "Price", offer.Price, "Reach", offer.Reach),
		When(b.Best != nil, l.Say("hint.ask_won", "Points", points, "Then", offer.Points)))
	// Buy hint is not where Hint was, which a thumb may still be tapping.
	reply.Rows = []discord.Row{Row(BuyHint.Button(l.Say("hint.buy"), discord.Danger, append(b.Fields(), Number(points))...),
		Return.Button(l.Say("confirm.cancel"), discord.Secondary, b.Fields()...))}
	return reply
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
