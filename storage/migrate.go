package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"clonedrive/puzzles"
	"clonedrive/storage/internal/boltfile"
)

// This file has all that is known of the older formats.
//
// Format 1 has no checksums, and counts orders in the sequence number of its table of rows.
//
// Format 2 has side tables for the fields that servers, days and the stock had gained. A win is written to
// pads, whose records stand in for those of the players and results, and only the day's standings are
// sure to count it. Its standings have no parts, and its early versions list no progress.

func hasChecksums(format int) bool { return format > 1 }

func readFormat1Table(file *boltfile.File, name string, table boltfile.Bucket, pass func(table string, key, value []byte)) error {
	err := file.Records(table, func(key, value []byte) error {
		pass(name, key, value)
		return nil
	})
	if name == rowsTable {
		pass(countersTable, []byte(orderKey), key64(table.Sequence()))
	}
	return err
}

// successors has the tables of formats 1 and 2 whose records now are in a table of another name.
var successors = map[string]string{
	"bouts":       duelIndexTable.name,
	"cards":       dueCardsTable.name,
	"corrections": replacementsTable.name,
	"duelcards":   dueDuelsTable.name,
	"errands":     roleChangesTable.name,
	"footnotes":   daysTable.name,
	"handled":     requestsTable.name,
	"known":       knownDrivesTable.name,
	"laurels":     roleHoldersTable.name,
	"meetings":    lessonsMetTable.name,
	"options":     serverTable.name,
	"playerpad":   playersTable.name,
	"reminding":   reminderPassTable.name,
	"resultpad":   resultsTable.name,
	"shelves":     contestStockTable.name,
	"shown":       shownDrivesTable.name,
	"styled":      stockTable.name,
	"threads":     dueThreadsTable.name,
	"veiled":      hashedSightingsTable.name,
}

// currentName returns the table that now has the records of a table of some format.
func currentName(format int, table string) string {
	if format < currentFormat {
		return cmp.Or(successors[table], table)
	}
	return table
}

// A migration stores the records of an older file as the current format has them. They come a server
// at a time, and its tables in the order of their names, so each pad comes before its table.
type migration struct {
	from  *survey
	out   *output
	takes func(GuildID, string) bool

	guild     GuildID
	padded    map[paddedKey]bool // padded is nil before the first server.
	eventDays []DayNumber        // eventDays has the days of the latest day's event, once they are needed.
}

// A paddedKey names a record that was on a pad.
type paddedKey struct{ table, key string }

func (m *migration) store(guild GuildID, table string, key, value []byte) error {
	if m.padded == nil || guild != m.guild {
		if err := m.finishServer(); err != nil {
			return err
		}
		m.guild, m.padded, m.eventDays = guild, map[paddedKey]bool{}, nil
	}
	name := currentName(m.from.format, table)
	switch table {
	case "playerpad", "resultpad":
		m.padded[paddedKey{name, string(key)}] = true
	case "players", "results":
		if m.padded[paddedKey{name, string(key)}] {
			return nil
		}
	case "server", "options", "days", "footnotes", "stock", "styled", "previewed", "recount", "reminding":
		// A record that cannot be converted is copied as it is, for the checks to name.
		if err := m.out.run(guild, func(tx *Tx) error { return convert(tx, table, value) }); err == nil {
			return nil
		}
	}
	return m.out.store(guild, name, key, value)
}

// convert stores a record whose key or fields have changed. The fields of a side table have kept their names.
func convert(tx *Tx, table string, value []byte) error {
	switch table {
	case "options":
		return overlay(value, tx.Server(), tx.PutServer)
	case "server":
		pass, _ := tx.Reminders().Pass().Get()
		return errors.Join(overlay(value, tx.Server(), tx.PutServer), overlay(value, oldServer{}, func(s oldServer) {
			pass.Due = s.RemindAt
			if pass != (ReminderPass{}) {
				tx.Reminders().Pass().Put(pass)
			}
		}))
	case "reminding":
		return overlay(value, ReminderPass{}, tx.Reminders().Pass().Put)
	case "days":
		return overlay(value, Day{}, tx.Days().Put)
	case "footnotes":
		var note struct{ Day DayNumber }
		err := json.Unmarshal(value, &note)
		if day, ok := tx.Days().Get(note.Day); ok {
			return overlay(value, day, tx.Days().Put)
		}
		return err
	case "stock":
		return overlay(value, Puzzle{}, func(p Puzzle) { tx.Stock().Put(Stocked{Recipe{Level: puzzles.Level(p.Level)}, p}) })
	case "styled":
		return overlay(value, Stocked{}, tx.Stock().Put)
	case "previewed":
		return overlay(value, Recipe{}, tx.Previewed().Put)
	default:
		return overlay(value, Recount{}, tx.Recount().Put)
	}
}

// oldServer has the field that went from the server's record to the [ReminderPass].
type oldServer struct {
	RemindAt time.Time `json:"remind_at"`
}

