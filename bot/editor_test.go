package bot

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles"
)

// An editorTab sends what the hosted editor's page would.
type editorTab struct {
	*tab
	pass string
}

type fields = map[string]any

func (e *editorTab) post(action string, request fields) *http.Response {
	e.t.Helper()
	body, _ := json.Marshal(request) // It holds only text, lists and maps.
	post, _ := http.NewRequestWithContext(e.t.Context(), http.MethodPost, e.url+"edit/api/"+action, bytes.NewReader(body))
	post.Header.Set("Clonedrive-Pass", e.pass)
	resp, err := e.client.Do(post)
	if err != nil {
		e.t.Fatal(err)
	}
	return resp
}

func (e *editorTab) ask(action string, request fields) *editorTab {
	e.t.Helper()
	resp := e.post(action, request)
	defer resp.Body.Close() //nolint:errcheck // It is only read.
	raw, err := io.ReadAll(resp.Body)
	if err != nil {
		e.t.Fatal(err)
	}
	e.status, e.raw = resp.StatusCode, string(raw)
	return e
}

func (e *editorTab) shutOut() {
	e.t.Helper()
	if e.ask("start", fields{"arg": "enter"}).says("For a new link"); e.status != http.StatusForbidden {
		e.t.Errorf("got the status %d", e.status)
	}
}

// withLink holds the token of a reply's link to the editor, which is not spent yet.
func (r *rig) withLink(a answer) *editorTab {
	r.t.Helper()
	button, _ := a.Control("Open the editor")
	token, found := strings.CutPrefix(button.URL, r.web.PublicURL+"edit/#")
	if !found || !a.Private() {
		r.t.Fatalf("want a private link to the editor, got %q under:\n%s", button.URL, a.Text())
	}
	return &editorTab{newTab(r.t, r.web.PublicURL), token}
}

func (r *rig) inEditor(a answer) *editorTab {
	r.t.Helper()
	e := r.withLink(a).ask("start", fields{"arg": "enter"})
	var entered struct{ Pass string }
	if err := json.Unmarshal([]byte(e.raw), &entered); err != nil || entered.Pass == "" {
		r.t.Fatalf("no pass in %s", e.raw)
	}
	e.pass = entered.Pass
	return e
}

func drawn(grid string, more ...string) map[string]string {
	keys := map[string]string{"map": grid, "clones": "6"}
	for i := 0; i < len(more); i += 2 {
		keys[more[i]] = more[i+1]
	}
	return keys
}

func draftOf(name string, puzzles ...map[string]string) fields {
	return fields{"draft": fields{"set": fields{"name": name}, "puzzles": puzzles}}
}

const drawnMap = "..X.......\n.^.....^..\n.^...S..^."

func TestASetFromTheEditorIsQueuedOnlyByItsAuthorInDiscord(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	offer := c.admin.slash("drive-admin load")
	offer.tap("Get my draft").says("No draft of yours")
	e := r.inEditor(offer)
	e.ask("save", draftOf("Drawn", drawn("S.."))).says("Nothing was sent", "Puzzle 1: the map has no exit")
	e.ask("save", draftOf("Drawn", drawn(drawnMap))).says("confirm it in Discord")
	stale := offer.tap("Get my draft").says("Queue **Drawn**, with 1 puzzle?")
	e.ask("save", draftOf("**Bold**", drawn(drawnMap, "title", "One"), drawn("X.....S.", "title", "Two")))
	stale.tap("Queue it").says("another draft")
	c.admin.slash("drive-admin sets").omits("Drawn", "Bold")

	// The second admin's own link leads to no draft of the first.
	other := c.join("Other")
	other.SetAdmin(true)
	other.slash("drive-admin load").tap("Get my draft").says("No draft of yours")
	question := c.admin.slash("drive-admin load").tap("Get my draft").says(`\*\*Bold\*\*`, "One", "Two")
	c.admin.SetAdmin(false)
	question.tap("Put it first").says("Manage Server")
	c.admin.SetAdmin(true)
	offer.tap("Get my draft").tap("Put it first").says("Queued 2 puzzles")
	c.admin.slash("drive-admin sets").says("Bold")

	r.pass(time.Hour + time.Second)
	offer.tap("Get my draft").says("No draft of yours")
}

func TestAMemberDrawsAProposal(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	c.setup(ld.ChannelArg("sandbox", c.guild.AddChannel("workshop")))
	offer := c.join("Ada").slash("sandbox propose")
	e := r.inEditor(offer)
	e.ask("start", nil).says(`"single":true`, `"sharpens":false`)
	e.ask("sharpen", fields{"puzzle": drawn(drawnMap)}).says("Manage Server").omits("progress")
	e.ask("save", draftOf("", drawn(drawnMap), drawn("X.S."))).says("a proposal is one")
	e.ask("save", draftOf("", drawn(drawnMap, "title", "Mine"))).says("confirm it in Discord")
	c.admin.slash("sandbox list").says("No proposal")
	offer.tap("Get my draft").says("Mine", drawnMap).tap("Propose it").says("Proposed")
	offer.tap("Type it").fill(tower("Typed", 6)).says("Proposed")
}

