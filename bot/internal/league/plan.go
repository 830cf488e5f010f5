package league

import (
	"fmt"
	"hash/fnv"
	"slices"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// A Plan is what queueing a file would do, as a new set or in the place of a queued one.
// Two puzzles are the same only if their drives are.
type Plan struct {
	Set     QueuedSet        // Set is the zero QueuedSet if none is replaced.
	Puzzles []Listed         // Puzzles has all that would be queued.
	New     []Listed         // New has those of Puzzles that Set lacks.
	Edited  []Listed         // Edited has those that Set has with other details.
	Gone    []storage.Queued // Gone has what Set has and the file lacks.
	LeftOut []Repeat
	Clashes []Clash // With any clash, the plan cannot be carried out.
	Missed  int     // Missed says how many of Puzzles have a past date, and would wait for a free day.
	Seal    Seal

	entries   []storage.FilePuzzle // entries has the file's entry for each of Puzzles.
	returning []storage.DayNumber  // returning has the unplayed days whose puzzles get new dates.
	pastDates []storage.Date       // pastDates has those of Set's days that remain part of it.
	same      bool                 // Set is the file already
}

// A Seal stands for a plan and the queue that it was made for, so that an admin agrees only to what they were shown.
type Seal uint64

// Possible reports whether the plan can be carried out, and would change something.
func (p Plan) Possible() bool { return len(p.Clashes) == 0 && len(p.Puzzles) > 0 && !p.same }

// Listed is how a puzzle is found in its file.
type Listed struct {
	Index          int
	Title          string
	Date           storage.Date
	Line, DateLine int
}

// A Repeat is a puzzle that is left out, since the server or the file has it already.
type Repeat struct {
	Listed
	InSet    bool              // InSet says that an earlier puzzle of the file has its drive.
	Day      storage.DayNumber // Day is the day that had it, and 0 if it is queued.
	Unplayed bool              // Unplayed says that nobody played that day, so [League.PutBack] takes it.
	ByDate   bool              // ByDate says that its drive is new, but Day was played for its date.
}

// A Clash is why a puzzle of a set cannot have its date.
type Clash struct {
	Listed
	Kind  ClashKind
	Limit storage.Date // Limit is the first or last date that can be had.
	Set   string       // This set has the date already.
}

// A ClashKind names a reason.
type ClashKind int

// The kinds of clash.
const (
	DatePast ClashKind = iota
	DateFar
	DateTaken
	DriveKnown // The drive is known, and leaving it out would leave its date empty.
)

// A planner sorts the puzzles of one file into a plan.
type planner struct {
	*Game
	Plan
	firstDate  storage.Date
	freed      map[storage.QueuePosition]bool
	freeDrives map[storage.Fingerprint]bool
	inFile     map[storage.Fingerprint]bool
	hadDates   map[storage.Date]storage.Day // hadDates has the set's latest day for each date.
}

// plan works out what a file would do in the place of a set. Own is what has been queued of the file itself.
func (g *Game) plan(file storage.SetFile, set QueuedSet, own []storage.Queued) (Plan, error) {
	schedule, err := calendar.Of(g.server)
	if err != nil {
		return Plan{}, err
	}
	p := planner{Game: g, Plan: Plan{Set: set}, firstDate: schedule.Date(g.nextOpening()), freed: map[storage.QueuePosition]bool{},
		freeDrives: map[storage.Fingerprint]bool{}, inFile: map[storage.Fingerprint]bool{}, hadDates: map[storage.Date]storage.Day{}}
	for _, q := range slices.Concat(set.Puzzles, own) {
		p.freed[q.Position], p.freeDrives[q.Puzzle.Fingerprint] = true, true
	}
	for _, day := range g.daysOfSet(set.ID) {
		if day.Due != 0 && !day.Returned {
			p.hadDates[day.Due] = day
		}
	}
	for i, e := range file.Puzzles {
		p.sort(e, Listed{i, e.Title, e.Date, e.Line, e.DateLine})
		p.inFile[e.Fingerprint] = true
	}
	for date, day := range p.hadDates {
		if !slices.Contains(p.returning, day.Number) && (!g.wasted(day) || p.inFile[day.Puzzle.Fingerprint]) {
			p.pastDates = append(p.pastDates, date)
		}
	}
	p.compare(file)
	return p.Plan, nil
}

// wasted reports whether a day that has closed scored for nobody, so that another may stand in for it.
func (g *Game) wasted(day storage.Day) bool { return g.IsUnplayed(day) || day.Void }

// sort decides whether a puzzle is queued, is left out, or is an error.
func (p *planner) sort(e storage.FilePuzzle, at Listed) {
	known, isKnown := p.tx.KnownDrives().Get(e.Fingerprint)
	day, hadDay := p.tx.Days().Get(known.Day)
	onDate, dateHad := p.hadDates[e.Date]
	twice, waitsElsewhere := p.inFile[e.Fingerprint], isKnown && !hadDay && !p.freeDrives[e.Fingerprint]
	// A puzzle that nobody played comes back by itself only if the file gives it a new date.
	moved := p.IsUnplayed(day) && e.Date != 0 && onDate.Number != day.Number
	switch {
	case e.Date == 0 && (twice || waitsElsewhere):
		p.LeftOut = append(p.LeftOut, Repeat{Listed: at, InSet: twice})
	case hadDay && !moved && !twice:
		p.LeftOut = append(p.LeftOut, Repeat{Listed: at, Day: day.Number, Unplayed: p.IsUnplayed(day)})
	case dateHad && !isKnown && !twice && !p.wasted(onDate):
		p.LeftOut = append(p.LeftOut, Repeat{Listed: at, Day: onDate.Number, ByDate: true})
	default:
		if clash, found := p.clash(at, twice || waitsElsewhere); found {
			p.Clashes = append(p.Clashes, clash)
			return
		}
		p.Puzzles, p.entries = append(p.Puzzles, at), append(p.entries, e)
		if moved {
			p.returning = append(p.returning, day.Number)
		}
		if e.Date != 0 && e.Date < p.firstDate {
			p.Missed++
		}
	}
}

// clash checks a puzzle's date. A past date can be had only if the set missed it or wasted its day.
func (p *planner) clash(at Listed, repeated bool) (_ Clash, found bool) {
	holder, held := p.tx.Queue().Get(storage.QueuePositionOn(at.Date))
	freed := p.freed[storage.QueuePositionOn(at.Date)]
	onDate, dateHad := p.hadDates[at.Date]
	past := at.Date < p.firstDate
	if dateHad {
		past = !p.wasted(onDate)
	}
	switch {
	case at.Date == 0:
	case past && !freed:
		return Clash{Listed: at, Kind: DatePast, Limit: max(p.firstDate, at.Date+1)}, true
	case at.Date > p.firstDate+MaxQueue:
		return Clash{Listed: at, Kind: DateFar, Limit: p.firstDate + MaxQueue}, true
	case held && !freed:
		return Clash{Listed: at, Kind: DateTaken, Set: holder.Puzzle.Set}, true
	case repeated:
		return Clash{Listed: at, Kind: DriveKnown}, true
	}
	return Clash{}, false
}

// compare finds how the puzzles that would be queued differ from those of the set.
func (p *planner) compare(file storage.SetFile) {
	had := map[storage.Fingerprint]storage.Queued{}
	for _, q := range p.Set.Puzzles {
		had[q.Puzzle.Fingerprint] = q
		if !p.inFile[q.Puzzle.Fingerprint] {
			p.Gone = append(p.Gone, q)
		}
	}
	var order []storage.Fingerprint
	for i, e := range p.entries {
		switch q, ok := had[e.Fingerprint]; {
		case !ok:
			p.New = append(p.New, p.Puzzles[i])
		case q.Puzzle.Drive.Rounds != e.Drive.Rounds || q.Puzzle.Title != e.Title || q.Puzzle.Author != e.Author || q.Date() != e.Date || q.Note != e.Note || q.Puzzle.Ending != e.Ending:
			p.Edited = append(p.Edited, p.Puzzles[i])
		}
		if e.Date == 0 {
			order = append(order, e.Fingerprint)
		}
	}
	undated := lineOf(p.Set.Puzzles).undated
	first, _ := p.tx.Queue().First()
	movesUp := file.Next && len(undated) > 0 && undated[0].Position != first.Position
	sameOrder := slices.EqualFunc(undated, order, func(q storage.Queued, drive storage.Fingerprint) bool { return q.Puzzle.Fingerprint == drive })
	event := p.event(p.Set.Event)
	sameHead := p.Set.Name == file.Set && (p.Set.Event != 0) == file.Event && (!file.Event || event.Description == file.Description && event.Epilogue == file.Epilogue)
	p.same = len(p.New)+len(p.Edited)+len(p.Gone) == 0 && sameOrder && sameHead && !movesUp
}

// seal changes with the plan, the day and anything in the queue.
func (g *Game) seal(p Plan, sets []QueuedSet) Seal {
	sum := fnv.New64a()
	_, _ = fmt.Fprintln(sum, g.today.Number, p.Set.ID, p.Puzzles, p.LeftOut, p.Missed) // A hash takes any write.
	for _, set := range sets {
		for _, q := range set.Puzzles {
			_, _ = fmt.Fprintln(sum, q.Position, q.Batch, q.Puzzle.Fingerprint)
		}
	}
	return Seal(sum.Sum64())
}

// carryOut queues a file as planned. An event that is under way goes on, with its standings.
func (g *Game) carryOut(c Caller, p Plan, file storage.SetFile, own []storage.Queued) (Loaded, error) {
	event, gone := g.event(p.Set.Event), slices.Concat(p.Set.Puzzles, own)
	for _, q := range gone {
		g.dequeue(q)
	}
	for _, day := range p.returning {
		g.giveBack(day)
	}
	position := g.positionFor(len(p.entries), file.Next)
	if undated := lineOf(p.Set.Puzzles).undated; len(undated) > 0 && !file.Next {
		position = undated[0].Position
		g.makeRoom(position, len(p.entries))
	}
	booked := g.book(file, event, p)
	var list []storage.Queued
	for _, e := range p.entries {
		q := storage.Queued{By: c.Player, Puzzle: e.Puzzle, Note: e.Note, Event: booked}
		if e.Date != 0 {
			q.Position = storage.QueuePositionOn(e.Date)
		}
		list = append(list, q)
	}
	loaded, err := g.enqueue(list, position)
	if err != nil {
		return loaded, err
	}
	loaded.Repeats, loaded.First, loaded.Replaced = p.LeftOut, file.Next && !file.Event, p.Set.ID != 0
	for _, day := range g.daysOfSet(p.Set.ID) {
		day.Batch = loaded.Batch
		g.putDay(day)
	}
	change := storage.Change{Kind: "queued", Count: loaded.Added, Set: file.Set, Diffs: g.queueGrew(loaded.Added - len(gone))}
	if loaded.Replaced {
		change.Kind = "replaced"
	}
	if loaded.Added > 0 {
		g.LogChange(c, change)
	}
	return loaded, nil
}

// makeRoom frees so many positions from one on.
func (g *Game) makeRoom(position storage.QueuePosition, n int) {
	for _, q := range slices.Backward(lineOf(slices.Collect(g.tx.Queue().All())).undated) {
		if q.Position >= position {
			g.tx.Queue().Delete(q.Position)
			q.Position += storage.QueuePosition(n)
			g.tx.Queue().Put(q)
		}
	}
}
