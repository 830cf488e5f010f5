package main

import (
	"errors"
	"strconv"
	"strings"

	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// english reads the catalogue only once a command has something to say from it.
var english = render.Words(func(key string, args ...any) string { return words.English().Say(key, args...) })

// counted words a number of things, such as "1 clone" or "2 clones". The noun is a key in the catalogue's [count].
func counted(noun string, n int) string { return english("count."+noun, "Count", n) }

// parseMoves is [engine.ParseMoves] with its error in words.
func parseMoves(typed string, d engine.Drive) (engine.Moves, error) {
	moves, err := engine.ParseMoves(typed, d)
	if bad, ok := errors.AsType[*engine.MoveError](err); ok {
		return nil, errors.New(strings.ReplaceAll(words.English().Mistake(bad, strconv.Quote(bad.Text)), "\n", " "))
	}
	return moves, err
}
