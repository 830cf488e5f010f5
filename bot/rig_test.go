package bot

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/puzzles/generate"
)

// monday is when the tests' games begin, at the default post time.
var monday = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

const day = 24 * time.Hour

// A rig is the real bot, on a real database, connected to a local Discord.
type rig struct {
	t         *testing.T
	discord   *ld.Server
	database  string
	clock     atomic.Int64
	log       lockedBuffer
	stop      func()
	rehearsal bool
	web       Web
	calendar  bool // The servers follow the calendar.
	catalogue *words.Catalogue
	compose   func(generate.Wish, func() error) (puzzles.Puzzle, error) // makes the drives that may have pieces or the crossing
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := idleRig(t, monday)
	r.start()
	return r
}

// idleRig returns a rig whose bot has not been started.
func idleRig(t *testing.T, now time.Time) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{t: t, database: filepath.Join(t.TempDir(), "test.db"), discord: discordtest.Start(t, ld.Options{
		Interim: func(m ld.Message) bool { return strings.HasPrefix(m.Content, "Solved ") },
	})}
	r.compose = plainInstead
	r.clock.Store(now.UnixNano())
	r.stop = func() {}
	t.Cleanup(func() {
		r.stop()
		if log := r.log.String(); t.Failed() || strings.Contains(log, "level=ERROR") {
			t.Errorf("the bot's log:\n%s", log[max(len(log)-2000, 0):])
		}
	})
	return r
}

func (r *rig) now() time.Time       { return time.Unix(0, r.clock.Load()) }
func (r *rig) pass(d time.Duration) { r.clock.Add(int64(d)) }

func (r *rig) start() {
	r.t.Helper()
	starts := strings.Count(r.log.String(), "invite=")
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() {
		done <- Serve(ctx, Options{Token: r.discord.Token(), APIURL: r.discord.URL(), Database: r.database, Now: r.now, Rehearsal: r.rehearsal,
			Log: slog.New(slog.NewTextHandler(&r.log, nil)), generate: r.generate, ownDrives: !r.calendar, Web: r.web, catalogue: r.catalogue})
	}()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			r.t.Errorf("the bot ended with: %v", err)
		}
		discordtest.Eventually(r.t, "the bot to go offline", func() bool { return r.discord.Stats().Online == 0 })
	})
	discordtest.Ready(r.t, r.discord)
	discordtest.Eventually(r.t, "the invite link in the log", func() bool { return strings.Count(r.log.String(), "invite=") > starts })
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

