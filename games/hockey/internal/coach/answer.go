package coach

import (
	"math"

	"github.com/contender/contender/internal/matrixgame"
)

// An answerer solves what is left of a game once home's mix and away's first
// line are fixed: home chooses its answers, and away how to split the rest.
type answerer struct {
	program matrixgame.Program
	blocks  []block
	usual   []term    // for each homeMove
	earned  []float64 // by the usual answers, against each split
	changes []change
	rows    [][]float64
	prices  []float64
}

// A change is a homeMove's answer other than its usual one.
type change struct{ homeMove, option int }

// solve returns the value, and away's mix of the splits, which holds until the
// next call. If the value is at least enough, it returns enough and no mix.
func (a *answerer) solve(mix []*homeMove, splits []split, enough float64) (value float64, shares []float64, err error) {
	first, words := splits[0][0], wordsFor(len(splits))
	a.blocks, a.earned = reused(a.blocks, words), reused(a.earned, words*splitsPerWord)
	a.usual = reused(a.usual, len(mix))
	for i, c := range mix {
		o := &c.options[first]
		if o.count == 0 {
			c.weighOptions(splits, a.blocks)
		}
		a.usual[i] = term{c.payoffs[o.start:][:words], c.chance}
	}
	addUp(a.earned, a.usual)
	a.earned = a.earned[:len(splits)]
	least := a.earned[0]
	for _, earned := range a.earned {
		if earned < least { // min would wait on a check for NaN
			least = earned
		}
	}
	if least >= enough {
		return enough, nil, nil
	}
	a.state(mix, first, least)
	gain, err := a.program.Maximise(enough - least)
	if gain >= enough-least {
		return enough, nil, err
	}
	a.prices = a.program.Prices(a.prices)
	return least + gain, a.prices[:len(splits)], err
}

// state writes the linear program. It has a variable for the chance moved to
// each change, and maximises a last one: the gain over least against every split.
func (a *answerer) state(mix []*homeMove, first uint16, least float64) {
	a.changes, a.rows = a.changes[:0], a.rows[:0]
	for i, c := range mix {
		for option := 1; option < int(c.options[first].count); option++ {
			a.changes = append(a.changes, change{i, option})
		}
	}
	gain := len(a.changes)
	a.program.Reset(len(a.earned)+len(mix), gain+1)
	a.program.Reward(gain, 1)
	for k, earned := range a.earned {
		a.rows = append(a.rows, a.program.Constrain(k, earned-least))
		a.rows[k][gain] = 1
	}
	for j, c := range a.changes {
		move, usual := mix[c.homeMove], a.usual[c.homeMove].payoffs
		other := move.payoffs[int(move.options[first].start)+c.option*len(usual):]
		for i, word := range usual {
			losses := (word | highBits) - other[i] ^ highBits // as signed bytes
			for _, row := range a.rows[i*splitsPerWord : min((i+1)*splitsPerWord, len(a.rows))] {
				row[j], losses = float64(int8(losses)), losses>>8
			}
		}
		a.program.Constrain(len(a.earned)+c.homeMove, move.chance)[j] = 1
	}
}

// answers returns each homeMove's chances of answering with each of its lines.
func (a *answerer) answers(mix []*homeMove, splits []split) ([][LineCount]float64, error) {
	if _, _, err := a.solve(mix, splits, math.Inf(1)); err != nil {
		return nil, err
	}
	answers, first := make([][LineCount]float64, len(mix)), splits[0][0]
	for i, c := range mix {
		answers[i][c.options[first].answers[0]] = 1
	}
	moved := a.program.Values(nil)
	for j, c := range a.changes {
		chances, o := &answers[c.homeMove], mix[c.homeMove].options[first]
		usual, other := o.answers[0], o.answers[c.option]
		chances[other] = min(moved[j]/mix[c.homeMove].chance, chances[usual])
		chances[usual] -= chances[other]
	}
	return answers, nil
}
