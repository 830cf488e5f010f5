package render

import (
	"fmt"
	"image"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// PNG draws d with its budget, rulers and a legend, on a dark background of its
// own. It is 960 pixels wide for a drive of up to 26 positions, and never larger
// than 3328×1218. It is safe for concurrent use.
func PNG(d engine.Drive) []byte { return Words(nil).PNG(d) }

// PNG is [PNG] in these words.
func (w Words) PNG(d engine.Drive) []byte {
	const footnote = 44
	s := newScene(d, 1, footnote)
	heading, legend := s.heading(), s.legend()
	spares := "count.spare"
	if d.Spares == 0 {
		spares = "picture.no_spares"
	}
	s.drawStrip(heading,
		caption{heading.icons.clone(engine.Right), w.say(counted(d.Clones, "clone"), "count.clone", "Count", d.Clones)},
		caption{heading.icons.built().sprite, w.say(counted(d.Spares, "spare elevator"), spares, "Count", d.Spares)},
		caption{heading.icons.clock(), w.say(counted(d.Rounds, "round"), "count.round", "Count", d.Rounds)})
	s.drawStrip(legend,
		caption{legend.icons.generator().sprite, w.say("generator", "picture.generator")},
		caption{legend.icons.elevator().sprite, w.say("elevator", "picture.elevator")},
		caption{legend.icons.exit().sprite, w.say("exit", "picture.exit")},
		caption{legend.icons.beam(), w.say("laser", "picture.laser")})
	s.drawPieceLegend(w)
	note := w.say(fmt.Sprintf("A cell is floor:position, so the exit is at %v.", d.Exit), "picture.cells", "Exit", d.Exit)
	s.Label(note, s.fitting(note, legend.size, s.size.X-legend.size), image.Pt(s.size.X/2, legend.y+pieceRows(d)+footnote+4), paint.Grey)
	return s.PNG()
}
