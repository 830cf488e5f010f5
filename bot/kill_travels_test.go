package bot

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/puzzles/daily"
)

// Travels are what TestKilledAtRandom plays of the numbered drives: newcomers who go between two servers and a group DM.
// Nobody plays in a second life, so a result that was carried only halfway would stay so.
type travels struct {
	clubs []*club

	mu      sync.Mutex
	entered map[string]map[string]bool // It has the servers that answered each player.
	best    map[string]int             // It has the fastest win that each player was told of.
}

func newTravels(t *testing.T, discord *ld.Server) *travels {
	tr := &travels{clubs: []*club{newClub(t, discord), newClub(t, discord)}, entered: map[string]map[string]bool{}, best: map[string]int{}}
	for _, c := range tr.clubs {
		c.setup()
		c.post(1)
	}
	return tr
}

var toldTime = regexp.MustCompile(`Won in (?:[^.]*for a time of )?(\d+)`)

func (tr *travels) roam(ctx context.Context, n daily.Number, random *rand.Rand) {
	slow, _ := slowRun(n)
	for ctx.Err() == nil {
		p := tr.clubs[0].join("Traveller").installs()
		places := []player{p, p.in(tr.clubs[1].channel), p.in(p.club.discord.AddGroupDM("Friends", p.Member))}
		for i, moves := range []string{lostMoves, slow.Moves().String(), parOf(n)} {
			if at := places[(i+random.IntN(2))%len(places)]; ctx.Err() == nil {
				tr.note(at, heard(ctx, at.Slash(at.club.channel, "solve", ld.Text("moves", moves))).Text())
			}
		}
	}
}

func (tr *travels) note(p player, reply string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	id, won := p.ID.String(), toldTime.FindStringSubmatch(reply)
	if tr.entered[id] == nil {
		tr.entered[id] = map[string]bool{}
	}
	if p.club.guild != nil && (won != nil || strings.Contains(reply, "Lost")) {
		tr.entered[id][p.club.guild.ID.String()] = true
	}
	if won != nil {
		tr.best[id], _ = strconv.Atoi(won[1]) // Each win is faster than the last.
	}
}

// check requires every server that a player entered to have just what their own record has, and each of them to be tallied once.
func (tr *travels) check(t *testing.T, export string) {
	t.Helper()
	type win struct{ First, Best int }
	own, inServers, tallied := map[string]win{}, map[string]map[string]win{}, 0
	for text := range strings.Lines(export) {
		var line struct {
			Type, Guild, Player string
			Players             int
			win
		}
		hostMust(t, json.Unmarshal([]byte(text), &line))
		tallied += line.Players
		switch {
		case line.Type == "personal":
			own[line.Player] = line.win
		case line.Type == "result" && inServers[line.Player] == nil:
			inServers[line.Player] = map[string]win{line.Guild: line.win}
		case line.Type == "result":
			inServers[line.Player][line.Guild] = line.win
		}
	}
	carried := 0
	for id, servers := range tr.entered {
		if told := tr.best[id]; told > 0 && (own[id].Best == 0 || own[id].Best > told) {
			t.Errorf("player %s was told of a win in %d, and their own record has %+v", id, told, own[id])
		}
		for guild := range inServers[id] {
			servers[guild] = true
		}
		for guild := range servers {
			if inServers[id][guild] != own[id] {
				t.Errorf("player %s has %+v in server %s, and %+v in their own record", id, inServers[id][guild], guild, own[id])
			}
		}
		carried += len(inServers[id]) / 2
	}
	if carried == 0 || len(tr.best) == 0 || tallied != len(own) {
		t.Errorf("%d wins were told of, and %d are in both servers; the tallies count %d of %d", len(tr.best), carried, tallied, len(own))
	}
	t.Logf("%d acknowledged wins of numbered drives, %d stored, %d of them in both servers", len(tr.best), len(own), carried)
}
