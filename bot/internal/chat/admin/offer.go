package admin

import (
	"cmp"
	"slices"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// A question asks what to do with a loaded file. It names whatever an answer would take out of the queue or leave out.
type question struct {
	league.Offer
	l       *words.Language
	text    []string
	buttons []discord.Button
	whole   []string // whole has every list in full, as plain text.
	clipped bool     // Some list is too long for the message.
}

// offerQuestion shows an offer between a first line and the file's report, either of which may be empty.
func offerQuestion(l *words.Language, offer league.Offer, head, report string) discord.Reply {
	q := question{Offer: offer, l: l, text: []string{head}}
	switch p := q.Replace; {
	case len(q.Sets) == 0:
		q.add(l.Say("offer.as_new"))
		q.describe(q.Add)
	case p == nil:
		q.add(l.Say("offer.pick"))
	case len(p.Clashes) > 0:
		q.add(l.Say("offer.errors", "Set", discord.Escape(p.Set.Name), "When", q.when(p.Set)))
		report = clashes(l, p.Clashes)
	case !p.Possible():
		q.add(l.Say("offer.same", "Set", discord.Escape(p.Set.Name), "When", q.when(p.Set)))
	default:
		q.add(l.Say("load.correction", "Set", discord.Escape(p.Set.Name), "When", q.when(p.Set)))
		q.describe(*p)
		q.buttons = append(q.buttons, verbReplace.Button(l.Say("load.replace"), discord.Danger, q.fields(*p)...))
	}
	if !q.Queued && q.Add.Possible() {
		if len(q.Sets) > 0 {
			q.list("offer.or_add", q.listed(q.Add.Puzzles))
		}
		q.buttons = append(q.buttons, verbAddSet.Button(l.Say("offer.add"), discord.Primary, q.fields(q.Add)...))
	}
	if !q.Queued {
		q.buttons = append(q.buttons, view.Cancel.Button(l.Say("confirm.cancel"), discord.Secondary))
	}
	return q.reply(report)
}

func (q *question) add(line string) { q.text = append(q.text, line) }

func (q *question) fields(p league.Plan) []string {
	return []string{view.Number(q.Order), view.Number(p.Set.ID), view.Number(p.Seal)}
}

func (q *question) when(set league.QueuedSet) string {
	if len(set.Puzzles) == 0 {
		return q.l.Say("queue.event")
	}
	return when(q.l, q.Lineup, set.Puzzles)
}

func (q *question) reply(report string) discord.Reply {
	l := q.l
	q.add(view.When(q.clipped, l.Say("offer.attached")))
	reply := view.Private(q.text...)
	if report != "" {
		reply = view.Report(l, view.Lines(q.text...), report)
	}
	if q.clipped {
		reply.Files = append(reply.Files, discord.File{Name: "changes.txt", Alt: l.Say("file.report_alt"), Data: []byte(strings.Join(q.whole, "\n") + "\n")})
	}
	if len(q.Sets) > 1 {
		menu := discord.Select{ID: verbPickSet.ID(view.Number(q.Order)), Placeholder: l.Say("offer.which")}
		for _, set := range q.Sets {
			about := view.Dotted(l.Say("count.puzzle", "Count", len(set.Puzzles)), q.when(set))
			menu.Choices = append(menu.Choices, discord.Choice{Name: cmp.Or(set.Name, l.Say("queue.unnamed")), Value: view.Number(set.ID), Description: discord.Clip(about, discord.MaxChoiceText)})
		}
		reply.Rows = append(reply.Rows, discord.Row{Select: &menu})
	}
	if len(q.buttons) > 0 {
		reply = view.With(reply, q.buttons...)
	}
	return reply
}

// describe says all that a plan changes, and how the set then stands.
func (q *question) describe(p league.Plan) {
	l := q.l
	var gone, leftOut []mention
	for _, queued := range p.Gone {
		gone = append(gone, mention{queued.Puzzle.Title, when(l, q.Lineup, []storage.Queued{queued})})
	}
	for _, r := range p.LeftOut {
		leftOut = append(leftOut, mention{r.Title, view.Dotted(l.Say("offer.number", "Number", r.Index+1), whyLeftOut(l, r))})
	}
	q.list("offer.gone", gone)
	q.list("offer.left_out", leftOut)
	q.list("offer.new", q.listed(p.New))
	q.list("offer.edited", q.listed(p.Edited))

	then := []string{view.Bold(discord.Escape(q.Name)), l.Say("count.puzzle", "Count", len(p.Puzzles)), view.When(q.Next, l.Say("offer.first"))}
	var dates []storage.Date
	for _, puzzle := range p.Puzzles {
		if puzzle.Date != 0 {
			dates = append(dates, puzzle.Date)
		}
	}
	if len(dates) > 0 {
		then = append(then, dateRange(l, slices.Min(dates), slices.Max(dates)), view.When(p.Missed > 0, l.Say("queue.missed", "Count", p.Missed)))
	}
	q.add(l.Say("offer.then", "Set", view.Dotted(then...)))
}

func whyLeftOut(l *words.Language, r league.Repeat) string {
	switch {
	case r.InSet:
		return l.Say("offer.twice")
	case r.ByDate:
		return l.Say("offer.date_had", "Day", r.Day)
	case r.Day != 0:
		return l.Say("offer.had_day", "Day", r.Day)
	}
	return l.Say("offer.elsewhere")
}

// A mention is a puzzle's title, with what tells it from another of that title.
type mention struct{ title, detail string }

func (q *question) listed(puzzles []league.Listed) (list []mention) {
	for _, p := range puzzles {
		list = append(list, mention{p.Title, q.l.Say("offer.number", "Number", p.Index+1)})
	}
	return list
}

// list says a heading and the puzzles that come under it, if there are any.
func (q *question) list(heading string, list []mention) {
	const most, longestTitle = 7, 24
	if len(list) == 0 {
		return
	}
	l := q.l
	var shown []string
	q.whole = append(q.whole, l.Say(heading))
	for _, m := range list {
		title := cmp.Or(m.title, l.Say("queue.untitled"))
		q.whole = append(q.whole, "  "+l.Say("offer.puzzle", "Title", title, "Detail", m.detail))
		if len(shown) < most {
			shown = append(shown, l.Say("offer.puzzle", "Title", view.Bold(discord.Escape(discord.Clip(title, longestTitle))), "Detail", m.detail))
		}
	}
	if len(list) > most {
		shown, q.clipped = append(shown, l.Say("list.more", "Count", len(list)-most)), true
	}
	q.add(l.Say("offer.list", "Heading", l.Say(heading), "Titles", shown))
}

func pickSet(r chat.Request) (discord.Reply, error) {
	offer, err := r.League.PickOffer(r.Caller, storage.Order(r.Fields.Number(0)), league.SetID(view.Fields(r.Values).Number(0)))
	if err != nil {
		return discord.Reply{}, err
	}
	head := r.Words.Say("offer.waiting")
	if offer.Queued {
		head = r.Words.Say("offer.queued")
	}
	return offerQuestion(r.Words, offer, head, ""), nil
}

func accept(r chat.Request) (discord.Reply, error) {
	l := r.Words
	loaded, err := r.League.AcceptOffer(r.Caller, storage.Order(r.Fields.Number(0)), league.SetID(r.Fields.Number(1)), league.Seal(r.Fields.Number(2)))
	switch {
	case err != nil:
		return discord.Reply{}, err
	case loaded.Offer != nil:
		return offerQuestion(l, *loaded.Offer, l.Say("offer.changed"), ""), nil
	case !loaded.Replaced:
		return withPutBack(l, view.Private(loadSummary(l, loaded)), loaded), nil
	}
	queue, err := r.League.Lineup(r.Caller.Guild)
	return withPutBack(l, view.Private(l.Say("load.replaced", "Puzzles", loaded.Added), lineup(l, queue).Content), loaded), err
}