// overlay reads a value's fields into a record, and stores that.
func overlay[V any](value []byte, record V, put func(V)) error {
	if err := json.Unmarshal(value, &record); err != nil {
		return err
	}
	put(record)
	return nil
}

// finishServer adds what the current format has and the older ones lack, once all of a server's records are in.
// It stops at a record that cannot be read, which the checks will name.
func (m *migration) finishServer() error {
	if m.padded == nil {
		return nil
	}
	var today Day
	err := m.out.run(m.guild, func(tx *Tx) error {
		today = tx.LatestDay()
		return nil
	})
	if err == nil && today.Number > 0 && !today.Closed && m.takes(m.guild, progressTable.name) {
		err = eachRecord(m, attemptsTable, func(tx *Tx, a Attempt) {
			if a.Day == today.Number && a.Unsent != "" && !tx.Progress().Has(a.Player) {
				tx.Progress().Put(Progress{Player: a.Player})
			}
		})
	}
	damaged := slices.ContainsFunc(m.from.flaws, func(f flaw) bool { return f.guild == m.guild })
	if err == nil && today.Number > 0 && !damaged && m.takes(m.guild, scoresTable) {
		err = eachRecord(m, playersTable, func(tx *Tx, p Player) { m.completeStandings(tx, today, p) })
	}
	if errors.Is(err, ErrDamaged) {
		return nil
	}
	return err
}

// eachRecord visits the records of one of the server's tables, and commits after each batch of them.
func eachRecord[K, V any](m *migration, def *definition[K, V], visit func(*Tx, V)) error {
	const batch = 1000
	for from := []byte{}; ; {
		visited := 0
		err := m.out.run(m.guild, func(tx *Tx) error {
			records := table[K, V]{def: def, scope: tx.scope}
			for record := range records.decoded(records.from(from)) {
				visit(tx, record)
				from = keyAfter(def.encode(def.keyOf(record)))
				visited++
				if visited == batch {
					break
				}
			}
			return nil
		})
		if err != nil || visited < batch {
			return err
		}
		if err := m.out.commit(); err != nil {
			return err
		}
	}
}

// completeStandings gives a player's week and month their parts and, if their latest result was on the pad,
// counts that in all standings. It goes by the rules that held for formats 1 and 2, whatever they are now.
func (m *migration) completeStandings(tx *Tx, today Day, p Player) {
	const weekDays, monthDays = 5, 20
	const zoneShift = 2 // A change of zone can set the next day's date back by this many days.
	id := ResultID{p.ID, today.Number}
	padded := m.padded[paddedKey{resultsTable.name, string(resultsTable.encode(id))}]
	weekOf := func(d Date) Date { return d - Date((d.Time().Weekday()+6)%7) }
	monthOf := func(d Date) Date { return d - Date(d.Time().Day()-1) }
	var recent []Result
	for r := range tx.Results().Of(p.ID).Backward() {
		// A clock that was set back can leave a date out of order, which must not cost an unfolded win its points.
		if !padded && r.Date < min(weekOf(today.Date), monthOf(today.Date))-zoneShift {
			break
		}
		recent = append(recent, r)
	}
	set := func(period Period, score int, order Order, parts ...int) {
		standings := tx.Standings(period)
		if padded {
			standings.Set(p.ID, 0, 0)
		}
		if padded || standings.Score(p.ID) == score {
			standings.Set(p.ID, score, order, parts...)
		}
	}
	setBestDays := func(span Span, firstDate func(Date) Date, counted int) {
		days := slices.DeleteFunc(slices.Clone(recent), func(r Result) bool { return r.Points == 0 || firstDate(r.Date) != firstDate(today.Date) })
		slices.SortFunc(days, func(a, b Result) int { return cmp.Or(b.Points-a.Points, cmp.Compare(a.Order, b.Order)) })
		score, order, parts := 0, Order(0), []int(nil)
		for _, r := range days[:min(len(days), counted)] {
			score, order, parts = score+r.Points, max(order, r.Order), append(parts, r.Points)
		}
		set(Period{span, uint32(firstDate(today.Date))}, score, order, parts...)
	}
	setBestDays(OneWeek, weekOf, weekDays)
	setBestDays(OneMonth, monthOf, monthDays)
	if !padded {
		return
	}
	latest, _ := tx.Results().Get(id)
	set(Period{Span: AllTime}, p.Points, latest.Order)
	set(Period{Span: Streaks}, p.Streak, latest.Order)
	if today.Event != 0 {
		set(today.Event.Period(), m.eventPoints(tx, today.Event, p.ID), latest.Order)
	}
}

func (m *migration) eventPoints(tx *Tx, event EventNumber, player PlayerID) (points int) {
	if m.eventDays == nil {
		for day := range tx.Days().All() {
			if day.Event == event {
				m.eventDays = append(m.eventDays, day.Number)
			}
		}
	}
	for _, day := range m.eventDays {
		r, _ := tx.Results().Get(ResultID{player, day})
		points += r.Points
	}
	return points
}
