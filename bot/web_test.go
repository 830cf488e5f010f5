package bot

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/session"
	"clonedrive/puzzles/daily"
)

func TestAWinOnThePageScoresAsSolveDoesAndOnce(t *testing.T) {
	r, c := playingOnTheWeb(t, 2)
	ada, bob := c.join("Ada"), c.join("<b>**Bob**")
	bob.solve(slowMoves).says("70 points")
	page := r.follow(ada.tap(c.post(1), "Play")).says("Fork 1").omits(parMoves)
	page.taps("B 1:9 B 0:7").says("Later moves").taps("B 0:7").taps(slowMoves).says("15 rounds").omits(parMoves, "Par is")
	first := page.ask("submit").says(`"Points","value":"70"`, `"Par","value":"9"`, `\u003cb\u003e**Bob**`).raw
	if again := page.ask("submit").raw; again != first {
		t.Errorf("a second Submit got\n%s\nafter\n%s", again, first)
	}
	if share := page.sheet.Share; !strings.HasSuffix(share, "\n"+r.web.PublicURL) || strings.ContainsAny(share, "💥") || strings.Contains(share, "1:8") {
		t.Errorf("the share is %q", share)
	}
	page.press("Nudge").says("floor 0").taps(parMoves).ask("submit").says("That is par", `"value":"88"`)
	page.press("Sabotage").taps("B 0:2").says("Gain +6").taps("B 0:5").says("can't be changed")
	page.press("Day 1").ask("submit").says("🎯 😈 +6")
	ada.slash("leaderboard").says("Ada · **88 points**", "+6")
}

func TestALosingPlanIsInTheTrailOnceItIsTakenBack(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	const lost, lostLater, lostElsewhere = "B 0:7 B 0:3", "B 0:7 B 0:3 B 0:4", "B 0:7 B 0:4"
	for name, play := range map[string]struct {
		plans []string
		trail string
	}{
		"Ada": {nil, "🎯"},
		"Bob": {[]string{lost, lostLater, lost, ""}, "💥🎯"},
		"Cy":  {[]string{lost, "", lost, "", lostElsewhere, ""}, "💥💥🎯"},
	} {
		page := r.follow(c.join(name).slash("puzzle"))
		for _, plan := range play.plans {
			page.ask("plan", "arg", plan).says(`"plan":"` + plan + `"`)
		}
		page.taps(parMoves).ask("submit")
		if got := strings.Split(page.sheet.Share, "\n")[1]; got != play.trail {
			t.Errorf("%s's trail is %s, want %s", name, got, play.trail)
		}
	}
}

func TestThePageShowsPiecesInHelpAndNamesNoButtonOfChat(t *testing.T) {
	r, _ := playingOnTheWeb(t, 1)
	page := r.visitor()
	page.ask("lessons").press("The key").ask("help").says(`"sprites":["key","door"]`, `"sprites":["B"]`).omits(`"sprites":["coin"]`)
	page.ask("lessons").press("Coins").press("Hint").says(`"hints":1`).omits("carry on")
	page.ask("lessons")
	for _, lesson := range page.sheet.Choices {
		page.ask("open", "drive", *lesson.Drive).omits("Build here", "Block here", "Carry on", "🛑", "⬆️")
	}
}

func TestAPlanGoesBetweenChatAndPageAndOutlivesARestart(t *testing.T) {
	r, c := playingOnTheWeb(t, 2)
	ada := c.join("Ada")
	page := r.follow(ada.slash("puzzle").block().tap("Touch the board")).says(`"plan":"B 0:5"`)
	page.taps("B 0:5 B 1:8")
	r.restart()
	page.ask("start").says(`"plan":"B 1:8"`)
	ada.slash("puzzle").says("Won in 15 rounds", "your win in 9 rounds").tap("Reset")
	page.ask("open").says(`"plan":""`).press("Submit that win").says(`"Points","value":"100"`)
}

func TestALinkWorksOnceForAQuarterOfAnHourAndItsLoginForADay(t *testing.T) {
	r, c := playingOnTheWeb(t, 3)
	ada := c.join("Ada")
	reply, late := ada.slash("puzzle"), ada.slash("puzzle").link()
	r.visitor().ask("link", "arg", reply.link()).says("Ada") // A preview spends nothing.
	page := r.follow(reply)
	page.ask("link", "arg", reply.link()).omits("used up")
	r.pass(session.LinkLife)
	for _, token := range []string{reply.link(), late, "", "1.2.3", late + "x"} {
		r.visitor().ask("enter", "arg", token).says("used up", "tap Play").omits("Ada")
	}

	other := newClub(t, r.discord)
	other.begin(forks(1))
	elsewhere := *page
	elsewhere.ask("open", "place", other.guild.ID.String()).says("signed out", "Clonedrive #8").omits("Fork")
	page.ask("open").says("Fork 1")
	r.pass(session.LoginLife - session.LinkLife)
	page.ask("open").says("signed out").omits("Fork")
}

