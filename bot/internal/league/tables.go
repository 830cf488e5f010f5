package league

import (
	"slices"

	"clonedrive/storage"
)

// A table is the one declaration of a kind of record. Doctor, /mydata export and
// /mydata delete each go through [tables], and know of no table themselves.
//
// The tables of format 1 are opened by methods of [storage.Tx], which are
// released. A new one is opened in records.go, with [storage.TableIn].
type table struct {
	buckets []string
	check   func(*audit)
	export  func(*game, storage.PlayerID, Dossier)
	forget  func(*game, storage.PlayerID)
}

// tables come in the order in which a player is forgotten: each may still read the player's records in those after it.
func tables() []table {
	return []table{
		{[]string{"server", "counters"}, func(a *audit) { a.Server() }, exportedElsewhere, func(*game, storage.PlayerID) {}},
		impersonal("outbox", readable((*storage.Tx).Outbox)),
		impersonal("edits", readable((*storage.Tx).Edits)),
		impersonal("stock", readable((*storage.Tx).Stock)),
		impersonal("styled", readable(styledStock)),
		impersonal("options", readable(serverOptions)),
		impersonal("known", (*audit).checkDrives),
		impersonal("handled", readable(handled)),
		impersonal("gaps", readable(gaps)),
		impersonal("shown", readable(shownDrives)),
		impersonal("previewed", readable(previewed)),
		impersonal("cards", readable(dueCards)),
		impersonal("footnotes", readable(footnotes)),
		{[]string{"recount", "reminding"}, func(a *audit) { readable(recounts)(a); readable(remindings)(a) }, exportedElsewhere, (*game).forgetProgress},
		impersonal("events", readable(events)),
		impersonal("threads", readable(dueThreads)),
		impersonal("duelcards", readable(dueDuels)),
		impersonal("shelves", readable(shelvedDrives)),
		{[]string{"duels", "bouts"}, (*audit).checkBouts, (*game).exportDuels, (*game).forgetDuels},
		{[]string{"climbs", "deadlines"}, (*audit).checkDeadlines, (*game).exportClimbs, (*game).forgetClimbs},
		{[]string{"rivalries"}, (*audit).checkRivalries, owned("", "duel_tallies", rivalries).export, (*game).forgetRivalries},
		{[]string{"laurels", "errands"}, (*audit).checkLaurels, (*game).exportLaurels, (*game).forgetLaurels},
		{[]string{"veiled"}, readable(veiled), (*game).exportVeiled, (*game).veilSightings},
		{[]string{"corrections"}, readable(replacements), (*game).exportReplacement, (*game).forgetReplacement},
		{[]string{"forgotten"}, readable((*storage.Tx).Forgotten), (*game).exportHash, (*game).keepHash},
		{standingsTables, (*audit).checkStandings, exportedElsewhere, (*game).forgetStandings},
		{[]string{"days"}, (*audit).checkDays, exportedElsewhere, (*game).uncreditDays},
		{[]string{"queue"}, readable(queue), (*game).exportLoaded, (*game).forgetInQueue},
		{[]string{"changes"}, readable(history), (*game).exportChanges, (*game).forgetChanges},
		{[]string{"proposals"}, (*audit).checkProposals, (*game).exportProposals, (*game).forgetProposals},
		owned("playtests", "playtests_and_votes", (*storage.Tx).Playtests),
		owned("results", "results", (*storage.Tx).Results).checkedBy((*audit).checkResults).padded("resultpad"),
		owned("attempts", "attempts", attempts),
		single("progress", "progress", progresses),
		owned("sabotages", "sabotages", sabotages).checkedBy((*audit).checkSabotages),
		owned("meetings", "pieces_met", meetings),
		owned("deals", "practice_drives", (*storage.Tx).Deals),
		owned("boards", "boards", (*storage.Tx).Boards),
		owned("sightings", "seen_ahead", (*storage.Tx).Sightings),
		single("players", "player", (*storage.Tx).Players).padded("playerpad"),
		single("reminders", "reminder", wishes),
		single("preferences", "preferences", preferences),
		{[]string{"deletions"}, readable(deletions), (*game).exportDeletion, (*game).recordDeletion},
		impersonal("erasures", readable(erasures)),
		single("rulings", "rulings", rulings),
		single("climbers", "ladder", climbers),
	}
}

// impersonal declares a table that holds nothing about any player.
func impersonal(bucket string, check func(*audit)) table {
	return table{[]string{bucket}, check, exportedElsewhere, func(*game, storage.PlayerID) {}}
}

// owned declares a table whose every record belongs to the player in its key.
func owned[K, V any](bucket, section string, open func(*storage.Tx) storage.PlayerTable[K, V]) table {
	return table{
		buckets: []string{bucket},
		check:   readable(func(tx *storage.Tx) storage.Table[K, V] { return open(tx).Table }),
		export: func(g *game, id storage.PlayerID, d Dossier) {
			file(d, section, slices.Collect(open(g.Tx).Of(id).All()))
		},
		forget: func(g *game, id storage.PlayerID) { open(g.Tx).Of(id).Trim(0) },
	}
}

// single declares a table with at most one record for each player.
func single[V any](bucket, section string, open func(*storage.Tx) storage.Table[storage.PlayerID, V]) table {
	return table{
		buckets: []string{bucket},
		check:   readable(open),
		export: func(g *game, id storage.PlayerID, d Dossier) {
			if record, ok := open(g.Tx).Get(id); ok {
				d[section] = record
			}
		},
		forget: func(g *game, id storage.PlayerID) { open(g.Tx).Delete(id) },
	}
}

func (t table) checkedBy(check func(*audit)) table {
	t.check = check
	return t
}

// padded adds the bucket of a table's jotted records, which storage reads and deletes with the others.
func (t table) padded(bucket string) table {
	t.buckets = append(t.buckets, bucket)
	return t
}

// readable checks a table of facts, which follow from nothing. A record that cannot be read fails the transaction.
func readable[K, V any](open func(*storage.Tx) storage.Table[K, V]) func(*audit) {
	return func(a *audit) {
		for range open(a.Tx).All() {
			continue
		}
	}
}

// exportedElsewhere is for a table that says nothing about a player beyond what another exports.
func exportedElsewhere(*game, storage.PlayerID, Dossier) {}

// file adds a section to a dossier, unless it is empty.
func file[V any](d Dossier, section string, records []V) {
	if len(records) > 0 {
		d[section] = records
	}
}

var standingsTables = []string{"scores", "rows", "counts", "bands"}

// forgetProgress takes a player's id out of the record of how far the reminders have come. A recount is over before anyone is forgotten.
func (g *game) forgetProgress(id storage.PlayerID) {
	if pass, _ := remindings(g.Tx).Get(0); pass.Done == id {
		g.reviewReminders()
	}
}
