package league_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/engine/sabotage"
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

var journeys = flag.Int("journeys", 4, "how many seeds TestADriveIsPlayedOnce tries")

const (
	east, west         = guild, guild + 1
	groupDM, otherChat = storage.ChannelID(31), storage.ChannelID(32)
	// pastTheCalendar is a Monday on which the numbered drives are stand-ins.
	pastTheCalendar = "2090-01-02T09:00:00Z"
)

func inServer(c league.Caller, server storage.GuildID) league.Caller {
	c.Guild = server
	return c
}

func inChat(c league.Caller, chat storage.ChannelID) league.Caller {
	c.Guild, c.Chat = storage.PersonalScope, chat
	return c
}

// numberedRig returns a league whose numbered drives are stand-ins, and in which no server is set up.
func numberedRig(t testing.TB) *rig {
	r := newRig(t, pastTheCalendar)
	r.calendar = func(n daily.Number, _ func() error) (puzzles.Puzzle, error) { return standIn(1, uint64(n)), nil }
	r.restart()
	return r
}

// A journey is three people's random play in two servers and two chats, beside a model of it.
type journey struct {
	*rig
	model  onceModel
	test   *testing.T
	random *rand.Rand
	began  daily.Number
	steps  []string
	seen   map[string]bool // seen names the rarer things that have happened.
}

func TestADriveIsPlayedOnce(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for seed := range uint64(*journeys) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			j := newJourney(t, seed, seen)
			for range 200 {
				j.step()
				j.follow()
				j.compare()
			}
		})
	}
	for _, thing := range []string{"came along", "barred", "hint", "gain", "marked", "own puzzle", "unsent win"} {
		equal(t, "has met: "+thing, seen[thing], true)
	}
}

func newJourney(t *testing.T, seed uint64, seen map[string]bool) *journey {
	j := &journey{rig: numberedRig(t), test: t, random: rand.New(rand.NewPCG(seed, 26)), seen: seen,
		model: onceModel{records: map[onNumber]*onceRecord{}, bars: map[onNumber]bool{}, seats: map[onceSeat]bool{}, days: map[storage.GuildID][]*onceDay{},
			tallied: map[daily.Number]int{}, mayBeTallied: map[daily.Number]int{}, atPar: map[daily.Number]int{}}}
	j.began = daily.On(j.now) - 2
	// These servers have a number open together for an hour at one extreme, and for 15 at the other.
	zones := [][2]string{{"Pacific/Kiritimati", "Pacific/Pago_Pago"}, {"Asia/Tokyo", "Pacific/Honolulu"}}[seed%2]
	check(j.League.Setup(inServer(admin, east), league.Settings{Channel: channel, Zone: zone(zones[0]), PostTime: new(12 * 60)}))
	check(j.League.Setup(inServer(admin, west), league.Settings{Channel: channel, Zone: zone(zones[1]), PostTime: new([]int{10 * 60, 2 * 60}[seed%2])}))
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(j.steps, "\n"))
		}
	})
	j.follow()
	return j
}

// follow tells the model of the time, and of the days that have turned.
func (j *journey) follow() {
	j.model.passTo(j.now)
	for _, server := range []storage.GuildID{east, west} {
		if today := must(j.League.Status(server)).Today; int(today.Number) > len(j.model.days[server]) {
			j.model.turn(server, league.NumberOf(today))
		}
	}
}

func (j *journey) log(c league.Caller, what ...any) {
	j.steps = append(j.steps, fmt.Sprintf("%s, %s in server %v or chat %v: %v", j.now.Format("02 15:04"), c.Name, c.Guild, c.Chat, what))
}

func (j *journey) step() {
	who := member(1 + j.random.IntN(3))
	server := inServer(who, east+storage.GuildID(j.random.IntN(2)))
	c := []league.Caller{server, server, inChat(who, groupDM), inChat(who, otherChat)}[j.random.IntN(4)]
	switch roll := j.random.IntN(100); {
	case roll < 58:
		j.playIn(c)
	case roll < 76:
		j.pass(time.Duration(1+j.random.IntN(10)) * hour)
	case roll < 86:
		j.studyIn(inServer(who, []storage.GuildID{east, server.Guild}[j.random.IntN(2)]))
		j.playIn(inServer(who, west)) // The west is the last to have a number open.
	case roll < 91:
		j.delete(c, server)
	case roll < 96:
		j.correct(server)
	case roll < 97:
		j.log(server, "loads a puzzle")
		must(j.League.LoadSet(inServer(admin, server.Guild), setOf("Own", j.random.Uint64()), false))
	case roll < 99:
		j.log(who, "leaves the table")
		check(j.Personal.Leave(inChat(who, groupDM)))
		j.model.unseat(func(seat onceSeat) bool { return seat.player == who.Player && seat.chat == groupDM })
	default:
		j.restart()
	}
}

