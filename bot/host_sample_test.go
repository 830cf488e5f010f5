package bot

import (
	"context"
	"fmt"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/reminder"
	"clonedrive/bot/internal/league/sandbox"
	"clonedrive/bot/internal/session"
	"clonedrive/engine/sabotage"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

func hostPlaySample(t *testing.T, db *storage.DB) {
	// The days cross the ends of a month and of a week.
	const days = 7
	now := hostSampleEnd.AddDate(0, 0, -days)
	game := hostLeague(db, &now)
	admin, ada, zoe, cy, gone := hostMember(10, "Admin"), hostMember(11, "Ada"), hostMember(12, "Zoë 🚀"), hostMember(13, "Cy"), hostMember(14, "Gone")
	do := func(_ any, err error) { t.Helper(); hostMust(t, err) }
	deliver := func() {
		agenda, err := game.League.Agenda(1)
		hostMust(t, err)
		for _, post := range agenda.Posts {
			sent, err := game.League.Sending(1, post.PostID, now)
			hostMust(t, err)
			hostMust(t, game.League.Delivered(1, *sent, storage.MessageID(100+post.Day)))
		}
	}
	set := puzzles.Set{Name: "Sample"}
	for seed := range uint64(days + 3) {
		p := plainPuzzle(1, seed)
		p.Title, p.Author, p.Lesson = fmt.Sprint("Drive ", seed), "A setter", "Turn around."
		set.Puzzles = append(set.Puzzles, p)
	}
	do(game.League.LoadSet(admin, set, false))
	paris, err := time.LoadLocation("Europe/Paris")
	hostMust(t, err)
	hostMust(t, game.League.Setup(admin, league.Settings{Channel: 20, PostTime: new(13 * 60), Zone: paris,
		Role: new(storage.RoleID(30)), Sandbox: new(storage.ChannelID(21))}))
	do(game.Reminders.Set(cy, new(2)))
	do(game.Reminders.Set(zoe, new(3)))
	hostMust(t, game.Reminders.Bounced(1, zoe.Player))
	do(game.League.Preview(admin, 2))
	for n := range days {
		deliver()
		hostWin(t, game, ada)
		switch n {
		case 0:
			do(game.Session.Share(ada, 1))
			do(game.Session.BuyHint(t.Context(), session.Seat{Caller: zoe, Source: session.OnDay(0)}, nil, 0))
			hostWin(t, game, zoe)
			do(game.Session.SubmitTyped(cy, session.OnDay(0), "W"))
			hostMust(t, game.League.Editing(1, storage.EditID{Day: 1}, now))
			hostMust(t, game.League.Edited(1, storage.EditID{Day: 1}, now))
		case 1:
			hostWin(t, game, admin)
			hostWin(t, game, zoe)
		case 2:
			hostMust(t, game.League.Skip(admin))
			deliver()
		}
		now = now.AddDate(0, 0, 1)
	}

	// The open day's post is under way.
	agenda, err := game.League.Agenda(1)
	hostMust(t, err)
	do(game.League.Sending(1, agenda.Posts[0].PostID, now))
	hostWin(t, game, ada)
	hostWin(t, game, gone)
	do(game.League.Forget(context.Background(), gone))
	now = now.Add(2 * time.Hour)
	do(game.Reminders.Set(admin, new(reminder.MaxHours)))
	do(game.Session.Deal(t.Context(), ada, 2))
	do(game.Session.SaveState(ada, "WWBWE"))
	for i, decision := range []storage.Decision{storage.Promoted, storage.Declined, storage.Withdrawn, ""} {
		p, err := game.Sandbox.Propose(zoe, plainPuzzle(1, uint64(100+i)))
		hostMust(t, err)
		hostMust(t, game.Sandbox.Carded(1, storage.DueCard{Proposal: p.Number, Channel: p.Channel}, storage.MessageID(200+i), sandbox.Card{}))
		for voter, vote := range []int{+1, -1} {
			c := []league.Caller{ada, cy}[voter]
			do(game.Sandbox.Playtest(c, p.Number))
			do(game.Sandbox.Vote(c, p.Number, vote))
		}
		if decision == storage.Withdrawn {
			do(game.Sandbox.Withdraw(zoe, p.Number))
		} else if decision != "" {
			do(game.Sandbox.Decide(admin, p.Number, p.Revision, decision))
		}
	}
	hostMust(t, game.League.Editing(1, storage.EditID{Proposal: 4}, now))

	// A second server lives on generated puzzles, and is in every kind of trouble.
	admin.Guild = 2
	hostMust(t, game.League.Setup(admin, league.Settings{Channel: 40}))
	do(game.League.PrepareStock(t.Context(), 2))
	hostMust(t, game.League.Pause(admin))
	hostMust(t, game.League.SetFault(2, 40, storage.ChannelDeleted))
	hostMust(t, game.League.SetPresent(2, false))
}

// hostPlayRivals adds a third server with an event, corrections and contests, which is stopped with every kind of work under way.
func hostPlayRivals(t *testing.T, db *storage.DB) {
	const guild = 3
	now, ctx := hostSampleEnd.AddDate(0, 0, -3), t.Context()
	game := hostLeague(db, &now)
	do := func(_ any, err error) { t.Helper(); hostMust(t, err) }
	member := func(id storage.PlayerID) league.Caller {
		return league.Caller{Guild: guild, Player: id, Name: fmt.Sprint("Rival ", id), Locale: "de"}
	}
	admin, ada, bob, cy, gone := member(10), member(11), member(12), member(13), member(14)
	nextDay := func() {
		now = now.AddDate(0, 0, 1)
		agenda, err := game.League.Agenda(guild)
		hostMust(t, err)
		for _, post := range agenda.Posts {
			sent, err := game.League.Sending(guild, post.PostID, now)
			hostMust(t, err)
			hostMust(t, game.League.Delivered(guild, *sent, storage.MessageID(100+post.Day)))
		}
	}
	walls, err := puzzles.Load(ctx, "", []byte("[[puzzle]]\nclones = 9\nmap = '''\n"+contestMap+"'''"), puzzles.Options{})
	hostMust(t, err)
	event := puzzles.Set{Name: "Walls", Description: "A long weekend.", Start: storage.DateOf(now).Time().AddDate(0, 0, 1)}
	for i, p := range []puzzles.Puzzle{plainPuzzle(1, 201), plainPuzzle(1, 202), walls.Puzzles[0], plainPuzzle(1, 203)} {
		p.Note, p.Date = "Mind the gap.", event.Start.AddDate(0, 0, i)
		event.Puzzles = append(event.Puzzles, p)
	}
	hostMust(t, game.League.Setup(admin, league.Settings{Channel: 50, PostTime: new(12 * 60), Sandbox: new(storage.ChannelID(51)),
		Champion: new(storage.RoleID(52)), Threads: new(true), Language: new(storage.Locale("fr"))}))
	do(game.League.Preview(admin, 2))
	do(game.League.LoadSet(admin, event, false))
	for range 3 {
		for _, c := range []league.Caller{ada, bob, cy} {
			hostWin(t, game, c)
		}
		nextDay()
	}
	later := puzzles.Set{Name: "Later", Puzzles: []puzzles.Puzzle{plainPuzzle(1, 204)}}
	do(game.League.LoadSet(gone, later, false))
	do(game.League.Preview(gone, 5))
	do(game.League.Forget(ctx, gone))
	later.Puzzles = append(later.Puzzles, plainPuzzle(1, 205))
	do(game.League.LoadSet(admin, later, false))

	do(game.League.PrepareStock(ctx, guild))
	do(game.Sandbox.Propose(bob, plainPuzzle(1, 206)))
	do(game.League.Unrank(ctx, admin, cy.Player, false))
	admin.Request = 1
	do(game.League.Excuse(ctx, admin, bob.Player, storage.Stretch{From: 1, To: 2}, false))
	admin.Request = 0

	hostWin(t, game, ada)
	do(game.Session.Open(ada, session.OnDay(0)))
	hostMust(t, game.Session.PreferText(ada, true))
	do(game.Session.Sabotage(ctx, ada, 0, sabotage.Cells{{Pos: 3}}))
	rung, err := game.Contests.Climb(ctx, ada)
	hostMust(t, err)
	do(game.Session.GiveUp(ada, session.OnLadder(rung.Climb.Order)))
	do(game.Contests.Climb(ctx, ada))
	hostMust(t, game.League.SetOutage(guild, true))
	now = now.Add(time.Minute)
	hostMust(t, game.League.SetOutage(guild, false))
	for _, rival := range []league.Caller{cy, bob} {
		rival.Request = storage.RequestID(rival.Player) << 22
		duel, err := game.Contests.Challenge(ctx, rival, ada.Player, 1, 50)
		hostMust(t, err)
		for _, c := range []league.Caller{ada, rival} {
			c.Request = storage.RequestID(100+c.Player) << 22
			do(game.Contests.Begin(c, duel.Order))
			if rival.Player == cy.Player {
				do(game.Session.GiveUp(c, session.InDuel(duel.Order)))
			}
		}
	}
	stocking, enough := context.WithTimeout(ctx, 100*time.Millisecond)
	defer enough()
	game.Contests.Restock(stocking)

	for id := range storage.PlayerID(12) {
		do(game.Reminders.Set(member(20+id), nil))
	}
	now = now.Add(23 * time.Hour)
	do(game.Reminders.Take(guild))
	hostWin(t, game, bob)
	stopped, stop := context.WithCancel(ctx)
	stop()
	_, err = game.League.Void(stopped, admin, 2, false)
	contains(t, fmt.Sprint(err), "recount_later")
	hostWin(t, game, cy)
}
