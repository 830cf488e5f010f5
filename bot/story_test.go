package bot

import (
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
)

// told is an event of two days from day 2, with a story whose markup must stay text.
func told(ending, epilogue string) string {
	return "epilogue = '" + epilogue + "'\n" + strings.Replace(feast(8, 21, 22), "clones = 22", "ending = '"+ending+"'\nclones = 22", 1)
}

func TestAnAdminPreviewsAnyQueuedPuzzleAtThePriceOfItsCrown(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	c.begin(liked)
	second := player{c.guild.AddAdmin("Second"), c}
	c.load(told("The *end*", ""))
	second.slash("drive-admin preview", ld.Text("puzzle", "nothing")).says("Nothing in the queue is called")
	question := second.slash("drive-admin preview", ld.Text("puzzle", "part 2")).says("Part 2", "crown").omits("..S..")
	if shown := question.tap("Show it").says("Part 2", "..S..", "Par is", parMoves, `The \*end\*`); !shown.Private() {
		t.Error("the channel can see the preview")
	}
	c.admin.slash("drive-admin log").says("previewed a queued puzzle")
	r.turnTo(c, 2, "Part 1")
	second.slash("drive-admin preview", ld.Text("puzzle", "part 2")).tap("Show it").says("held back").omits("Par is", parMoves)
	late := second.slash("drive-admin preview", ld.Text("puzzle", "part 2"))
	r.turnTo(c, 3, "Part 2")
	second.solve(parMoves).says("👀")
	late.tap("Show it").says("no longer in the queue")
}

func TestAWeakSetsReportCountsWhatItShows(t *testing.T) {
	_, c := playing(t, 1)
	const weak = "[[puzzle]]\ntitle = '@everyone *hi*'\nclones = 6\nmap = '''\n......X.......\n..^.......^..#\n#....^......^.\n...^...S..^...'''\n"
	reply := c.load(forks(30)+weak).says("31 puzzles, 1 warning", "won with no action", `\*hi\*`).omits("```", "@everyone")
	if shown, attached := strings.Count(reply.Text(), "⚠️"), strings.Count(string(reply.file("report.txt")), "  warning: "); shown != 1 || attached != 1 {
		t.Errorf("the reply shows %d warnings and its file has %d, want 1", shown, attached)
	}
}

func TestAnEndingIsForWinnersAndThenForAllAndAnEpilogueEndsTheEvent(t *testing.T) {
	r, c := playingOnTheWeb(t, 1) // This begins on 4 January 2027.
	c.load(strings.Replace(told("The *end* <b>", "Bye, `all`"), "2030-01-08", "2027-01-05", 1)).says("Queued")
	r.turnTo(c, 2, "Part 1")
	c.join("Ada").solve(parMoves).omits("The \\*end")
	r.turnTo(c, 3, "Part 2")
	if text := c.recap(2).Text() + c.post(3).Text(); strings.Contains(text, "The \\*end") || strings.Contains(text, "Bye") {
		t.Errorf("the story's end is told early: %s", text)
	}
	bob := c.join("Bob")
	bob.solve(lostMoves).omits("The \\*end")
	bob.solve(slowMoves).says(`> The \*end\*`)
	r.follow(c.join("Cy").slash("puzzle")).taps(parMoves).omits("The *end*").ask("submit").says(`The *end* \u003cb\u003e`)
	r.turnTo(c, 4)
	inOrder(t, c.recap(3).Text(), "of **Feast**", `> The \*end\*`, "> Bye, \\`all\\`")

	var exported string
	for _, file := range c.admin.slash("drive-admin export").Attachments {
		exported += string(file.Data)
	}
	contains(t, exported, "ending = ", "The *end* <b>", "epilogue = ", "Bye, `all`")
}

func TestTheLongestStoryIsToldWholeAndAnEpilogueEvenIfNobodyCame(t *testing.T) {
	ending, epilogue := strings.Repeat("_", 200), strings.Repeat("*", 500)
	for name, played := range map[string]bool{"played": true, "unplayed": false} {
		t.Run(name, func(t *testing.T) {
			r, c := playing(t, 1)
			c.load(told(ending, epilogue))
			r.turnTo(c, 2)
			r.turnTo(c, 3)
			if played {
				c.join(strings.Repeat("~", 32)).solve(parMoves)
			}
			r.turnTo(c, 4)
			recap := c.recap(3).Text()
			contains(t, recap, strings.Repeat(`\*`, 500))
			if told := strings.Contains(recap, strings.Repeat(`\_`, 200)); told != played {
				t.Errorf("the ending is told: %v, and the day was played: %v", told, played)
			}
		})
	}
}

func TestACorrectedStoryReplacesTheQueuedOne(t *testing.T) {
	r, c := playing(t, 1)
	c.load(told("Old end", "Old bye"))
	c.load(told("New end", "Old bye")).tap(replaceIt)
	c.load(told("New end", "New bye")).tap(replaceIt)
	r.turnTo(c, 2)
	r.turnTo(c, 3)
	c.join("Ada").solve(parMoves).says("New end")
	r.turnTo(c, 4)
	contains(t, c.recap(3).Text(), "New end", "New bye")
}
