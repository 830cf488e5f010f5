package render

import "clonedrive/engine"

// PNG draws d with its budget, rulers and a legend, on a dark background of its
// own. It is 960 pixels wide for a drive of up to 26 positions, and never larger
// than 3328×1062. It is safe for concurrent use.
func PNG(d engine.Drive) []byte {
	s := newScene(d, 1)
	heading, legend := s.heading(), s.legend()
	s.drawStrip(heading,
		caption{heading.icons.clone(engine.Right), counted(d.Clones, "clone")},
		caption{heading.icons.built(), counted(d.Spares, "spare elevator")},
		caption{heading.icons.clock(), counted(d.Rounds, "round")})
	s.drawStrip(legend,
		caption{legend.icons.generator(), "generator"},
		caption{legend.icons.elevator(), "elevator"},
		caption{legend.icons.exit(), "exit"},
		caption{legend.icons.beam(), "laser"})
	return s.PNG()
}
