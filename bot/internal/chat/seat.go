package chat

import (
	"fmt"
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A seat is one player at a board. It lives in the ids of the board's
// controls, so it survives a restart, and a double tap does the same thing twice.
type seat struct {
	league.Stage
	board board.Board
	hints int // shown
}

const (
	// mostState leaves room in an id for the verb, owner, source and hints.
	mostState = 56
	// keptMark starts the name of a state that was too long, and is stored instead.
	keptMark = "~"
)

func newSeat(stage league.Stage) seat {
	return seat{Stage: stage, board: board.New(stage.Puzzle.Drive), hints: stage.Result.Hints}
}

// stageOf finds the drive that a field of the control names.
func (c *Chat) stageOf(r request, field int) (league.Stage, error) {
	source, err := r.source(field)
	if err != nil {
		return league.Stage{}, err
	}
	return c.league.Play.Stage(r.caller, source)
}

// seatOf reads the seat out of the control that was used.
func (c *Chat) seatOf(r request) (seat, error) {
	if !r.owned() {
		return seat{}, league.Refusal("That board is someone else's. `/puzzle` opens your own.")
	}
	stage, err := c.stageOf(r, 1)
	if err != nil {
		return seat{}, err
	}
	state := r.field(2)
	if name, kept := strings.CutPrefix(state, keptMark); kept {
		order, _ := strconv.ParseUint(name, 36, 64)
		if state, err = c.league.Play.KeptBoard(r.caller, storage.Order(order)); err != nil {
			return seat{}, err
		}
	}
	opened, ok := board.Open(stage.Puzzle.Drive, state)
	if !ok {
		return seat{}, errStale
	}
	s := seat{Stage: stage, board: opened, hints: stage.Result.Hints}
	if !stage.Live { // on the open day only the record says which hints were paid for
		s.hints = max(s.hints, r.small(3))
	}
	return s, nil
}

// fields returns what [Chat.seatOf] reads.
func (c *Chat) fields(r request, source league.Source, state string, hints int) ([]string, error) {
	if len(state) > mostState {
		order, err := c.league.Play.KeepBoard(r.caller, state)
		if err != nil {
			return nil, err
		}
		state = keptMark + number(order)
	}
	return []string{number(r.caller.Player), sourceField(source), state, number(hints)}, nil
}

// title says which drive a stage is, and whether it counts.
func (c *Chat) title(s league.Stage) string {
	name := discord.Escape(s.Puzzle.Title)
	switch s.Source.Origin {
	case league.FromDay:
		return lines("### "+dayTitle(s.Day), when(!s.Live, fmt.Sprintf("-# Day %d has closed, so this is practice.", s.Day.Number)))
	case league.FromTutorial:
		return "### " + dotted(fmt.Sprintf("Lesson %d of %d", s.Source.Number, c.league.Play.Lessons()), name)
	case league.FromSandbox:
		return "### " + dotted("Playtest", name)
	}
	return "### " + dotted("Practice", name, fmt.Sprint("level ", s.Puzzle.Level))
}
