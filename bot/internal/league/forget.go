package league

import (
	"context"
	"errors"
	"fmt"

	"clonedrive/storage"
)

// Forgetting is what came of forgetting a player.
type Forgetting struct {
	Effects
	Held     []storage.GuildID // Held has the servers whose data of them is gone, and [storage.PersonalScope] for their own record.
	Unscored bool              // Unscored says that a drive which is still open scores no more for them.
	SawAhead bool              // SawAhead says that they still count as having seen some drives ahead.
	Unranked bool              // Unranked says that they stay outside the standings.
	Damage   error             // Damage, if not nil, has kept the deletion from some records.
}

// Forget removes the caller from every record and index of their server, and with that deletes their own record.
func (l *League) Forget(ctx context.Context, c Caller) (Forgetting, error) {
	if c.Outside() {
		return l.forgetOwnRecord(c.Player)
	}
	return l.forget(ctx, c.Guild, c.Player, l.update, eraseOwnRecord)
}

// ErrNobody refuses to forget a player of whom a server holds nothing.
var ErrNobody = Refuse("nobody_to_forget")

// ForgetMember removes a player from an admin's server, and from nowhere else. The log does not say who was forgotten.
func (l *League) ForgetMember(ctx context.Context, c Caller, id storage.PlayerID) (Forgetting, error) {
	return l.forget(ctx, c.Guild, id, l.update, logged(c, "forgot"))
}

// ForgotByHost is the kind of the change that the host's deletions make.
const ForgotByHost = "host_forgot"

// ForgetForHost is [League.ForgetMember] by the host or, given no server, [League.ForgetEverywhere].
// It turns no day, so it may work on the database of a bot that is stopped.
func (l *League) ForgetForHost(ctx context.Context, guild storage.GuildID, id storage.PlayerID) (Forgetting, error) {
	log := logged(Caller{}, ForgotByHost)
	if guild == 0 {
		return l.forgetEverywhere(ctx, id, log, eraseOwnRecord)
	}
	return l.forget(ctx, guild, id, l.amend, log)
}

// ForgetEverywhere deletes a player's own record, and removes them from every server.
func (l *League) ForgetEverywhere(ctx context.Context, id storage.PlayerID) (Forgetting, error) {
	return l.forgetEverywhere(ctx, id, eraseOwnRecord)
}

// forgetEverywhere begins with the player's own record, so that no result is carried into a server that has had its turn.
func (l *League) forgetEverywhere(ctx context.Context, id storage.PlayerID, steps ...step) (Forgetting, error) {
	guilds, err := l.Guilds()
	if err != nil {
		return Forgetting{}, err
	}
	all, err := l.forgetOwnRecord(id)
	for _, guild := range guilds {
		var f Forgetting
		_, failure := Answer(l.peek, guild, func(g *Game) (storage.Player, error) { return g.knownPlayer(id) })
		if failure == nil {
			f, failure = l.forget(ctx, guild, id, l.amend, steps...)
		}
		switch {
		case failure == nil:
			all.Held = append(all.Held, guild)
			all.Unscored, all.SawAhead, all.Unranked = all.Unscored || f.Unscored, all.SawAhead || f.SawAhead, all.Unranked || f.Unranked
		case errors.Is(failure, storage.ErrDamaged):
			all.Damage = errors.Join(all.Damage, fmt.Errorf("server %v: %w", guild, failure))
		case !errors.Is(failure, ErrNobody):
			err = errors.Join(err, fmt.Errorf("server %v: %w", guild, failure))
		}
	}
	return all, err
}

// An erasure is one action that forgets a player.
type erasure struct {
	*Game
	Forgetting
	id     storage.PlayerID
	secret string // The secret is new, for a scope that has none yet.
}

// A step comes before a player is removed from a server, within the same action.
type step func(*erasure) error

func (l *League) forget(ctx context.Context, guild storage.GuildID, id storage.PlayerID, run runner, steps ...step) (Forgetting, error) {
	secret, err := l.newSecret()
	if err != nil {
		return Forgetting{}, err
	}
	var e erasure
	effects, err := l.correct(ctx, guild, run, func(g *Game) (Effects, error) {
		e = erasure{Game: g, id: id, secret: secret}
		for _, step := range steps {
			if err := step(&e); err != nil {
				return Effects{}, err
			}
		}
		g.keepSecret(secret)
		g.erase(id)
		e.Held = append(e.Held, guild)
		e.Unscored, e.SawAhead, e.Unranked = e.Unscored || g.IsBarred(id), g.hashedSightingsOf(id) > 0, g.IsUnranked(id)
		return Effects{}, nil
	})
	if err != nil {
		return Forgetting{}, err
	}
	e.Effects = effects
	return e.Forgetting, nil
}

// logged returns the step that notes a deletion in the admins' log.
func logged(by Caller, kind string) step {
	return func(e *erasure) error {
		if _, err := e.knownPlayer(e.id); err != nil {
			return err
		}
		e.LogChange(by, storage.Change{Kind: kind})
		return nil
	}
}

func (l *League) forgetOwnRecord(id storage.PlayerID) (Forgetting, error) {
	secret, err := l.newSecret()
	if err != nil {
		return Forgetting{}, err
	}
	f, err := Answer(l.amend, storage.PersonalScope, func(g *Game) (Forgetting, error) {
		e := erasure{Game: g, id: id, secret: secret}
		err := eraseOwnRecord(&e)
		return e.Forgetting, err
	})
	if errors.Is(err, storage.ErrDamaged) {
		return Forgetting{Damage: err}, nil
	}
	return f, err
}

// eraseOwnRecord bars the number of the server's open day too, since the own record may never have heard of the play there.
func eraseOwnRecord(e *erasure) error {
	own, reached := e.Other(storage.PersonalScope)
	if !reached {
		e.Damage = fmt.Errorf("the players' own records are %w", storage.ErrDamaged)
		return nil
	}
	today := NumberOf(e.today)
	held, playedHere := own.dossier(e.id).personal(), today > 0 && e.hasStartOnToday(e.id)
	if held || playedHere {
		own.makeSecret(e.secret)
	}
	if playedHere {
		own.BarEverywhere(e.id, today)
	}
	if held {
		own.erase(e.id)
		e.Held = append(e.Held, storage.PersonalScope)
	}
	e.Unscored = len(own.barredNumbers(e.id)) > 0
	return nil
}

// erase takes a player out of the records that are not theirs alone, and then deletes their own, which those steps read.
func (g *Game) erase(id storage.PlayerID) {
	g.callFeatures(func(f Hooks) { f.OnForget(id) })
	g.takeRolesFrom(id)
	g.hashSightings(id)
	g.barFromToday(id)
	g.forgetStandings(id)
	g.forgetInQueue(id)
	g.forgetChanges(id)
	g.recordDeletion(id)
	g.tx.DeleteRecordsOf(id)
}

// Lapse erases an idle player's own record, in the game of the [storage.PersonalScope]. It leaves no hash, since one that a restore brings back lapses again.
func (g *Game) Lapse(id storage.PlayerID) {
	g.callFeatures(func(f Hooks) { f.OnForget(id) })
	g.tx.DeleteRecordsOf(id)
}