func TestWhatEndsALogin(t *testing.T) {
	for name, end := range map[string]func(*rig, player, *tab){
		"Sign out":   func(_ *rig, _ player, page *tab) { page.ask("menu").press("Sign out") },
		"/mydata":    func(_ *rig, p player, _ *tab) { p.slash("mydata export").tap("Sign out of the web board") },
		"a deletion": func(_ *rig, p player, _ *tab) { p.slash("mydata delete").tap("Delete my data") },
		"a restore": func(r *rig, _ player, _ *tab) {
			r.stop()
			opts := Options{Database: r.database}
			backup, err := Backup(r.t.Context(), opts, filepath.Join(r.t.TempDir(), "copy.db"))
			if err == nil {
				_, err = Restore(r.t.Context(), opts, Restoring{Backup: backup})
			}
			if err != nil {
				r.t.Fatal(err)
			}
			r.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, c := playingOnTheWeb(t, 1)
			ada := c.join("Ada")
			here, there, unused := r.follow(ada.slash("puzzle")), r.follow(ada.slash("puzzle")), ada.slash("puzzle").link()
			ada.SetAdmin(true)
			editor, unusedEditor := r.inEditor(ada.slash("drive-admin load")), r.withLink(ada.slash("drive-admin load"))
			end(r, ada, here)
			editor.shutOut()
			unusedEditor.shutOut()
			there.ask("open").says("signed out")
			r.visitor().ask("enter", "arg", unused).says("used up")
		})
	}
}

func TestEveryKindOfBoardPlaysOnThePage(t *testing.T) {
	r, address := idleRig(t, secondMonday), freeAddress(t)
	r.web, r.compose = Web{Listen: address, PublicURL: "http://" + address + "/"}, contestPuzzle
	r.start()
	c := newClub(t, r.discord)
	sandbox := c.guild.AddChannel("sandbox")
	c.begin("[[puzzle]]\nclones = 6\nmap = '''\n"+towerMap+"'''\n"+fork("Second", 9), ld.ChannelArg("sandbox", sandbox))
	ada, bob := c.join("Ada"), c.join("Bob")
	page := r.follow(ada.slash("puzzle"))
	page.ask("hint").says("costs 25 points").press("Buy hint").says(`"hints":1`, "🔎")

	page.ask("menu").press("Ladder").omits("Hint", contestPar).ask("hint").says("no help").ask("review").says("no help")
	page.taps(contestPar).says("only one win").ask("submit").says("Rating +175", "1675?")
	page.press("Next").press("Give up").press("Give up").says("You gave up")

	card := ada.slash("duel", who(bob))
	r.follow(bob.slash("puzzle")).ask("menu").says("Duel · Ada")
	page.ask("menu").press("Duel").says("clock is running").taps(contestSlow).ask("submit").says("up to your rival").omits(`"Par"`)
	r.follow(bob.tap(card.Message, "Play")).taps(contestPar).ask("submit").says("You win the duel", `"Rival","value":"15"`)
	c.card(card.ID, "wins!")

	page.ask("menu").press("Practice").press("level 2").taps(contestSlow).press("Review").says(`"framed":["0:`).press("Show par").ask("submit").says("That is par")
	page.ask("menu").press("Lessons").press("About turn").press("Hint").says("Block at")
	bob.slash("sandbox propose").tap("Type it").fill(map[string]string{"title": "**Mine**", "map": "X..S..", "clones": "3"}).says("Proposed")
	r.follow(bob.tap(cardSays(t, sandbox, "Mine"), "Playtest")).says("Playtest", "**Mine**").taps("B 0:3").ask("submit").says("That is par", "To vote")

	r.pass(day / 2)
	page = r.follow(ada.slash("puzzle"))
	r.pass(day / 2)
	c.post(2)
	page.ask("menu").press("Earlier").press("Day 1").says("Practice", `"hints":1`).taps("B 0:3").press("Review").says("Show par")
}

