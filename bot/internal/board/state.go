package board

import (
	"encoding/base64"
	"encoding/binary"
	"slices"

	"clonedrive/engine"
)

var actions = []engine.Action{engine.Wait, engine.Block, engine.Elevator}

// State writes the decisions in letters, digits, - and _, most of them in a byte
// each. Buttons hold it, so a board that is open during an upgrade rests on this form.
func (b Decisions) State() string { return stateOf(b.made) }

// StateAfter is the state after a run's last block or build. It replays nothing.
func StateAfter(run engine.Run) string {
	decisions, _ := decisionsOf(run)
	return stateOf(decisions)
}

func stateOf(decisions []decision) string {
	var packed []byte
	for _, d := range decisions {
		packed = binary.AppendUvarint(packed, uint64(d.waits*len(actions)+slices.Index(actions, d.action)))
	}
	return base64.RawURLEncoding.EncodeToString(packed)
}

// Open returns the board that has a state, or false if that is no state.
func Open(d engine.Drive, state string) (Decisions, bool) {
	packed, err := base64.RawURLEncoding.DecodeString(state)
	if err != nil {
		return Decisions{}, false
	}
	var decisions []decision
	for kinds := uint64(len(actions)); len(packed) > 0; {
		n, size := binary.Uvarint(packed)
		if size <= 0 || n/kinds > 2*engine.MaxRounds {
			return Decisions{}, false
		}
		decisions, packed = append(decisions, decision{int(n / kinds), actions[n%kinds]}), packed[size:]
	}
	return open(d, decisions), true
}
