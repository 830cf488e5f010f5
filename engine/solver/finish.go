package solver

import (
	"container/heap"
	"slices"

	"clonedrive/engine"
	"clonedrive/engine/solver/walker"
)

// A position is a game in progress, and how a search came to it.
type position struct {
	game   engine.Game
	tower  tower // Only a drive without pieces has a tower.
	tops   walker.Tops
	parent *position
	action engine.Action // action is the one played on parent.
}

func (p *position) step(a engine.Action) *position {
	round, tops := engine.Round{Game: p.game, Action: a}, p.tops
	if leader, _ := p.game.Leader(); round.Acted() {
		tops = tops.With(walker.Purchase{Action: a, At: leader.Cell})
	}
	return &position{p.game.Step(a), p.tower.after(round), tops, p, a}
}

// actions lists the actions that led to p, from round 1.
func (p *position) actions() []engine.Action {
	var actions []engine.Action
	for ; p.parent != nil; p = p.parent {
		actions = append(actions, p.action)
	}
	slices.Reverse(actions)
	return actions
}

// run replays a position whose game is over.
func (p *position) run() engine.Run {
	actions := p.actions()
	return engine.Play(p.game.Drive(), func(g engine.Game) engine.Action { return actions[g.Played()] })
}

// A forecast guides a search of real plays. A drive with pieces has a [scout], and any other an [outlook].
type forecast interface {
	// guess estimates the time of the best win from a position.
	guess(*position) int
	// mayWinBefore is false only if no play that guess has no hope for beats a time.
	mayWinBefore(p *position, before int) bool
	// finish finds what [playOut] does, within a review's work.
	finish(*position, goal) (win *position, complete bool)
	spent() int
}

func (o *outlook) spent() int { return o.work }

func (o *outlook) finish(start *position, want goal) (win *position, complete bool) {
	want.work = min(want.work, reviewWork-o.work)
	return playOut(o, start, want)
}

// guess estimates the round of the earliest win, supposing that the clones walk
// in file. The second in line stands for the leader's acting where it is.
func (o *outlook) guess(p *position) int {
	g, walking := p.game, p.game.Walking()
	o.work += 100 + 4*len(walking)
	clones := g.ClonesLeft() - 1
	cheapest := func(n int) int {
		c := o.from(g, p.tower, walking, n, purse{budget{ample, g.SparesLeft()}, action})
		if c < never && c.actions() > clones {
			c = o.from(g, p.tower, walking, n, purse{budget{clones, g.SparesLeft()}, action})
		}
		return g.Played() + c.rounds()
	}
	if len(walking) == 0 || clones == 0 {
		return cheapest(0)
	}
	return min(cheapest(0), cheapest(1)-engine.CloneInterval)
}

// mayWinBefore is false only if no play from p wins before the given round.
// The nth clone in line wins with at most n purchases, made by those ahead of it.
func (o *outlook) mayWinBefore(p *position, before int) bool {
	g, walking := p.game, p.game.Walking()
	left := before - g.Played()
	for n := range min(g.ClonesLeft(), len(walking)+left/engine.CloneInterval+1) {
		route := func(clones int, price cost) cost {
			return o.from(g, p.tower, walking, n, purse{budget{clones, g.SparesLeft()}, price})
		}
		// The whole line shares the layers for ample clones, and they settle most cases.
		priced := route(ample, action)
		switch {
		case priced >= never || priced.rounds()-n*engine.CloneInterval >= left:
		case priced.actions() <= n && priced.rounds()-priced.actions()*engine.CloneInterval < left:
			return true
		case route(ample, 0).rounds() < left && route(n, 0).rounds() < left:
			return true
		}
	}
	return false
}

// A goal tells a search what to look for.
type goal struct {
	par    int  // No win takes less time than par, so one in this time ends the search.
	before int  // Only wins in less time than before count.
	prove  bool // prove says to go on to the plays that guess has no hope for.
	work   int  // work is the most to spend.
}

// playOut searches real plays from start, the likeliest first, for the best
// win. It returns nil if it finds none, and reports whether it left none out.
func playOut(o forecast, start *position, want goal) (win *position, complete bool) {
	limit := o.spent() + want.work
	open := &leads{{position: start}}
	for order := 0; open.Len() > 0; {
		if o.spent() > limit {
			return win, false
		}
		next := heap.Pop(open).(lead)
		if next.action != 0 {
			next.position, next.action = next.step(next.action), 0
		}
		g := next.game
		if g.Won() && g.Time() < want.before {
			win, want.before = next.position, g.Time()
			if want.before <= want.par {
				return win, true
			}
		}
		if g.Over() {
			continue
		}
		guess := o.guess(next.position)
		if guess >= want.before && (!want.prove || !o.mayWinBefore(next.position, want.before)) {
			continue
		}
		for _, a := range [...]engine.Action{engine.Elevator, engine.Block, engine.Wait} {
			if g.Check(a) == "" {
				order++
				heap.Push(open, lead{next.position, a, max(guess, want.par), order})
			}
		}
	}
	return win, want.prove
}

// A lead is an action yet to be tried on a position.
type lead struct {
	*position
	action       engine.Action
	guess, order int
}

// leads is a heap of the best guess first, and among equals the newest.
type leads []lead

func (l leads) Len() int      { return len(l) }
func (l leads) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (l leads) Less(i, j int) bool {
	return l[i].guess < l[j].guess || l[i].guess == l[j].guess && l[i].order > l[j].order
}
func (l *leads) Push(x any) { *l = append(*l, x.(lead)) }
func (l *leads) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}
