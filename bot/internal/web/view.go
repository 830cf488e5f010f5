package web

import (
	"fmt"
	"slices"

	"clonedrive/bot/internal/board"
	"clonedrive/bot/internal/view"
	"clonedrive/engine"
	"clonedrive/engine/render"
)

// These types are what the page is sent. page/types.js has them too, with what each field means.

type answer struct {
	Language string            `json:"language,omitzero"`
	Words    map[string]string `json:"words,omitzero"`
	Place    *string           `json:"place,omitzero"`
	Board    *boardView        `json:"board,omitzero"`
	Sheet    *sheet            `json:"sheet,omitzero"`
	Note     string            `json:"note,omitzero"`
	Par      string            `json:"par,omitzero"`
}

type boardView struct {
	Drive    string     `json:"drive"`
	Title    string     `json:"title"`
	Subtitle string     `json:"subtitle"`
	Floors   [][]string `json:"floors"`
	Builds   bool       `json:"builds"`
	Sabotage bool       `json:"sabotage"`
	Gains    bool       `json:"gains"`
	Plan     string     `json:"plan"`
	Run      runView    `json:"run"`
	Hints    int        `json:"hints"`
	Hinted   []act      `json:"hinted"`
	Framed   []string   `json:"framed"`
	Tip      string     `json:"tip"`
	Offers   []choice   `json:"offers"`
}

type runView struct {
	Rounds     [][]clone           `json:"rounds"`
	Acts       []act               `json:"acts"`
	Route      []string            `json:"route"`
	Open       map[string][]string `json:"open"`
	Stop       int                 `json:"stop"`
	Time       int                 `json:"time"`
	Laser      engine.Direction    `json:"laser"`
	ClonesLeft int                 `json:"clonesLeft"`
	SparesLeft int                 `json:"sparesLeft"`
	Verdict    string              `json:"verdict"`
	Detail     string              `json:"detail"`
}

// A clone is its number, floor, position and heading, and its keys and coins.
type clone [6]int16

type act struct {
	Tool  string `json:"tool"`
	Cell  string `json:"cell"`
	Round int    `json:"round"`
}

type choice struct {
	Label   string  `json:"label"`
	Do      string  `json:"do"`
	Drive   *string `json:"drive,omitzero"`
	Arg     string  `json:"arg,omitzero"`
	Primary bool    `json:"primary,omitzero"`
}

type sheet struct {
	Title     string   `json:"title"`
	Celebrate bool     `json:"celebrate,omitzero"`
	Figures   []figure `json:"figures,omitzero"`
	Legend    []legend `json:"legend,omitzero"`
	Lines     []string `json:"lines,omitzero"`
	Friends   []friend `json:"friends,omitzero"`
	Share     string   `json:"share,omitzero"`
	Command   string   `json:"command,omitzero"`
	Grid      []choice `json:"grid,omitzero"`
	Choices   []choice `json:"choices,omitzero"`
}

type legend struct {
	Sprites []string `json:"sprites"`
	Text    string   `json:"text"`
}

type figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

type friend struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Own    bool   `json:"own"`
}

// each maps a list. The result is never nil, since the page takes no null for a list.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

var pieceNames = map[byte]string{
	'S': "generator", 'X': "exit", '^': "elevator", byte(engine.Wall): "wall", byte(engine.Chute): "chute", byte(engine.Portal): "portal",
	byte(engine.Landing): "landing", byte(engine.Key): "key", byte(engine.Door): "door", byte(engine.Coin): "coin",
}

// floorsOf names the piece on each cell, from floor 0 up.
func floorsOf(d engine.Drive) [][]string {
	floors := each(d.Rows(), func(row string) []string {
		return each([]byte(row), func(glyph byte) string { return pieceNames[glyph] })
	})
	slices.Reverse(floors)
	return floors
}

func clonesOf(g engine.Game) []clone {
	return each(g.Walking(), func(c engine.Clone) clone {
		keys := 0
		if c.Load.HasKey() {
			keys = 1
		}
		return clone{int16(c.Number), int16(c.Floor), int16(c.Pos), int16(c.Heading), int16(keys), int16(c.Load.Coins())}
	})
}

func actsOf(run engine.Run) []act {
	return each(board.Acts(run), func(a board.Act) act { return act{string(a.Action), a.Leader.Cell.String(), a.Round} })
}

func (c *call) runView(run engine.Run) runView {
	d, acts := run.End.Drive(), actsOf(run)
	v := runView{
		Rounds: append(each(run.Rounds, func(r engine.Round) []clone { return clonesOf(r.Game) }), clonesOf(run.End)),
		Acts:   acts, Route: each(run.Route(), func(c engine.Clone) string { return c.Cell.String() }), Open: map[string][]string{},
		Stop: len(run.Rounds), Time: run.Time(), ClonesLeft: d.Clones - len(acts), SparesLeft: run.End.SparesLeft(),
	}
	for _, a := range []engine.Action{engine.Block, engine.Elevator} {
		v.Open[string(a)] = each(board.Tappable(run, a), engine.Cell.String)
	}
	if run.Loss.Cause == engine.Laser {
		v.Stop, v.Laser = run.Loss.Round, run.Loss.Clone.Heading
	}
	v.Verdict, v.Detail = c.verdict(run), view.Lines(render.Words(c.say).Verdict(run)...)
	return v
}

// verdict says in a few words how a run ends.
func (c *call) verdict(run engine.Run) string {
	coins := len(run.End.Drive().Find(engine.Coin))
	_, shut := run.ShutDoor()
	switch {
	case run.Won() && run.Time() > len(run.Rounds):
		route := run.Route()
		return view.Dotted(fmt.Sprint(c.say("web.time"), " ", run.Time()), fmt.Sprintf("🪙\u00a0%d/%d", route[len(route)-1].Load.Coins(), coins))
	case run.Won():
		return c.say("count.round", "Count", run.Time())
	case shut:
		return c.say("web.door_shut")
	case run.Loops():
		return c.say("web.loop")
	case run.Loss.Cause == engine.Laser:
		return c.say("web.lasered")
	case run.Loss.Cause == engine.OutOfClones:
		return c.say("web.out_of_clones")
	}
	return c.say("web.out_of_rounds")
}
