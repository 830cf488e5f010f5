package editor

import (
	"clonedrive/bot/internal/web"
	"clonedrive/engine"
	"clonedrive/puzzles"
)

// These types are what the page is sent. page/replies.js has them too, with what each field means.

type answer struct {
	Language string            `json:"language,omitzero"`
	Words    map[string]string `json:"words,omitzero"`
	Board    *web.Board        `json:"board,omitzero"`
	Sheet    *web.Sheet        `json:"sheet,omitzero"`
	Note     string            `json:"note,omitzero"`

	Pass    string       `json:"pass,omitzero"`
	Opening *opening     `json:"opening,omitzero"`
	Review  *reviewView  `json:"review,omitzero"`
	Check   *checkView   `json:"check,omitzero"`
	Draft   *draft       `json:"draft,omitzero"`
	File    *writtenFile `json:"file,omitzero"`
	Saved   *version     `json:"saved,omitzero"`

	Progress float64     `json:"progress,omitzero"`
	Offers   []offerView `json:"offers,omitzero"`
}

type offerView struct {
	Puzzle  keys     `json:"puzzle"`
	Changed []string `json:"changed"`
}

type opening struct {
	Desk     string  `json:"desk"`
	Title    string  `json:"title"`
	Draft    draft   `json:"draft"`
	Base     version `json:"base"`
	Save     string  `json:"save"`
	Sends    bool    `json:"sends"`
	Single   bool    `json:"single"`
	Sharpens bool    `json:"sharpens"`

	Blank   keys              `json:"blank"`
	Kinds   []string          `json:"kinds"`
	Brushes []brush           `json:"brushes"`
	Limits  map[string][2]int `json:"limits"`
}

type brush struct {
	Glyph string `json:"glyph"`
	Piece string `json:"piece"`
	Rule  string `json:"rule"`
	Moves bool   `json:"moves"`
	Stays bool   `json:"stays"`
}

type finding struct {
	Puzzle  int    `json:"puzzle"`
	Text    string `json:"text"`
	Refuses bool   `json:"refuses"`
}

type reviewView struct {
	Board    *web.Board `json:"board,omitzero"`
	Summary  string     `json:"summary"`
	Ideas    []string   `json:"ideas"`
	Par      string     `json:"par"`
	Rounds   int        `json:"rounds"`
	Findings []finding  `json:"findings"`
	Framed   []string   `json:"framed"`
}

type checkView struct {
	Dates    []string  `json:"dates"`
	Findings []finding `json:"findings"`
}

type writtenFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// glyphs are those of a map, in the order of the palette.
const glyphs = "^#vO+KD$SX."

func (c *call) brushes() (brushes []brush) {
	for _, glyph := range []byte(glyphs) {
		b := brush{Glyph: string(glyph), Piece: web.PieceName(glyph), Stays: glyph == 'S' || glyph == 'X'}
		b.Rule = c.Rule(b.Piece)
		switch engine.Glyph(glyph) {
		case 'S', 'X', engine.Portal, engine.Landing, engine.Key:
			b.Moves = true
		}
		brushes = append(brushes, b)
	}
	return brushes
}

var limits = map[string][2]int{
	"file": {0, puzzles.MaxFileSize}, "floors": {1, engine.MaxFloors}, "width": {engine.MinWidth, engine.MaxWidth},
	"clones": {1, engine.MaxClones}, "spare_elevators": {0, engine.MaxSpares}, "rounds": {1, engine.MaxRounds},
}

// pageWords are those that the editor's own scripts use, by the names that they have there.
var pageWords = map[string]string{
	"editor": "editor.title", "draw": "editor.draw", "try": "editor.play", "sharpen": "editor.sharpen", "mode": "editor.mode",
	"redo": "editor.redo", "palette": "editor.palette", "eraser": "editor.eraser", "draw_tip": "editor.draw_tip", "erase_tip": "editor.erase_tip",
	"move_tip": "editor.move_tip", "draw_keys": "editor.keys", "help": "editor.help", "offline": "editor.offline",
	"puzzles": "editor.puzzles", "puzzle": "editor.puzzle", "set": "editor.set", "add": "editor.add", "earlier": "editor.earlier", "later": "editor.later",
	"duplicate": "editor.duplicate", "delete": "editor.delete", "deleted": "editor.deleted", "floors": "editor.floors", "width": "editor.width",
	"shift": "editor.shift", "clones": "draft.clones", "spare_elevators": "draft.spares", "rounds": "draft.rounds",
	"title": "draft.title", "note": "editor.note", "ending": "editor.ending", "date": "editor.date", "author": "editor.author",
	"name": "editor.name", "start": "editor.start", "description": "editor.about", "epilogue": "editor.epilogue",
	"findings": "editor.findings", "error": "editor.error", "warning": "editor.warning", "sound": "editor.sound", "not_sent": "editor.not_sent",
	"open": "editor.open", "download": "editor.download", "new": "editor.new", "replaced": "editor.replaced",
	"unsaved": "editor.unsaved", "restored": "editor.restored", "not_kept": "editor.not_kept",
	"pinned": "editor.pinned", "pin_tip": "editor.pin_tip", "may_add": "editor.may_add", "search": "editor.search", "stop": "editor.stop",
	"searching": "editor.searching", "search_cut": "editor.search_cut", "yours": "editor.yours", "offer": "editor.offer", "take": "editor.take",
	"found": "editor.found", "made": "editor.made", "found_none": "editor.found_none",
}

// introduce adds the page's words to an answer.
func (c *call) introduce(a answer) answer {
	a.Language, a.Words = string(c.words.Locale), c.Words()
	for name, key := range pageWords {
		a.Words[name] = c.Say(key)
	}
	return a
}

func start(c *call) (answer, error) {
	o, err := c.desk.open(c)
	if len(o.Draft.Puzzles) == 0 {
		o.Draft = draft{Set: keys{}, Puzzles: []keys{blank()}}
	}
	o.Blank, o.Brushes, o.Limits = blank(), c.brushes(), limits
	for _, k := range kinds {
		o.Kinds = append(o.Kinds, k.name)
	}
	return c.introduce(answer{Opening: &o}), err
}
