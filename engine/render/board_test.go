package render

import (
	"testing"

	"clonedrive/engine"
)

func TestNeighbouringLabelsNeverShareAHeight(t *testing.T) {
	const row = "..^..^^.."
	var cells []engine.Cell
	for pos := 1; pos < len(row); pos++ {
		cells = append(cells, engine.Cell{Pos: pos})
	}
	for i, c := range cells[1:] {
		if standsLow(c, cells, row) == standsLow(cells[i], cells, row) {
			t.Errorf("%v and %v overlap", cells[i], c)
		}
	}
	if !standsLow(engine.Cell{Pos: 2}, cells, row) {
		t.Error("the first elevator's sign is hidden")
	}
}
