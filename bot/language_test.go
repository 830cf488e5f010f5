package bot

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pelletier/go-toml/v2"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
	"clonedrive/bot/internal/tour"
	"clonedrive/bot/words"
	"clonedrive/puzzles"
)

// tourIn shows every screen in a locale, with names as long as they can be once escaped.
func tourIn(t *testing.T, catalogue *words.Catalogue, locale words.Locale, seen func(ld.Reply)) {
	r := idleRig(t, monday)
	r.catalogue = catalogue
	r.start()
	c := newClub(t, r.discord)
	c.guild.SetLocale(string(locale))
	c.setup()
	c.post(1)
	guide, friend := c.guild.AddAdmin(strings.Repeat("_", 32)), c.guild.AddMember(strings.Repeat("*", 32))
	guide.SetLocale(string(locale))
	opened := monday
	moveTo := func(at time.Time) { r.clock.Store(at.UnixNano()) }
	(&tour.Tour{T: t, Discord: r.discord, Daily: c.channel, Sandbox: c.guild.AddChannel("sandbox"), Guide: guide, Friend: friend, Champion: c.guild.AddRole("Champion"),
		Name: strings.Repeat("_", puzzles.MaxNameLength), Now: r.now, Seen: seen,
		Evening: func() { moveTo(opened.Add(day - time.Hour)) }, NextDay: func() { opened = opened.Add(day); moveTo(opened) }}).Run()
	for _, thread := range c.channel.Threads() {
		seen(ld.Reply{Message: ld.Message{Content: thread.Name}})
	}
}

// The local Discord fails a test for any message that breaks one of Discord's limits.
func TestEveryScreenInEveryLanguage(t *testing.T) {
	t.Parallel()
	for _, l := range words.Builtin().All() {
		t.Run(string(l.Locale), func(t *testing.T) {
			if testing.Short() && l.Locale != "de" {
				t.Skip("one language is enough to find races")
			}
			tourIn(t, nil, l.Locale, func(r ld.Reply) {
				lacks(t, r.Text(), l.Say("failure.unknown"), l.Say("excuse.failed"), l.Say("refusal.stale"))
			})
		})
	}
}

// madeUp is English with every letter of its own replaced, under the name of Bulgarian.
func madeUp(t *testing.T) *words.Catalogue {
	english, err := os.ReadFile("words/en.toml")
	hostMust(t, err)
	var file map[string]any
	hostMust(t, toml.Unmarshal(english, &file))
	letter := regexp.MustCompile("{{.*?}}|`[^`]*`|[A-Za-z]")
	var disguise func(table map[string]any)
	disguise = func(table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				disguise(inner)
				continue
			}
			table[key] = letter.ReplaceAllStringFunc(strings.ReplaceAll(value.(string), `", then "`, `", "`), func(s string) string {
				if len(s) == 1 {
					return "ж"
				}
				return s
			})
		}
	}
	disguise(file)
	disguised, err := toml.Marshal(file)
	hostMust(t, err)
	return words.Load(fstest.MapFS{"en.toml": {Data: english}, "bg.toml": {Data: disguised}})
}

func TestNoSentenceBypassesTheCatalogue(t *testing.T) {
	// Markers, commands, zones and the set checker's findings stay English. A map has no run of small letters.
	english := regexp.MustCompile(`Clonedrive · [a-z ]+\d+|UTC|(?m)^> ⚠️ .*|^"(\\_)+"\\: .*|^puzzle \d.*|^⚠️ ж+: .*`)
	block, code, word := regexp.MustCompile("```"), regexp.MustCompile("`[^`\n]*`"), regexp.MustCompile(`[a-z]{2,}`)
	tourIn(t, madeUp(t), "bg", func(r ld.Reply) {
		texts := []string{r.Text()}
		for _, c := range r.Controls() {
			texts = append(texts, c.Label, c.Placeholder)
			for _, o := range c.Options {
				texts = append(texts, o.Label, o.Description)
			}
		}
		for _, file := range r.Attachments {
			texts = append(texts, file.Description)
		}
		for _, choice := range r.Choices {
			texts = append(texts, choice.Name)
		}
		if r.Form != nil {
			for _, input := range r.Form.Inputs {
				texts = append(texts, r.Form.Title, input.Label, input.Placeholder)
			}
		}
		for _, text := range texts {
			if found := word.FindString(code.ReplaceAllString(block.ReplaceAllString(english.ReplaceAllString(text, ""), ""), "")); found != "" {
				t.Errorf("%q is English in:\n%s", found, text)
			}
		}
	})
}

func TestEachReaderGetsTheirLanguage(t *testing.T) {
	r := newRig(t)
	c := newClub(t, r.discord)
	say := func(locale words.Locale, key string, args ...any) string {
		return words.Builtin().For(locale).Say(key, args...)
	}
	c.guild.SetLocale("de")
	c.load(forks(1))
	c.setup().says("Day 1 is open")
	post := c.post(1)
	contains(t, post.Content, say("de", "post.rules"), "Fork 1")

	ada, kim := c.join("Ada"), c.join("Kim")
	ada.SetLocale("fr")
	kim.SetLocale("ko")
	won := ada.solve(say("fr", "board.turn_at", "Cell", "0:5")).says(say("fr", "solve.par"))
	kim.solve(say("ja", "board.turn_at", "Cell", "1:8")).says("6 over")
	ada.solve(say("fr", "board.turn_at", "Cell", "0:5") + " zzz").says("`zzz`")
	ada.slash("leaderboard").says(say("de", "standings.day", "Day", 1))
	won.tap(say("fr", "solve.share")).says(say("fr", "share.done"))
	contains(t, c.channel.Posts()[1].Content, say("de", "share.won", "Name", "Ada", "Day", 1))

	c.setup(ld.Text("language", "Klingon")).says("not one of Discord's languages")
	c.setup(ld.Text("language", "ko")).says("does not speak `ko`")
	c.setup(ld.Text("language", "russian")).says("Русский")
	ada.slash("remind")
	ada.SetLocale("ja")
	ada.slash("help")
	r.restart()
	second := r.turn(c, 2)
	contains(t, second.Content, say("ru", "post.rules"))
	lacks(t, second.Content, "Plain")
	kim.slash("puzzle").says("Plain")
	for i, control := range second.Controls() {
		if want := strings.Replace(post.Controls()[i].CustomID, "d1", "d2", 1); control.CustomID != want {
			t.Errorf("a button's id is %s in Russian, and %s in German", control.CustomID, want)
		}
	}
	c.setup(ld.Text("language", "auto"))
	discordtest.Eventually(t, "the post in German", func() bool { return strings.Contains(c.marked("day 2")[0].Content, say("de", "post.rules")) })
	discordtest.Eventually(t, "its picture's alt text in German", func() bool {
		files := c.marked("day 2")[0].Attachments
		return len(files) == 1 && strings.Contains(files[0].Description, say("de", "describe.generator", "Position", 7))
	})
	r.pass(day - time.Hour)
	discordtest.Eventually(t, "a reminder", func() bool { return len(ada.DMs()) > 0 })
	contains(t, ada.DMs()[0].Content, say("ja", "nudge.streak", "Streak", 2))
	c.guild.SetLocale("es-419")
	ada.slash("leaderboard").says(say("es-419", "standings.empty"))
	r.pass(time.Hour)
	contains(t, c.post(3).Content, say("es-419", "post.rules"))
	for _, marker := range []string{"day 1", "recap of day 1", "day 2", "recap of day 2"} {
		if n := len(c.marked(marker)); n != 1 {
			t.Errorf("%s was posted %d times", marker, n)
		}
	}
}
