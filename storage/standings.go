package storage

import (
	"bytes"
	"encoding/binary"
	"iter"
	"maps"
)

// A Span is the stretch of time that some standings cover.
type Span uint8

// The spans. Their values are stored. They rank points, unless they say otherwise.
const (
	OneDay   Span = 1
	OneWeek  Span = 2
	OneMonth Span = 3
	AllTime  Span = 4
	Streaks  Span = 5 // This span ranks the running streaks.
	OneEvent Span = 8
	Ratings  Span = 9 // This span ranks the ladder.

	// SabotageWeek ranks the sums of a week's gains.
	SabotageWeek = OneWeek + sabotageSpans
	// sabotageSpans is added to a span of points to give that of its sabotage.
	sabotageSpans = 16
)

// A Period names one table of standings.
type Period struct {
	Span   Span   `json:"span"`
	Number uint32 `json:"number"` // Number says which day, week, month or event, and is otherwise 0.
}

// Sabotage names the standings that add up the gains of a day, a week or a month.
func (p Period) Sabotage() Period {
	p.Span += sabotageSpans
	return p
}

// An Order of arrival lists players with equal scores.
type Order uint64

// A Standing is one player's row.
type Standing struct {
	Player PlayerID
	Score  int
	Rank   int // Equal scores share a rank: 1, 1, 3.
}

// Standings index the players of one period by score. A rank is a sum over the
// bands of scores above it and the scores above it in its own band, so its cost
// does not grow with the players.
//
//	scores  period(5) player(8)                     → ^score(4) order(8) parts(1 each)
//	rows    period(5) ^score(4) order(8) player(8)  → player(8)
//	counts  period(5) ^score(4)                     → players(4)
//	bands   period(5) ^score(3 of 4)                → players(4)
type Standings struct {
	scope  *scope
	period []byte
}

var (
	scoresTable = declareBinary("scores", Derived)
	rowsTable   = declareBinary("rows", Derived)
	countsTable = declareBinary("counts", Derived)
	bandsTable  = declareBinary("bands", Derived)

	countersTable = declareBinary("counters", Roster)
)

const (
	orderKey = "order"

	periodSize = 5
	entrySize  = 12 // A score and its order take so many bytes.
	bandSize   = 3  // A band goes by so many bytes of a score's key, and so has 256 scores.
)

// Standings returns the index for p, which is empty until a score is set.
func (t GameTables) Standings(p Period) Standings {
	return Standings{t.scope, join([]byte{byte(p.Span)}, key32(p.Number))}
}

// Periods yields every period that has anything in its index, in order.
func (t GameTables) Periods() iter.Seq[Period] {
	return func(yield func(Period) bool) {
		for from := []byte{}; ; {
			var next []byte
			for _, bucket := range []string{scoresTable, rowsTable, countsTable, bandsTable} {
				for k := range t.scan(bucket, nil, from) {
					if next == nil || bytes.Compare(k[:periodSize], next) < 0 {
						next = k[:periodSize]
					}
					break
				}
			}
			if next == nil {
				return
			}
			p := Period{Span(next[0]), binary.BigEndian.Uint32(next[1:])}
			if !yield(p) {
				return
			}
			from = t.Standings(Period{p.Span, p.Number + 1}).period
		}
	}
}

// NextOrder returns an Order later than every one before it.
func (t GameTables) NextOrder() Order {
	order := t.LastOrder() + 1
	t.put(countersTable, []byte(orderKey), key64(order))
	return order
}

// LastOrder returns what [GameTables.NextOrder] last did, or 0.
func (t GameTables) LastOrder() Order {
	if last := t.get(countersTable, []byte(orderKey)); last != nil {
		return Order(binary.BigEndian.Uint64(last))
	}
	return 0
}

// scoreKey sorts the highest score first.
func scoreKey(score int) []byte { return key32(^uint32(score)) }
func scoreOf(key []byte) int    { return int(^binary.BigEndian.Uint32(key)) }

// Score returns 0 for a player who has no row.
func (s Standings) Score(player PlayerID) int {
	if entry := s.scope.get(scoresTable, join(s.period, key64(player))); entry != nil {
		return scoreOf(entry)
	}
	return 0
}

// Parts returns what [Standings.Set] was last given for a player.
func (s Standings) Parts(player PlayerID) (score int, parts []int) {
	entry := s.scope.get(scoresTable, join(s.period, key64(player)))
	if entry == nil {
		return 0, nil
	}
	for _, part := range entry[entrySize:] {
		parts = append(parts, int(part))
	}
	return scoreOf(entry), parts
}

