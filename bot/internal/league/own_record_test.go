package league_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/league/assembly"
	"clonedrive/bot/internal/league/personal"
	"clonedrive/bot/internal/league/scoring"
	"clonedrive/bot/internal/session"
	"clonedrive/puzzles/daily"
	"clonedrive/storage"
)

// withFriends returns a league in which Ada and Bob have won today's number in a group DM, and Ada in a server too.
func withFriends(t *testing.T) *rig {
	t.Parallel()
	r := numberedRig(t)
	r.setup(league.Settings{})
	r.solve(inChat(ada, groupDM), 2)
	r.solve(inChat(bob, groupDM), 4)
	r.solve(ada, 0)
	return r
}

func (r *rig) solve(c league.Caller, over int) session.Outcome {
	return must(r.Session.SubmitTyped(c, session.OnDay(0), route(over)))
}

func (r *rig) ownRecord(c league.Caller) league.Dossier {
	own, _ := must(r.League.Dossier(inChat(c, groupDM)))[league.OwnSection].(league.Dossier)
	return own
}

// holds reports whether any record in the players' own scope names a player.
func (r *rig) holds(c league.Caller) (named bool) {
	check(r.db.View(storage.PersonalScope, func(tx *storage.Tx) error {
		named = slices.Contains(slices.Collect(tx.PossiblePlayers()), c.Player)
		return nil
	}))
	return named
}

func (r *rig) sweep() {
	for more := true; more; {
		more = must(r.Personal.Sweep())
	}
	r.verify()
}

func TestADeletionLeavesOnlyHashesAndTheBarsGoWithTheirNumbers(t *testing.T) {
	r := withFriends(t)
	must(r.Session.Link(inChat(ada, groupDM), session.Lesson(1)))
	left := must(r.League.Forget(t.Context(), ada))
	equal(t, "what held her data", left.Held, []storage.GuildID{storage.PersonalScope, guild})
	equal(t, "who is still named", []bool{r.holds(ada), r.holds(bob)}, []bool{false, true})
	equal(t, "her export", r.ownRecord(ada), league.Dossier{league.DeletionSection: true, "hashes_of_live_numbers": []daily.Number{daily.On(r.now)}})

	out := r.solve(inChat(ada, otherChat), 0)
	equal(t, "a second try is barred, and keeps par back", []bool{out.Barred, out.Par == nil, r.holds(ada)}, []bool{true, true, false})
	r.sweep()
	equal(t, "the bar outlasts a sweep", r.solve(inChat(ada, otherChat), 0).Barred, true)

	r.pass(3 * 24 * hour)
	r.sweep()
	check(r.db.View(storage.PersonalScope, func(tx *storage.Tx) error { equal(t, "bars", tx.Bars().Len(), 0); return nil }))
	equal(t, "her streak on a later number", r.solve(inChat(ada, otherChat), 0).Score.Streak, 1)
}

func TestAnAdminsForgetReachesOnlyTheirServer(t *testing.T) {
	r := withFriends(t)
	before := r.ownRecord(ada)
	must(r.League.ForgetMember(t.Context(), admin, ada.Player))
	opening := must(r.Session.Open(ada, session.OnDay(0)))
	equal(t, "the server's board has her result, or scores", []bool{opening.CameAlong, opening.Best != nil, opening.Terms.Scored}, []bool{false, false, false})
	equal(t, "her own record", r.ownRecord(ada), before)
	equal(t, "her points in a chat", r.solve(inChat(ada, otherChat), 0).Best.Points, 96)
	equal(t, "the server's winners", len(r.board(storage.Period{Span: storage.AllTime})), 0)
}

func TestTheExportKeepsBackTheParOfADriveThatIsNotWon(t *testing.T) {
	r := withFriends(t)
	must(r.Session.Open(inChat(cy, groupDM), session.OnDay(0)))
	parOf := func(c league.Caller) int { return r.ownRecord(c)["personal_results"].([]storage.PersonalResult)[0].Par }
	equal(t, "the pars", []int{parOf(ada), parOf(cy)}, []int{r.today().Puzzle.Par, 0})
}

