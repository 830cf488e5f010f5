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
	"clonedrive/puzzles"
	"clonedrive/puzzles/daily"
	"clonedrive/puzzles/generate"
	"clonedrive/storage"
)

// The stock holds a generated puzzle for every weekday, since a skip, a pause or
// an outage can open the next day on any. A server that follows the calendar keeps none.

// unprepared ends an action that needs a puzzle that the stock lacks. No
// transaction waits on a search: the puzzle is made, and the action run again.
type unprepared storage.Recipe

func (u unprepared) Error() string { return fmt.Sprintf("no puzzle of level %d is prepared", u.Level) }

// generated returns the stocked puzzle of a recipe, or else the one that was previewed.
func (g *Game) generated(recipe storage.Recipe) (storage.Stocked, error) {
	if pinned, ok := g.tx.Previewed().Get(); ok {
		recipe = pinned
	}
	stocked, ok := g.tx.Stock().Get(recipe)
	if !ok {
		return stocked, unprepared(recipe)
	}
	return stocked, nil
}

// pinNext returns the next generated puzzle, which then is the next on whatever weekday that comes.
func (g *Game) pinNext() (storage.Puzzle, error) {
	recipes, err := g.nextRecipes()
	if err != nil {
		return storage.Puzzle{}, err
	}
	stocked, err := g.generated(recipes[0])
	if err == nil {
		g.tx.Previewed().Put(stocked.Recipe)
	}
	return stocked.Puzzle, err
}

// lacking returns the most urgent recipe that the stock lacks, or the zero recipe.
func (g *Game) lacking() (storage.Recipe, error) {
	if g.server.Channel == 0 || !g.server.Removed.IsZero() || g.followsCalendar() {
		return storage.Recipe{}, nil
	}
	recipes, err := g.nextRecipes()
	for _, recipe := range recipes {
		if !g.tx.Stock().Has(recipe) {
			return recipe, nil
		}
	}
	return storage.Recipe{}, err
}

func (g *Game) needsStock() bool {
	recipe, _ := g.lacking()
	_, lacksNumber := g.lackingNumber()
	return recipe.Level != 0 || lacksNumber
}

// PrepareStock generates the most urgent puzzle that a server's stock lacks, and
// reports whether there was one.
func (l *League) PrepareStock(ctx context.Context, guild storage.GuildID) (bool, error) {
	var recipe storage.Recipe
	var number daily.Number
	var lacksNumber bool
	err := l.view(guild, func(g *Game) (err error) {
		number, lacksNumber = g.lackingNumber()
		recipe, err = g.lacking()
		return err
	})
	if lacksNumber && err == nil {
		_, err = l.Numbered(ctx, pool.Ticket{Guild: guild, Urgency: pool.Spare}, number)
		return true, err
	}
	if recipe.Level == 0 || err != nil {
		return false, err
	}
	return true, l.prepare(ctx, pool.Ticket{Guild: guild, Urgency: pool.Spare}, recipe)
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
func (l *League) await(guild storage.GuildID, prepare func() error) error {
	if !l.waiting.enter(guild) {
		return pool.ErrBusy
	}
	defer l.waiting.leave(guild)
	return prepare()
}

// prepare has the pool stock a puzzle. Callers of one urgency share a job, so a
// day that has to open never waits for a job that may wait for anything.
func (l *League) prepare(ctx context.Context, ticket pool.Ticket, recipe storage.Recipe) error {
	_, err, _ := l.preparing.Do(fmt.Sprint(ticket, recipe), func() (any, error) {
		// A search gives way often, so without this every server's would be in memory at once.
		searches := l.searches[ticket.Urgency]
		if err := searches.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer searches.Release(1)
		return nil, l.opts.Pool.Do(ctx, ticket, func(turn *pool.Turn) error { return l.stock(turn, ticket.Guild, recipe) })
	})
	return err
}

// stock tries once to fill a recipe. It adds nothing if the server knows the drive.
func (l *League) stock(turn *pool.Turn, guild storage.GuildID, recipe storage.Recipe) error {
	filled := false
	if err := l.peek(guild, func(g *Game) error { filled = g.tx.Stock().Has(recipe); return nil }); filled || err != nil {
		return err
	}
	seed, err := l.drawSeed(guild)
	if err != nil {
		return err
	}
	p, err := l.generate(turn, recipe, piecesOn(recipe.Level, seed), seed)
	if err != nil {
		return err
	}
	return l.opts.DB.Update(guild, func(tx *storage.Tx) error {
		if tx.Empty() || tx.Stock().Has(recipe) || tx.KnownDrives().Has(p.Fingerprint) {
			return nil
		}
		tx.Stock().Put(storage.Stocked{Recipe: recipe, Puzzle: p})
		tx.KnownDrives().Put(storage.Known{Fingerprint: p.Fingerprint})
		return nil
	})
}

// Improvise generates a puzzle whose seed owes nothing to any server's. It has the pieces of one of so many weekdays, from Tuesday on.
// It is a job for the pool.
func (l *League) Improvise(turn *pool.Turn, recipe storage.Recipe, weekdays uint64) (storage.Puzzle, error) {
	random, err := l.random(8)
	if err != nil {
		return storage.Puzzle{}, err
	}
	seed := binary.BigEndian.Uint64(random)
	return l.generate(turn, recipe, piecesOn(puzzles.Level(2+seed%weekdays), seed), seed)
}

// generate uses the pieces only for a varied recipe.
func (l *League) generate(turn *pool.Turn, recipe storage.Recipe, pieces generate.Pieces, seed uint64) (storage.Puzzle, error) {
	wish := generate.Wish{Level: recipe.Level, Seed: seed, Crossing: recipe.Style == storage.Varied || recipe.Style == storage.Classic}
	if recipe.Style == storage.Varied {
		wish.Pieces = pieces
	}
	made, err := l.opts.Generate(wish, turn.Pass)
	if err != nil {
		return storage.Puzzle{}, err
	}
	made.Level = recipe.Level
	return StoredPuzzle("", made), nil
}

// drawSeed returns the next of a server's seeds, which nobody without its secret can foresee.
func (l *League) drawSeed(guild storage.GuildID) (seed uint64, err error) {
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

func (l *League) newSecret() (string, error) {
	secret, err := l.random(sha256.Size)
	return hex.EncodeToString(secret), err
}

func (l *League) random(n int) ([]byte, error) {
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
