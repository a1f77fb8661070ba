package coach

import (
	"math"

	"github.com/contender/contender/internal/matrixgame"
	"github.com/contender/contender/internal/reuse"
)

// An answerer solves what is left of a game once home's mix and away's first
// line are fixed: home chooses its answers, and away how to split the rest.
type answerer struct {
	groups  []group   // home's mix
	size    int       // of that mix
	earned  []float64 // by the usual answers, against each of away's splits
	changes []change
	program matrixgame.Program
	prices  []float64
}

// A group is some of the splits in home's mix.
type group struct {
	chances []float64
	rounds  []block // against each of away's lines

	// These are for the first line last solved. A split's usual answer to it is the best on average.
	usual        [LineCount]uint64 // masks, by answer
	payoffs      []block           // against each of away's splits
	usualPayoffs []uint64
}

func (g *group) usualAnswer(i int) int { return byteAt(g.usual[1], i)&1 | byteAt(g.usual[2], i)&2 }

// A change is another answer of a split in home's mix, which is sometimes better than its usual one.
type change struct{ split, answer int }

// setMix takes home's mix, and the payoffs of rounds by away's line, then home's. It keeps the chances.
func (a *answerer) setMix(rounds [][]uint8, mix []split, chances []float64) {
	a.groups, a.size = reuse.Unset(a.groups, (len(mix)+groupSize-1)/groupSize), len(mix)
	for n := range a.groups {
		g, start, end := &a.groups[n], n*groupSize, min((n+1)*groupSize, len(mix))
		g.chances, g.rounds = chances[start:end], reuse.Unset(g.rounds, len(rounds))
		groupRounds(g.rounds, rounds, mix[start:end])
	}
}

// solve returns the value, and away's mix of the splits, which holds until the
// next call. If the value is at least enough, it returns enough and no mix.
func (a *answerer) solve(splits []split, enough float64) (value float64, shares []float64, err error) {
	a.earned = reuse.Zeros(a.earned, wholeVectors(len(splits)))
	for n := range a.groups {
		g := &a.groups[n]
		g.meet(splits)
		addUp(a.earned, g.usualPayoffs, g.chances)
	}
	a.earned = a.earned[:len(splits)]
	worst := matrixgame.LeastBelow(a.earned, enough)
	if worst < 0 {
		return enough, nil, nil
	}
	least := a.earned[worst]
	a.state(least)
	gain, err := a.program.Maximise(enough - least)
	if gain >= enough-least {
		return enough, nil, err
	}
	a.prices = a.program.Prices(a.prices)
	return least + gain, a.prices[:len(splits)], err
}

// meet works out the group's payoffs and usual answers against splits that share a first line.
func (g *group) meet(splits []split) {
	var sums totals
	payoffs, usual := reuse.Unset(g.payoffs, len(splits)), reuse.Unset(g.usualPayoffs, wholeVectors(len(splits)))
	finishAll(payoffs, &sums, g.rounds, splits)
	a, b, c := sums.best()
	for k := range payoffs {
		p := &payoffs[k]
		usual[k] = p[0]&a | p[1]&b | p[2]&c
	}
	g.usual, g.payoffs, g.usualPayoffs = [...]uint64{a, b, c}, payoffs, usual
}

// listChanges finds the changes, in the order of home's mix.
func (a *answerer) listChanges() {
	a.changes = a.changes[:0]
	for n := range a.groups {
		g := &a.groups[n]
		// A byte loses its high bit once that answer has been better.
		byA, byB, byC := uint64(highBits), uint64(highBits), uint64(highBits)
		for k := range g.payoffs {
			p, usual := &g.payoffs[k], g.usualPayoffs[k]|highBits
			byA, byB, byC = byA&(usual-p[0]), byB&(usual-p[1]), byC&(usual-p[2])
		}
		for i := range g.chances {
			for answer, noBetter := range [...]uint64{byA, byB, byC} {
				if byteAt(noBetter, i) == 0 {
					a.changes = append(a.changes, change{n*groupSize + i, answer})
				}
			}
		}
	}
}

// state writes the linear program. It has a variable for the chance moved to
// each change, and maximises a last one: the gain over least against every split.
func (a *answerer) state(least float64) {
	a.listChanges()
	a.program.Reset(len(a.earned)+a.size, len(a.changes)+1)
	bounds, gains := a.program.Bounds(), a.program.Variable(len(a.changes), 1)
	for k, earned := range a.earned {
		bounds[k], gains[k] = earned-least, 1
	}
	for j, c := range a.changes {
		g, i, column := &a.groups[c.split/groupSize], c.split%groupSize, a.program.Variable(j, 0)
		losses(column[:len(a.earned)], g.usualPayoffs, g.payoffs, c.answer, i)
		bounds[len(a.earned)+c.split], column[len(a.earned)+c.split] = g.chances[i], 1
	}
}

// losses fills a column with what one of a group's splits loses by another answer.
func losses(column []float64, usual []uint64, payoffs []block, answer, i int) {
	usual, payoffs, answer, i = usual[:len(column)], payoffs[:len(column)], answer&3, i&7 // spares checks
	for k := range column {
		column[k] = float64(byteAt(usual[k], i) - byteAt(payoffs[k][answer], i))
	}
}

// answers returns the chances that each split of the mix answers with each of its lines.
func (a *answerer) answers(splits []split) ([][LineCount]float64, error) {
	if _, _, err := a.solve(splits, math.Inf(1)); err != nil {
		return nil, err
	}
	answers := make([][LineCount]float64, a.size)
	for s := range answers {
		answers[s][a.groups[s/groupSize].usualAnswer(s%groupSize)] = 1
	}
	moved := a.program.Values(nil)
	for j, c := range a.changes {
		g, i, chances := &a.groups[c.split/groupSize], c.split%groupSize, &answers[c.split]
		usual := g.usualAnswer(i)
		chances[c.answer] = min(moved[j]/g.chances[i], chances[usual])
		chances[usual] -= chances[c.answer]
	}
	return answers, nil
}
