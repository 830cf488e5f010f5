package league_test

import (
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// A onceModel is "a drive is played once" at its plainest. It shares no code with the league,
// and is told which drive each server has open. Its times are rounds over par.
type onceModel struct {
	now     time.Time
	records map[onNumber]*onceRecord
	bars    map[onNumber]bool
	seats   map[onceSeat]bool
	days    map[storage.GuildID][]*onceDay
	// A first win that was left on a chat's board is tallied only once the player is back, so it may be missing.
	tallied, mayBeTallied, atPar map[daily.Number]int
}

type onNumber struct {
	player storage.PlayerID
	number daily.Number
}

type onceSeat struct {
	onNumber
	chat storage.ChannelID
}

type oncePlay struct {
	Won, Marked              bool
	First, Best, Hints, Gain int
	Left                     bool // Left says that a win was left on the board.
	LeftAt                   int
}

func (p *oncePlay) win(over int) {
	if !p.Won {
		p.Won, p.First, p.Best = true, over, over
	}
	p.Best = min(p.Best, over)
}

func (p *oncePlay) leave(over int) {
	if (!p.Won || over < p.Best) && (!p.Left || over < p.LeftAt) {
		p.Left, p.LeftAt = true, over
	}
}

func (p oncePlay) points() int {
	if !p.Won {
		return 0
	}
	return max(10, 100-2*p.First-3*p.Best-25*p.Hints)
}

type onceRecord struct {
	oncePlay
	inChat, closedInChats bool
	wonAtChatsClose       bool
	chatPoints            int // These are the points as of the close in chats.
}

// A onceDay has the plays of those who have entered it. Its number is 0 for a server's own puzzle.
type onceDay struct {
	number daily.Number
	plays  map[storage.PlayerID]*oncePlay
	barred map[storage.PlayerID]bool
	// Whoever has deleted their own record since they entered is sent no more results.
	follows map[storage.PlayerID]bool
}

func (m *onceModel) today(guild storage.GuildID) *onceDay { return m.days[guild][len(m.days[guild])-1] }

func chatsClose(n daily.Number) time.Time { return n.Date().Add(36 * hour) }

func (m *onceModel) isBarred(c league.Caller, n daily.Number) bool {
	return m.bars[onNumber{c.Player, n}] || c.Chat == 0 && m.today(c.Guild).barred[c.Player]
}

// play enters a player in their place, and changes their play there and wherever it reaches.
func (m *onceModel) play(c league.Caller, n daily.Number, change func(*oncePlay)) {
	if m.isBarred(c, n) {
		return
	}
	id := onNumber{c.Player, n}
	if c.Chat != 0 {
		m.seats[onceSeat{id, c.Chat}], m.record(id).inChat = true, true
	} else if day := m.today(c.Guild); n > 0 {
		day.follows[c.Player] = true
	} else {
		if day.plays[c.Player] == nil {
			day.plays[c.Player] = &oncePlay{}
		}
		change(day.plays[c.Player])
		return
	}
	m.change(id, change)
}

func (m *onceModel) record(id onNumber) *onceRecord {
	if m.records[id] == nil {
		m.records[id] = &onceRecord{}
	}
	return m.records[id]
}

func (m *onceModel) change(id onNumber, change func(*oncePlay)) {
	r := m.record(id)
	wasWon := r.Won
	change(&r.oncePlay)
	if r.Won && !wasWon && !r.Marked {
		m.tallied[id.number]++
		m.atPar[id.number] += count(r.First == 0 && r.Hints == 0)
	}
	for guild := range m.days {
		if day := m.today(guild); day.number == id.number && day.follows[id.player] {
			day.plays[id.player] = new(r.oncePlay)
		}
	}
}

// passTo closes the numbers whose time is up in chats. No job runs then, so no server hears of it before its own close.
func (m *onceModel) passTo(now time.Time) {
	m.now = now
	for id, r := range m.records {
		if r.closedInChats || now.Before(chatsClose(id.number)) {
			continue
		}
		if r.inChat && r.Left && !r.Won {
			r.win(r.LeftAt)
			r.wonAtChatsClose = true
			m.mayBeTallied[id.number] += count(!r.Marked)
		}
		r.closedInChats, r.chatPoints = true, r.points()
	}
}

// turn closes a server's day, if it has one, and opens the next.
func (m *onceModel) turn(guild storage.GuildID, n daily.Number) {
	last := &onceDay{}
	if len(m.days[guild]) > 0 {
		last = m.today(guild)
	}
	m.days[guild] = append(m.days[guild], &onceDay{n, map[storage.PlayerID]*oncePlay{}, map[storage.PlayerID]bool{}, map[storage.PlayerID]bool{}})
	for player, p := range last.plays {
		if !p.Left || p.Won {
			continue
		}
		p.win(p.LeftAt)
		if id := (onNumber{player, last.number}); last.number > 0 && !m.bars[id] {
			m.change(id, func(own *oncePlay) { own.win(p.LeftAt) })
		}
	}
}

// study is free help on a closed day.
func (m *onceModel) study(id onNumber) {
	if !m.bars[id] && !m.record(id).Won {
		m.change(id, func(p *oncePlay) { p.Marked = true })
	}
}

func (m *onceModel) forgetIn(guild storage.GuildID, player storage.PlayerID) {
	today := m.today(guild)
	if p := today.plays[player]; p != nil && (p.Won || p.Hints > 0) {
		today.barred[player] = true
	}
	delete(today.follows, player)
	for _, day := range m.days[guild] {
		delete(day.plays, player)
	}
}

func (m *onceModel) forgetOwn(player storage.PlayerID) {
	for id, r := range m.records {
		if id.player == player {
			m.bars[id] = r.Won || r.Left || r.Hints > 0 || r.Marked
			delete(m.records, id)
		}
	}
	for guild := range m.days {
		delete(m.today(guild).follows, player)
	}
	m.unseat(func(seat onceSeat) bool { return seat.player == player })
}

func (m *onceModel) unseat(leaves func(onceSeat) bool) {
	for seat := range m.seats {
		if leaves(seat) {
			delete(m.seats, seat)
		}
	}
}

// table has the points of those who entered a number in a chat.
func (m *onceModel) table(chat storage.ChannelID, n daily.Number) map[storage.PlayerID]int {
	table := map[storage.PlayerID]int{}
	for seat := range m.seats {
		r := m.records[seat.onNumber]
		points := r.points()
		if r.closedInChats {
			points = r.chatPoints
		}
		if seat.chat == chat && seat.number == n && points > 0 {
			table[seat.player] = points
		}
	}
	return table
}

// streak goes over the numbers from one on.
func (m *onceModel) streak(player storage.PlayerID, from daily.Number) (streak int) {
	freezes := 1
	for n := from; n <= daily.On(m.now)+1; n++ {
		switch r := m.records[onNumber{player, n}]; {
		case r != nil && r.Won:
			streak++
			freezes = min(freezes+count(streak%7 == 0), 2)
		case m.now.Before(chatsClose(n)):
		case streak > 0 && freezes > 0:
			freezes--
		default:
			streak = 0
		}
	}
	return streak
}
