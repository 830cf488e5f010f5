package league

import (
	"math/rand/v2"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// GentleDays are a server's first days, which are plain, and whose levels are at most their numbers.
const GentleDays = 3

// recipeOfDay runs from level 1 on Monday, which is weekday 0, to 7 on Sunday.
func recipeOfDay(style storage.Style, number storage.DayNumber, weekday int) storage.Recipe {
	level := puzzles.MinLevel + puzzles.Level(weekday)
	if number <= GentleDays {
		return storage.Recipe{Level: min(level, puzzles.Level(number))}
	}
	return RecipeAt(style, level)
}

// RecipeAt returns the recipe for a level in a style. The lowest level is plain in all.
func RecipeAt(style storage.Style, level puzzles.Level) storage.Recipe {
	if level == puzzles.MinLevel {
		return storage.Recipe{Level: level}
	}
	return storage.Recipe{Level: level, Style: style}
}

// nextRecipes lists what the next day may need, first for the date on which it is due.
func (g *Game) nextRecipes() (recipes []storage.Recipe, err error) {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return nil, err
	}
	style, due := g.server.DriveStyle(), calendar.Weekday(schedule.Date(calendar.Later(g.now, g.today.Closes)))
	for i := range 7 {
		recipes = append(recipes, recipeOfDay(style, g.today.Number+1, (due+i)%7))
	}
	return recipes, nil
}

// piecesOn draws the pieces for the weekday of a level: one new kind a day, and a mix on Sunday.
func piecesOn(level puzzles.Level, seed uint64) generate.Pieces {
	random := rand.New(rand.NewPCG(seed, 0))
	kinds := []generate.Pieces{generate.Walls, generate.Chutes, generate.Portal, generate.Key, generate.Coins}
	const tuesday, thursday, saturday, sunday = 2, 4, 6, 7
	switch lot := random.IntN(12); {
	case level < tuesday:
		return 0
	case level == sunday:
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		return kinds[0] | kinds[1] | kinds[1+lot%2]
	case level == saturday && lot < 8: // Coins alone always come down to the same two ideas.
		return generate.Coins | kinds[lot%2]
	case level >= thursday && lot < 2:
		return kinds[level-tuesday] | generate.Coins
	}
	return kinds[level-tuesday]
}
