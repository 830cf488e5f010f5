// Package rating says how strong a player is on the ladder, by Glicko-2. It is pure.
package rating

import (
	"clonedrive/storage"
	"math"
)

// A Rating is a strength, and how sure it is.
type Rating storage.Rating

// Of returns a player's rating.
func Of(c storage.Climber) Rating { return Rating(c.Rating) }

// A Game is a score from 0 to 1 against an opponent.
type Game struct {
	Opponent Rating
	Score    float64
}

// The constants of Mark Glickman's "Example of the Glicko-2 system", whose steps and letters this file follows.
const (
	centre    = 1500
	scale     = 173.7178
	tau       = 0.5
	tolerance = 1e-6
)

// After returns the rating after one rating period with some games, of which there must be one.
func (r Rating) After(games ...Game) Rating {
	mu, phi := (r.Value-centre)/scale, r.Deviation/scale
	var information, surprise float64
	for _, game := range games {
		g := 1 / math.Hypot(1, math.Sqrt(3)*game.Opponent.Deviation/scale/math.Pi)
		expected := 1 / (1 + math.Exp(-g*(mu-(game.Opponent.Value-centre)/scale)))
		information += g * g * expected * (1 - expected)
		surprise += g * (game.Score - expected)
	}
	sigma := volatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{centre + scale*(mu+phi*phi*surprise), scale * phi, sigma}
}

// volatility solves for the new one by the Illinois algorithm.
func volatility(sigma, phi, v, delta float64) float64 {
	start, spread := math.Log(sigma*sigma), phi*phi+v
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
