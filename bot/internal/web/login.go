package web

import (
	"errors"
	"net/http"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

// A browser has a cookie for each place in which it may play.
const cookiePrefix = "clonedrive-"

func (s *server) cookie(place string, token session.Token) *http.Cookie {
	cookie := &http.Cookie{Name: cookiePrefix + place, Value: string(token), Path: "/", MaxAge: int(session.LoginLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.PublicURL.Scheme == "https"}
	if cookie.Secure {
		cookie.Name = "__Host-" + cookie.Name
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	return cookie
}

// identify finds the member who may play in the request's place. Without one the caller stays a visitor.
func (c *call) identify() error {
	cookie, missing := c.http.Cookie(c.cookie(c.Place, "").Name)
	if missing != nil {
		return nil //nolint:nilerr // A request without a cookie is a visitor's.
	}
	caller, err := c.Session.Identify(c.Place, session.Token(cookie.Value))
	if errors.Is(err, session.ErrNoLogin) {
		return nil
	}
	if err == nil {
		c.become(caller)
	}
	return err
}

func (c *call) become(caller league.Caller) {
	c.caller, c.words = caller, c.Catalogue.For(words.Locale(caller.Locale))
	c.caller.Request = storage.RequestAt(c.Wall())
}

// offerLink says whose a personal link is, and spends nothing, since programs that preview links open them too.
func offerLink(c *call) (answer, error) {
	owner, err := c.Session.LinkOwner(session.Token(c.Arg))
	if errors.Is(err, session.ErrNoLogin) {
		return c.spentLink()
	} else if err != nil {
		return answer{}, err
	}
	c.words = c.Catalogue.For(words.Locale(owner.Locale))
	return answer{Sheet: &sheet{Title: owner.Name, Lines: []string{c.say("web.link_owner")},
		Choices: []choice{{Label: c.say("post.play"), Do: "enter", Arg: c.Arg, Primary: true}}}}, nil
}

// spentLink lets a member who is still logged in go on, and tells anyone else how to get a new link.
func (c *call) spentLink() (answer, error) {
	if err := c.identify(); err != nil {
		return answer{}, err
	}
	if owner := session.Token(c.Arg).Names(); !c.isVisitor() && session.PlaceOf(c.caller) == session.PlaceOf(owner) && c.caller.Player == owner.Player {
		return answer{}, nil
	}
	return answer{Sheet: c.needsLink(c.say("web.link_spent"))}, nil
}

// enter spends a personal link on a login. The browser then holds no login of another player.
func enter(c *call) (answer, error) {
	login, err := c.Session.Enter(session.Token(c.Arg))
	if errors.Is(err, session.ErrNoLogin) {
		return c.spentLink()
	} else if err != nil {
		return answer{}, err
	}
	c.dropCookies(login.Player)
	http.SetCookie(c.out, c.cookie(session.PlaceOf(login.Caller), login.Token))
	c.become(login.Caller)
	c.Drive = login.Drive
	return start(c)
}

// dropCookies removes the browser's logins, but for one player's.
func (c *call) dropCookies(but storage.PlayerID) {
	for _, cookie := range c.http.Cookies() {
		place, ours := strings.CutPrefix(cookie.Name, c.cookie("", "").Name)
		if ours && session.Token(cookie.Value).Names().Player != but {
			http.SetCookie(c.out, c.cookie(place, ""))
		}
	}
}

// leave ends the player's logins and unused links in every place that this browser knows.
func leave(c *call) (answer, error) {
	for _, cookie := range c.http.Cookies() {
		token := session.Token(cookie.Value)
		caller, err := c.Session.Identify(session.PlaceOf(token.Names()), token)
		if err == nil {
			err = c.Session.SignOut(caller)
		}
		if err != nil && !errors.Is(err, session.ErrNoLogin) {
			return answer{}, err
		}
	}
	c.dropCookies(0)
	c.caller, c.Drive = league.Caller{}, ""
	return start(c)
}

// loggedOut answers a browser whose login has ended, with today's drive as a visitor has it.
func (c *call) loggedOut() (answer, error) {
	c.Drive = ""
	a, err := start(c)
	a.Sheet = c.needsLink(c.say("web.login_ended"))
	return a, err
}

// needsLink says how to get a new link, and lets the player go on as a visitor.
func (c *call) needsLink(title string) *sheet {
	return &sheet{Title: title, Lines: []string{c.say("web.new_link")}, Choices: []choice{{Label: c.say("web.carry_on"), Do: "stay", Primary: true}}}
}
