package web

import (
	"net/http"

	"golang.org/x/text/language"

	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
)

// languages picks a visitor's language. A member has the one that they use in Discord.
type languages struct {
	catalogue *words.Catalogue
	locales   []words.Locale
	matcher   language.Matcher
}

func languagesOf(catalogue *words.Catalogue) languages {
	l := languages{catalogue: catalogue, locales: append([]words.Locale{"en-US"}, catalogue.Spoken()...)}
	var tags []language.Tag
	for _, locale := range l.locales {
		tags = append(tags, language.Make(string(locale)))
	}
	l.matcher = language.NewMatcher(tags)
	return l
}

func (l languages) of(r *http.Request) *words.Language {
	const longest = 200
	asked := r.Header.Get("Accept-Language")
	_, i := language.MatchStrings(l.matcher, asked[:min(len(asked), longest)])
	return l.catalogue.For(l.locales[i])
}

// pageWords are those that the page's scripts use, by the names that they have there.
var pageWords = map[string]string{
	"menu": "web.menu", "help": "web.help", "close": "web.close", "board": "web.board", "keys": "web.keys",
	"play": "web.play", "pause": "web.pause", "back": "web.back", "forward": "web.forward", "round": "web.round",
	"block": "web.block", "build": "web.build", "undo": "board.undo", "submit": "board.submit",
	"block_tip": "web.block_tip", "build_tip": "web.build_tip", "no_spares": "web.no_spares", "not_yet": "web.not_yet", "offline": "web.offline",
	"goal": "web.reach", "to_score": "web.to_score", "share": "solve.share", "copy": "web.copy", "copied": "web.copied", "friends": "web.friends",
	"on_route": "web.on_route", "marked": "web.marked", "leader": "picture.leader", "blocker": "picture.blocker", "built": "picture.built",
	"generator": "picture.generator", "exit": "picture.exit", "elevator": "picture.elevator", "wall": "picture.wall", "chute": "picture.chute",
	"portal": "picture.portal", "landing": "picture.landing", "key": "picture.key", "door": "picture.door", "coin": "picture.coin",
}

// introduce adds to an answer where the browser now plays, and the page's words in the language of that place.
func (c *call) introduce(a answer) answer {
	a.Language, a.Words, a.Place = string(c.words.Locale), map[string]string{}, new("")
	for name, key := range pageWords {
		a.Words[name] = c.say(key)
	}
	if !c.isVisitor() {
		a.Place = new(session.PlaceOf(c.caller))
	}
	return a
}
