package league

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles"
	"clonedrive/storage"
)

// The stock holds a generated puzzle of every level, since a skip, a pause or
// an outage can open the next day on any weekday.

// unprepared ends an action that needs a level that the stock lacks. No
// transaction waits on a search: the puzzle is made, and the action run again.
type unprepared puzzles.Level

func (u unprepared) Error() string { return fmt.Sprintf("no puzzle of level %d is prepared", int(u)) }

// gentleDays are a server's first days, whose levels are at most their numbers.
const gentleDays = 3

// levelOf runs from 1 on Monday to 7 on Sunday.
func levelOf(number storage.DayNumber, date storage.Date) puzzles.Level {
	level := puzzles.MinLevel + puzzles.Level(calendar.Weekday(date))
	if number <= gentleDays {
		return min(level, puzzles.Level(number))
	}
	return level
}

func (g *game) stocked(level puzzles.Level) (storage.Puzzle, error) {
	p, ok := g.Stock().Get(int(level))
	if !ok {
		return p, unprepared(level)
	}
	return p, nil
}

// generated returns the puzzle for a day of a level: the one that was previewed, if there is one.
func (g *game) generated(level puzzles.Level) (storage.Puzzle, error) {
	if pinned, ok := previewed(g.Tx).First(); ok {
		level = puzzles.Level(pinned)
	}
	return g.stocked(level)
}

// pinNext returns the next generated puzzle, which then is the next on whatever weekday that comes.
func (g *game) pinNext() (storage.Puzzle, error) {
	level, err := g.nextLevel()
	if err != nil {
		return storage.Puzzle{}, err
	}
	p, err := g.generated(level)
	if err == nil {
		previewed(g.Tx).Put(p.Level)
	}
	return p, err
}

// nextLevel is that of the next day, should it open on time with an empty queue.
func (g *game) nextLevel() (puzzles.Level, error) {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return 0, err
	}
	return levelOf(g.today.Number+1, schedule.Date(calendar.Later(g.now, g.today.Closes))), nil
}

func (g *game) needsStock() bool {
	return g.server.Channel != 0 && g.server.Removed.IsZero() && g.Stock().Len() < int(puzzles.MaxLevel)
}

// Prepare generates the most urgent puzzle that a server's stock lacks, and
// reports whether there was one.
func (l Days) Prepare(ctx context.Context, guild storage.GuildID) (bool, error) {
	level, err := ask(l.core, guild, func(g *game) (puzzles.Level, error) {
		if !g.needsStock() {
			return 0, nil
		}
		level, err := g.nextLevel()
		for g.Stock().Has(int(level)) {
			level = level%puzzles.MaxLevel + 1
		}
		return level, err
	})
	if level == 0 || err != nil {
		return false, err
	}
	return true, l.prepare(ctx, pool.Ticket{Guild: guild, Urgency: pool.Spare}, level)
}

// prepare has the pool stock a level. Callers of one urgency share a job, so a
// day that has to open never waits for a job that may wait for anything.
func (l *core) prepare(ctx context.Context, ticket pool.Ticket, level puzzles.Level) error {
	_, err, _ := l.preparing.Do(fmt.Sprint(ticket, level), func() (any, error) {
		return nil, l.opts.Pool.Do(ctx, ticket, func(*pool.Turn) error { return l.stock(ticket.Guild, level) })
	})
	return err
}

// stock tries once to stock a level. It adds nothing if the server knows the drive.
func (l *core) stock(guild storage.GuildID, level puzzles.Level) error {
	stocked := false
	if err := l.peek(guild, func(g *game) error { stocked = g.Stock().Has(int(level)); return nil }); stocked || err != nil {
		return err
	}
	seed, err := l.drawSeed(guild)
	if err != nil {
		return err
	}
	p := l.generate(level, seed)
	return l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		if !tx.Empty() && !tx.Stock().Has(p.Level) && !tx.KnownDrives().Has(p.Fingerprint) {
			tx.Stock().Put(p)
			tx.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
		}
		return nil
	})
}

func (l *core) generate(level puzzles.Level, seed uint64) storage.Puzzle {
	p := record("", l.opts.Generate(level, seed))
	p.Level = int(level)
	return p
}

// drawSeed returns the next of a server's seeds, which nobody without its secret can foresee.
func (l *core) drawSeed(guild storage.GuildID) (seed uint64, err error) {
	secret, err := l.newSecret()
	if err != nil {
		return 0, err
	}
	err = l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		server := tx.Server()
		server.Secret = cmp.Or(server.Secret, secret)
		server.Generated++
		tx.PutServer(server)
		seed = binary.BigEndian.Uint64(keyed(server, fmt.Sprint("puzzle ", server.Generated)))
		return nil
	})
	return seed, err
}

func (l *core) newSecret() (string, error) {
	secret, err := l.random(sha256.Size)
	return hex.EncodeToString(secret), err
}

func (l *core) random(n int) ([]byte, error) {
	b := make([]byte, n)
	if _, err := io.ReadFull(l.opts.Rand, b); err != nil {
		return nil, fmt.Errorf("draw random bytes: %w", err)
	}
	return b, nil
}

// keyed hashes text with a server's secret.
func keyed(s storage.Server, text string) []byte {
	mac := hmac.New(sha256.New, []byte(s.Secret))
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