func TestAnIdleRecordIsErasedAfter400Days(t *testing.T) {
	r := withFriends(t)
	must(r.Session.Link(inChat(cy, groupDM), session.Lesson(1))) // Cy never plays a numbered drive.
	r.pass(24 * hour)
	r.sweep()
	r.solve(inChat(bob, groupDM), 0)

	for days, want := range [][]bool{{true, true, true}, {false, true, false}, {false, false, false}} {
		r.now = at(pastTheCalendar).AddDate(0, 0, 400+days)
		r.sweep()
		equal(t, "who is held", []bool{r.holds(ada), r.holds(bob), r.holds(cy)}, want)
	}
	equal(t, "Ada's wins in the server", r.record(ada).Wins, 1)
}

func TestOnlyTheLoginsThatHaveRunOutAreSwept(t *testing.T) {
	r := withFriends(t)
	login := must(r.Session.Enter(must(r.Session.Link(inChat(ada, groupDM), session.Lesson(1)))))
	for n := range 300 { // These take more than one action.
		must(r.Session.Link(inChat(member(100+n), groupDM), session.Lesson(1)))
	}
	sweepAfter := func(d time.Duration) (left int) {
		r.pass(d)
		check(r.Personal.SweepLogins(t.Context()))
		check(r.db.View(storage.PersonalScope, func(tx *storage.Tx) error { left = tx.Personal().Boards().Logins().Len(); return nil }))
		return left
	}
	equal(t, "those left once the links have ended", sweepAfter(session.LinkLife), 1)
	must(r.Session.Identify(session.PlaceOf(login.Caller), login.Token))
	equal(t, "those left a day later", sweepAfter(session.LoginLife), 0)
	r.verify()
}

func TestRemovingTheBotPurgesNoOwnRecord(t *testing.T) {
	r := withFriends(t)
	check(r.League.SetPresent(guild, false))
	r.pass(31 * 24 * hour)
	check(r.League.Purge(guild))
	equal(t, "servers", len(must(r.League.Guilds())), 0)
	equal(t, "Ada's own wins", must(r.Personal.Stats(ada)).Wins, 1)
}

func TestTheRecapHasATallyFromTwentyPlayersUp(t *testing.T) {
	r := withFriends(t)
	r.nextDay()
	tally := func() storage.Tally {
		return must(r.League.Bulletin(guild, storage.PostID{Day: 1, Kind: storage.RecapPost})).Recap.Tally
	}
	for n := 3; n <= personal.FewestTallied; n++ {
		equal(t, "the players of a tally that is too small", tally().Players, 0)
		must(r.Session.SubmitTyped(inChat(member(n), groupDM), session.Numbered(daily.On(r.now)-1), route(0)))
	}
	equal(t, "the tally", []int{tally().Players, tally().AtParFirst}, []int{20, 18})
}

