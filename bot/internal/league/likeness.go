package league

import "clonedrive/engine"

// nearCopy reports whether d, shifted or mirrored, has at least three quarters
// of the original's marks (generator, exit, elevators), and those make up at
// least half of its own. Playing such a drive says too much about the original.
func nearCopy(d, original engine.Drive) bool {
	ours, theirs := marks(d), marks(original)
	// Every pair of like marks votes for the shift that would lay one on the other.
	var votes [2][2 * engine.MaxFloors][2 * engine.MaxWidth]uint16
	shared, nOurs, nTheirs := uint16(0), len(d.Elevators)+2, len(original.Elevators)+2
	for kind := range ours {
		for _, a := range ours[kind] {
			for _, b := range theirs[kind] {
				floor := a.Floor - b.Floor + engine.MaxFloors
				shifted, mirrored := &votes[0][floor][a.Pos-b.Pos+engine.MaxWidth], &votes[1][floor][a.Pos+b.Pos]
				*shifted++
				*mirrored++
				shared = max(shared, *shifted, *mirrored)
			}
		}
	}
	return 4*int(shared) >= 3*nTheirs && 2*int(shared) >= nOurs
}

func marks(d engine.Drive) [3][]engine.Cell {
	return [...][]engine.Cell{{d.Generator}, {d.Exit}, d.Elevators}
}
