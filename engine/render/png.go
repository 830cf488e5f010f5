package render

import (
	"image"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// PNG draws d with its budget, rulers and a legend, on a dark background of its
// own. It is 960 pixels wide for a drive of up to 26 positions, and never larger
// than 3328×1218. It is safe for concurrent use.
func (say Words) PNG(d engine.Drive) []byte {
	const footnote = 44
	s := newScene(d, 1, footnote)
	heading, legend := s.heading(), s.legend()
	spares := "count.spare"
	if d.Spares == 0 {
		spares = "picture.no_spares"
	}
	s.drawStrip(heading,
		caption{heading.icons.clone(engine.Right), say("count.clone", "Count", d.Clones)},
		caption{heading.icons.built().sprite, say(spares, "Count", d.Spares)},
		caption{heading.icons.clock(), say("count.round", "Count", d.Rounds)})
	s.drawStrip(legend,
		caption{legend.icons.generator().sprite, say("picture.generator")},
		caption{legend.icons.elevator().sprite, say("picture.elevator")},
		caption{legend.icons.exit().sprite, say("picture.exit")},
		caption{legend.icons.beam(), say("picture.laser")})
	s.drawPieceLegend(say)
	note := say("picture.cells", "Exit", d.Exit)
	s.Label(note, s.fitting(note, legend.size, s.size.X-legend.size), image.Pt(s.size.X/2, legend.y+pieceRows(d)+footnote+4), paint.Grey)
	return s.PNG()
}
