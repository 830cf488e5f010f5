package league

import (
	"cmp"
	"encoding/binary"
	"time"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/engine"
	"clonedrive/storage"
)

// These are the records that package storage does not know. Each has its entry in [tables].

func numberKey[N ~int | ~uint32 | ~uint64](n N) []byte {
	return binary.BigEndian.AppendUint64(nil, uint64(n))
}
func resultKey(id storage.ResultID) []byte { return append(numberKey(id.Player), numberKey(id.Day)...) }
func textKey[S ~string](s S) []byte        { return []byte(s) }
func itself[V any](v V) V                  { return v }

// history is the table of changes, with the fields that [storage.Change] lacks.
func history(tx *storage.Tx) storage.Table[storage.Order, Change] {
	return storage.TableIn(tx, "changes", numberKey, func(c Change) storage.Order { return c.Order })
}

// handled holds the latest requests by which admins changed something.
func handled(tx *storage.Tx) storage.Table[RequestID, RequestID] {
	return storage.TableIn(tx, "handled", numberKey, itself[RequestID])
}

// gaps holds the times since the last close in which a server could not play.
func gaps(tx *storage.Tx) storage.Table[time.Time, calendar.Gap] {
	return storage.TableIn(tx, "gaps", func(t time.Time) []byte { return numberKey(uint64(t.UnixNano())) },
		func(g calendar.Gap) time.Time { return g.From })
}

// A footnote is what some days have to add to their [storage.Day].
type footnote struct {
	Day      storage.DayNumber     `json:"day"`
	Departed int                   `json:"departed,omitzero"` // winners who deleted their data before the close
	Alike    []storage.Fingerprint `json:"alike,omitzero"`    // near copies that players had seen ahead
	Returned bool                  `json:"returned,omitzero"` // its puzzle went back to the queue
	Void     bool                  `json:"void,omitzero"`
	WasRest  bool                  `json:"was_rest,omitzero"` // before it was voided
	Note     string                `json:"note,omitzero"`     // its puzzle's
	Batch    storage.Order         `json:"batch,omitzero"`    // of its set, if it came from a file
	Event    scoring.EventNumber   `json:"event,omitzero"`
	Due      storage.Date          `json:"due,omitzero"`    // the date that its puzzle was loaded for
	Lounge   storage.ChannelID     `json:"lounge,omitzero"` // the private thread of those at par

	Postponed postponement `json:"postponed,omitzero"`
}

func footnotes(tx *storage.Tx) storage.Table[storage.DayNumber, footnote] {
	return storage.TableIn(tx, "footnotes", numberKey, func(f footnote) storage.DayNumber { return f.Day })
}

func (g *game) footnote(day storage.DayNumber) footnote {
	f, _ := footnotes(g.Tx).Get(day)
	f.Day = day
	return f
}

// An Attempt is what a player's day holds beside its result.
type Attempt struct {
	storage.ResultID
	Hinted     string `json:"hinted,omitzero"` // the start of a par route, as far as their hints have shown it
	Unsent     string `json:"unsent,omitzero"` // their fastest win on the board, whether or not they then submitted it
	Trail      Trail  `json:"trail,omitzero"`  // empty while the result tells it all
	Lost       string `json:"lost,omitzero"`   // their last lost run, which counts once however often it is sent
	SharedGain int    `json:"shared_gain,omitzero"`
	Beaten     int    `json:"beaten,omitzero"`        // the time that their best win beat
	Freeze     bool   `json:"earned_freeze,omitzero"` // their first win earned one
}

func attempts(tx *storage.Tx) storage.PlayerTable[storage.ResultID, Attempt] {
	return storage.PlayerTable[storage.ResultID, Attempt]{Table: storage.TableIn(tx, "attempts",
		resultKey, func(a Attempt) storage.ResultID { return a.ResultID })}
}

// A shownDrive is one that somebody has seen ahead, and that has not had its day.
type shownDrive struct {
	Fingerprint storage.Fingerprint `json:"fingerprint"`
	Drive       engine.Drive        `json:"drive"`
	Since       time.Time           `json:"since"`
}

func shownDrives(tx *storage.Tx) storage.Table[storage.Fingerprint, shownDrive] {
	return storage.TableIn(tx, "shown", textKey, func(s shownDrive) storage.Fingerprint { return s.Fingerprint })
}

// A veiledSighting stands for the sighting of a player who has deleted their data.
type veiledSighting struct {
	Hash        storage.Hash        `json:"hash"` // of the drive and the player
	Fingerprint storage.Fingerprint `json:"fingerprint"`
	Since       time.Time           `json:"since"`
}

func veiled(tx *storage.Tx) storage.Table[storage.Hash, veiledSighting] {
	return storage.TableIn(tx, "veiled", textKey, func(v veiledSighting) storage.Hash { return v.Hash })
}

