package view

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// crowdedDay is a recap with every part that one can have.
func crowdedDay(winners int, name func(int) string) league.Bulletin {
	p := puzzles.Tutorial().Puzzles[0]
	b := league.Bulletin{Kind: storage.RecapPost, Winners: winners, Recap: league.Recap{OverPar: map[int]int{}}, Day: storage.Day{
		Number: 1000, Tried: true, Closed: true, Rest: true, ServerStreak: 1000,
		Puzzle: storage.Puzzle{Title: strings.Repeat("*", puzzles.MaxNameLength), Drive: p.Drive, Par: p.Par, Solution: p.Solution.String()},
	}}
	for i := range winners {
		over := i * 90 / winners
		row := league.Row{Standing: storage.Standing{Player: storage.PlayerID(1e17 + i), Score: 100 - over}, Name: name(i), Insider: i%2 == 1, Crown: over == 0}
		b.Recap.Rows = append(b.Recap.Rows, row)
		b.Recap.OverPar[over]++
		if over == 0 {
			b.Leaders = append(b.Leaders, row)
		}
	}
	b.Recap.Milestones, b.Recap.Improved, b.Recap.CameBack, b.Recap.Debuts, b.Saboteurs = b.Recap.Rows, b.Recap.Rows, b.Recap.Rows, b.Recap.Rows, b.Recap.Rows
	b.Recap.Sabotage = storage.Sabotage{SabotageTry: storage.SabotageTry{Gain: 100, Cells: "14:95 14:96 14:97 14:98 14:99"}}
	for _, span := range []storage.Span{storage.OneWeek, storage.OneWeek, storage.OneMonth, storage.OneMonth} {
		b.Recap.Champions = append(b.Recap.Champions, league.Champions{Period: storage.Period{Span: span}, Rows: b.Leaders, BySabotage: true})
	}
	return b
}

func TestARecapOf5000WinnersFits(t *testing.T) {
	server := discordtest.Start(t, localdiscord.Options{})
	channel := server.AddGuild("Puzzlers").AddChannel("daily")
	client, err := discord.New(discord.Options{Token: server.Token(), APIURL: server.URL(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	for kind, name := range map[string]func(int) string{
		"plain":  func(i int) string { return fmt.Sprint("Player ", i) },
		"markup": func(int) string { return strings.Repeat("_", 32) },
		"emoji":  func(int) string { return strings.Repeat("😀", 32) },
	} {
		b := crowdedDay(5000, name)
		m := NewGallery().Post(words.English(), b)
		if _, err := client.Post(t.Context(), discord.ChannelID(channel.ID), m, kind); err != nil {
			t.Errorf("%s names: %v", kind, err)
		}
		details := RecapDetails(words.English(), b, true)
		if _, err := client.Post(t.Context(), discord.ChannelID(channel.ID), details.Message, kind+" details"); err != nil {
			t.Errorf("the details with %s names: %v", kind, err)
		}
		all := channel.Messages()
		posted := all[len(all)-1]
		if rows := phoneRows(m.Content); rows > 14 || !strings.Contains(m.Content, "👑") {
			t.Errorf("%s names: want the crown within 14 rows, got %d:\n%s", kind, rows, m.Content)
		}
		for _, want := range []string{"5,000 winners", "👑 " + discord.Escape(name(0)), "**11–95 points**", "🏆", "||`", "Saboteurs", "Most improved", "First wins"} {
			if !strings.Contains(posted.Text(), want) {
				t.Errorf("%s names: no %q in:\n%s", kind, want, posted.Text())
			}
		}
	}
}

func TestNamesakesShowAsMuchIDAsItTakes(t *testing.T) {
	var rows []league.Row
	for id, name := range []string{"Sam", "sam", "Ada"} {
		rows = append(rows, league.Row{Standing: storage.Standing{Player: storage.PlayerID(7_004_321 + id*100_000)}, Name: name})
	}
	if got, want := RosterOf(words.English(), rows).List(rows, 3), "Sam (…004321), sam (…104321) and Ada"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARecapMentionsAWinnerWhoseNameIsNotStored(t *testing.T) {
	b := crowdedDay(2, func(i int) string { return []string{"Ada", ""}[i] })
	m := NewGallery().Post(words.English(), b)
	if !strings.Contains(m.Content, "<@100000000000000001> 👀") || strings.Contains(m.Content, "a player") || m.PingUser != 0 {
		t.Errorf("got the ping %v, want none and a mention in:\n%s", m.PingUser, m.Content)
	}
}

func TestTheOpenDaysPostShowsTheTopGainAndNoCell(t *testing.T) {
	b := crowdedDay(2, func(i int) string { return fmt.Sprint("Player ", i) })
	b.Kind, b.Day.Closed, b.Saboteurs = storage.PuzzlePost, false, b.Saboteurs[:1]
	if text := LivePost(words.English(), b).Content; !strings.Contains(text, "Top sabotage: **+100** by Player 0") || strings.Contains(text, "14:95") {
		t.Error(text)
	}
}
