package session

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/engine"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// A Grant is what a link to the editor is for. It lets a browser draw and hand in, and neither play nor read a queue.
type Grant string

// The grants. Only admins get the first two.
const (
	ForASet             Grant = "set"
	ForAnAdminsProposal Grant = "draft"
	ForAProposal        Grant = "proposal"
)

// An Author is a member in the editor.
type Author struct {
	league.Caller
	Grant Grant
}

// An editor's token names its grant, which the stored hash vouches for.
func (a Author) newToken() Token {
	return Token(fmt.Sprintf("%d.%d.%s.%s", a.Guild, a.Player, a.Grant, rand.Text()))
}

// editorID differs from the id of any token of the board, so that neither kind opens the other's page.
func (t Token) editorID() storage.LoginID {
	return storage.LoginID{Player: t.Names().Player, Hash: ("editor " + t).id().Hash}
}

// EditorLink makes a personal link to the editor. The face has checked that the member may have the grant.
func (sv *Service) EditorLink(a Author) (Token, error) {
	token := a.newToken()
	return token, sv.actions.Amend(a.Guild, func(g game) error {
		g.grant(storage.Login{LoginID: token.editorID(), Name: a.Name, Locale: a.Locale, Due: g.Now().Add(LinkLife), Opens: "editor"})
		return nil
	})
}

// AuthorOf returns whose a link to the editor is, or else whose a login.
func (sv *Service) AuthorOf(token Token, link bool) (Author, error) {
	c, parts := token.Names(), strings.Split(string(token), ".")
	if c.Player == 0 || len(parts) != 4 {
		return Author{}, ErrNoLogin
	}
	return league.Answer(sv.actions.Peek, c.Guild, func(g game) (Author, error) {
		login, err := g.login(token.editorID(), link)
		return Author{league.Caller{Guild: c.Guild, Player: c.Player, Name: login.Name, Locale: login.Locale}, Grant(parts[2])}, err
	})
}

// EnterEditor spends a link to the editor on a login.
func (sv *Service) EnterEditor(link Token) (Token, error) {
	a, err := sv.AuthorOf(link, true)
	if err != nil {
		return "", err
	}
	token := a.newToken()
	return token, sv.actions.Amend(a.Guild, func(g game) error {
		_, err := g.spend(link.editorID(), token.editorID())
		return err
	})
}

// Study runs an author's job in the pool. As the sandbox does, it first refuses the job's drive, if it has one, for being
// like one that is open, rated or in a duel.
func (sv *Service) Study(ctx context.Context, a Author, urgency pool.Urgency, d *engine.Drive, job func(*pool.Turn) error) error {
	ticket := a.Ticket()
	ticket.Urgency = urgency
	if d == nil {
		return sv.league.Pool().Do(ctx, ticket, job)
	}
	if err := sv.sandbox.MaySolve(a.Guild, *d); err != nil {
		return err
	}
	return sv.league.Pool().Do(ctx, ticket, func(turn *pool.Turn) error {
		if err := sv.contests.Unsealed(turn, puzzles.Set{Puzzles: []puzzles.Puzzle{{Drive: *d}}}); err != nil {
			return err
		}
		return job(turn)
	})
}
