package chat

import (
	"fmt"
	"slices"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// recap writes how a closed day went, with as many names as fit.
func recap(b league.Bulletin) discord.Message {
	day := b.Day
	r := recapper{b, rosterOf(b.Recap.Rows)}
	marker := Marker(storage.PostID{Day: day.Number, Kind: storage.RecapPost})
	if !day.Tried {
		return discord.Message{Content: "-# " + dotted(fmt.Sprintf("Nobody played day %d", day.Number), dotted(r.champions(2)...), marker)}
	}
	source := sourceField(league.OnDay(day.Number))
	m := discord.Message{Rows: []discord.Row{row(
		verbReview.button("Review my run", discord.Primary, source),
		verbPlay.button("Practise it", discord.Secondary, source),
	)}}
	route := ""
	if run, err := league.ParRun(day.Puzzle); err == nil { // a damaged solution must not hold up the recap
		picture := runPicture(run)
		picture.Spoiler, picture.Alt = true, fmt.Sprintf("A replay of the clones on a par route of day %d.", day.Number)
		m.Files, route = []discord.File{picture}, "A par route: ||"+movesCode(run.Moves())+"||"
	}
	const friends = 30 // in a larger crowd, long lists of names are only a wall
	limits := [][2]int{{15, 15}, {8, 8}, {3, 5}, {2, 2}, {1, 1}, {0, 1}, {0, 0}}
	if b.Winners > friends {
		limits = limits[2:]
	}
	for _, most := range limits {
		if m.Content = lines(r.text(most[0], most[1]), route, "-# "+marker); fits(m.Content) {
			break
		}
	}
	return m
}

type recapper struct {
	league.Bulletin
	names roster
}

// text is the recap with at most so many names in each list of winners, and of each honour.
func (r recapper) text(most, honoured int) string {
	day := r.Day
	return lines(
		"## "+dotted(fmt.Sprint("Recap of day ", day.Number), discord.Escape(day.Puzzle.Title)),
		dotted("Par was "+bold(count(day.Puzzle.Par, "round")), count(r.Winners, "winner")),
		r.crown(honoured),
		r.groups(most),
		histogram(r.Recap.OverPar),
		when(day.ServerStreak > 0, "🔥 Server streak: "+bold(count(day.ServerStreak, "day"))),
		when(day.Rest, "😴 It was a rest day, so missing it broke no streak."),
		r.milestones(min(most, 3)),
		lines(r.champions(honoured)...),
		when(slices.ContainsFunc(r.Recap.Rows, func(row league.Row) bool { return row.Insider }), insiderNote),
	)
}

func (r recapper) crown(most int) string {
	if len(r.Leaders) == 0 {
		return when(r.Winners == 0, "The drive won this one.")
	}
	took := "took"
	if len(r.Leaders) > 1 {
		took = "share"
	}
	return fmt.Sprintf("👑 %s %s the crown, with %s", r.names.list(r.Leaders, most), took, bold(count(r.Leaders[0].Score, "point")))
}

// groups lists the other winners by points. The lowest scores share a line.
func (r recapper) groups(most int) string {
	const mostLines = 5
	var text []string
	for rows := slices.DeleteFunc(slices.Clone(r.Recap.Rows), func(row league.Row) bool { return row.Crown }); len(rows) > 0; {
		n, label := sameScore(rows), fmt.Sprint(rows[0].Score)
		if len(text) == mostLines-1 && n < len(rows) {
			n, label = len(rows), fmt.Sprint(rows[len(rows)-1].Score, "–", rows[0].Score)
		}
		text, rows = append(text, bold(label+" points")+" · "+r.names.list(rows[:n], most)), rows[n:]
	}
	return lines(text...)
}

// sameScore counts the rows that tie with the first.
func sameScore(rows []league.Row) int {
	if n := slices.IndexFunc(rows, func(row league.Row) bool { return row.Score != rows[0].Score }); n >= 0 {
		return n
	}
	return len(rows)
}

func (r recapper) milestones(most int) string {
	const mostLines = 4
	var text []string
	for rows := r.Recap.Milestones; len(rows) > 0 && len(text) < mostLines; {
		n := sameScore(rows)
		text, rows = append(text, fmt.Sprintf("🎉 A streak of **%d days**: %s", rows[0].Score, r.names.list(rows[:n], most))), rows[n:]
	}
	return lines(text...)
}

func (r recapper) champions(most int) []string {
	var text []string
	for _, c := range r.Recap.Champions {
		text = append(text, fmt.Sprintf("🏆 Champion%s of %s: %s, with %s", when(len(c.Rows) > 1, "s"),
			periodName(c.Period), rosterOf(c.Rows).list(c.Rows, most), count(c.Rows[0].Score, "point")))
	}
	return text
}

// histogram draws the winners by rounds over par, within a phone's 30 columns.
func histogram(overPar map[int]int) string {
	if len(overPar) == 0 {
		return ""
	}
	const longest = 14
	labels := [...]string{"par", "1-2", "3-4", "5-6", "7-8", "9+"}
	var counts [len(labels)]int
	last := 0
	for over, n := range overPar {
		bin := min((over+1)/2, len(labels)-1)
		counts[bin] += n
		last = max(last, bin)
	}
	scale := max(slices.Max(counts[:]), longest)
	text := []string{"rounds over par"}
	for bin, n := range counts[:last+1] {
		bar := strings.Repeat("█", (n*longest+scale-1)/scale)
		text = append(text, fmt.Sprintf("%-3s │%s", labels[bin], joinSome(" ", []string{bar, fmt.Sprint(n)})))
	}
	return discord.Fence(lines(text...))
}
