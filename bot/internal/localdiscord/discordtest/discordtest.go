// Package discordtest runs a local Discord for the length of a test.
package discordtest

import (
	"cmp"
	"context"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
)

// Patience is how long the helpers wait. It is long, for loaded machines; only a failing test spends it.
const Patience = 30 * time.Second

// Start starts a local Discord, and closes it when the test ends. The test then
// fails for each violation that it has not taken with TakeViolations.
//
// If CLONEDRIVE_REFERENCE names a folder, each request body that
// does not fit discord/openapi.json in it fails the test too.
//
// Two defaults differ from Discord's. AckLimit is 15 s, so that a loaded machine
// fails no test. With one shard IdentifyGap is Off, so that a restart need not wait.
func Start(t testing.TB, opts localdiscord.Options) *localdiscord.Server {
	t.Helper()
	opts.AckLimit = cmp.Or(opts.AckLimit, Patience/2)
	if opts.Shards <= 1 {
		opts.IdentifyGap = cmp.Or(opts.IdentifyGap, localdiscord.Off)
	}
	spec, err := referenceSpec()
	if err != nil {
		t.Fatal(err)
	}
	if next := opts.OnRequest; spec != nil {
		opts.OnRequest = func(r localdiscord.Request) {
			if err := spec.check(r); err != nil {
				t.Errorf("%s %s does not fit Discord's OpenAPI spec: %v\n%.2000s", r.Method, r.Route, err, r.Body)
			}
			if next != nil {
				next(r)
			}
		}
	}
	return start(t, opts)
}

// StartWithoutSpec is Start for a test that sends bad bodies on purpose, or
// measures speed. Its options keep Discord's own defaults.
func StartWithoutSpec(t testing.TB, opts localdiscord.Options) *localdiscord.Server {
	t.Helper()
	return start(t, opts)
}

func start(t testing.TB, opts localdiscord.Options) *localdiscord.Server {
	t.Helper()
	server, err := localdiscord.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Close()
		for _, v := range server.Violations() {
			t.Errorf("Discord would refuse this: %v", v)
		}
	})
	return server
}

// Ready waits for the bot to connect and register its commands, or fails the test.
func Ready(t testing.TB, server *localdiscord.Server) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	if err := server.WaitReady(ctx); err != nil {
		t.Fatalf("the bot is not ready: %v (%+v)", err, server.Stats())
	}
}

// Reply waits for the reply to an interaction, or fails the test.
func Reply(t testing.TB, in *localdiscord.Interaction) localdiscord.Reply {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	reply, err := in.Wait(ctx)
	if err != nil {
		t.Fatalf("no reply: %v", err)
	}
	return reply
}

// Posts waits until a channel has at least n of the bot's posts, and returns them all.
func Posts(t testing.TB, c *localdiscord.Channel, n int) []localdiscord.Message {
	t.Helper()
	var posts []localdiscord.Message
	if !poll(func() bool { posts = c.Posts(); return len(posts) >= n }) {
		t.Fatalf("#%s has %d posts after %v; want %d", c.Name, len(posts), Patience, n)
	}
	return posts
}

// Eventually waits until done holds, or fails the test, saying what it waited for.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatalf("waited %v in vain for %s", Patience, what)
	}
}

func poll(done func() bool) bool {
	deadline := time.Now().Add(Patience)
	for pause := time.Millisecond; !done(); pause = min(2*pause, 20*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
