package engine

import (
	"slices"
	"unicode/utf8"
)

// MaxMovesLength is the most characters that [ParseMoves] reads.
const MaxMovesLength = 6000

// ParseMoves reads moves as players type them: words or letters (wwb), counted
// waits (5W B) and places (B 2:7), freely mixed. Places must lie inside d.
// Its errors are of type [*MoveError].
func ParseMoves(text string, d Drive) (Moves, error) {
	if n := utf8.RuneCountInString(text); n > MaxMovesLength {
		return nil, tooLong(n)
	}
	p := parser{text: normalise(text), drive: d}
	tokens, err := scan(p.text)
	if err != nil {
		return nil, err
	}
	if len(tokens) == 0 {
		return nil, noMoves()
	}
	if err := p.group(tokens); err != nil {
		return nil, err
	}
	for _, n := range p.numbers {
		if err := p.count(n); err != nil {
			return nil, err
		}
	}
	var moves Moves
	for _, m := range p.moves {
		moves = moves.add(m.Move)
	}
	return moves, nil
}

// A parser first groups tokens into moves and loose numbers, and then gives
// each number to a move, since that takes both of its neighbours.
type parser struct {
	text    string
	drive   Drive
	moves   []typedMove
	numbers []looseNumber
}

type typedMove struct {
	Move
	start, end int
}

type looseNumber struct {
	token
	next                        int // next is the index of the move after it.
	touchesBefore, touchesAfter bool
}

func (p *parser) excerpt(start, end int) string { return excerpt(p.text[start:end]) }

func (p *parser) group(tokens []token) error {
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; t.kind {
		case actionToken:
			used, err := p.readMove(tokens[i:])
			if err != nil {
				return err
			}
			i += used - 1
		case numberToken:
			p.numbers = append(p.numbers, looseNumber{t, len(p.moves), touches(tokens, i, -1), touches(tokens, i, +1)})
		case onToken:
			if err := p.carryOn(tokens[i:]); err != nil {
				return err
			}
		case timesToken:
			if !startsWith(tokens[max(i-1, 0):], actionToken, timesToken, numberToken) &&
				!startsWith(tokens[max(i-1, 0):], numberToken, timesToken, actionToken) {
				return notAMove(wordAround(p.text, t.start))
			}
		default:
			return brokenPlace(wordAround(p.text, t.start))
		}
	}
	return nil
}

// readMove takes an action with its place, if any, and counts the tokens that it used.
func (p *parser) readMove(tokens []token) (int, error) {
	m := typedMove{Move{Action: tokens[0].action}, tokens[0].start, tokens[0].end}
	floor, pos := placeIn(tokens)
	if pos == 0 {
		p.moves = append(p.moves, m)
		return 1, nil
	}
	m.Placed, m.At, m.end = true, Cell{tokens[floor].number, tokens[pos].number}, tokens[pos].end
	if !p.drive.Contains(m.At) {
		return 0, outside(p.excerpt(m.start, m.end), p.drive.corner())
	}
	p.moves = append(p.moves, m)
	return pos + 1, nil
}

// placeIn finds the two numbers of the place after a block or a build that starts tokens. Both are 0 without one.
func placeIn(tokens []token) (floor, pos int) {
	if tokens[0].kind != actionToken || tokens[0].action == Wait {
		return 0, 0
	}
	floor = 1
	if startsWith(tokens[floor:], atToken) {
		floor++
	}
	switch {
	case startsWith(tokens[floor:], numberToken, colonToken, numberToken):
		return floor, floor + 2
	case startsWith(tokens[floor:], numberToken, numberToken):
		return floor, floor + 1
	}
	return 0, 0
}

// carryOn takes the "carry on" that starts tokens. Before a place or at the end, the leader does so anyway.
func (p *parser) carryOn(tokens []token) error {
	t, rest := tokens[0], tokens[1:]
	if len(rest) > 0 && rest[0].kind != onToken {
		if _, pos := placeIn(rest); pos == 0 {
			return vagueWait(p.excerpt(t.start, t.end))
		}
	}
	if len(rest) == 0 && len(p.moves) == 0 {
		p.moves = append(p.moves, typedMove{Move{Action: Wait}, t.start, t.end})
	}
	return nil
}

func startsWith(tokens []token, kinds ...tokenKind) bool {
	return len(tokens) >= len(kinds) &&
		slices.EqualFunc(tokens[:len(kinds)], kinds, func(t token, k tokenKind) bool { return t.kind == k })
}

// touches reports whether the number tokens[i] is joined to the move on one side of it.
func touches(tokens []token, i, side int) bool {
	if i+side < 0 || i+side >= len(tokens) {
		return false
	}
	n, other := tokens[i], tokens[i+side]
	return other.kind == timesToken || other.kind == actionToken && (other.end == n.start || other.start == n.end)
}

// count gives n to the wait that it belongs to.
func (p *parser) count(n looseNumber) error {
	var neighbours []*typedMove
	if n.next > 0 && (n.touchesBefore || !n.touchesAfter) {
		neighbours = append(neighbours, &p.moves[n.next-1])
	}
	if n.next < len(p.moves) && (n.touchesAfter || !n.touchesBefore) {
		neighbours = append(neighbours, &p.moves[n.next])
	}
	for _, m := range neighbours {
		if m.Action != Wait || m.Count != 0 {
			continue
		}
		m.Count, m.start, m.end = n.number, min(m.start, n.start), max(m.end, n.end)
		if n.number < 1 || n.number > MaxRounds {
			return badCount(p.excerpt(m.start, m.end))
		}
		return nil
	}
	if len(neighbours) == 0 {
		return loneNumber(p.excerpt(n.start, n.end))
	}
	for _, m := range neighbours {
		if m.Action != Wait && n.number == 1 && (n.touchesBefore || n.touchesAfter) {
			return nil
		}
	}
	first, last := neighbours[0], neighbours[len(neighbours)-1]
	return strayNumber(p.excerpt(min(first.start, n.start), max(last.end, n.end)))
}
