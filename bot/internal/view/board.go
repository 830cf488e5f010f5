package view

import (
	"fmt"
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
	Picture *discord.File
	Lessons session.LessonsOnOffer
	Opened  bool // Opened says that the player has just come to the board.
	Typed   bool // Typed says that the player has just typed these moves.
	More    bool // More shows the tools in place of the moves.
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

// notation reports whether moves are shown as they are typed.
func (b ChatBoard) notation() bool { return b.Typed || b.PrefersText }

// Board writes a board. Notes go under its map.
func Board(l *words.Language, b ChatBoard, notes ...string) discord.Reply {
	var advice, drawing, status string
	if b.Source.Origin == session.FromTutorial {
		advice = "💡 " + lesson(l, b.Source, "text")
	}
	if run := b.Decisions.Run(); run.End.Over() {
		drawing, status = render.Route(run), ending(l, b, run)
	} else {
		drawing, status = render.Progress(run), position(l, b, run)
	}
	named := b.Board
	if b.Number > 0 { // The number names the drive, and takes one line.
		named.Title = ""
	}
	reply := Private(Title(l, named), advice, When(b.Picture == nil, discord.Fence(drawing)), status, rules(l, b), hints(l, b),
		Lines(notes...), When(b.Opened || b.addsNothing(), Best(l, b.Board)), unsentLine(l, b),
		When(b.WouldMark, l.Say("board.would_mark", "Number", b.Number)))
	if b.Picture != nil {
		reply.Files = []discord.File{*b.Picture}
	}
	reply.Rows = boardRows(l, b)
	return reply
}

// Best tells a player who has won a day what they have.
func Best(l *words.Language, b session.Board) string {
	if b.Best == nil {
		return ""
	}
	return l.Say("board.best", "Time", b.Best.Time, "Unit", words.Unit(b.Drive), "Points", b.Best.Points, "Par", b.Best.Par)
}

// addsNothing reports whether the board has a win that is no faster than the player's best, and so nothing to submit.
func (b ChatBoard) addsNothing() bool {
	g := b.Decisions.Game()
	return g.Won() && b.Best != nil && g.Time() >= b.Best.Time
}

// offersUnsent reports whether the player has a win to submit, and this board has just been opened or has ended worse.
func (b ChatBoard) offersUnsent() bool {
	g := b.Decisions.Game()
	return b.Unsent != nil && (b.Opened || g.Over()) && (!g.Won() || b.Unsent.Time() < g.Time())
}

func unsentLine(l *words.Language, b ChatBoard) string {
	if !b.offersUnsent() {
		return ""
	}
	return Lines(l.Say("board.unsent", "Moves", MovesFor(l, b.Unsent.Moves(), b.notation()), "Time", b.Unsent.Time(), "Unit", words.Unit(b.Drive)),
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

// greets reports whether the board may be the first that its player sees.
func (b ChatBoard) greets() bool {
	first := b.Source.Origin != session.FromTutorial || b.Source.WarmUpStep() == 1
	return b.Newcomer && first && b.Decisions.Fresh() && b.Picture != nil
}

// position tells where a game stands, and what the last tap did that a picture cannot show.
func position(l *words.Language, b ChatBoard, run engine.Run) string {
	g, moves, pictured := run.End, run.Moves(), b.Picture != nil
	if b.greets() {
		return l.Say("board.rules_pictured")
	}
	return Lines(
		handover(l, b.Decisions),
		leaderLine(l, g, pictured),
		When(b.Decisions.Loops(), l.Say("board.loops")),
		When(!b.Decisions.Fresh(), carrying(l, g)),
		When(pictured, "-# ")+Dotted(fmt.Sprint("⏱️ ", g.Played(), "/", l.Say("count.round", "Count", g.Drive().Rounds)),
			l.Say("count.clone", "Count", g.ClonesLeft()), When(g.Drive().Spares > 0, l.Say("count.spare", "Count", g.SparesLeft()))),
		When(len(moves) > 0 && b.notation(), l.Say("board.so_far", "Moves", MovesCode(moves))),
	)
}

var handoverKeys = map[engine.Action]string{engine.Wait: "board.lasered", engine.Block: "board.blocked", engine.Elevator: "board.built"}

func handover(l *words.Language, b board.Decisions) string {
	last, changed := b.Handover()
	if !changed {
		return ""
	}
	return Lines(l.Say(handoverKeys[last.Action], "Cell", last.Leader.Cell), When(last.Futile, l.Say("board.futile")))
}

// rules explains the map under More, and otherwise only what the player may not know yet.
func rules(l *words.Language, b ChatBoard) string {
	fresh, costs := b.Decisions.Fresh(), l.Say("board.turn_costs", "Cost", engine.CloneInterval)
	switch {
	case b.Picture == nil && (fresh || b.More):
		key := "board.rules"
		if b.Drive.Spares > 0 {
			key = "board.rules_with_spares"
		}
		return Lines(l.Say(key, "Cost", engine.CloneInterval), pieceRules(l, b.Drive))
	case b.Picture == nil:
		return ""
	case b.More:
		return Lines(l.Say("board.legend"), costs, pictureRules(l, b.Drive))
	case b.greets():
		return costs
	}
	return When(len(b.Lessons.Others) > 0 && !b.Decisions.Game().Won(), pictureRules(l, b.Drive))
}

func ending(l *words.Language, b ChatBoard, run engine.Run) string {
	var next string
	switch {
	case !run.Won():
		next = l.Say("board.change")
	case b.addsNothing():
		next = When(b.Best.Time > b.Best.Par, l.Say("board.change"))
	case b.Terms.Contested:
		next = l.Say("board.won_contest")
	case b.Sealed:
		next = l.Say("duel.one_win")
	case !b.Terms.Scored:
		next = l.Say("board.won_unscored")
	case b.Best == nil:
		next = l.Say("board.won_first")
	case b.Best.PointsAt(run.Time()) <= b.Best.Points:
		next = l.Say("board.won_faster_no_points", "Time", b.Best.Time, "Unit", words.Unit(b.Drive))
	default:
		next = l.Say("board.won_faster", "Time", b.Best.Time, "Unit", words.Unit(b.Drive))
	}
	handover, _ := b.Decisions.Handover()
	return Lines(MarkedVerdict(l, run), When(handover.Futile, l.Say("board.futile")), When(b.notation(), l.Say("board.moves", "Moves", MovesFor(l, run.Moves(), true))), next)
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

// hints that were bought are out of sight on a board that has followed them to a win.
func hints(l *words.Language, b ChatBoard) string {
	run := b.Decisions.Run()
	if n := len(b.Hints.Moves); run.Won() && b.Terms.Hints == session.SoldHints && len(run.Moves()) >= n && slices.Equal(run.Moves()[:n], b.Hints.Moves) {
		return ""
	}
	return Lines(hintLine(l, b.Hints.Moves), When(b.Hints.Complete, l.Say("hint.rest")))
}

// hintLine shows the start of a par route. A wait in it stands before a cell that the leader passes more than once.
func hintLine(l *words.Language, hints engine.Moves) string {
	var steps []string
	for _, m := range hints {
		if m.Action == engine.Wait {
			steps = append(steps, l.Say("hint.wait", "Rounds", max(m.Count, 1)))
		} else {
			steps = append(steps, Spaced(icons[m.Action], Bold(l.Say(actKeys[m.Action], "Cell", m.At))))
		}
	}
	return When(len(steps) > 0, l.Say("hint.route", "Steps", steps))
}