func TestTheEditorRefusesADriveLikeTodays(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	e := r.inEditor(c.admin.slash("drive-admin load"))
	e.ask("review", fields{"puzzle": drawn(drawnMap)}).says("Par ")
	_, grid, _ := strings.Cut(fork("", 9), `"""`)
	today := drawn(strings.Trim(grid, "\"\n"))
	wider := maps.Clone(today)
	wider["map"] = "." + strings.ReplaceAll(today["map"], "\n", "\n.")
	for _, puzzle := range []map[string]string{today, wider} {
		e.ask("review", fields{"puzzle": puzzle}).says("too like today").omits("Par ", "route", `"refuses":true`)
		e.ask("sharpen", fields{"puzzle": puzzle}).says("too like today").omits("progress", "offers")
	}
	set, err := puzzles.Read("", []byte(fork("", 9)))
	if err != nil {
		t.Fatal(err)
	}
	drive, _ := set.Puzzles[0].Solved().Drive.MarshalText()
	e.ask("par", fields{"drive": string(drive)}).says("too like today").omits("route")
}

func TestTheEditorRefusesADriveThatIsRated(t *testing.T) {
	r, address := idleRig(t, monday), freeAddress(t)
	r.web, r.compose = Web{Listen: address, PublicURL: "http://" + address + "/"}, contestPuzzle
	r.start()
	c := newClub(t, r.discord)
	c.setup()
	c.post(1)
	e, rated := r.inEditor(c.admin.slash("drive-admin load")), fields{"puzzle": drawn(contestMap)}
	board := c.join("Ada").slash("ladder")
	e.ask("review", rated).says("rated or in a duel").omits("Par ", "route")
	e.ask("sharpen", rated).says("rated or in a duel").omits("progress", "offers")
	board.play(contestPar)
	e.ask("review", rated).says("Par ")
}

func TestOneSearchRunsAtATimeUntilItIsStopped(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	other := c.join("Other")
	other.SetAdmin(true)
	first, second := r.inEditor(c.admin.slash("drive-admin load")), r.inEditor(other.slash("drive-admin load"))
	// The largest draft, with every kind of piece, takes all the time that a search has.
	row := strings.Repeat(".", 20)
	largest := drawn("X."+row+strings.Repeat("\n.."+row, 7)+"\n"+row+"^S", "clones", "40", "spare_elevators", "15")
	long := fields{"puzzle": largest, "kinds": []string{"wall", "chute", "portal", "key", "coin"}}
	// search returns what stops a search, and whether it began.
	search := func(e *editorTab) (stop func(), began bool) {
		resp := e.post("sharpen", long) //nolint:bodyclose // Closing it is what stops the search.
		line, _ := bufio.NewReader(resp.Body).ReadString('\n')
		return func() { _ = resp.Body.Close() }, strings.Contains(line, `"progress":`)
	}
	stop, began := search(first)
	if !began {
		t.Fatal("the first search told no progress")
	}
	second.ask("sharpen", long).says("one at a time")
	second.ask("review", fields{"puzzle": drawn(drawnMap)}).says("Par ")
	stop()
	// A stopped search ends at its next step, which is long before its time would.
	for range 15 {
		stop, began = search(second)
		stop()
		if began {
			return
		}
	}
	t.Error("a stopped search went on")
}

func TestALinkToTheEditorIsAGrantOfItsOwn(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	offer := c.admin.slash("drive-admin load")
	link := r.withLink(offer)
	link.ask("review", fields{"puzzle": drawn(drawnMap)}).says("opens the editor for this member").omits(`"review":`)
	r.visitor().ask("enter", "arg", link.pass).says("used up")
	e := r.inEditor(offer)
	link.shutOut()

	board := &editorTab{e.tab, c.admin.slash("puzzle").link()}
	board.shutOut()
	promoted := &editorTab{e.tab, strings.Replace(e.pass, ".set.", ".draft.", 1)}
	promoted.shutOut()

	e.ask("start", nil).says(`"sharpens":true`)
	late, old := r.withLink(c.admin.slash("drive-admin load")), r.inEditor(c.admin.slash("drive-admin load"))
	r.pass(16 * time.Minute)
	late.shutOut()
	r.pass(24 * time.Hour)
	old.shutOut()
}

func TestTheEditorHasARate(t *testing.T) {
	r, c := playingOnTheWeb(t, 1)
	e := r.inEditor(c.admin.slash("drive-admin load"))
	sent := 0
	for sent < 5000 && e.ask("start", nil).status != http.StatusTooManyRequests {
		sent++
	}
	if sent < 100 || sent == 5000 {
		t.Errorf("%d requests were answered, want a refusal after the first 100", sent)
	}
	r.follow(c.admin.slash("puzzle")).says("Day 1")
}
