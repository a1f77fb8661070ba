package coach

import (
	"math"
	"slices"

	"github.com/contender/contender/internal/matrixgame"
)

// A homeMove is one of home's splits, with its chance in the present mix.
type homeMove struct {
	split int
	use
	spreads []uint64   // against each of away's lines
	options []*options // by away's first line, made when first needed
}

// options are a homeMove's answers to one first line.
type options struct {
	payoffs [LineCount][]uint8 // by answer, then by away's split of the rest
	usual   int                // the best answer on average
	others  []int              // the answers that are ever better
}

// spread returns the payoffs of three of home's lines against one of away's, a
// byte apiece and then repeated, so that a shift turns them round.
func spread(rounds []uint8, home split) uint64 {
	three := uint64(rounds[home[0]]) | uint64(rounds[home[1]])<<8 | uint64(rounds[home[2]])<<16
	return three | three<<24
}

// finish takes a split's spreads against away's lines in the order sent, and
// returns the game's payoff for each answer, in the low three bytes.
func finish(first, second, third uint64) uint64 {
	return first + greater(second>>8+third>>16, second>>16+third>>8)
}

// against returns the homeMove's options against splits that share a first line.
func (c *homeMove) against(splits []split) *options {
	first := splits[0][0]
	if c.options[first] != nil {
		return c.options[first]
	}
	n := len(splits)
	cells := make([]uint8, LineCount*n)
	var sums [LineCount]int
	for k, away := range splits {
		payoffs := finish(c.spreads[first], c.spreads[away[1]], c.spreads[away[2]])
		cells[k], cells[n+k], cells[2*n+k] = uint8(payoffs), uint8(payoffs>>8), uint8(payoffs>>16)
		sums = [LineCount]int{sums[0] + byteAt(payoffs, 0), sums[1] + byteAt(payoffs, 1), sums[2] + byteAt(payoffs, 2)}
	}
	o := &options{payoffs: [LineCount][]uint8{cells[:n], cells[n : 2*n], cells[2*n:]}}
	o.usual = slices.Index(sums[:], slices.Max(sums[:]))
	for answer, payoffs := range o.payoffs {
		if answer != o.usual && !slices.EqualFunc(payoffs, o.payoffs[o.usual], func(other, usual uint8) bool { return other <= usual }) {
			o.others = append(o.others, answer)
		}
	}
	c.options[first] = o
	return o
}

// An answerer solves what is left of a game once home's mix and away's first
// line are fixed: home chooses its answers, and away how to split the rest.
type answerer struct {
	program matrixgame.Program
	earned  []float64 // by the usual answers, against each split
	changes []change
	prices  []float64
}

// A change is a homeMove's answer other than its usual one.
type change struct {
	*options
	homeMove, answer int
}

// solve returns the value, and away's mix of the splits, which holds until the
// next call. If the value is at least enough, it returns enough and no mix.
func (a *answerer) solve(mix []*homeMove, splits []split, enough float64) (value float64, shares []float64, err error) {
	a.earned, a.changes = append(a.earned[:0], make([]float64, len(splits))...), a.changes[:0]
	for i, c := range mix {
		o := c.against(splits)
		for k, payoff := range o.payoffs[o.usual][:len(a.earned)] {
			a.earned[k] += float64(c.chance * float64(payoff))
		}
		for _, answer := range o.others {
			a.changes = append(a.changes, change{o, i, answer})
		}
	}
	least := slices.Min(a.earned)
	if least >= enough {
		return enough, nil, nil
	}
	a.state(mix, least)
	gain, err := a.program.Maximise(enough - least)
	if gain >= enough-least {
		return enough, nil, err
	}
	a.prices = a.program.Prices(a.prices)
	return least + gain, a.prices[:len(splits)], err
}

// state writes the linear program. It has a variable for the chance moved to
// each change, and maximises a last one: the gain over least against every split.
func (a *answerer) state(mix []*homeMove, least float64) {
	gain := len(a.changes)
	a.program.Reset(len(a.earned)+len(mix), gain+1)
	a.program.Reward(gain, 1)
	for k, earned := range a.earned {
		row := a.program.Constrain(k, earned-least)
		for j, c := range a.changes {
			row[j] = float64(int(c.payoffs[c.usual][k]) - int(c.payoffs[c.answer][k]))
		}
		row[gain] = 1
	}
	for j, c := range a.changes {
		a.program.Constrain(len(a.earned)+c.homeMove, mix[c.homeMove].chance)[j] = 1
	}
}

// answers returns each homeMove's chances of answering with each of its lines.
func (a *answerer) answers(mix []*homeMove, splits []split) ([][LineCount]float64, error) {
	if _, _, err := a.solve(mix, splits, math.Inf(1)); err != nil {
		return nil, err
	}
	answers := make([][LineCount]float64, len(mix))
	for i, c := range mix {
		answers[i][c.against(splits).usual] = 1
	}
	moved := a.program.Values(nil)
	for j, c := range a.changes {
		chances := &answers[c.homeMove]
		chances[c.answer] = min(moved[j]/mix[c.homeMove].chance, chances[c.usual])
		chances[c.usual] -= chances[c.answer]
	}
	return answers, nil
}
