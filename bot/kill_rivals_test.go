package bot

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
)

// What TestKilledAtRandom sends beside runs: sabotages, corrections and duels.

// heard waits for a reply until the bot's life ends. Its text is empty if there was none.
func heard(ctx context.Context, in *ld.Interaction) (last ld.Reply) {
	if _, err := in.Wait(ctx); err != nil {
		<-ctx.Done()
	}
	for _, last = range in.Replies() {
		continue
	}
	return last
}

var toldGain = regexp.MustCompile(`(?s)Gain \+(\d+).*Rank \d+ of`)

func (l *ledger) sabotage(ctx context.Context, p player, day int, random *rand.Rand) {
	reply := heard(ctx, p.Slash(p.club.channel, "sabotage", ld.Text("cells", []string{"0:2", "0:2 0:8 0:9"}[random.IntN(2)])))
	if told := toldGain.FindStringSubmatch(reply.Text()); told != nil {
		gain, _ := strconv.Atoi(told[1])
		entry := ledgerEntry{p.Guild.ID.String(), p.ID.String(), day}
		l.mu.Lock()
		defer l.mu.Unlock()
		l.gains[entry] = max(l.gains[entry], gain)
	}
}

// correct voids a closed day, or unranks a newcomer who has won.
func (l *ledger) correct(ctx context.Context, c *club, today int, random *rand.Rand) {
	entry := ledgerEntry{guild: c.guild.ID.String(), day: random.IntN(today)}
	command, subject := "drive-admin void", ld.Int("day", entry.day)
	if entry.day == 0 || random.IntN(2) == 0 {
		p := c.join("Cheat")
		if !strings.Contains(heard(ctx, p.Slash(c.channel, "solve", ld.Text("moves", parMoves))).Text(), "Won in") {
			return
		}
		entry.day, entry.player, command, subject = 0, p.ID.String(), "drive-admin unrank", who(p)
	}
	if strings.Contains(heard(ctx, c.admin.Slash(c.channel, command, subject)).Text(), "✅") {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.corrected[entry] = true
	}
}

// A feud is a row of duels, each of two newcomers who begin it and give up. It goes on from life to life.
type feud struct {
	club  *club
	pair  []player
	side  int // who is to give up next
	pairs [][]player
	ended int // of the pairs, those that were told so
}

func (f *feud) fight(ctx context.Context) {
	for ctx.Err() == nil {
		if f.pair == nil {
			f.pair, f.side = []player{f.club.join("Challenger"), f.club.join("Rival")}, 0
			f.pairs = append(f.pairs, f.pair)
		}
		p := f.pair[f.side]
		reply := heard(ctx, p.Slash(f.club.channel, "duel"))
		switch text := reply.Text(); {
		case strings.Contains(text, "🏁"):
			f.pair, f.ended = nil, len(f.pairs)
		case strings.Contains(text, "no open duel"):
			heard(ctx, p.Slash(f.club.channel, "duel", who(f.pair[1-f.side]), ld.Int("level", 1)))
		case text != "":
			for _, label := range []string{"Play duel 1", "Give up", "Give up"} {
				if _, ok := reply.Control(label); ok {
					reply = heard(ctx, p.Click(reply.ID, label))
				}
			}
			f.side = 1 - f.side
		}
	}
}

// check requires each pair that was told of its duel's end to have had one duel, tallied once if both played.
func (f *feud) check(t *testing.T) {
	t.Helper()
	for _, pair := range f.pairs[:f.ended] {
		var data struct {
			Duels   []struct{ Ending string }
			Tallies []struct {
				Wins   int `json:"duels_won"`
				Losses int `json:"duels_lost"`
				Ties   int `json:"duels_tied"`
			} `json:"duel_tallies"`
		}
		if err := json.Unmarshal(pair[0].slash("mydata export").file("mydata.json"), &data); err != nil {
			t.Fatal(err)
		}
		counted := 0
		for _, tally := range data.Tallies {
			counted += tally.Wins + tally.Losses + tally.Ties
		}
		// A duel that the day's jump finds unanswered lapses, and counts for nobody. If neither side had begun, it is made again.
		fought := slices.DeleteFunc(slices.Clone(data.Duels), func(d struct{ Ending string }) bool { return d.Ending == "lapsed" })
		if len(data.Duels) == 0 || len(fought) > 1 || counted != len(fought) {
			t.Errorf("%v had the duels %v, tallied as %+v", pair[0].ID, data.Duels, data.Tallies)
		}
	}
}

// checkExport finds every gain and correction that was told of.
func (l *ledger) checkExport(t *testing.T, export string) {
	t.Helper()
	gains, corrected := map[ledgerEntry]int{}, map[ledgerEntry]bool{}
	for text := range strings.Lines(export) {
		var line struct {
			Guild, Player  string
			Day, Gain      int
			Void, Unranked bool
		}
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		entry := ledgerEntry{line.Guild, line.Player, line.Day}
		gains[entry], corrected[entry] = gains[entry]+line.Gain, corrected[entry] || line.Void || line.Unranked
	}
	for entry, gain := range l.gains {
		if gains[entry] < gain || gains[entry] > 8 {
			t.Errorf("%+v: told of a gain of %d; %d is stored", entry, gain, gains[entry])
		}
	}
	for entry := range l.corrected {
		if !corrected[entry] {
			t.Errorf("%+v: told of a correction that is not stored", entry)
		}
	}
	t.Logf("%d acknowledged sabotages, %d corrections", len(l.gains), len(l.corrected))
}
