package view

import (
	"slices"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// recap writes how a closed day went, as far as one screen of a phone holds that.
func (g Gallery) recap(l *words.Language, b league.Bulletin) discord.Message {
	r, day := newRecapper(l, b), b.Day
	marker := Marker(storage.PostID{Day: day.Number, Kind: storage.RecapPost})
	if !day.Tried {
		return withStory(discord.Message{}, discord.Clip(Lines(r.champions(2)...), discord.MaxContent-200), epilogues(b),
			"-# "+Dotted(l.Say("recap.unplayed", "Day", day.Number), driveNumber(league.NumberOf(day)), marker))
	}
	source := session.OnDay(day.Number).String()
	buttons := []discord.Button{Details.Button(l.Say("recap.details"), discord.Secondary, source)}
	var m discord.Message
	if !b.Withheld {
		buttons = slices.Insert(buttons, 0, Review.Button(l.Say("recap.review"), discord.Primary, source))
	}
	if run, err := day.Puzzle.ParRun(); err == nil && !b.Withheld { // A damaged solution must not hold up the recap.
		answer := g.answer(l, day, run)
		film := answer.film
		film.Spoiler, film.Alt = true, l.Say("picture.par_replay_alt", "Day", day.Number)
		m.Files, r.ideas = []discord.File{film}, When(answer.ideas != "", "💡 "+spoiler(b.Live, answer.ideas))
	}
	m.Rows = []discord.Row{Row(buttons...)}
	return withStory(m, r.brief(), Lines(When(!b.Withheld, Quoted(day.Puzzle.Ending)), epilogues(b)), "-# "+marker)
}

func epilogues(b league.Bulletin) (text string) {
	for _, epilogue := range b.Billing.Epilogues {
		text = Lines(text, Quoted(epilogue))
	}
	return text
}

// withStory gives a recap its text. A story that is too long for that goes into an embed.
func withStory(m discord.Message, results, story, foot string) discord.Message {
	m.Content = Lines(results, story, foot)
	if !fits(m.Content) {
		m.Content, m.Embeds = Lines(results, foot), Embed(story)
	}
	return m
}

// RecapDetails is all that there is to say of a closed day, with as many names as fit. It is a job for the pool.
func RecapDetails(l *words.Language, b league.Bulletin, notation bool) discord.Reply {
	r, day, route := newRecapper(l, b), b.Day, ""
	source := session.OnDay(day.Number).String()
	var buttons []discord.Button
	var files []discord.File
	if run, err := day.Puzzle.ParRun(); err == nil && !b.Withheld {
		r.ideas = spoiler(b.Live, ideaLines(l, ideas.Of(day.Puzzle.Drive)))
		route = l.Say("recap.route", "Moves", MovesFor(l, run.Moves(), notation))
	}
	if !b.Withheld {
		buttons = append(buttons, Play.Button(l.Say("recap.practise"), discord.Secondary, source))
	}
	if b.Winners > 0 && !b.Withheld {
		buttons = slices.Insert(buttons, 0, Crowd.Button(l.Say("recap.crowd"), discord.Primary, source))
	}
	if top := r.Recap.Sabotage; top.Gain > 0 && !b.Withheld {
		files = append(files, SabotagePicture(l, top.Puzzle(day.Puzzle).Drive, top.Changed(day.Puzzle), engine.Run{}))
		buttons = append(buttons, WithIcon("😈", Play.Button(l.Say("recap.play_sabotage"), discord.Secondary,
			session.Source{Origin: session.FromSabotage, Number: uint64(day.Number)}.String())))
	}
	const friends = 30 // In a larger crowd, long lists of names are only a wall.
	limits := [][2]int{{15, 15}, {8, 8}, {3, 5}, {2, 2}, {1, 1}}
	if b.Winners > friends {
		limits = limits[2:]
	}
	var parts []string
	for _, most := range limits {
		parts = append(r.details(most[0], most[1]), route)
		if fits(Lines(parts...)) {
			break
		}
	}
	reply := With(Private(parts...), buttons...)
	reply.Files = files
	return reply
}

func newRecapper(l *words.Language, b league.Bulletin) recapper {
	if b.Void {
		b.Leaders, b.Saboteurs, b.Recap = nil, nil, league.Recap{Champions: b.Recap.Champions}
	}
	if b.Withheld {
		b.Saboteurs = nil
	}
	r := recapper{l, b, RosterOf(l, b.Recap.Rows), ""}
	r.names.mentionsNameless = true // An unsent win from format 2 has no name, and nor has a player whose record was lost.
	return r
}

type recapper struct {
	*words.Language
	league.Bulletin
	names Roster
	ideas string
}

func parLine(l *words.Language, b league.Bulletin) string {
	if b.Withheld {
		return l.Say("post.winners", "Winners", b.Winners)
	}
	return l.Say("recap.par", "Par", spoiler(b.Live, l.Say("count."+words.Unit(b.Day.Puzzle.Drive), "Count", b.Day.Puzzle.Par)), "Winners", b.Winners)
}

// spoiler hides a text until it is tapped, if that is wanted.
func spoiler(wanted bool, text string) string {
	if !wanted || text == "" {
		return text
	}
	return "||" + text + "||"
}

// brief has what always has to be said, and then whichever lines still fit, the weightiest first.
func (r recapper) brief() string {
	const screen = 13 // So many rows of text leave room for the film and the buttons.
	day, names := r.Day, 3
	for names > 1 && phoneRows(r.crown(names)) > 3 {
		names--
	}
	text := []string{"### " + Dotted(r.Say("recap.title", "Day", day.Number), driveNumber(league.NumberOf(day))),
		eventLine(r.Language, r.Billing), parLine(r.Language, r.Bulletin), When(r.Void, r.Say("post.void")), r.crown(names)}
	// The parts stand in the order in which they are shown, and a lower number is weightier.
	parts := []struct {
		weight int
		text   string
	}{
		{3, r.groups(names+1, 3)}, {2, r.ideas}, {1, r.everyone()}, {4, r.honours(names)}, {6, r.serverStreak()},
		{1, When(day.Rest && !r.Void, r.Say("recap.rest"))}, {5, r.milestones(names)}, {0, Lines(r.champions(min(names, 2))...)},
	}
	room, kept := screen-phoneRows(Lines(text...)), make([]string, len(parts))
	for weight := range parts {
		for i, part := range parts {
			for line := range strings.SplitSeq(When(part.weight == weight, part.text), "\n") {
				if rows := phoneRows(line); rows <= room {
					kept[i], room = Lines(kept[i], line), room-rows
				}
			}
		}
	}
	return Lines(append(text, kept...)...)
}

// phoneRows reckons how many rows some lines of text take on a phone.
func phoneRows(text string) (rows int) {
	const columns = 38
	for line := range strings.SplitSeq(unmarked.Replace(text), "\n") {
		rows += (Columns(line) + columns - 1) / columns
	}
	return rows
}

var unmarked = strings.NewReplacer("**", "", "||", "", "### ", "", `\`, "")

func (r recapper) serverStreak() string {
	return When(r.Day.ServerStreak > 0 && r.Winners > 0, r.Say("recap.server_streak", "Days", r.Day.ServerStreak))
}

// details are the parts of the whole recap, with at most so many names in each list of winners, and of each honour.
func (r recapper) details(most, honoured int) []string {
	day := r.Day
	return []string{
		"### " + Dotted(r.Say("recap.title", "Day", day.Number), driveNumber(league.NumberOf(day)), PuzzleTitle(r.Language, day.Puzzle)),
		eventLine(r.Language, r.Billing),
		parLine(r.Language, r.Bulletin),
		When(r.Void, r.Say("post.void")),
		r.ideas,
		r.crown(honoured),
		r.groups(most, 5),
		r.honours(min(most, 8)),
		When(!r.Withheld, histogram(r.Language, r.Recap.OverPar)),
		r.everyone(),
		r.serverStreak(),
		When(day.Rest && !r.Void, r.Say("recap.rest")),
		r.milestones(min(most, 3)),
		Lines(r.champions(honoured)...),
		When(slices.ContainsFunc(r.Recap.Rows, func(row league.Row) bool { return row.Insider }), r.Say("name.insider_note")),
	}
}

// everyone says how hard the drive has been for all who play on this bot.
func (r recapper) everyone() string {
	tally := r.Recap.Tally
	if tally.Players == 0 || r.Withheld {
		return ""
	}
	return r.Say("recap.everyone", "Percent", tally.ParShare(), "Count", tally.Players)
}

// honours names the saboteur, and those whom points alone would pass over.
func (r recapper) honours(most int) string {
	var text []string
	if len(r.Saboteurs) > 0 {
		text = append(text, r.Say("recap.saboteur", "Count", len(r.Saboteurs), "Names", r.names.List(r.Saboteurs, most),
			"Gain", r.Saboteurs[0].Score, "Cells", discord.Code(r.Recap.Sabotage.Cells)))
	}
	if rows := r.Recap.Improved; len(rows) > 0 {
		text = append(text, r.Say("recap.improved", "Names", r.names.List(rows, most), "Time", rows[0].Score))
	}
	return Lines(append(text,
		When(len(r.Recap.CameBack) > 0, r.Say("recap.came_back", "Names", r.names.List(r.Recap.CameBack, most))),
		When(len(r.Recap.Debuts) > 0, r.Say("recap.debuts", "Count", len(r.Recap.Debuts), "Names", r.names.List(r.Recap.Debuts, most))))...)
}

func (r recapper) crown(most int) string {
	if len(r.Leaders) == 0 {
		return When(r.Winners == 0 && !r.Void, r.Say("recap.no_winner"))
	}
	return r.Say("recap.crown", "Count", len(r.Leaders), "Names", r.names.List(r.Leaders, most), "Points", r.Leaders[0].Score)
}

// groups lists the other winners by points. The lowest scores share a line.
func (r recapper) groups(most, mostLines int) string {
	var text []string
	for rows := slices.DeleteFunc(slices.Clone(r.Recap.Rows), func(row league.Row) bool { return row.Crown }); len(rows) > 0; {
		n := sameScore(rows)
		if len(text) == mostLines-1 && n < len(rows) {
			return Lines(append(text, r.Say("recap.last_group", "Least", rows[len(rows)-1].Score, "Most", rows[0].Score, "Names", r.names.List(rows, most)))...)
		}
		text, rows = append(text, r.Say("recap.group", "Points", rows[0].Score, "Names", r.names.List(rows[:n], most))), rows[n:]
	}
	return Lines(text...)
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
		text, rows = append(text, r.Say("recap.milestone", "Days", rows[0].Score, "Names", r.names.List(rows[:n], most))), rows[n:]
	}
	return Lines(text...)
}

func (r recapper) champions(most int) []string {
	var text []string
	for _, c := range r.Recap.Champions {
		text = append(text, Dotted(Champions(r.Language, c, most), When(c.BySabotage, r.Say("recap.by_sabotage"))))
	}
	return text
}

var championKeys = map[storage.Span]string{storage.OneWeek: "recap.week_champions", storage.OneMonth: "recap.month_champions", storage.OneEvent: "recap.event_champions"}

// Champions names at most so many of a period's champions, of whom there must be one.
func Champions(l *words.Language, c league.Champions, most int) string {
	return l.Say(championKeys[c.Period.Span], "Count", len(c.Rows), "Start", storage.Date(c.Period.Number).Time(), "Event", discord.Escape(c.Event),
		"Names", RosterOf(l, c.Rows).List(c.Rows, most), "Points", c.Rows[0].Score)
}

// histogram draws the winners by rounds over par, within a phone's 30 columns.
func histogram(l *words.Language, overPar map[int]int) string {
	if len(overPar) == 0 {
		return ""
	}
	const longest = 14
	labels := [...]string{l.Say("recap.histogram_par"), "1-2", "3-4", "5-6", "7-8", "9+"}
	var counts [len(labels)]int
	last := 0
	for over, n := range overPar {
		bin := min((over+1)/2, len(labels)-1)
		counts[bin] += n
		last = max(last, bin)
	}
	scale := max(slices.Max(counts[:]), longest)
	text := []string{l.Say("recap.histogram")}
	for bin, n := range counts[:last+1] {
		bar := strings.Repeat("█", (n*longest+scale-1)/scale)
		text = append(text, Padded(labels[bin], max(Columns(labels[0]), 3))+" │"+Spaced(bar, l.Say("count.time", "Count", n)))
	}
	return discord.Fence(Lines(text...))
}
