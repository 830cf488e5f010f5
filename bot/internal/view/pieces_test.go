package view

import (
	"strings"
	"testing"

	"clonedrive/bot/words"
	"clonedrive/puzzles/ideas"
)

func TestNoCoinIsBothWorthFetchingAndNot(t *testing.T) {
	alone := ideaLines(words.English(), []ideas.Idea{ideas.WrongWay})
	both := ideaLines(words.English(), []ideas.Idea{ideas.WrongWay, ideas.LettingGo})
	if !strings.Contains(alone, "coin is worth") || strings.Contains(both, "coin is worth") || !strings.Contains(both, "Wrong way first") || !strings.Contains(both, "not worth") {
		t.Errorf("one idea is told as:\n%s\nand both as:\n%s", alone, both)
	}
}
