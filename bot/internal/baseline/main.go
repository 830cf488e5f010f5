// Baseline is the plainest durable bot, which the load benchmark measures
// Clonedrive against: discordgo, one bbolt transaction of the keys that a win
// writes, and one reply. It replays no moves and checks no rule.
//
// Usage: baseline API_URL TOKEN DATABASE
package main

import (
	"log"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"sync"

	"github.com/bwmarrin/discordgo"

	"clonedrive/storage"
)

func main() {
	api, err := url.Parse(os.Args[1])
	check(err)
	db, err := storage.Open(os.Args[3])
	check(err)
	session, err := discordgo.New("Bot " + os.Args[2])
	check(err)
	session.Client.Transport = redirect{api, &http.Transport{MaxIdleConnsPerHost: 256}}
	session.Identify.Intents = discordgo.IntentGuilds

	var alone sync.Mutex // With this lock no two wins share a commit, as with bbolt's own Update.
	session.AddHandler(func(s *discordgo.Session, in *discordgo.InteractionCreate) {
		guild, _ := strconv.ParseUint(in.GuildID, 10, 64)
		player, _ := strconv.ParseUint(in.Member.User.ID, 10, 64)
		alone.Lock()
		err := db.Update(storage.GuildID(guild), func(tx *storage.Tx) error { win(tx, storage.PlayerID(player)); return nil })
		alone.Unlock()
		check(err)
		check(s.InteractionRespond(in.Interaction, &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseChannelMessageWithSource,
			Data: &discordgo.InteractionResponseData{Content: "100 points", Flags: discordgo.MessageFlagsEphemeral, AllowedMentions: &discordgo.MessageAllowedMentions{}},
		}))
	})
	check(session.Open())
	select {}
}

// today is read once, by the first win.
var today storage.Day

func win(tx *storage.Tx, id storage.PlayerID) {
	const points = 100
	if today.Number == 0 {
		today, _ = tx.Days().Last()
	}
	order := tx.NextOrder()
	p, _ := tx.Players().Get(id)
	p.Points, p.Streak, p.Wins = p.Points+points, p.Streak+1, p.Wins+1
	tx.Players().Put(p)
	par := today.Puzzle.Par
	tx.Results().Put(storage.Result{ResultID: storage.ResultID{Player: id, Day: today.Number}, Date: today.Date,
		First: par, Best: par, Par: par, Moves: today.Puzzle.Solution, Streak: p.Streak, Points: points, Order: order})
	date := today.Date.Time()
	for _, period := range []storage.Period{
		{Span: storage.OneDay, Number: uint32(today.Number)},
		{Span: storage.OneWeek, Number: uint32(int(today.Date) - (int(date.Weekday())+6)%7)},
		{Span: storage.OneMonth, Number: uint32(int(today.Date) - date.Day() + 1)},
		{Span: storage.AllTime},
	} {
		tx.Standings(period).Set(id, tx.Standings(period).Score(id)+points, order)
	}
	tx.Standings(storage.Period{Span: storage.Streaks}).Set(id, p.Streak, order)
}

// redirect sends every request to the local Discord.
type redirect struct {
	to   *url.URL
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = r.to.Scheme, r.to.Host, r.to.Host
	return r.next.RoundTrip(req)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
