package render

import (
	"fmt"
	"image"

	"clonedrive/engine"
	"clonedrive/engine/render/internal/paint"
)

// PNG draws d with its budget, rulers and a legend, on a dark background of its
// own. It is 960 pixels wide for a drive of up to 26 positions, and never larger
// than 3328×1106. It is safe for concurrent use.
func PNG(d engine.Drive) []byte {
	const footnote = 44
	s := newScene(d, 1, footnote)
	heading, legend := s.heading(), s.legend()
	s.drawStrip(heading,
		caption{heading.icons.clone(engine.Right), counted(d.Clones, "clone")},
		caption{heading.icons.built().sprite, counted(d.Spares, "spare elevator")},
		caption{heading.icons.clock(), counted(d.Rounds, "round")})
	s.drawStrip(legend,
		caption{legend.icons.generator().sprite, "generator"},
		caption{legend.icons.elevator().sprite, "elevator"},
		caption{legend.icons.exit().sprite, "exit"},
		caption{legend.icons.beam(), "laser"})
	note := fmt.Sprintf("A cell is floor:position, so the exit is at %v.", d.Exit)
	s.Label(note, legend.size, image.Pt(s.size.X/2, legend.y+footnote+4), paint.Grey)
	return s.PNG()
}
