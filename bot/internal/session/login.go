package session

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

// A personal link is spent on a login, which can play in one place and do nothing else.
const (
	LinkLife  = 15 * time.Minute
	LoginLife = 24 * time.Hour
	// mostOfAKind bounds a player's unused links, and their logins. The oldest go first.
	mostOfAKind = 10
)

// A Token is a link or a login: a place, a player and a secret. Only its hash is stored.
type Token string

// PlaceOf names where a caller plays: their server, or outside one their chat.
func PlaceOf(c league.Caller) string {
	if c.Outside() {
		return fmt.Sprintf("c%d", c.Chat)
	}
	return c.Guild.String()
}

// Names returns whose token it claims to be, and for which place. What is no token names nobody.
func (t Token) Names() (c league.Caller) {
	if _, err := fmt.Sscanf(string(t), "c%d.%d.", &c.Chat, &c.Player); err == nil {
		c.Guild = storage.PersonalScope
		return c
	}
	if _, err := fmt.Sscanf(string(t), "%d.%d.", &c.Guild, &c.Player); err != nil || c.Guild == 0 || c.Outside() {
		return league.Caller{}
	}
	return c
}

func (t Token) id() storage.LoginID {
	sum := sha256.Sum256([]byte(t))
	return storage.LoginID{Player: t.Names().Player, Hash: storage.Hash(hex.EncodeToString(sum[:16]))}
}

func newToken(c league.Caller) Token {
	return Token(fmt.Sprintf("%s.%d.%s", PlaceOf(c), c.Player, rand.Text()))
}

// ErrNoLogin says that a token is unknown, spent or too old.
var ErrNoLogin = errors.New("no such link or login")

// Link makes a personal link that opens a drive for the caller.
func (sv *Service) Link(c league.Caller, source Source) (Token, error) {
	token := newToken(c)
	return token, sv.actions.Amend(c.Guild, func(g game) error {
		g.grant(storage.Login{LoginID: token.id(), Name: c.Name, Locale: c.Locale, Due: g.Now().Add(LinkLife), Opens: source.String()})
		return nil
	})
}

func (g game) grant(login storage.Login) {
	alike := slices.DeleteFunc(slices.Collect(g.Logins().Of(login.Player).All()), func(l storage.Login) bool { return l.IsLink() != login.IsLink() })
	if len(alike) >= mostOfAKind {
		g.Logins().Delete(slices.MinFunc(alike, func(a, b storage.Login) int { return a.Due.Compare(b.Due) }).LoginID)
	}
	g.Logins().Put(login)
}

func (g game) login(id storage.LoginID, link bool) (storage.Login, error) {
	login, found := g.Logins().Get(id)
	if !found || login.IsLink() != link || !g.Now().Before(login.Due) || !g.Server().Removed.IsZero() {
		return storage.Login{}, ErrNoLogin
	}
	return login, nil
}

// holder only reads, so a made-up token costs the writer nothing.
func (sv *Service) holder(token Token, link bool) (league.Caller, error) {
	c := token.Names()
	if c.Player == 0 {
		return league.Caller{}, ErrNoLogin
	}
	return league.Answer(sv.actions.Peek, c.Guild, func(g game) (league.Caller, error) {
		login, err := g.login(token.id(), link)
		return league.Caller{Guild: c.Guild, Chat: c.Chat, Player: c.Player, Name: login.Name, Locale: login.Locale}, err
	})
}

// LinkOwner says whose an unused link is, and does not spend it.
func (sv *Service) LinkOwner(link Token) (league.Caller, error) { return sv.holder(link, true) }

// Identify returns the player whom a login lets play in a place.
func (sv *Service) Identify(place string, login Token) (league.Caller, error) {
	if PlaceOf(login.Names()) != place {
		return league.Caller{}, ErrNoLogin
	}
	return sv.holder(login, false)
}

// A Login is what a link was spent on.
type Login struct {
	league.Caller
	Token Token
	Drive string // The link was made for this drive.
}

// Enter spends a link.
func (sv *Service) Enter(link Token) (Login, error) {
	c, err := sv.LinkOwner(link)
	if err != nil {
		return Login{}, err
	}
	token := newToken(c)
	return league.Answer(sv.actions.Amend, c.Guild, func(g game) (Login, error) {
		spent, err := g.spend(link.id(), token.id())
		if err != nil {
			return Login{}, err
		}
		return Login{c, token, spent.Opens}, nil
	})
}

// spend puts a login in the place of a link, which it returns.
func (g game) spend(link, login storage.LoginID) (storage.Login, error) {
	spent, err := g.login(link, true)
	if err == nil {
		g.Logins().Delete(link)
		g.grant(storage.Login{LoginID: login, Name: spent.Name, Locale: spent.Locale, Due: g.Now().Add(LoginLife)})
	}
	return spent, err
}

// SignOut ends the caller's logins and unused links in their server, if they are in one, and in all chats.
func (sv *Service) SignOut(c league.Caller) error {
	return sv.actions.Amend(c.Guild, func(g game) error {
		for _, in := range g.withOwn() {
			in.Logins().Of(c.Player).Trim(0)
		}
		return nil
	})
}

// OnDay drops the links and logins that have run out.
func (g game) OnDay() {
	for login := range g.Logins().All() {
		if !g.Now().Before(login.Due) {
			g.Logins().Delete(login.LoginID)
		}
	}
}
