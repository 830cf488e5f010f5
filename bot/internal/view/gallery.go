package view

import (
	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
	"clonedrive/engine"
	"clonedrive/puzzles/ideas"
	"clonedrive/storage"
)

// A Gallery keeps the pictures of the latest few drives, since every server that follows the calendar posts the same.
// It is safe for concurrent use.
type Gallery struct {
	drives  pool.Shared[pictureKey, discord.File]
	answers pool.Shared[pictureKey, answer]
}

type pictureKey struct {
	session.RunKey
	language *words.Language
}

// An answer is what a recap tells of a drive's par.
type answer struct {
	film  discord.File
	ideas string
}

// NewGallery has room for the drives of three dates in every language, and some of servers' own.
func NewGallery() Gallery {
	const room = 32
	return Gallery{pool.NewShared[pictureKey, discord.File](room), pool.NewShared[pictureKey, answer](room)}
}

func (g Gallery) drive(l *words.Language, d engine.Drive) discord.File {
	picture, _ := g.drives.Get(pictureKey{session.KeyOf(engine.Replay(d, nil)), l}, func() (discord.File, error) { return DrivePicture(l, d), nil })
	return picture
}

// answer keeps only those of numbered drives, since the film of a server's own may have some megabytes.
func (g Gallery) answer(l *words.Language, day storage.Day, par engine.Run) answer {
	draw := func() (answer, error) {
		return answer{RunPicture(l, par), ideaNames(l, ideas.Of(day.Puzzle.Drive))}, nil
	}
	if day.DriveNumber == 0 {
		own, _ := draw()
		return own
	}
	shared, _ := g.answers.Get(pictureKey{session.KeyOf(par), l}, draw)
	return shared
}
