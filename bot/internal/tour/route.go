package tour

import (
	"fmt"
	"time"

	ld "clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/localdiscord/discordtest"
)

// The event's first drive has a fast way and a slow one, and its second has every piece.
const (
	fork, par, slow = ".X........\n..^..S..^.", "B 0:5", "B 1:8"
	pieces          = ".$..v.X..+...\n.O...D.^..K.#\n#.S....^..^.."
	piecesWin       = "B 2:8"
)

// Run takes the tour.
func (t *Tour) Run() {
	t.T.Helper()
	t.setUp()
	t.playDay()
	t.compare()
	t.contests()
	t.sandbox()
	t.correct()
}

func (t *Tour) load(start time.Time, clones int) screen {
	set := fmt.Appendf(nil, "name = %[1]q\nauthor = %[1]q\ndescription = %[1]q\nstart = %s\n", t.Name, start.UTC().Format(time.DateOnly))
	for _, grid := range []string{fork, pieces} {
		set = fmt.Appendf(set, "[[puzzle]]\ntitle = %[1]q\nnote = %[1]q\nclones = %d\nspare_elevators = %d\nrounds = 60\nmap = '''\n%s'''\n", t.Name, clones, len(grid)/20*2-2, grid)
	}
	return t.admin("load", ld.File("file", "set.toml", set))
}

func (t *Tour) setUp() {
	t.slash("help").tap("lesson")
	t.slash("help").tap("play", "more", "hint", "turn", "next")
	channel := ld.ChannelArg("channel", t.Daily)
	t.admin("setup", channel, ld.Text("time", "99"))
	t.see(t.Guide.Autocomplete(t.Daily, "drive-admin setup", "language", "auto"))
	t.admin("setup", channel, ld.ChannelArg("sandbox", t.Sandbox), ld.RoleArg("champion", t.Champion), ld.Bool("thread", true))
	t.admin("load")
	t.load(t.Now().AddDate(0, 0, -1), 8)
	t.load(t.Now().AddDate(0, 0, 1), 9)
	t.load(t.Now().AddDate(0, 0, 1), 8).tap("replace")
	t.see(t.Guide.Autocomplete(t.Daily, "drive-admin remove", "set", ""))
	t.admin("preview").tap("cancel")
	t.admin("export")
	t.slash("remind")
	t.Evening()
	discordtest.Eventually(t.T, "a reminder", func() bool { return len(t.Guide.DMs()) > 0 })
	t.Seen(ld.Reply{Message: t.Guide.DMs()[0]})
	t.slash("remind").tap("unremind")
}

func (t *Tour) playDay() {
	_, post := t.openDay(2)
	post.tap("describe")
	post.tap("play", "more", "hint", "board", "more", "text", "carry", "undo", "more", "picture", "more", "type").fill("moves", "B 9:9").tap("turn@", "turn@")
	t.solve("?")
	t.slash("sabotage")
	t.solve("W E 1:1").tap("watch")
	t.solve(slow).tap("nudge", "again")
	won := t.solve(par)
	won.tap("lounge")
	won.tap("another")
	won.tap("sabotage", "sab-cell", "sab-type").fill("cells", "0:2").tap("sab-type").fill("cells", "1:1")
	won.tap("share")
	t.friendSolves(slow)
	t.admin("preview").tap("peek")
	t.admin("preview", ld.Text("puzzle", t.Name)).tap("peekat")
	recap, post := t.openDay(3)
	details := recap.tap("details")
	details.tap("crowd", "review")
	details.tap("play", "more", "type").fill("moves", slow).tap("more", "learn")
	post.tap("describe")
	post.tap("play", "more", "hint", "buy", "more", "type").fill("moves", piecesWin).tap("submit")
	t.admin("preview")
	t.admin("skip").tap("cancel")
	t.openDay(4)
}

func (t *Tour) compare() {
	for _, period := range []string{"today", "week", "month", "all", "streak", "sabotage", "event"} {
		t.slash("leaderboard", ld.Text("period", period))
	}
	t.slash("practice")
	t.slash("mydata export")
	t.slash("mydata delete").tap("cancel")
}

func (t *Tour) contests() {
	t.slash("ladder").tap("more", "giveup", "gaveup", "review")
	card := t.slash("duel", ld.UserArg("player", t.Friend))
	t.slash("duel")
	board := screen{discordtest.Reply(t.T, t.Friend.Click(card.ID, card.control("duel").CustomID)), t}
	board = screen{discordtest.Reply(t.T, t.Friend.Click(board.ID, board.control("more").CustomID)), t}
	question := screen{discordtest.Reply(t.T, t.Friend.Click(board.ID, board.control("giveup").CustomID)), t}
	discordtest.Reply(t.T, t.Friend.Click(question.ID, question.control("gaveup").CustomID))
	card.tap("duel", "more", "giveup", "gaveup", "rematch", "no-duel")
	t.slash("leaderboard", ld.Text("period", "rating"))
	t.slash("stats")
	t.slash("versus", ld.UserArg("player", t.Friend))
}

func (t *Tour) sandbox() {
	form := t.slash("sandbox propose")
	if form.Form == nil { // A bot with a web board offers the editor first.
		form = form.tap("redraft")
	}
	form.fill("title", t.Name, "map", "..X.......\n.^.....^..\n.^...S..^.", "clones", "9")
	t.post(t.Sandbox, "proposal 1")
	card := t.slash("sandbox list").tap("card")
	card.tap("test")
	card.tap("up")
	card.tap("decline", "cancel")
	card.tap("promote")
	t.admin("sets")
}

func (t *Tour) correct() {
	friend, undo := ld.UserArg("player", t.Friend), ld.Bool("undo", true)
	t.admin("unrank", ld.UserArg("player", t.Guide))
	t.admin("unrank", ld.UserArg("player", t.Guide), undo)
	t.admin("excuse", friend, ld.Int("from", 3), ld.Int("to", 4))
	t.admin("void", ld.Int("day", 2))
	t.admin("forget", friend).tap("erase")
	t.admin("skip")
	t.admin("pause")
	t.slash("puzzle")
	t.admin("resume")
	t.admin("status")
	t.admin("log")
}
