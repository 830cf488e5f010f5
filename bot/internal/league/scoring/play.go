package scoring

import (
	"strings"

	"clonedrive/storage"
)

// The events of a trail. Only a win that is the player's best so far is one.
const (
	Lost   storage.Trail = "L"
	Hinted storage.Trail = "H"
	Won    storage.Trail = "W"
	Parred storage.Trail = "P"
)

// A Play is what a player has done on a drive with some par. Its methods that take a pointer are the same in every place.
type Play struct {
	storage.Play
	Par int
}

// Score returns the facts from which the play's points follow.
func (p Play) Score() Win { return Win{First: p.First, Best: p.Best, Hints: p.Hints} }

// Points is 0 until the drive is won.
func (p Play) Points() int { return p.Score().Points(p.Par) }

// AtPar reports whether the player has reached par.
func (p Play) AtPar() bool { return p.Won() && p.Best <= p.Par }

// Story returns the play's trail. It falls back on what the result tells, so that the commonest day, a single win, stores none.
func (p Play) Story() storage.Trail {
	if p.Trail != "" {
		return p.Trail
	}
	trail := storage.Trail(strings.Repeat(string(Hinted), p.Hints))
	if p.Won() && p.Best < p.First {
		trail += Won
	}
	if p.Won() {
		trail += p.winEvent(p.Best)
	}
	return trail
}

func (p Play) winEvent(time int) storage.Trail {
	if time <= p.Par {
		return Parred
	}
	return Won
}

// trace adds an event to the trail. It comes before the event's other changes.
func (p *Play) trace(event storage.Trail) {
	if story := p.Story(); story != "" || event == Lost {
		p.Trail = story + event
	}
}

// Win takes a submitted win, if it is the player's first or fastest.
func (p *Play) Win(time int, moves string) {
	if p.Won() && p.Best <= time {
		return
	}
	p.trace(p.winEvent(time))
	if !p.Won() {
		p.First = time
	}
	p.Beaten, p.Best, p.Moves = p.Best, time, moves
}

// BuyHint charges for a hint, which has shown a start of a par route.
func (p *Play) BuyHint(shown string) {
	p.trace(Hinted)
	p.Hints++
	p.Hinted = shown
}

// Lose keeps a lost run for the player's review, unless they have won. With traced it goes in their trail too.
func (p *Play) Lose(moves string, traced bool) {
	if traced {
		p.trace(Lost)
		p.Lost = moves
	}
	if !p.Won() {
		p.Moves = moves
	}
}

// CatchUp takes from another record of the same play whatever that has more of. Records differ only after one was out of reach.
func (p *Play) CatchUp(other storage.Play) {
	if other.Won() && !p.Won() {
		p.First, p.Best, p.Moves, p.Trail = other.First, other.First, other.Moves, other.Trail
	}
	if other.Won() && other.Best < p.Best {
		p.Beaten, p.Best, p.Moves, p.Trail = other.Beaten, other.Best, other.Moves, other.Trail
	}
	if other.Hints > p.Hints {
		p.Hints, p.Hinted = other.Hints, other.Hinted
	}
	if p.Unsent == "" {
		p.Unsent = other.Unsent
	}
	if other.Sabotage.Gain > p.Sabotage.Gain {
		p.Sabotage = other.Sabotage
	}
	p.Insider = p.Insider || other.Insider
}
