package personal

import (
	"cmp"
	"slices"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/calendar"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

const (
	// MostSeats bounds a chat's table. Whoever entered longest ago makes room.
	MostSeats = 100
	// seatedNumbers is how far back a seat remembers what was entered: a week, and the Sunday before it.
	seatedNumbers = 8
)

func seatOf(c league.Caller) storage.SeatID { return storage.SeatID{Player: c.Player, Chat: c.Chat} }

// seat enters the caller at their chat's table.
func (g game) seat(c league.Caller, n daily.Number) {
	id := seatOf(c)
	seat, _ := g.Seats().Get(id)
	recent := slices.DeleteFunc(seat.Numbers, func(old storage.DriveNumber) bool { return daily.Number(old) <= n-seatedNumbers })
	g.Seats().Put(storage.Seat{SeatID: id, Name: c.Name, Numbers: append(recent, storage.DriveNumber(n))})
	g.list(id)
}

// list makes a seat the latest at its table.
func (g game) list(seat storage.SeatID) {
	players := append(g.othersAt(seat), seat.Player)
	if len(players) > MostSeats {
		g.Seats().Delete(storage.SeatID{Player: players[0], Chat: seat.Chat})
		players = players[1:]
	}
	g.putChat(seat.Chat, players)
}

func (g game) othersAt(seat storage.SeatID) []storage.PlayerID {
	chat, _ := g.Chats().Get(seat.Chat)
	return slices.DeleteFunc(chat.Players, func(id storage.PlayerID) bool { return id == seat.Player })
}

func (g game) unseat(seat storage.SeatID) {
	g.Seats().Delete(seat)
	g.putChat(seat.Chat, g.othersAt(seat))
}

func (g game) putChat(id storage.ChannelID, players []storage.PlayerID) {
	if len(players) > 0 {
		g.Chats().Put(storage.Chat{ID: id, Players: players})
	} else {
		g.Chats().Delete(id)
	}
}

// Leave takes the caller off their chat's table, until they enter there again.
func (rs *Records) Leave(c league.Caller) error {
	return rs.actions.Update(storage.PersonalScope, func(g game) error {
		g.unseat(seatOf(c))
		return nil
	})
}

// NoteName keeps the caller's name at their chat's table up to date.
func (rs *Records) NoteName(c league.Caller) error {
	renamed := func(g game) (storage.Seat, bool) {
		seat, seated := g.Seats().Get(seatOf(c))
		return seat, seated && seat.Name != c.Name
	}
	news := false
	err := rs.actions.Peek(storage.PersonalScope, func(g game) error {
		_, news = renamed(g)
		return nil
	})
	if err != nil || !news {
		return unlessDamaged(err)
	}
	return rs.actions.Amend(storage.PersonalScope, func(g game) error {
		if seat, still := renamed(g); still {
			seat.Name = c.Name
			g.Seats().Put(seat)
		}
		return nil
	})
}

// A Row is one player in one of a table's lists.
type Row struct {
	Player  storage.PlayerID
	Name    string
	Rank    int // Equal scores share a rank.
	Points  int
	Gain    int  // Gain is that of their sabotage. Only a day's list sets it.
	Insider bool // Only a day's list sets this.
	Streak  int  // Streak is the player's own. Only a [Table] sets it.
}

// A Table is a chat's standings on a number, and in that number's week up to it. Each list has the best first, and only those with points.
type Table struct {
	Number    daily.Number
	Day, Week []Row
}

// Table returns that of the caller's chat, for a recent number or, given 0, for today's.
func (rs *Records) Table(c league.Caller, n daily.Number) (Table, error) {
	return league.Answer(rs.actions.View, storage.PersonalScope, func(g game) (Table, error) {
		table := Table{Number: cmp.Or(n, Today(g.Now()))}
		for _, seat := range g.seatsAt(c.Chat) {
			day, week := g.dayRow(seat, table.Number), g.weekRow(seat, table.Number)
			if week.Points > 0 {
				week.Streak = g.career(seat.Player).Streak
				day.Streak = week.Streak
			}
			table.Day, table.Week = append(table.Day, day), append(table.Week, week)
		}
		table.Day, table.Week = ranked(table.Day), ranked(table.Week)
		return table, nil
	})
}

// Winners lists those at a chat's table who have won a number, the best first.
func (rs *Records) Winners(in *league.Game, chat storage.ChannelID, n daily.Number) (rows []Row) {
	g := rs.actions.In(in)
	for _, seat := range g.seatsAt(chat) {
		rows = append(rows, g.dayRow(seat, n))
	}
	return ranked(rows)
}

func (g game) seatsAt(id storage.ChannelID) (seats []storage.Seat) {
	chat, _ := g.Chats().Get(id)
	for _, player := range chat.Players {
		if seat, ok := g.Seats().Get(storage.SeatID{Player: player, Chat: id}); ok {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (g game) dayRow(seat storage.Seat, n daily.Number) Row {
	row := Row{Player: seat.Player, Name: seat.Name}
	if slices.Contains(seat.Numbers, storage.DriveNumber(n)) {
		r := g.stored(seat.Player, n)
		row.Points, row.Gain, row.Insider = r.ChatPoints, r.ChatGain, r.Insider
	}
	return row
}

// weekRow counts a player's best days, as a server's week does.
func (g game) weekRow(seat storage.Seat, last daily.Number) Row {
	weekOf := func(n daily.Number) storage.Period {
		return calendar.PeriodOf(storage.OneWeek, 0, storage.DateOf(n.Date()))
	}
	var days []scoring.Total
	for _, entered := range seat.Numbers {
		if n := daily.Number(entered); n <= last && weekOf(n) == weekOf(last) {
			days = append(days, scoring.Total{Score: g.stored(seat.Player, n).ChatPoints})
		}
	}
	return Row{Player: seat.Player, Name: seat.Name, Points: scoring.BestDays(storage.OneWeek, days).Score}
}

// ranked drops the rows without points, and ranks the others. Among equals a greater gain is listed first, and then whoever entered first.
func ranked(rows []Row) []Row {
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Points == 0 })
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(b.Points-a.Points, b.Gain-a.Gain) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