func TestAVisitorPlaysTheCalendarAndIsSentNothingElse(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	c.join("Ada").solve(parMoves)
	today, _ := daily.Shipped(8)
	past, _ := daily.Shipped(3)
	par := today.Puzzle.Solution.String()
	page := r.visitor().says("Clonedrive #8").omits(par, "Hint", "Ada", "Fork")
	for _, action := range []string{"hint", "review", "buy", "nudge", "ladder", "practice"} {
		page.ask(action).omits(par, `"hinted":[{`, "Show par", "Ada")
	}
	for _, drive := range []string{"n9", "n999", "d1", "p1", "s1.1", "x1", "sabotage-1"} {
		page.ask("open", "drive", drive).omits(`"floors"`)
		page.ask("open", "drive", drive, "place", c.guild.ID.String()).omits("Fork", "Ada")
	}
	page.ask("start", "drive", "", "date", "2031-01-01").says("Clonedrive #8")
	page.ask("start", "drive", "", "date", "2027-01-03").says("Clonedrive #7")

	page.ask("start", "drive", "").taps(par).ask("submit").says("That is par").omits("Ada")
	if got, want := page.sheet.Share+"|"+page.sheet.Command, "Clonedrive #8 🎯\n"+r.web.PublicURL+"|/solve moves:#8 "+par; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page.press("Another").omits("#9").press("#3").ask("hint").says(past.Puzzle.Solution[0].At.String())
}

func TestThePagesLimitsAndGuards(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	page := r.follow(c.join("Ada").slash("puzzle"))
	for _, bad := range []struct {
		fields []any
		status int
	}{
		{[]any{"plan", strings.Repeat("W ", 5000)}, http.StatusRequestEntityTooLarge},
		{[]any{"plan", "jump"}, http.StatusBadRequest},
		{[]any{"cell", "99:-1"}, http.StatusBadRequest},
		{[]any{"tool", "W"}, http.StatusBadRequest},
		{[]any{"round", "soon"}, http.StatusBadRequest},
	} {
		page.ask("tap", append([]any{"tool", "B", "cell", "0:5"}, bad.fields...)...)
		if page.status != bad.status || page.sheet.Title == "" {
			t.Errorf("%.30q: got %d, %s", bad.fields, page.status, page.raw)
		}
	}
	for n := 0; page.status != http.StatusTooManyRequests; n++ {
		page.ask("stay")
		if n == 5000 {
			t.Fatal("one player's requests have no limit")
		}
	}
	r.follow(c.join("Bob").slash("puzzle")).taps(parMoves).says("9 rounds")

	forged, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, page.url+"api/submit", strings.NewReader("{}"))
	forged.Header.Set("Origin", "https://elsewhere.example")
	resp, err := page.client.Do(forged)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close() //nolint:errcheck // It is only read.
	if policy := resp.Header.Get("Content-Security-Policy"); resp.StatusCode != http.StatusForbidden || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("another origin got %s, under the policy %q", resp.Status, policy)
	}
}

func TestTheFirstLoadIsUnder60KB(t *testing.T) {
	r, _ := playingOnTheWeb(t, 1)
	files, err := os.ReadDir("internal/web/page")
	if err != nil {
		t.Fatal(err)
	}
	page := r.visitor()
	total := len(page.raw)
	for _, file := range files {
		get, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, page.url+file.Name(), nil)
		get.Header.Set("Accept-Encoding", "gzip")
		resp, err := page.client.Do(get)
		if err != nil || resp.StatusCode != http.StatusOK {
			t.Fatalf("%s: got %v, %v", file.Name(), resp, err)
		}
		size, _ := io.Copy(io.Discard, resp.Body)
		_ = resp.Body.Close()
		total += int(size)
	}
	t.Logf("the first load has %d bytes", total)
	if total > 60_000 {
		t.Error("that is over 60 KB")
	}
}

func TestDoctorChecksThePublicAddress(t *testing.T) {
	r, _ := playingOnTheWeb(t, 1)
	wrong, stopped := r.web, Web{Listen: freeAddress(t)}
	wrong.PublicURL, stopped.PublicURL = r.web.PublicURL+"elsewhere/", "http://"+stopped.Listen+"/"
	for want, web := range map[Verdict]Web{Sound: r.web, Problem: wrong, Warning: stopped} {
		if got := CheckWeb(t.Context(), web); got.Verdict != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestWithoutTheWebBoardChatOffersNoLink(t *testing.T) {
	_, c := playing(t, 1)
	ada := c.join("Ada")
	if board := ada.slash("puzzle"); board.offers("Touch the board") || board.block().offers("Touch the board") {
		t.Error("a board offers a link")
	}
}
