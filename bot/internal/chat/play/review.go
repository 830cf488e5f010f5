package play

import (
	"errors"
	"fmt"
	"strings"

	"clonedrive/bot/internal/chat"
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/engine/render"
	"clonedrive/engine/solver"
)

// reviewOwn reviews the run that the player made on a day or in a contest.
func reviewOwn(r chat.Request, seat session.Seat) (discord.Reply, error) {
	l := r.Words
	r.Yield()
	review, err := r.Session.ReviewOwn(r.Ctx, seat)
	if errors.Is(err, session.ErrNoRun) {
		key := "review.no_run"
		if !seat.Source.IsDaily() {
			key = "review.no_run_contest"
		}
		return view.With(view.Private(l.Say(key)), view.Play.Button(l.Say("recap.practise"), discord.Primary, seat.Source.String())), nil
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return showReview(r, review)
}

func reviewBoard(t tap) (discord.Reply, error) {
	t.Yield()
	review, err := t.Session.Review(t.Ctx, t.seat, t.moves())
	if err != nil {
		return discord.Reply{}, err
	}
	return showReview(t.Request, review)
}

func showReview(r chat.Request, review session.Review) (discord.Reply, error) {
	l := r.Words
	b, err := boardAfter(r, review.Board, review.Run)
	if err != nil {
		return discord.Reply{}, err
	}
	yours, par := captions(l, review)
	write := func(comparison ...string) discord.Reply {
		return view.With(view.Private(append([]string{view.Title(l, review.Board), neverSent(l, review), judgement(l, review)}, comparison...)...),
			view.Watch.Button(l.Say("review.watch"), discord.Secondary, b.Fields()...))
	}
	var framed []engine.Cell
	if review.Slip != nil {
		framed = append(framed, review.Slip.Leader.Cell)
	}
	if review.Slip == nil && review.Run.Won() { // Another route that is as fast would read as a correction.
		return illustrated(r, review.PrefersText, write(discord.Fence(render.Route(review.Run)), yours), write(yours),
			func() discord.File { return view.RoutePicture(l, review.Run) }), nil
	}
	return illustrated(r, review.PrefersText, write(compare(l, review.Run, review.AtPar, yours, par)...), write("⬜ "+yours, "🟩 "+par),
		func() discord.File { return view.ReviewPicture(l, review.Run, review.AtPar, framed...) }), nil
}

func neverSent(l *words.Language, review session.Review) string {
	switch {
	case !review.NeverSent:
		return ""
	case review.Best != nil:
		return l.Say("review.unsent_faster", "Time", review.Best.Time, "Unit", words.Unit(review.Drive))
	}
	return l.Say("review.unsent")
}

func judgement(l *words.Language, review session.Review) string {
	switch {
	case review.Slip != nil:
		return advice(l, review.Run, *review.Slip, review.AtPar.Time())
	case review.Proven:
		return l.Say("review.perfect")
	}
	return l.Say("solve.par")
}

// advice names the first decision that put par out of reach.
func advice(l *words.Language, run engine.Run, slip solver.Slip, par int) string {
	praise := l.Say("review.from_start")
	if slip.Round > 1 {
		praise = l.Say("review.on_course", "Round", slip.Round)
	}
	over := run.Time() - par
	return view.Lines(praise,
		view.Spaced(l.Say(words.SlipKey(slip.Played, slip.Better), "Cell", slip.Leader.Cell),
			l.Say(costKey(run, slip, over), "Cost", slip.Cost, "Over", over)),
		view.When(!run.Won(), "-# "+view.Verdict(l, run)[0]))
}

func costKey(run engine.Run, slip solver.Slip, over int) string {
	switch {
	case slip.Cost == 0 && slip.Proven:
		return "review.no_win_left"
	case slip.Cost == 0:
		return "review.no_win_found"
	case !run.Won():
		return "review.could_have_won"
	case over > slip.Cost && slip.Proven:
		return "review.part_of_cost"
	case over > slip.Cost:
		return "review.part_of_cost_unproven"
	case slip.Proven:
		return "review.cost"
	}
	return "review.cost_unproven"
}

// captions name the two routes of a review.
func captions(l *words.Language, review session.Review) (yours, par string) {
	own, best := review.Run, review.AtPar
	moves := func(run engine.Run) string { return view.MovesFor(l, run.Moves(), review.PrefersText) }
	yoursKey, parKey := "review.yours_won", "review.par"
	if best.End.Drive().Find(engine.Coin) != nil {
		yoursKey, parKey = "review.yours_timed", "review.par_timed"
	}
	yours = l.Say("review.yours_lost", "Moves", moves(own))
	if own.Won() {
		yours = l.Say(yoursKey, "Time", own.Time(), "Moves", moves(own))
	}
	return yours, l.Say(parKey, "Time", best.Time(), "Moves", moves(best))
}

// compare draws two routes side by side where a phone has room, or else one above the other.
func compare(l *words.Language, own, best engine.Run, yours, par string) []string {
	const phone = 30
	left, right := strings.Split(render.Route(own), "\n"), strings.Split(render.Route(best), "\n")
	width := len(left[0])
	if 2*width+1 > phone || view.Columns(l.Say("review.yours_column")) > width {
		return []string{yours, discord.Fence(view.Lines(left...)), par, discord.Fence(view.Lines(right...))}
	}
	both := []string{view.Padded(l.Say("review.yours_column"), width) + " " + l.Say("review.par_column")}
	for i := range left {
		both = append(both, fmt.Sprintf("%-*s %s", width, left[i], right[i]))
	}
	return []string{discord.Fence(view.Lines(both...)), yours, par}
}
