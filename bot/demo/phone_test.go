package demo

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
)

// tallestDrive is the narrowest of the calendar's drives with the most floors, under the longest of all its titles.
func tallestDrive(t *testing.T) puzzles.Puzzle {
	var all []puzzles.Puzzle
	for n := daily.Number(1); n <= daily.Last(); n++ {
		p, err := daily.Puzzle(n, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		p.Title = fmt.Sprint(n, " · ", p.Title)
		all = append(all, p)
	}
	tallest := slices.MaxFunc(all, func(a, b puzzles.Puzzle) int {
		return cmp.Or(a.Drive.Floors-b.Drive.Floors, b.Drive.Width-a.Drive.Width)
	})
	tallest.Title = slices.MaxFunc(all, func(a, b puzzles.Puzzle) int { return len(a.Title) - len(b.Title) }).Title
	return tallest
}

func TestThePostAndTheRecapFitOneScreenOfAPhone(t *testing.T) {
	const screen = 664
	b, d := visit(t)
	b.resize(390, screen)
	fits := func(name string, says ...string) {
		t.Helper()
		b.sees(says...)
		height := eval[int](b, `async (text) => {
			const message = [...document.querySelectorAll("article")].find((m) => m.innerText.includes(text));
			await message.querySelector(".picture img").decode();
			return message.offsetHeight;
		}`, says[0])
		t.Logf("%s is %d pixels tall, with its buttons", name, height)
		if height > screen {
			t.Errorf("want at most %d", screen)
		}
	}
	p := tallestDrive(t)
	d.load(string(puzzles.Set{Puzzles: []puzzles.Puzzle{p}}.TOML()))
	d.turnDay()
	fits("the post", "Clonedrive · day 2", "Play")

	for i := range 25 {
		d.slash(d.guild.AddMember(fmt.Sprint("A rather long name ", i)), "streak 1", "solve", localdiscord.Text("moves", p.Solution.String()))
	}
	d.turnDay()
	fits("the recap", "Recap of day 2", "25 winners", "Details")
}