// Set gives a player a score, reached at the given order. A score of 0 removes
// the row, and the score that the player has already keeps its place.
//
// A score that counts only a player's best days has their points as its parts, each below 256.
// With those the next day can be added without reading the results of the others.
func (s Standings) Set(player PlayerID, score int, order Order, parts ...int) {
	id := key64(player)
	key := join(s.period, id)
	was, old := 0, s.scope.get(scoresTable, key)
	if old != nil {
		was = scoreOf(old)
	}
	entry := join(scoreKey(score), key64(order))
	if was != score {
		s.move(was, score)
		if was != 0 {
			s.scope.delete(rowsTable, join(s.period, old[:entrySize], id))
		}
		if score != 0 {
			s.scope.put(rowsTable, join(s.period, entry, id), id)
		}
	} else {
		copy(entry, old)
	}
	for _, part := range parts {
		entry = append(entry, byte(part))
	}
	if score == 0 {
		s.scope.delete(scoresTable, key)
	} else if !bytes.Equal(entry, old) {
		s.scope.put(scoresTable, key, entry)
	}
}

// move counts a player at one score in place of another. Those at 0 are not counted.
func (s Standings) move(from, to int) {
	sameBand := from != 0 && to != 0 && bytes.Equal(s.band(from), s.band(to))
	count := func(score, change int) {
		if score == 0 {
			return
		}
		s.add(countsTable, join(s.period, scoreKey(score)), change)
		if !sameBand {
			s.add(bandsTable, s.band(score), change)
		}
	}
	count(from, -1)
	count(to, +1)
}

// band is the key of a score's band, and the prefix of its counts.
func (s Standings) band(score int) []byte { return join(s.period, scoreKey(score)[:bandSize]) }

func (s Standings) add(bucket string, key []byte, change int) {
	if v := s.scope.get(bucket, key); v != nil {
		change += countOf(v)
	}
	if change == 0 {
		s.scope.delete(bucket, key)
	} else {
		s.scope.put(bucket, key, key32(uint32(change)))
	}
}

func countOf(value []byte) int { return int(binary.BigEndian.Uint32(value)) }

// Consistent reports whether the parts of the index agree with each other.
func (s Standings) Consistent() bool {
	tally, bands, rows := map[int]int{}, map[string]int{}, 0
	for k, entry := range s.scope.scan(scoresTable, s.period, s.period) {
		if s.scope.get(rowsTable, join(s.period, entry[:entrySize], k[periodSize:])) == nil {
			return false
		}
		tally[scoreOf(entry)]++
		bands[string(s.band(scoreOf(entry)))]++
		rows--
	}
	stored := map[string]int{}
	for k, v := range s.scope.scan(bandsTable, s.period, s.period) {
		stored[string(k)] = countOf(v)
	}
	for range s.scope.scan(rowsTable, s.period, s.period) {
		rows++
	}
	return rows == 0 && maps.Equal(bands, stored) && maps.Equal(tally, maps.Collect(s.counts()))
}

// counts yields each score, highest first, with the number of players who have it.
func (s Standings) counts() iter.Seq2[int, int] {
	return func(yield func(score, players int) bool) {
		for k, v := range s.scope.scan(countsTable, s.period, s.period) {
			if !yield(scoreOf(k[periodSize:]), countOf(v)) {
				return
			}
		}
	}
}

// Len counts the rows.
func (s Standings) Len() int { return s.above(0) }

func (s Standings) above(score int) int {
	n, band := 0, s.band(score)
	for k, v := range s.scope.scan(bandsTable, s.period, s.period) {
		if bytes.Compare(k, band) >= 0 {
			break
		}
		n += countOf(v)
	}
	for k, v := range s.scope.scan(countsTable, band, band) {
		if scoreOf(k[periodSize:]) <= score {
			break
		}
		n += countOf(v)
	}
	return n
}

// Of returns a player's row, if they have one.
func (s Standings) Of(player PlayerID) (Standing, bool) {
	score := s.Score(player)
	if score == 0 {
		return Standing{}, false
	}
	return Standing{player, score, s.above(score) + 1}, true
}

// Rows yields the rows, best first, leaving out the first skip of them.
// The standings must not be changed meanwhile.
func (s Standings) Rows(skip int) iter.Seq[Standing] {
	return func(yield func(Standing) bool) {
		row, passed := s.tieAt(skip)
		if row.Score == 0 {
			return
		}
		for k, id := range s.scope.scan(rowsTable, s.period, join(s.period, scoreKey(row.Score))) {
			passed++
			if score := scoreOf(k[periodSize:]); score != row.Score {
				row.Score, row.Rank = score, passed
			}
			row.Player = PlayerID(binary.BigEndian.Uint64(id))
			if passed > skip && !yield(row) {
				return
			}
		}
	}
}

// tieAt returns the score and rank of the row at index, and the number of rows with higher scores.
func (s Standings) tieAt(index int) (Standing, int) {
	above := 0
	for band, v := range s.scope.scan(bandsTable, s.period, s.period) {
		if above+countOf(v) <= index {
			above += countOf(v)
			continue
		}
		for k, v := range s.scope.scan(countsTable, band, band) {
			if above+countOf(v) > index {
				return Standing{Score: scoreOf(k[periodSize:]), Rank: above + 1}, above
			}
			above += countOf(v)
		}
	}
	return Standing{}, above
}