// playIn opens a board, and perhaps does something on it.
func (j *journey) playIn(c league.Caller) {
	source, n := session.OnDay(0), daily.On(j.now)
	if c.Chat == 0 {
		n = j.model.today(c.Guild).number
	} else if j.now.Before(chatsClose(n-1)) && j.random.IntN(2) == 0 {
		n--
		source = session.Numbered(n)
	}
	if r := j.model.records[onNumber{c.Player, n}]; r != nil && r.wonAtChatsClose {
		j.submit(c, source, n) // Of the other actions only some would take that win to the servers.
		return
	}
	j.log(c, "opens", n)
	opening := must(j.Session.Open(c, source))
	equal(j.test, "the board is scored", opening.Terms.Scored, !j.model.isBarred(c, n))
	j.model.play(c, n, func(*oncePlay) {})
	j.see("came along", opening.CameAlong)
	j.see("own puzzle", n == 0)
	seat := session.Seat{Caller: c, Source: opening.Source, Hints: opening.Hints.Count}
	switch j.random.IntN(9) {
	case 0: // Opening the board is all.
	case 1, 2, 3:
		j.submit(c, source, n)
	case 4, 5:
		over := 2 * j.random.IntN(4)
		j.log(c, "leaves a win", over)
		j.playOn(c, seat.Source, route(over))
		j.model.play(c, n, func(p *oncePlay) { p.leave(over) })
	case 6:
		if _, err := j.Session.BuyHint(j.test.Context(), seat, nil, pointsOf(opening.Board)); err == nil {
			j.log(c, "buys a hint")
			j.see("hint", true)
			j.model.play(c, n, func(p *oncePlay) { p.Hints++ })
		}
	default:
		cells := sabotage.Cells{{Floor: 2, Pos: 7}, {Floor: 0, Pos: 8}, {Floor: 0, Pos: 7}, {Floor: 1, Pos: 8}} // These gain 3.
		if s, err := j.Session.Sabotage(j.test.Context(), c, storage.DayNumber(seat.Source.Number), cells); err == nil {
			j.log(c, "gains", s.Try.Gain)
			j.see("gain", s.Try.Gain > 0)
			j.model.play(c, n, func(p *oncePlay) { p.Gain = max(p.Gain, s.Try.Gain) })
		}
	}
}

func (j *journey) see(thing string, happened bool) { j.seen[thing] = j.seen[thing] || happened }

func (j *journey) submit(c league.Caller, source session.Source, n daily.Number) {
	over := 2 * max(j.random.IntN(5)-1, 0)
	j.log(c, "wins", n, over)
	out := must(j.Session.SubmitTyped(c, source, route(over)))
	equal(j.test, "the player is barred", out.Barred, j.model.isBarred(c, n))
	j.see("barred", out.Barred)
	j.model.play(c, n, func(p *oncePlay) { p.win(over) })
}

// studyIn asks for a free hint on the day before, and again after the warning.
func (j *journey) studyIn(c league.Caller) {
	days := j.model.days[c.Guild]
	if len(days) < 2 {
		return
	}
	n, seat := days[len(days)-2].number, session.Seat{Caller: c, Source: session.OnDay(storage.DayNumber(len(days) - 1))}
	_, err := j.Session.Hint(seat, nil)
	if err != nil {
		_, err = j.Session.Hint(seat, nil)
	}
	if err == nil && n > 0 && n.Live(j.now) {
		j.log(c, "studies", n)
		j.model.study(onNumber{c.Player, n})
	}
}

func (j *journey) delete(c, server league.Caller) {
	switch j.random.IntN(4) {
	case 0:
		j.log(c, "deletes everywhere")
		must(j.League.ForgetEverywhere(j.test.Context(), c.Player))
		j.model.forgetOwn(c.Player)
		j.model.forgetIn(east, c.Player)
		j.model.forgetIn(west, c.Player)
	case 1:
		j.log(c, "deletes")
		must(j.League.Forget(j.test.Context(), c))
		j.model.forgetOwn(c.Player)
		if c.Chat == 0 {
			j.model.forgetIn(c.Guild, c.Player)
		}
	default:
		j.log(server, "is forgotten by an admin")
		if _, err := j.League.ForgetMember(j.test.Context(), inServer(admin, server.Guild), c.Player); err != league.ErrNobody { //nolint:errorlint // It is never wrapped.
			check(err)
		}
		j.model.forgetIn(server.Guild, c.Player)
	}
}

