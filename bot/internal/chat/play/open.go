package play

import (
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/engine/render"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// defaultLevel is the easiest with pieces.
const defaultLevel = 2

func puzzle(r chat.Request) (discord.Reply, error) {
	n, _ := r.Int("number")
	return Open(r, league.OnDay(storage.DayNumber(n)))
}

func open(r chat.Request) (discord.Reply, error) {
	source, ok := r.Fields.Source(0)
	if !ok {
		return discord.Reply{}, chat.ErrStale
	}
	return Open(r, source)
}

// Open shows the caller a fresh board, with notes under its map.
func Open(r chat.Request, source league.Source, notes ...string) (discord.Reply, error) {
	if source.Origin == league.FromTutorial {
		return openLesson(r, source.Number)
	}
	stage, err := r.League.Play.Stage(r.Caller, source)
	if err != nil {
		return discord.Reply{}, err
	}
	notes = append(notes, view.Best(r.Words, stage))
	seat := view.NewSeat(r.Caller.Player, stage)
	if !stage.Result.Won() {
		seat.Offers = r.League.Play.Meet(r.Caller, stage)
	}
	return showBoard(r, seat, notes...)
}

// openLesson passes over the lessons that would give today's drive away, and after the last opens that drive.
func openLesson(r chat.Request, number uint64) (discord.Reply, error) {
	stage, found, err := r.League.Play.Lesson(r.Caller, number)
	skipped := r.Words.Say("board.lesson_skipped", "Number", number)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case !found:
		return Open(r, league.OnDay(0), skipped)
	}
	r.League.Play.Meet(r.Caller, stage)
	return showBoard(r, view.NewSeat(r.Caller.Player, stage), view.When(stage.Source.Number != number, skipped))
}

func practice(r chat.Request) (discord.Reply, error) {
	level, ok := r.Int("level")
	if !ok {
		level = defaultLevel
	}
	return deal(r, level)
}

func dealAnother(r chat.Request) (discord.Reply, error) { return deal(r, r.Fields.Count(0)) }

func deal(r chat.Request, level int) (discord.Reply, error) {
	r.Yield()
	source, err := r.League.Play.Deal(r.Ctx, r.Caller, puzzles.Level(level))
	if err != nil {
		return discord.Reply{}, err
	}
	return Open(r, source)
}

func describe(r chat.Request) (discord.Reply, error) {
	stage, err := stageOf(r, 0)
	if err != nil {
		return discord.Reply{}, err
	}
	floors := strings.Split(render.Words(r.Words.Say).Describe(stage.Puzzle.Drive), "\n")
	return view.Private(append([]string{view.Title(r.Words, stage)}, floors...)...), nil
}