func TestDoctorFindsAndARepairMendsWhatIsDerivedInOwnRecords(t *testing.T) {
	for problem, spoil := range map[string]func(storage.PersonalTables){
		"has the totals": func(own storage.PersonalTables) {
			own.PersonalCareers().Put(storage.Career{Player: storage.Player{ID: ada.Player, Wins: 7}})
		},
		"would never expire":    func(own storage.PersonalTables) { own.Activities().Delete(ada.Player) },
		"players who are gone":  func(own storage.PersonalTables) { own.IdleMarks().Put(storage.IdleMark{Player: dee.Player}) },
		"differ from the seats": func(own storage.PersonalTables) { own.Chats().Delete(groupDM) },
		"differs from its seats": func(own storage.PersonalTables) {
			own.Chats().Put(storage.Chat{ID: otherChat, Players: []storage.PlayerID{cy.Player}})
		},
	} {
		t.Run(problem, func(t *testing.T) {
			r, dir := withFriends(t), t.TempDir()
			table := must(r.Personal.Table(inChat(ada, groupDM), 0))
			check(r.db.Update(storage.PersonalScope, func(tx *storage.Tx) error { spoil(tx.Personal()); return nil }))
			if found := strings.Join(must(r.Audit.Verify()), "\n"); !strings.Contains(found, problem) {
				t.Fatalf("the audit found: %s", found)
			}
			backup := must(r.db.Backup(t.Context(), storage.Backup{Path: filepath.Join(dir, "backup.db")}))
			must(storage.Restore{Database: filepath.Join(dir, "league.db"), Backup: backup, Repair: true,
				Mend: func(db *storage.DB) error { return assembly.Offline(db).Audit.Rebuild(t.Context()) }}.Run(t.Context()))
			repaired := rigIn(t, dir, pastTheCalendar)
			repaired.verify()
			equal(t, "the table", must(repaired.Personal.Table(inChat(ada, groupDM), 0)), table)
		})
	}
}

func TestAServerPlaysOnWhileOwnRecordsAreDamaged(t *testing.T) {
	r := withFriends(t)
	check(r.db.Close())
	check(os.WriteFile(r.path, bytes.ReplaceAll(must(os.ReadFile(r.path)), []byte(`"in_chat"`), []byte(`"in_chab"`)), 0o600))
	r.open()
	equal(t, "what is damaged", r.db.Damaged(), []storage.GuildID{storage.PersonalScope})

	must(r.hint(cy, 1))
	equal(t, "Cy's points", r.solve(cy, 0).Best.Points, 75)
	r.playOn(dee, session.OnDay(0), route(0))
	check(r.Session.SignOut(ada))
	equal(t, "her export says what it lacks", must(r.League.Dossier(ada))["own_record_is_damaged"], true)
	left := must(r.League.Forget(t.Context(), ada))
	equal(t, "her deletion", []any{left.Held, left.Damage != nil}, []any{[]storage.GuildID{guild}, true})
	left = must(r.League.ForgetEverywhere(t.Context(), cy.Player))
	equal(t, "his", []any{left.Held, left.Damage != nil}, []any{[]storage.GuildID{guild}, true})
	must(r.Personal.Sweep())
	equal(t, "the recap's winners", names(r.nextDay().Recap.Rows), []string{dee.Name})
	equal(t, "the server's problems", r.Audit.VerifyServer(guild), nil)
}

// BenchmarkOwnRecords times a first win in a chat, the chat's table and a sweep, among 10,000 and 100,000 players.
// The two take turns, and it reports medians, which a busy machine hardly moves.
func BenchmarkOwnRecords(b *testing.B) {
	const friends = 8
	rigs := map[int]*rig{few: withOwnRecords(b, few, friends), many: withOwnRecords(b, many, friends)}
	order := map[int][]int{} // It has one player of each chat, so that both sizes meet tables with as many winners.
	for players := range rigs {
		random, chats := rand.New(rand.NewPCG(1, 1)), players/friends
		for _, chat := range random.Perm(chats) {
			order[players] = append(order[players], chat+chats*random.IntN(friends))
		}
	}
	for _, job := range []struct {
		name string
		do   func(*rig, league.Caller) (worked bool)
	}{
		{"win", func(r *rig, c league.Caller) bool { return r.solve(c, 2).Score.Before == nil }},
		{"table", func(r *rig, c league.Caller) bool { return len(must(r.Personal.Table(c, 0)).Week) == friends }},
		{"sweep", func(r *rig, _ league.Caller) bool { return !must(r.Personal.Sweep()) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			times := map[int][]time.Duration{}
			for b.Loop() {
				for players, r := range rigs {
					n := order[players][len(times[players])%len(order[players])]
					began := time.Now()
					worked := job.do(r, inChat(member(n), storage.ChannelID(1+n%(players/friends))))
					times[players] = append(times[players], time.Since(began))
					if !worked {
						b.Fatalf("player %d of %d met another case than the one to be timed; give -benchtime 1000x", n, players)
					}
				}
			}
			reportMedians(b, times)
		})
	}
}