func orderKey(o order) []byte { return append(numberKey(o.Level), o.Style...) }

// previewed holds the order of the stocked puzzle that an admin was shown as the next, if any.
func previewed(tx *storage.Tx) storage.Table[order, order] {
	return storage.TableIn(tx, "previewed", orderKey, itself[order])
}

// styled is a stocked puzzle that is not plain.
type styled struct {
	order
	Puzzle storage.Puzzle `json:"puzzle"`
}

func styledStock(tx *storage.Tx) storage.Table[order, styled] {
	return storage.TableIn(tx, "styled", orderKey, func(s styled) order { return s.order })
}

// options are the settings that [storage.Server] lacks.
type options struct {
	Style    Style          `json:"style,omitzero"`
	Champion storage.RoleID `json:"champion,omitzero"`
	Threads  bool           `json:"threads,omitzero"`
	Language Locale         `json:"language,omitzero"` // that an admin chose
	Locale   Locale         `json:"locale,omitzero"`   // the server's own
	// Strays is the champions' role, if a restore has lost track of who has it.
	Strays storage.RoleID `json:"strays,omitzero"`
}

func (o options) style() Style { return cmp.Or(o.Style, Varied) }

func serverOptions(tx *storage.Tx) storage.Table[int, options] {
	return storage.TableIn(tx, "options", numberKey, func(options) int { return 0 })
}

func (g *game) options() options {
	o, _ := serverOptions(g.Tx).Get(0)
	return o
}

// A meeting is the drive on which a player first met what a lesson teaches.
type meeting struct {
	meetingID
	Fingerprint storage.Fingerprint `json:"fingerprint"`
}

type meetingID struct {
	Player storage.PlayerID `json:"player"`
	Lesson uint64           `json:"tutorial_drive"`
}

func meetings(tx *storage.Tx) storage.PlayerTable[meetingID, meeting] {
	return storage.PlayerTable[meetingID, meeting]{Table: storage.TableIn(tx, "meetings",
		func(id meetingID) []byte { return append(numberKey(id.Player), numberKey(id.Lesson)...) },
		func(m meeting) meetingID { return m.meetingID })}
}

// A replacement is a loaded file that an admin may yet put in the place of a queued set.
type replacement struct {
	By    storage.PlayerID  `json:"by"`
	Day   storage.DayNumber `json:"day"`   // the latest, when it was loaded
	Order storage.Order     `json:"order"` // names the offer, and is the batch of what has been queued of the file
	listing
}

func replacements(tx *storage.Tx) storage.Table[storage.PlayerID, replacement] {
	return storage.TableIn(tx, "corrections", numberKey, func(c replacement) storage.PlayerID { return c.By })
}

// A DueCard is a proposal's card that is not yet known to have arrived, with its thread.
type DueCard struct {
	Proposal storage.ProposalNumber `json:"proposal"`
	// The rest is recorded before the first send to a channel.
	Channel  storage.ChannelID `json:"channel,omitzero"`
	FirstTry time.Time         `json:"first_try,omitzero"` // real time, to search the channel from
}

func dueCards(tx *storage.Tx) storage.Table[storage.ProposalNumber, DueCard] {
	return storage.TableIn(tx, "cards", numberKey, func(c DueCard) storage.ProposalNumber { return c.Proposal })
}

// A preference is what a player has chosen.
type preference struct {
	Player  storage.PlayerID `json:"player"`
	Text    bool             `json:"text_board"`
	NoDuels bool             `json:"challenges_off,omitzero"`
}

func preferences(tx *storage.Tx) storage.Table[storage.PlayerID, preference] {
	return storage.TableIn(tx, "preferences", numberKey, func(p preference) storage.PlayerID { return p.Player })
}

func rulings(tx *storage.Tx) storage.Table[storage.PlayerID, scoring.Ruling] {
	return storage.TableIn(tx, "rulings", numberKey, func(r scoring.Ruling) storage.PlayerID { return r.Player })
}

func (g *game) preference(id storage.PlayerID) preference {
	p, _ := preferences(g.Tx).Get(id)
	p.Player = id
	return p
}

// prefer keeps no record of a player who has gone back to the defaults.
func (g *game) prefer(id storage.PlayerID, choose func(*preference)) {
	p := g.preference(id)
	choose(&p)
	if preferences(g.Tx).Put(p); p == (preference{Player: id}) {
		preferences(g.Tx).Delete(id)
	}
}

// A wish is a reminder, with the field that [storage.Reminder] lacks.
type wish struct {
	storage.Reminder
	Locale Locale `json:"locale,omitzero"` // of the player's last request
}

func wishes(tx *storage.Tx) storage.Table[storage.PlayerID, wish] {
	return storage.TableIn(tx, "reminders", numberKey, func(w wish) storage.PlayerID { return w.Player })
}
