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
	"sync"

	"clonedrive/bot/internal/pool"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// The stock holds a generated puzzle for every weekday, since a skip, a pause or
// an outage can open the next day on any. Plain drives have the table of format 1.

// unprepared ends an action that needs a puzzle that the stock lacks. No
// transaction waits on a search: the puzzle is made, and the action run again.
type unprepared order

func (u unprepared) Error() string { return fmt.Sprintf("no puzzle of level %d is prepared", u.Level) }

func stocked(tx *storage.Tx, o order) (storage.Puzzle, bool) {
	if o.Style == "" {
		return tx.Stock().Get(int(o.Level))
	}
	s, ok := styledStock(tx).Get(o)
	return s.Puzzle, ok
}

func inStock(tx *storage.Tx, o order) bool {
	if o.Style == "" {
		return tx.Stock().Has(int(o.Level))
	}
	return styledStock(tx).Has(o)
}

// takeGenerated takes what [game.generated] gives out of the stock.
func (g *game) takeGenerated(o order) (storage.Puzzle, error) {
	p, o, err := g.generated(o)
	switch {
	case err != nil:
		return p, err
	case o.Style == "":
		g.Stock().Delete(int(o.Level))
	default:
		styledStock(g.Tx).Delete(o)
	}
	previewed(g.Tx).Trim(0)
	return p, nil
}

// generated returns the puzzle for an order, or the one that was previewed, with the order that it was made for.
func (g *game) generated(o order) (storage.Puzzle, order, error) {
	if pinned, ok := previewed(g.Tx).First(); ok {
		o = pinned
	}
	p, ok := stocked(g.Tx, o)
	if !ok {
		return p, o, unprepared(o)
	}
	return p, o, nil
}

// pinNext returns the next generated puzzle, which then is the next on whatever weekday that comes.
func (g *game) pinNext() (storage.Puzzle, error) {
	orders, err := g.nextOrders()
	if err != nil {
		return storage.Puzzle{}, err
	}
	p, o, err := g.generated(orders[0])
	if err == nil {
		previewed(g.Tx).Put(o)
	}
	return p, err
}

// lacking returns the most urgent order that the stock lacks, or the zero order.
func (g *game) lacking() (order, error) {
	if g.server.Channel == 0 || !g.server.Removed.IsZero() {
		return order{}, nil
	}
	orders, err := g.nextOrders()
	for _, o := range orders {
		if !inStock(g.Tx, o) {
			return o, nil
		}
	}
	return order{}, err
}

func (g *game) needsStock() bool {
	o, _ := g.lacking()
	return o.Level != 0
}

// Prepare generates the most urgent puzzle that a server's stock lacks, and
// reports whether there was one.
func (l Days) Prepare(ctx context.Context, guild storage.GuildID) (bool, error) {
	o, err := ask(l.core, guild, (*game).lacking)
	if o.Level == 0 || err != nil {
		return false, err
	}
	return true, l.prepare(ctx, pool.Ticket{Guild: guild, Urgency: pool.Spare}, o)
}

// mostSearches are under way at once for days that have to open, and as many for later ones.
const mostSearches = 8

// mostWaiting actions may wait for a puzzle, besides the first of each server. Each holds a goroutine.
const mostWaiting = 512

// A waitingRoom counts the actions that wait for their server's puzzle.
type waitingRoom struct {
	mu      sync.Mutex
	servers map[storage.GuildID]int
	total   int
}

func (w *waitingRoom) enter(guild storage.GuildID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.servers[guild] > 0 && w.total-len(w.servers) >= mostWaiting {
		return false
	}
	if w.servers == nil {
		w.servers = map[storage.GuildID]int{}
	}
	w.servers[guild]++
	w.total++
	return true
}

func (w *waitingRoom) leave(guild storage.GuildID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.total--
	w.servers[guild]--
	if w.servers[guild] == 0 {
		delete(w.servers, guild)
	}
}

// await waits for the puzzle that an action lacks, unless too many do.
func (l *core) await(guild storage.GuildID, o order) error {
	if !l.waiting.enter(guild) {
		return pool.ErrBusy
	}
	defer l.waiting.leave(guild)
	return l.prepare(context.Background(), pool.Ticket{Guild: guild}, o)
}

// prepare has the pool stock a puzzle. Callers of one urgency share a job, so a
// day that has to open never waits for a job that may wait for anything.
func (l *core) prepare(ctx context.Context, ticket pool.Ticket, o order) error {
	_, err, _ := l.preparing.Do(fmt.Sprint(ticket, o), func() (any, error) {
		// A search gives way often, so without this every server's would be in memory at once.
		searches := l.searches[ticket.Urgency]
		if err := searches.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer searches.Release(1)
		return nil, l.opts.Pool.Do(ctx, ticket, func(turn *pool.Turn) error { return l.stock(turn, ticket.Guild, o) })
	})
	return err
}

// stock tries once to fill an order. It adds nothing if the server knows the drive.
func (l *core) stock(turn *pool.Turn, guild storage.GuildID, o order) error {
	filled := false
	if err := l.peek(guild, func(g *game) error { filled = inStock(g.Tx, o); return nil }); filled || err != nil {
		return err
	}
	seed, err := l.drawSeed(guild)
	if err != nil {
		return err
	}
	p, err := l.generate(turn, o, piecesOn(o.Level, seed), seed)
	if err != nil {
		return err
	}
	return l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		switch {
		case tx.Empty() || inStock(tx, o) || tx.KnownDrives().Has(p.Fingerprint):
			return nil
		case o.Style == "":
			tx.Stock().Put(p)
		default:
			styledStock(tx).Put(styled{o, p})
		}
		tx.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
		return nil
	})
}

// generate uses the pieces only for a varied order.
func (l *core) generate(turn *pool.Turn, o order, pieces generate.Pieces, seed uint64) (storage.Puzzle, error) {
	wish := generate.Wish{Level: o.Level, Seed: seed, Crossing: o.Style == Varied || o.Style == Classic}
	if o.Style == Varied {
		wish.Pieces = pieces
	}
	made, err := l.opts.Generate(wish, turn.Pass)
	if err != nil {
		return storage.Puzzle{}, err
	}
	made.Level = o.Level
	return record("", made), nil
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