// withOwnRecords returns a league on a Sunday, whose players have each won the week's other days in a chat of some friends.
func withOwnRecords(b *testing.B, players, friends int) *rig {
	r := numberedRig(b)
	first := daily.On(r.now)
	r.pass(6 * 24 * hour)
	const batch = 2000
	for from := 0; from < players; from += batch {
		check(r.db.Update(storage.PersonalScope, func(tx *storage.Tx) error {
			own := tx.Personal()
			for n := from; n < from+batch; n++ {
				c := member(n)
				seat := storage.Seat{SeatID: storage.SeatID{Player: c.Player, Chat: storage.ChannelID(1 + n%(players/friends))}, Name: c.Name}
				career := storage.Career{Player: scoring.Newcomer(c.Player), Until: storage.DriveNumber(first - 1)}
				for number := career.Until + 1; number <= career.Until+6; number++ {
					seat.Numbers = append(seat.Numbers, number)
					own.Results().Put(storage.PersonalResult{PersonalResultID: storage.PersonalResultID{Player: c.Player, Number: number},
						Play: storage.Play{First: 20, Best: 20, Moves: route(0)}, Par: 20, InChat: true, ChatPoints: scoring.MaxPoints, Tallied: true})
				}
				chat, _ := own.Chats().Get(seat.Chat)
				own.Chats().Put(storage.Chat{ID: seat.Chat, Players: append(chat.Players, c.Player)})
				own.Seats().Put(seat)
				own.PersonalCareers().Put(career)
			}
			own.StampWrites(storage.DateOf(r.now) - 1)
			return nil
		}))
	}
	r.verify()
	return r
}

// inTheFarWest returns a league with a server that opens each number two hours before chats close it, and one that has closed it by then.
func inTheFarWest(t *testing.T) (r *rig, n daily.Number) {
	t.Parallel()
	r = numberedRig(t)
	n = daily.On(r.now)
	check(r.League.Setup(inServer(admin, east), league.Settings{Channel: channel}))
	r.now = chatsClose(n).Add(-2 * hour)
	check(r.League.Setup(inServer(admin, west), league.Settings{Channel: channel, Zone: zone("Pacific/Pago_Pago"), PostTime: new(23 * 60)}))
	return r, n
}

func TestAWinLeftOnAServersBoardAfterTheChatsCloseIsNoChatsWin(t *testing.T) {
	r, n := inTheFarWest(t)
	must(r.Session.Open(inChat(ada, groupDM), session.Numbered(n)))
	r.pass(3 * hour)
	r.playOn(inServer(ada, west), session.OnDay(0), route(4))
	equal(t, "the chat's winners", must(r.Personal.Table(inChat(ada, groupDM), n)).Day, nil)
	equal(t, "her points for par", r.solve(inServer(ada, west), 0).Best.Points, 100)
}

func TestAWinLeftOnTheBoardIsMarkedForHelpElsewhere(t *testing.T) {
	r, _ := inTheFarWest(t)
	closed := session.Seat{Caller: inServer(ada, east), Source: session.OnDay(1)}
	refused(t, errOf(r.Session.Hint(closed, nil)), "👀")
	must(r.Session.Hint(closed, nil))
	r.playOn(inServer(ada, west), session.OnDay(0), route(0))
	r.pass(24 * hour)
	recap := must(r.League.Bulletin(west, storage.PostID{Day: 1, Kind: storage.RecapPost}))
	equal(t, "the winners, the crowned and her mark", []any{recap.Winners, len(recap.Leaders), recap.Recap.Rows[0].Insider}, []any{1, 0, true})
}