// plainPuzzle stands in for the generator, whose search would slow every test.
func plainPuzzle(level puzzles.Level, seed uint64) puzzles.Puzzle {
	const floors, width = 7, 20
	random := rand.New(rand.NewPCG(seed, 0))
	cell := func(floor int) engine.Cell { return engine.Cell{Floor: floor, Pos: floor%2 + 2*random.IntN(width/2)} }
	d := engine.Drive{Floors: floors, Width: width, Clones: 20, Generator: engine.Cell{Pos: 7}, Exit: cell(floors - 1)}
	for floor := range floors - 1 {
		d.Elevators = append(d.Elevators, cell(floor))
	}
	p := puzzles.Puzzle{Title: "Plain", Drive: d}.Solved()
	p.Level = level
	return p
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// A club is one Discord server.
type club struct {
	t       testing.TB
	discord *ld.Server
	guild   *ld.Guild
	channel *ld.Channel
	admin   player
}

func newClub(t testing.TB, discord *ld.Server) *club {
	c := &club{t: t, discord: discord, guild: discord.AddGuild("Puzzlers")}
	c.channel = c.guild.AddChannel("daily")
	c.admin = player{c.guild.AddAdmin("Admin"), c}
	return c
}

// playing returns a club whose day 1 is posted, with so many fork drives for its first days.
func playing(t *testing.T, days int) (*rig, *club) {
	t.Helper()
	r := newRig(t)
	c := newClub(t, r.discord)
	c.begin(forks(days))
	return r, c
}

func (c *club) begin(set string, settings ...ld.Arg) ld.Message {
	c.t.Helper()
	c.load(set).says("Queued")
	c.setup(settings...).says("Day 1 is open")
	return c.post(1)
}

func (c *club) load(set string, more ...ld.Arg) answer {
	c.t.Helper()
	return c.admin.slash("drive-admin load", append(more, ld.File("file", "set.toml", []byte(set)))...)
}

func (c *club) setup(settings ...ld.Arg) answer {
	c.t.Helper()
	return c.admin.slash("drive-admin setup", append(settings, ld.ChannelArg("channel", c.channel))...)
}

func (c *club) join(name string) player { return player{c.guild.AddMember(name), c} }

// marked lists the posts that end in a marker.
func (c *club) marked(marker string) []ld.Message {
	var found []ld.Message
	for _, m := range c.channel.Posts() {
		if strings.HasSuffix(m.Content, "Clonedrive · "+marker) {
			found = append(found, m)
		}
	}
	return found
}

func (c *club) await(marker string) ld.Message {
	c.t.Helper()
	discordtest.Eventually(c.t, marker, func() bool { return len(c.marked(marker)) > 0 })
	return c.marked(marker)[0]
}

// post waits until a day's post has arrived, and the bot knows it.
func (c *club) post(n int) ld.Message {
	c.t.Helper()
	m := c.await(fmt.Sprint("day ", n))
	discordtest.Eventually(c.t, "the post to be recorded", func() bool {
		return strings.Contains(c.admin.slash("drive-admin status").Text(), "It was posted")
	})
	return m
}

func (c *club) recap(n int) ld.Message { return c.await(fmt.Sprint("recap of day ", n)) }

// details returns the text that the first day's recap has behind its button.
func (c *club) details() string {
	c.t.Helper()
	return c.admin.tap(c.recap(1), "Details").Text()
}

// A fork drive has a fast way, a slow way that looks natural, and no win without a block.
const (
	parMoves  = "B 0:5" // 9 rounds
	slowMoves = "B 1:8" // 15 rounds, for 70 points
	lostMoves = "W"
)

// forks writes a set of drives that differ only in what does not matter.
func forks(n int) string {
	set := "name = \"Forks\"\n"
	for i := range n {
		set += fork(fmt.Sprint("Fork ", i+1), 8+i)
	}
	return set
}

func fork(title string, clones int) string {
	return fmt.Sprintf("[[puzzle]]\ntitle = %q\nclones = %d\nrounds = 40\nmap = \"\"\"\n.X........\n..^..S..^.\n\"\"\"\n", title, clones)
}

// A player is a member who waits for the bot's answers.
type player struct {
	*ld.Member
	club *club
}

// An answer is a reply as the player who got it sees it.
type answer struct {
	ld.Reply
	player player
}

func (p player) wait(in *ld.Interaction) answer {
	p.club.t.Helper()
	a := answer{discordtest.Reply(p.club.t, in), p}
	if _, isBoard := a.withVerb(view.More); isBoard && len(a.Controls()) > 7 {
		p.club.t.Errorf("a board has %d controls:\n%s", len(a.Controls()), a.Text())
	}
	return a
}

func (p player) slash(command string, args ...ld.Arg) answer {
	p.club.t.Helper()
	return p.wait(p.Slash(p.club.channel, command, args...))
}

func (p player) solve(moves string) answer {
	p.club.t.Helper()
	return p.slash("solve", ld.Text("moves", moves))
}

func (p player) tap(m ld.Message, label string) answer {
	p.club.t.Helper()
	return p.wait(p.Click(m.ID, label))
}

// tap looks under a board's More for a control that is not in sight.
func (a answer) tap(label string) answer {
	a.player.club.t.Helper()
	if _, isBoard := a.withVerb(view.More); isBoard && !a.shows(label) {
		a = a.use(view.More)
	}
	return a.player.tap(a.Message, label)
}

// pick chooses from whichever menu has the choice.
func (a answer) pick(label string) answer {
	a.player.club.t.Helper()
	for _, menu := range a.Controls() {
		for _, choice := range menu.Options {
			if strings.HasPrefix(choice.Label+" ", label+" ") {
				return a.player.wait(a.player.Select(a.ID, menu.CustomID, choice.Value))
			}
		}
	}
	a.player.club.t.Fatalf("no menu offers %q under:\n%s", label, a.Text())
	return a
}

func (a answer) fill(values map[string]string) answer {
	a.player.club.t.Helper()
	if a.Form == nil {
		a.player.club.t.Fatalf("want a form, got: %s", a.Text())
	}
	return a.player.wait(a.player.Submit(a.Form, values))
}

func (a answer) says(parts ...string) answer {
	a.player.club.t.Helper()
	contains(a.player.club.t, a.Text(), parts...)
	return a
}

func (a answer) omits(parts ...string) answer {
	a.player.club.t.Helper()
	lacks(a.player.club.t, a.Text(), parts...)
	return a
}

// offers also looks under a board's More, and closes that again.
func (a answer) offers(label string) bool {
	if _, isBoard := a.withVerb(view.More); !isBoard || a.shows(label) {
		return a.shows(label)
	}
	under := a.use(view.More)
	defer under.use(view.Return)
	return under.shows(label)
}

// shows reports whether a control is in sight and can be used.
func (a answer) shows(label string) bool {
	control, ok := a.Control(label)
	return ok && !control.Disabled
}

func (a answer) file(name string) []byte {
	a.player.club.t.Helper()
	file, ok := a.Attachment(name)
	if !ok || file.Description == "" {
		a.player.club.t.Fatalf("want %s with alt text, got %d files under: %s", name, len(a.Attachments), a.Text())
	}
	return file.Data
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("want no %q in:\n%s", part, text)
		}
	}
}

func plainInstead(w generate.Wish, _ func() error) (puzzles.Puzzle, error) {
	return plainPuzzle(w.Level, w.Seed), nil
}

func (r *rig) generate(w generate.Wish, pause func() error) (puzzles.Puzzle, error) {
	if !w.Crossing {
		return plainInstead(w, pause)
	}
	return r.compose(w, pause)
}
