package league

import (
	"time"

	"clonedrive/bot/internal/league/scoring"
	"clonedrive/storage"
)

// The tests are outside the package, since they play with its features. This file opens what they need of its inside.

const (
	KeptSighting = keptSighting
	CloseBatch   = closeBatch
)

var (
	PuzzlePost, RecapPost = puzzlePost, recapPost
	PiecesOn              = piecesOn
	ErrUncounted          = errUncounted
)

func (l *League) View(guild storage.GuildID, read func(*Game) error) error {
	return l.view(guild, read)
}

func (l *League) Update(guild storage.GuildID, action func(*Game) error) error {
	return l.update(guild, action)
}

func (l *League) CloseInOneAction(guild storage.GuildID) error {
	return l.tryUpdate(guild, (*Game).closeEarly)
}

func (l *League) SetNow(now func() time.Time) { l.opts.Now = now }

func (l *League) SetWall(wall func() time.Time) { l.opts.Wall = wall }

func (g *Game) Tables() storage.GameTables { return g.tx.GameTables }

func (g *Game) Facts(id storage.PlayerID) scoring.Record {
	record, _ := g.recordOf(id)
	return record
}

func (e *Effects) Add(more Effects) { e.add(more) }

func (d Dossier) Personal() bool { return d.personal() }
