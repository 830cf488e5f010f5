package chat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// defaultLevel is the hardest without spare elevators.
const defaultLevel = 2

func (c *Chat) puzzle(r request) (discord.Reply, error) {
	n, _ := r.Int("number")
	return c.openBoard(r, league.OnDay(storage.DayNumber(n)))
}

func (c *Chat) play(r request) (discord.Reply, error) {
	source, err := r.source(0)
	if err != nil {
		return discord.Reply{}, err
	}
	return c.openBoard(r, source)
}

func (c *Chat) openBoard(r request, source league.Source) (discord.Reply, error) {
	stage, err := c.league.Play.Stage(r.caller, source)
	if err != nil {
		return discord.Reply{}, err
	}
	best := stage.Result
	return c.showBoard(r, newSeat(stage), when(best.Won(),
		fmt.Sprintf("✅ Your best is %s, for %s. Par is %d.", count(best.Best, "round"), count(best.Points, "point"), best.Par)))
}

func (c *Chat) practice(r request) (discord.Reply, error) {
	level, ok := r.Int("level")
	if !ok {
		level = defaultLevel
	}
	return c.dealLevel(r, level)
}

func (c *Chat) deal(r request) (discord.Reply, error) { return c.dealLevel(r, r.small(0)) }

func (c *Chat) dealLevel(r request, level int) (discord.Reply, error) {
	return c.workshop.do(r, func() (discord.Reply, error) {
		source, err := c.league.Play.Deal(r.caller, puzzles.Level(level))
		if err != nil {
			return discord.Reply{}, err
		}
		return c.openBoard(r, source)
	})
}

// A seated handler is for a control that carries a seat.
type seatedHandler func(*Chat, request, seat) (discord.Reply, error)

func seated(handle seatedHandler) handler {
	return func(c *Chat, r request) (discord.Reply, error) {
		s, err := c.seatOf(r)
		if err != nil {
			return discord.Reply{}, err
		}
		return handle(c, r, s)
	}
}

// inPlace has a handler's reply replace the private message that was tapped.
func inPlace(handle handler) handler {
	return func(c *Chat, r request) (discord.Reply, error) {
		reply, err := handle(c, r)
		reply.Update = true
		return reply, err
	}
}

// deciding makes a handler of a change to the board.
func deciding(decide func(board.Board, request) board.Board) handler {
	return inPlace(seated(func(c *Chat, r request, s seat) (discord.Reply, error) {
		s.board = decide(s.board, r)
		if g := s.board.Game(); s.Live && g.Over() && !g.Won() { // a loss costs nothing, and is kept for the review
			if _, err := c.league.Play.Submit(r.caller, s.Source, s.board.Run().Moves().String()); err != nil {
				return discord.Reply{}, err
			}
		}
		return c.showBoard(r, s)
	}))
}

func carryOn(b board.Board, _ request) board.Board { return b.CarryOn() }
func undo(b board.Board, _ request) board.Board    { return b.Undo() }
func reset(b board.Board, _ request) board.Board   { return board.New(b.Game().Drive()) }

// acting acts at once, or at the spot picked from a menu.
func acting(a engine.Action) func(board.Board, request) board.Board {
	return func(b board.Board, r request) board.Board {
		value, walking := strings.CutPrefix(strings.Join(r.Values, ""), walkMark)
		waits, _ := strconv.Atoi(value)
		if walking {
			return b.Do(waits-1, engine.Wait)
		}
		return b.Do(waits, a)
	}
}

func (c *Chat) hint(r request, s seat) (discord.Reply, error) {
	// The number comes from the button, so a double tap buys one hint.
	wanted := r.small(3) + 1
	stage, err := c.league.Play.Hint(r.caller, s.Source, wanted)
	if err != nil {
		return discord.Reply{}, err
	}
	if s.Stage, s.hints = stage, stage.Result.Hints; !stage.Live {
		s.hints = max(s.hints, wanted)
	}
	return c.showBoard(r, s, when(stage.Live, fmt.Sprintf("-# Hints take %d points off today's win. Seeing them again is free.", s.hints*scoring.HintPrice)))
}

func (c *Chat) askMoves(r request, s seat) (discord.Reply, error) {
	moves := s.board.Run().Moves()
	return discord.Reply{Form: &discord.Form{ID: verbTyped.id(r.fields...), Title: "Type your moves", Inputs: []discord.Input{{
		ID: "moves", Label: "B blocks, E builds, at floor:position", Placeholder: "B 1:8 E 3:2",
		Value: when(len(moves) > 0, discord.Clip(moves.String(), discord.MaxInput)), Long: true, Required: true, MaxLength: min(engine.MaxMovesLength, discord.MaxInput),
	}}}}, nil
}

// preview opens typed moves on the board, and submits nothing.
func (c *Chat) preview(r request, s seat) (discord.Reply, error) {
	typed, _ := r.Text("moves")
	moves, err := engine.ParseMoves(typed, s.Puzzle.Drive)
	if bad, ok := errors.AsType[*engine.MoveError](err); ok && r.Kind == discord.KindForm {
		// A form keeps nothing, so give the text back.
		return c.showBoard(r, s, "⚠️ "+moveProblem(bad), "You typed "+discord.Code(discord.Clip(typed, discord.MaxContent)))
	}
	if err != nil {
		return discord.Reply{}, err
	}
	run := engine.Replay(s.Puzzle.Drive, moves)
	s.board = board.Of(run)
	return c.showBoard(r, s, render.Verdict(run)[1:]...)
}

func (c *Chat) watch(r request, s seat) (discord.Reply, error) {
	return c.workshop.do(r, func() (discord.Reply, error) {
		run := engine.Replay(s.Puzzle.Drive, s.board.Run().Moves())
		reply := say(c.title(s.Stage), verdict(run))
		reply.Files = []discord.File{runPicture(run)}
		return reply, nil
	})
}

func (c *Chat) describe(r request) (discord.Reply, error) {
	stage, err := c.stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	return say(append([]string{c.title(stage)}, strings.Split(render.Describe(stage.Puzzle.Drive), "\n")...)...), nil
}
