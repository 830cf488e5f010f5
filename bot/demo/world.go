package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"clonedrive/bot/internal/localdiscord"
)

// patience is how long the bot may take over a step, on the slowest machine.
const patience = time.Minute

var errSlowBot = errors.New("the bot did not post in time")

// A world is the demo's server, and two more places that its people share. It is
// built in the same order in every run, which gives it the same ids.
type world struct {
	boardURL string // The web board is here.
	discord  *localdiscord.Server
	guild    *localdiscord.Guild
	daily    *localdiscord.Channel
	sandbox  *localdiscord.Channel
	friends  *localdiscord.Channel // friends is a group DM.
	away     *localdiscord.Channel // away is in a second server, which lacks the application.
	admin    *localdiscord.Member
	cast     []*localdiscord.Member // cast has the members whom a visitor can be.

	clock      *clock
	timekeeper *localdiscord.Member // timekeeper asks the bot about the day, out of the visitor's sight.
	jumping    sync.Mutex
}

func newWorld() (*world, error) {
	w := &world{clock: &clock{}}
	var err error
	w.discord, err = localdiscord.Start(localdiscord.Options{Now: w.clock.now, AckLimit: patience / 4, IdentifyGap: localdiscord.Off})
	if err != nil {
		return nil, err
	}
	g := w.discord.AddGuild("Puzzle club")
	w.guild, w.daily, w.sandbox = g, g.AddChannel("daily-drive"), g.AddChannel("sandbox")
	g.AddRole("Puzzlers")
	g.AddRole("Champion")
	g.AllowRoles(true)
	w.cast = []*localdiscord.Member{g.AddMember("Ada"), g.AddMember("Ben"), g.AddMember("Cleo"), g.AddAdmin("Admin")}
	w.admin, w.timekeeper = w.cast[len(w.cast)-1], g.AddAdmin("Timekeeper")

	club := w.discord.AddGuildWithoutApp("Book club")
	w.friends, w.away = w.discord.AddGroupDM("Friends", w.cast...), club.AddChannel("general")
	for _, m := range w.cast {
		club.Join(m).SetAdmin(m == w.admin)
	}
	ada, ben := w.cast[0], w.cast[1] // Cleo has not installed the application, and can only tap.
	return w, errors.Join(ada.Install(), ben.Install(), w.admin.Install())
}

// open waits for the bot, sets the server up unless it was saved, and waits for the open day's post.
func (w *world) open(ctx context.Context, saved savedGame) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlowBot)
	defer cancel()
	if err := w.discord.WaitReady(ctx); err != nil {
		return fmt.Errorf("start the bot: %w", err)
	}
	if !saved.setUp {
		// Days start at this time of day, so that the first is a whole one.
		_, err := w.admin.Slash(w.daily, "drive-admin setup",
			localdiscord.ChannelArg("channel", w.daily),
			localdiscord.Text("time", w.clock.now().UTC().Format("15:04")),
			localdiscord.ChannelArg("sandbox", w.sandbox)).Wait(ctx)
		if err != nil {
			return fmt.Errorf("set the server up: %w", err)
		}
	}
	if saved.paused {
		return nil
	}
	return w.waitForPosts(ctx, 1)
}

// posts counts the bot's posts, wherever an admin has sent them.
func (w *world) posts() (n int) {
	for _, c := range w.guild.Channels() {
		n += len(c.Posts())
	}
	return n
}

func (w *world) waitForPosts(ctx context.Context, n int) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlowBot)
	defer cancel()
	return w.discord.WaitUntil(ctx, func() bool { return w.posts() >= n })
}

// person finds one of the cast, or returns nil.
func (w *world) person(id localdiscord.ID) *localdiscord.Member {
	if m := w.guild.Member(id); slices.Contains(w.cast, m) {
		return m
	}
	return nil
}

// memberIn returns a person as the member that they are in a channel, which may be nil.
func memberIn(c *localdiscord.Channel, person *localdiscord.Member) *localdiscord.Member {
	if person == nil || c == nil || c.Guild == nil {
		return person
	}
	return c.Guild.Member(person.ID)
}

// speak sets the language of the servers, and of everyone whom a visitor can be.
func (w *world) speak(locale string) {
	for _, m := range w.cast {
		m.SetLocale(locale)
	}
	w.guild.SetLocale(locale)
	w.away.Guild.SetLocale(locale)
}
