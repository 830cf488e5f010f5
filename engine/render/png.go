package render

import "clonedrive/engine"

// PNG draws d with its budget and rulers, on a dark background of its own. It is 960 pixels wide for a drive of up to
// 26 positions, and low enough to share a phone's screen with the map in text. It is safe for concurrent use.
func PNG(d engine.Drive) []byte {
	s := newScene(d, 1, lowMap)
	s.drawCounters(engine.Start(d))
	return s.PNG()
}