// correct makes a correction, or is refused one. Neither changes what anybody has played.
func (j *journey) correct(c league.Caller) {
	ctx, by, undo := j.test.Context(), inServer(admin, c.Guild), j.random.IntN(3) == 0
	day := storage.DayNumber(1 + j.random.IntN(len(j.model.days[c.Guild])))
	var err error
	switch j.random.IntN(3) {
	case 0:
		_, err = j.League.Void(ctx, by, day, undo)
	case 1:
		_, err = j.League.Unrank(ctx, by, c.Player, undo)
	default:
		_, err = j.League.Excuse(ctx, by, c.Player, storage.Stretch{From: day, To: day}, undo)
	}
	j.log(c, "is corrected", day, undo, err)
}

func (j *journey) compare() {
	j.verify()
	for server, days := range j.model.days {
		check(j.League.View(server, func(g *league.Game) error {
			for i, day := range days {
				j.compareDay(g, g.DayAt(storage.DayNumber(i+1)), day)
			}
			return nil
		}))
	}
	for _, chat := range []storage.ChannelID{groupDM, otherChat} {
		for n := daily.On(j.now) - 2; n <= daily.On(j.now); n++ {
			got := map[storage.PlayerID]int{}
			for _, row := range must(j.Personal.Table(inChat(ada, chat), n)).Day {
				got[row.Player] = row.Points
			}
			equal(j.test, fmt.Sprint("the table of ", chat, " on ", n), got, j.model.table(chat, n))
		}
	}
	for _, c := range []league.Caller{ada, bob, cy} {
		equal(j.test, "the streak of "+c.Name, must(j.Personal.Stats(c)).Streak, j.model.streak(c.Player, j.began))
	}
	j.compareExport()
}

func (j *journey) compareDay(g *league.Game, stored storage.Day, day *onceDay) {
	for _, c := range []league.Caller{ada, bob, cy} {
		var got, want oncePlay
		if p := day.plays[c.Player]; p != nil {
			want = oncePlay{Won: p.Won, Marked: p.Won && p.Marked, First: p.First, Best: p.Best, Hints: p.Hints, Gain: p.Gain}
			j.see("marked", want.Marked)
			j.see("unsent win", stored.Closed && p.Left && p.Won && p.First == p.LeftAt)
		}
		p := g.PlayOn(stored, c.Player)
		got.Hints = p.Hints
		if p.Won() {
			got = oncePlay{Won: true, Marked: p.Insider, First: p.First - p.Par, Best: p.Best - p.Par, Hints: p.Hints, Gain: p.Sabotage.Gain}
		}
		if got != want {
			j.test.Fatalf("day %d (%v) of server %v has %+v for %s; want %+v", stored.Number, day.number, g.Guild(), got, c.Name, want)
		}
	}
}

func (j *journey) compareExport() {
	type win struct{ Improved, Hints, Points, Gain int }
	got, want, tallies := map[string]win{}, map[string]win{}, 0
	for id, r := range j.model.records {
		if r.Won {
			want[fmt.Sprint(id.player, id.number)] = win{r.First - r.Best, r.Hints, r.points(), r.Gain}
		}
	}
	var lines bytes.Buffer
	check(j.Personal.Export(&lines))
	for text := range bytes.Lines(lines.Bytes()) {
		var line struct {
			Type, Player                              string
			Number                                    daily.Number
			First, Best, Hints, Points, Gain, Players int
			AtParFirst                                int `json:"at_par_first"`
		}
		check(json.Unmarshal(text, &line))
		if line.Type == "personal" {
			got[fmt.Sprint(line.Player, " ", line.Number)] = win{line.First - line.Best, line.Hints, line.Points, line.Gain}
			continue
		}
		tallies += count(j.model.tallied[line.Number] > 0)
		late, lateAtPar := line.Players-j.model.tallied[line.Number], line.AtParFirst-j.model.atPar[line.Number]
		if late < 0 || late > j.model.mayBeTallied[line.Number] || lateAtPar < 0 || lateAtPar > late {
			j.test.Fatalf("%s; want %d players and %d at par, with at most %d more", text, j.model.tallied[line.Number], j.model.atPar[line.Number], j.model.mayBeTallied[line.Number])
		}
	}
	equal(j.test, "the players' own wins", got, want)
	equal(j.test, "the numbers with a tally", tallies, len(j.model.tallied))
}
